package rewrite

import (
	"hash/maphash"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/simd"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
	"github.com/namu-html/namu/internal/parser/treebuilder"
)

// No rule can foresee what an edit does to malformed markup, so the output is
// parsed too, and compared with what it is meant to be. Changed attributes move
// nothing, so this starts only with the first edit of another kind.

// event is a node as the checker compares it. With their depths, a sequence of
// elements and texts fixes a tree. White space is left out.
type event struct {
	kind  eventKind
	ns    tree.Namespace
	depth int32
	// value is an element's name as nameKey gives it, or the offset in the output
	// at which anything ends.
	value int64
	// elements is how many of them anything still holds, or uncounted.
	elements int32
	origin   int64 // the offset in the input
}

type eventKind uint8

const (
	element eventKind = iota + 1
	text
	comment  // or a processing instruction
	adopted  // a round of the adoption agency
	anything // any nodes of at least this depth
)

// sectionDepth is that of the head and the body. Comments beside them are not
// compared, since what is appended to the body goes before those that follow it.
const sectionDepth = 2

// afterBody is the value of a comment that follows </body>, but is in the body
// because other content came first. If that is removed, the comment may leave the body.
const afterBody = 1

const uncounted = -1

var nameSeed = maphash.MakeSeed()

// nameKey is the same for a name in any tree.
func nameKey(names *name.Pool, id name.ID) int64 {
	if id < name.Known {
		return int64(id)
	}
	return spellingKey(names.String(id))
}

func spellingKey(lower string) int64 {
	if id := name.Fixed(lower); id != 0 {
		return int64(id)
	}
	if !simd.IsASCII(lower) { // its bytes depend on the encoding
		return -1
	}
	return int64(maphash.String(nameSeed, lower))
}

// checker is the Watcher of a builder that reads the output.
type checker struct {
	feed
	checkerState
	depths   []int32 // by slot
	expected []event
}

type checkerState struct {
	active, isSaved bool
	failed          bool
	fedTo           int64 // the output up to here has been read
	next            int   // in expected
	textDepth       int32 // of the latest text, until an element comes
	failedAt        int64 // in the input
}

func (c *checker) forget() {
	c.feed.forget()
	if 32*cap(c.expected) > maxKept {
		c.expected = nil
	}
	c.checkerState, c.expected = checkerState{}, c.expected[:0]
}

// save takes the state of the input's builder, which has just discarded. Until the
// first edit the output parses like the input, so checking can start from there.
func (c *checker) save(input *feed, frames []frame) {
	c.tree.Reset(tree.Document)
	c.builder.Follow(&input.builder, &c.tree, c)
	c.buffer, c.depths, c.isSaved = c.buffer[:0], c.depths[:0], true
	for i := range frames {
		c.depths = append(c.depths, frames[i].depth)
	}
}

// startChecker starts checking at an offset of the input, unless it has started.
func (s *session) startChecker(at uint32) {
	c := &s.check
	if c.active {
		return
	}
	s.pass(at)
	c.active = true
	if !c.isSaved {
		c.start(s.builderOptions(c))
		c.depths = append(c.depths[:0], 0)
	}
	// The input may have been passed beyond at, by a tag whose attributes changed.
	at = s.out.copied
	c.fedTo, c.discarded = s.out.size(), s.out.size()-int64(at)
	c.expected = append(c.expected, event{kind: anything, value: c.fedTo, elements: uncounted})
	c.builder.WatchText(true)
	c.add(s.buffer[:at])
	s.builder.WatchText(true)
	for _, step := range s.currentSteps() {
		s.expect(event{kind: element, ns: tree.HTML, depth: step.depth, value: int64(step.name)}, step.kind != closed)
	}
}

// allowForBlankLine is for a first edit that may take along indentation which the
// checker has got from the input. If that stays, the checker reads it twice.
func (c *checker) allowForBlankLine(o *output) {
	if n := c.fedTo - o.blankFrom; o.isBlankLine && n > 0 {
		c.fedTo, c.discarded = o.blankFrom, c.discarded-n
		if c.next < len(c.expected) && c.expected[c.next].kind == anything {
			c.expected[c.next].value -= n
		}
	}
}

// expect notes a node that the output is to have next, if it is visible.
func (s *session) expect(e event, visible bool) {
	c := &s.check
	if run := &s.subtree; run.active && visible {
		if e.kind == element {
			run.elements++
		}
		run.adopts = run.adopts || e.kind == adopted
		return
	}
	if !c.active || !visible || c.failed || e.kind == comment && e.depth <= sectionDepth {
		return
	}
	if n := len(c.expected); e.kind == text && n > c.next && c.expected[n-1].kind == text && c.expected[n-1].depth == e.depth {
		return
	}
	e.origin = s.offsetOf(s.here())
	if e.kind == comment && s.isBodyResumed && e.depth == sectionDepth+1 {
		e.value = afterBody
	}
	c.expected = append(c.expected, e)
}

// verify reads the output that is about to be written.
func (s *session) verify(ready []byte, ended bool) {
	c := &s.check
	if !c.active || c.failed {
		return
	}
	if unread := s.out.flushed + int64(len(ready)) - c.fedTo; unread > 0 {
		c.add(ready[len(ready)-int(unread):])
		c.fedTo += unread
	}
	c.failedAt = s.offsetOf(uint32(len(s.buffer)))
	c.builder.Extend(ended, false)
	s.fail(c.builder.Run().Err)
	if ended && c.advance(notHeld) != nil {
		c.fail()
	}
	if c.isWorthDiscarding() {
		c.discard()
	}
	c.expected, c.next = c.expected[:copy(c.expected, c.expected[c.next:])], 0
	if c.failed {
		s.reportAt(c.failedAt, "an edit makes the page parse differently from here on, as a div would inside a p")
	}
}

func (c *checker) fail() {
	if !c.failed && c.next < len(c.expected) {
		c.failedAt = c.expected[c.next].origin
	}
	c.failed = true
}

// advance returns the event that a node at an offset of the output must agree
// with, or nil if none is left. Text may have come together with the text before.
func (c *checker) advance(offset int64) *event {
	for ; c.next < len(c.expected); c.next++ {
		switch e := &c.expected[c.next]; {
		case e.kind == anything && offset >= e.value && e.elements <= 0:
		case e.kind == text && e.depth == c.textDepth:
		default:
			return e
		}
	}
	return nil
}

func (c *checker) see(got event, at uint32) {
	if c.failed {
		return
	}
	switch want := c.advance(c.offsetOf(at)); {
	case want != nil && want.kind == anything && got.kind == adopted:
		want.elements = uncounted // its clones are not announced
	case want != nil && want.kind == anything && got.depth >= want.depth && (got.kind != element || want.elements != 0):
		if got.kind == element && want.elements > 0 {
			want.elements--
		}
		c.textDepth = 0
	case want != nil && want.kind == got.kind && want.ns == got.ns && want.depth == got.depth && (want.value == got.value || got.kind == comment):
		c.next++
		c.textDepth = 0
	case got.kind == text && got.depth == c.textDepth:
	default:
		c.fail()
	}
	if got.kind == text {
		c.textDepth = got.depth
	}
}

// depthAt returns the depth of a node in a place.
func (c *checker) depthAt(at treebuilder.Place) int32 {
	if _, local := c.builder.NameOf(at.In); at.Fostered && local == name.Table {
		return c.depths[at.In]
	}
	return c.depths[at.In] + 1
}

// Opened is for the builder.
func (c *checker) Opened(e *treebuilder.Opening) {
	c.depths = tree.Extend(c.depths, int(e.Slot)+1)
	c.depths[e.Slot] = c.depthAt(e.Place)
	c.see(event{kind: element, ns: e.NS, depth: c.depths[e.Slot], value: nameKey(&c.tree.Names, e.Name)}, c.builder.Lexer().Token.Raw.Start)
}

// Content is for the builder.
func (c *checker) Content(t *tokenizer.Token, at treebuilder.Place) {
	if t.Kind == tokenizer.Text && !isBlank(c.tree.Text(t.Data)) {
		c.see(event{kind: text, depth: c.depthAt(at)}, t.Raw.Start)
	} else if t.Kind != tokenizer.Text && c.depthAt(at) > sectionDepth {
		c.see(event{kind: comment, depth: c.depthAt(at)}, t.Raw.Start)
	} else if want := c.advance(c.offsetOf(t.Raw.Start)); t.Kind != tokenizer.Text && want != nil && want.kind == comment && want.value == afterBody {
		c.next++
	}
}

// Repairing is for the builder.
func (c *checker) Repairing(r treebuilder.Repair, outer, _ slot) {
	switch r {
	case treebuilder.Adoption:
		c.see(event{kind: adopted}, c.builder.Lexer().Token.Raw.Start)
	case treebuilder.ReopenedHead:
		c.depths = tree.Extend(c.depths, int(outer)+1)
		c.depths[outer] = sectionDepth
	}
}

// Closed is for the builder.
func (*checker) Closed(slot) {}

// EndTag is for the builder.
func (*checker) EndTag(slot) {}

func isBlank(s string) bool { return ascii.SpacePrefix(s) == len(s) }
