package lossless

import (
	"slices"
	"sort"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
)

// An html or body tag that comes when its element is already there lends it its
// attributes. That is how a page's one body tag is read after, say, an img in
// its head. Such tags stand in trailers, and are edited there.

// lateEdit is what became of the attributes of html or body.
type lateEdit struct {
	element tree.ID
	was     map[string]string
	now     map[string]string
	// adder is the start of the late tag that gets new attributes, if the element has no tag of its own.
	adder uint32
}

// findLateEdits returns the edits of the elements that have late tags, by name.
func (p *plan) findLateEdits() map[name.ID]*lateEdit {
	src := p.src
	edits := map[name.ID]*lateEdit{}
	for local, twin := range map[name.ID]tree.ID{
		name.HTML: src.Child(tree.Root, tree.Element),
		name.Body: src.Section(name.Body, name.Body),
	} {
		start := &p.items[src.tokens[src.spans[twin].first].item]
		first := slices.IndexFunc(src.Origin.LateTags, func(tag tree.LateTag) bool { return tag.Name == local })
		if first < 0 || !start.has(edited) || !p.node(start).Is(local) {
			continue
		}
		edit := &lateEdit{element: start.node, was: attrMap(src.Tree, twin), now: attrMap(p.t, start.node)}
		if !start.has(inSource) {
			edit.adder = src.Origin.LateTags[first].Start
		}
		edits[local] = edit
	}
	return edits
}

func attrMap(t *tree.Tree, id tree.ID) map[string]string {
	attrs := make(map[string]string, len(t.AttrsOf(id)))
	for _, attr := range t.AttrsOf(id) {
		attrs[t.Names.String(attr.Name)] = t.Text(attr.Value)
	}
	return attrs
}

// trailer writes a trailer, with the late tags in it revised.
func (w *writer) trailer(rest diag.Range) {
	w.noscripts.pass(rest)
	if tags := w.src.Origin.LateTags; len(w.late) > 0 {
		tags = tags[sort.Search(len(tags), func(i int) bool { return tags[i].Start >= rest.Start }):]
		for ; len(tags) > 0 && tags[0].Start < rest.End; tags = tags[1:] {
			if edit := w.late[tags[0].Name]; edit != nil {
				w.out.Copy(rest.Start, tags[0].Start)
				w.reviseLateTag(tags[0], edit)
				rest.Start = tags[0].End
			}
		}
	}
	w.out.Copy(rest.Start, rest.End)
}

func (w *writer) reviseLateTag(late tree.LateTag, edit *lateEdit) {
	src := w.src
	tag := w.out.StartTag(late.Range, "")
	for i, attr := range src.AttrsIn(late.Attrs) {
		key, value := src.Names.String(attr.Name), src.Text(attr.Value)
		place := src.AttrPosition(late.Attrs.Off + uint32(i))
		switch now, remains := edit.now[key]; {
		case !remains:
			tag.Remove(place)
		case value == edit.was[key]:
			tag.Keep(place, value, now)
		default: // an earlier tag overruled it
			tag.Keep(place, value, value)
		}
	}
	if late.Start == edit.adder && !w.items[w.spans[edit.element].first].has(written) {
		for _, attr := range w.t.AttrsOf(edit.element) {
			key := w.t.Names.String(attr.Name)
			if _, old := edit.was[key]; !old {
				tag.Add(key, w.t.Text(attr.Value))
			}
		}
	}
	tag.End(false)
	w.noteFailure(edit.element)
}
