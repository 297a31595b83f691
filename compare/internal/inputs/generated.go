package inputs

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/namu-html/namu/internal/base/charset"
)

const typicalSize = 200_000

// The generated inputs have one page each. Tiny is a fragment; the others are
// documents that declare their encoding.
var (
	Tiny = Input{"100B", func(testing.TB) [][]byte {
		return [][]byte{[]byte(`<div class="note"><p>Read <a href="/docs?page=2">the <b>next</b> page</a> &amp; reply now.</p></div>`)}
	}}
	Small     = recipe{size: 10_000}.input("10KB")
	Huge      = recipe{size: 50_000_000}.input("50MB")
	TagDense  = recipe{size: typicalSize, block: (*writer).grid}.input("tag-dense")
	TextHeavy = recipe{size: typicalSize, block: (*writer).prose}.input("text-heavy")
	CRLF      = recipe{size: typicalSize, crlf: true}.input("crlf")
	Korean    = recipe{size: typicalSize, language: &korean}.input("korean")
	Japanese  = recipe{size: typicalSize, language: &japanese}.input("japanese")
	EUCKR     = recipe{size: typicalSize, language: &korean, encoding: charset.EUCKR}.input("euc-kr")
	ShiftJIS  = recipe{size: typicalSize, language: &japanese, encoding: charset.ShiftJIS}.input("shift_jis")
)

type language struct {
	tag, space, stop, words string
}

var (
	english = language{"en", " ", ". ", `the a of and to in is that for with as on by at from tree forest
river mountain village season morning harvest window library garden weather journey measured
carried between another through quietly northern several afternoon`}
	korean = language{"ko", " ", ". ", `나무 숲은 강을 산에서 마을의 계절이 아침에 수확 창문을 도서관 정원에는
날씨가 여행을 그리고 조용히 북쪽으로 여러 오후에 있습니다 자랍니다 보았다 함께 새로운 사람들이`}
	japanese = language{"ja", "", "。", `木は 森の 川を 山から 村に 季節が 朝、 収穫 窓を 図書館で 庭には 天気 旅行を
そして 静かに 北へ いくつかの 午後 あります 育ちます 見ました ニュース ページ 新しい 人々が`}
)

// recipe describes a page. The defaults are English articles in UTF-8.
type recipe struct {
	size     int // in UTF-8, passed by at most one block
	block    func(*writer)
	language *language
	encoding charset.Encoding
	crlf     bool
}

func (r recipe) input(name string) Input {
	if r.block == nil {
		r.block = (*writer).article
	}
	if r.language == nil {
		r.language = &english
	}
	if r.encoding == charset.None {
		r.encoding = charset.UTF8
	}
	return Input{name, func(tb testing.TB) [][]byte {
		page, err := r.encoding.AppendEncoded(nil, r.text())
		if err != nil {
			tb.Fatal(err)
		}
		if r.crlf {
			page = bytes.ReplaceAll(page, []byte("\n"), []byte("\r\n"))
		}
		return [][]byte{page}
	}}
}

func (r recipe) text() string {
	w := writer{Rand: rand.New(rand.NewPCG(1, 2)), language: r.language, vocabulary: strings.Fields(r.language.words)}
	w.printf("<!DOCTYPE html>\n<html lang=%q>\n<head>\n<meta charset=%q>\n<title>%s</title>\n", w.tag, r.encoding, w.phrase(4))
	w.printf("<style>\n.content > p { margin: 1em 0 }\n</style>\n</head>\n<body>\n<div id=\"main\">\n")
	for w.out.Len() < r.size {
		r.block(&w)
	}
	w.printf("</div>\n</body>\n</html>\n")
	return w.out.String()
}

type writer struct {
	*rand.Rand
	*language
	vocabulary []string
	out        strings.Builder
}

func (w *writer) printf(format string, args ...any) { fmt.Fprintf(&w.out, format, args...) }

func (w *writer) phrase(count int) string {
	words := make([]string, count)
	for i := range words {
		words[i] = w.vocabulary[w.IntN(len(w.vocabulary))]
	}
	return strings.Join(words, w.space)
}

func (w *writer) sentence() string { return w.phrase(6+w.IntN(12)) + w.stop }

func (w *writer) link() string {
	return fmt.Sprintf(`<a href="/read?id=%d&amp;page=%d" class="link">%s</a>`, w.IntN(100_000), w.IntN(9), w.phrase(1+w.IntN(3)))
}

// article is about a kilobyte of what news pages are made of.
func (w *writer) article() {
	id := w.IntN(1_000_000)
	w.printf("<article class=\"content story\" data-id=\"%d\">\n  <h2>%s</h2>\n", id, w.phrase(5))
	for range 1 + w.IntN(3) {
		w.printf("  <p>%s%s\n    %s <em>%s</em> %s</p>\n", w.sentence(), w.link(), w.sentence(), w.phrase(2), w.sentence())
	}
	switch w.IntN(5) {
	case 0:
		w.printf("  <div class=\"figure\"><img src=\"/images/%d.jpg\" alt=%q width=640 height=480></div>\n", id, w.phrase(4))
	case 1:
		w.printf("  <script>\n    if (seen < %d && ready) { track(\"story\", %d); }\n  </script>\n  <!-- %s -->\n", w.IntN(9), id, w.phrase(3))
	case 2:
		w.grid()
	default:
		w.printf("  <ul class=\"related\">\n")
		for range 2 + w.IntN(4) {
			w.printf("    <li>%s</li>\n", w.link())
		}
		w.printf("  </ul>\n")
	}
	w.printf("</article>\n")
}

// grid is a table with a few bytes of text for each tag.
func (w *writer) grid() {
	w.printf("<table><tr><th>%s</th><th>%s</th><th>%s</th></tr>", w.phrase(1), w.phrase(1), w.phrase(1))
	for range 3 + w.IntN(6) {
		w.printf(`<tr><td><b>%d</b></td><td class="n">%d</td><td><i>%s</i><br></td></tr>`, w.IntN(100), w.IntN(1000), w.phrase(1))
	}
	w.printf("</table>\n")
}

// prose is one long paragraph.
func (w *writer) prose() {
	w.printf("<p>")
	for range 10 + w.IntN(30) {
		w.printf("%s\n", w.sentence())
	}
	w.printf("</p>\n")
}
