package token

import (
	"cmp"
	"fmt"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/parser"
)

// Option changes how the input is read. An invalid one is the first thing that
// [Tokenizer.All] yields.
type Option func(*Tokenizer)

type settings struct {
	choice            parser.Choice
	maxSize, maxDepth int
	err               error
}

// Encoding reads the bytes in the encoding with this label, such as "utf-8" or
// "shift_jis", whatever the page declares. Only a byte order mark goes before it.
func Encoding(label string) Option {
	return func(z *Tokenizer) {
		var err error
		z.choice.Encoding, err = charset.Named(label)
		z.err = cmp.Or(z.err, err)
	}
}

// ContentType takes the encoding from an HTTP Content-Type header, if that names
// one. It goes before what the page declares, and after [Encoding].
func ContentType(header string) Option {
	return func(z *Tokenizer) { z.choice.Transport = charset.FromContentType(header) }
}

// AsDeclared keeps to the encoding that the page declares, as a browser does,
// even if the bytes are plainly UTF-8.
func AsDeclared() Option { return func(z *Tokenizer) { z.choice.AsDeclared = true } }

// Scripting reads as a browser with scripts on does: noscript holds text, not tags.
func Scripting() Option { return func(z *Tokenizer) { z.choice.Scripting = true } }

// DefaultMaxTokenSize is the limit without [MaxTokenSize]: 64 MiB.
const DefaultMaxTokenSize = 64 << 20

// HighestMaxTokenSize is as high as the limit goes: 512 MiB.
const HighestMaxTokenSize = 512 << 20

// MaxTokenSize sets the most bytes, in UTF-8, of one tag, comment, doctype or
// processing instruction. Text has no limit.
func MaxTokenSize(n int) Option {
	return func(z *Tokenizer) {
		z.maxSize = n
		if n <= 0 || n > HighestMaxTokenSize {
			z.err = fmt.Errorf("MaxTokenSize must be from 1 to %d, not %d", HighestMaxTokenSize, n)
		}
	}
}

// DefaultMaxDepth is the limit without [MaxDepth].
const DefaultMaxDepth = 1 << 17

// MaxDepth sets the most elements that may be open at once, which takes about 100
// bytes for each. Formatting elements that wait to be opened again have the same
// limit. Past it, the error is a [*namu.LimitError].
func MaxDepth(n int) Option {
	return func(z *Tokenizer) {
		z.maxDepth = n
		if n <= 0 {
			z.err = fmt.Errorf("MaxDepth must be positive, not %d", n)
		}
	}
}

// SizeError is the error for a token that is larger than [MaxTokenSize].
type SizeError struct {
	Start namu.Position // of the token
	Max   int
}

// Problem says what the page did.
func (e *SizeError) Problem() string {
	return fmt.Sprintf("the token at %v is larger than %d bytes", e.Start, e.Max)
}

func (e *SizeError) Error() string { return e.Problem() + " (raise the limit with MaxTokenSize)" }
