package style

import (
	"strings"

	"github.com/namu-html/namu/internal/css/syntax"
)

// A block holds what a list of declarations says.
type block struct {
	normal, important values
	first             property // one more than the first that it declares, or 0
	hasVariables      bool     // a declaration that matters holds var(), and was left out
	hasCustom         bool     // it declares a custom property
}

// read applies declarations in their order. If substitute is not nil, it
// resolves the values that hold var().
func (b *block) read(declarations string, substitute func(string) (string, bool)) {
	if declarations == "" {
		return
	}
	for d := range syntax.Declarations(declarations) {
		known, level := declarableNamed(d.Name), &b.normal
		if d.Important {
			level = &b.important
		}
		if known != nil && (b.first == 0 || known.first < b.first) {
			b.first = known.first + 1
		}
		switch {
		case known == nil:
			b.hasCustom = b.hasCustom || isCustom(d.Name)
		case !usesVariable(d.Value):
			known.set(level, d.Value)
		case substitute == nil:
			known.fill(level, unset)
			b.hasVariables = true
		default:
			// https://drafts.csswg.org/css-variables/#invalid-variables
			if text, ok := substitute(d.Value); !ok || !known.set(level, text) {
				known.fill(level, unset)
			}
		}
	}
}

// sets reports whether the block declares any of the properties before end.
func (b *block) sets(end property) bool {
	return b.first != 0 && b.first <= end
}

func isCustom(property string) bool { return strings.HasPrefix(property, "--") }

// override lets the declared ones of later win over v.
func (v *values) override(later *values) {
	if *later == (values{}) {
		return
	}
	for p, declared := range later {
		if declared != undeclared {
			v[p] = declared
		}
	}
}

// overrideLayer is override for the values of a layer, in which revert-layer stands for earlier's.
//
// https://drafts.csswg.org/css-cascade-5/#revert-layer
func (v *values) overrideLayer(layer, earlier *values) {
	if *layer == (values{}) {
		return
	}
	for p, declared := range layer {
		switch declared {
		case undeclared:
		case revertLayer:
			v[p] = earlier[p]
		default:
			v[p] = declared
		}
	}
}
