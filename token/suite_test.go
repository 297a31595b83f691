package token

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sort"
	"strings"
	"testing"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/testing/suite"
)

func TestTreeSuiteSplitAtEveryByte(t *testing.T) {
	for i, c := range suite.TreeCases(t) {
		if !testing.Short() || i%8 == 0 {
			checkSplits(t, c.Input)
		}
	}
}

// disagreement describes the first node that the parser made from other tokens, or returns "".
func disagreement(doc *namu.Document, tokens []copied) string {
	at := func(span namu.Span) copied {
		return tokens[sort.Search(len(tokens)-1, func(i int) bool { return tokens[i].span.End.Offset > span.Start.Offset })]
	}
	storage, _ := tree.Open(doc.Root())
	for n := range doc.Root().Descendants() {
		_, id := tree.Open(n)
		if storage.Position(id).Flags&(tree.Copied|tree.Scattered) != 0 {
			continue
		}
		token := at(n.Span())
		agrees := true
		switch n.Kind() {
		case namu.TextNode: // the parser drops leading space in some modes, and NULs
			agrees = token.kind == Text && token.span.End.Offset >= n.Span().End.Offset &&
				(strings.Contains(token.data, n.Data()) || strings.Contains(token.data, "\x00"))
		case namu.CommentNode:
			agrees = token.kind == Comment && token.span == n.Span() && token.data == n.Data()
		case namu.ElementNode:
			if span := n.StartTagSpan(); !span.IsZero() {
				agrees = token.span == span && isTagOf(n, token)
			}
			if span := n.EndTagSpan(); agrees && !span.IsZero() {
				token = at(span)
				agrees = token.kind == EndTag && token.span == span
			}
		}
		if !agrees {
			return fmt.Sprintf("%.80q at %v came from %.80q", n.OuterHTML(), n.Span(), token.raw)
		}
	}
	return ""
}

func isTagOf(n namu.Node, token copied) bool {
	name, details := strings.ToLower(n.Name()), ""
	for key, value := range n.Attrs() {
		details += fmt.Sprintf(" %s=%q", key, value)
	}
	tagDetails := strings.TrimSuffix(token.details, " /")
	if name == "html" || name == "body" { // later tags add to them
		details = details[:min(len(details), len(tagDetails))]
	}
	return token.kind == StartTag && strings.EqualFold(details, tagDetails) &&
		(token.name == name || token.name == "image" && name == "img")
}

func TestCorpusAgreesWithTheParser(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i, page := range suite.Pages(t) {
		if testing.Short() && i%16 != 0 {
			continue
		}
		doc, err := namu.ParseBytes(page.Data, namu.Positions())
		if err != nil {
			t.Fatal(err)
		}
		var chunks []string
		for rest := string(page.Data); rest != ""; {
			n := min(len(rest), 1+random.IntN(1<<random.IntN(18)))
			chunks, rest = append(chunks, rest[:n]), rest[n:]
		}
		z := New(chunked(chunks))
		tokens := mustCollect(t, z)
		if z.Encoding() != doc.Encoding() || z.EncodingDoubt() != doc.EncodingDoubt() {
			t.Errorf("%s: %s (%s), but the parser has %s (%s)", page.Name, z.Encoding(), z.EncodingDoubt(), doc.Encoding(), doc.EncodingDoubt())
		} else if problem := disagreement(doc, tokens); problem != "" {
			t.Errorf("%s: %s", page.Name, problem)
		}
		if joinOriginals(tokens) != string(page.Data) {
			t.Errorf("%s: the originals are not the page", page.Name)
		}
		if i%8 == 0 && !slices.Equal(tokens, mustCollect(t, FromBytes(page.Data))) {
			t.Errorf("%s: chunks change the tokens", page.Name)
		}
	}
}
