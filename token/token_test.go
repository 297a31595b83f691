package token

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/parser"
	"github.com/namu-html/namu/internal/testing/suite"
)

// copied is a token that outlives its loop.
type copied struct {
	kind            Kind
	name, data, raw string
	original        string
	details         string
	span            namu.Span
}

func copyOf(t *Token) copied {
	c := copied{kind: t.Kind(), name: t.Name(), data: t.Data(), raw: t.Raw(), original: t.Original(), span: t.Span()}
	for name, value := range t.Attrs() {
		c.details += fmt.Sprintf(" %s=%q", name, value)
	}
	if t.SelfClosing() {
		c.details += " /"
	}
	if id, ok := t.PublicID(); ok {
		c.details += " public=" + id
	}
	if id, ok := t.SystemID(); ok {
		c.details += " system=" + id
	}
	if t.ForceQuirks() {
		c.details += " quirks"
	}
	return c
}

// collect joins the pieces of text, and of dropped source.
func collect(z *Tokenizer) (tokens []copied, err error) {
	for t, err := range z.All() {
		if err != nil {
			return tokens, err
		}
		c := copyOf(t)
		if n := len(tokens) - 1; n >= 0 && tokens[n].kind == c.kind && (c.kind == Text || c.kind == Dropped) {
			tokens[n].data, tokens[n].raw, tokens[n].span.End = tokens[n].data+c.data, tokens[n].raw+c.raw, c.span.End
			tokens[n].original += c.original
		} else {
			tokens = append(tokens, c)
		}
	}
	return tokens, nil
}

func mustCollect(tb testing.TB, z *Tokenizer) []copied {
	tb.Helper()
	tokens, err := collect(z)
	if err != nil {
		tb.Fatal(err)
	}
	return tokens
}

func summary(tokens []copied) string {
	forms := [...]string{
		Text: "%s%s%s", StartTag: "<%s%s%s>", EndTag: "</%s%s%s>", Comment: "comment(%s%s%s)",
		ProcessingInstruction: "pi(%s%s %s)", Doctype: "doctype(%s%s%s)", Dropped: "dropped%s%s%s",
	}
	var parts []string
	for _, c := range tokens {
		parts = append(parts, fmt.Sprintf(forms[c.kind], c.name, c.details, c.data))
	}
	return strings.Join(parts, "|")
}

func chunked(chunks []string) io.Reader {
	readers := make([]io.Reader, len(chunks))
	for i, chunk := range chunks {
		readers[i] = strings.NewReader(chunk)
	}
	return io.MultiReader(readers...)
}

func joinOriginals(tokens []copied) string {
	var joined strings.Builder
	for _, token := range tokens {
		joined.WriteString(token.original)
	}
	return joined.String()
}

// checkSplits returns the tokens of a page, which no way of reading it may change.
func checkSplits(t *testing.T, page string, opts ...Option) []copied {
	t.Helper()
	want := mustCollect(t, FromBytes([]byte(page), opts...))
	if got := joinOriginals(want); got != page {
		t.Fatalf("the originals of %q are %q", page, got)
	}
	for _, chunks := range suite.Splits(page) {
		if got := mustCollect(t, New(chunked(chunks), opts...)); !slices.Equal(got, want) {
			t.Fatalf("%q:\n got %v\nwant %v", chunks, got, want)
		}
	}
	return want
}

var grammarCases = []struct{ page, want string }{
	{"", ""},
	{`<A HREF='?a&amp;b' href=x Data-Long-Name B=>é&eacute;</A x>`, `<a href="?a&b" data-long-name="" b="">|éé|</a>`},
	{"a\r\nb\rc\x00&#0;&notit;<br/>", "a\nb\nc\x00\uFFFD¬it;|<br />"},
	{`<!DOCTYPE html PUBLIC "p" 's'><!doctype>`, "doctype(html public=p system=s)|doctype( quirks)"},
	{"<!-- a\r\n --><?Go on?><?xml v?></ x>", "comment( a\n )|pi(Go on)|comment(?xml v?)|comment( x)"},
	{"a</></>b<p id='", "a|dropped|b|dropped"},
	{"</><?a b", "dropped"},
	{"1 < 2 <", "1 < 2 <"},
	{"<script>a<b>&lt;<!--<script></script>--></SCRIPT><i>", "<script>|a<b>&lt;<!--<script></script>-->|</script>|<i>"},
	{"<title><b>&lt;</title><textarea/><i></textarea>", "<title>|<b><|</title>|<textarea />|<i>|</textarea>"},
	{"<plaintext></plaintext>", "<plaintext>|</plaintext>"},
	{"<noscript><b></noscript>", "<noscript>|<b>|</noscript>"},
	{"<![CDATA[a]]><svg><![CDATA[<b>]]]></svg><![CDATA[c]]>", "comment([CDATA[a]])|<svg>|<b>]|</svg>|comment([CDATA[c]])"},
	{"<svg><title><a></a></title><style/><g/></svg><style><g>", "<svg>|<title>|<a>|</a>|</title>|<style />|<g />|</svg>|<style>|<g>"},
	{"<svg/><title><g>", "<svg />|<title>|<g>"},
	{"<svg><svg></svg><style><g>", "<svg>|<svg>|</svg>|<style>|<g>"},
	{"<svg><foreignObject><style><g></style></foreignObject><style><g>", "<svg>|<foreignobject>|<style>|<g>|</style>|</foreignobject>|<style>|<g>"},
	{"<svg><desc><b><![CDATA[a]]></b><![CDATA[b]]>", "<svg>|<desc>|<b>|comment([CDATA[a]])|</b>|b"},
	{"<math><annotation-xml encoding=text/html><xmp><g>", `<math>|<annotation-xml encoding="text/html">|<xmp>|<g>`},
	{"<svg><g><p><script><g>", "<svg>|<g>|<p>|<script>|<g>"},
	{"<svg></div><style><img src=x></style>", `<svg>|</div>|<style>|<img src="x">|</style>`},
	{"<frameset><textarea><frame>", "<frameset>|<textarea>|<frame>"},
	{"<svg><foreignObject><p></svg><![CDATA[a]]>", "<svg>|<foreignobject>|<p>|</svg>|comment([CDATA[a]])"},
	{"<image><pre>\n<svg viewbox=1>", "<image>|<pre>|\n|<svg viewbox=\"1\">"},
	{"<div><svg></path><style><g></div><style><g>", "<div>|<svg>|</path>|<style>|<g>|</div>|<style>|<g>"},
}

func TestGrammar(t *testing.T) {
	for _, c := range grammarCases {
		tokens, raw := checkSplits(t, c.page), ""
		for _, token := range tokens {
			raw += token.raw
		}
		if got := summary(tokens); got != c.want || raw != c.page {
			t.Errorf("%q:\n got %q from %q\nwant %q", c.page, got, raw, c.want)
		}
	}
}

// Source is discarded between two pieces, whatever state the lexer is in.
func TestGrammarAcrossPieces(t *testing.T) {
	for _, c := range grammarCases {
		for cut := range len(c.page) {
			filler := "<!--" + strings.Repeat("x", parser.PieceSize-cut-len("<!---->")) + "-->"
			if got := summary(mustCollect(t, FromString(filler+c.page))[1:]); got != c.want {
				t.Fatalf("%q cut at %d:\n got %q\nwant %q", c.page, cut, got, c.want)
			}
		}
	}
}

func TestScripting(t *testing.T) {
	if got := checkSplits(t, "<noscript><b></noscript>", Scripting()); got[1].kind != Text {
		t.Errorf("got %v", got)
	}
}

func TestEncodings(t *testing.T) {
	far := strings.Repeat(" ", parser.LookAhead)
	for _, c := range []struct {
		page                  string
		opt                   Option
		last, encoding, doubt string
	}{
		{page: "<p>a", last: "a", encoding: "windows-1252"},
		{page: "<p>é", last: "é", encoding: "UTF-8"},
		{page: "<p>\xe9", last: "é", encoding: "windows-1252", doubt: "declares no encoding"},
		{page: "\xef\xbb\xbf<meta charset=koi8-r>é", opt: Encoding("gbk"), last: "é", encoding: "UTF-8"},
		{page: "\xff\xfe<\x00p\x00>\x00\xe9\x00", last: "é", encoding: "UTF-16LE"},
		{page: "\x00<\x00?\x00x\x00>\x00\xe9", last: "é", encoding: "UTF-16BE"},
		{page: "<meta charset=utf-8>\xc1", opt: ContentType("text/html; charset=koi8-r"), last: "а", encoding: "KOI8-R"},
		{page: "<?xml encoding='koi8-r'?>\xc1", last: "а", encoding: "KOI8-R"},
		{page: "<title>\xc7\xd1</title><meta charset=euc-kr>\xb1\xdb", last: "글", encoding: "EUC-KR"},
		{page: "<title>\xc1<meta charset=gbk></title><meta charset=koi8-r>\xc1", last: "а", encoding: "KOI8-R"},
		{page: "<p>\x1b$B$\"\x1b(B<meta charset=iso-2022-jp>\x1b$B$\"\x1b(B", last: "あ", encoding: "ISO-2022-JP"},
		{page: "<meta charset=utf-16>é", last: "é", encoding: "UTF-8"},
		{page: "<meta charset=utf-8>\xe2\x82", last: "\uFFFD", encoding: "UTF-8", doubt: "at byte 20"},
		{page: "<meta charset=latin1>é", last: "é", encoding: "UTF-8"},
		{page: "<meta charset=latin1>é", opt: AsDeclared(), last: "Ã©", encoding: "windows-1252", doubt: "looks like UTF-8"},
		{page: "<meta charset=iso-2022-kr>é", last: "é", encoding: "UTF-8"},
		{page: far + "<meta charset=koi8-r>\xc1", last: "а", encoding: "KOI8-R"},
		{page: "\xc1" + far + "<meta charset=koi8-r>" + far + "<p>\xc1", last: "а", encoding: "KOI8-R", doubt: "KOI8-R encoding too late"},
		{page: "é" + far + "<p>\xe9", last: "\uFFFD", encoding: "UTF-8", doubt: "is not valid UTF-8"},
	} {
		var opts []Option
		if c.opt != nil {
			opts = append(opts, c.opt)
		}
		if len(c.page) < parser.LookAhead {
			checkSplits(t, c.page, opts...)
		}
		z := New(iotest.HalfReader(strings.NewReader(c.page)), opts...)
		tokens := mustCollect(t, z)
		last, doubt := tokens[len(tokens)-1], z.EncodingDoubt()
		if last.data != c.last || last.span.End.Offset != len(c.page) || z.Encoding() != c.encoding ||
			!strings.Contains(doubt, c.doubt) || (doubt == "") != (c.doubt == "") {
			t.Errorf("%.60q: got %v in %s, doubt %q", c.page, last, z.Encoding(), doubt)
		}
	}
	if got := summary(mustCollect(t, FromString("\uFEFF<meta charset=koi8-r>é", Encoding("gbk")))); got != `<meta charset="koi8-r">|é` {
		t.Errorf("a string: got %q", got)
	}
}

func TestStringsReadLikeBytes(t *testing.T) {
	long := strings.Repeat("é&lt;\r\n", parser.PieceSize)
	for _, page := range []string{
		"\uFEFF<p>" + long + "<!--" + long + "--><a b='" + long + "'>é",
		"<p>" + long + "<!--" + long + "\xff" + long + "-->\xe2\x82",
	} {
		before, z, bytes := strings.Clone(page), FromString(page), FromBytes([]byte(page), Encoding("utf-8"))
		if !slices.Equal(mustCollect(t, z), mustCollect(t, bytes)) || z.EncodingDoubt() != bytes.EncodingDoubt() || page != before {
			t.Errorf("%.20q: other tokens, or the doubt %q", page, z.EncodingDoubt())
		}
	}
}

func TestSpansOfFewTokens(t *testing.T) {
	const lines, line = 30000, "\xb1\xdb <i>\r\n"
	var got []namu.Span
	for token, err := range New(strings.NewReader(strings.Repeat(line, lines)+"\xb1\xdb<b>"), Encoding("euc-kr")).All() {
		if err == nil && token.Name() == "b" {
			got = append(got, token.Span(), token.Span())
		}
	}
	want := namu.Span{
		Start: namu.Position{Offset: lines*len(line) + 2, Line: lines + 1, Column: 2},
		End:   namu.Position{Offset: lines*len(line) + 5, Line: lines + 1, Column: 5},
	}
	if !slices.Equal(got, []namu.Span{want, want}) {
		t.Errorf("got %+v", got)
	}
}

type emptyReader struct{}

func (emptyReader) Read([]byte) (int, error) { return 0, nil }

func TestReadErrorIsNotTheEnd(t *testing.T) {
	wrapped := fmt.Errorf("connection lost: %w", io.EOF)
	for want, r := range map[error]io.Reader{wrapped: iotest.ErrReader(wrapped), io.ErrNoProgress: emptyReader{}} {
		tokens, err := collect(New(io.MultiReader(strings.NewReader("<p>é<!-- cut"), r)))
		if got := summary(tokens); got != "<p>|é" || !errors.Is(err, want) {
			t.Errorf("got %q and %v, want %v", got, err, want)
		}
	}
}

func TestTokensComeBeforeTheNextRead(t *testing.T) {
	r := chunked([]string{"<title>café</title><meta charset=utf-8>", "<p>ü", "unread"})
	for token, err := range New(r).All() {
		if err != nil || token.Data() == "ü" {
			break
		}
	}
	if rest, _ := io.ReadAll(r); string(rest) != "unread" {
		t.Errorf("left %q", rest)
	}
}

func TestLoopGoesOn(t *testing.T) {
	z, got := FromString("<a></>b"), ""
	for range 5 {
		for token, err := range z.All() {
			if err != nil {
				t.Fatal(err)
			}
			got += token.Raw() + "|"
			break
		}
	}
	if got != "<a>|</>|b|" {
		t.Errorf("got %q", got)
	}
}

func TestInvalidOptions(t *testing.T) {
	for _, opt := range []Option{Encoding("klingon"), MaxTokenSize(0), MaxTokenSize(1 << 30)} {
		if tokens, err := collect(FromString("<p>", opt)); err == nil || tokens != nil {
			t.Errorf("got %v and %v", tokens, err)
		}
	}
}

// endless yields what next returns for 0, 1, 2 and so on.
type endless struct {
	next  func(int) string
	count int
	rest  string
}

func (e *endless) Read(p []byte) (n int, err error) {
	for n < len(p) {
		if e.rest == "" {
			e.rest = e.next(e.count)
			e.count++
		}
		size := copy(p[n:], e.rest)
		n, e.rest = n+size, e.rest[size:]
	}
	return n, nil
}

func repeating(s string) io.Reader {
	s = strings.Repeat(s, 1000)
	return &endless{next: func(int) string { return s }}
}

func TestMaxTokenSize(t *testing.T) {
	checkSplits(t, "<!-- 1 -->"+strings.Repeat("text", 100), MaxTokenSize(10))
	for _, r := range []io.Reader{
		strings.NewReader("a\n <!-- 12 -->"),
		io.MultiReader(strings.NewReader("a\n <!--"), repeating("x")),
		io.MultiReader(strings.NewReader("a\n <p "), repeating("a=b ")),
	} {
		_, err := collect(New(r, MaxTokenSize(10)))
		if tooLarge, ok := errors.AsType[*SizeError](err); !ok || tooLarge.Problem() != "the token at 2:2 is larger than 10 bytes" {
			t.Errorf("got %v", err)
		}
	}
}

func TestLimitsOfOpenElements(t *testing.T) {
	long := strings.Repeat("x", 10_000)
	for want, r := range map[string]io.Reader{
		"more than 131072 deep":   repeating("<svg>"),
		"131072 deep (raise":      &endless{next: func(i int) string { return fmt.Sprintf("<table><b id=%d></table><table><td>", i) }},
		"opens its formatting":    &endless{next: func(i int) string { return fmt.Sprintf("<div><b id=%d></div>", i) }},
		"names of the open eleme": &endless{next: func(i int) string { return fmt.Sprintf("<%s%d>", long, i) }},
	} {
		var last error
		for _, last = range New(r).All() {
			if last != nil {
				break
			}
		}
		if _, ok := errors.AsType[*namu.LimitError](last); !ok || !strings.Contains(last.Error(), want) {
			t.Errorf("got %v, want %q", last, want)
		}
	}
}

func TestMemoryIsBounded(t *testing.T) {
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	const size = 4 << 20
	for name, r := range map[string]io.Reader{
		"text":       repeating("a &amp; b\r\n"),
		"script":     io.MultiReader(strings.NewReader("<script><!--"), repeating("a < b\r\n")),
		"CDATA":      io.MultiReader(strings.NewReader("<svg><![CDATA["), repeating("]] ")),
		"legacy":     repeating("\xe9a"),
		"formatting": &endless{next: func(i int) string { return fmt.Sprintf("<div><b id=%d><b><b><b></div></b></b></b></b>", i) }},
		"names":      &endless{next: func(i int) string { return fmt.Sprintf("<x-%d a%[1]d='&lt;'></x-%[1]d>", i) }},
	} {
		before, read := heap(), 0
		for token, err := range New(r).All() {
			if err != nil {
				t.Fatal(err)
			}
			if read += len(token.Raw()); read > size {
				if grown := heap() - before; grown > size/2 {
					t.Errorf("%s: holds %d bytes", name, grown)
				}
				break
			}
		}
	}
}

func TestKeptStringsNeverChange(t *testing.T) {
	const count = 20000
	var kept []string
	source := &endless{next: func(i int) string { return fmt.Sprintf("<x-%d a='&lt;%[1]d'>", i) }}
	for token, err := range New(source).All() {
		if err != nil {
			t.Fatal(err)
		}
		value, _ := token.LookupAttr("A")
		if kept = append(kept, token.Name(), value, token.Raw()); len(kept) == 3*count {
			break
		}
	}
	for i := range count {
		if want := []string{fmt.Sprint("x-", i), fmt.Sprint("<", i), source.next(i)}; !slices.Equal(kept[3*i:][:3], want) {
			t.Fatalf("got %q, want %q", kept[3*i:][:3], want)
		}
	}
}

func FuzzChunks(f *testing.F) {
	for i, c := range grammarCases {
		f.Add(c.page, uint8(i))
	}
	f.Fuzz(func(t *testing.T, page string, size uint8) {
		var chunks []string
		for chunk := range slices.Chunk([]byte(page), int(size)+1) {
			chunks = append(chunks, string(chunk))
		}
		got, want := mustCollect(t, New(chunked(chunks))), mustCollect(t, FromBytes([]byte(page)))
		if !slices.Equal(got, want) {
			t.Errorf("got %v\nwant %v", got, want)
		}
	})
}
