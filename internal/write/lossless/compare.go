package lossless

import (
	"cmp"
	"slices"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// step is a leaf, or the start or end of a node that can have children.
type step struct {
	node tree.ID
	end  bool
}

var firstStep = step{node: tree.Root}

// next returns the step after s, or the zero step. Contents come before children.
func (s step) next(t *tree.Tree) step {
	s.node, s.end = t.Step(s.node, s.end)
	return s
}

// difference is the first step at which a parsed tree departs from the wanted one.
type difference struct {
	want, got step
	back      *tree.Tree // of got
}

// compare takes adjacent text nodes as one and passes over empty ones, since
// markup has no way to tell them apart.
func compare(t, back view) (d difference, differs bool) {
	want, got := firstStep, firstStep
	for want.node != 0 {
		if t.Node(want.node).Kind() == tree.Text || back.Node(got.node).Kind() == tree.Text {
			d, differs = compareText(t, back, want, got)
			if differs {
				return d, true
			}
			want, got = d.want, d.got
		}
		if want.end != got.end || !want.end && !readsAs(t.Tree, want.node, back.Tree, got.node) {
			return difference{want: want, got: got, back: back.Tree}, true
		}
		want, got = want.next(t.Tree), got.next(back.Tree)
	}
	return difference{}, false
}

// compareText returns the steps after two runs of text, or else where they differ.
func compareText(t, back view, want, got step) (d difference, differs bool) {
	d = difference{want: want, got: got, back: back.Tree}
	var a, b string
	for {
		for ; a == "" && t.Node(want.node).Kind() == tree.Text; want = want.next(t.Tree) {
			a, d.want = t.Data(want.node), want
		}
		for ; b == "" && back.Node(got.node).Kind() == tree.Text; got = got.next(back.Tree) {
			b, d.got = back.Data(got.node), got
		}
		if a == "" && b == "" {
			return difference{want: want, got: got}, false
		}
		n := min(len(a), len(b))
		if n == 0 || a[:n] != b[:n] {
			return d, true
		}
		a, b = a[n:], b[n:]
	}
}

// readsAs reports whether a parsed node is the wanted one, children aside.
func readsAs(t *tree.Tree, want tree.ID, back *tree.Tree, got tree.ID) bool {
	a, b := t.Node(want), back.Node(got)
	if a.Kind() != b.Kind() || a.NS() != b.NS() || !sameName(t, a.Name(), back, b.Name()) {
		return false
	}
	if a.Span() == b.Span() && a.Kind() != tree.ShadowRoot && (a.Span().Len == 0 || sharesStore(t, back)) {
		return true
	}
	switch a.Kind() {
	case tree.Element, tree.Doctype:
		wanted, found := t.AttrsIn(a.Span()), back.AttrsIn(b.Span())
		return sameAttrs(t, wanted, back, found) ||
			gathersAttrs(a) && sameAttrs(t, byName(t, wanted), back, byName(back, found))
	case tree.ShadowRoot:
		return t.ShadowOptions(want) == back.ShadowOptions(got)
	}
	return t.Data(want) == back.Data(got)
}

// sharesStore reports whether equal spans mean equal text in two trees, as in a tree and its unedited self.
func sharesStore(t, other *tree.Tree) bool {
	return t.Origin.Map != nil && t.Origin.Map == other.Origin.Map
}

// gathersAttrs reports whether an element takes attributes from later tags of
// its name too, so that their order is not one tag's to decide.
func gathersAttrs(n *tree.Node) bool { return n.Is(name.HTML) || n.Is(name.Body) }

func byName(t *tree.Tree, attrs []tree.Attr) []tree.Attr {
	return slices.SortedFunc(slices.Values(attrs), func(a, b tree.Attr) int {
		return cmp.Compare(t.Names.String(a.Name), t.Names.String(b.Name))
	})
}

func sameAttrs(t *tree.Tree, want []tree.Attr, back *tree.Tree, got []tree.Attr) bool {
	return len(want) == len(got) && commonAttrs(t, want, back, got) == len(want)
}

// commonAttrs returns how many attributes the lists start with alike. One that
// was set without a namespace may gain the one that its prefix stands for.
func commonAttrs(t *tree.Tree, want []tree.Attr, back *tree.Tree, got []tree.Attr) int {
	for i, a := range want[:min(len(want), len(got))] {
		b := got[i]
		if !sameName(t, a.Name, back, b.Name) || a.NS != b.NS && a.NS != tree.NoNamespace || t.Text(a.Value) != back.Text(b.Value) {
			return i
		}
	}
	return min(len(want), len(got))
}

func sameName(t *tree.Tree, a name.ID, other *tree.Tree, b name.ID) bool {
	if a < name.Known || b < name.Known {
		return a == b
	}
	return t.Names.String(a) == other.Names.String(b)
}
