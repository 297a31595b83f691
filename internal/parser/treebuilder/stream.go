package treebuilder

import (
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
)

// With Options.Streamed, the same rules run but the gate builds nothing. What is
// left is all that can still steer them: the open elements, the active formatting
// elements, and the head and form pointers. Discard keeps the store small.

// Watcher is told what a streamed builder would do to the tree.
type Watcher interface {
	// Opened comes for every element, void ones too, once it is on the stack.
	Opened(e *Opening)
	// Closed comes before an element leaves the stack.
	Closed(element Slot)
	// EndTag comes for </body> and </html>, which close nothing.
	EndTag(element Slot)
	// Content comes for comments and processing instructions, and for text while WatchText
	// is on. t may be only a part of the lexer's current token.
	Content(t *tokenizer.Token, at Place)
	// Repairing comes before a change to what was announced earlier.
	Repairing(r Repair, outer, inner Slot)
}

// Place is where a node goes.
type Place struct {
	In Slot
	// Fostered says that the node is foster parented. If In is a table, the node goes
	// before that table; if a template or the html element, at its end.
	Fostered bool
}

// Opening describes a new element. It is valid during one call.
type Opening struct {
	Place
	Slot Slot
	NS   tree.Namespace
	Name name.ID // in lower case, also in SVG
	// Tag is the element's start tag, whose Raw is empty if the tag is implied. For a
	// clone it is the token that makes the builder reconstruct the element.
	Tag *tokenizer.Token
	// Clones is the entry of the active formatting element that this element is a clone
	// of, or 0.
	Clones Entry
}

// Repair is a change to nodes that are already in the tree.
type Repair uint8

// The repairs.
const (
	// Adoption moves the inner element, the furthest block, out of the outer one, a
	// formatting element. A clone of the outer element takes over the inner one's
	// children, and the outer one's slot.
	Adoption Repair = iota
	// MergedAttributes gives the html or body element the attributes of a repeated start
	// tag.
	MergedAttributes
	// ReplacedBody removes the body for a frameset.
	ReplacedBody
	// ReopenedHead puts the closed head in this slot, for one more child. No
	// Closed follows for it.
	ReopenedHead
	// ResumedBody goes on with the body after its end tag.
	ResumedBody
)

// stream is what only a streamed builder needs.
type stream struct {
	opening   Opening
	discarded int64 // the size of the source that is gone
	clones    int64
	keptNames int  // the size of the name pool after the last keepOpenNames
	fostering bool // the text so far in a table is more than white space
}

// Unread returns the tags whose attributes neither a Watcher nor the rules read, for
// Options.Unread. With that option set, the Watcher may also get text undecoded.
func Unread(watcherReads func(name.ID) bool) *tokenizer.NameSet {
	var unread tokenizer.NameSet
	for i := range unread {
		switch local := name.ID(i); local {
		case name.HTML, name.Body, name.Meta, name.Input, name.Template, name.AnnotationXML:
		default:
			// The Noah's Ark clause compares the attributes of formatting elements.
			unread[i] = !watcherReads(local) && !IsFormatting(local)
		}
	}
	return &unread
}

// WatchText says whether the Watcher gets text. At first it does not.
func (b *Builder) WatchText(on bool) { b.skipsText = !on }

// Lexer returns the lexer, for a caller that looks at each token before Take.
func (b *Builder) Lexer() *tokenizer.Lexer { return &b.lexer }

// NameOf returns an open element's namespace and its name in lower case.
func (b *Builder) NameOf(element Slot) (tree.Namespace, name.ID) {
	e := &b.open.entries[element]
	return e.ns(), e.name()
}

// HasOpen reports whether an HTML element of this name is open.
func (b *Builder) HasOpen(local name.ID) bool { return b.open.has(local) }

// Body returns the body element, or 0.
func (b *Builder) Body() Slot { return b.open.find(htmlKey(name.Body)) }

// InText reports whether the current node holds only text.
func (b *Builder) InText() bool { return b.mode == inText }

// Below returns the open element that another stands in, or Document.
func (b *Builder) Below(element Slot) Slot { return b.open.entries[element].below }

// Current returns the current node, or Document.
func (b *Builder) Current() Slot { return b.open.top }

// NextEntry returns, during Watcher.Opened, the entry that a new formatting element is
// about to get in the list of active formatting elements.
func (b *Builder) NextEntry() Entry { return b.formatting.nextFree() }

// IsNewest reports whether no later entry has the same name.
func (b *Builder) IsNewest(i Entry) bool {
	return b.formatting.newest[b.formatting.entries[i].name] == i
}

// WouldReopen reports whether reconstructing the active formatting elements would now make
// a clone.
func (b *Builder) WouldReopen() bool {
	last := b.formatting.tail()
	return b.formatting.afterMarker(last) && !b.isOpen(last)
}

// IsFormatting reports whether the HTML element of this name is a formatting element.
func IsFormatting(local name.ID) bool { return htmlKey(local).class()&formats != 0 }

// IsIntegrationPoint reports whether the text in a foreign element follows HTML's rules.
func IsIntegrationPoint(ns tree.Namespace, local name.ID) bool {
	return keyOf(ns, local).class()&(mathText|htmlPoint) != 0
}

// InForm reports whether the form element pointer is set.
func (b *Builder) InForm() bool { return b.form != 0 }

// Stop makes Run return err after the current token.
func (b *Builder) Stop(err error) {
	if b.pause.Err == nil {
		b.pause.Err, b.interrupted = err, true
	}
}

func (b *Builder) streamPlace(target Slot) Place {
	if b.isFostering(target) {
		return Place{b.open.nearest(tableScope), true}
	}
	return Place{In: target}
}

// streamOpened runs after each push: it checks the depth and tells the Watcher.
func (b *Builder) streamOpened(t *tokenizer.Token, clones Entry) {
	// Slots and entries are what takes memory. A slot in the middle of the stack
	// is not free until all above it are closed.
	if max(int(b.open.top), len(b.formatting.entries)-1) > b.Limits.Depth {
		b.fail(DepthLimit, b.Limits.Depth)
	}
	if b.Watcher != nil {
		e, o := b.open.current(), &b.stream.opening
		o.Place, o.Slot, o.NS, o.Name, o.Tag, o.Clones = b.streamPlace(e.below), b.open.top, e.ns(), e.name(), t, clones
		b.Watcher.Opened(o)
	}
}

func (b *Builder) streamContent(t *tokenizer.Token, parent Slot) {
	if b.Watcher != nil && (t.Kind != tokenizer.Text || !b.skipsText) {
		b.Watcher.Content(t, b.streamPlace(parent))
	}
}

// streamTableText places text in a table at once, where the standard waits for the end of
// the run. The only difference: in <table> x, the leading whitespace stays in the table
// and is not foster parented with the x.
func (b *Builder) streamTableText(t *tokenizer.Token) {
	if !b.stream.fostering && b.insertSpace(t) {
		return
	}
	b.stream.fostering = true
	b.fosterParent(t)
}

// chargeStreamedClone counts a clone against ReopenLimit. That keeps the time linear, as
// the limit on nodes does for a tree.
func (b *Builder) chargeStreamedClone() {
	b.stream.clones++
	if limit := b.stream.discarded + int64(b.lexer.Token.Raw.Start) + SpareNodes; b.stream.clones > limit {
		b.fail(ReopenLimit, int(limit))
	}
}

// Discard lets go of the first n bytes of the source, which the lexer must have passed,
// and of all attributes. Call it only when more input is needed, and then set Source to
// the remaining bytes followed by the new input. The caller clears Extra. The IDs of all
// but the known names may change.
func (b *Builder) Discard(n int) {
	b.formatting.digestAll(&b.tree.Store)
	b.tree.TruncateAttrs(0)
	b.stream.discarded += int64(n)
	b.lexer.Restart()
	if b.tree.Names.Size() > 2*b.stream.keptNames+spareNameBytes {
		b.keepOpenNames()
	}
	if b.gate.lastNumber > 1<<31 {
		b.renumber()
	}
}

// Follow makes b a copy of a builder on which Discard was just called. The copy has a tree
// and a watcher of its own.
func (b *Builder) Follow(other *Builder, t *tree.Tree, w Watcher) {
	options := other.Options
	options.Watcher = w
	b.Reset(t, &options)
	t.Mode, t.Names = other.tree.Mode, other.tree.Names.Clone()
	errors := b.errors
	b.state, b.gate.lastNumber = other.state, other.gate.lastNumber
	b.tree, b.Watcher, b.errors = t, w, errors
	b.templateModes = append(b.templateModes[:0], other.templateModes...)
	b.open.copyFrom(&other.open)
	b.formatting.copyFrom(&other.formatting)
	b.lexer.Follow(&other.lexer)
}

const spareNameBytes = 32 << 10

// keepOpenNames forgets all names but those of the open elements. The old
// spellings stay intact, since callers may hold them.
func (b *Builder) keepOpenNames() {
	old := b.tree.Names
	b.tree.Names = name.Pool{}
	b.open.rename(func(id name.ID) name.ID { return b.tree.Names.Intern(old.String(id)) })
	b.lexer.NamesChanged()
	b.stream.keptNames = b.tree.Names.Size()
	if b.stream.keptNames > MaxOpenNameBytes {
		b.fail(OpenNamesLimit, MaxOpenNameBytes)
	}
}

// renumber gives small numbers to the elements that the builder still refers to, before
// the counter wraps around and two elements get the same number.
func (b *Builder) renumber() {
	b.gate.lastNumber = tree.Root
	numbers := map[tree.ID]tree.ID{0: 0, tree.Root: tree.Root}
	change := func(node *tree.ID) {
		if _, known := numbers[*node]; !known {
			numbers[*node] = b.gate.nextNumber()
		}
		*node = numbers[*node]
	}
	for at := b.open.top; at != 0; at = b.open.entries[at].below {
		change(&b.open.entries[at].node)
	}
	for i := range b.formatting.entries {
		change(&b.formatting.entries[i].node)
	}
	change(&b.open.node)
	change(&b.head)
	change(&b.form)
}
