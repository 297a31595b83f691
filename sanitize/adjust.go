package sanitize

import (
	"strings"

	"github.com/namu-html/namu/internal/dom/tree"
)

// Adjustment is a change to a policy: see [Policy.With].
//
// Adjustments name an element as "img", "svg path" or "math mi". They name an
// attribute as "alt" or "xlink href", or a family of them as "data-*" or "aria-*".
type Adjustment func(*rules) error

// With returns a policy that is p with the adjustments applied in order. It leaves
// p as it is. Make a policy once, and share it.
//
// An adjustment that would let a script through is an error, unless the policy
// comes from [NewUnsafe].
func (p *Policy) With(adjustments ...Adjustment) (*Policy, error) {
	r := p.rules.clone()
	for _, adjust := range adjustments {
		if adjust == nil {
			return nil, invalid("an adjustment is nil")
		}
		if err := adjust(r); err != nil {
			return nil, err
		}
	}
	for _, n := range unsafeElements {
		switch rule := r.elements[n]; {
		case r.unsafe || rule.action == drop || rule.onlyIf != nil && rule.action == keep:
		case n.Local == "iframe":
			return nil, invalid("an iframe can run scripts; allow those from hosts that you trust with AllowFrames")
		default:
			return nil, invalid("%s can run scripts, so only a policy from NewUnsafe can have it", n.quoted())
		}
	}
	return r.compile(), nil
}

// Must returns the policy, or panics with the error. It is for package variables.
func Must(p *Policy, err error) *Policy {
	if err != nil {
		panic(err)
	}
	return p
}

// each is the adjustment that makes one change for each string.
func each(items []string, change func(*rules, string) error) Adjustment {
	return func(r *rules) error {
		for _, item := range items {
			if err := change(r, item); err != nil {
				return err
			}
		}
		return nil
	}
}

func setElements(names []string, a action) Adjustment {
	return each(names, func(r *rules, spec string) error {
		n, err := elementNamed(spec)
		switch {
		case err != nil:
			return err
		case a == keep && n == Name{Local: "input"}:
			r.allowElement(n).onlyIf = nil // no longer just the boxes of task lists
		case a == keep:
			r.allowElement(n)
		case a == dissolve && isIrreplaceable(n):
			return invalid("%s cannot be unwrapped: its children cannot stand without it", n.quoted())
		default:
			r.set(n, a)
		}
		return nil
	})
}

func (r *rules) allowElement(n Name) *elementRule {
	// The parser adds these parents, whether or not they are written.
	switch n {
	case Name{Local: "tr"}:
		r.set(Name{Local: "tbody"}, keep)
	case Name{Local: "col"}:
		r.set(Name{Local: "colgroup"}, keep)
	}
	return r.set(n, keep)
}

// AllowElements keeps these elements, with the attributes that all elements may have.
// Nothing looks into a style element, whose rules can restyle the whole page.
func AllowElements(names ...string) Adjustment { return setElements(names, keep) }

// RemoveElements removes these elements with their contents.
func RemoveElements(names ...string) Adjustment { return setElements(names, drop) }

// UnwrapElements removes these elements and keeps their contents. A line break
// keeps the text of a block apart from that around it.
func UnwrapElements(names ...string) Adjustment { return setElements(names, dissolve) }

// AllowSVG keeps the shapes and text that [Standard] keeps.
func AllowSVG() Adjustment { return allowForeign(SVGNamespace, standardSVG, svgPresentation) }

// AllowMathML keeps the formulas that [Standard] keeps.
func AllowMathML() Adjustment {
	return allowForeign(MathMLNamespace, standardMathML, mathMLPresentation+" display mathvariant")
}

func allowForeign(namespace, list, presentation string) Adjustment {
	return func(r *rules) error {
		elements := elementsIn(namespace, list)
		for i := range elements {
			elements[i].Attributes = append(elements[i].Attributes, namesIn(strings.Fields(presentation))...)
		}
		r.allow(elements)
		return nil
	}
}

// AllowComments keeps comments.
func AllowComments() Adjustment {
	return func(r *rules) error {
		r.comments = true
		return nil
	}
}

func setLimit(option string, n int, set func(*rules)) Adjustment {
	return func(r *rules) error {
		if n <= 0 {
			return invalid("%s must be positive, not %d", option, n)
		}
		set(r)
		return nil
	}
}

// MaxInput is [namu.MaxInput] for the markup that the policy is given.
func MaxInput(n int) Adjustment {
	return setLimit("MaxInput", n, func(r *rules) { r.maxInput = min(n, tree.MaxText-1) })
}

// MaxNodes is [namu.MaxNodes]. Nodes that are removed count too.
func MaxNodes(n int) Adjustment {
	return setLimit("MaxNodes", n, func(r *rules) { r.limits.Nodes = n })
}

// MaxCloneBytes is [namu.MaxCloneBytes].
func MaxCloneBytes(n int) Adjustment {
	return setLimit("MaxCloneBytes", n, func(r *rules) { r.limits.CloneBytes = n })
}

// MaxDepth is [namu.MaxDepth]. Elements that are removed count too.
func MaxDepth(n int) Adjustment {
	return setLimit("MaxDepth", n, func(r *rules) { r.limits.Depth = n })
}
