package shapes

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// XPaths makes random XPath 1.0 expressions from the words of a page.
type XPaths struct {
	Random                 *rand.Rand
	Elements, Attrs, Texts []string // a text holds no apostrophe
	// Axes are those to choose from, besides the abbreviations.
	Axes []string
}

// AllAxes are those of XPath 1.0 that have nodes in HTML.
var AllAxes = strings.Fields(`child attribute self parent descendant descendant-or-self following-sibling following
	ancestor ancestor-or-self preceding-sibling preceding`)

// The forms of each kind of term. A capital letter after a backslash stands for another.
var xpathForms = map[byte][]string{
	'X': {`\A`, `\A`, `\A`, `\A`, `\A`, `\A | \A`, `(\A)[\P]`, `(\A | \A)[\P]/\R`, `count(\A)`, `string(\A)`, `name(\A)`, `\B`, `\A\C\A`, `\N`, `\S`},
	'A': {`//\E`, `//\E[\P]`, `//\E/\R`, `//\E/\R`, `//\E[\P]/\R`, `//\E//\T`, `/\R`, `\R`, `//\T`},
	'R': {`\T`, `\T`, `\T`, `\T/\T`, `\T/\T/\T`, `.//\T`, `../\T`},
	'T': {`\E`, `\E[\P]`, `*[\P]`, `@\a`, `@*`, `..`, `text()`, `node()[\P]`, `\x::\t`, `\x::\t`, `\x::\t[\P]`, `\x::\t[\P]`, `\x::\t[\P][\P]`},
	't': {`\E`, `\E`, `\E`, `*`, `node()`, `text()`, `comment()`},
	'P': {
		`\k`, `1`, `last()`, `last() - \k`, `position()\C\k`, `\k\Cposition()`, `position()\Clast() - \k`, `position() mod 2 = 0`, `\N`,
		`position()\C\k and position()\C\k`, `position()\C\k and \B`, `\B`, `\B`, `\B`, `\B`, `\B`, `\L`, `\L`, `@\a`,
	},
	'L': {`\R`, `\R`, `\R`, `@\a`, `.`, `//\E`, `//\E/@\a`, `(\R | \R)`, `(\R)[\P]`, `(\x::\t)[\P]/\T`, `id(\S)`},
	'B': {
		`\L`, `not(\B)`, `(\B or \B)`, `(\B and \B)`, `\L\C\S`, `\L\C\N`, `\N\C\L`, `\L\C\L`, `@\a = \w`, `\L = \w`, `\N\C\N`, `\S\C\S`,
		`\L\Cboolean(\B)`, `boolean(\B)\C\N`, `contains(\S, \S)`, `starts-with(\S, \S)`, `contains(\L, \w)`, `boolean(\S)`,
	},
	'N': {
		`\k`, `\k`, `0`, `1.5`, `count(\L)`, `count(\L)`, `sum(\L)`, `number(\S)`, `string-length(\S)`, `-\N`, `(\N + \N)`, `(\N - \N)`,
		`(\N * \N)`, `(\N div \N)`, `(\N mod \N)`, `floor(\N)`, `ceiling(\N)`, `round(\N)`,
	},
	'S': {
		`\w`, `\w`, `\w`, `string(\L)`, `string(\B)`, `string(count(\L))`, `name(\L)`, `local-name()`, `namespace-uri(\L)`, `normalize-space()`,
		`normalize-space(\S)`, `concat(\S, \S)`, `substring(\S, \N)`, `substring(\S, \N, \N)`, `substring-before(\S, \S)`,
		`substring-after(\S, \S)`, `translate(\S, \w, \w)`,
	},
	'C': {" = ", " = ", " != ", " < ", " <= ", " > ", " >= "},
}

// xpathLeaves end the recursion.
var xpathLeaves = map[byte]string{'A': `//\E`, 'R': `\x::\t`, 'T': `\x::\t`, 'P': `\k`, 'L': `\x::\t`, 'B': `@\a`, 'N': `\k`, 'S': `\w`}

// Next returns an expression whose terms nest up to this depth.
func (g *XPaths) Next(depth int) string {
	var out strings.Builder
	g.write(&out, 'X', depth)
	return out.String()
}

func (g *XPaths) write(out *strings.Builder, kind byte, depth int) {
	var form string
	switch kind {
	case 'E':
		out.WriteString(pick(g.Random, g.Elements))
	case 'a':
		out.WriteString(pick(g.Random, g.Attrs))
	case 'w':
		out.WriteString("'" + pick(g.Random, g.Texts) + "'")
	case 'x':
		out.WriteString(pick(g.Random, g.Axes))
	case 'k':
		fmt.Fprint(out, 1+g.Random.IntN(3))
	default:
		form = pick(g.Random, xpathForms[kind])
	}
	if leaf, ok := xpathLeaves[kind]; ok && depth <= 0 {
		form = leaf
	}
	for form != "" {
		literal, rest, found := strings.Cut(form, `\`)
		out.WriteString(literal)
		if !found {
			return
		}
		g.write(out, rest[0], depth-1)
		form = rest[1:]
	}
}
