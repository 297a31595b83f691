package rewrite

import (
	"fmt"
	"strings"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/css/selector"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
	"github.com/namu-html/namu/internal/parser/treebuilder"
)

// Repair is a place where the result may differ from that of the same edits on a
// whole document. Either the parser moves what was already written, as it moves
// the p in <b><p></b>, and a rule depended on that; or an edit has no markup that
// reads back as meant, like a div put into a p. Mistakes in a page that cannot
// matter to the rules are not reported.
type Repair struct {
	At     namu.Position // in the input
	Reason string
}

// String returns the place and the reason.
func (r Repair) String() string { return fmt.Sprintf("%v: %s", r.At, r.Reason) }

// RepairError says that the whole page was written, but with repairs. The option
// [OnRepair] takes its place.
type RepairError struct {
	First Repair
	Count int
}

func (e *RepairError) Error() string {
	message := "the page was written whole, but may differ from the same edits on a tree: " + e.First.String()
	if e.Count > 1 {
		message += fmt.Sprintf(" (and at %d more places)", e.Count-1)
	}
	return message
}

// report tells of a repair at the current token, at most once for each.
func (s *session) report(reason string) {
	if token := s.tokenID(); token != s.reportedToken {
		s.reportedToken = token
		s.reportAt(s.offsetOf(s.token.Raw.Start), reason)
	}
}

func (s *session) reportAt(offset int64, reason string) {
	switch {
	case s.err != nil:
	case s.onRepair != nil:
		s.fail(s.onRepair(Repair{s.position(offset), reason}))
	case s.repairs == nil:
		s.repairs = &RepairError{Repair{s.position(offset), reason}, 1}
	default:
		s.repairs.Count++
	}
}

// Repairing is for the builder.
func (s *session) Repairing(r treebuilder.Repair, outer, inner slot) {
	s.endText()
	switch r {
	case treebuilder.Adoption:
		s.expect(event{kind: adopted}, s.frames[outer].flags&gone == 0)
		if s.adoptionMatters(outer, inner) {
			s.report(fmt.Sprintf("<%s> moves out of the misnested <%s>", s.nameOf(inner), s.nameOf(outer)))
		}
	case treebuilder.MergedAttributes:
		s.mergeAttributes(outer)
	case treebuilder.ReplacedBody:
		if len(s.rewriter.handlers) > 0 {
			s.report("<frameset> replaces the body")
		}
	case treebuilder.ReopenedHead:
		*s.frameFor(outer) = s.closedHead
		s.matcher.Copy(uint32(outer), savedHead)
		if s.closedHead.flags&endsEdited != 0 {
			s.report("an element after </head> still goes into the head")
		}
		s.reopenedHead = outer
	case treebuilder.ResumedBody:
		s.resumeBody()
	}
}

// adoptionMatters reports whether any match or edit can be affected when inner
// moves out of outer, and a clone of outer takes over inner's children.
func (s *session) adoptionMatters(outer, inner slot) bool {
	if s.frames[outer].flags&gone != 0 && s.frames[s.builder.Below(outer)].flags&hidesContent != 0 {
		return false
	}
	m, selectors := s.matcher, s.rewriter.selectors
	if selectors.UsesSiblings() || s.frames[inner].flags&(reshaped|gone) != 0 || s.frames[inner].scope != s.frames[s.frames[outer].parent].scope {
		return true
	}
	if m.Involved(uint32(inner)) && (selectors.UsesChildren() || m.MatchedInContext(uint32(outer))) {
		return true
	}
	for at := inner; ; at = s.builder.Below(at) {
		if s.frames[at].flags&(reshaped|gone) != 0 || at != inner && m.Involved(uint32(at)) ||
			selectors.UsesChildren() && m.MatchedInContext(uint32(at)) {
			return true
		}
		if at == outer {
			return false
		}
	}
}

// noteFosteredText follows text that moves out of a table. White space moves too
// if it touches such text, so an edit next to it can change what does.
func (s *session) noteFosteredText(t *tokenizer.Token) {
	s.fosteredEnd = s.offsetOf(t.Raw.End)
	if s.out.isOpen || s.cutAt == s.offsetOf(t.Raw.Start) {
		s.report(nextToFosteredText)
	}
}

const nextToFosteredText = "an edit touches text that stands between a table's rows, and moves before the table"

// maxMerges bounds the work of matching html or body again. Later merges are just reported.
const maxMerges = 16

// mergeAttributes follows a repeated <html> or <body> tag.
func (s *session) mergeAttributes(element slot) {
	f := &s.frames[element]
	if s.noscript.bodyTag == s.tokenID() || s.token.Data.Len == 0 || f.flags&gone != 0 {
		return
	}
	s.subtree.reachesOutside = true
	_, local := s.builder.NameOf(element)
	tags := &s.sectionTags[min(1, int(element)-1)]
	*tags = append(*tags, strings.Clone(s.source(s.token.Raw)))
	changed := len(*tags) > maxMerges
	if changed {
		*tags = (*tags)[:maxMerges]
	} else {
		restore := s.markStore()
		before, after := s.importAttrs((*tags)[:len(*tags)-1]...), s.importAttrs(*tags...)
		_, changed = s.matcher.Reenter(uint32(element), &selector.StreamElement{NS: tree.HTML, Name: local, Attrs: after})
		changed = changed || after.Len > before.Len && f.flags&handled != 0 || f.flags&rewritten != 0
		restore.apply(s)
	}
	if changed || s.out.skipping {
		s.report(fmt.Sprintf("a second <%s> tag adds attributes to the first", name.Spelling(local)))
	}
}
