package rewrite

import (
	"cmp"
	"fmt"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/dom/weburl"
	"github.com/namu-html/namu/internal/parser"
)

// Option changes how one page is copied. An invalid one is an error before
// anything is read.
type Option func(*settings)

type settings struct {
	choice                         parser.Choice
	address                        string
	maxDepth, maxToken, maxSubtree int
	onRepair                       func(Repair) error
	onDoubt                        func(namu.Doubt, string)
	err                            error
}

// The limits without their options. Past one, the error is a [*namu.LimitError].
const (
	DefaultMaxDepth     = 1 << 15
	DefaultMaxTokenSize = 8 << 20
	DefaultMaxSubtree   = 8 << 20
)

// highestLimit keeps offsets within the 31 bits that the tokenizer has for them.
const highestLimit = 512 << 20

func (s *settings) apply(opts []Option) error {
	*s = settings{maxDepth: DefaultMaxDepth, maxToken: DefaultMaxTokenSize, maxSubtree: DefaultMaxSubtree}
	for _, opt := range opts {
		if opt != nil {
			opt(s)
		}
	}
	return s.err
}

func (s *settings) limit(option string, n int) int {
	if n <= 0 || n > highestLimit {
		s.err = cmp.Or(s.err, fmt.Errorf("%s must be from 1 to %d, not %d", option, highestLimit, n))
	}
	return n
}

// Encoding reads the bytes in the encoding with this label, such as "shift_jis",
// whatever the page declares. Only a byte order mark goes before it.
func Encoding(label string) Option {
	return func(s *settings) {
		encoding, err := charset.Named(label)
		s.choice.Encoding, s.err = encoding, cmp.Or(s.err, err)
	}
}

// ContentType takes the encoding from an HTTP Content-Type header, if that names
// one. It goes before what the page declares, and after [Encoding].
func ContentType(header string) Option {
	return func(s *settings) { s.choice.Transport = charset.FromContentType(header) }
}

// AsDeclared keeps to the encoding that the page declares, as a browser does,
// even if the bytes are plainly UTF-8.
func AsDeclared() Option { return func(s *settings) { s.choice.AsDeclared = true } }

// Scripting reads as a browser with scripts on does: noscript holds text, not tags.
func Scripting() Option { return func(s *settings) { s.choice.Scripting = true } }

// Address says where the page came from, so that [URLs] can resolve relative ones.
func Address(url string) Option {
	return func(s *settings) { s.address, s.err = url, cmp.Or(s.err, weburl.CheckAddress(url)) }
}

// MaxDepth sets the most elements that may be open at once. Formatting elements
// that wait to be opened again have the same limit.
func MaxDepth(n int) Option { return func(s *settings) { s.maxDepth = s.limit("MaxDepth", n) } }

// MaxTokenSize sets the most bytes of one tag or comment, of a text node that a
// [Text] rule gets, and of all the tags of formatting elements that are active at
// once. Other text has no limit.
func MaxTokenSize(n int) Option { return func(s *settings) { s.maxToken = s.limit("MaxTokenSize", n) } }

// MaxSubtree sets the most bytes of an element that a [Subtree] rule gets.
func MaxSubtree(n int) Option { return func(s *settings) { s.maxSubtree = s.limit("MaxSubtree", n) } }

// OnDoubt has handle called at the end of a page if there is a reason to think that
// it was read in the wrong encoding. See [namu.Document.EncodingDoubt].
func OnDoubt(handle func(doubt namu.Doubt, description string)) Option {
	return func(s *settings) { s.onDoubt = handle }
}

// OnRepair hands each [Repair] to a function, in place of the [*RepairError] at
// the end. If it returns an error, the copy stops there.
func OnRepair(handle func(Repair) error) Option { return func(s *settings) { s.onRepair = handle } }
