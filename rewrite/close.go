package rewrite

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
	"github.com/namu-html/namu/internal/parser/treebuilder"
)

// ending is how an element ends.
type ending uint8

const (
	byOtherToken ending = iota
	byEndTag
	byStartTag // it is void, or closes itself
)

func (s *session) endingOf(at slot) ending {
	t := s.token
	if t.Kind == tokenizer.EndTag {
		if _, local := s.builder.NameOf(at); local == t.Name || isHeading(local) && isHeading(t.Name) {
			return byEndTag
		}
	} else if t.Kind == tokenizer.StartTag && s.frames[at].token == s.offsetOf(t.Raw.End) {
		return byStartTag
	}
	return byOtherToken
}

func isHeading(local name.ID) bool {
	return local == name.H1 || local == name.H2 || local == name.H3 || local == name.H4 || local == name.H5 || local == name.H6
}

// Closed is for the builder. It runs for every element, so what is rare is elsewhere.
func (s *session) Closed(at slot) {
	if s.text.active {
		s.endText()
	}
	how := s.endingOf(at)
	if s.frames[at].flags&endsSlowly != 0 || s.out.skipping || s.out.tail != notHeld {
		s.close(at, how)
	} else if how == byOtherToken {
		s.noteClosed(at)
	}
}

// noteClosed records that an element has ended without an end tag.
func (s *session) noteClosed(at slot) {
	if at != s.builder.Current() {
		return // it leaves the middle of the stack, which no end tag could make it do
	}
	f := &s.frames[at]
	_, local := s.builder.NameOf(at)
	next := step{kind: closed, name: local}
	if f.entry != 0 && s.formats[f.entry].token == f.token {
		next.entry = f.entry
	}
	s.addStep(next)
}

func (s *session) close(at slot, how ending) {
	f, here := &s.frames[at], s.here()
	ns, local := s.builder.NameOf(at)
	end, next := here, s.builder.Current()
	if how != byOtherToken {
		end = s.token.Raw.End
	}
	if how == byStartTag {
		here = end
	}
	if next == at {
		next = s.builder.Below(at)
	} else if f.flags&reshaped != 0 || s.out.skipping && f.flags&gone == 0 {
		s.report(fmt.Sprintf("<%s> ends while an element inside it goes on", s.nameOf(at)))
	}
	if s.token.Kind == tokenizer.EOF {
		s.setTailAside()
	}
	if ns == tree.HTML && !s.inBody {
		s.closeInHead(f, at, local, how)
	}

	switch {
	case f.edit != nil:
		s.closeEdited(at, how, here, end)
	case f.flags&gone != 0 && how != byOtherToken:
		s.cut(here, "")
		s.out.leaveOut(end)
	case f.flags&gone == 0:
		s.skipFrom(here, false)
		if how == byOtherToken {
			s.noteClosed(at)
		}
	}
	if local == name.Body && ns == tree.HTML {
		s.restoreTail()
	}
	s.skipFrom(end, s.frames[next].flags&hidesContent != 0)
}

// closeEdited writes the end of an element. Its end tag, if it has one, is the
// input from here up to end.
func (s *session) closeEdited(at slot, how ending, here, end uint32) {
	f := &s.frames[at]
	e := f.edit
	f.edit = nil
	isKept := !e.isRemoved && !e.isUnwrapped
	s.runEndHandlers(at, e)
	if len(e.append) > 0 || !isKept || e.isEmptied || e.name != "" && how == byOtherToken || len(e.after) > 0 && how == byOtherToken {
		s.cut(here, "")
	}
	s.skipFrom(here, false)
	s.pass(here)
	if !e.isRemoved {
		s.writeAppended(e, f.depth)
	}
	if _, local := s.builder.NameOf(at); local == name.Body {
		s.restoreTail()
	}

	needsTag := how == byOtherToken && (e.name != "" || len(e.after) > 0) || how == byStartTag && e.wasSelfClosing
	if ns, _ := s.builder.NameOf(at); how == byStartTag && ns == tree.HTML {
		needsTag = e.name != "" // a form in a table, or a void element
	}
	switch {
	case !isKept, e.isVoid:
		s.out.leaveOut(end)
	case how == byEndTag && e.name != "":
		s.writeEndTag(e.name)
		s.out.leaveOut(end)
	case needsTag:
		s.out.write("</" + cmp.Or(s.encode(e.name), s.nameOf(at)) + ">")
		if f.entry != 0 && s.formats[f.entry].token == f.token {
			s.formats[f.entry].isActive = false
		}
	default:
		s.pass(end)
	}
	if how != byOtherToken {
		s.steps = s.steps[:0]
	} else if isKept && !needsTag {
		s.noteClosed(at)
	}
	if s.subtree.active && s.subtree.slot == at {
		s.endSubtree()
	}
	if len(e.after) > 0 {
		s.out.isOpen = true
		s.writePieces(e.after, s.frames[f.parent].depth)
	}
}

// EndTag is for the builder.
func (s *session) EndTag(at slot) {
	s.endText()
	f, raw := &s.frames[at], s.token.Raw
	if f.flags&gone != 0 || f.host != at {
		s.cut(raw.Start, "")
		s.out.leaveOut(raw.End)
		return
	}
	wasSkipping := s.out.skipping
	s.skipFrom(raw.Start, false)
	if body := s.builder.Body(); s.out.tail == notHeld && body != 0 && s.frames[body].edit != nil {
		s.startChecker(raw.Start)
		s.pass(raw.Start)
		s.out.tail, s.tailOwes = s.out.size(), s.out.seam
		s.out.seam = seam{}
	}
	s.skipFrom(raw.End, wasSkipping)
}

// setTailAside takes </body> and what follows it off the output, so that what is
// added at the end of the page stands before it.
func (s *session) setTailAside() {
	if o := &s.out; o.tail != notHeld {
		s.pass(s.here())
		s.tail = slices.Clone(o.from(o.tail))
		o.truncate(o.tail)
		o.tail, o.seam = notHeld, s.tailOwes
	}
}

func (s *session) restoreTail() {
	s.out.writeBytes(s.tail)
	s.tail = nil
}

// resumeBody follows content after </body>, which makes that tag mean nothing.
func (s *session) resumeBody() {
	s.isBodyResumed = true
	s.setTailAside()
	s.restoreTail()
}

var _ treebuilder.Watcher = (*session)(nil)
