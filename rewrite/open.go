package rewrite

import (
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/css/selector"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
	"github.com/namu-html/namu/internal/parser/treebuilder"
	"github.com/namu-html/namu/internal/write/serialize"
)

// Opened is for the builder. It runs for every element, so what is rare is elsewhere.
func (s *session) Opened(e *treebuilder.Opening) {
	if whole := s.token; e.Clones != 0 && e.Tag != whole {
		s.token = e.Tag // the white space that a text starts with
		s.Opened(e)
		s.token = whole
		return
	}
	if s.text.active {
		s.endText()
	}
	parent := e.In
	if e.Fostered {
		parent = s.parentAt(e.Place)
	}
	f := s.frameFor(e.Slot)
	p := &s.frames[parent]
	f.token, f.edit, f.scope, f.parent, f.host, f.depth, f.entry, f.flags = 0, nil, p.scope, parent, e.Slot, p.depth+1, e.Clones, p.flags&inherited
	t := &s.tag
	t.slot, t.ns, t.local, t.origin = e.Slot, e.NS, e.Name, implied
	if e.Clones != 0 {
		t.origin, f.token = cloned, s.formats[e.Clones].token
	} else if raw := e.Tag.Raw; raw.Start < raw.End {
		t.origin, t.raw, t.attrs, f.token = written, s.source(raw), e.Tag.Data, s.offsetOf(raw.End)
		if len(t.raw) > s.maxToken {
			s.exceed(treebuilder.TokenLimit, s.maxToken)
		}
	}
	if e.NS == tree.HTML && e.Name < name.Known && needsNote[e.Name] {
		s.note(f, e.Name)
	}
	if s.check.active && s.hide(f, p) {
		return
	}

	restore := s.markStore()
	if t.origin != written || s.encoding != charset.UTF8 {
		t.prepare()
	}
	var matches []int
	candidate := selector.StreamElement{NS: e.NS, Name: t.matchedName(), Attrs: t.attrs}
	if parent == e.In {
		matches = s.matcher.Enter(uint32(e.Slot), uint32(parent), &candidate)
	} else {
		matches = s.matcher.EnterBefore(uint32(e.Slot), uint32(e.In), &candidate)
		if s.rewriter.selectors.UsesSiblings() {
			s.report("an element between a table's rows moves before the table")
		}
	}
	if len(matches) > 0 || t.origin != written || s.check.active || !s.inBody || s.sawSelectedcontent {
		s.open(matches)
	}
	if f.flags&inTemplate != 0 && e.Name == name.Template && e.NS == tree.HTML {
		s.matcher.EnterContents(uint32(e.Slot))
	}
	restore.apply(s)
}

var needsNote = func() (needs [name.Known]bool) {
	for id := range name.ID(name.Known) {
		needs[id] = treebuilder.IsFormatting(id) || childFlags[id] != 0
	}
	needs[name.HTML], needs[name.Selectedcontent] = true, true
	return needs
}()

const optionCopies = "a selectedcontent element gets copies of an option"

// isInvolvedUpToSelect reports whether a match inside an element can depend on
// that element, or on another between it and its select.
func (s *session) isInvolvedUpToSelect(at slot) bool {
	const reach = 32
	for range reach {
		if _, local := s.builder.NameOf(at); local == name.Select || at == treebuilder.Document {
			return false
		}
		if s.frames[s.frames[at].parent].flags&hidesContent == 0 && s.matcher.Involved(uint32(at)) {
			break
		}
		at = s.frames[at].parent
	}
	return true
}

// note keeps what is needed later of some HTML elements.
func (s *session) note(f *frame, local name.ID) {
	t := &s.tag
	f.flags |= childFlags[local]
	switch {
	case childFlags[local]&inPre != 0:
		s.preTagEnd = f.token
	case local == name.HTML || local == name.Body:
		if t.origin == written {
			s.sectionTags[min(1, int(t.slot)-1)] = []string{strings.Clone(t.raw)}
		}
	case local == name.Template:
		if target, _ := s.tree.AttrIn(t.attrs, name.For); target != "" && s.sawMarker && len(s.rewriter.handlers) > 0 {
			s.report("<template for> may send its contents to an earlier place")
		}
	case local == name.Selectedcontent:
		s.sawSelectedcontent = true
		if s.check.active || f.scope != nil || s.rewriter.selectors.UsesSiblings() || s.isInvolvedUpToSelect(f.parent) {
			s.report(optionCopies)
		}
	case childFlags[local] == 0 && t.origin == written:
		s.noteFormatting(f)
	}
}

func (s *session) noteFormatting(f *frame) {
	f.entry = s.builder.NextEntry()
	if int(f.entry) >= len(s.formats) {
		s.formats = tree.Extend(s.formats, int(f.entry)+1)
	}
	format, raw := &s.formats[f.entry], s.tag.raw
	s.formatBytes += len(raw) - len(format.tag)
	if s.formatBytes > s.maxToken {
		s.exceed(treebuilder.TokenLimit, s.maxToken)
	}
	if cap(format.tag) > 4*len(raw)+256 {
		format.tag = nil
	}
	format.tag, format.token, format.isActive, format.changes = append(format.tag[:0], raw...), f.token, true, format.changes[:0]
}

// hide leaves out an element if its parent's children are, and reports whether it did.
func (s *session) hide(f, parent *frame) bool {
	if parent.flags&hidesContent == 0 {
		if s.out.skipping {
			// It was moved out of a table that is left out, or is the first thing in a pre.
			s.skipFrom(s.here(), false)
			f.flags |= endsSlowly
		}
		return false
	}
	s.cut(s.here(), "")
	s.skipFrom(s.here(), true)
	f.flags |= gone | endsSlowly
	if f.entry != 0 && s.tag.origin == written {
		s.formats[f.entry].isActive = false
	}
	return true
}

// open runs the handlers for the current tag, and writes what they make of it.
func (s *session) open(matches []int) {
	t := &s.tag
	f := &s.frames[t.slot]
	isDeferred := false
	if t.ns == tree.HTML && (t.local == name.Body || t.local == name.Frameset) && !s.inBody {
		s.inBody = true
		if s.noscript.isPending && t.local == name.Body {
			s.noscript.body, isDeferred = t.slot, true
		}
	}
	s.handle(f, matches, !isDeferred)
	if t.edit != nil && f.parent != s.builder.Below(t.slot) {
		s.report("an edited element stands between a table's rows, and moves before the table")
	}
	if t.origin == cloned && s.changedSubtree[0] < f.token && f.token <= s.changedSubtree[1] {
		s.report("a formatting element of a changed subtree is opened again after it")
	}
	if t.origin == cloned && s.subtree.active && f.token <= s.subtree.token {
		s.report("a formatting element from outside is opened again inside a subtree")
	}
	switch {
	case s.err != nil:
	case t.edit != nil || t.origin != written:
		s.reshape(f)
	default:
		s.keep(f)
	}
}

// handle applies the rules that the current tag matches, or only those for its content.
func (s *session) handle(f *frame, matches []int, all bool) {
	t := &s.tag
	t.edit, t.changes, t.subtrees = nil, t.changes[:0], t.subtrees[:0]
	hidden := s.frames[f.parent].flags&inTemplate != 0
	for _, i := range matches {
		switch h := &s.rewriter.handlers[i]; {
		case hidden && !h.inTemplates, s.err != nil, t.edit != nil && (t.edit.isRemoved || t.edit.isUnwrapped):
		case !all && h.text == nil && h.comment == nil:
		case h.element != nil:
			t.isValid = true
			s.fail(h.element(t))
			t.isValid = false
		case h.subtree != nil:
			t.subtrees = append(t.subtrees, h)
			t.editing()
		default:
			f.scope = f.scope.with(h)
			s.builder.WatchText(true)
		}
	}
	if len(t.changes) > 0 {
		f.flags |= rewritten
		if t.changesParsing() {
			s.startChecker(s.here())
		}
	}
	if s.sawSelectedcontent && (len(matches) > 0 || s.matcher.MatchedInContext(uint32(t.slot))) && s.builder.HasOpen(name.Select) {
		s.report(optionCopies)
	}
}

// keep writes a tag of which at most the attributes have changed.
func (s *session) keep(f *frame) {
	t := &s.tag
	if len(t.changes) > 0 {
		if t.raw[1] == '/' { // </br> is a start tag too, but takes no attributes
			t.raw = "<br>"
		}
		s.pass(s.here())
		t.write()
		s.out.leaveOut(s.token.Raw.End)
		if f.entry != 0 {
			s.formats[f.entry].changes = append(s.formats[f.entry].changes, t.changes...)
		}
	}
	if s.check.active {
		s.expect(t.event(f.depth), true)
	}
}

// reshape writes the start of an element that has no tag, or of which more than
// the attributes has changed.
func (s *session) reshape(f *frame) {
	t := &s.tag
	e, here := t.edit, s.here()
	if e == nil {
		e = &edit{}
	} else {
		f.edit, f.flags = e, f.flags|reshaped|endsSlowly
	}
	isKept := !e.isRemoved && !e.isUnwrapped
	needsTag := isKept && (t.origin == written || len(t.changes) > 0 || e.name != "")
	if t.origin == cloned {
		needsTag = s.reviseClone(f, e, isKept)
	}

	if len(e.before) > 0 || !isKept || e.name != "" || needsTag && t.origin != written {
		s.cut(here, t.inputName())
		if e.takesLine && len(e.before)+len(e.after) == 0 && s.frames[f.parent].flags&inPre == 0 {
			s.out.startBlankLine(s.subtree.floor())
			s.check.allowForBlankLine(&s.out)
		}
	} else if t.edit != nil {
		s.startChecker(here)
	}
	if len(e.before) > 0 {
		f.flags |= preceded
		s.writePieces(e.before, s.frames[f.parent].depth)
	}
	f.depth += e.wraps
	if isKept {
		s.startSubtrees(f, needsTag)
		s.writeStart(f, needsTag)
	} else {
		f.host, f.depth = s.frames[f.parent].host, f.depth-1
	}
	end := here
	if t.origin == written {
		end = s.token.Raw.End
		s.out.leaveOut(end)
	}
	if f.entry != 0 {
		format := &s.formats[f.entry]
		format.isActive, format.changes = isKept && e.name == "", append(format.changes[:0], t.changes...)
	}
	s.startContent(f, e, end)
}

// reviseClone reports whether a formatting element that is opened again needs a
// start tag. It does not if the output opens the same element by itself.
func (s *session) reviseClone(f *frame, e *edit, isKept bool) (needsTag bool) {
	format := &s.formats[f.entry]
	s.clonedBytes += int64(len(format.tag))
	if limit := 16*s.offsetOf(s.here()) + 16<<20; s.clonedBytes > limit {
		s.exceed(treebuilder.ReopenLimit, int(limit))
	}
	if format.isActive && isKept && e.name == "" && len(e.before) == 0 && slices.Equal(format.changes, s.tag.changes) {
		return false
	}
	if f.parent != s.builder.Below(s.tag.slot) {
		s.report(nextToFosteredText)
	}
	if !s.builder.IsNewest(f.entry) {
		s.report("formatting elements of one name are opened again, and not all alike")
	}
	if format.isActive {
		// The end tag of an element that is not open only takes it off the list.
		s.cut(s.here(), "")
		s.out.write("</" + s.tag.inputName() + ">")
	}
	return isKept
}

func (s *session) writeStart(f *frame, needsTag bool) {
	t := &s.tag
	s.expect(t.event(f.depth), !s.noscript.isOpeningBody)
	if !needsTag {
		kind := opened
		if t.origin == cloned {
			kind = reopened
		}
		s.addStep(step{kind: kind, name: t.local, depth: f.depth})
		return
	}
	if t.raw[1] == '/' {
		t.raw = "<br>"
	}
	s.pass(s.here())
	s.steps = s.steps[:0]
	t.write()
}

// startContent writes what goes first in an element whose start tag ends at an offset.
func (s *session) startContent(f *frame, e *edit, at uint32) {
	t := &s.tag
	if e.isRemoved {
		f.flags |= gone
	}
	if e.respellsText {
		f.flags |= respellsText
	}
	droppedNewline := t.ns == tree.HTML && serialize.DropsNewline(t.local)
	if len(e.prepend) == 0 && !e.isEmptied && !e.isRemoved && !e.isUnwrapped && e.name == "" {
		return
	}
	s.preTagEnd = 0
	s.cut(at, "")
	if inside := s.placeIn(t.slot); f.host == t.slot && !e.isRemoved {
		s.out.guardNewline = inside.ns == tree.HTML && serialize.DropsNewline(inside.name)
	}
	if !e.isRemoved {
		s.writePieces(e.prepend, f.depth)
	}
	if e.isEmptied || e.isRemoved {
		f.flags |= hidesContent
	}
	// A newline after <pre> is no content, so it is left out up to what is.
	s.skipFrom(at, f.flags&hidesContent != 0 || droppedNewline && s.token.Kind == tokenizer.StartTag)
}
