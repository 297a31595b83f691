package markdown

import (
	"strings"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/ascii"
)

// formula writes TeX between dollar signs.
func (c *Converter) formula() {
	tex := c.Formula.TeX()
	if tex == "" {
		return
	}
	fence := "$"
	if c.Formula.Display {
		fence = "$$"
	}
	c.startContent(0)
	if c.defuse(); len(c.line) > 0 && c.line[len(c.line)-1] == '$' {
		c.line = append(c.line, ' ')
	}
	c.line = append(c.line, fence...)
	c.writeTeX(tex)
	c.line = append(c.line, fence...)
	c.hasDollar = true
}

// writeTeX keeps a formula from being markup to a reader that knows nothing of
// formulas. A backslash would change the TeX, so it adds spaces, which TeX
// ignores, and uses other names for the same symbols.
func (c *Converter) writeTeX(tex string) {
	command := func(name string, i int) {
		if c.line = append(c.line, name...); i+1 < len(tex) && (ascii.IsAlphanumeric(tex[i+1]) || tex[i+1] >= utf8.RuneSelf) {
			c.line = append(c.line, ' ')
		}
	}
	// Within a link's text, brackets could end it or start an image.
	spellBrackets := c.linkOpen && (!bracketsPair(tex) || strings.Contains(tex, "!["))
	for i := 0; i < len(tex); i++ {
		next := byte('$')
		if i+1 < len(tex) {
			next = tex[i+1]
		}
		switch b := tex[i]; {
		case b == '\\' && next == '|' && c.inCell:
			i++
			command(`\Vert`, i)
		case b == '\\' && i+1 < len(tex):
			c.line = append(c.line, b, next)
			i++
		case b == '|' && c.inCell:
			command(`\vert`, i)
		case b == '`':
			command(`\lq`, i)
		case b == '~':
			command(`\nobreakspace`, i)
		case b == '[' && spellBrackets:
			command(`\lbrack`, i)
		case b == ']' && spellBrackets:
			command(`\rbrack`, i)
		case b == '*' && (next != ' ' || c.line[len(c.line)-1] != ' ') && (c.have.n > 0 || !isStarredName(tex, i)):
			command(`\ast`, i)
		case b == '<' && next != ' ' && i+1 < len(tex), b == ']' && (next == '(' || next == '[' || next == ':'):
			c.line = append(c.line, b, ' ')
		case b == '<' && next != ' ':
			command(`\lt`, i)
		case b == '_':
			c.underscore(next)
		default:
			c.line = append(c.line, b)
		}
	}
}

// isStarredName reports whether a star ends a name, as in align*. One between a
// letter and punctuation can start no emphasis.
func isStarredName(tex string, i int) bool {
	return i > 0 && ascii.IsAlpha(tex[i-1]) && i+1 < len(tex) && (tex[i+1] == '}' || tex[i+1] == '{')
}

// underscore writes one so that it ends no emphasis that an earlier one could
// start, as the two in {a}_{i} + b_{j} would.
func (r *run) underscore(next byte) {
	before := r.line[len(r.line)-1]
	if r.hasUnderscore && before != ' ' && !ascii.IsAlphanumeric(next) {
		r.line, before = append(r.line, ' '), ' '
	}
	r.line = append(r.line, '_')
	r.hasUnderscore = r.hasUnderscore || !ascii.IsAlphanumeric(before)
}

func bracketsPair(tex string) bool {
	depth := 0
	for i := 0; i < len(tex) && depth >= 0; i++ {
		switch tex[i] {
		case '\\':
			i++
		case '[':
			depth++
		case ']':
			depth--
		}
	}
	return depth == 0
}
