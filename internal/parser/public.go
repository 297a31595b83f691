package parser

import (
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/parser/treebuilder"
)

// publicLimitError is *namu.LimitError, which this package cannot import. It has
// the fields of a treebuilder.LimitError.
type publicLimitError[E any] interface {
	*E
	error
	Option() string
}

// Public returns an error as users should get it: parser.Public[namu.LimitError](err).
func Public[E any, P publicLimitError[E]](err error) error {
	if limit, ok := err.(*treebuilder.LimitError); ok { //nolint:errorlint // a wrapper is a hook's, and stays
		return P(unsafeview.Cast[E](limit))
	}
	return err
}
