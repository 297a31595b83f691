package namu

import (
	"fmt"

	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser"
	"github.com/namu-html/namu/internal/parser/treebuilder"
)

// Option changes how a page is parsed. An invalid one makes the parse fail.
type Option func(*config)

type config parser.Config

func (c *config) fail(err error) {
	if c.Err == nil {
		c.Err = err
	}
}

// Encoding reads the bytes in the encoding with this label, such as "utf-8" or
// "shift_jis", whatever the page declares. Only a byte order mark goes before it.
func Encoding(label string) Option {
	encoding, err := charset.Named(label)
	return func(c *config) {
		c.Encoding = encoding
		c.fail(err)
	}
}

// ContentType takes the encoding from an HTTP Content-Type header, if that names
// one. It goes before what the page declares, and after [Encoding].
func ContentType(header string) Option {
	return func(c *config) { c.Transport = charset.FromContentType(header) }
}

// Scripting parses as a browser with scripts on does: noscript elements hold
// text, not elements. No script runs.
func Scripting() Option { return func(c *config) { c.Scripting = true } }

// ShadowRoots turns <template shadowrootmode> into a shadow root, as a page load
// does. See [Node.ShadowRoot].
func ShadowRoots() Option { return func(c *config) { c.ShadowRoots = true } }

// Context parses the input as a fragment: the children of an element such as
// "td", "svg path" or "math mi".
func Context(element string) Option {
	context, err := parser.ContextNamed(element)
	return func(c *config) {
		c.Context = context
		c.fail(err)
	}
}

// Positions records where each node and attribute stands in the input. See [Node.Span].
func Positions() Option { return func(c *config) { c.Positions = true } }

// Errors collects parse errors, and turns on [Positions]. See [Document.Errors].
func Errors() Option { return func(c *config) { c.Errors = true } }

// MaxErrors sets how many parse errors are kept. The default is 1,000.
func MaxErrors(n int) Option { return func(c *config) { c.MaxErrors = c.positive("MaxErrors", n) } }

// IgnoreErrors leaves out the parse errors with these codes. They do not count
// towards [MaxErrors]. An unknown code makes the parse fail.
func IgnoreErrors(codes ...string) Option {
	return func(c *config) {
		for _, name := range codes {
			if code, ok := diag.Lookup(name); ok {
				c.IgnoredErrors.Add(code)
			} else {
				c.fail(fmt.Errorf("unknown parse error code %q", name))
			}
		}
	}
}

// MaxInput sets the most bytes of input. The default is 1 GiB. However high it
// is, the decoded text must stay below 2 GiB.
func MaxInput(n int) Option {
	return func(c *config) { c.MaxInput = min(c.positive("MaxInput", n), tree.MaxText-1) }
}

// MaxNodes sets the most nodes that a parse may make. The default is the size
// of the input plus 2^20, which only a page that multiplies elements passes.
func MaxNodes(n int) Option { return func(c *config) { c.Limits.Nodes = c.positive("MaxNodes", n) } }

// MaxCloneBytes sets the most bytes of attributes and text that the parser may
// repeat in elements that it clones. The default is 16 times the size of the
// input plus 16 MiB.
func MaxCloneBytes(n int) Option {
	return func(c *config) { c.Limits.CloneBytes = c.positive("MaxCloneBytes", n) }
}

// MaxDepth sets the most elements that may be open at once, html and body
// included. By default there is no limit.
func MaxDepth(n int) Option { return func(c *config) { c.Limits.Depth = c.positive("MaxDepth", n) } }

func (c *config) positive(option string, n int) int {
	if n <= 0 {
		c.fail(fmt.Errorf("%s must be positive, not %d", option, n))
	}
	return n
}

// LimitError is the error for a page that goes past a limit; namu never builds
// another tree instead. Its field Max is the limit's value. Its method Option
// names the option that raises the limit, and Problem says what the page did.
type LimitError = treebuilder.LimitError
