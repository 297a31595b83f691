package lossless

import (
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
)

const nameEnders = ascii.Spaces + "/>"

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
	return p.node(start).First() == 0 && start.spelled() && p.selfClosingSlash(start) != 0 &&
		!p.items[p.spans[start.node].last].has(pinned)
}

func (w *writer) endTag(it *item) {
	k := &w.src.tokens[it.token]
	switch {
	case it.has(inSource) && !it.has(renamed):
		w.out.copy(k.Range)
	case it.has(inSource):
		w.out.put("</" + w.t.Name(it.node))
		w.out.copy(diag.Range{Start: w.nameEnd(k.Range), End: k.End})
	case w.node(it).Kind() == tree.ShadowRoot:
		w.out.put("</template>")
	default:
		w.out.put("</" + w.t.Name(it.node) + ">")
	}
}

func (w *writer) nameEnd(tag diag.Range) uint32 {
	return tag.Start + 2 + uint32(strings.IndexAny(w.src.text(tag)[2:], nameEnders))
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
	case it.spelled() && !it.has(edited) && slash == 0 && !gathers:
		w.out.copy(k.Range)
	case it.spelled() && w.src.Source[k.Start+1] != '/': // </br> is a start tag too
		w.reviseStartTag(it, slash, gathers || it.has(renamed))
	default:
		w.out.put("<" + w.t.Name(it.node))
		for _, attr := range w.t.AttrsOf(it.node) {
			w.attr(w.t.Names.String(attr.Name), w.t.Text(attr.Value))
		}
		w.out.put(">")
	}
}

// reviseStartTag relies on the DOM keeping attributes in order and adding new ones last.
func (w *writer) reviseStartTag(it *item, slash uint32, gathers bool) {
	src, k := w.src, &w.src.tokens[it.token]
	tag := tagEdit{writer: w, at: w.nameEnd(k.Range), end: k.End}
	if it.has(renamed) {
		w.out.put("<" + w.t.Name(it.node))
	} else {
		w.out.copy(diag.Range{Start: k.Start, End: tag.at})
	}

	run, attrs := src.Node(k.node).Span(), w.t.AttrsOf(it.node)
	for i, old := range src.AttrsIn(run) {
		place := src.AttrPosition(run.Off + uint32(i))
		remains := len(attrs) > 0 && sameName(w.t, attrs[0].Name, src.Tree, old.Name)
		was, now := src.Text(old.Value), ""
		if remains {
			now, attrs = w.t.Text(attrs[0].Value), attrs[1:]
		}
		switch own := k.Start < place.End && place.End < k.End; {
		case own && remains:
			tag.keep(place, was, now)
		case own:
			tag.remove(place, src.Names.String(old.Name))
		case remains && gathers: // from a late tag
			tag.add(src.Names.String(old.Name), now)
		}
	}
	for _, attr := range attrs {
		tag.add(w.t.Names.String(attr.Name), w.t.Text(attr.Value))
	}
	tag.finish(slash)
}

// tagEdit copies a start tag from left to right.
type tagEdit struct {
	*writer
	at, end  uint32
	unquoted bool            // the output ends in an unquoted value
	removed  map[string]bool // the names whose ignored duplicates must go too
	// spaced is the white space before a removed attribute, for a next one that has none.
	spaced diag.Range
}

// skipTo copies what stands before an attribute, or before the end of the tag.
func (e *tagEdit) skipTo(end uint32) {
	between := diag.Range{Start: e.at, End: end}
	if e.hasRemovedDuplicate(between) {
		between.Start = e.spaceBefore(end)
	}
	if c := e.src.Source[end]; between.Start == end && c != '>' && !ascii.IsSpace(c) && (c != '/' || e.unquoted) {
		between = e.spaced
	}
	e.out.copy(between)
	e.at, e.spaced = end, diag.Range{}
}

// spaceBefore returns where the white space starts that ends at an offset.
func (e *tagEdit) spaceBefore(end uint32) uint32 {
	return e.at + uint32(len(strings.TrimRight(e.src.Source[e.at:end], ascii.Spaces)))
}

func (e *tagEdit) hasRemovedDuplicate(between diag.Range) bool {
	if e.removed == nil {
		return false
	}
	for field := range ascii.Fields(e.src.text(between)) {
		if key, _, _ := strings.Cut(field, "="); e.removed[ascii.Lower(key)] {
			return true
		}
	}
	return false
}

func (e *tagEdit) remove(place tree.AttrPosition, key string) {
	if e.removed == nil {
		e.removed = map[string]bool{}
	}
	e.removed[ascii.Lower(key)] = true
	if space := e.spaceBefore(place.Name.Start); space > e.at {
		e.skipTo(space)
	}
	if space := e.spaceBefore(place.Name.Start); space < place.Name.Start {
		e.spaced = diag.Range{Start: space, End: place.Name.Start}
	}
	e.at = place.End
}

func (e *tagEdit) keep(place tree.AttrPosition, was, now string) {
	e.skipTo(place.Name.Start)
	hasValue, quoted := place.Value.Start > place.Name.End, place.End > place.Value.End
	e.at, e.unquoted = place.End, hasValue && !quoted
	if was == now {
		e.out.copy(diag.Range{Start: place.Name.Start, End: place.End})
		return
	}
	e.out.copy(diag.Range{Start: place.Name.Start, End: place.Value.Start})
	switch {
	case quoted:
		e.out.revise(place.Value, was, now, syntax(e.src.Source[place.Value.End]), false)
		e.out.copy(diag.Range{Start: place.Value.End, End: place.End})
	case hasValue && fitsUnquoted(was, now):
		e.out.revise(place.Value, was, now, doubleQuoted, false)
	default:
		if e.unquoted = false; !hasValue {
			e.out.put("=")
		}
		e.quoted(now)
	}
}

func (e *tagEdit) add(key, value string) {
	e.attr(key, value)
	e.unquoted = false
}

// fitsUnquoted lets a value have an equals sign, which is an error but works, only if it had one.
func fitsUnquoted(was, now string) bool {
	return now != "" && !strings.ContainsAny(now, ascii.Spaces+"\"'<>`") && (strings.Contains(was, "=") || !strings.Contains(now, "="))
}

// finish writes the end of the tag, without the slash at this offset.
func (e *tagEdit) finish(slash uint32) {
	closer := e.end - 1
	if e.at < closer && e.src.Source[closer-1] == '/' {
		closer--
	}
	if slash != 0 {
		e.spaced = diag.Range{}
		e.skipTo(e.spaceBefore(slash))
		e.out.put(">")
		return
	}
	e.skipTo(closer)
	e.out.copy(diag.Range{Start: closer, End: e.end})
}

func (w *writer) attr(key, value string) {
	w.out.put(" " + key + "=")
	w.quoted(value)
}

func (w *writer) quoted(value string) {
	w.out.put(`"`)
	w.out.spell(value, doubleQuoted)
	w.out.put(`"`)
}
