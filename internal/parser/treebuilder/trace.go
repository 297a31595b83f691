package treebuilder

import (
	"slices"

	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
)

// Tracer is told of each thing that the builder does, as it happens. It needs
// Positions, and a tree that nobody else changes.
type Tracer interface {
	Start(b *Builder, t *tree.Tree)
	// Token and TokenDone enclose the work for one token.
	Token(t *tokenizer.Token)
	TokenDone()
	// Rules names the insertion mode, or foreign content, that gets the token next.
	Rules(name string)

	Moved(node tree.ID) // into the tree, or out of it
	Grew(node tree.ID)  // by text or attributes
	Closed(element tree.ID)
	// Adopting starts a round of the adoption agency.
	Adopting(formatting, furthestBlock tree.ID)
}

func (b *Builder) traceRules(name string) {
	if b.Trace != nil {
		b.Trace.Rules(name)
	}
}

var modeNames = [...]string{
	initial: "initial", beforeHTML: "before html", beforeHead: "before head", inHead: "in head",
	inHeadNoscript: "in head noscript", afterHead: "after head", inBody: "in body", inText: "text",
	inTable: "in table", inTableText: "in table text", inCaption: "in caption", inColumnGroup: "in column group",
	inTableBody: "in table body", inRow: "in row", inCell: "in cell", inTemplate: "in template",
	afterBody: "after body", inFrameset: "in frameset", afterFrameset: "after frameset",
	afterAfterBody: "after after body", afterAfterFrameset: "after after frameset",
}

// Mode returns the standard's name for the insertion mode.
func (b *Builder) Mode() string { return modeNames[b.mode] }

// TokenizerState returns the state in which the next token starts.
func (b *Builder) TokenizerState() tokenizer.State { return b.lexer.State() }

// SkipsNewline reports whether a line break that comes next is dropped.
func (b *Builder) SkipsNewline() bool { return b.skipNewline }

// OpenElements returns the innermost n open elements, outermost first, and how many there are in all.
func (b *Builder) OpenElements(n int) (elements []tree.ID, depth int) {
	elements = make([]tree.ID, min(n, b.open.depth))
	for i, at := len(elements)-1, b.open.top; i >= 0; i, at = i-1, b.open.entries[at].below {
		elements[i] = b.open.entries[at].node
	}
	return elements, b.open.depth
}

// ActiveFormatting returns the last n active formatting elements, with 0 for a
// marker, and whether there are more.
func (b *Builder) ActiveFormatting(n int) (elements []tree.ID, more bool) {
	list := &b.formatting
	i, markers := list.tail(), list.markers
	for len(elements) < n && (i != 0 || markers > 0) {
		if e := &list.entries[i]; i != 0 && e.markers == markers {
			elements, i = append(elements, e.node), e.prev
		} else {
			elements, markers = append(elements, 0), markers-1
		}
	}
	slices.Reverse(elements)
	return elements, i != 0 || markers > 0
}
