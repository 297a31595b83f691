package render_test

import (
	"errors"
	"io"
	"testing"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/render"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func parse(t *testing.T, markup string, opts ...namu.Option) *namu.Document {
	t.Helper()
	doc, err := namu.ParseString(markup, opts...)
	check(t, err)
	return doc
}

// subject returns the element with the id x, or else the body.
func subject(t *testing.T, markup string) namu.Node {
	t.Helper()
	doc := parse(t, "<!DOCTYPE html><body>"+markup, namu.ShadowRoots())
	if n := doc.Root().Query(namu.MustCompile("#x")); !n.IsZero() {
		return n
	}
	return doc.Body()
}

// examples are pairs of markup and what it should give.
type examples [][2]string

func (e examples) run(t *testing.T, convert func(namu.Node) string) {
	t.Helper()
	for _, pair := range e {
		if got := convert(subject(t, pair[0])); got != pair[1] {
			t.Errorf("%s:\n got %q\nwant %q", pair[0], got, pair[1])
		}
	}
}

func TestInnerTextOfBlocksAndLines(t *testing.T) {
	examples{
		{"<h1>a</h1><p>b<br>c</p><div>d</div>e", "a\n\nb\nc\n\nd\ne"},
		{" a \n <b> b </b> <i></i> c ", "a b c"},
		{"a&nbsp; b\fc", "a\u00a0 b\fc"},
		{"<pre>\n a\n\n  b </pre>c", " a\n\n  b \nc"},
		{"<table><caption>t<tr><td>a<td><td> b <tr><td>c</table>", "t\na\t\tb\nc"},
		{"<table><thead><tr><td>a<tbody><tfoot><tr><td>b<td hidden>c</table>", "a\nb"},
		{"a <img> b<button> c </button>d", "a  bcd"},
		{"a <img align=left> b", "a \nb"},
		{"a <img align=left> <br>b", "a\n\nb"},
		{"a<select><optgroup><option> b <i>c</i></optgroup>no</select>d", "a\nb c\nd"},
		{"a<svg><path/><switch><g requiredExtensions=x /><text>b</text><text>no</text></switch></svg>", "a\nb"},
		{"a<svg><g><path/></g></svg>b", "ab"},
		{"<math><mi>x</mi><mi>sin</mi><mi mathvariant=normal>y</mi></math>", "𝑥\nsin\ny"},
		{"<q> a </q>", " a "},
		{"a\u200b\nb", "a\u200bb"},
		{"<ruby>漢<rp>(<rt>kan<rp>)</ruby>", "漢kan"},
		{"<svg><title>no</title><text>a<tspan>b</tspan></text><text>c</text></svg>", "ab\nc"},
	}.run(t, render.InnerText)
}

func TestInnerTextLeavesOutWhatIsHidden(t *testing.T) {
	examples{
		{"a<script>no</script><style>no</style><template>no</template><!--no-->b", "ab"},
		{"a<span hidden>no</span><dialog>no</dialog><span popover>no</span>b", "ab"},
		{"<textarea>no</textarea><video>no</video><iframe>no</iframe>", ""},
		{"<details>no<summary>a</summary><summary>no</summary></details><details open>b</details>", "a\nb"},
		{"<div hidden=until-found>no</div><p hidden style='display:block'>a", "a"},
		{"<noscript>a</noscript><canvas>b</canvas>", "ab"},
		{"<div><template shadowrootmode=open><slot name=s></slot></template>no<b slot=s>a</b></div>", "a"},
		{"<style>.h { display: none }</style><p class=h>a", ""},
	}.run(t, render.InnerText)
}

func TestInnerTextHeedsStyleAttributes(t *testing.T) {
	examples{
		{"a<b style='DISPLAY : None'>no</b>", "a"},
		{"a<b style='display:none!important;display:inline'>no</b>", "a"},
		{"a<b style='display:none;display:nonsense'>no</b>", "a"},
		{"a<b style='display:/*;*/none'>no</b>", "a"},
		{`a<b style='background:url(x;display:none;);content:";display:none;"'>b</b>`, "ab"},
		{"a<b style='display:none;display:revert'>b</b><div style='display:initial'>c</div>", "abc"},
		{"a<b style='display:inline flex'><i>b</i><i>c</i></b>", "a\nb\nc"},
		{"a<b style='position:fixed'>b</b><b style='float:none'>c</b>", "a\nb\nc"},
		{"<b style='visibility:hidden'>no<i style='visibility:visible'>a</i></b>", "a"},
		{"<div style='white-space:pre-line'>a  b \n c</div>", "a b\nc"},
		{"<pre style='white-space:normal'>a\n b</pre>", "a b"},
		{"<p style='text-transform:uppercase'>maß <i lang=tr-TR>i</i>", "MASS İ"},
		{"<p style='text-transform:capitalize'>it's o<b>ne</b> two-fold", "It's One Two-Fold"},
		{"<div style='display:table'><i style='display:table-cell'>a</i> <i style='display:table-cell'>b</i></div>", "a\tb"},
	}.run(t, render.InnerText)
}

func TestInnerTextOfAPart(t *testing.T) {
	examples{
		{"<pre><b id=x> a  b</b></pre>", " a  b"},
		{"a<b id=x> b </b>c", " b "},
		{"<p><b id=x> b </b></p>", "b"},
		{"<div hidden><p id=x> a <br>b</div>", " a b"},
		{"<table><tr><td id=x>a<td>b</table>", "a"},
	}.run(t, render.InnerText)
}

func TestAnyNodeCanBeRendered(t *testing.T) {
	doc := parse(t, "<!DOCTYPE html><title>no</title><!--no--><p>a  b<template><p>c<p>d</template>")
	text := doc.Body().FirstChild().FirstChild()
	for _, c := range []struct {
		node           namu.Node
		text, markdown string
	}{
		{namu.Node{}, "", ""},
		{doc.Doctype(), "", ""},
		{doc.Head().LastChild(), "", ""},
		{doc.Root(), "a b", "a b\n"},
		{text, "a b", "a b\n"},
		{text.NextSibling().Content(), "c\n\nd", "c\n\nd\n"},
	} {
		if got := render.Text(c.node); got != c.text {
			t.Errorf("Text of %v = %q, want %q", c.node.Kind(), got, c.text)
		}
		if got := markdown(t)(c.node); got != c.markdown {
			t.Errorf("Markdown of %v = %q, want %q", c.node.Kind(), got, c.markdown)
		}
		if got := render.Pretty(c.node); (got == "") != c.node.IsZero() {
			t.Errorf("Pretty of %v = %q", c.node.Kind(), got)
		}
	}
}

func TestTextSeesChanges(t *testing.T) {
	n := subject(t, "<div><b id=x>a  b</b></div>")
	before := render.Text(n)
	check(t, n.Parent().SetAttr("style", "white-space:pre"))
	if after := render.Text(n); before != "a b" || after != "a  b" {
		t.Errorf("got %q and then %q", before, after)
	}
}

func TestWritersReportErrors(t *testing.T) {
	r, w := io.Pipe()
	check(t, r.Close())
	n := subject(t, "a")
	for _, err := range []error{render.WriteText(w, n), render.WriteMarkdown(w, n), render.WritePretty(w, n)} {
		if !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("got %v, want the writer's error", err)
		}
	}
}
