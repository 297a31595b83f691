package render

import "github.com/namu-html/namu/internal/css/style"

// Option changes how a node is rendered.
type Option func(*settings)

type settings struct {
	base   string
	view   viewSettings
	sheets style.Sheets
}

func settingsOf(opts []Option) settings {
	var s settings
	for _, opt := range opts {
		opt(&s)
	}
	return s
}

// Absolute makes the URLs in the result absolute. The address is where the page
// came from. Without one, only the page's base element can tell.
func Absolute(address string) Option { return func(s *settings) { s.base = address } }
