package formula

import (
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
	case d == mathJaxHTML && n.kind == "munderover" && len(p) == 2: // the base and what is below it come as one
		n.parts = []node{*p[1].part(0), *p[1].part(1), p[0]}
	case d == mathJaxHTML && n.kind == "mover" && len(p) == 2:
		p[0], p[1] = p[1], p[0]
	}
}

// appendWrapper appends the content of an element that MathML does not have.
// KaTeX's spans say by their classes what they draw, and stack their parts from
// the bottom up.
func (r reader) appendWrapper(parts []node, id tree.ID, depth int) []node {
	class, _ := r.Attr(id, name.Class)
	is := func(word string) bool {
		return ascii.HasFieldFold(class, word) || ascii.HasFieldFold(class, "katex-"+word)
	}
	inner := r.children(id, depth)
	parent, _ := r.Attr(r.Node(id).Parent(), name.Class)
	switch {
	case class == "frac-line", class == "katex-frac-line":
		return append(parts, row())
	case len(inner) == 0:
		return parts
	case r.Node(id).Is(name.Sup), r.Node(id).Is(name.Sub):
		return r.appendScripts(parts, id, inner)
	case parent == "vlist":
		return append(parts, row(inner...))
	case is("mfrac"):
		return append(parts, node{kind: "mfrac", parts: []node{inner[len(inner)-1], inner[0]}, noRule: len(inner) < 3})
	case is("mtable"):
		return append(parts, tableOf(inner))
	case strings.HasPrefix(class, "col-align-"):
		return append(parts, row(inner...))
	case is("overline"):
		return append(parts, node{kind: "mover", parts: []node{row(inner...), token("mo", "¯")}})
	case is("mathbb"):
		inner[0].variant = "double-struck"
	case is("mathbf"):
		inner[0].variant = "bold"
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
	case is("msupsub"):
		return r.appendScripts(parts, id, inner)
	}
	return append(parts, inner...)
}

// tableOf turns KaTeX's columns into rows.
func tableOf(columns []node) node {
	table := node{kind: "mtable"}
	for _, column := range columns {
		for y, cell := range column.parts {
			if y == len(table.parts) {
				table.parts = append(table.parts, node{kind: "mtr"})
			}
			table.parts[y].parts = append(table.parts[y].parts, cell)
		}
	}
	return table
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
