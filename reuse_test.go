package namu

import (
	"errors"
	"io"
	"iter"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/testing/shapes"
)

func TestReuseKeepsStringsAndEmptiesNodes(t *testing.T) {
	var doc *Document
	var nodes []Node
	var kept, copies []string
	for seed := range uint64(200) {
		page := "<x-" + strings.Repeat("y", int(seed%7)) + " a='&lt;'>caf\xe9" + strings.Join(shapes.Soup(seed), "")
		opts := [][]Option{nil, {Errors()}, {OnClose(func(Node) error { return nil })}}[seed%3]
		want, err := Parse(strings.NewReader(page), opts...)
		if err != nil {
			t.Fatal(err)
		}
		if doc, err = Parse(strings.NewReader(page), append(opts, Reuse(doc))...); err != nil || doc.HTML() != want.HTML() {
			t.Fatalf("%q: %v, and another tree", page, err)
		}
		for _, n := range nodes {
			if !n.IsZero() || n.Kind() != NoNode || n.Name()+n.Data()+n.OuterHTML() != "" || n.Parent() != (Node{}) {
				t.Fatalf("an old node reads as %q", n.OuterHTML())
			}
		}
		nodes = nodes[:0]
		for n := range doc.Root().Descendants() {
			nodes = append(nodes, n)
			for _, s := range []string{n.Name(), n.Data(), n.Attr("a")} {
				kept, copies = append(kept, s), append(copies, strings.Clone(s))
			}
		}
	}
	if !reflect.DeepEqual(kept, copies) {
		t.Error("an old string has changed")
	}
}

func TestReuseInsideALoop(t *testing.T) {
	const page = "<p a=1 b=2>x<p>y"
	doc, _ := ParseString(page)
	turns := 0
	for n := range doc.Body().Descendants() {
		for range n.Attrs() {
			doc, _ = ParseString(page, Reuse(doc))
			turns++
		}
	}
	if turns != 1 {
		t.Errorf("%d attributes were read from a reused document", turns)
	}
}

func TestReuseRefusesADocumentThatIsBeingBuilt(t *testing.T) {
	p := NewParser()
	_, _ = io.WriteString(p, "<p>a")
	if _, err := ParseString("b", Reuse(p.Document())); err == nil {
		t.Error("no error")
	}
	if err := p.Close(); err != nil || p.Document().Body().TextContent() != "a" {
		t.Errorf("the parse was disturbed: %v", err)
	}
	if _, err := ParseString("b", Reuse(p.Document())); err != nil {
		t.Error(err)
	}
}

func TestNothingPanicsOnAnEmptyReceiver(t *testing.T) {
	reused, _ := ParseString("<p class=a>b", Positions())
	old := reused.Body().FirstChild()
	live, _ := ParseString("<p>", Reuse(reused))
	samples := map[reflect.Type]any{
		reflect.TypeFor[string]():    "p",
		reflect.TypeFor[Node]():      live.Body(),
		reflect.TypeFor[*Selector](): MustCompile("*"),
		reflect.TypeFor[io.Writer](): io.Discard,
	}
	for _, receiver := range []any{(*Document)(nil), new(Document), reused, Node{}, old} {
		for method, call := range reflect.ValueOf(receiver).Methods() {
			args := make([]reflect.Value, call.Type().NumIn())
			for i := range args {
				args[i] = reflect.Zero(call.Type().In(i))
				if sample, ok := samples[call.Type().In(i)]; ok {
					args[i] = reflect.ValueOf(sample)
				}
			}
			if call.Type().IsVariadic() {
				args = args[:len(args)-1]
			}
			for _, result := range call.Call(args) {
				if seq, ok := reflect.TypeAssert[iter.Seq[Node]](result); ok && slices.Collect(seq) != nil {
					t.Errorf("%s yielded a node", method.Name)
				}
				if n, ok := reflect.TypeAssert[Node](result); ok && !n.IsZero() {
					t.Errorf("%s gave a node", method.Name)
				}
			}
		}
	}
	if count := (Node{}).Document().tree().NodeCount(); count != 2 {
		t.Errorf("the storage of the zero Node has %d nodes", count)
	}
}

func TestOptionsThatCannotWork(t *testing.T) {
	for want, opt := range map[string]Option{
		"option is nil": nil, "OnClose": OnClose(nil), "OnScript": OnScript(nil), "OnReadyState": OnReadyState(nil),
		"Until":           Until(nil), //nolint:staticcheck // the mistake is what is tested
		"need the option": MaxErrors(5), "IgnoreErrors": IgnoreErrors("missing-doctype"),
		"utf-32": Encoding("utf-32"), "refuse": Encoding("iso-2022-kr"),
	} {
		if doc, err := ParseString("<script></script>", opt); doc != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestDoubts(t *testing.T) {
	for input, want := range map[string]Doubt{
		"a": NoDoubt, "\xe9.": UndeclaredEncoding, "<meta charset=x>\xe9.": UnknownEncoding, "<meta charset=utf-8>\xe9": InvalidBytes,
		"<meta charset=euc-kr>é": LooksLikeUTF8, "<\x00p\x00": LooksLikeUTF16, "\x00\x00\xfe\xff": LooksLikeUTF32,
		"<meta charset=iso-2022-kr>": RefusedEncoding,
	} {
		if doc, err := ParseBytes([]byte(input)); err != nil || doc.Doubt() != want {
			t.Errorf("%q: got %v and %v, want %v", input, doc.Doubt(), err, want)
		}
	}
	if EncodingChanged != Doubt(charset.Changed) {
		t.Error("the doubts are not in the order of package charset")
	}
}

func TestMarkupThatIsSetHasTheLimitsOfTheDocument(t *testing.T) {
	for option, opt := range map[string]Option{
		"MaxInput": MaxInput(40), "MaxNodes": MaxNodes(10), "MaxDepth": MaxDepth(5), "MaxCloneBytes": MaxCloneBytes(4),
	} {
		parsed, err := ParseString("<div><i></i></div>", opt)
		if err != nil {
			t.Fatal(err)
		}
		const markup = "<p><b title=long><u>1<p>2<p>3<p>4<p>5<p>6<p>7"
		for _, doc := range []*Document{parsed, parsed.Clone()} {
			div, before := doc.Body().FirstChild(), doc.HTML()
			for _, err := range []error{
				div.SetInnerHTML(markup), div.FirstChild().SetOuterHTML(markup), div.InsertAdjacentHTML(BeforeEnd, markup),
			} {
				if limit, ok := errors.AsType[*LimitError](err); !ok || limit.Option() != option || doc.HTML() != before {
					t.Errorf("%s: got %v", option, err)
				}
			}
			if err := div.SetInnerHTML("<p><b>x"); err != nil {
				t.Errorf("%s: %v", option, err)
			}
		}
	}
}
