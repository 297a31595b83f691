package namu

import (
	"errors"
	"fmt"

	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser"
)

// Option changes how a page is parsed. The parse fails if one is nil or invalid,
// or needs another that is missing.
type Option func(*config)

type config parser.Parser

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

// AsDeclared reads a page in the encoding that it declares, as a browser does.
// Without it, bytes that are plainly UTF-8 are read so whatever a meta element
// says, since saving or converting a page often leaves the old declaration in it.
func AsDeclared() Option { return func(c *config) { c.AsDeclared = true } }

// Reuse builds the new document in the memory of old, which may be nil. A loop
// that is done with each page before the next then copies less and leaves less
// garbage:
//
//	doc, err = namu.Parse(r, namu.Reuse(doc))
//
// From the start of the parse on, old and its nodes read as empty, like the zero
// Node. Strings from old stay as they are. This counts as a change to old, so no
// other goroutine may be reading it.
func Reuse(old *Document) Option {
	return func(c *config) { (*parser.Parser)(c).Reuse(old.owner()) }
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

// MaxErrors sets how many parse errors [Errors] keeps. The default is 1,000.
func MaxErrors(n int) Option { return func(c *config) { c.MaxErrors = c.positive("MaxErrors", n) } }

// IgnoreErrors makes [Errors] leave out those with these codes. They do not count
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

// check refuses options that can have no effect.
func (c *config) check() {
	if !c.Errors && (c.MaxErrors != 0 || c.IgnoredErrors != diag.Set{}) {
		c.fail(errors.New("MaxErrors and IgnoreErrors need the option Errors"))
	}
}

// needs refuses an option whose argument is nil.
func (c *config) needs(option string, given bool) {
	if !given {
		c.fail(fmt.Errorf("the argument of %s is nil", option))
	}
}

func (c *config) positive(option string, n int) int {
	if n <= 0 {
		c.fail(fmt.Errorf("%s must be positive, not %d", option, n))
	}
	return n
}
