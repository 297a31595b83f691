package style

import (
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// property is a set of the CSS properties that namu knows.
type property uint8

const (
	display property = 1 << iota
	visibility
	whiteSpace
	whiteSpaceCollapse
	textTransform
	float
	position
	contentVisibility
)

func propertyNamed(s string) property {
	var p property
	var spelling string
	switch len(s) {
	case len("float"):
		p, spelling = float, "float"
	case len("display"):
		p, spelling = display, "display"
	case len("position"):
		p, spelling = position, "position"
	case len("visibility"):
		p, spelling = visibility, "visibility"
	case len("white-space"):
		p, spelling = whiteSpace, "white-space"
	case len("text-transform"):
		p, spelling = textTransform, "text-transform"
	case len("content-visibility"):
		p, spelling = contentVisibility, "content-visibility"
	case len("white-space-collapse"):
		p, spelling = whiteSpaceCollapse, "white-space-collapse"
	}
	if !ascii.EqualFold(s, spelling) {
		return 0
	}
	return p
}

// cascade applies the declarations of one style attribute.
type cascade struct {
	box           Box
	initial       Box // by the default style sheet
	parent        Box
	important     property
	positioned    bool
	skipsContents bool
}

// parse splits declarations at the semicolons that are outside strings,
// brackets and comments.
func (c *cascade) parse(s string) {
	for s != "" {
		end, commented := declarationEnd(s)
		declaration := s[:end]
		s = s[min(end+1, len(s)):]
		if commented {
			declaration = withoutComments(declaration)
		}
		if key, value, ok := strings.Cut(declaration, ":"); ok {
			c.declare(ascii.TrimSpace(key), value)
		}
	}
}

func declarationEnd(s string) (end int, commented bool) {
	depth := 0
	for i := 0; i < len(s); i++ {
		switch c := s[i]; c {
		case ';':
			if depth == 0 {
				return i, commented
			}
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth = max(depth-1, 0)
		case '\\':
			i++
		case '"', '\'':
			for i++; i < len(s) && s[i] != c && s[i] != '\n'; i++ {
				if s[i] == '\\' {
					i++
				}
			}
		case '/':
			if strings.HasPrefix(s[i:], "/*") {
				_, rest, _ := strings.Cut(s[i+2:], "*/")
				i, commented = len(s)-len(rest)-1, true
			}
		}
	}
	return len(s), commented
}

func withoutComments(s string) string {
	var out strings.Builder
	for s != "" {
		before, comment, _ := strings.Cut(s, "/*")
		out.WriteString(before)
		out.WriteByte(' ')
		_, s, _ = strings.Cut(comment, "*/")
	}
	return out.String()
}

// declare applies one declaration. As in CSS, an invalid one changes nothing.
func (c *cascade) declare(key, value string) {
	p := propertyNamed(key)
	if p == 0 {
		return
	}
	value, priority, important := strings.Cut(value, "!")
	if important && !ascii.EqualFold(ascii.TrimSpace(priority), "important") || !important && c.important&p != 0 {
		return
	}
	if value = ascii.Lower(ascii.TrimSpace(value)); (c.setWide(p, value) || c.set(p, value)) && important {
		c.important |= p
	}
}

// setWide applies a keyword that every property takes.
func (c *cascade) setWide(p property, value string) bool {
	from := Box{Display: Inline}
	switch value {
	case "initial":
	case "inherit":
		from = c.parent
	case "unset":
		from = c.parent.inherit()
	case "revert", "revert-layer":
		from = c.initial
	default:
		return false
	}
	switch p {
	case display:
		c.setDisplay(from.Display, from.flags&blockifies != 0)
	case visibility:
		c.box.set(invisible, from.Invisible())
	case whiteSpace, whiteSpaceCollapse:
		c.setSpace(from.Space, from.NoWrap())
	case textTransform:
		c.box.Case = from.Case
	case float:
		c.box.set(outOfFlow, from.OutOfFlow())
	case position:
		c.positioned = false
	case contentVisibility:
		c.skipsContents = false
	}
	return true
}

func (c *cascade) set(p property, value string) (valid bool) {
	switch p {
	case display:
		return c.parseDisplay(value)
	case whiteSpace, whiteSpaceCollapse:
		return c.parseSpace(value)
	case textTransform:
		return c.parseCase(value)
	case visibility:
		if valid = value == "visible" || value == "hidden" || value == "collapse"; valid {
			c.box.set(invisible, value != "visible")
		}
	case float:
		switch value {
		case "none", "left", "right", "inline-start", "inline-end":
			c.box.set(outOfFlow, value != "none")
			return true
		}
	case position:
		switch value {
		case "static", "relative", "sticky", "absolute", "fixed":
			c.positioned = value == "absolute" || value == "fixed"
			return true
		}
	case contentVisibility:
		if valid = value == "visible" || value == "auto" || value == "hidden"; valid {
			c.skipsContents = value == "hidden"
		}
	}
	return valid
}

func (c *cascade) parseDisplay(value string) bool {
	switch value {
	case "none":
		c.setDisplay(None, false)
	case "contents":
		c.setDisplay(Contents, false)
	case "inline-block", "-webkit-inline-box":
		c.setDisplay(InlineBlock, false)
	case "-webkit-box":
		c.setDisplay(Block, false)
	case "inline-flex", "inline-grid", "-webkit-inline-flex":
		c.setDisplay(InlineBlock, true)
	case "-webkit-flex":
		c.setDisplay(Block, true)
	case "inline-table":
		c.setDisplay(InlineTable, false)
	case "table-caption":
		c.setDisplay(Caption, false)
	case "table-row-group", "table-header-group", "table-footer-group":
		c.setDisplay(RowGroup, false)
	case "table-row":
		c.setDisplay(Row, false)
	case "table-cell":
		c.setDisplay(Cell, false)
	case "table-column", "table-column-group":
		c.setDisplay(Column, false)
	case "ruby", "ruby-text":
		c.setDisplay(Inline, false)
	default:
		return c.parseDisplayPair(value)
	}
	return true
}

// parseDisplayPair reads an outer and an inner type, either of which may be left out.
func (c *cascade) parseDisplayPair(value string) bool {
	var outer, inner, item string
	for word := range ascii.Fields(value) {
		var part *string
		switch word {
		case "block", "inline":
			part = &outer
		case "flow", "flow-root", "table", "flex", "grid":
			part = &inner
		case "list-item":
			part = &item
		}
		if part == nil || *part != "" {
			return false
		}
		*part = word
	}
	d := InlineBlock
	switch inner {
	case "", "flow":
		d = Inline
	case "table":
		d = InlineTable
	}
	if outer != "inline" {
		d = d.blockified()
	}
	if value != "" {
		c.setDisplay(d, inner == "flex" || inner == "grid")
	}
	return value != ""
}

func (c *cascade) setDisplay(d Display, hasItems bool) {
	c.box.Display = d
	c.box.set(blockifies, hasItems)
}

func (c *cascade) parseSpace(value string) bool {
	switch value {
	case "normal", "collapse", "wrap", "collapse wrap":
		c.setSpace(Collapse, false)
	case "nowrap", "collapse nowrap":
		c.setSpace(Collapse, true)
	case "pre", "preserve nowrap":
		c.setSpace(Preserve, true)
	case "pre-wrap", "break-spaces", "preserve", "preserve wrap":
		c.setSpace(Preserve, false)
	case "pre-line", "preserve-breaks":
		c.setSpace(PreserveBreaks, false)
	default:
		return false
	}
	return true
}

func (c *cascade) setSpace(space Space, keepLines bool) {
	c.box.Space = space
	c.box.set(noWrap, keepLines)
}

func (c *cascade) parseCase(value string) bool {
	switch value {
	case "none":
		c.box.Case = AsWritten
	case "uppercase":
		c.box.Case = Uppercase
	case "lowercase":
		c.box.Case = Lowercase
	case "capitalize":
		c.box.Case = Capitalize
	default:
		return false
	}
	return true
}

// finish returns the box, less what the kind of element does not let a style change.
func (c *cascade) finish(n *tree.Node) Box {
	b, was := c.box, c.initial.Display
	if c.positioned {
		b.flags |= outOfFlow
	}
	switch {
	case b.Display == None:
	case was == LineBreak && b.Display == Contents:
		b.Display = None
	case was == None && n.Is(name.Audio):
		b.Display = Contents // without controls there is nothing to draw
	case was == Table && b.Display == Inline:
		b.Display = InlineTable // its rows get one made for them
	case was == LineBreak, n.NS() == tree.SVG && was != InlineBlock:
		b.Display = was
		b.flags &^= outOfFlow | blockifies
	case was == InlineBlock && b.children() != allChildren, n.Is(name.Button):
		b.Display = asOnePiece(b.Display, n.Is(name.Button))
	}
	if c.skipsContents && (b.Display > Inline || b.OutOfFlow()) {
		b.show(noChildren)
	}
	return b
}

// asOnePiece returns the display of an image or a control, which has no use for an inner type.
func asOnePiece(d Display, hasContents bool) Display {
	switch {
	case d == Block || d == Table:
		return Block
	case d != Contents:
		return InlineBlock
	case hasContents:
		return Contents
	}
	return None
}
