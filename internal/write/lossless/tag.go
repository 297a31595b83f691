package lossless

import (
	"strings"

	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/write/patch"
)

// selfClosingSlash returns the offset of the slash that closed a foreign element, or 0.
func (p *plan) selfClosingSlash(start *item) uint32 {
	if p.node(start).NS() == tree.HTML {
		return 0
	}
	return p.finalSlash(start)
}

// finalSlash returns the offset of the slash in a start tag's "/>", or 0.
func (p *plan) finalSlash(start *item) uint32 {
	k := &p.src.tokens[start.token]
	if !strings.HasSuffix(p.src.text(k.Range), "/>") {
		return 0
	}
	if run := p.src.Node(k.node).Span(); run.Len > 0 && p.src.AttrPosition(run.Off+run.Len-1).End == k.End-1 {
		return 0 // it is the end of an unquoted value
	}
	return k.End - 2
}

// closesItself reports whether a start tag is written as in <path/>.
func (p *plan) closesItself(start *item) bool {
	return p.node(start).First() == 0 && start.usesToken() && p.selfClosingSlash(start) != 0 &&
		!p.items[p.spans[start.node].last].has(forced)
}

func (w *writer) endTag(it *item) {
	k := &w.src.tokens[it.token]
	switch {
	case it.has(inSource) && !it.has(renamed):
		w.out.Copy(k.Start, k.End)
	case it.has(inSource):
		w.out.EndTag(k.Range, w.t.Name(it.node))
	case w.node(it).Kind() == tree.ShadowRoot:
		w.out.Put("</template>")
	default:
		w.out.Put("</" + w.t.Name(it.node) + ">")
	}
}

func (w *writer) startTag(it *item) {
	k, n := &w.src.tokens[it.token], w.node(it)
	slash := uint32(0) // one that has to go
	if it.has(renamed) && n.NS() == tree.HTML && !n.IsVoid() {
		slash = w.finalSlash(it)
	} else if n.NS() != tree.HTML && !w.closesItself(it) {
		slash = w.selfClosingSlash(it)
	}
	gathers := gathersAttrs(n) && (w.gathering || it.has(rewritten))
	switch {
	case it.usesToken() && !it.has(edited) && slash == 0 && !gathers:
		w.out.Copy(k.Start, k.End)
	case it.usesToken() && w.src.Source[k.Start+1] != '/': // </br> is a start tag too
		reviseStartTag(w.out, w.t, it.node, w.src.Tree, k.node, slash != 0, gathers || it.has(renamed))
	default:
		w.out.Put("<" + w.t.Name(it.node))
		for _, attr := range w.t.AttrsOf(it.node) {
			w.out.Attr(w.t.Names.String(attr.Name), w.t.Text(attr.Value))
		}
		if w.out.XML && n.IsVoid() {
			w.out.Put(" /")
		}
		w.out.Put(">")
	}
}

// reviseStartTag writes the start tag of an element of src with the name and the
// attributes of an element of t. With gather, those that came from a later html
// or body tag are written here too.
//
// It relies on the DOM keeping attributes in order and adding new ones last.
func reviseStartTag(out *patch.Output, t *tree.Tree, id tree.ID, src *tree.Tree, twin tree.ID, dropSlash, gather bool) {
	at, newName := src.Position(twin), ""
	if !sameName(t, t.Node(id).Name(), src, src.Node(twin).Name()) {
		newName = t.Name(id)
	}
	tag := out.StartTag(diag.Range{Start: at.Start, End: at.TagEnd}, newName)
	run, attrs := src.Node(twin).Span(), t.AttrsOf(id)
	for i, old := range src.AttrsIn(run) {
		place := src.AttrPosition(run.Off + uint32(i))
		remains := len(attrs) > 0 && sameName(t, attrs[0].Name, src, old.Name)
		now := ""
		if remains {
			now, attrs = t.Text(attrs[0].Value), attrs[1:]
		}
		switch own := at.Start < place.End && place.End < at.TagEnd; {
		case own && remains:
			tag.Keep(place, src.Text(old.Value), now)
		case own:
			tag.Remove(place)
		case remains && gather:
			tag.Add(src.Names.String(old.Name), now)
		}
	}
	for _, attr := range attrs {
		tag.Add(t.Names.String(attr.Name), t.Text(attr.Value))
	}
	tag.End(dropSlash)
}
