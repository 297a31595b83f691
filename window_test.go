package namu

import (
	"errors"
	"fmt"
	"html"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/namu-html/namu/internal/testing/suite"
)

// writing runs a script by removing it, and writing each text that writes has for its source.
func writing(writes map[string][]string) Option {
	return OnScript(func(script Node, w *Window) error {
		script.Remove()
		for _, markup := range writes[script.TextContent()] {
			if err := w.Write(markup); err != nil {
				return err
			}
		}
		return nil
	})
}

func wantLimitOf(tb testing.TB, err error, option string) {
	tb.Helper()
	if limit, ok := errors.AsType[*LimitError](err); !ok || limit.Option() != option {
		tb.Errorf("got %v, want the limit %s", err, option)
	}
}

func TestWindowWrite(t *testing.T) {
	for _, c := range []struct {
		name, page string
		a, b       []string
		want       string
	}{
		{"text", "1<script>a</script>4", []string{"2", "", "3"}, nil, "1234"},
		{"open element", "1<script>a</script>3</b>4", []string{"<b>2"}, nil, "1<b>23</b>4"},
		{"half a tag", `1<script>a</script>="c">2`, []string{"<", "i a=b", " id"}, nil, `1<i a="b" id="c">2</i>`},
		{"half a reference", "1<script>a</script>t;", []string{"&", "l"}, nil, "1&lt;"},
		{"open comment", "1<script>a</script><script>b</script>-->2", []string{"<!--"}, []string{"no"}, "1<!--<script>b</script>-->2"},
		{"raw text", "1<script>a</script><b></textarea>", []string{"<textarea>", "\n"}, nil, "1<textarea>&lt;b&gt;</textarea>"},
		{"nested", "1<script>a</script>6", []string{"2<script>b</script>4", "5"}, []string{"3"}, "123456"},
		{"nested half a tag", "1<script>a</script>3", []string{"<script>b</script>r>2"}, []string{"<h"}, "1<hr>23"},
		{"half a script", "1<script>a</script>ipt>3", []string{"<script>b</scr"}, []string{"2"}, "123"},
		{"table", "<table><script>a</script><td>3", []string{"1", "<tr><td>2"}, nil, "1<table><tbody><tr><td>2</td><td>3</td></tr></tbody></table>"},
		{"svg", "<svg><script>a</script><script/>", []string{"<g/>"}, nil, "<svg><g></g></svg>"},
		{"invalid UTF-8", "1<script>a</script>", []string{"\xff"}, nil, "1\uFFFD"},
		{"template", "1<template><script>a</script></template>", []string{"no"}, nil, "1<template><script>a</script></template>"},
		{"unfinished", "1<script>a", []string{"no"}, nil, "1<script>a</script>"},
		{"noscript", "1<noscript><script>a</script></noscript>", []string{"no"}, nil, "1<noscript><script>a</script></noscript>"},
	} {
		t.Run(c.name, func(t *testing.T) {
			hook := writing(map[string][]string{"a": c.a, "b": c.b})
			for i, chunks := range suite.Splits(c.page) {
				wantBodyHTML(t, parseChunks(t, chunks, false, hook, []Option{Scripting(), Errors()}[i%2]), c.want)
			}
		})
	}
}

func TestScriptSeesThePageUpToItself(t *testing.T) {
	var seen []string
	_, err := ParseString("<p>a<script></script>c", OnScript(func(_ Node, w *Window) error {
		seen = append(seen, w.Document().Body().InnerHTML())
		err := w.Write("<i>b")
		seen = append(seen, w.Document().Body().InnerHTML())
		return err
	}))
	if want := []string{"<p>a<script></script></p>", "<p>a<script></script><i>b</i></p>"}; err != nil || !slices.Equal(seen, want) {
		t.Errorf("saw %q, %v", seen, err)
	}
}

func TestWriteOnlyFromAScript(t *testing.T) {
	var window *Window
	refused := 0
	try := func() error {
		err := window.Write("<br>")
		if errors.Is(err, ErrNoScript) {
			refused, err = refused+1, nil
		}
		return err
	}
	doc, err := ParseString("a<script></script>", writing(map[string][]string{"": {"<hr>"}}),
		OnReadyState(func(w *Window) error { window = w; return try() }),
		OnClose(func(Node) error { return try() }))
	if err != nil || try() != nil {
		t.Fatal(err)
	}
	// Three states, five elements, and once afterwards.
	if wantBodyHTML(t, doc, "a<hr>"); refused != 9 {
		t.Errorf("%d writes were refused", refused)
	}
}

func TestReadyStates(t *testing.T) {
	var events []string
	var p *Parser
	note := func(what string) { events = append(events, fmt.Sprint(what, ":", p.Window().ReadyState())) }
	p = NewParser(
		OnReadyState(func(w *Window) error { note(fmt.Sprint(len(w.Document().Root().InnerHTML()))); return nil }),
		OnScript(func(Node, *Window) error { note("run"); return nil }),
		OnClose(func(element Node) error { note(element.Name()); return nil }))
	finishParser(t, p, "<script></scr", "ipt>a")
	want := "0:loading script:loading run:loading head:loading 57:interactive body:interactive html:interactive 57:complete"
	if got := strings.Join(events, " "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}

	p = NewParser()
	feedParser(t, p, "<p>a")
	w := p.Window()
	before := w.ReadyState()
	if finishParser(t, p); before != Loading || w.ReadyState() != Complete {
		t.Errorf("without hooks: %v, then %v", before, w.ReadyState())
	}
}

func TestScriptLimits(t *testing.T) {
	const again = "<script></script>"
	runs := 0
	careless := func(markup string, times int) Option {
		runs = 0
		return OnScript(func(_ Node, w *Window) error {
			runs++
			for range times {
				_ = w.Write(markup)
			}
			return nil
		})
	}
	_, err := ParseString(again, careless(again, 2))
	if wantLimitOf(t, err, "MaxScriptDepth"); runs != 20 {
		t.Errorf("%d scripts ran", runs)
	}
	_, err = ParseString(again, careless(again, 1), MaxScriptDepth(3))
	if wantLimitOf(t, err, "MaxScriptDepth"); runs != 3 {
		t.Errorf("%d scripts ran", runs)
	}
	if _, err = ParseString(again+again, careless("12345", 2), MaxWritten(20), MaxScriptDepth(1)); err != nil {
		t.Errorf("at the limits: %v", err)
	}
	_, err = ParseString(again+again, careless("12345", 2), MaxWritten(19))
	wantLimitOf(t, err, "MaxWritten")
	_, err = ParseString(again, careless("<br>", 100), MaxNodes(50))
	wantLimitOf(t, err, "MaxNodes")
}

func TestNestedHookEndsTheParse(t *testing.T) {
	for _, end := range []func() error{
		func() error { return ErrStop },
		func() error { panic("inner") },
	} {
		var writeErr error
		doc, err := ParseString("1<script>a</script>4", OnScript(func(script Node, w *Window) error {
			if script.Remove(); script.TextContent() == "b" {
				return end()
			}
			recovered(func() { _ = w.Write("2<script>b</script>no") })
			writeErr = w.Write("no")
			return nil
		}))
		if errors.Is(writeErr, ErrStop) {
			wantBodyHTML(t, doc, "12")
		} else if err == nil || !errors.Is(err, writeErr) {
			t.Errorf("the write failed with %v, the parse with %v", writeErr, err)
		}
	}
}

func TestWrittenDeclaration(t *testing.T) {
	for page, wantRuns := range map[string]int{"\xe4<script></script>": 2, "<script></script>\xe4": 1} {
		for _, chunks := range suite.Splits(page) {
			runs := 0
			doc := parseChunks(t, chunks, false, OnScript(func(_ Node, w *Window) error {
				runs++
				return w.Write("<meta charset=koi8-r>")
			}))
			if got := doc.Body().TextContent(); got != "Д" || runs != wantRuns {
				t.Errorf("%q: got %q after %d runs", chunks, got, runs)
			}
		}
	}
}

func TestPositionsAroundWrittenMarkup(t *testing.T) {
	const page = "<meta charset=latin1><p>\xe9<script>a</script>\n<i id=x>\xe9</i><script>a</script></q>"
	for _, chunks := range suite.Splits(page) {
		doc := parseChunks(t, chunks, false, Errors(), writing(map[string][]string{"a": {"<u>é\n\n", "</u>"}}))
		written, after := doc.Root().Query(MustCompile("u")).Span(), doc.Root().ElementByID("x")
		if want := (Position{43, 1, 44}); written.Start != want || written.End != want {
			t.Fatalf("%q: the written element is at %+v", chunks, written)
		}
		if span := after.Span(); page[span.Start.Offset:span.End.Offset] != "<i id=x>\xe9</i>" || span.Start.String() != "2:1" {
			t.Fatalf("%q: the element after it is at %+v", chunks, span)
		}
		if found, _ := doc.Errors(); found[len(found)-1].Span.Start.Offset != strings.Index(page, "</q>") {
			t.Fatalf("%q: %v", chunks, found)
		}
	}
}

func TestScriptMovesOpenElements(t *testing.T) {
	for _, c := range []struct {
		name, page string
		change     func(script, body Node) error
		want       string
	}{
		{"removed", "<div><script></script>lost</div>kept",
			func(script, _ Node) error { script.Parent().Remove(); return nil }, "kept"},
		{"moved", "<p></p><div><script></script>a</div>b",
			func(script, body Node) error { return body.FirstChild().AppendChild(script.Parent()) }, "<p><div>a</div></p>b"},
		{"table removed", "<div><table><script></script>a<tr>",
			func(script, _ Node) error { script.Parent().Remove(); return nil }, "<div>a</div>"},
		{"turned inside out", "<div><b><p><script></script></b>lost</div>kept",
			func(script, body Node) error {
				div := body.FirstChild()
				return errors.Join(body.AppendChild(script.Parent()), script.Parent().AppendChild(div))
			}, "kept"},
	} {
		t.Run(c.name, func(t *testing.T) {
			wantBodyHTML(t, parseChunks(t, []string{c.page}, false, OnScript(func(script Node, w *Window) error {
				defer script.Remove()
				return c.change(script, w.Document().Body())
			})), c.want)
		})
	}
}

// Whatever hooks do to the tree, the parse ends and the tree is one.
func TestRandomChangesByHooks(t *testing.T) {
	pieces := strings.Split("<b>|</b>|<a x=1>|</a>|<i>|<p>|</p>|<div>|</div>|<table>|</table>|<tr>|<td>|<col>|x| |<!--c-->|"+
		"<template>|</template>|<select>|<option>|</option>|<selectedcontent>|</select>|<svg>|</svg>|<form>|</form>|<body y=2>|"+
		"<html z=3>|</body>|</html>|</head>|<link>|<frameset>|<!DOCTYPE a>|<?start name=m>|<?end>|<?marker name=m>|<template for=m>|"+
		"<template shadowrootmode=open>|<script></script>|<script></script>|<q r", "|")
	rounds := 4000
	if testing.Short() {
		rounds = 1000
	}
	for seed := range rounds {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		var seen []Node
		meddle := func(doc *Document) {
			seen = append(slices.AppendSeq(seen, doc.Root().Descendants()), doc.Root())
			// Most errors are the DOM's refusals, which change nothing.
			switch a, b := seen[random.IntN(len(seen))], seen[random.IntN(len(seen))]; random.IntN(16) {
			case 0:
				a.Remove()
			case 1, 2:
				_ = a.AppendChild(b)
			case 3:
				_ = a.Before(b)
			case 4:
				_ = a.Unwrap()
			case 5:
				_ = a.SetAttr("x", "2")
			case 6:
				_ = a.SetTextContent("set")
			case 7:
				_ = a.Rename([]string{"template", "span", "table"}[random.IntN(3)])
			case 8:
				_ = a.Content().AppendChild(b)
			case 9:
				_ = a.AppendChild(b.Clone())
			case 10:
				a.Normalize()
			}
		}
		p := NewParser(ShadowRoots(), []Option{Scripting(), Errors()}[seed%2],
			OnClose(func(element Node) error { meddle(element.Document()); return nil }),
			OnScript(func(_ Node, w *Window) error {
				meddle(w.Document())
				return w.Write(pieces[random.IntN(len(pieces))])
			}))
		if value := recovered(func() {
			for range 16 {
				meddle(p.Document())
				feedParser(t, p, pieces[random.IntN(len(pieces))])
			}
			finishParser(t, p).Errors()
		}); value != nil {
			t.Fatalf("seed %d: %v", seed, value)
		}
		for _, n := range append(seen, p.Document().Root()) {
			checkLinksAround(t, seed, n)
		}
	}
}

func checkLinksAround(tb testing.TB, seed int, n Node) {
	depth := 0
	for above := n; !above.IsZero(); depth++ {
		if depth > 1000 {
			tb.Fatalf("seed %d: a node is inside itself", seed)
		}
		if host := above.Host(); host.IsZero() {
			above = above.Parent()
		} else {
			above = host
		}
	}
	var previous Node
	elements := 0
	for child := range n.ChildNodes() {
		if child.Parent() != n || child.PreviousSibling() != previous {
			tb.Fatalf("seed %d: the links of <%s> disagree", seed, n.Name())
		}
		if previous = child; child.Kind() == ElementNode {
			elements++
		}
	}
	if n.LastChild() != previous || n.Kind() == DocumentNode && elements > 1 {
		tb.Fatalf("seed %d: wrong children in <%s>", seed, n.Name())
	}
}

func inFrame(attrs, page string) string {
	return fmt.Sprintf(`<iframe %s srcdoc="%s"></iframe>`, attrs, html.EscapeString(page))
}

func loadedWindow(tb testing.TB, page string, opts ...Option) *Window {
	tb.Helper()
	p := NewParser(opts...)
	finishParser(tb, p, page)
	return p.Window()
}

func firstFrame(w *Window) (*Window, error) { return w.ContentWindow(w.Document().Body().FirstChild()) }

func TestContentWindow(t *testing.T) {
	hook := writing(map[string][]string{"a": {"ran"}})
	page := loadedWindow(t, inFrame("", "<p>é<table></table><meta charset=koi8-r><script>a</script>")+"<iframe></iframe>", hook, Encoding("utf-8"))
	iframe := page.Document().Body().FirstChild()
	frame, err := page.ContentWindow(iframe)
	if err != nil {
		t.Fatal(err)
	}
	wantBodyHTML(t, frame.Document(), `<p>é</p><table></table><meta charset="koi8-r">ran`)
	if frame.Parent() != page || frame.FrameElement() != iframe || frame.ReadyState() != Complete || frame.Document().Mode() != NoQuirks {
		t.Error("the frame is not a finished, no-quirks child of the page")
	}
	if again, _ := page.ContentWindow(iframe); again != frame || page.Parent() != nil || !page.FrameElement().IsZero() {
		t.Error("the frame was loaded twice, or the page is a frame")
	}
	if err := iframe.SetAttr("srcdoc", "other"); err != nil {
		t.Fatal(err)
	}
	if frame, err = page.ContentWindow(iframe); err != nil {
		t.Fatal(err)
	}
	wantBodyHTML(t, frame.Document(), "other")
	for _, n := range []Node{{}, iframe.NextSibling(), loadedWindow(t, inFrame("", "")).Document().Body().FirstChild()} {
		if _, err := page.ContentWindow(n); !errors.Is(err, ErrNoSrcdoc) {
			t.Errorf("got %v", err)
		}
	}
}

func TestSandboxedFrame(t *testing.T) {
	for attrs, want := range map[string]string{
		"sandbox":                             "<script>a</script>",
		"sandbox='allow-forms ALLOW-scripts'": "ran",
	} {
		w := loadedWindow(t, inFrame(attrs, inFrame("", "<body><script>a</script>")), writing(map[string][]string{"a": {"ran"}}))
		for range 2 {
			var err error
			if w, err = firstFrame(w); err != nil {
				t.Fatal(err)
			}
		}
		wantBodyHTML(t, w.Document(), want)
	}
}

func TestFrameScriptReachesThePage(t *testing.T) {
	page := loadedWindow(t, inFrame("", "<script></script>")+"\xe4<script></script>", OnScript(func(script Node, w *Window) error {
		if script.Remove(); w.Parent() == nil {
			_, err := firstFrame(w)
			return err
		}
		if self, err := firstFrame(w.Parent()); self != w || err != nil {
			t.Errorf("a frame that is loading was not found: %v", err)
		}
		return w.Parent().Write("<meta charset=koi8-r>!")
	}))
	if got := page.Document().Body().TextContent(); got != "Д!" {
		t.Errorf("got %q", got)
	}
}

func TestFrameLimits(t *testing.T) {
	nested := inFrame("", inFrame("", inFrame("", "deepest")))
	descend := func(w *Window) (err error) {
		for i := 0; i < 3 && err == nil; i++ {
			w, err = firstFrame(w)
		}
		return err
	}
	if err := descend(loadedWindow(t, nested, MaxScriptDepth(3))); err != nil {
		t.Error(err)
	}
	wantLimitOf(t, descend(loadedWindow(t, nested, MaxScriptDepth(2))), "MaxScriptDepth")
	wantLimitOf(t, descend(loadedWindow(t, nested, MaxWritten(100))), "MaxWritten")
	wantLimitOf(t, descend(loadedWindow(t, nested, MaxNodes(12))), "MaxNodes")

	_, err := ParseString("<body><script></script>", OnScript(func(script Node, w *Window) error {
		script.Remove()
		if err := w.Write(inFrame("", "<body><script></script>")); err != nil {
			return err
		}
		_, err := firstFrame(w)
		return err
	}))
	wantLimitOf(t, err, "MaxScriptDepth")
}

func TestRepeatedBodyTagSeesWhatAHookSet(t *testing.T) {
	var attrs strings.Builder
	for i := range 100 {
		fmt.Fprintf(&attrs, " a%d", i)
	}
	doc, err := ParseString("<body><body"+attrs.String()+"><hr><body x=page>", OnClose(func(n Node) error {
		if n.Name() != "hr" {
			return nil
		}
		return n.Parent().SetAttr("x", "hook")
	}))
	if err != nil {
		t.Fatal(err)
	}
	if got := doc.Body().OuterHTML(); !strings.Contains(got, `x="hook"`) || strings.Contains(got, "page") {
		t.Errorf("got %s", got)
	}
}
