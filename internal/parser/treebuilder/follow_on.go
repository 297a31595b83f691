package treebuilder

import (
	"strings"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
)

// One mistake in a page often makes the standard report several errors: the </i>
// of <b><i></b></i> is only a consequence. This file recognises such follow-on
// errors, so that each mistake is reported once.

// reporter turns what the rules find into parse errors. It never changes a parse.
type reporter struct {
	*state // for reading
	open   *stack

	tags map[name.ID]tagHistory
	// held are errors that count only if the element that causes them turns out
	// to have an end tag. If it has none, that is the one mistake.
	held map[tree.ID][]diag.Error

	// garbled has the starts of the tags that have swallowed other markup, like
	// the first tag of <a href="x>y</a><a href="z">.
	garbled map[uint32]bool

	// Each of these names a token by the offset of its end, which is never 0.
	faultyToken    uint32 // the latest with an error; the elements that it closes may still get their end tags
	explainedToken uint32 // an end tag that an earlier error explains, so what it closes is no new error
	tokenAfterBody uint32 // an end tag that was already reported for standing after </body>

	preamble    int        // how far a second <!doctype><html><head><body> has got: 1 to 4, or 0
	fosteredAt  [2]tree.ID // the table part, and its last child, where content was last moved out
	misplacedIn tree.ID    // the element in which a token was last dropped
}

// tagHistory is what earlier errors lead one to expect of the tags with one name.
type tagHistory struct {
	expected int     // end tags still to come, for elements that an error closed or dropped
	start    uint32  // where the latest of those elements starts
	closer   name.ID // the end tag that closed it, if one did
	closedAt uint32  // where it was closed

	// surplusAt is where an end tag of this name closed other elements too early, like the
	// first </div> of <div><span></div></span></div>. If that tag was one too many, a
	// later end tag of this name finds its element closed.
	surplusAt uint32
	lost      int // end tags that a garbled tag swallowed, or that a "/>" was meant to be
}

func (r *reporter) update(tag name.ID, change func(*tagHistory)) {
	if r.tags == nil {
		r.tags = map[name.ID]tagHistory{}
	}
	h := r.tags[tag]
	change(&h)
	r.tags[tag] = h
}

func (r *reporter) expect(tag name.ID) { r.update(tag, func(h *tagHistory) { h.expected++ }) }

// noteSwallowedTags records the tags that lie inside garbled tags, so that their matching
// start or end tags are not reported as unclosed or stray.
func (r *reporter) noteSwallowedTags() {
	for _, tag := range r.Log.Garbled {
		end := tag.End + uint32(strings.IndexByte(r.tree.Source[tag.End:], '>')+1)
		source := r.tree.Source[tag.Start+1 : end]
		if !strings.Contains(source, "<") {
			continue
		}
		if r.garbled == nil {
			r.garbled = map[uint32]bool{}
		}
		r.garbled[tag.Start] = true
		for piece := range strings.SplitSeq(source, "<") {
			piece, isEnd := strings.CutPrefix(piece, "/")
			afterName := strings.TrimLeftFunc(piece, func(c rune) bool { return c < utf8.RuneSelf && ascii.IsAlphanumeric(byte(c)) })
			if known := name.Fixed(ascii.Lower(piece[:len(piece)-len(afterName)])); isEnd {
				r.update(known, func(h *tagHistory) { h.lost++ })
			} else {
				r.expect(known)
			}
		}
	}
	r.Log.Garbled = r.Log.Garbled[:0]
}

// followsOn reports whether an error about t only continues an earlier one.
func (r *reporter) followsOn(code diag.Code, t *tokenizer.Token) bool {
	switch code {
	case diag.ObsoleteDoctype:
		return t.Flags&tokenizer.ForceQuirks != 0
	case diag.MisplacedDoctype:
		r.preamble = 1
	case diag.ContentInHeadNoscript:
		r.faultyToken, r.preamble = t.Raw.End, preambleStep(name.Head)
	case diag.StrayEndTag:
		if t.Name == name.Head {
			r.preamble = preambleStep(name.Head)
		}
	case diag.RepeatedStartTag, diag.MisplacedStartTag, diag.MisplacedText:
		return r.continuesMisplaced(t)
	case diag.ElementInTable, diag.TextInTable:
		return r.continuesFostered()
	case diag.ControlInTable:
		if t.Name == name.Form {
			r.expect(name.Form)
		}
	case diag.NonVoidHTMLElementStartTagWithTrailingSolidus:
		r.update(t.Name, func(h *tagHistory) { h.lost++ })
	case diag.ContentAfterBody:
		if t.Kind == tokenizer.EndTag {
			r.tokenAfterBody = t.Raw.End
			return r.tags[t.Name].expected > 0 || r.open.entries[r.open.find(htmlKey(t.Name))].class&reported != 0
		}
	}
	return false
}

func preambleStep(tag name.ID) int {
	switch tag {
	case name.HTML:
		return 2
	case name.Head:
		return 3
	case name.Body:
		return 4
	}
	return 0
}

// continuesMisplaced reports whether a misplaced token belongs to a mistake that is
// already reported: a second <!doctype><html><head><body>, rows and cells without a
// <table>, or content where only frames or columns may be.
func (r *reporter) continuesMisplaced(t *tokenizer.Token) bool {
	tag := tagName(t)
	if step := preambleStep(tag); step != 0 {
		follows := 0 < r.preamble && r.preamble < step
		r.preamble = step
		return follows
	}
	if tag == name.Form || tag == name.Select || tag == name.Input {
		return false
	}
	follows := r.misplacedIn == r.open.current().node
	r.misplacedIn = r.open.current().node
	if !follows && isTablePart(tag) {
		r.expect(name.Table)
	}
	return follows
}

// continuesFostered reports whether content was already foster parented from this place,
// with no row or cell added since.
func (r *reporter) continuesFostered() bool {
	part := r.open.current()
	last := r.tree.Last(part.node)
	if r.tree.Node(last).Kind() == tree.Text {
		last = r.tree.Prev(last)
	}
	follows := r.fosteredAt == [2]tree.ID{part.node, last}
	r.fosteredAt = [2]tree.ID{part.node, last}
	if !follows && part.is(name.Tr) {
		r.expect(name.Td)
	}
	return follows
}

// noteUnclosed notes that t ends an element that needed an end tag, and reports
// whether that is a new mistake.
func (r *reporter) noteUnclosed(e *openElement, t *tokenizer.Token) bool {
	if e.class&reported != 0 {
		return false
	}
	r.noteSwallowedTags()
	start := r.tree.Position(e.node).Start
	e.class |= reported
	r.faultyToken = t.Raw.End
	delete(r.held, e.node)
	if t.Kind == tokenizer.EndTag && start < r.tags[t.Name].surplusAt {
		r.update(t.Name, func(h *tagHistory) { h.surplusAt = 0 })
		r.explainedToken = t.Raw.End
	}
	switch {
	case r.tags[e.name()].lost > 0:
		r.update(e.name(), func(h *tagHistory) { h.lost-- })
		return false
	case t.Kind == tokenizer.EOF && r.Log.CutOff, r.explainedToken == t.Raw.End, r.garbled[start]:
		return false
	}
	fostered := r.open.entries[e.below].class&holdsRows != 0 && !e.is(name.Template) && r.mode != inText
	return !fostered
}

// holdUntilClosed puts off an error that e causes by being open. If e turns out to lack
// its end tag, only that is reported.
func (r *reporter) holdUntilClosed(e *openElement, err diag.Error) {
	if r.held == nil {
		r.held = map[tree.ID][]diag.Error{}
	}
	e.class |= holdsErrors
	r.held[e.node] = append(r.held[e.node], err)
}

// reviewClosed runs when t closes e. It reports the errors held for e, and notes which end
// tags to expect. It may be skipped for an element without errors that its own end tag
// closes.
func (r *reporter) reviewClosed(e *openElement, t *tokenizer.Token, byEndTag bool) {
	if r.Log == nil {
		return
	}
	at := r.tree.Position(e.node)
	if e.class&holdsErrors != 0 {
		for _, err := range r.held[e.node] {
			r.Log.Add(err)
		}
		delete(r.held, e.node)
	}
	switch {
	case byEndTag && at.Flags&tree.Copied != 0:
		r.explainsEndTag(t)
	case byEndTag:
		r.Log.ClosedLate(at.Start)
	case r.faultyToken == t.Raw.End && t.Kind != tokenizer.EOF && at.Flags&tree.Copied == 0:
		r.update(e.name(), func(h *tagHistory) {
			h.expected, h.start, h.closer, h.closedAt = h.expected+1, at.Start, 0, t.Raw.Start
			if t.Kind == tokenizer.EndTag {
				h.closer = t.Name
			}
		})
	}
}

// explainsEndTag reports whether an earlier error explains an end tag that closes nothing.
func (r *reporter) explainsEndTag(t *tokenizer.Token) bool {
	r.noteSwallowedTags()
	h := r.tags[t.Name]
	switch {
	case h.expected > 0:
		r.Log.ClosedLate(h.start)
		r.update(t.Name, func(h *tagHistory) { h.expected-- })
		if h.closer != 0 {
			r.update(h.closer, func(closer *tagHistory) { closer.surplusAt = h.closedAt })
		}
	case h.surplusAt != 0:
		r.update(t.Name, func(h *tagHistory) { h.surplusAt = 0 })
	default:
		return r.tokenAfterBody == t.Raw.End || r.garbled[t.Raw.Start]
	}
	return true
}
