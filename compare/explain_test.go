package compare

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/compare/internal/chromium"
	"github.com/namu-html/namu/internal/command/explain"
	"github.com/namu-html/namu/internal/testing/suite"
)

func openExplained(t *testing.T, tab *chromium.Page, input string) {
	t.Helper()
	doc, err := namu.ParseString(input, explain.Options()...)
	if err != nil {
		t.Fatal(err)
	}
	page, err := explain.Page(doc, false, input)
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "steps.html")
	if err := os.WriteFile(path, page, 0o600); err != nil {
		t.Fatal(err)
	}
	tab.Do(t, chromedp.Navigate("file://"+filepath.ToSlash(path)))
}

// explainView is a script for what the page shows: the step, the token, the tree and the two lists.
const explainView = `() => {
	const all = (css, f = e => e.textContent) => [...document.querySelectorAll(css)].map(f).join(" ");
	const row = r => r.style.getPropertyValue("--depth") + r.firstChild.textContent;
	return [all("#count"), all("#source .current"), all(".row", row), all("#open li"), all("#active li")].join(" | ");
}`

func TestExplainPageSteps(t *testing.T) {
	tab := chromium.Open(t)
	openExplained(t, tab, "<b>1<p>2</b>3")
	const (
		first  = "1 / 7 | <b> | 0#document 1html 2head 2body 3b | html body b | b"
		second = `2 / 7 | 1 | 0#document 1html 2head 2body 3b 4"1" | html body b | b`
		before = `4 / 7 | 2 | 0#document 1html 2head 2body 3b 4"1" 4p 5"2" | html body b p | b`
		after  = `5 / 7 | </b> | 0#document 1html 2head 2body 3b 4"1" 3p 4b 5"2" | html body p | `
		last   = `7 / 7 |  | 0#document 1html 2head 2body 3b 4"1" 3p 4b 5"2" 4"3" |  | `
	)
	for i, c := range []struct {
		action, want string // a key, or a selector to click on
	}{
		{kb.ArrowLeft, first},
		{kb.ArrowRight, second},
		{"e", after},
		{"#back", before},
		{"#next", after},
		{kb.End, last},
		{"#slider", before}, // in its middle
		{kb.ArrowRight, after},
		{"#source span:nth-of-type(2)", second},
		{"#last", last},
		{kb.Home, first},
	} {
		if strings.HasPrefix(c.action, "#") {
			middle := chromium.Call[[2]float64](t, tab, `css => {
				const box = document.querySelector(css).getBoundingClientRect();
				return [box.x + box.width / 2, box.y + box.height / 2];
			}`, c.action)
			tab.Do(t, chromedp.MouseClickXY(middle[0], middle[1]))
		} else {
			tab.Do(t, chromedp.KeyEvent(c.action))
		}
		if got := chromium.Call[string](t, tab, explainView); got != c.want {
			t.Fatalf("action %d:\n got %s\nwant %s", i, got, c.want)
		}
	}
}

// The last step shows the elements that Chromium makes, and going back undoes each step.
func TestExplainPageTextbook(t *testing.T) {
	cases := suite.Cases(t, "cases/textbook.dat")
	tab := chromium.Open(t)
	var wants []string
	for _, c := range cases {
		wants = append(wants, chromium.Call[string](t, tab,
			`input => [...new DOMParser().parseFromString(input, "text/html").querySelectorAll("*")].map(e => e.localName).join()`, c.Input))
	}
	for i, c := range cases {
		openExplained(t, tab, c.Input)
		got := chromium.Call[struct {
			Forth, Back []string
			Elements    string
		}](t, tab, `() => {
			const view = `+explainView+`, forth = [], back = [], steps = +document.querySelector("#slider").max;
			for (let i = 0; i < steps; i++) forth.push(view()), document.querySelector("#next").click();
			const elements = [...document.querySelectorAll("#tree .element")].map(e => e.textContent).join();
			for (let i = 0; i < steps; i++) back.unshift(view()), document.querySelector("#back").click();
			return {forth, back, elements};
		}`)
		if got.Elements != wants[i] || !slices.Equal(got.Forth, got.Back) {
			t.Errorf("%s: got %+v, want the elements %s", c.Name, got, wants[i])
		}
	}
}

func TestExplainPageRunsNothing(t *testing.T) {
	const input = `</script><script>ran=1</script><!--<script>--><img src=x onerror="ran=1"><svg onload="ran=1"><script>ran=1</script></svg>` +
		`<iframe srcdoc="<script>parent.ran=1</script>"></iframe></title></pre><a href="javascript:ran=1">` + "\u2028${ran=1}" + `</a><x<script>ran=1`
	tab := chromium.Open(t)
	openExplained(t, tab, input)
	got := chromium.Call[string](t, tab, `async () => {
		const $ = css => document.querySelector(css);
		let strangers = 0;
		for (let i = 0; i < $("#slider").max; i++, $("#next").click()) {
			strangers += document.querySelectorAll("img, svg, iframe, a, script").length - 2;
		}
		await new Promise(done => setTimeout(done, 100));
		const ranByItself = "ran" in window;
		// The policy holds also for a script that did get into the page.
		const script = document.createElement("script");
		script.append("ran=1");
		document.body.append(script);
		return [strangers, ranByItself, "ran" in window, $("#source").textContent].join();
	}`)
	if want := "0,false,false," + input; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestExplainPageOfADeepTree(t *testing.T) {
	const depth = 5000
	tab := chromium.Open(t)
	openExplained(t, tab, strings.Repeat("<div>", depth)+"<q></q></div>")
	tab.Do(t, chromedp.KeyEvent(kb.End+kb.ArrowLeft))
	got := chromium.Call[string](t, tab, explainView)
	if want := fmt.Sprint("q | ", depth+1-64, " more", strings.Repeat(" div", 64), " | "); !strings.HasSuffix(got, want) || len(got) > 5000 {
		t.Errorf("got %.5000s", got)
	}
}
