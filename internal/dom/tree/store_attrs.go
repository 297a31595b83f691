package tree

import "github.com/namu-html/namu/internal/base/name"

// AttrsIn returns a run of attributes.
func (s *Store) AttrsIn(run Span) []Attr { return s.Attrs[run.Off : run.Off+run.Len] }

// AttrIn returns the value of the attribute of a run that has this qualified name.
func (s *Store) AttrIn(run Span, key name.ID) (string, bool) {
	for _, attr := range s.AttrsIn(run) {
		if attr.Name == key {
			return s.Text(attr.Value), true
		}
	}
	return "", false
}

// AttrPosition returns where Attrs[i] was written, or the zero position.
func (s *Store) AttrPosition(i uint32) AttrPosition {
	if int(i) < len(s.AttrPositions) {
		return s.AttrPositions[i]
	}
	return AttrPosition{}
}

// SetAttrPosition records where Attrs[i] was written.
func (s *Store) SetAttrPosition(i uint32, position AttrPosition) {
	if int(i) >= len(s.AttrPositions) {
		if position == (AttrPosition{}) {
			return
		}
		s.AttrPositions = Extend(s.AttrPositions, int(i)+1)
	}
	s.AttrPositions[i] = position
}

// NextAttrPosition returns the place, which the caller must fill, for the
// position of the attribute that is appended next.
func (s *Store) NextAttrPosition() *AttrPosition {
	n := len(s.Attrs)
	if len(s.AttrPositions) != n || cap(s.AttrPositions) == n {
		s.AttrPositions = Extend(s.AttrPositions, n+1)
	}
	s.AttrPositions = s.AttrPositions[:n+1]
	return &s.AttrPositions[n]
}

// CopyAttr copies Attrs[from] over Attrs[to], with its position.
func (s *Store) CopyAttr(to, from uint32) {
	s.Attrs[to] = s.Attrs[from]
	s.SetAttrPosition(to, s.AttrPosition(from))
}

// Relocate copies a run to the end of Attrs, and reserves room there for size attributes
// in all.
func (s *Store) Relocate(run Span, size int) Span {
	moved := Span{uint32(len(s.Attrs)), run.Len}
	s.Attrs = append(Grow(s.Attrs, size), make([]Attr, size)...)
	for i := range run.Len {
		s.CopyAttr(moved.Off+i, run.Off+i)
	}
	return moved
}

// TruncateAttrs drops Attrs[n:].
func (s *Store) TruncateAttrs(n int) {
	s.Attrs = s.Attrs[:n]
	if n < len(s.AttrPositions) {
		s.AttrPositions = s.AttrPositions[:n]
	}
}

// PushAttr adds an attribute that belongs to no node.
func (s *Store) PushAttr(attr Attr) { s.Attrs = append(s.Attrs, attr) }

// Truncate cuts Attrs and Extra back to these lengths. Later text overwrites what is cut,
// so no string of it may be in use. It is for streams.
func (s *Store) Truncate(attrs, extra int) { s.Attrs, s.Extra = s.Attrs[:attrs], s.Extra[:extra] }
