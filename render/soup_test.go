package render_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/namu-html/namu/render"
)

// The pieces are whatever the walk treats specially. Tangled up, they must not
// make text, Markdown and the view disagree on which letters the page shows.
var readingPieces = strings.Split("<table>,<table><tr><th>,</table>,<tr>,<td>,<td>,<th colspan=2>,<td rowspan=2>,<tfoot>,<caption>,<tr hidden>,"+
	"<td class=gutter>,<td class=code>,<pre>,</pre>,<code>,</code>,<span class=line>,<span class=ln>1</span>,</span>,<div>,</div>,<br>,\n, ,12,"+
	"<ul><li>,<ol type=a><li>,<ol reversed><li>,<li>,</ul>,</ol>,<dl>,<dt>,<dd>,</dl>,<blockquote>,<h2>,</h2>,<p>,<hr>,<details>,<summary>,"+
	"<b>,</b>,<b style=font-weight:400>,<s>,<sup>,</sup>,<sub>,<q>,</q>,<rt>,<a href=u>,</a>,<img src=i>,<noscript>,<video src=v></video>,<input>,<button>,"+
	"<span style=float:left>,<span style=visibility:hidden>,<span style=visibility:visible>,<div hidden>,<div style=display:flex>,<li style=display:inline>,"+
	"<math><mfrac><mi>,<math display=block>,</math>,<span class=katex>,<script type=math/tex>x</script>,<svg><text>,</svg>,<span style=white-space:pre>", ",")

func TestReadingsAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 0))
	rounds := 10000
	if testing.Short() {
		rounds = 1000
	}
	for range rounds {
		page, mark := "", 'Ā'
		for range random.IntN(24) {
			page += readingPieces[random.IntN(len(readingPieces))]
			if random.IntN(2) == 0 {
				page, mark = page+string(mark), mark+1
			}
		}
		n := subject(t, page)
		if parts, _ := n.QuerySelectorAll("*"); len(parts) > 0 && random.IntN(3) == 0 {
			n = parts[random.IntN(len(parts))]
		}
		drawn, err := render.View(n)
		check(t, err)
		text, converted := render.Text(n), markdown(t)(n)
		for r := 'Ā'; r < mark; r++ {
			if has := strings.ContainsRune(text, r); has != strings.ContainsRune(converted, r) || has != strings.ContainsRune(drawn, r) {
				t.Fatalf("%q, from %s, has %c in only some of\n%s\n--\n%s--\n%s", page, n.Name(), r, text, converted, drawn)
			}
		}
	}
}
