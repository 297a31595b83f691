package rewrite

import (
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
)

// write writes the start tag with its changes.
func (t *Tag) write() {
	s := t.s
	newName, dropsSlash := "", false
	if t.edit != nil {
		newName, dropsSlash = t.edit.name, t.edit.wasSelfClosing
	}
	if len(t.changes) == 0 && newName == "" && !dropsSlash {
		s.out.write(t.raw)
		return
	}
	text, found := t.raw, t.findQuotedValues()
	if !found {
		text = t.findAllAttrs()
	}
	out := s.patcher()
	out.FromPiece(&s.side.places, t.raw, text, 0)
	tag := out.StartTag(diag.Range{End: uint32(len(text))}, newName)
	for i := range t.located {
		switch attr := &t.located[i]; {
		case attr.change == nil:
			tag.Keep(attr.at, attr.value, attr.value)
		case attr.change.isRemoved:
			tag.Remove(attr.at)
		default:
			tag.Keep(attr.at, attr.value, attr.change.value)
		}
	}
	for i := range t.changes {
		if c := &t.changes[i]; c.isNew && !c.isRemoved {
			tag.Add(c.name, c.value)
		}
	}
	tag.End(dropsSlash)
	s.out.writeBytes(s.patched(&out))
}

// locatedAttr is an attribute of the input, with its place in its tag.
type locatedAttr struct {
	at     tree.AttrPosition
	value  string
	change *change
}

// findAllAttrs reads the tag again to locate its attributes, and returns it decoded.
func (t *Tag) findAllAttrs() (text string) {
	side := &t.s.side
	text, t.located = t.s.decode(t.raw), t.located[:0]
	for i, attr := range side.tag(text) {
		at := side.store.AttrPosition(side.Token.Data.Off + uint32(i))
		t.located = append(t.located, locatedAttr{at, side.store.Text(attr.Value), t.changeOf(side.store.Names.String(attr.Name))})
	}
	return text
}

// findQuotedValues is a shortcut for findAllAttrs. To set values it is enough to
// locate those, and the last, after which new attributes go. A value that needed
// no decoding tells where it is, and the bytes around it whether it is quoted.
func (t *Tag) findQuotedValues() bool {
	s := t.s
	if t.origin != written || t.raw[1] == '/' {
		return false
	}
	adds := false
	for i := range t.changes {
		if t.changes[i].isRemoved {
			return false
		}
		adds = adds || t.changes[i].isNew
	}
	t.located = t.located[:0]
	attrs, source, start := s.tree.AttrsIn(t.attrs), s.tree.Source, s.token.Raw.Start
	for i, attr := range attrs {
		c := t.changeOf(s.tree.Names.String(attr.Name))
		if c == nil && (!adds || i < len(attrs)-1) {
			continue
		}
		from, to := attr.Value.Off, attr.Value.Off+attr.Value.Len
		if !attr.Value.InSource() || from <= start || source[to] != '"' && source[to] != '\'' || source[from-1] != source[to] {
			return false
		}
		// The name is not needed, so it is given as empty, right before the quote.
		at := tree.AttrPosition{Name: diag.Point(from - start - 1), Value: diag.Range{Start: from - start, End: to - start}, End: to - start + 1}
		t.located = append(t.located, locatedAttr{at, source[from:to], c})
	}
	return len(t.located) > 0
}

// writeEndTag writes the current token, an end tag, with another name.
func (s *session) writeEndTag(local string) {
	raw := s.source(s.token.Raw)
	text, out := s.decode(raw), s.patcher()
	out.FromPiece(&s.side.places, raw, text, 0)
	out.EndTag(diag.Range{End: uint32(len(text))}, local)
	s.out.writeBytes(s.patched(&out))
}
