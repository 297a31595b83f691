package content

import (
	"hash/crc32"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/read/walk"
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// text adds a step of text to the open paragraph.
func (s *surveyor) text(id tree.ID, text string, origin walk.Origin) {
	if origin != walk.TextNode {
		// The walk adds the same to the copy, if that has the picture of an emoji or an initial.
		if s.tree.Node(id).Is(name.Img) && origin == walk.Added {
			s.startParagraph(id)
			s.addItem(id, letterItem)
		}
		return
	}
	if text = ascii.SkipSpace(text); text == "" {
		if !s.tree.Node(s.tree.Node(id).Parent()).Is(name.HTML) { // the copy has a head of its own
			s.addText(id)
		}
		return
	}
	b := s.startParagraph(id)
	s.addText(id)
	size := b.measure(text)
	if size == 0 {
		return
	}
	s.total += size
	s.lastText, s.breaks = text, 0
	s.hash = crc32.Update(s.hash, castagnoli, unsafeview.Bytes(ascii.TrimSpace(text)))
	in := s.within.in
	if s.walker.Face&walk.Bold != 0 {
		b.bold += size
	}
	if in&inCode == 0 && s.walker.Face&walk.Literal == 0 && isSource(text) {
		b.markup += size
	}
	if size > 2 { // more than a full stop
		b.flags &^= endsInLink
		if in&inLink != 0 {
			b.flags |= endsInLink
		}
	}
	if in == 0 {
		return
	}
	// A heading that links to itself is no link to a reader.
	if in&inLink != 0 && in&(inHeading|inAnchorLink) != inHeading|inAnchorLink {
		b.linked += size
		if in&inAnchorLink != 0 {
			b.anchored += size
		}
	}
	if in&inHeading != 0 {
		b.headed += size
	} else if in&inControl != 0 {
		b.control += size
	}
	if in&inCode != 0 {
		b.code += size
	}
	if in&inEmphasis != 0 {
		b.emphasized += size
	}
}

// isSource reports whether a text starts with a tag or a template's placeholder.
func isSource(text string) bool {
	return text[0] == '<' && strings.Contains(text, `="`) || strings.HasPrefix(text, "{{")
}

func (s *surveyor) startParagraph(id tree.ID) *block {
	if s.paragraph == 0 {
		s.paragraph = s.addBlock(id, 0, 0)
		s.blocks[s.paragraph].own = 0
		s.spans, s.hash, s.breaks = s.spans[:0], 0, 0
	}
	return &s.blocks[s.paragraph]
}

func (s *surveyor) endParagraph() {
	if s.paragraph == 0 {
		return
	}
	b := &s.blocks[s.paragraph]
	for _, span := range s.spans {
		if 2*span.size > b.size || b.size == 0 {
			b.own |= span.hints
		}
	}
	b.own |= s.within.hints
	if b.size > 0 {
		s.describe(b)
	}
	s.finish(s.paragraph)
	s.paragraph = 0
}

// describe completes the counts of a paragraph that has text.
func (s *surveyor) describe(b *block) {
	b.paragraphs, b.opening = 1, s.paragraph
	if s.ruled {
		b.flags, s.ruled = b.flags|followsRule, false
	}
	if plain := b.size - b.linked; plain >= proseSize {
		b.prose = plain
		s.prose += plain
	}
	if b.headed > 0 && 2*b.linked > b.size {
		b.teasers = 1
	}
	end, cutOff := ending(s.lastText)
	b.flags |= end
	if cutOff {
		b.cutOff = 1
	}
	if b.code > 0 {
		b.prices = 0
		return
	}
	if earlier := s.seen[s.hash]; earlier != 0 && s.blocks[earlier].size == b.size {
		b.doubled, b.original = b.size, earlier
	} else {
		s.seen[s.hash] = s.paragraph
	}
}
