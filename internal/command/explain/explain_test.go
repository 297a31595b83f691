package explain

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/testing/shapes"
	"github.com/namu-html/namu/internal/testing/suite"
)

func parsed(tb testing.TB, page string) *namu.Document {
	tb.Helper()
	doc, err := namu.ParseString(page, append(Options(), namu.ShadowRoots())...)
	if err != nil {
		tb.Fatal(err)
	}
	return doc
}

func stepsOf(tb testing.TB, doc *namu.Document) (steps []*Step) {
	tb.Helper()
	if err := Steps(doc, true, func(step *Step) error { steps = append(steps, step); return nil }); err != nil {
		tb.Fatal(err)
	}
	return steps
}

// lastToken returns the step before the end of the input.
func lastToken(tb testing.TB, page string) *Step {
	tb.Helper()
	steps := stepsOf(tb, parsed(tb, page))
	return steps[len(steps)-2]
}

var narrations = map[string]string{
	"<!DOCTYPE html>":                        "added the doctype, which puts the page in no-quirks mode",
	" \n":                                    "dropped the white space, which does not count before the head",
	"<table><td>":                            "implied <tbody> in <table>; implied <tr> in <tbody>; opened <td> in <tr>",
	"<table><hr>":                            "moved <hr> before the table, which cannot hold it (foster parenting)",
	"<table>a":                               "held the text back: only white space may stay in the table",
	"<li>a<q><li>":                           "closed <q> and <li> without an end tag; opened <li> in <body>",
	"<p><b></p>":                             "closed <b> without an end tag; closed <p>; kept <b> active, to be reopened for later content",
	"<p><b><i></p>a":                         "reopened <b> and <i> in <body>: formatting that is still active goes on in a copy; added the text to <i>",
	"<p><b></p></b>":                         "took the element, which is closed already, off the active formatting elements",
	"<b><b><b><b>":                           "opened <b> in <b>; made <b> active in place of the oldest of three alike (the Noah's Ark clause)",
	"a</q>":                                  "ignored the end tag",
	"a</q>b":                                 "added the text to the text in <body>",
	"a</html><q>":                            "the body had ended, but this is content, so the parser goes back into it; opened <q> in <body>",
	"a<br>":                                  "added <br> to <body>; it takes no content, so it does not stay open",
	"a<body id=b>":                           "there is one <body> already; gave it the attributes that it lacked",
	"a</body>":                               "closed nothing: <body> stays open in case more follows",
	"<pre>\n":                                "dropped the line break, which does not count right after this start tag",
	"<svg><g/>":                              "opened the SVG element <g> in <svg>; closed <g>",
	"a<xmp>":                                 "opened <xmp> in <body>; switched the tokenizer to RAWTEXT: tags in <xmp> are only text",
	"<template><!---->":                      "added the comment to the template's contents",
	"<p><frameset>":                          "removed <body> from the tree; closed <p> and <body> without an end tag; opened <frameset> in <html>",
	"<p><?marker name='a'><template for=a>b": "added the text before <?marker>",
	"<p>a<template shadowrootmode=open>":     "left <template> out of the tree: what it holds goes to a shadow root or a marker",
	"<select><selectedcontent></selectedcontent><option><i>a</i><template>b</template></option>": "closed <option>; copied what the selected option holds into <selectedcontent>",
	"<b><p>a</b>": "<b> must end while <p> is open inside it, so the adoption agency takes them apart; moved <p> into <body>; " +
		"closed <b>; wrapped what <p> holds in a copy of <b>; closed the copy of <b>",
}

func TestNotes(t *testing.T) {
	for page, want := range narrations {
		var texts []string
		for _, note := range lastToken(t, page).Notes {
			texts = append(texts, note.Text)
		}
		if got := strings.Join(texts, "; "); got != want {
			t.Errorf("%q:\n got %s\nwant %s", page, got, want)
		}
	}
}

func TestStates(t *testing.T) {
	for page, want := range map[string]string{
		"é&lt;&a":            "[data] é[data] &lt;&[character reference] a[data]",
		"a <1":               "[data] a [data] <[tag open] 1[data]",
		"<a b='&gt;'/>":      "[data] <[tag open] a[tag name]  [before attribute name] b[attribute name] =[before attribute value] '[attribute value (quoted)] &gt;[character reference] '[after attribute value] /[self-closing start tag] >[data]",
		"<!--a-->":           "[data] <[tag open] !-[markup declaration open] -a--[comment] >[data]",
		"<style><a>&lt;":     "[RAWTEXT] <a>&lt;[RAWTEXT]",
		"<title>a</title>":   "[RCDATA] <[RCDATA less-than sign] /[RCDATA end tag open] title[RCDATA end tag name] >[data]",
		"<svg><![CDATA[a]]>": "[data] <[tag open] ![CDATA[markup declaration open] [a]][CDATA section] >[data]",
	} {
		var parts []string
		for _, s := range lastToken(t, page).States {
			parts = append(parts, s.Source+"["+s.State+"]")
		}
		if got := strings.Join(parts, " "); got != want {
			t.Errorf("%q:\n got %s\nwant %s", page, got, want)
		}
	}
}

func TestErrorsStandAtTheTokenThatShowsThem(t *testing.T) {
	var got []string
	for _, step := range stepsOf(t, parsed(t, "<!DOCTYPE html>\n<div><q>é&lt</div><s>")) {
		for _, e := range step.Errors {
			got = append(got, fmt.Sprint(step.Line, ":", step.Column, " ", e.Code))
		}
	}
	if want := []string{"2:9 missing-semicolon-after-character-reference", "2:13 unclosed-element", "2:22 unclosed-element"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestLongTextIsShortened(t *testing.T) {
	got := lastToken(t, "<p>\n\t\t    a  b"+strings.Repeat("é", 100)).Token
	if want := `"\n⋯a  b` + strings.Repeat("é", nameLimit-6) + `…"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLists(t *testing.T) {
	names := func(elements []Element) (s string) {
		for _, e := range elements {
			s += e.Name + ","
		}
		return s
	}
	step := lastToken(t, "<b><table><td><object><i>")
	if got := names(step.Open) + " " + names(step.Formatting); got != "html,body,b,table,tbody,tr,td,object,i, b,,,i," || step.Mode != "in cell" {
		t.Errorf("got %s %s", got, step.Mode)
	}
	step = lastToken(t, strings.Repeat("<object>", 100)+"<b>")
	if len(step.Open) != listLimit || step.Depth != 103 || !step.MoreFormatting || step.Open[listLimit-1] != step.Formatting[listLimit-1] {
		t.Errorf("got %+v", step)
	}
}

// checkReplay checks that the steps hold the whole input, every error, and
// changes that lead to the parser's tree.
func checkReplay(tb testing.TB, name string, doc *namu.Document) {
	tb.Helper()
	t, _ := tree.Open(doc.Root())
	labels, parents, children := map[tree.ID]*Label{}, map[tree.ID]tree.ID{}, map[tree.ID][]tree.ID{}
	var source strings.Builder
	errs, _ := doc.Errors()
	missing := len(errs)
	for _, step := range stepsOf(tb, doc) {
		for _, stretch := range step.States {
			source.WriteString(stretch.Source)
		}
		if missing -= len(step.Errors); len(step.Notes) == 0 {
			tb.Errorf("%s: nothing is said of %s", name, step.Token)
		}
		for _, c := range step.Changes {
			if c.Label != nil {
				labels[c.Node] = c.Label
				continue
			}
			children[parents[c.Node]] = slices.DeleteFunc(children[parents[c.Node]], func(id tree.ID) bool { return id == c.Node })
			at := len(children[c.Parent])
			if c.Before != 0 {
				at = slices.Index(children[c.Parent], c.Before)
			}
			parents[c.Node], children[c.Parent] = c.Parent, slices.Insert(children[c.Parent], at, c.Node)
		}
	}
	if source.String() != t.Origin.Map.Text || missing != 0 {
		tb.Errorf("%s: the steps do not add up to the input, or lack %d errors", name, missing)
	}
	// The two trees number their nodes differently.
	twins, labeller := map[tree.ID]tree.ID{tree.Root: tree.Root}, tracer{tree: t}
	for id := tree.Root; id != 0; id = t.FollowingAll(id, tree.Root) {
		var below []tree.ID
		if contents := t.Contents(id); contents != 0 {
			below = append(below, contents)
		}
		for child := t.Node(id).First(); child != 0; child = t.Node(child).Next() {
			below = append(below, child)
		}
		if got, want := labels[twins[id]], labeller.label(id); *got != *want || len(children[twins[id]]) != len(below) {
			tb.Errorf("%s: got %v with %d children, want %v with %d", name, got, len(children[twins[id]]), want, len(below))
			return
		}
		for i, child := range below {
			twins[child] = children[twins[id]][i]
		}
	}
}

func TestReplay(t *testing.T) {
	for page := range narrations {
		checkReplay(t, page, parsed(t, page))
	}
	for _, page := range []string{"", "\uFEFF\uFEFFa", "a</><b c='", "a\r\n\x00</", "<a><table><a>b</table><?start name='c'>d<?end><template for=c>e</template>"} {
		checkReplay(t, page, parsed(t, page))
	}
}

func TestReplaySuite(t *testing.T) {
	for _, c := range suite.TreeCases(t) {
		checkReplay(t, c.Name, parsed(t, c.Input))
	}
	for i, page := range suite.Pages(t) {
		if i%32 == 0 && !testing.Short() {
			doc, err := namu.ParseBytes(page.Data, append(Options(), namu.ShadowRoots())...)
			if err != nil {
				t.Fatal(err)
			}
			checkReplay(t, page.Name, doc)
		}
	}
}

func TestPageGrowsLinearly(t *testing.T) {
	for _, unit := range []string{"<div>", "<b id=%d>", "a</q>", "<b><p>a</b>", "<body a%d>", "<table>a", "<object>"} {
		var sizes []int
		for _, count := range []int{500, 2000} {
			var input strings.Builder
			for i := range count {
				input.WriteString(strings.ReplaceAll(unit, "%d", fmt.Sprint(1000+i)))
			}
			page, err := Page(parsed(t, input.String()), true, "")
			if err != nil {
				t.Fatal(err)
			}
			sizes = append(sizes, len(page)-len(pageHTML)-len(pageCSS)-len(pageJS))
		}
		if sizes[1] > sizes[0]*9/2 {
			t.Errorf("%s: four times the input takes %d bytes in place of %d", unit, sizes[1], sizes[0])
		}
	}
}

func TestMultiplyingPageIsRefused(t *testing.T) {
	page := "<p>"
	for i := range 300 {
		page += fmt.Sprintf("<b id=%d>", i)
	}
	if _, err := Page(parsed(t, page+strings.Repeat("<p>a", 300)), true, ""); !errors.Is(err, ErrTooMuch) {
		t.Errorf("got %v", err)
	}
}

func TestHugePageIsRefused(t *testing.T) {
	if _, err := pageWithin(1000, parsed(t, strings.Repeat("<br>", 100)), true, ""); err == nil || !strings.Contains(err.Error(), "1000 bytes") {
		t.Errorf("got %v", err)
	}
}

func TestInputAddsNoMarkupToThePage(t *testing.T) {
	const markup = "</script><!--<script>{{script}}<img>"
	plain, _ := Page(parsed(t, ""), true, "")
	page, err := Page(parsed(t, markup), true, markup)
	if err != nil || strings.Count(string(page), "<") != strings.Count(string(plain), "<") {
		t.Errorf("the page has other markup (%v)", err)
	}
}

func TestReplayTagSoup(t *testing.T) {
	pieces := strings.Split("<b>|</b>|<a x=1>|</a>|<i>|<nobr>|<p>|</p>|<div>|</div>|<table>|</table>|<tr>|<td>|<col>|x| |\n|\x00|&lt|<|<!--c-->|"+
		"<template>|</template>|<select>|<option>|<option selected>|<selectedcontent>|</selectedcontent>|</select>|<svg>|<![CDATA[|]]>|"+
		"<form>|</form>|<body y=2>|</body>|</html>|</head>|<link>|<frameset>|<!DOCTYPE a>|<?start name='m'>|<?end>|<?marker name='m'>|"+
		"<template for=m>|<template shadowrootmode=open shadowrootclonable>|<script>|</script>|<pre>|</>|</br>", "|")
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		page := strings.Join(shapes.Tangle(random, 12, pieces...), "")
		if checkReplay(t, strconv.Quote(page), parsed(t, page)); t.Failed() {
			return
		}
	}
}
