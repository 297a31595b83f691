package render_test

import (
	"errors"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"
	"unicode"

	"github.com/rivo/uniseg"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/render"
)

func ExampleWriteView() {
	doc, err := namu.ParseString(`<h1>Trees</h1>
		<p>The <a href=pine>pine</a> stays green all through the winter.
		<table><tr><th>Tree<th>Height<tr><td>소나무<td>35<tr><td>Hazel<td>6</table>`)
	if err != nil {
		log.Fatal(err)
	}
	if err := render.WriteView(os.Stdout, doc.Body(), render.Width(30), render.Absolute("https://example.com/")); err != nil {
		log.Fatal(err)
	}
	// Output:
	// Trees
	// ═════
	//
	// The pine[1] stays green all
	// through the winter.
	//
	// ┌────────┬────────┐
	// │ Tree   │ Height │
	// ├────────┼────────┤
	// │ 소나무 │     35 │
	// │ Hazel  │      6 │
	// └────────┴────────┘
	//
	// [1] https://example.com/pine
}

func view(t *testing.T, page string, opts ...render.Option) string {
	t.Helper()
	doc, err := namu.ParseString(page)
	if err != nil {
		t.Fatal(err)
	}
	out, err := render.View(doc.Root(), opts...)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

// TestViewPictures draws each page of testdata/view.txt, 30 columns wide. A case
// is "## title", the page, "--" and the picture.
func TestViewPictures(t *testing.T) {
	cases, err := os.ReadFile("testdata/view.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range strings.Split(strings.ReplaceAll(string(cases), "\r\n", "\n"), "## ")[1:] {
		title, c, _ := strings.Cut(c, "\n")
		page, want, _ := strings.Cut(c, "\n--\n")
		if got := view(t, page, render.Width(30)); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", title, got, want)
		}
	}
}

func TestViewStyles(t *testing.T) {
	got := view(t, `<b>bold <a href="http://h/é">long link</a></b> <a href=tel:12>call</a>`, render.Width(10), render.Color(), render.Hyperlinks())
	const open, end = "\x1b]8;;http://h/%C3%A9\x1b\\", "\x1b]8;;\x1b\\"
	want := "\x1b[0;1mbold " + open + "\x1b[0;1;4;34mlong" + end + "\x1b[0m\n" +
		open + "\x1b[0;1;4;34mlink" + end + "\x1b[0m\n" +
		"\x1b[0;4;34mcall\x1b[0;2m[1]\x1b[0m\n\n\x1b[0;2m[1]\x1b[0m tel:12\n"
	if got != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
	if got := view(t, `<a href=x>a</a>`, render.NoLinkNotes()); got != "a\n" {
		t.Errorf("without notes: got %q", got)
	}
}

func TestViewShowsTheSelectedOption(t *testing.T) {
	for _, page := range []string{
		"<select><option>a<option selected>b",
		"<select><option selected>a<option selected>b",
		"<select><option disabled>a<option>b",
		"<select><optgroup disabled><option>a</optgroup><option>b",
		"<select><datalist><option selected>a</datalist><option>b",
		"<select size=3><option>b<option>c",
	} {
		if got := view(t, page); got != "[b ▾]\n" {
			t.Errorf("%s: got %q", page, got)
		}
	}
}

func TestViewErrors(t *testing.T) {
	for _, opt := range []render.Option{render.Width(9), render.Width(1001), render.Absolute("example.com")} {
		if _, err := render.View(namu.Node{}, opt); err == nil {
			t.Error("a bad option passes")
		}
	}
	if got, err := render.View(namu.Node{}); got != "" || err != nil {
		t.Errorf("the zero Node: got %q, %v", got, err)
	}
	doc, _ := namu.ParseString("text")
	r, w := io.Pipe()
	_ = r.Close()
	if err := render.WriteView(w, doc.Root()); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("a failed write: got %v", err)
	}
}

var ownEscapes = regexp.MustCompile("\x1b\\[0[0-9;]*m|\x1b\\]8;;[!-~]*\x1b\\\\")

func TestViewLetsNoControlThrough(t *testing.T) {
	const controls = "\x1b[2J\x1b]0;t\a\b\x1f\x7f\u009b\u0085\u202e&#13;\f&#x81;"
	for _, page := range []string{
		"a%s", "<pre>a%s", "<img alt='%s'>", "<input value='%s'>", "<textarea>%s", "<select><option>%s", "<table><th>%s",
		"<a href='%s.'>a", "<a href='http://h/%s.'>a", "<a href='http://[%s.'>a", "<a href='mailto:%s.'>a", "<ol type='%s'><li>a",
	} {
		page = fmt.Sprintf(page, controls)
		for _, got := range []string{view(t, page), ownEscapes.ReplaceAllString(view(t, page, render.Color(), render.Hyperlinks()), "")} {
			if got == "" || strings.ContainsFunc(got, func(r rune) bool { return r != '\n' && unicode.IsControl(r) || r == '\u202e' }) {
				t.Errorf("%q: got %q", page, got)
			}
		}
	}
}

// On any markup, lines keep to the width, no text is lost, and colour changes nothing else.
func TestViewOfRandomPages(t *testing.T) {
	tags := strings.Split("<table>,<table><tr><th>,</table>,<tr>,<tr><td>,<td>,<td>,<td>,<th>,<td colspan=2>,<td rowspan=2>,"+
		"<td colspan=3 rowspan=0>,<td hidden></td>,<td style=display:inline>,<tfoot>,<thead>,<caption>,<ul><li>,<li>,</ul>,<ol><li>,"+
		"<blockquote>,</blockquote>,<p>,<br>,<hr>,<h1>,</h1>,<dd>,<a href=#>,</a>,<button>,</button>,<rt>,<q>,&nbsp;, , ,"+
		"나무,漢字かな。,word,averyveryveryverylongword,👩‍🔬,e\u0301,12", ",")
	random := rand.New(rand.NewPCG(7, 7))
	rounds := 1500
	if testing.Short() {
		rounds = 150
	}
	for range rounds {
		var page strings.Builder
		var marks []rune
		for range random.IntN(80) {
			page.WriteString(tags[random.IntN(len(tags))])
			if random.IntN(2) == 0 {
				marks = append(marks, 'Ā'+rune(len(marks)))
				page.WriteRune(marks[len(marks)-1])
			}
		}
		width := 20 + random.IntN(60)
		got := view(t, page.String(), render.Width(width))
		for line := range strings.Lines(got) {
			if uniseg.StringWidth(line) > width {
				t.Fatalf("%s\nhas a line wider than %d:\n%s", &page, width, got)
			}
		}
		doc, _ := namu.ParseString(page.String())
		for _, mark := range marks {
			if !strings.ContainsRune(got, mark) && strings.ContainsRune(render.Text(doc.Body()), mark) {
				t.Fatalf("%s\nlost %c:\n%s", &page, mark, got)
			}
		}
		colored := ownEscapes.ReplaceAllString(view(t, page.String(), render.Width(width), render.Color()), "")
		if strings.Join(strings.Fields(colored), " ") != strings.Join(strings.Fields(got), " ") {
			t.Fatalf("%s\nin colour:\n%s\nplain:\n%s", &page, colored, got)
		}
	}
}

func TestViewOutputIsLinear(t *testing.T) {
	for _, unit := range []string{
		"<blockquote>x", "<ol><li>x", "<table><tr><th>x<td>", "<q><s>x", "<table><tr><td colspan=1000 rowspan=9999>x<td>y",
		"<tr><td rowspan=9999>x", "<td>x", "<tr><td>x<td colspan=1000>y", "<pre>\tx",
	} {
		size := func(n int) int { return len(view(t, "<table>"+strings.Repeat(unit, n))) }
		if small, large := size(600), size(2400); large > 5*small {
			t.Errorf("%s: %d bytes grow to %d", unit, small, large)
		}
	}
}
