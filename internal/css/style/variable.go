package style

import (
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/css/syntax"
	"github.com/namu-html/namu/internal/dom/tree"
)

// variables are an element's custom properties, as far as any were asked for.
//
// https://drafts.csswg.org/css-variables/
type variables struct {
	matches []match // the rules that declare some, the weakest first
	inline  customs
	known   map[string]variable
}

type variable struct {
	text  string
	valid bool
}

// customs are the custom properties that a list of declarations sets.
type customs map[string]syntax.Declaration

func customsIn(declarations string) (found customs) {
	for d := range syntax.Declarations(declarations) {
		if isCustom(d.Name) && (d.Important || !found[d.Name].Important) {
			if found == nil {
				found = customs{}
			}
			found[d.Name] = d
		}
	}
	return found
}

func usesVariable(text string) bool {
	if !strings.Contains(text, "(") {
		return false
	}
	z := syntax.Tokenizer{Source: text}
	for t := z.Next(); t.Kind != syntax.End; t = z.Next() {
		if t.Is(syntax.Function, "var") {
			return true
		}
	}
	return false
}

// maxSubstituted is the length past which a value with its variables is
// invalid. The standard asks for some such limit, as a value can double at each step.
const maxSubstituted = 4096

// substitute replaces each var() in a value of the element at a level of the path.
func (c *cascade) substitute(t *tree.Tree, level int, text string, depth int) (_ string, valid bool) {
	if depth > MaxNesting {
		c.err = ErrLimit
	}
	if depth > MaxNesting || !c.spend(len(text)) {
		return "", false
	}
	var parts []string
	copied, length := 0, 0
	z := syntax.Tokenizer{Source: text}
	for token := z.Next(); token.Kind != syntax.End; token = z.Next() {
		if !token.Is(syntax.Function, "var") {
			continue
		}
		var v variable
		if property := z.NextSolid(); property.Kind == syntax.Ident && isCustom(property.Value()) {
			v = c.variable(t, level, property.Value(), depth+1)
		}
		ahead := z
		z.SkipTo(syntax.AtCloseParen)
		if !v.valid && ahead.NextSolid().Kind == syntax.Comma {
			v.text, v.valid = c.substitute(t, level, text[ahead.Pos:z.Pos], depth+1)
		}
		z.Next()
		length += len(v.text)
		if !v.valid || length > maxSubstituted {
			return "", false
		}
		parts, copied = append(parts, text[copied:token.Start], v.text), z.Pos
	}
	if parts == nil {
		return ascii.TrimSpace(text), true
	}
	// Spaces keep the tokens on either side of a reference apart.
	return ascii.TrimSpace(strings.Join(append(parts, text[copied:]), " ")), c.spend(length)
}

// variable returns a custom property of the element at a level of the path.
func (c *cascade) variable(t *tree.Tree, level int, property string, depth int) (v variable) {
	const lookupCost = 64
	source := level
	for ; source >= 0 && c.spend(lookupCost); source-- {
		own := c.variablesAt(t, source)
		var ok bool
		if v, ok = own.known[property]; ok {
			break
		}
		text, declared := c.declaredVariable(own, property)
		if wide := wideKeyword(text); !declared || wide > initial {
			continue
		} else if wide != initial {
			own.remember(property, variable{}) // what a cycle comes back to
			v.text, v.valid = c.substitute(t, source, text, depth)
		}
		break
	}
	// The last element is soon left, so it need not remember what it inherits.
	for i := max(source, 0); i <= level && c.allowance >= 0; i++ {
		if i == source || i < len(c.path)-1 {
			c.path[i].variables.remember(property, v)
		}
	}
	return v
}

func (vs *variables) remember(property string, v variable) {
	if vs.known == nil {
		vs.known = map[string]variable{}
	}
	vs.known[property] = v
}

func (c *cascade) variablesAt(t *tree.Tree, level int) *variables {
	s := &c.path[level]
	if s.variables == nil {
		c.findKeys(t, s.id)
		inline, _ := t.Attr(s.id, name.Style)
		c.spend(len(c.keys) + len(inline))
		s.variables = &variables{matches: slices.Clone(c.matchingRules(t, s.id, true)), inline: customsIn(inline)}
	}
	return s.variables
}

// declaredVariable runs the cascade for one custom property of an element.
func (c *cascade) declaredVariable(own *variables, property string) (text string, declared bool) {
	const lookupCost = 8
	c.spend(len(own.matches) * lookupCost)
	var winner syntax.Declaration
	var layer int32
	for _, m := range own.matches {
		d, ok := c.index.customsOf(m.rule)[property]
		if ok && (!winner.Important || d.Important && m.layer == layer) {
			winner, layer = d, m.layer
		}
	}
	if d, ok := own.inline[property]; ok && (d.Important || !winner.Important) {
		winner = d
	}
	return winner.Value, winner.Name != ""
}

// customsOf returns those of a rule that has some.
func (s *Sheet) customsOf(i int32) customs {
	r := &s.rules[i]
	if r.parsed.customs == nil {
		r.parsed.customs = customsIn(r.declarations)
	}
	return r.parsed.customs
}
