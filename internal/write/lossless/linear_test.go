package lossless_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/write/lossless"
)

// cost returns the bytes that writing a document parses and allocates.
func cost(t *testing.T, doc *namu.Document) (parsed, allocated int) {
	t.Helper()
	lossless.CountParsed(t, &parsed)
	// Two collections empty the pools, so that no run inherits another's scratch memory.
	runtime.GC()
	runtime.GC()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	if _, err := doc.LosslessHTML(); err != nil {
		t.Fatal(err)
	}
	runtime.ReadMemStats(&after)
	return parsed, int(after.TotalAlloc - before.TotalAlloc)
}

func TestCostIsLinear(t *testing.T) {
	if testing.Short() {
		t.Skip("pools drop memory at random under the race detector")
	}
	const size = 20_000
	for _, c := range []editCase{
		{name: "deep", input: "<div>", selector: "div", edit: rename("section")},
		{name: "deep and misnested", input: "<b><i><div></b>", selector: "div > b", edit: setAttr("id", "x")},
		{name: "reversed", input: "<p>a</x>", selector: "p", edit: moveFirst},
		{name: "scattered text", input: "a</x>", selector: "body", edit: replace("aa", "b")},
		{name: "strays of a table", input: "<table>a<br><tr>b</table>", selector: "tr", edit: remove},
		{name: "late tags", input: "<body a><br>", selector: "body", edit: removeAttr("a")},
		{name: "clones", input: "<p><b>a<p>b</b>", selector: "p:nth-child(odd) b", edit: unwrap},
	} {
		t.Run(c.name, func(t *testing.T) {
			var allocated [2]int
			for i, size := range []int{size, 10 * size} {
				doc := c.edited(t, size)
				var parsed int
				if parsed, allocated[i] = cost(t, doc); parsed > 12*size {
					t.Errorf("%d bytes were parsed for a page of %d", parsed, size)
				}
			}
			if allocated[1] > 20*allocated[0] || allocated[1] > 400*10*size {
				t.Errorf("allocated %d bytes for a page of %d, and %d for ten times that", allocated[0], size, allocated[1])
			}
		})
	}
}

// edited returns a page of this size that repeats the input, with the edit made.
func (c editCase) edited(t *testing.T, size int) *namu.Document {
	t.Helper()
	return c.apply(t, parse(t, strings.Repeat(c.input, size/len(c.input))))
}

// Each unclosed i here takes a repair of its own, and there are more of them than attempts.
func TestAttemptsRunOut(t *testing.T) {
	if testing.Short() {
		t.Skip("it parses a page 200 times")
	}
	const count = 300
	c := editCase{input: "<div><p><I>a</p><div></div></div></i><HR>", selector: "div div", edit: setText("b")}
	doc := c.edited(t, count*len(c.input))
	if parsed, _ := cost(t, doc); parsed < 100*count*len(c.input) || parsed > 250*count*len(c.input) {
		t.Errorf("%d bytes were parsed", parsed)
	}
	out, _ := doc.LosslessHTML()
	if strings.Count(string(out), "<I>") != count || strings.Count(string(out), "<HR>") != count || !sameTree(doc, parse(t, string(out))) {
		t.Errorf("got %.200q", out)
	}
}

func TestEditsInsideATagOrTextParseNothing(t *testing.T) {
	const page = `<!doctype html><meta charset=utf-8><title>a</title><body><p><a href=x>é</a> <b id=i>b</b><svg><use href=a /></svg></p>`
	for _, c := range []editCase{
		{selector: "a, b, body", edit: setAttr("title", "é")},
		{selector: "a, b", edit: all(removeAttr("id"), removeAttr("href"))},
		{selector: "use", edit: setAttr("href", "#b")},
		{selector: "title, a", edit: setText("<new>")},
		{selector: "b", edit: replace("b", "c")},
	} {
		if parsed, _ := cost(t, c.apply(t, parse(t, page))); parsed > 0 {
			t.Errorf("an edit of %s parsed %d bytes", c.selector, parsed)
		}
	}
}
