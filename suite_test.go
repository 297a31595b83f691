package namu

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/testing/suite"
	"github.com/namu-html/namu/internal/write/serialize"
)

func dumped(doc *Document) string { return dumpedBelow(doc, tree.Root) }

func dumpedBelow(doc *Document, id tree.ID) string {
	return string(serialize.AppendDump(nil, doc.tree(), id))
}

func parseChunks(tb testing.TB, chunks []string, peek bool, opts ...Option) *Document {
	tb.Helper()
	p := NewParser(opts...)
	for _, chunk := range chunks {
		if _, err := p.Write([]byte(chunk)); err != nil {
			tb.Fatal(err)
		}
		if peek {
			p.Document()
		}
	}
	if err := p.Close(); err != nil {
		tb.Fatal(err)
	}
	return p.Document()
}

func TestTreeSuite(t *testing.T) {
	cases := suite.TreeCases(t)
	for _, c := range cases {
		for _, scripting := range c.Scripting {
			opts := []Option{Encoding("utf-8")}
			if scripting {
				opts = append(opts, Scripting())
			}
			if c.Context != "" {
				opts = append(opts, Context(c.Context))
			}
			splits := suite.Splits(c.Input)
			if testing.Short() {
				splits = [][]string{splits[0], splits[len(splits)-1]}
			}
			for i, chunks := range splits {
				// Errors, positions and looking between chunks must not change the tree.
				if i == len(splits)-1 {
					opts = append(opts, Errors())
				}
				if got := dumped(parseChunks(t, chunks, i%2 == 1, opts...)); got != c.Tree {
					t.Errorf("%s, scripting %v, %q:\n got\n%swant\n%s", c.Name, scripting, chunks, got, c.Tree)
					break
				}
			}
		}
	}
	t.Logf("%d cases", len(cases))
}

func TestEncodingSuite(t *testing.T) {
	for _, c := range suite.Cases(t, "conformance/encoding/*.dat") {
		splits := suite.Splits(c.Input)
		for _, chunks := range [][]string{splits[0], splits[len(splits)-1]} {
			if got := parseChunks(t, chunks, false, AsDeclared()).Encoding(); !strings.EqualFold(got, c.Encoding) {
				t.Errorf("%s in %d chunks: got %s, want %s", c.Name, len(chunks), got, c.Encoding)
			}
		}
	}
}

func TestCorpus(t *testing.T) {
	expected := suite.Expectations(t)
	random := rand.New(rand.NewPCG(1, 2))
	for i, page := range suite.Pages(t) {
		if testing.Short() && i%16 != 0 {
			continue
		}
		var chunks []string
		for rest := string(page.Data); rest != ""; {
			n := min(len(rest), 1+random.IntN(1<<random.IntN(14)))
			chunks, rest = append(chunks, rest[:n]), rest[n:]
		}
		whole, err := ParseBytes(page.Data)
		if err != nil {
			t.Fatal(err)
		}
		want := expected[page.Name]
		for how, doc := range map[string]*Document{"whole": whole, "in chunks": parseChunks(t, chunks, i%2 == 0, Errors())} {
			if suite.Digest(dumped(doc)) != want.Tree {
				t.Errorf("%s %s: another tree", page.Name, how)
			}
			if suite.Digest(doc.DocumentElement().OuterHTML()+"\n") != want.HTML {
				t.Errorf("%s %s: other HTML", page.Name, how)
			}
			// The list says UTF-8 for an undeclared ASCII page.
			if doc.Encoding() != want.Encoding && (doc.tree().Origin.Declared || doc.EncodingDoubt() != "") {
				t.Errorf("%s %s: read as %s, want %s", page.Name, how, doc.Encoding(), want.Encoding)
			}
		}
	}
}
