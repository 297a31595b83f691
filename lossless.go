package namu

import "github.com/namu-html/namu/internal/write/lossless"

// The error of [Document.LosslessHTML] wraps one of these, or is a [LimitError]
// if the edited page goes past a limit.
var (
	// ErrNoSource is for a document that was parsed without [Positions], or not to
	// its end, or that was sanitized, or into which scripts wrote markup.
	ErrNoSource = lossless.ErrNoSource
	// ErrUnwritable is for a change that no markup in the file's encoding can
	// express, such as a div inside a p. The message names the node and its place.
	ErrUnwritable = lossless.ErrUnwritable
)

// LosslessHTML returns the input that d was parsed from, with the changes made
// to d since. All else keeps its bytes: quotes, case, spacing, references,
// omitted tags, mistakes, line ends and the encoding. It needs the option
// [Positions].
//
// The result reads back as d, except that adjacent text nodes are joined and white
// space after </body> and </html> stays there. Where a patch alone would not, the
// smallest part around it is rewritten; where nothing would, the error is
// [ErrUnwritable]. So it is if a new node would land inside a noscript element
// that, with [Scripting] off, has ended before it.
//
// New characters that the encoding lacks become character references, and so do
// all outside ASCII if the input is ASCII and declares no encoding.
func (d *Document) LosslessHTML() ([]byte, error) {
	page, err := lossless.Write(d.tree(), false)
	return page, public(err)
}
