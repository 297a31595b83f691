package build

import (
	"github.com/namu-html/namu/internal/lex"
	"github.com/namu-html/namu/internal/name"
	"github.com/namu-html/namu/internal/tree"
)

// diversion is where a template that is not inserted sends its children.
type diversion struct {
	target     tree.ID
	start, end tree.ID // the markers, if any
}

// patches is what <template for> needs.
type patches struct {
	diversions map[tree.ID]diversion // by template
	// markers counts the markers of each name that may be in the tree, so that a
	// template without one does not search.
	markers map[string]int
}

func (p *patches) divert(template tree.ID, d diversion) {
	if p.diversions == nil {
		p.diversions = map[tree.ID]diversion{}
	}
	p.diversions[template] = d
}

// markerName returns the name of a <?marker> or <?start>, or "".
func (b *Builder) markerName(id tree.ID) string {
	if n := &b.tree.Nodes[id]; n.Kind != tree.Instruction || n.Name != name.Marker && n.Name != name.Start {
		return ""
	}
	return lex.InstructionAttr(b.tree.Data(id), "name")
}

func (b *Builder) noteMarker(id tree.ID) {
	if marker := b.markerName(id); marker != "" {
		if b.patches.markers == nil {
			b.patches.markers = map[string]int{}
		}
		b.patches.markers[marker]++
	}
}

// preparePatch reports whether a template's children replace a marker.
//
// https://html.spec.whatwg.org/#prepare-content-patching
func (b *Builder) preparePatch(template tree.ID, at location, t *lex.Token) bool {
	wanted, _ := b.attr(t, name.For)
	if _, shadow := b.shadowMode(t); shadow || wanted == "" || b.patches.markers[wanted] == 0 && !b.rearranged {
		return false
	}
	scope := at.parent
	if b.tree.Nodes[scope].Is(name.Body) && b.tree.Nodes[scope].Parent != 0 {
		scope = b.tree.Nodes[scope].Parent
	}
	start := b.tree.Nodes[scope].First
	for start != 0 && b.markerName(start) != wanted {
		start = b.tree.Following(start, scope)
	}
	if start == 0 {
		return false
	}
	d := diversion{target: b.tree.Nodes[start].Parent, start: start, end: start}
	if b.tree.Nodes[start].Name == name.Start {
		d.end = b.clearRange(start)
	}
	b.patches.divert(template, d)
	return true
}

// clearRange removes the siblings after a <?start> up to its <?end>, and returns that.
func (b *Builder) clearRange(start tree.ID) (end tree.ID) {
	for depth := 0; ; b.tree.Remove(end) {
		end = b.tree.Nodes[start].Next
		switch n := &b.tree.Nodes[end]; {
		case end == 0:
			return 0
		case n.Kind != tree.Instruction:
		case n.Name == name.Start:
			depth++
		case n.Name == name.End:
			if depth--; depth < 0 {
				return end
			}
		}
	}
}

func (b *Builder) finishPatch(template tree.ID) {
	if d, ok := b.patches.diversions[template]; ok {
		b.tree.Remove(d.start)
		b.tree.Remove(d.end)
		delete(b.patches.diversions, template)
	}
}
