// Package parser drives a parse: it picks the encoding, feeds the tree builder,
// runs the hooks and hands over the document.
package parser

import (
	"cmp"
	"context"

	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/treebuilder"
)

// The defaults of the limits that do not depend on the input's size.
const (
	DefaultMaxInput       = 1 << 30
	DefaultMaxErrors      = 1000
	DefaultMaxScriptDepth = 20
	DefaultMaxWritten     = 64 << 20
)

// Config is what the caller chose. Zero means the default.
type Config struct {
	treebuilder.Options

	Encoding  charset.Encoding // named by the caller
	Transport charset.Encoding // named by a Content-Type header
	// AsDeclared lets a page's declaration go before bytes that are plainly UTF-8.
	AsDeclared bool

	Errors                                          bool
	MaxErrors, MaxInput, MaxScriptDepth, MaxWritten int

	IgnoredErrors diag.Set

	// A hook's error ends the parse.
	OnClose      func(element tree.Ref) error
	OnScript     func(script tree.Ref, w *Window) error
	OnReadyState func(w *Window) error
	Cancel       context.Context

	Err error // of an invalid option
}

// InputLimit returns the most bytes that the input may have.
func (c *Config) InputLimit() int { return cmp.Or(c.MaxInput, DefaultMaxInput) }

func (c *Config) given() charset.Encoding { return cmp.Or(c.Encoding, c.Transport) }

func (c *Config) hasHooks() bool {
	return c.OnClose != nil || c.OnScript != nil || c.OnReadyState != nil
}
