package render_test

import (
	"io"
	"strings"
	"testing"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/render"
)

func TestTextOfBlocks(t *testing.T) {
	examples{
		{"<h1>a</h1><p>b<br>c<br></p><div>d</div>e<br><br><br>f<br>", "a\n\nb\nc\n\nd\ne\n\nf"},
		{" a \n <b> b </b> <img alt=no> c ", "a b c"},
		{"<pre>\n a\n\n  b\n</pre>c", " a\n\n  b\nc"},
		{"<div style='white-space:pre-line'>a  b \n c</div>", "a b\nc"},
		{"<table><caption>t<tr><td>a<td><td> b <tr><td><td>c</table>d", "t\na\t\tb\n\tc\nd"},
		{"<table><tr><th><p>a</p><th><p>b<p>c</p><tr><td><div>d</div><td hidden>no<td>e</table>", "a\tb\nc\nd\te"},
		{"<table><tr><td><h1>a</h1><td><p>b</table>", "a\n\nb"},
		{"a<b style=visibility:hidden>no<i style=visibility:visible>b</i></b>", "a b"},
		{"<p style='text-transform:uppercase'>maß <i lang=tr>i</i>", "MASS İ"},
		{"<ul><li style=display:inline>a</li><li style=display:inline>b</ul>", "a b"},
		{"<button>a</button><button>b</button>, <a style=display:inline-block href>c d</a><a style=display:inline-block href>e f</a>", "a b, c d e f"},
		{"no<span id=x> a <div><div>b</div></div></span>no", "a\nb"},
		{"<a href=a>a</a><a href=b>b</a><a href=b>c</a>", "a bc"},
		{"<h2>a<a class=headerlink href=#a>¶</a></h2><a href=#b>#</a>", "a\n#"},
	}.run(t, render.Text)
}

func TestTextHasWhatAReaderCanOpen(t *testing.T) {
	long := strings.Repeat("word ", 30) + "end"
	examples{
		{"<details><summary>a</summary>b<p hidden>no</details>", "a\nb"},
		{"a<div hidden=until-found>b</div>", "a\nb"},
		{"a<div role=tabpanel hidden>b</div><div role=region aria-labelledby=h style=display:none>c</div>", "a\nb\nc"},
		{"<div hidden id=x><h1>a</h1><p>b<script>no</script><i hidden>no</i></div>", "a\n\nb"},
		{"<div style=visibility:hidden><p id=x>a</div>", "a"},
		{"<script id=x>no</script>", ""},
		{"<style id=x>no{}</style>", ""},
		{"<body style=visibility:hidden>a", "a"},
		{"<p>Loading</p><div style=display:none><p>" + long + "<p hidden>no</div>", "Loading\n\n" + long},
		{"<div style=visibility:hidden><main hidden><h1>a</h1></main></div><noscript>b</noscript>", "a\nb"},
		{"<p>" + long + "</p><div hidden id=S:0>b</div>", long + "\n\nb"},
		{"<div hidden><h2>Title</h2><p>Text of it.</div><p>Loading", "Title\n\nText of it.\n\nLoading"},
		{"<style>#w { visibility: hidden }</style><div id=w>" + long + "</div>a", long + "\na"},
		// These are hidden for good.
		{"<div hidden>no</div><noscript>" + strings.Repeat("<b>a</b>", 20) + "</noscript>", strings.Repeat("a", 20)},
		{"<p>a</p><div hidden>{" + long + "}</div>", "a"},
		{"<p>a</p><div hidden>more words than the page has</div>", "a"},
		{"<p>a</p><div hidden class=cookie-modal><p>" + long + "<p>b</div>", "a"},
		{"<p>a</p><dialog><p>" + long + "</dialog>", "a"},
		{"<p>" + long + "</p><div hidden><p>" + long + "<p>b</div>", long},
	}.run(t, render.Text)

	if got := render.Text(parse(t, "<html style=display:none><title>no</title><body hidden>a").Root()); got != "a" {
		t.Errorf("a hidden page: got %q", got)
	}
}

func TestTextOfMarksInALine(t *testing.T) {
	examples{
		{"<ruby>松<rt>まつ</rt></ruby>の<ruby>木<rp>（</rp><rt>き</rt><rp>）</rp><rt></rt></ruby>", "松(まつ)の木(き)"},
		{"<q>a <q>b</q></q> <q>“c”</q><q></q>", "“a ‘b’” “c”"},
		{"10<sup>3</sup> 2<sup>n+1</sup> 10<sup>-3</sup> e<sup><i>x</i></sup> 2<sup>3</sup>4 m<sup>2</sup>", "10^3 2^(n+1) 10^-3 e^x 2^(3)4 m^2"},
		{"2<sup>2<sup>n</sup></sup> 2<sup>(a+b)</sup>", "2^(2^n) 2^(a+b)"},
		{"1<sup>st</sup> XX<sup>e</sup> a<sup>®</sup> b<sup><a href=#n>[1]</a></sup> <sup>14</sup>C", "1st XXe a® b[1] 14C"},
		{"H<sub>2</sub>O 101<sub>2</sub> a<sub>n+1</sub> x<sub>i</sub> log<sub>2</sub>8", "H2O 101_2 a_(n+1) x_i log_(2)8"},
		{"3<sup>1</sup>⁄<sub>2</sub>", "3 1⁄2"},
		{"<span>10</span><span style=vertical-align:super>3</span>", "10^3"},
		{"<pre>10<sup>3</sup></pre>", "10^3"},
		{"<p><span style=float:left>“O</span>nce <span style=float:right>a note</span>upon", "“Once a note upon"},
		{"<p><span style=float:left>Th</span>e end", "The end"},
		{"<div style=float:left><b>O</b></div>nce", "Once"},
		{"<p><img alt=O src=o.png>nce <img class=emoji alt=🌲 src=t.png>", "Once 🌲"},
	}.run(t, render.Text)
}

func TestTextOfACellWithoutText(t *testing.T) {
	var cases examples
	for content, want := range map[string]string{
		"<img alt=Yes src=y><noscript><img alt=Yes src=y></noscript>": "Yes",
		"<span hidden>1</span>&#32;<a href=u><img title=Yes></a>":     "Yes",
		"<img alt=no> text":                             "text",
		"<input value=4><input type=password value=no>": "4",
		"<input type=checkbox checked>":                 "[x]",
		"<select><option>no<option selected>b</select>": "b",
		"<textarea>c</textarea>":                        "c",
		"<svg><title>Yes</title></svg>":                 "Yes",
		"<i class=tick aria-label=Yes></i>":             "Yes",
	} {
		cases = append(cases, [2]string{"<table><tr><th>h<td>" + content + "</table>", "h\t" + want},
			[2]string{"<table><tr><td id=x>" + content + "</table>", want})
	}
	cases.run(t, render.Text)
}

func TestExclude(t *testing.T) {
	body := subject(t, "<nav>no</nav><p>a <i class=ad>no</i>b</p>no<table><tr><th>c<th class=ad>no<th>d<tr><td>1<td>2</table>")
	before := body.OuterHTML()
	opts := []render.Option{render.Exclude(namu.MustCompile("nav, .ad")), nil, render.ExcludeNodes(body.LastChild().PreviousSibling())}
	var text strings.Builder
	check(t, render.WriteText(&text, body, opts...))
	if want := "a b\n\nc\td\n1\t2"; text.String() != want {
		t.Errorf("text: got %q, want %q", &text, want)
	}
	if got, want := markdown(t, opts...)(body), "a b\n\n| c | d |\n| --- | --- |\n| 1 | 2 |\n"; got != want {
		t.Errorf("Markdown: got %q, want %q", got, want)
	}
	if got, err := render.View(body, opts...); err != nil || strings.Contains(got, "no") || !strings.Contains(got, "│ c │ d │") {
		t.Errorf("view: got %q, %v", got, err)
	}
	if body.OuterHTML() != before {
		t.Error("the document has changed")
	}
}

func TestAnOptionWithoutEffectIsAnError(t *testing.T) {
	n := subject(t, "a")
	for option, err := range map[string]error{
		"Width":    render.WriteMarkdown(io.Discard, n, render.Width(40)),
		"Color":    render.WriteText(io.Discard, n, render.Color()),
		"NoImages": render.WriteView(io.Discard, n, render.NoImages()),
	} {
		if err == nil || !strings.Contains(err.Error(), option) {
			t.Errorf("%s: got %v", option, err)
		}
	}
}

func TestALongBaseIsRefused(t *testing.T) {
	n := subject(t, "<base href=http://a.example/"+strings.Repeat("b", 8000)+"/>"+strings.Repeat("<a href=c>d</a>", 5000))
	for _, err := range []error{render.WriteMarkdown(io.Discard, n), render.WriteView(io.Discard, n)} {
		if err == nil || !strings.Contains(err.Error(), "base") {
			t.Errorf("got %v", err)
		}
	}
}
