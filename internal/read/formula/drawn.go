package formula

import (
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// drawing tells what kind of markup an element of a formula is.
type drawing uint8

const (
	mathML drawing = iota
	mathJaxHTML
	mathJaxSVG
)

// kindOf returns the name of the MathML element that an element is or draws.
func (r reader) kindOf(id tree.ID) (string, drawing) {
	if kind, ok := strings.CutPrefix(r.Name(id), "mjx-"); ok {
		return kind, mathJaxHTML
	}
	if kind := attr(r.Tree, id, "data-mml-node"); kind != "" {
		return ascii.Lower(kind), mathJaxSVG
	}
	kind := r.Name(id)
	return kind[strings.IndexByte(kind, ':')+1:], mathML
}

// reorder puts the operands that MathJax drew in the order of MathML.
func (n *node) reorder(d drawing) {
	p := n.parts
	switch {
	case d == mathML:
	case n.kind == "msubsup" && len(p) == 3:
		p[1], p[2] = p[2], p[1]
	case d == mathJaxSVG && (n.kind == "msqrt" || n.kind == "mroot"):
		if last := len(p) - 1; last >= 0 && p[last].kind == "mo" { // the radical sign
			n.parts = p[:last]
		}
		if last := len(n.parts) - 1; n.kind == "mroot" && last > 1 {
			n.parts = []node{row(p[:last]...), p[last]}
		}
	case d == mathJaxHTML && n.kind == "mroot" && len(p) > 1:
		n.parts = []node{row(p[1:]...), p[0]}
	case d == mathJaxHTML && (n.kind == "mover" || n.kind == "munderover") && len(p) > 1:
		n.parts = append(slices.Clone(p[1:]), p[0])
	}
}

// appendWrapper appends the content of an element that MathML does not have.
// KaTeX's spans say by their classes what they draw, and stack their parts from
// the bottom up.
func (r reader) appendWrapper(parts []node, id tree.ID, depth int) []node {
	class, _ := r.Attr(id, name.Class)
	is := func(word string) bool { return ascii.HasFieldFold(class, word) }
	inner := r.children(id, depth)
	stack := node{parts: inner}
	parent, _ := r.Attr(r.Node(id).Parent(), name.Class)
	switch {
	case len(inner) == 0:
		return parts
	case is("mfrac"):
		return append(parts, node{kind: "mfrac", parts: []node{*stack.part(1), *stack.part(0)}})
	case is("sqrt") && len(inner) == 2:
		return append(parts, node{kind: "mroot", parts: []node{inner[1], inner[0]}})
	case is("sqrt"):
		return append(parts, node{kind: "msqrt", parts: inner})
	case is("op-limits") && len(inner) == 3:
		return append(parts, node{kind: "munderover", parts: []node{inner[1], inner[0], inner[2]}})
	case is("op-limits") && len(inner) == 2:
		return append(parts, node{kind: "munder", parts: []node{inner[1], inner[0]}})
	case is("accent") && len(inner) == 2:
		return append(parts, node{kind: "mover", parts: inner})
	case is("msupsub"), r.Node(id).Is(name.Sup), r.Node(id).Is(name.Sub):
		return r.appendScripts(parts, id, inner)
	case parent == "vlist":
		return append(parts, row(inner...))
	}
	return append(parts, inner...)
}

// appendScripts makes the last of parts the base of a subscript, a superscript or both.
func (r reader) appendScripts(parts []node, id tree.ID, scripts []node) []node {
	base := row()
	if last := len(parts) - 1; last >= 0 && !strings.HasPrefix(parts[last].kind, "msu") {
		base, parts = parts[last], parts[:last]
	}
	stack, _ := r.Attr(r.Child(id, tree.Element), name.Class)
	n := node{kind: "msup", parts: []node{base, row(scripts...)}}
	switch below := strings.Contains(stack, "vlist-t2"); {
	case below && len(scripts) == 2:
		n = node{kind: "msubsup", parts: []node{base, scripts[0], scripts[1]}}
	case below, r.Node(id).Is(name.Sub):
		n.kind = "msub"
	}
	return append(parts, n)
}
