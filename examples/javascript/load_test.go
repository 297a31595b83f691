package main

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/testing/suite"
	"github.com/namu-html/namu/internal/write/serialize"
)

func TestScriptedSuites(t *testing.T) {
	cases := append(suite.Cases(t, "conformance/tree/scripted/*.dat"), suite.Cases(t, "conformance/encoding/scripted/*.dat")...)
	for _, c := range cases {
		for _, page := range []io.Reader{strings.NewReader(c.Input), iotest.OneByteReader(strings.NewReader(c.Input))} {
			var console strings.Builder
			doc, err := load(t.Context(), page, &console)
			if err != nil || console.Len() > 0 {
				t.Fatalf("%s: %v %s", c.Name, err, &console)
			}
			storage, root := tree.Open(doc.Root())
			if c.Encoding != "" {
				if !strings.EqualFold(doc.Encoding(), c.Encoding) {
					t.Errorf("%s: read as %s, want %s", c.Name, doc.Encoding(), c.Encoding)
				}
			} else if got := string(serialize.AppendDump(nil, storage, root)); got != c.Tree {
				t.Errorf("%s:\n got\n%swant\n%s", c.Name, got, c.Tree)
			}
		}
	}
	t.Logf("%d cases", len(cases))
}

func TestScripts(t *testing.T) {
	for _, c := range []struct{ page, body, console string }{
		{`<ul><script>for (const n of [1, 2]) document.write("<li>", n)</script></ul>`, "<ul><li>1</li><li>2</li></ul>", ""},
		{`<script>document.write("<script>var a = 1; throw 2<\/script>"); document.write(a)</script>`, "1", "uncaught 2"},
		{`<body><script>
			const p = document.body.appendChild(document.createElement("p"))
			p.innerHTML = "<b>a</b>"
			p.insertBefore(document.createTextNode("<"), p.firstChild)
			p.id = p === document.querySelector("p")
		</script>`, `<p id="true">&lt;<b>a</b></p>`, ""},
		{`<body><script>
			const note = () => document.body.appendChild(document.createTextNode(document.readyState + ";"))
			note(), addEventListener("load", note), document.addEventListener("DOMContentLoaded", note)
		</script>`, "loading;interactive;complete;", ""},
		{`<script>addEventListener("load", () => document.write("late"))</script>a`, "a", "only from a script hook"},
		{`<script>document.head.appendChild(document.documentElement)</script>a`, "a", "uncaught TypeError"},
		{`<script>document.head.appendChild.call(1, 2)</script>a`, "a", "uncaught TypeError"},
		{`<script>)</script>a`, "a", "SyntaxError"},
		{`<script>throw {toString() { throw 1 }}</script>a`, "a", ""},
		{`<script>(function f() { f() })()</script><script>document.write("a")</script>`, "a", "uncaught"},
		{"<script>document.write('a')\n//# sourceMappingURL=no-such.map</script>", "a", ""},
		{`<script type=text/plain>throw 1</script><script src=a>throw 1</script>`, "", ""},
		{`<p><script>document.querySelector("p").remove()</script><script>throw 1</script>`, "", ""},
		{"\xe4<script>let once = document.write('<meta charset=koi8-r>')</script>", `Д<meta charset="koi8-r">`, ""},
	} {
		var console strings.Builder
		doc, err := load(t.Context(), strings.NewReader(c.page), &console)
		if err != nil {
			t.Fatalf("%s: %v", c.page, err)
		}
		scripts, _ := doc.Root().QuerySelectorAll("script")
		for _, script := range scripts {
			script.Remove()
		}
		if got := doc.Body().InnerHTML(); got != c.body || !strings.Contains(console.String(), c.console) || c.console == "" && console.Len() > 0 {
			t.Errorf("%s:\ngot %s and on the console %s", c.page, got, &console)
		}
	}
}

func TestTimeLimit(t *testing.T) {
	for _, script := range []string{
		"for (;;) try { for (;;); } catch {}",
		`document.write("<script>for (;;);<\/script>"); for (;;);`,
		"addEventListener('load', () => { for (;;); })",
		"throw {toString() { for (;;); }}",
		"(function again() { Promise.resolve().then(again) })()",
	} {
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		if _, err := load(ctx, strings.NewReader("<script>"+script+"</script>"), io.Discard); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: %v", script, err)
		}
		cancel()
	}
}

func TestScriptThatWritesItself(t *testing.T) {
	const page = `<script>for (;;) try { document.write("<script>", document.currentScript.textContent, "<\/script>") } catch {}</script>`
	_, err := load(t.Context(), strings.NewReader(page), io.Discard)
	if limit, ok := errors.AsType[*namu.LimitError](err); !ok || limit.Option() != "MaxScriptDepth" {
		t.Errorf("got %v", err)
	}
}
