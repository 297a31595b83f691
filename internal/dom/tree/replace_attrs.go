package tree

// NewAttr is an attribute for ReplaceAttrs.
type NewAttr struct {
	Attr
	// Was is 1 plus the index of the old attribute whose source position this one keeps,
	// or 0 for none.
	Was uint32
}

// ReplaceAttrs gives an element other attributes, in a run of their own at the end
// of Attrs. The old run stays as it is, for the tokens and clones that share it.
func (t *Tree) ReplaceAttrs(id ID, attrs []NewAttr) {
	t.keepUnedited()
	t.record(Change{Node: id})
	n := &t.nodes[id]
	old, start := n.span.Off, uint32(len(t.Attrs))
	t.Attrs = Grow(t.Attrs, len(attrs))
	for i := range attrs {
		t.Attrs = append(t.Attrs, attrs[i].Attr)
		if was := attrs[i].Was; len(t.AttrPositions) > 0 && was > 0 {
			t.SetAttrPosition(start+uint32(i), t.AttrPosition(old+was-1))
		}
	}
	if len(attrs) == 0 {
		start = 0 // the lexer may truncate Attrs, which would put start out of range
	}
	n.span, n.flags = Span{start, uint32(len(attrs))}, n.flags&^ownsSpan
	t.version.Content++
}

// SetSharedValue changes the value of Attrs[i], for every element that has it.
func (t *Tree) SetSharedValue(i uint32, value Span) {
	t.Attrs[i].Value = value
	t.version.Content++
}
