package render

// Option changes how a node is rendered.
type Option func(*settings)

type settings struct {
	base string
	view viewSettings
}

func settingsOf(opts []Option) settings {
	var s settings
	for _, opt := range opts {
		opt(&s)
	}
	return s
}

// Base gives the page's own address. Relative URLs are resolved against it, or
// against the page's base element if it has one.
func Base(address string) Option { return func(s *settings) { s.base = address } }
