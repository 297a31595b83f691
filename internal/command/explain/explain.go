// Package explain retells a parse token by token, for a person.
package explain

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser"
	"github.com/namu-html/namu/internal/parser/treebuilder"
)

// Step is what one token, or one run of text, brought about.
type Step struct {
	Line, Column int
	Kind, Token  string // such as "start tag" and "<p>"
	States       []Stretch
	Notes        []Note
	Errors       []namu.ParseError
	Changes      []Change

	// The builder afterwards. Each list holds at most its last listLimit entries,
	// so that a step takes the same time and room at any depth.
	Mode           string
	Open           []Element
	Depth          int
	Formatting     []Element // the zero Element is a marker
	MoreFormatting bool
}

const listLimit = 64

// Stretch is source that takes the tokenizer to a state, or keeps it there. The
// first of a step is empty, and has the state that the token starts in. The
// sources of all stretches, end to end, are the input.
type Stretch struct{ Source, State string }

// Note is one thing that happened, under the rules of an insertion mode.
type Note struct{ Rules, Text string }

// Element is an entry of the builder's lists.
type Element struct {
	Node tree.ID
	Name string
}

// Change is a change to the tree. With a Label, it makes or relabels a node.
// Without one it puts the node in Parent, before a child or last, or in none.
type Change struct {
	Node, Parent, Before tree.ID
	Label                *Label
}

// Label is how a node is shown.
type Label struct {
	Kind         string // "element", "text", "space" or "other"
	Name, Detail string
	Origin       string // "implied", "copy" or ""
}

// Options returns what a document must be parsed with to be explained.
func Options() []namu.Option { return []namu.Option{namu.Errors(), namu.MaxErrors(math.MaxInt32)} }

// ErrTooMuch is the error for a page whose explanation would outgrow it.
var ErrTooMuch = errors.New("the page's repairs multiply its elements too often to show; explain a part of it")

// A page that multiplies nothing makes fewer than changesPerByte.
const changesPerByte, spareChanges = 4, 1 << 16

// Steps parses a document's text again, and visits each step.
func Steps(doc *namu.Document, shadowRoots bool, visit func(*Step) error) error {
	t, _ := tree.Open(doc.Root())
	places := t.Origin.Map
	pending, _ := doc.Errors()
	slices.SortStableFunc(pending, func(a, b namu.ParseError) int { return noticedAt(a) - noticedAt(b) })

	offset := 0
	tr := &tracer{source: places.Text, budget: changesPerByte*len(places.Text) + spareChanges, clipped: map[tree.ID]bool{}}
	tr.visit = func(step *Step, end int) error {
		cursor := places.Cursor(offset)
		step.Line, step.Column, offset = cursor.Line+1, cursor.Column+1, end
		n := 0
		for n < len(pending) && (noticedAt(pending[n]) < places.RawOffset(end) || step.Kind == EndOfInput) {
			n++
		}
		step.Errors, pending = pending[:n:n], pending[n:]
		return visit(step)
	}

	p := parser.New()
	defer p.Release()
	p.Scripting, p.ShadowRoots, p.Positions, p.Trace = t.Scripting, shadowRoots, true, tr
	p.MaxInput, p.Limits = math.MaxInt32, treebuilder.Limits{Nodes: math.MaxInt, CloneBytes: math.MaxInt} // it has passed the user's
	// The mark is dropped, and a second one is text.
	if _, err := p.Text("\uFEFF" + places.Text); err != nil {
		return err
	}
	return tr.err
}

// noticedAt returns an offset inside the token that brings an error to light.
func noticedAt(e namu.ParseError) int {
	switch {
	case e.Code == diag.UnclosedElement.String():
		return e.Related.Start.Offset
	case strings.HasSuffix(e.Code, "character-reference"), e.Code == diag.InvalidFirstCharacterOfTagName.String():
		return e.Span.Start.Offset - 1 // these point at what follows
	}
	return e.Span.Start.Offset
}
