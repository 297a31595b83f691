package compare

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/compare/internal/chromium"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/testing/suite"
	"github.com/namu-html/namu/internal/testing/untrusted"
	"github.com/namu-html/namu/sanitize"
)

var sanitizedCount = flag.Int("sanitized", 4000, "the number of sanitized outputs to load in Chromium")

// outlineScript gives a line for each node in an element, with all that can be known of it.
// It leaves out what is in a selectedcontent, for which Chromium has newer rules.
const outlineScript = `const outline = parent => [...(parent.content?.nodeType ? parent.content : parent).childNodes].map(node =>
	node.nodeType != Node.ELEMENT_NODE ? node.nodeType + " " + node.data + "\n" :
	node.namespaceURI + " " + node.localName + [...node.attributes].map(a => " " + a.name + "=" + a.value).join("") + "\n" +
		(node.localName == "selectedcontent" ? "" : outline(node)) + "end\n").join("");`

func outlineOf(parent namu.Node) string {
	var lines strings.Builder
	var add func(namu.Node)
	add = func(parent namu.Node) {
		if content := parent.Content(); !content.IsZero() {
			parent = content
		}
		for n := range parent.ChildNodes() {
			if n.Kind() != namu.ElementNode {
				fmt.Fprintln(&lines, map[namu.Kind]int{namu.TextNode: 3, namu.ProcessingInstructionNode: 7, namu.CommentNode: 8}[n.Kind()], n.Data())
				continue
			}
			lines.WriteString(n.Namespace() + " " + n.Name())
			for key, value := range n.Attrs() {
				lines.WriteString(" " + key + "=" + value)
			}
			if lines.WriteString("\n"); n.Name() != "selectedcontent" {
				add(n)
			}
			lines.WriteString("end\n")
		}
	}
	add(parent)
	return lines.String()
}

func TestStandardPolicyGivesChromiumsTree(t *testing.T) {
	browser := chromium.Open(t)
	host, _ := namu.ParseString("<!DOCTYPE html><div>", namu.Scripting())
	for _, page := range suite.Pages(t) {
		doc, err := namu.ParseBytes(page.Data)
		if err != nil {
			t.Fatal(err)
		}
		source, _ := tree.Open(doc.Root())
		div := host.Clone().Body().FirstChild()
		if err := sanitize.Standard().SetHTML(div, source.Source); err != nil {
			t.Fatal(err)
		}
		want := chromium.Call[string](t, browser, `markup => {`+outlineScript+`
			if (!document.doctype) { document.write("<!DOCTYPE html>"); document.close(); }
			const div = document.createElement("div");
			div.setHTML(markup);
			return outline(div);
		}`, source.Source)
		if got := outlineOf(div); got != want {
			t.Errorf("%s: %s", page.Name, suite.FirstDifference(got, want))
		}
		markup, _ := sanitize.Standard().HTML(source.Source)
		if err := div.SetInnerHTML(markup); err != nil || outlineOf(div) != want {
			t.Errorf("%s, as a string: %v %s", page.Name, err, suite.FirstDifference(outlineOf(div), want))
		}
	}
}

// loadScript loads a page that has a section for each piece of markup, with scripting on and then off.
const loadScript = `async pieces => {` + outlineScript + `
	let ran = 0;
	window.ran = () => ran++;
	const page = "<!DOCTYPE html><script>ran = parent.ran</" + "script><body>" + pieces.map(piece => "<div>" + piece + "</div>").join("");
	const frame = document.createElement("iframe");
	await new Promise(loaded => { frame.onload = loaded; frame.srcdoc = page; document.body.append(frame); });
	await new Promise(later => setTimeout(later, 20));
	const read = (node, property) => Object.getOwnPropertyDescriptor(Document.prototype, property).get.call(node);
	const live = read(frame.contentDocument, "body"), inert = read(new DOMParser().parseFromString(page, "text/html"), "body");
	const dangers = [];
	for (const element of [...live.querySelectorAll("*"), ...inert.querySelectorAll("*")]) {
		for (const {name, value} of element.attributes) {
			const isURL = ["href", "xlink:href", "src", "action", "formaction"].includes(name);
			if (name.startsWith("on") || isURL && URL.parse(value)?.protocol == "javascript:") dangers.push(element.outerHTML);
		}
		if (["script", "object", "embed", "base"].includes(element.localName) || element.shadowRoot) dangers.push(element.outerHTML);
	}
	const result = {ran, dangers, on: [...live.childNodes].map(outline), off: [...inert.childNodes].map(outline)};
	frame.remove();
	return result;
}`

type loaded struct {
	Ran              int
	Dangers, On, Off []string
}

func TestSanitizedOutputInChromium(t *testing.T) {
	browser := chromium.Open(t)
	control := chromium.Call[loaded](t, browser, loadScript, []string{"<img src=x onerror=ran()>", "<a href=javascript:ran()><p>", "x"})
	if control.Ran != 1 || len(control.Dangers) == 0 || len(control.On) == 3 && control.On[2] == "3 x\n" {
		t.Fatalf("markup that is not sanitized went unnoticed: %+v", control)
	}

	policies := untrusted.Policies(64)
	var outputs []string
	for seed := uint64(0); len(outputs) < *sanitizedCount; seed++ {
		p := policies[seed/2%64]
		if seed%2 == 0 {
			p = policies[seed/2%5]
		}
		out, err := p.HTML(untrusted.Soup(seed))
		if err != nil {
			t.Fatal(err)
		}
		if strings.Contains(out, "<") && !(soup{Pieces: []string{out}}).mayHangChromium() {
			outputs = append(outputs, out)
		}
	}
	for batch := range slices.Chunk(outputs, 200) {
		got := chromium.Call[loaded](t, browser, loadScript, batch)
		if got.Ran > 0 || len(got.Dangers) > 0 || len(got.On) != len(batch) || len(got.Off) != len(batch) {
			t.Fatalf("%d scripts ran, and %d and %d of %d divs are left; found %q", got.Ran, len(got.On), len(got.Off), len(batch), got.Dangers)
		}
		// The package's own tests show that namu's tree of an output has only what is allowed.
		for i, out := range batch {
			on, _ := namu.ParseFragment(out, namu.Context("div"), namu.Scripting())
			off, _ := namu.ParseFragment(out, namu.Context("div"))
			// Chromium replaces a NUL in a processing instruction.
			fix := strings.NewReplacer("\x00", "\uFFFD")
			if fix.Replace(outlineOf(on.Root())) != got.On[i] || fix.Replace(outlineOf(off.Root())) != got.Off[i] {
				t.Errorf("Chromium reads %q differently: %s", out, suite.FirstDifference(outlineOf(on.Root())+outlineOf(off.Root()), got.On[i]+got.Off[i]))
			}
		}
	}
}

func TestNoConfigKeepsAHandlerOfChromium(t *testing.T) {
	handlers := chromium.Call[[]string](t, chromium.Open(t), `() => [...new Set(
		Object.getOwnPropertyNames(window).filter(name => /Element$/.test(name) && window[name]?.prototype)
			.flatMap(name => Object.getOwnPropertyNames(window[name].prototype)).filter(name => name.startsWith("on")))]`)
	var config sanitize.Config
	for _, handler := range handlers {
		config.Attributes = append(config.Attributes, sanitize.Name{Local: handler})
	}
	got, err := sanitize.Must(sanitize.New(config)).HTML("<p " + strings.Join(handlers, " ") + ">")
	if got != "<p></p>" || len(handlers) < 100 {
		t.Errorf("of %d handlers: %q, %v", len(handlers), got, err)
	}
}
