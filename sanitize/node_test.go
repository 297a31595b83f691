package sanitize_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/sanitize"
)

func TestClean(t *testing.T) {
	const page = `<div id=outer onclick=x>a<!--c-->b<x-y>c</x-y><form>d</form><a href=#n id=n onclick=x></a><script>x</script></div><a href=#n>`
	doc, _ := namu.ParseString(page, namu.Positions())
	div := doc.Root().ElementByID("outer")
	const want = `<div id="outer" onclick="x">abc` + "\nd\n" + `<a href="#user-content-n" id="user-content-n"` + rel + `></a></div><a href="#n"></a>`
	if err := sanitize.UserContent().Clean(div); err != nil || doc.Body().InnerHTML() != want {
		t.Errorf("got %q, %v", doc.Body().InnerHTML(), err)
	}
	if count := len(slices.Collect(div.ChildNodes())); count != 2 {
		t.Errorf("the text is not merged: %d nodes", count)
	}
	if out, err := doc.LosslessHTML(); err != nil || strings.Count(string(out), "onclick") != 1 || !strings.HasSuffix(string(out), "<a href=#n>") {
		t.Errorf("written losslessly it is %q, %v", out, err)
	}
	for _, n := range []namu.Node{{}, div.FirstChild()} {
		if err := sanitize.UserContent().Clean(n); !errors.Is(err, namu.ErrKind) {
			t.Errorf("got %v", err)
		}
	}
}

func TestCleanReachesEverywhere(t *testing.T) {
	doc, _ := namu.ParseString(`<html onclick=x><div><template shadowrootmode=open><p onclick=x></template><template><script></script></template>`, namu.ShadowRoots())
	upper, _ := doc.CreateElementNS(sanitize.HTMLNamespace, "SCRIPT")
	_ = doc.Body().AppendChild(upper)
	_ = doc.Body().SetAttrNS("", "ONLOAD", "x")
	_ = doc.Body().SetAttrNS("urn:x", "onload", "x")
	const want = `<html><head></head><body><div><template shadowrootmode="open"><p></p></template><template></template></div></body></html>`
	if err := sanitize.Baseline().Clean(doc.Root()); err != nil || doc.HTML() != want {
		t.Errorf("got %q, %v", doc.HTML(), err)
	}
}

func TestSetHTML(t *testing.T) {
	doc, _ := namu.ParseString("<table><tr id=row><td>old</table>")
	row := doc.Root().ElementByID("row")
	err := sanitize.UserContent().SetHTML(row, "<td onclick=x>a<button>b</button><a href=#c name=c>")
	if got := row.InnerHTML(); err != nil || got != "<td>a\nb\n"+`<a href="#user-content-c" name="user-content-c"`+rel+"></a></td>" {
		t.Errorf("got %q, %v", got, err)
	}
	err = sanitize.Must(sanitize.UserContent().With(sanitize.MaxInput(1))).SetHTML(row, "ab")
	if _, ok := errors.AsType[*namu.LimitError](err); !ok || row.FirstChild().IsZero() {
		t.Errorf("past a limit: %q, %v", row.InnerHTML(), err)
	}
	if err := sanitize.UserContent().SetHTML(namu.Node{}, "a"); !errors.Is(err, namu.ErrKind) {
		t.Errorf("got %v", err)
	}
}

func TestParse(t *testing.T) {
	// The declaration comes so late that the parse starts over.
	page := "<p id=\xb3\xaa><a href=#\xb3\xaa></a>" + strings.Repeat("<!---->", 200) + "<meta charset=euc-kr><form>a</form>b<script>x</script>"
	doc, err := sanitize.UserContent().Parse(strings.NewReader(page), namu.Positions())
	if want := `<p id="user-content-나"><a href="#user-content-나"` + rel + "></a></p>a\nb"; err != nil || doc.Body().InnerHTML() != want {
		t.Fatalf("got %q, %v", doc.Body().InnerHTML(), err)
	}
	if name, _ := doc.Body().FirstChild().AttrSpans("id"); name.Start.Offset != 3 {
		t.Errorf("the id is at %v", name)
	}
	doc, _ = sanitize.Standard().Parse(strings.NewReader("<script>x</script>"), namu.Positions())
	if out, err := doc.LosslessHTML(); !errors.Is(err, namu.ErrNoSource) {
		t.Errorf("the source gets out as %q, %v", out, err)
	}
	doc, err = sanitize.Standard().Parse(strings.NewReader("<td class=a>b"), namu.Context("tr"))
	if err != nil || doc.HTML() != "<td>b</td>" {
		t.Errorf("got %q, %v", doc.HTML(), err)
	}
	if _, err := sanitize.Standard().Parse(strings.NewReader(""), namu.OnClose(func(namu.Node) error { return nil })); err == nil {
		t.Error("a hook is no error")
	}
}
