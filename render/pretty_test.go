package render_test

import (
	"testing"

	"github.com/namu-html/namu/render"
)

func TestPretty(t *testing.T) {
	examples{
		{"<ul id=x><li>a<li><p>b</ul>", "<ul id=\"x\">\n  <li>a</li>\n  <li>\n    <p>b</p>\n  </li>\n</ul>"},
		{"<p id=x><b>a</b><i>b</i> c<br>d", "<p id=\"x\"><b>a</b><i>b</i> c<br>d</p>"},
		{"<p id=x>\n\n\t\ta\n      b\n\t</p>", "<p id=\"x\">\n  a\n  b\n</p>"},
		{"<div id=x>a<div hidden>b</div>c<hr></div>", "<div id=\"x\">\n  a<div hidden=\"\">b</div>c\n  <hr>\n</div>"},
		{"<div id=x>a<img align=left>b</div>", "<div id=\"x\">\n  a<img align=\"left\">b\n</div>"},
		{"<div id=x><pre>\n\n a\n</pre><script>\n f()</script></div>",
			"<div id=\"x\">\n  <pre>\n\n a\n</pre>\n  <script>\n f()</script>\n</div>"},
		{"<div id=x style=white-space:pre><p>a</div>", "<div id=\"x\" style=\"white-space:pre\"><p>a</p></div>"},
		{"<ul id=x><li style=display:inline>a<li style=display:inline>b</ul>",
			"<ul id=\"x\"><li style=\"display:inline\">a</li><li style=\"display:inline\">b</li></ul>"},
	}.run(t, render.Pretty)
}

func TestPrettyDocumentsReadBack(t *testing.T) {
	for _, page := range []string{
		"<!DOCTYPE html><!--a--><title> t </title><p>a<table><col><tr><td>b</table>",
		"<body style=white-space:pre>a",
		"<body hidden>a<p>b",
		"<html style=white-space:pre>a",
		"<div><plaintext>a",
		"<frameset><frame></frameset>",
		"a<template><p>b</template><textarea>\n\n c</textarea><svg><text>d\n e</text></svg>",
	} {
		doc := parse(t, page)
		once := render.Pretty(doc.Root())
		back := parse(t, once)
		if got, want := render.InnerText(back.Body()), render.InnerText(doc.Body()); got != want {
			t.Errorf("%q as %q has the text %q, want %q", page, once, got, want)
		}
		if twice := render.Pretty(back.Root()); twice != once {
			t.Errorf("%q is first %q and then %q", page, once, twice)
		}
	}
}
