package token

import (
	"slices"
	"strings"
	"testing"

	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
	"github.com/namu-html/namu/internal/parser/treebuilder"
	"github.com/namu-html/namu/internal/testing/shapes"
	"github.com/namu-html/namu/internal/testing/suite"
)

// piece is what two tokens must have in common. Adjacent text is one piece.
type piece struct {
	kind       Kind
	start, end int
}

func addPiece(pieces []piece, p piece) []piece {
	if n := len(pieces) - 1; n >= 0 && p.kind == Text && pieces[n].kind == Text && pieces[n].end == p.start {
		pieces[n].end = p.end
		return pieces
	}
	return append(pieces, p)
}

// parserPieces returns the tokens that are read while a whole tree is built.
func parserPieces(b *treebuilder.Builder, page string, scripting bool) (pieces []piece) {
	nodes := tree.New(tree.Document)
	b.Reset(nodes, &treebuilder.Options{Scripting: scripting})
	nodes.Source = page
	b.Extend(true, false)
	for t := &b.Lexer().Token; b.Lexer().Next() && t.Kind != tokenizer.EOF; b.Take() {
		pieces = addPiece(pieces, piece{Kind(t.Kind), int(t.Raw.Start), int(t.Raw.End)})
	}
	return pieces
}

func checkAgainstParser(t *testing.T, b *treebuilder.Builder, page string, scripting bool) {
	t.Helper()
	var opts []Option
	if scripting {
		opts = append(opts, Scripting())
	}
	var got []piece
	for token, err := range FromString(page, opts...).All() {
		if err != nil {
			t.Fatalf("%q: %v", page, err)
		}
		if span := token.Span(); token.Kind() != Dropped {
			got = addPiece(got, piece{token.Kind(), span.Start.Offset, span.End.Offset})
		}
	}
	if want := parserPieces(b, page, scripting); !slices.Equal(got, want) {
		t.Fatalf("%q:\n got %v\nwant %v", page, got, want)
	}
}

func TestSuitesAgreeWithTheParser(t *testing.T) {
	var b treebuilder.Builder
	for _, c := range slices.Concat(suite.TreeCases(t), suite.Cases(t, "conformance/others/*.dat")) {
		for _, scripting := range c.Scripting {
			checkAgainstParser(t, &b, strings.ToValidUTF8(strings.TrimPrefix(c.Input, "\uFEFF"), "?"), scripting)
		}
	}
}

func TestSoupAgreesWithTheParser(t *testing.T) {
	var b treebuilder.Builder
	count := uint64(200_000)
	if testing.Short() {
		count = 5000
	}
	for seed := range count {
		checkAgainstParser(t, &b, strings.Join(shapes.Soup(seed), ""), seed%2 == 0)
	}
}
