package extract_test

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/extract"
	"github.com/namu-html/namu/render"
)

func mainOf(tb testing.TB, page string, opts ...extract.Option) (*extract.Article, string) {
	tb.Helper()
	doc, err := namu.ParseBytes([]byte(page))
	if err != nil {
		tb.Fatal(err)
	}
	article, err := extract.Main(doc, opts...)
	if err != nil {
		tb.Fatal(err)
	}
	markdown, err := render.Markdown(article.Content)
	if err != nil {
		tb.Fatal(err)
	}
	return article, markdown
}

// expectParts checks that each wanted part comes once and in order, and that no unwanted one comes.
func expectParts(tb testing.TB, got string, wanted, unwanted []string) {
	tb.Helper()
	at := 0
	for _, part := range wanted {
		if n := strings.Count(got, part); n != 1 || strings.Index(got, part) < at {
			tb.Errorf("%q comes %d times, or out of order, in:\n%s", part, n, got)
			return
		}
		at = strings.Index(got, part)
	}
	for _, part := range unwanted {
		if strings.Contains(got, part) {
			tb.Errorf("%q is in:\n%s", part, got)
		}
	}
}

// repeated joins a format for the numbers from 1 to n.
func repeated(n int, format string) string {
	var all strings.Builder
	for i := range n {
		fmt.Fprintf(&all, format, i+1)
	}
	return all.String()
}

// sitePage puts content among a site's usual boilerplate, all of which has "Noise" in it.
func sitePage(head, content string) string {
	return `<!DOCTYPE html><html lang=en><head>` + head + "</head>\n<body>" +
		`<div class=cookie-banner><p>Noise: we use cookies to improve your visit, and by going on you agree to our use of them.</p></div>` +
		`<header><a href=/><img src=noise-logo.png alt="Noise logo"></a><nav><ul>` + repeated(8, `<li><a href=/s%[1]d>Noise section %[1]d</a>`) + `</ul></nav></header>` +
		`<div class=page><div class=left>` + content + `</div>` +
		`<div class=sidebar><h3>Noise: most read</h3><ul>` + repeated(6, `<li><a href=/p%[1]d><img src=noise%[1]d.jpg>Noise story number %[1]d that others read</a>`) + `</ul></div></div>` +
		`<footer><p>© 2026 Noise Media. All rights reserved.</p><a href=/privacy>Noise privacy</a></footer>`
}

func prose(topic string) string {
	return `<p>On ` + topic + `, the growers of the valley disagree, as they have for years, and each of them has a notebook full of reasons.</p>`
}

var comments = `<div id=comments><h3>3 comments</h3><ol class=comment-list>` +
	repeated(3, `<li class=comment><div class=comment-author>Reader %[1]d</div><p>Remark %[1]d: I tried this last spring, and it worked far better than anything I had done before.</p><a class=reply href=#respond>Reply</a>`) +
	`</ol><form class=comment-form><label>Your name <input></label><textarea></textarea><button>Post it</button></form></div>`

var articlePage = sitePage(`<title>Grafting pears | Orchard Weekly</title>`, `<article><header><h1>Grafting pears</h1>
<p class=byline>By <a rel=author href=/kim>Kim Minji</a>, <time datetime=2026-03-05>March 5</time></p>
<figure><img src=lead.jpg alt=Blossom><figcaption>A pear in flower.</figcaption></figure></header>
<div class=entry-content><p>It starts small.</p>`+prose("timing")+`<h2>Tools</h2>`+prose("knives")+`<p>You need:</p>
<ul><li>Tape<li><a href=/wax>Wax</a><li>A saw<ul><li>Fine</ul></ul>
<div class=ad-slot>Advertisement</div>
<h2>Numbers</h2><table><tr><th>Stock<th>Takes<tr><td>Quince<td>9<tr><td>Seedling<td></table>
<p><img src=cut.png alt="The cut"></p>`+prose("angles")+`<div class=wp-caption><img src=bound.jpg alt=Bound><p class=wp-caption-text>Bound tight.</p></div>
<h3>By script</h3><pre><code class=language-sh>graft --stock quince
  --scion comice</code></pre><math display=block><msup><mi>r</mi><mn>2</mn></msup></math>
<blockquote><p>Never in frost.</p></blockquote><ol><li>Cut<li>Join<li>Wait</ol>`+prose("patience")+`<p>Good luck.</p>
<div class=share-buttons>Share this: <a href=/f>Noise on Facebook</a> <a href=/t>Noise on Twitter</a></div></div></article>
<section class=related-posts><h2>You may also like</h2>`+repeated(3, `<div class=card><h3><a href=/r%[1]d>Noise about apples %[1]d</a></h3><p>Noise teaser %[1]d, which goes on for a while and then breaks off…</p></div>`)+`</section>`+comments)

func TestMainKeepsTheStructureOfAnArticle(t *testing.T) {
	article, got := mainOf(t, articlePage)
	expectParts(t, got, []string{
		"# Grafting pears\n", "![Blossom](lead.jpg)", "A pear in flower.", "It starts small.", "On timing", "## Tools\n", "On knives", "You need:",
		"- Tape\n- [Wax](/wax)\n- A saw\n  - Fine\n", "## Numbers\n", "| Stock | Takes |", "| Quince | 9 |", "| Seedling |  |", "![The cut](cut.png)", "On angles",
		"![Bound](bound.jpg)", "Bound tight.", "### By script\n", "```sh\ngraft --stock quince\n  --scion comice\n```", "r^2", "> Never in frost.",
		"1. Cut\n2. Join\n3. Wait\n", "On patience", "Good luck.",
	}, []string{"Noise", "noise", "Advertisement", "Share this", "also like", "Remark", "comments"})
	if article.Title != "Grafting pears" || article.Author != "Kim Minji" || article.Published != "2026-03-05" {
		t.Errorf("got %q, %q, %q", article.Title, article.Author, article.Published)
	}
}

func TestMainKeepsCommentsOnRequest(t *testing.T) {
	_, got := mainOf(t, articlePage, extract.Comments())
	expectParts(t, got, []string{"On timing", "Good luck.", "Reader 1", "Remark 1", "Remark 2", "Reader 3", "Remark 3"}, []string{"Noise", "Your name", "Reply", "Post it"})

	doc, _ := namu.ParseBytes([]byte(articlePage))
	if _, err := extract.Meta(doc, extract.Comments()); err == nil {
		t.Error("Meta takes an option that has no effect on it")
	}
}

func TestMainOnEachKindOfPage(t *testing.T) {
	for _, c := range []struct {
		name, page       string
		wanted, unwanted []string
	}{
		{
			"thread",
			sitePage(`<title>Pear leaves curl | Growers' forum</title>`, `<h1>Pear leaves curl</h1><div class=thread>`+
				repeated(5, `<div class=post><div class=user><a href=/u%[1]d>grower%[1]d</a> <span class=date>May %[1]d, 2026</span></div>
				<div class=message-body>Answer %[1]d is that mites do this in a dry spring, and that a spray of soap every %[1]d days helps a lot.</div>
				<div class=signature>Noise signature</div><div class=actions><a href=/q>Quote</a> <a href=/r>Reply</a></div></div>`)+
				`<div class=post><div class=user><a href=/u1>grower1</a> <span class=date>May 9, 2026</span></div><div class=message-body>Thanks, that was it!</div></div></div>`),
			[]string{"# Pear leaves curl", "Answer 1", "Answer 2", "Answer 5", "Thanks, that was it!"}, []string{"Noise", "Quote"},
		},
		{
			"thread of comments",
			sitePage(`<title>Ask: which pear keeps best?</title>`, `<h1>Ask: which pear keeps best?</h1><p>Mine rot by December.</p><ol class=comments>`+
				repeated(8, `<li class=comment><div class=byline><a class=user href=/u%[1]d>grower%[1]d</a> <time>%[1]d hours ago</time></div>
				<div class=comment-text><p>View %[1]d is that the late kinds keep until March, if the cellar is cold and they do not touch.</p></div><a href=/r>reply</a>`)+`</ol>`),
			[]string{"Mine rot", "View 1", "View 8"}, []string{"Noise"},
		},
		{
			"product",
			sitePage(`<title>Grafting knife – Orchard Shop</title><script type=application/ld+json>{"@type":"Product","name":"Grafting knife"}</script>`,
				`<div class=product><h1>Grafting knife</h1><p class=price>$24.00</p><form><select><option>Left<option>Right</select><button>Add to cart</button></form>
				<div class=description><p>The blade is ground on one side only, so that it leaves a flat cut, and it holds its edge for a season.</p>
				<ul><li>Carbon steel<li>Walnut handle</ul></div><table class=specs><tr><th>Length<td>17 cm<tr><th>Weight<td>60 g</table></div>
				<div class=related-products><h2>Customers also bought</h2>`+repeated(4, `<div class=product-card><a href=/i%[1]d>Noise item %[1]d</a> <span class=price>$%[1]d.00</span></div>`)+`</div>`),
			[]string{"# Grafting knife", "The blade", "- Carbon steel", "17 cm", "60 g"}, []string{"Noise", "Add to cart"},
		},
		{
			"listing",
			sitePage(`<title>Pear trees – Orchard Shop</title>`, `<main><h1>Pear trees</h1><div class=product-grid>`+
				repeated(12, `<div class=product-card><a href=/t%[1]d><img src=tree%[1]d.jpg alt=""></a><h3><a href=/t%[1]d>Pear of the kind %[1]d, on quince</a></h3><span class=price>$%[1]d.50</span></div>`)+`</div></main>`),
			[]string{"# Pear trees", "tree1.jpg", "kind 1,", "kind 12,", "12.50"}, []string{"Noise"},
		},
		{
			"documentation",
			sitePage(`<title>graft.Cut — graft 2.1</title>`, `<main><h1>graft.Cut<a class=headerlink href=#cut>¶</a></h1><pre>func Cut(n int) error</pre><p>Cut makes n cuts.</p>
				<h2 id=comments>Comments</h2><p>A line that starts with # is a comment, and Cut passes over it, wherever in the file it is.</p>
				<section id=cookies><h2>Cookies</h2><p>Cut keeps no cookies between two calls, so each of them starts from nothing at all.</p></section>
				<section id=navigation><h2>Navigation</h2><p>The arrow keys move from one cut to the next, and the space bar makes it.</p></section>
				<dl><dt>n<dd>How many.</dl></main>`),
			[]string{"# graft.Cut\n", "func Cut", "makes n cuts", "## Comments", "passes over", "## Cookies", "no cookies", "## Navigation", "arrow keys", "How many."}, []string{"Noise"},
		},
		{
			"tables for layout, and no p",
			`<title>My pears</title><table><tr><td width=150>` + repeated(7, `<a href=%[1]d.html>Noise page %[1]d</a><br>`) + `<td><font size=5>My pears</font><br><br>` +
				repeated(4, `Tree %d stands by the wall, where the sun comes early, and it has never once failed to bear fruit.<br><br>`) + `That is all.</table>`,
			[]string{"Tree 1", "Tree 4", "That is all."}, []string{"Noise"},
		},
		{
			"a copy for small screens",
			sitePage(`<title>Pears</title>`, `<article><h1>Pears</h1><div class=wide>`+prose("soil")+prose("water")+`</div><div class=narrow>`+prose("soil")+prose("water")+`</div></article>`),
			[]string{"On soil", "On water"}, []string{"Noise"},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, got := mainOf(t, c.page)
			expectParts(t, got, c.wanted, c.unwanted)
		})
	}
}

// The pages have no telling class names, so only the text can decide.
func TestMainInAnyLanguage(t *testing.T) {
	for _, c := range []struct{ language, title, site, byline, author, first, middle, last, link, legal string }{
		{
			"ko", "배나무 접붙이기", "과수원 신문", "김민지 기자 | 입력 2026.03.05 09:30", "김민지", "봄이 왔다.",
			"접붙이기는 이른 봄, 눈이 트기 전에 하는 것이 좋으며 농가마다 저마다의 방법이 전해 내려온다.", "올해도 풍년을 바란다.", "사과 값이 또 올랐다", "무단 전재 및 재배포 금지",
		},
		{
			"ja", "梨の接ぎ木", "果樹園新聞", "文：山田花子 | 2026年3月5日", "山田花子", "春が来た。",
			"接ぎ木は芽が動き出す前の早春に行うのがよく、農家ごとに独自のやり方が伝わっている。", "今年も豊作を願う。", "りんごがまた値上がり", "無断転載を禁じます",
		},
		{
			"zh", "梨树的嫁接", "果园日报", "作者：王芳 | 2026年03月05日 09:30", "王芳", "春天来了。",
			"嫁接最好在早春发芽之前进行，每户果农都有自己代代相传的办法。", "愿今年又是丰收年。", "苹果价格再次上涨", "版权所有 不得转载",
		},
		{
			"ru", "Прививка груши", "Садовый вестник", "Автор: Анна Петрова | 5 марта 2026", "Анна Петрова", "Пришла весна.",
			"Прививать лучше ранней весной, до того как тронутся почки, и в каждом хозяйстве это делают по-своему.", "Ждём урожая.", "Яблоки снова подорожали", "© 2026",
		},
		{
			"th", "การทาบกิ่งสาลี่", "ข่าวสวน", "By สมชาย | 2026-03-05", "สมชาย", "ฤดูใบไม้ผลิมาถึงแล้ว",
			"การทาบกิ่งควรทำในช่วงต้นฤดูก่อนที่ตาจะแตก และชาวสวนแต่ละคนก็มีวิธีของตนเองที่สืบทอดกันมา", "หวังว่าปีนี้จะได้ผลดี", "ราคาแอปเปิลขึ้นอีกแล้ว", "© 2026",
		},
	} {
		t.Run(c.language, func(t *testing.T) {
			links := `<div><ul>` + repeated(8, `<li><a href=/%[1]d>`+c.link+` %[1]d</a>`) + `</ul></div>`
			article, got := mainOf(t, `<html lang=`+c.language+`><title>`+c.title+` - `+c.site+`</title><div><h1><a href=/>`+c.site+`</a></h1></div>`+links+
				`<div><div><h2>`+c.title+`</h2><div>`+c.byline+`</div><div>`+c.first+`<br><br>`+repeated(4, `(%d) `+c.middle+`<br><br>`)+c.last+`</div></div>`+links+`</div><div>`+c.legal+`</div>`)
			expectParts(t, got, []string{c.title, c.first, "(1)", "(4)", c.last}, []string{c.link, c.legal, c.site})
			if article.Title != c.title || article.Author != c.author || article.Published != "2026-03-05" {
				t.Errorf("got %q, %q, %q", article.Title, article.Author, article.Published)
			}
			if got := article.Content.Parent().Attr("lang"); got != c.language {
				t.Errorf("the language is %q", got)
			}
		})
	}
}

func TestMainNeverGivesNothing(t *testing.T) {
	menu := `<nav>` + repeated(6, `<a href=/%[1]d>Page %[1]d</a> `) + `</nav>`
	for page, want := range map[string]string{
		``:                           "",
		`Hello`:                      "Hello",
		`<p>OK`:                      "OK",
		`<img src=a.png alt=Alone>`:  "![Alone](a.png)",
		`<footer>Only this</footer>`: "Only this",
		menu:                         "Page 6",
		menu + `<p>Sold out</p>`:     "Sold out",
		`<ul>` + repeated(9, `<li><a href=/%[1]d>File %[1]d</a>`): "File 9",
	} {
		if _, got := mainOf(t, page); !strings.Contains(got, want) || want == "Sold out" && strings.Contains(got, "Page") {
			t.Errorf("%s: got %q, want %q", page, got, want)
		}
	}
	fragment, _ := namu.ParseFragment(`<p>Part`)
	if article, err := extract.Main(fragment); err != nil || render.Text(article.Content) != "Part" {
		t.Errorf("a fragment gives %v, %v", article, err)
	}
	if article, err := extract.Main(nil); err != nil || !article.Content.IsZero() {
		t.Errorf("no document gives %v, %v", article, err)
	}
}

func TestMainMakesURLsAbsolute(t *testing.T) {
	article, got := mainOf(t, `<base href=img/>`+articlePage, extract.Absolute("https://example.com/a/b"))
	expectParts(t, got, []string{"(https://example.com/a/img/lead.jpg)", "(https://example.com/wax)"}, nil)
	if src := article.Content.Query(namu.MustCompile("img")).Attr("src"); src != "https://example.com/a/img/lead.jpg" {
		t.Errorf("src is %q", src)
	}
}

func TestConcurrentCallsOfMainOnlyRead(t *testing.T) {
	doc, _ := namu.ParseBytes([]byte(articlePage))
	before := doc.DocumentElement().TextContent()
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			article, err := extract.Main(doc)
			if err != nil {
				t.Error(err)
				return
			}
			if _, err := article.Content.Document().WriteTo(io.Discard); err != nil {
				t.Error(err)
			}
			article.Content.FirstChild().Remove()
		})
	}
	group.Wait()
	if doc.DocumentElement().TextContent() != before {
		t.Error("the page has changed")
	}
}

func TestMainTitleAuthorAndDate(t *testing.T) {
	body := prose("a") + prose("b")
	for _, c := range []struct{ page, title, author, published string }{
		{body, "", "", ""},
		{`<title>Pears in May - Orchard Weekly</title>` + body, "Pears in May", "", ""},
		{`<title>Orchard Weekly: Pears</title><meta property=og:site_name content="Orchard Weekly">` + body, "Pears", "", ""},
		{`<title>Pears - a history | Orchard</title><h1>Pears - a history</h1>` + body, "Pears - a history", "", ""},
		{`<title>Pears in May | Orchard</title><h1>Orchard</h1><h2>Pears in May</h2>` + body, "Pears in May", "", ""},
		{`<title>梨の話</title><h1><ruby>梨<rt>なし</rt></ruby>の話</h1>` + body, "梨の話", "", ""},
		{
			`<script type=application/ld+json>{"@graph":[{"@type":["NewsArticle"],"headline":"Salt &amp; pears","datePublished":"2026-03-05T09:30:00+09:00",
			"author":[{"@id":"#a"},{"name":"Lee Jun"}]},{"@type":"Person","@id":"#a","name":"Kim Minji"}]}</script>` + body,
			"Salt & pears", "Kim Minji, Lee Jun", "2026-03-05T09:30:00+09:00",
		},
		{`<script type=application/ld+json>[1,{"@type":"Article","headline":7,"author":"Kim","datePublished":"0001-01-01T00:00:00Z"}]</script>` + body, "", "Kim", ""},
		{`<meta name=author content="By Kim Minji"><meta property=article:published_time content="2026-03-05 09:30:00">` + body, "", "Kim Minji", "2026-03-05T09:30:00"},
		{`<meta property=article:author content=https://example.com/kim><meta property=article:modified_time content=2026-03-05>` + body, "", "", ""},
		{
			`<article itemscope><h1>Pears</h1><span itemprop=author itemscope><meta itemprop=name content="Kim Minji"></span><meta itemprop=datePublished content=2026-03-05>` + body,
			"Pears", "Kim Minji", "2026-03-05",
		},
		{`<h1>Pears</h1><p>Posted on March 5th, 2026 by Kim Minji</p>` + body, "Pears", "Kim Minji", "2026-03-05"},
		{`<h1>Pears</h1><p><time class=updated datetime=2026-04-01>April</time> <time class=published datetime=2026-03-05>March</time></p>` + body, "Pears", "", "2026-03-05"},
		{`<h1>Pears</h1><p>05.03.2026 The growers of the valley met today, and agreed, for once, on the price of their pears.` + body, "Pears", "", "2026-03-05"},
		{`<link rel=canonical href=https://example.com/2026/03/05/pears>` + body, "", "", "2026-03-05"},
		{`<h1>Pears</h1>` + body + body + comments, "Pears", "", ""},
	} {
		if a, _ := mainOf(t, c.page); a.Title != c.title || a.Author != c.author || a.Published != c.published {
			t.Errorf("%.150s:\ngot %q, %q, %q; want %q, %q, %q", c.page, a.Title, a.Author, a.Published, c.title, c.author, c.published)
		}
	}
}
