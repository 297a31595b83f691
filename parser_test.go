package namu

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/namu-html/namu/internal/testing/shapes"
	"github.com/namu-html/namu/internal/testing/suite"
)

func feedParser(tb testing.TB, p *Parser, chunks ...string) {
	tb.Helper()
	for _, chunk := range chunks {
		if n, err := p.Write([]byte(chunk)); n != len(chunk) || err != nil {
			tb.Fatalf("writing %q: %d, %v", chunk, n, err)
		}
	}
}

func finishParser(tb testing.TB, p *Parser, chunks ...string) *Document {
	tb.Helper()
	feedParser(tb, p, chunks...)
	if err := p.Close(); err != nil {
		tb.Fatal(err)
	}
	return p.Document()
}

func wantBodyHTML(tb testing.TB, doc *Document, want string) {
	tb.Helper()
	if got := doc.Body().InnerHTML(); got != want {
		tb.Errorf("the body holds\n%s\nwant\n%s", got, want)
	}
}

func stopAfter(name string) Option {
	return OnClose(func(element Node) error {
		if element.Name() == name {
			return ErrStop
		}
		return nil
	})
}

func TestOnCloseOrder(t *testing.T) {
	for input, want := range map[string]string{
		"<title>a</title><p>b<br><p>c":                     "title head br p p body html",
		"<table><tr><td>a<td>b</table>":                    "head td td tr tbody table body html",
		"<b><p>a</b>c":                                     "head b b p body html",
		"<svg><g/><path></svg><template><i></template>":    "head g path svg i template body html",
		"</head><link><form><div></form></div></body><hr>": "head link form div hr body html",
	} {
		for _, chunks := range suite.Splits(input) {
			var names []string
			parseChunks(t, chunks, false, OnClose(func(element Node) error {
				names = append(names, element.Name())
				return nil
			}))
			if got := strings.Join(names, " "); got != want {
				t.Fatalf("%q: closed %s, want %s", chunks, got, want)
			}
		}
	}
}

func TestStopLeavesTheRestUnread(t *testing.T) {
	page := "<title>found</title></head>" + strings.Repeat("<p>more", 1<<16)
	r := strings.NewReader(page)
	doc, err := Parse(r, stopAfter("head"))
	if err != nil {
		t.Fatal(err)
	}
	if got := doc.DocumentElement().OuterHTML(); got != "<html><head><title>found</title></head></html>" {
		t.Errorf("got %s", got)
	}
	if read := len(page) - r.Len(); read > 16<<10 {
		t.Errorf("read %d bytes", read)
	}

	p := NewParser(stopAfter("head"))
	for range 2 {
		if _, err := io.Copy(p, strings.NewReader(page)); !errors.Is(err, ErrStop) {
			t.Errorf("copying: %v", err)
		}
	}
	if doc := finishParser(t, p); !doc.Body().IsZero() || p.Window().ReadyState() != Loading {
		t.Errorf("the parse went on to %s, %v", doc.HTML(), p.Window().ReadyState())
	}
}

func TestHookErrorIsFinal(t *testing.T) {
	failure := errors.New("no paragraphs")
	calls := 0
	p := NewParser(OnClose(func(Node) error { calls++; return failure }))
	_, first := p.Write([]byte("<p>a<p>b"))
	_, second := p.Write([]byte("<p>c"))
	for _, err := range []error{first, second, p.Close(), p.Close()} {
		if !errors.Is(err, failure) {
			t.Errorf("got %v", err)
		}
	}
	if calls != 1 || p.Document() != nil || p.Window() != nil {
		t.Errorf("%d calls, document %v", calls, p.Document())
	}
}

func TestClosedParser(t *testing.T) {
	p := NewParser()
	doc := finishParser(t, p, "a")
	if _, err := p.Write([]byte("b")); !errors.Is(err, errClosed) {
		t.Errorf("Write: %v", err)
	}
	if finishParser(t, p) != doc || p.Window().Document() != doc || p.Window().ReadyState() != Complete {
		t.Error("closing again changed the result")
	}
	wantBodyHTML(t, doc, "a")
}

// cancellingReader is endless, and cancels a context at its third read.
type cancellingReader struct {
	reads  int
	cancel func()
}

func (r *cancellingReader) Read(b []byte) (int, error) {
	if r.reads++; r.reads == 3 {
		r.cancel()
	}
	return copy(b, "<p>more"), nil
}

func TestUntil(t *testing.T) {
	for _, hook := range []Option{Scripting(), stopAfter("nothing")} {
		ctx, cancel := context.WithCancel(t.Context())
		r := &cancellingReader{cancel: cancel}
		if doc, err := Parse(r, Until(ctx), hook); doc != nil || !errors.Is(err, context.Canceled) || r.reads != 3 {
			t.Errorf("after %d reads: %v", r.reads, err)
		}
		if _, err := ParseString("a", Until(ctx), hook); !errors.Is(err, context.Canceled) {
			t.Errorf("cancelled beforehand: %v", err)
		}
	}

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	calls := 0
	_, err := ParseString("<br><br><br>", Until(ctx), OnClose(func(Node) error { calls++; cancel(); return nil }))
	if !errors.Is(err, context.Canceled) || calls != 1 {
		t.Errorf("cancelled in a hook: %d calls, %v", calls, err)
	}

	long := strings.Repeat("한", 100_000)
	if doc, err := ParseString(long, Until(t.Context())); err != nil || doc.Body().TextContent() != long {
		t.Errorf("not cancelled: %v", err)
	}
}

func TestReadErrorIsNotTheEnd(t *testing.T) {
	for _, failure := range []error{io.ErrUnexpectedEOF, fmt.Errorf("connection: %w", io.EOF)} {
		broken := func() io.Reader {
			return iotest.DataErrReader(io.MultiReader(strings.NewReader("<p>cut"), iotest.ErrReader(failure)))
		}
		for _, hook := range []Option{Scripting(), stopAfter("p")} {
			if doc, err := Parse(broken(), hook); doc != nil || !errors.Is(err, failure) {
				t.Errorf("Parse: %v, want %v", err, failure)
			}
		}
		p := NewParser()
		if n, err := p.ReadFrom(broken()); n != 6 || !errors.Is(err, failure) {
			t.Errorf("ReadFrom: %d, %v", n, err)
		}
		wantBodyHTML(t, p.Document(), "<p>cut</p>")
		if err := p.Close(); !errors.Is(err, failure) {
			t.Errorf("Close: %v, want %v", err, failure)
		}
	}
}

func TestDocumentBetweenChunks(t *testing.T) {
	p := NewParser()
	doc := p.Document()
	for _, step := range [][2]string{
		{"<ul><li>o", "<ul><li>o</li></ul>"},
		{"ne &am", "<ul><li>one </li></ul>"},
		{"p;<li cla", "<ul><li>one &amp;</li></ul>"},
		{"ss=a>\xed\x95", `<ul><li>one &amp;</li><li class="a"></li></ul>`},
		{"\x9c", `<ul><li>one &amp;</li><li class="a">한</li></ul>`},
	} {
		feedParser(t, p, step[0])
		wantBodyHTML(t, doc, step[1])
	}
	if finishParser(t, p) != doc {
		t.Error("Close gave another document")
	}
}

func TestChangesInTheMiddleOfAToken(t *testing.T) {
	const rest = `<x-y one=1 two="&lt;" one=3 four>t&amp;u</x-y v=w><!--&-->`
	for _, chunks := range suite.Splits(rest) {
		p := NewParser(Positions())
		feedParser(t, p, "<hr>")
		hr := p.Document().Body().FirstChild()
		for i, chunk := range chunks {
			feedParser(t, p, chunk)
			if err := hr.SetAttr(fmt.Sprint("new-", i), "value"); err != nil {
				t.Fatal(err)
			}
		}
		doc := finishParser(t, p)
		for i := range chunks {
			if got := hr.Attr(fmt.Sprint("new-", i)); got != "value" {
				t.Fatalf("%q: attribute %d is %q", chunks, i, got)
			}
		}
		if _, value := hr.NextSibling().AttrSpans("two"); value.Start.Offset != 20 {
			t.Fatalf("%q: the value is at %v", chunks, value)
		}
		hr.Remove()
		wantBodyHTML(t, doc, `<x-y one="1" two="&lt;" four="">t&amp;u</x-y><!--&-->`)
	}
}

func TestLateDeclaration(t *testing.T) {
	filler := "<!--" + strings.Repeat(" ", 1024) + "-->"
	for _, c := range []struct {
		title, want string
		documents   int
	}{{"\xe4", "Д", 2}, {"plain", "plain", 1}} {
		var windows []*Window
		titles := 0
		p := NewParser(
			OnReadyState(func(w *Window) error {
				if w.ReadyState() == Loading {
					windows = append(windows, w)
				}
				return nil
			}),
			OnClose(func(element Node) error {
				if element.Name() == "title" {
					titles++
				}
				return nil
			}))
		feedParser(t, p, "<title>"+c.title+"</title>"+filler)
		first := p.Document()
		title := first.Head().FirstChild().TextContent()
		doc := finishParser(t, p, "<meta charset=koi8-r>\xe4")
		if got := doc.Root().TextContent(); got != c.want+"Д" || doc.Encoding() != "KOI8-R" {
			t.Errorf("got %q in %s", got, doc.Encoding())
		}
		if len(windows) != c.documents || titles != c.documents || windows[0].Document() != first || windows[c.documents-1] != p.Window() {
			t.Errorf("%q: %d windows and %d titles, want %d", c.title, len(windows), titles, c.documents)
		}
		if got := first.Head().FirstChild().TextContent(); got != title {
			t.Errorf("the first document's title went from %q to %q", title, got)
		}
	}
}

func TestHookCannotReenter(t *testing.T) {
	var p *Parser
	calls := 0
	p = NewParser(OnClose(func(element Node) error {
		calls++
		_, writeErr := p.Write([]byte("b"))
		_, readErr := p.ReadFrom(strings.NewReader("b"))
		for _, err := range []error{writeErr, readErr, p.Close()} {
			if !errors.Is(err, errBusy) {
				t.Errorf("got %v", err)
			}
		}
		if err := p.Window().Write("b"); !errors.Is(err, ErrNoScript) || element.Document() != p.Document() {
			t.Errorf("got %v", err)
		}
		_, err := ParseString("<p>another page")
		return err
	}))
	if wantBodyHTML(t, finishParser(t, p, "<p>a</p>"), "<p>a</p>"); calls != 4 {
		t.Errorf("%d calls", calls)
	}
}

func recovered(f func()) (value any) {
	defer func() { value = recover() }()
	f()
	return nil
}

func TestHookPanics(t *testing.T) {
	panicking := OnClose(func(Node) error { panic("from the hook") })
	p := NewParser(panicking)
	if value := recovered(func() { feedParser(t, p, "<p>a<p>b") }); value != "from the hook" {
		t.Fatalf("recovered %v", value)
	}
	if err := p.Close(); err == nil || !strings.Contains(err.Error(), "panicked") {
		t.Errorf("Close: %v", err)
	}
	if recovered(func() { _, _ = ParseString("<b><table>a<tr>", panicking) }) == nil {
		t.Fatal("no panic")
	}
	wantBodyHTML(t, finishParser(t, NewParser(), "<i>next"), "<i>next</i>")
}

// Each way to parse is followed by each other, which then gets its scratch memory.
func TestParsesShareNothing(t *testing.T) {
	chunked := func(peek bool, opts ...Option) func(string) (*Document, error) {
		return func(page string) (*Document, error) {
			return parseChunks(t, []string{page[:9], page[9:]}, peek, opts...), nil
		}
	}
	read := func(opts ...Option) func(string) (*Document, error) {
		return func(page string) (*Document, error) { return Parse(strings.NewReader(page), opts...) }
	}
	fromBytes := func(opts ...Option) func(string) (*Document, error) {
		return func(page string) (*Document, error) {
			b := []byte(page)
			defer clear(b)
			return ParseBytes(b, opts...)
		}
	}
	watched, legacy := stopAfter("nothing"), Encoding("windows-1252")
	ways := []func(string) (*Document, error){
		chunked(false), chunked(true), chunked(false, watched), chunked(true, legacy), chunked(false, legacy, Positions()),
		read(), read(watched), read(legacy), read(MaxNodes(3)), read(MaxInput(9)),
		fromBytes(), fromBytes(watched), fromBytes(legacy), fromBytes(legacy, Positions()),
	}
	docs := map[int]*Document{}
	serial := 0
	for _, first := range ways {
		for _, second := range ways {
			for _, way := range []func(string) (*Document, error){first, second} {
				serial++
				if doc, err := way(fmt.Sprintf(`<x-%d a-%[1]d="&lt;%[1]d">%[1]d<!--é-->`, serial)); err == nil {
					docs[serial] = doc
				} else if _, limit := errors.AsType[*LimitError](err); !limit {
					t.Fatal(err)
				}
			}
		}
	}
	for serial, doc := range docs {
		want := fmt.Sprintf(`<x-%d a-%[1]d="&lt;%[1]d">%[1]d<!--`, serial)
		if got := doc.Body().InnerHTML(); !strings.HasPrefix(got, want) {
			t.Errorf("got %s, want %s…", got, want)
		}
	}
}

func writeByteByByte(tb testing.TB, page []byte, opts ...Option) {
	p := NewParser(opts...)
	for chunk := range slices.Chunk(page, 1) {
		if _, err := p.Write(chunk); err != nil {
			tb.Fatal(err)
		}
	}
	finishParser(tb, p)
}

// The speed is the same at both sizes if the time is linear.
func BenchmarkOneByteChunks(b *testing.B) {
	for _, token := range shapes.LongTokens {
		for _, size := range []int{1 << 17, 1 << 20} {
			page := []byte(token.Page(size))
			b.Run(fmt.Sprintf("%s/%dK", token.Name, size>>10), func(b *testing.B) {
				b.SetBytes(int64(len(page)))
				for b.Loop() {
					writeByteByByte(b, page)
				}
			})
		}
	}
}
