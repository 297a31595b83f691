package lossless

import (
	"strings"

	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser"
	"github.com/namu-html/namu/internal/write/serialize"
)

// Verify returns an error that wraps ErrUnwritable if t, written tag by tag, is
// read back as another tree.
func Verify(t *tree.Tree) error {
	if serialize.IsPlain(t) {
		return nil
	}
	return parser.Back(t, serialize.Outer(t, tree.Root, serialize.Faithful), func(back *tree.Tree) error {
		d, differs := compare(view{Tree: t}, view{Tree: back})
		if !differs {
			return nil
		}
		return repairedError{(&plan{t: t}).unwritable(d)}
	})
}

// repairedError is an ErrUnwritable for which no edit need be to blame.
type repairedError struct{ cause error }

func (e repairedError) Unwrap() error { return e.cause }

func (e repairedError) Error() string {
	return "the page was written, but reads back as another tree" + strings.TrimPrefix(e.cause.Error(), ErrUnwritable.Error())
}
