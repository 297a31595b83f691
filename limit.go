package namu

import (
	"github.com/namu-html/namu/internal/parser"
	"github.com/namu-html/namu/internal/parser/treebuilder"
)

// LimitError is the error for a page that goes past a limit; namu never builds
// another tree instead.
type LimitError struct {
	limit treebuilder.Limit
	Max   int // the limit's value
}

func (e *LimitError) inner() *treebuilder.LimitError {
	return &treebuilder.LimitError{Limit: e.limit, Max: e.Max}
}

// Option returns the name of the option that raises the limit, such as
// "MaxInput", or "" if none does.
func (e *LimitError) Option() string { return e.inner().Option() }

// Problem says what the page did.
func (e *LimitError) Problem() string { return e.inner().Problem() }

// Error returns the Problem and its remedy.
func (e *LimitError) Error() string { return e.inner().Error() }

// public must be applied to each error that comes from the parser.
func public(err error) error { return parser.Public[LimitError](err) }
