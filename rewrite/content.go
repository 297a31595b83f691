package rewrite

import (
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/mutation"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
	"github.com/namu-html/namu/internal/parser/treebuilder"
)

// Content is a text node or a comment. A method that returns an error has changed nothing.
type Content struct {
	s         *session // nil once the handlers have returned
	in        place
	isComment bool

	data          string
	before, after []piece
	isRemoved     bool
}

// Data returns the text, with character references decoded and line ends turned into LF.
func (c *Content) Data() string { return c.data }

// SetData replaces the text. It stays text: where nothing can be escaped, as in a
// script or a comment, text that would end that is an error.
func (c *Content) SetData(text string) error {
	if c.s == nil {
		return errLate
	}
	text = charset.ToValidUTF8(text)
	if text == c.data {
		return nil
	}
	if _, err := c.spell(text); err != nil {
		return err
	}
	c.data = text
	return nil
}

func (c *Content) spell(text string) (piece, error) {
	if !c.isComment {
		return c.s.spellText(text, c.in)
	}
	if err := mutation.CheckComment(text); err != nil {
		return piece{}, err
	}
	out := c.s.patcher()
	out.Put("<!--" + text + "-->")
	return c.s.finishPiece(&out, []event{{kind: comment, depth: 1}}, c.in)
}

// Before adds markup right before the node, as [Tag.Before] does.
func (c *Content) Before(markup string) error {
	if c.s == nil {
		return errLate
	}
	if c.in.isVerbatim(c.s) {
		return c.SetData(markup + c.data)
	}
	p, err := c.s.parseMarkup(markup, c.in, 0)
	c.before = append(c.before, p)
	return err
}

// After adds markup right after the node.
func (c *Content) After(markup string) error {
	if c.s == nil {
		return errLate
	}
	if c.in.isVerbatim(c.s) {
		return c.SetData(c.data + markup)
	}
	p, err := c.s.parseMarkup(markup, c.in, 0)
	c.after = slices.Insert(c.after, 0, p)
	return err
}

// Replace puts markup in the place of the node.
func (c *Content) Replace(markup string) error {
	if c.s != nil && c.in.isVerbatim(c.s) {
		return c.SetData(markup)
	}
	if err := c.Before(markup); err != nil {
		return err
	}
	return c.Remove()
}

// Remove takes the node out. No later rule is applied to it.
func (c *Content) Remove() error {
	if c.s == nil {
		return errLate
	}
	c.isRemoved = true
	return nil
}

// handleContent runs the rules for a node in an open element, and reports whether they changed it.
func (s *session) handleContent(c *Content, parent *frame) bool {
	was := c.data
	for _, h := range parent.scope.all() {
		handle := h.text
		if c.isComment {
			handle = h.comment
		}
		if handle != nil && s.err == nil && !c.isRemoved && (h.inTemplates || parent.flags&inTemplate == 0) {
			s.fail(handle(c))
		}
	}
	return s.err == nil && (c.data != was || c.isRemoved || len(c.before)+len(c.after) > 0)
}

// Content is for the builder.
func (s *session) Content(t *tokenizer.Token, at treebuilder.Place) {
	whole := s.token
	s.token = t
	s.content(t, at)
	s.token = whole
}

func (s *session) content(t *tokenizer.Token, at treebuilder.Place) {
	parent := s.parentAt(at)
	f := &s.frames[parent]
	isHandled := f.flags&hidesContent == 0 && (f.flags&respellsText != 0 || f.scope != nil && f.scope.hasText)
	if s.text.active && (t.Kind != tokenizer.Text || at != s.text.at) {
		s.endText()
	}
	if at.Fostered && f.flags&hidesContent == 0 {
		s.noteFosteredText(t)
	}
	if f.flags&hidesContent != 0 {
		s.cut(s.here(), "")
	}
	s.skipFrom(t.Raw.Start, f.flags&hidesContent != 0)
	switch {
	case t.Kind == tokenizer.Instruction:
		s.sawMarker = s.sawMarker || t.Name == name.Marker || t.Name == name.Start
		s.expect(event{kind: comment, depth: f.depth + 1}, f.flags&hidesContent == 0)
	case f.flags&hidesContent != 0:
	case t.Kind == tokenizer.Comment:
		if f.scope == nil || !s.handleComment(t, parent) {
			s.expect(event{kind: comment, depth: f.depth + 1}, true)
		}
	case t.Kind == tokenizer.Text && isHandled:
		s.addText(t, at, parent)
	case t.Kind == tokenizer.Text && s.check.active && !isBlank(s.tree.Text(t.Data)):
		s.expect(event{kind: text, depth: f.depth + 1}, true)
	}
	s.skipFrom(t.Raw.End, s.frames[s.builder.Current()].flags&hidesContent != 0)
}

// handleComment reports whether a rule has changed the comment.
func (s *session) handleComment(t *tokenizer.Token, parent slot) bool {
	if int(t.Raw.End-t.Raw.Start) > s.maxToken {
		s.exceed(treebuilder.TokenLimit, s.maxToken)
	}
	f := &s.frames[parent]
	was := strings.Clone(s.decode(s.tree.Text(t.Data)))
	c := &Content{s: s, in: s.placeIn(parent), isComment: true, data: was}
	defer func() { c.s = nil }()
	if !s.handleContent(c, f) {
		return false
	}
	s.cut(t.Raw.Start, "")
	s.writePieces(c.before, f.depth)
	switch {
	case c.isRemoved:
	case c.data == was:
		s.pass(t.Raw.End)
		s.expect(event{kind: comment, depth: f.depth + 1}, true)
	default:
		p, err := c.spell(c.data)
		s.fail(err)
		s.writePieces([]piece{p}, f.depth)
	}
	s.out.leaveOut(t.Raw.End)
	s.writePieces(c.after, f.depth)
	return true
}

// textRun is a text node that is held back in the output until it is whole.
type textRun struct {
	active bool
	at     treebuilder.Place
	parent slot
	start  int64
	// parts are its bytes, counted from start. Between them stand tags that the
	// parser ignores.
	parts  []diag.Range
	before seam
}

func (s *session) addText(t *tokenizer.Token, at treebuilder.Place, parent slot) {
	run, o := &s.text, &s.out
	s.startChecker(s.here())
	s.pass(t.Raw.Start)
	raw := s.source(t.Raw)
	if !run.active {
		rest, before := s.hold(raw, "")
		o.leaveOut(t.Raw.End - uint32(len(rest)))
		if rest == "" {
			return
		}
		*run = textRun{active: true, at: at, parent: parent, start: o.size(), parts: run.parts[:0], before: before}
	}
	from := uint32(o.size() - run.start)
	if n := len(run.parts) - 1; n >= 0 && run.parts[n].End == from {
		from, run.parts = run.parts[n].Start, run.parts[:n]
	}
	if s.frames[parent].flags&respellsText != 0 {
		o.isOpen = false // it is raw text so far
	}
	s.pass(t.Raw.End)
	run.parts = append(run.parts, diag.Range{Start: from, End: uint32(o.size() - run.start)})
	s.checkHeldSizes()
}

// endText runs the rules for the text that is held back, if there is any.
func (s *session) endText() {
	run, o := &s.text, &s.out
	if !run.active {
		return
	}
	run.active = false
	f, held := &s.frames[run.parent], unsafeview.String(o.from(run.start))
	was := s.readText(held, run.parts, run.parent)
	c := &Content{s: s, in: s.placeIn(run.parent), data: was}
	defer func() { c.s = nil }()
	if (was == "" || !s.handleContent(c, f)) && f.flags&respellsText == 0 {
		s.expect(event{kind: text, depth: f.depth + 1}, !isBlank(was))
		return
	}

	var now piece
	var err error
	switch {
	case c.isRemoved:
	case len(run.parts) == 1 && f.flags&respellsText == 0 && !strings.Contains(held, "<![CDATA["):
		now, err = s.reviseText(held[:run.parts[0].End], was, c.data, c.in)
	default:
		now, err = c.spell(c.data)
	}
	s.fail(err)
	var ignored []byte
	for i, part := range run.parts {
		end := uint32(len(held))
		if i+1 < len(run.parts) {
			end = run.parts[i+1].Start
		}
		ignored = append(ignored, held[part.End:end]...)
	}
	o.truncate(run.start)
	o.seam = run.before
	o.isOpen = !c.in.isVerbatim(s)
	s.writePieces(slices.Concat(c.before, []piece{now}, c.after), f.depth)
	o.writeBytes(ignored)
}

// readText decodes some parts of raw, which are text in an open element.
func (s *session) readText(raw string, parts []diag.Range, parent slot) string {
	ns, local := s.builder.NameOf(parent)
	state := tokenizer.Data
	if ns == tree.HTML {
		state = tokenizer.TextState(local, s.choice.Scripting)
	}
	if s.frames[parent].flags&inPlaintext != 0 {
		state = tokenizer.Plaintext
	}
	nul := ""
	if ns != tree.HTML && !treebuilder.IsIntegrationPoint(ns, local) {
		nul = "\uFFFD"
	}
	s.side.foreign = ns != tree.HTML
	var data strings.Builder
	for _, part := range parts {
		s.side.start(s.decode(raw[part.Start:part.End]), state)
		for t := &s.side.Token; s.side.Next() && t.Kind != tokenizer.EOF; {
			data.WriteString(strings.ReplaceAll(s.side.store.Text(t.Data), "\x00", nul))
		}
	}
	return data.String()
}

// reviseText writes changed text so that its unchanged start and end keep their bytes.
func (s *session) reviseText(raw, was, now string, in place) (piece, error) {
	source, out := s.decode(raw), s.patcher()
	out.FromPiece(&s.side.places, raw, source, 0)
	out.Revise(diag.Range{End: uint32(len(source))}, was, now, in.syntax(s), false)
	return s.finishPiece(&out, textEvents(now), place{})
}
