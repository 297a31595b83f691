package render_test

import (
	"testing"

	"github.com/namu-html/namu/render"
)

func TestWhatIsNoPartOfTheWords(t *testing.T) {
	examples{
		{"<h2>a<span class=mw-editsection>[<a href=e>edit</a>]</span></h2>", "a"},
		{"<h2>a<span class=mw-editsection id=x>[edit]</span></h2>", "[edit]"},
		{"<p>said<span class=sr-only>new window</span>, <span class='visually-hidden x'>Page</span>2", "said new window, Page 2"},
		{"<time>1 May 2019</time><time class=updated>2 May 2019</time>", "1 May 2019 2 May 2019"},
		{"<p>a<span class=screen>b</span><span class=visual-mark>c</span>", "abc"},
		{"<p>a<i class=material-icons>\n&#xe5c5;\n</i>b <span class='fa x'>&#xf099;</span> c", "a b c"},
		{"<p>a<span class=gaiji>&#xe000;</span><i class=icon>！</i>", "a\ue000！"},
		{"<table><tr><th>a<td><i class=icon>&#xe000;</i></table>", "a\t\ue000"},
		{"a<noscript> &lt;a href=u>\n&lt;img src=t.gif>&lt;/a> </noscript>", "a"},
		{"a <noscript>&lt;p>b&lt;/p></noscript>", "a <p>b</p>"},
		{"<table><tr><th>a<td><iframe src=u title=Map></iframe></table>", "a\tMap"},
	}.run(t, render.Text)
}

func TestMarkdownLeavesOutASitesLook(t *testing.T) {
	examples{
		{"<style>h2{text-transform:uppercase}p{text-transform:lowercase}</style><h2>iPhone</h2><p>Über uns", "## iPhone\n\nÜber uns\n"},
		{"<style>button{font-weight:bold}</style><button>a</button> <button><b>b</b></button>", "a **b**\n"},
		{"<cite class='citation book'>a, <i>b</i></cite>, <cite>c</cite>", "a, *b*, *c*\n"},
		{"<p>a <a href=u><i class=icon>&#xe88a;</i></a>", "a\n"},
		{"<p>a<p>&#x200b;<p>&#xfeff;<p>b", "a\n\nb\n"},
	}.run(t, markdown(t))
}

func TestAFrameInACellIsNamedOnce(t *testing.T) {
	const page = "<table><tr><td><iframe src=u title=Map></iframe></table>"
	examples{{page, "[Map](u)\n"}}.run(t, markdown(t))
	examples{{page, "Map\n"}}.run(t, markdown(t, render.NoLinks()))
}

func TestAnImageHiddenUntilItIsLoaded(t *testing.T) {
	const sheet = "<style>html:not(.js) .lazy, .other{display:none}</style>"
	examples{
		{sheet + "<img class=lazy alt=a data-src=b.jpg>", "![a](b.jpg)\n"},
		{sheet + "<img class=lazy alt=a data-src=c.jpg><noscript><img src=b.jpg></noscript>", "![](b.jpg)\n"},
		{sheet + "<img class=other src=b.jpg><img class=lazy hidden src=b.jpg>", ""},
	}.run(t, markdown(t))
}
