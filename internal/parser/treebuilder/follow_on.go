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

// reporter remembers what was reported, so that one mistake gives one error.
type reporter struct {
	names map[name.ID]fallout
	// held are errors that are real only if the element they blame has its end tag.
	held map[tree.ID][]diag.Error

	// garbled has the starts of the tags that have run into other markup.
	garbled map[uint32]bool

	// These name a token by its end, which is never 0.
	blamed    uint32 // it had an error, so end tags may yet come for what it closes
	excused   uint32 // it was foreseen, so what it closes is no error
	afterBody uint32 // it was reported for standing there

	preamble    int        // how far a second doctype, html, head, body has got
	fosteredAt  [2]tree.ID // the table part, and its last child, where content was last moved out
	misplacedIn tree.ID
}

// fallout is what earlier errors lead one to expect of the tags with one name.
type fallout struct {
	expected int    // end tags whose elements were closed or dropped with an error
	start    uint32 // of the latest of those elements
	closer   name.ID
	closedAt uint32 // where an end tag, named closer, closed it

	// surplusAt is where an end tag came too early. If it was one too many, it
	// took its element from another that is still to come.
	surplusAt uint32
	lost      int // end tags that a garbled tag took in, or that a "/>" was meant to be
}

func (r *reporter) update(tag name.ID, change func(*fallout)) {
	if r.names == nil {
		r.names = map[name.ID]fallout{}
	}
	f := r.names[tag]
	change(&f)
	r.names[tag] = f
}

func (r *reporter) expect(tag name.ID) { r.update(tag, func(f *fallout) { f.expected++ }) }

// allowForGarbled takes note of the tags that garbled ones have taken in.
func (b *Builder) allowForGarbled() {
	r := &b.reporter
	for _, tag := range b.Log.Garbled {
		end := tag.End + uint32(strings.IndexByte(b.tree.Source[tag.End:], '>')+1)
		source := b.tree.Source[tag.Start+1 : end]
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
				r.update(known, func(f *fallout) { f.lost++ })
			} else {
				r.expect(known)
			}
		}
	}
	b.Log.Garbled = b.Log.Garbled[:0]
}

// followsOn reports whether an error about t only continues an earlier one.
func (b *Builder) followsOn(code diag.Code, t *tokenizer.Token) bool {
	r := &b.reporter
	switch code {
	case diag.ObsoleteDoctype:
		return t.Flags&tokenizer.ForceQuirks != 0
	case diag.MisplacedDoctype:
		r.preamble = 1
	case diag.ContentInHeadNoscript:
		r.blamed, r.preamble = t.Raw.End, preambleStep(name.Head)
	case diag.StrayEndTag:
		if t.Name == name.Head {
			r.preamble = preambleStep(name.Head)
		}
	case diag.RepeatedStartTag, diag.MisplacedStartTag, diag.MisplacedText:
		return b.continuesMisplaced(t)
	case diag.ElementInTable, diag.TextInTable:
		return b.continuesFostered()
	case diag.ControlInTable:
		if t.Name == name.Form {
			r.expect(name.Form)
		}
	case diag.NonVoidHTMLElementStartTagWithTrailingSolidus:
		r.update(t.Name, func(f *fallout) { f.lost++ })
	case diag.ContentAfterBody:
		if t.Kind == tokenizer.EndTag {
			r.afterBody = t.Raw.End
			return r.names[t.Name].expected > 0 || b.open.entries[b.open.find(htmlKey(t.Name))].class&reported != 0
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

// continuesMisplaced is true for the rest of a second preamble, of a table that
// lacks its start tag, and of content where only frames or columns may be.
func (b *Builder) continuesMisplaced(t *tokenizer.Token) bool {
	r, tag := &b.reporter, tagName(t)
	if step := preambleStep(tag); step != 0 {
		follows := 0 < r.preamble && r.preamble < step
		r.preamble = step
		return follows
	}
	if tag == name.Form || tag == name.Select || tag == name.Input {
		return false
	}
	follows := r.misplacedIn == b.open.current().node
	if r.misplacedIn = b.open.current().node; !follows && isTablePart(tag) {
		r.expect(name.Table)
	}
	return follows
}

// continuesFostered is true until the table has another row or cell.
func (b *Builder) continuesFostered() bool {
	r, part := &b.reporter, b.open.current()
	last := b.tree.Last(part.node)
	if b.tree.Node(last).Kind() == tree.Text {
		last = b.tree.Prev(last)
	}
	follows := r.fosteredAt == [2]tree.ID{part.node, last}
	if r.fosteredAt = [2]tree.ID{part.node, last}; !follows && part.is(name.Tr) {
		r.expect(name.Td)
	}
	return follows
}

// accuse notes that t ends an element that needed an end tag, and reports
// whether that is a new mistake.
func (b *Builder) accuse(e *openElement, t *tokenizer.Token) bool {
	if e.class&reported != 0 {
		return false
	}
	b.allowForGarbled()
	r, start := &b.reporter, b.tree.Position(e.node).Start
	e.class |= reported
	r.blamed = t.Raw.End
	delete(r.held, e.node)
	if t.Kind == tokenizer.EndTag && start < r.names[t.Name].surplusAt {
		r.update(t.Name, func(f *fallout) { f.surplusAt = 0 })
		r.excused = t.Raw.End
	}
	switch {
	case r.names[e.name()].lost > 0:
		r.update(e.name(), func(f *fallout) { f.lost-- })
		return false
	case t.Kind == tokenizer.EOF && b.Log.CutOff, r.excused == t.Raw.End, r.garbled[start]:
		return false
	}
	fostered := b.open.entries[e.below].class&holdsRows != 0 && !e.is(name.Template) && b.mode != inText
	return !fostered
}

// holdUntilClosed puts off an error that e causes by being open. If e turns out
// to lack its end tag, that is the mistake.
func (b *Builder) holdUntilClosed(e *openElement, err diag.Error) {
	r := &b.reporter
	if r.held == nil {
		r.held = map[tree.ID][]diag.Error{}
	}
	e.class |= holding
	r.held[e.node] = append(r.held[e.node], err)
}

// reviewClosed runs as t closes an element, unless all is in order.
func (b *Builder) reviewClosed(e *openElement, t *tokenizer.Token, byEndTag bool) {
	if b.Log == nil {
		return
	}
	r, at := &b.reporter, b.tree.Position(e.node)
	if e.class&holding != 0 {
		for _, err := range r.held[e.node] {
			b.Log.Add(err)
		}
		delete(r.held, e.node)
	}
	switch {
	case byEndTag && at.Flags&tree.Copied != 0:
		b.arrives(t)
	case byEndTag:
		b.Log.ClosedLate(at.Start)
	case r.blamed == t.Raw.End && t.Kind != tokenizer.EOF && at.Flags&tree.Copied == 0:
		r.update(e.name(), func(f *fallout) {
			f.expected, f.start, f.closer, f.closedAt = f.expected+1, at.Start, 0, t.Raw.Start
			if t.Kind == tokenizer.EndTag {
				f.closer = t.Name
			}
		})
	}
}

// arrives reports whether an earlier error explains an end tag that closes nothing.
func (b *Builder) arrives(t *tokenizer.Token) bool {
	b.allowForGarbled()
	r := &b.reporter
	f := r.names[t.Name]
	switch {
	case f.expected > 0:
		b.Log.ClosedLate(f.start)
		r.update(t.Name, func(f *fallout) { f.expected-- })
		if f.closer != 0 {
			r.update(f.closer, func(closer *fallout) { closer.surplusAt = f.closedAt })
		}
	case f.surplusAt != 0:
		r.update(t.Name, func(f *fallout) { f.surplusAt = 0 })
	default:
		return r.afterBody == t.Raw.End || r.garbled[t.Raw.Start]
	}
	return true
}
