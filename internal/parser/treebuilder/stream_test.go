package treebuilder

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/testing/shapes"
)

// describeState lists all that steers the rules and the tokenizer.
func describeState(b *Builder) (parts []string) {
	parts = append(parts, b.Mode(), fmt.Sprint(b.lexer.State(), b.framesetOK, b.form != 0, b.templateModes))
	for _, at := range plainStack(&b.open) {
		e := &b.open.entries[at]
		parts = append(parts, fmt.Sprint(e.ns(), b.tree.Names.String(e.name()), b.open.find(e.key) == at, e.node == b.form))
	}
	for i := b.formatting.tail(); i != 0; i = b.formatting.entries[i].prev {
		parts = append(parts, fmt.Sprint(b.formatting.entries[i].name, b.formatting.entries[i].markers, b.isOpen(i)))
	}
	return parts
}

// The stream lets go of all that it can after each piece: source, attributes,
// names and numbers.
func TestStreamKeepsTheStateOfAWholeParse(t *testing.T) {
	var streamed Builder
	for seed := range rounds(10_000) {
		pieces, next := shapes.Soup(seed), 0
		store := tree.New(tree.Document)
		streamed.Reset(store, &Options{Streamed: true, Limits: Limits{Depth: 1000}})
		eachPiece(t, pieces, func(whole *Builder) error {
			store.Source += pieces[next]
			next++
			streamed.Extend(false, false)
			if pause := streamed.Run(); pause.Err != nil {
				return pause.Err
			}
			got, want := describeState(&streamed), describeState(whole)
			passed := streamed.lexer.Pending()
			streamed.Discard(passed)
			streamed.keepOpenNames()
			streamed.renumber()
			store.Source, store.Extra = strings.Clone(store.Source[passed:]), nil
			// A whole parse holds text in a table back until the next tag.
			if whole.mode != inTableText && !slices.Equal(got, want) {
				return fmt.Errorf("\n got %q\nwant %q", got, want)
			}
			return nil
		})
	}
}

func TestFollowCopiesAFragmentInATemplate(t *testing.T) {
	var first, second Builder
	store := tree.New(tree.Document)
	context := &Context{NS: tree.HTML, Name: name.Template}
	first.Reset(store, &Options{Streamed: true, Context: context, Limits: Limits{Depth: 10}})
	store.Source = "<tr><td><b>"
	first.Extend(false, false)
	first.Run()
	first.Discard(first.lexer.Pending())
	second.Follow(&first, tree.New(tree.Document), nil)
	if got, want := describeState(&second), describeState(&first); !slices.Equal(got, want) {
		t.Errorf("\n got %q\nwant %q", got, want)
	}
}
