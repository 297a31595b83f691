package rewrite

import (
	"errors"
	"strings"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/css/selector"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
	"github.com/namu-html/namu/internal/parser/treebuilder"
)

// Many pages have <noscript><img></noscript> in their head. With scripting off,
// that img ends the head and starts the body; for a visitor, both happen later.
// What is added at the end of the head or the start of the body must not stand in
// the noscript, so those two edits wait for the place where a visitor has them.

type noscriptState struct {
	isPending     bool // for a visitor, the body has not begun
	isInside      bool // and the noscript has not ended
	isOpeningBody bool
	head          *edit
	body          slot
	bodyTag       int64 // the token that was taken for the body's start tag
}

func (n *noscriptState) defers() bool { return n.isPending }

// closeInHead follows the end of an HTML element before the body.
func (s *session) closeInHead(f *frame, at slot, local name.ID, how ending) {
	switch {
	case local == name.Noscript && how == byOtherToken && s.token.Kind != tokenizer.EOF && f.flags&inTemplate == 0:
		s.noscript.isPending, s.noscript.isInside = true, true
	case local == name.Head && s.frames[f.parent].flags&hidesContent != 0:
		s.closedHead = *f
	case local == name.Head:
		s.closedHead = *f
		s.closedHead.edit = nil
		if e := f.edit; e != nil && (len(e.append)+len(e.after)+len(e.onEnd) > 0 || e.isRemoved || e.isUnwrapped || e.isEmptied || e.name != "" || s.subtree.active) {
			s.closedHead.flags |= endsEdited
		}
		s.matcher.Copy(savedHead, uint32(at))
		if e := f.edit; s.noscript.isPending && e != nil && !e.isRemoved {
			s.runEndHandlers(at, e)
			s.noscript.head, e.append, e.onEnd = &edit{append: e.append}, nil, nil
		}
	}
}

// watchNoscript looks at a token before the builder does.
func (s *session) watchNoscript() {
	if s.reopenedHead != 0 {
		s.matcher.Copy(savedHead, uint32(s.reopenedHead))
		s.reopenedHead = 0
	}
	n, t := &s.noscript, s.token
	switch {
	case !n.isPending:
	case t.Kind == tokenizer.EOF:
		s.startVisibleBody()
	case n.isInside:
		n.isInside = !t.Ends(name.Noscript)
	case s.builder.InText(), s.frames[s.builder.Current()].flags&inTemplate != 0:
	case t.Starts(name.Noscript):
		n.isInside = true
	case t.Ends(name.Head):
		s.endVisibleHead()
	case t.Kind == tokenizer.Text && !isBlank(s.tree.Text(t.Data)), t.Ends(name.Body), t.Ends(name.HTML), t.Ends(name.Br),
		t.Kind == tokenizer.StartTag && !treebuilder.BelongsInHead(t.Name) && t.Name != name.HTML && t.Name != name.Head:
		s.startVisibleBody()
	}
}

func (s *session) endVisibleHead() {
	head := s.noscript.head
	if head == nil || len(head.append) == 0 {
		return
	}
	s.endText()
	if s.noscript.isInside {
		s.fail(errors.New("the page never closes the <noscript> in its head, so no visitor would see what is added there"))
	}
	s.noscript.head = nil
	s.cut(s.here(), "")
	s.writePieces(head.append, s.frames[s.builder.Current()].depth)
}

// startVisibleBody runs the handlers for the body at the current token.
func (s *session) startVisibleBody() {
	s.endVisibleHead()
	s.endText()
	n, t := &s.noscript, &s.tag
	n.isPending = false
	if n.body == 0 || s.frames[n.body].flags&gone != 0 {
		return
	}
	f := &s.frames[n.body]
	t.slot, t.ns, t.local, t.origin = n.body, tree.HTML, name.Body, implied
	if s.token.Starts(name.Body) {
		t.origin, t.raw, t.attrs, n.bodyTag = written, s.source(s.token.Raw), s.token.Data, s.tokenID()
		s.sectionTags[1] = append(s.sectionTags[1], strings.Clone(t.raw))
	}
	defer s.markStore().apply(s)
	t.prepare()
	matches, _ := s.matcher.Reenter(uint32(n.body), &selector.StreamElement{NS: tree.HTML, Name: name.Body, Attrs: t.attrs})
	s.handle(f, matches, true)
	if t.edit == nil && len(t.changes) == 0 || s.err != nil {
		return
	}
	if n.isInside {
		s.fail(errors.New("the page never closes the <noscript> in its head, so no visitor would see a change to its body"))
	}
	if e := t.edit; e != nil && (e.isEmptied || e.isRemoved || len(t.subtrees) > 0) {
		s.report("with scripting off, the body began earlier, inside a <noscript> of the head")
	}
	s.startChecker(s.here())
	n.isOpeningBody = true
	s.reshape(f)
	n.isOpeningBody = false
}
