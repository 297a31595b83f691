package compare

import (
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/nethtml"
)

const migratingPage = `<!DOCTYPE html><title>t</title><div id=1 class="a b">x &amp; y<!--c--><a class=a href=/p id=2>one <b id=3>two</b></a>` +
	`<ul id=4 class="b c a"><li id=5><a href="" id=6>z</a> <li id=7>w</ul></div><table id=8><tr id=9><td id=10>v</table><i id=other></i>`

// guideRow does the same through goquery and namu. The results, and the documents afterwards, must be equal.
type guideRow struct {
	peer func(s, other *goquery.Selection) any
	namu func(n, other namu.Node) any
}

type selection = *goquery.Selection

func peerLabels(s selection) (labels []string) {
	for _, n := range s.Nodes {
		labels = append(labels, n.Data)
	}
	return labels
}

func namuLabels(nodes ...namu.Node) (labels []string) {
	for _, n := range nodes {
		if !n.IsZero() && n.Kind() != namu.DocumentNode {
			labels = append(labels, n.Name()+n.Data())
		}
	}
	return labels
}

func allLabels(nodes iter.Seq[namu.Node]) []string { return namuLabels(slices.Collect(nodes)...) }

func listOf(values ...any) any { return values }

// changed stands for goquery's lack of errors.
func changed(selection) any { return nil }

var anchors = namu.MustCompile("a")

// The keys are the first cells of the table in docs/migrating.md, without their backticks.
var guideRows = map[string]guideRow{
	`s.Find("a").Each(f)`: {
		func(s, _ selection) any {
			return s.Find("a").Map(func(_ int, a selection) string { return a.Nodes[0].Data })
		},
		func(n, _ namu.Node) any { return allLabels(n.QueryAll(anchors)) },
	},
	`s.Find("a").Nodes`: {
		func(s, _ selection) any { return listOf(peerLabels(s.Find("div a, li")), nil) },
		func(n, _ namu.Node) any {
			nodes, err := n.QuerySelectorAll("div a, li")
			return listOf(namuLabels(nodes...), err)
		},
	},
	`s.Find("a").First()`: {
		func(s, _ selection) any {
			return listOf(s.Find("a").First().AttrOr("id", ""), s.Find("a").Length() == 0)
		},
		func(n, _ namu.Node) any { return listOf(n.Query(anchors).Attr("id"), n.Query(anchors).IsZero()) },
	},
	`s.Is("a"), s.Closest("a")`: {
		func(s, _ selection) any { return listOf(s.Is("a"), s.Closest("a").AttrOr("id", "")) },
		func(n, _ namu.Node) any { return listOf(n.Matches(anchors), n.Closest(anchors).Attr("id")) },
	},
	`s.Children(), s.Contents()`: {
		func(s, _ selection) any { return listOf(peerLabels(s.Children()), peerLabels(s.Contents())) },
		func(n, _ namu.Node) any { return listOf(allLabels(n.Children()), allLabels(n.ChildNodes())) },
	},
	`s.Next(), s.Prev()`: {
		func(s, _ selection) any { return listOf(peerLabels(s.Next()), peerLabels(s.Prev())) },
		func(n, _ namu.Node) any {
			return listOf(namuLabels(n.NextElementSibling()), namuLabels(n.PreviousElementSibling()))
		},
	},
	`s.Parent(), s.Parents()`: {
		func(s, _ selection) any {
			return listOf(peerLabels(s.Parent()), peerLabels(s.Parents()), s.Parents().Length()+1)
		},
		func(n, _ namu.Node) any {
			return listOf(namuLabels(n.Parent()), allLabels(n.Ancestors()), len(slices.Collect(n.Ancestors())))
		},
	},
	`goquery.NodeName(s)`: {
		func(s, _ selection) any {
			return listOf(goquery.NodeName(s), goquery.NodeName(s.Contents()) == "#text")
		},
		func(n, _ namu.Node) any { return listOf(n.Name(), n.FirstChild().Kind() == namu.TextNode) },
	},
	`s.Text()`: {func(s, _ selection) any { return s.Text() }, func(n, _ namu.Node) any { return n.TextContent() }},
	`s.Attr("href"), s.AttrOr("href", "")`: {
		func(s, _ selection) any { return listOf(listOf(s.Attr("href")), s.AttrOr("href", "")) },
		func(n, _ namu.Node) any { return listOf(listOf(n.LookupAttr("href")), n.Attr("href")) },
	},
	`s.Html(), goquery.OuterHtml(s)`: {
		func(s, _ selection) any { return listOf(listOf(s.Html()), listOf(goquery.OuterHtml(s))) },
		func(n, _ namu.Node) any { return listOf(listOf(n.InnerHTML(), nil), listOf(n.OuterHTML(), nil)) },
	},
	`SetAttr, RemoveAttr, HasClass, Remove, Clone`: {
		func(s, other selection) any {
			other.AppendSelection(s.SetAttr("id", "<&>").SetAttr("x", "").RemoveAttr("x").Clone())
			return listOf(s.Remove().HasClass("b"), nil)
		},
		func(n, other namu.Node) any {
			err := errors.Join(n.SetAttr("id", "<&>"), n.SetAttr("x", ""))
			n.RemoveAttr("x")
			n.Remove()
			return listOf(n.HasClass("b"), errors.Join(err, other.AppendChild(n.Clone())))
		},
	},
	`AddClass, RemoveClass, ToggleClass`: {
		func(s, _ selection) any {
			return changed(s.AddClass("d a", "e").RemoveClass("b").ToggleClass("c", "f"))
		},
		func(n, _ namu.Node) any {
			return errors.Join(n.AddClass("d a", "e"), n.RemoveClass("b"), n.ToggleClass("c", "f"))
		},
	},
	`s.RemoveClass()`: {
		func(s, _ selection) any { return changed(s.RemoveClass()) },
		func(n, _ namu.Node) any { n.RemoveAttr("class"); return nil },
	},
	`s.SetText(t), s.Empty()`: {
		func(s, _ selection) any { return listOf(s.SetText("<b>&").Text(), changed(s.Empty()), nil) },
		func(n, _ namu.Node) any {
			err := n.SetTextContent("<b>&")
			return listOf(n.TextContent(), n.SetTextContent(""), err)
		},
	},
	`s.SetHtml(h), s.ReplaceWithHtml(h)`: {
		func(s, _ selection) any {
			return listOf(peerLabels(s.SetHtml("<td>a<p>").Contents()), changed(s.ReplaceWithHtml("<tr><td>b")), nil)
		},
		func(n, _ namu.Node) any {
			err := n.SetInnerHTML("<td>a<p>")
			return listOf(allLabels(n.ChildNodes()), n.SetOuterHTML("<tr><td>b"), err)
		},
	},
	`BeforeHtml, PrependHtml, AppendHtml, AfterHtml`: {
		func(s, _ selection) any {
			return changed(s.BeforeHtml("<td>0<u>").PrependHtml("<td>1<u>").AppendHtml("<td>2<u>").AfterHtml("<td>3<u>"))
		},
		func(n, _ namu.Node) any {
			var err error
			for where := namu.BeforeBegin; where <= namu.AfterEnd; where++ {
				err = errors.Join(err, n.InsertAdjacentHTML(where, fmt.Sprintf("<td>%d<u>", where)))
			}
			return err
		},
	},
	`s.AppendSelection(o)`: {
		func(s, other selection) any { return changed(s.AddSelection(s.Parent()).AppendSelection(other)) },
		func(n, other namu.Node) any {
			return errors.Join(n.AppendChild(other.Clone()), n.Parent().AppendChild(other))
		},
	},
	`s.WrapSelection(o)`: {
		func(s, other selection) any { return changed(s.WrapSelection(other)) },
		func(n, other namu.Node) any { return n.Wrap(other.Clone()) },
	},
	`s.Contents().Unwrap()`: {
		func(s, _ selection) any { return changed(s.Contents().Unwrap()) },
		func(n, _ namu.Node) any { return n.Unwrap() },
	},
}

func bothDocuments(t *testing.T, page string) (*goquery.Document, *namu.Document) {
	t.Helper()
	peer, peerErr := goquery.NewDocumentFromReader(strings.NewReader(page))
	doc, err := namu.ParseString(page)
	if err := errors.Join(err, peerErr); err != nil {
		t.Fatal(err)
	}
	return peer, doc
}

// renderedSorted writes a tree with its attributes by name, since x/net/html reorders some.
func renderedSorted(t *testing.T, root *html.Node) string {
	t.Helper()
	for n := range root.Descendants() {
		slices.SortFunc(n.Attr, func(a, b html.Attribute) int { return strings.Compare(a.Key, b.Key) })
	}
	var out strings.Builder
	if err := html.Render(&out, root); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestEachRowOfTheMigrationGuide(t *testing.T) {
	guide, err := os.ReadFile("../docs/migrating.md")
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(guide), "| goquery | namu |\n| --- | --- |\n")
	table, _, _ = strings.Cut(table, "\n\n")
	lines := strings.Split(strings.ReplaceAll(table, "`", ""), "\n")
	if len(lines) != len(guideRows) {
		t.Errorf("the guide has %d rows, and the test %d", len(lines), len(guideRows))
	}
	for _, line := range lines {
		key, _, _ := strings.Cut(strings.TrimPrefix(line, "| "), " | ")
		row, ok := guideRows[key]
		if !ok {
			t.Errorf("%s has no test", key)
			continue
		}
		for id := 1; id <= 10; id++ {
			peer, doc := bothDocuments(t, migratingPage)
			want := fmt.Sprint(row.peer(peer.Find(fmt.Sprintf("[id='%d']", id)), peer.Find("#other")))
			got := fmt.Sprint(row.namu(doc.Root().ElementByID(fmt.Sprint(id)), doc.Root().ElementByID("other")))
			if got != want {
				t.Errorf("%s on element %d: got %s, want %s", key, id, got, want)
			}
			if got, want := renderedSorted(t, nethtml.ToNode(doc.Root())), renderedSorted(t, peer.Nodes[0]); got != want {
				t.Errorf("%s on element %d:\n got %s\nwant %s", key, id, got, want)
			}
		}
	}
}

func TestTheDifferencesThatTheMigrationGuideNames(t *testing.T) {
	matches := func(css string) guideRow {
		return guideRow{func(s, _ selection) any { return s.Is(css) }, func(n, _ namu.Node) any { return n.Matches(namu.MustCompile(css)) }}
	}
	for _, c := range []struct {
		body, peer, namu string
		guideRow
	}{
		{"<p id=n> </p>", "true", "false", matches(":empty")},
		{"<a id=n href=x>", "true", "false", matches(":enabled")},
		{"<p id=n><br>&nbsp;'", "[<br/>\u00a0&#39; <nil>]", "<br>&nbsp;'", guideRow{
			func(s, _ selection) any { return listOf(s.Html()) }, func(n, _ namu.Node) any { return n.InnerHTML() },
		}},
		{"<p id=n class=a>", "[ false]", "[<nil> [ true]]", guideRow{
			func(s, _ selection) any { return listOf(s.RemoveClass("a").Attr("class")) },
			func(n, _ namu.Node) any { return listOf(n.RemoveClass("a"), listOf(n.LookupAttr("class"))) },
		}},
		{"<b id=other><i></i></b><p id=n>", "[i]", "[<nil> b]", guideRow{
			func(s, other selection) any { return peerLabels(s.WrapSelection(other).Parent()) },
			func(n, other namu.Node) any { return listOf(n.Wrap(other.Clone()), n.Parent().Name()) },
		}},
		{"<p id=n>", "[[] [body]]", "[<nil> []]", guideRow{
			func(s, _ selection) any { return listOf(peerLabels(s.Contents().Unwrap()), peerLabels(s.Parent())) },
			func(n, _ namu.Node) any { return listOf(n.Unwrap(), namuLabels(n.Parent())) },
		}},
	} {
		peer, doc := bothDocuments(t, c.body)
		if got := fmt.Sprint(c.guideRow.peer(peer.Find("#n"), peer.Find("#other"))); got != c.peer {
			t.Errorf("%s: goquery gives %s", c.body, got)
		}
		if got := fmt.Sprint(c.guideRow.namu(doc.Root().ElementByID("n"), doc.Root().ElementByID("other"))); got != c.namu {
			t.Errorf("%s: namu gives %s", c.body, got)
		}
	}
}
