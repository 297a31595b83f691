package treebuilder

import (
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
)

// The rules call the functions in this file to announce what they do. This is the one
// place that passes those events on to positions, errors, hooks, a trace and a stream's
// watcher.

// startWatching sends tokens and nodes down the slower paths that the options
// need, so that the common paths need not know of them.
func (b *Builder) startWatching() {
	b.unwatched = !b.Positions && !b.Streamed && b.Policy == nil && b.Trace == nil
	b.skipsText = b.Streamed
	b.checksEachToken = b.Trace != nil || !b.Streamed && (b.Limits.Nodes > 0 || b.Limits.Depth > 0)
	if b.Positions || b.WatchClosing || b.Watcher != nil {
		b.watched = anyElement
	}
	if b.Positions {
		b.tree.Origin.Positions = append(b.tree.Origin.Positions, tree.Position{}, tree.Position{})
	}
}

// created runs after a node is made for a token.
func (b *Builder) created(node tree.ID, t *tokenizer.Token) {
	if b.Positions {
		b.recordToken(node, t)
	}
}

// opened runs after the push of an element that insertElement did not make. For a clone,
// entry is its place in the list of active formatting elements.
func (b *Builder) opened(t *tokenizer.Token, entry Entry) {
	if b.Streamed {
		b.streamOpened(t, entry)
	}
}

// passedEmptyText tells a Watcher of a text token that holds only the "<![CDATA[" or "]]>"
// of a CDATA section.
func (b *Builder) passedEmptyText(t *tokenizer.Token) {
	if b.Streamed && t.Flags&tokenizer.InCDATA != 0 {
		b.streamContent(t, b.open.top)
	}
}

func (b *Builder) textGrew(node tree.ID, t *tokenizer.Token) {
	if b.Trace != nil {
		b.Trace.Grew(node)
	}
	if b.Positions {
		b.recordMoreText(node, t)
	}
}

func (b *Builder) attributesMerged(into Slot, t *tokenizer.Token) {
	if b.Positions {
		b.recordLateTag(t)
	}
	if b.Trace != nil {
		b.Trace.Grew(b.open.entries[into].node)
	}
	b.repairing(MergedAttributes, into, into)
}

// adopting comes before a round of the adoption agency.
func (b *Builder) adopting(formatting, furthestBlock Slot) {
	if b.Trace != nil {
		b.Trace.Adopting(b.open.entries[formatting].node, b.open.entries[furthestBlock].node)
	}
	b.repairing(Adoption, formatting, furthestBlock)
}

func (b *Builder) repairing(r Repair, outer, inner Slot) {
	if b.Watcher != nil {
		b.Watcher.Repairing(r, outer, inner)
	}
}

// sawEndTag is for </body> and </html>, after which their elements stay open.
func (b *Builder) sawEndTag(element Slot, t *tokenizer.Token) {
	if b.Positions {
		b.tree.Origin.Positions[b.open.entries[element].node].EndTag = t.Raw
	}
	if b.Watcher != nil {
		b.Watcher.EndTag(element)
	}
}

// closing comes before an element leaves the stack, if its class is watched.
func (b *Builder) closing(at Slot) {
	if b.Watcher != nil {
		b.Watcher.Closed(at)
		return
	}
	e := &b.open.entries[at]
	if b.Positions {
		b.recordEnd(e)
	}
	if b.Trace != nil {
		b.Trace.Closed(e.node)
	}
	if e.class&option != 0 && b.selects.states != nil {
		b.optionClosed(e)
	}
	b.queueCloseHook(e.node)
}

func (b *Builder) queueCloseHook(element tree.ID) {
	if b.WatchClosing && element != tree.Root {
		b.pause.Closed, b.interrupted = append(b.pause.Closed, element), true
	}
}
