package parser

import (
	"errors"
	"io"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/simd"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/treebuilder"
	"github.com/namu-html/namu/internal/testing/suite"
)

// decoded is an input's text, and how it came about.
type decoded struct {
	text string
	charset.Reading
}

func parsed(tb testing.TB, choice Choice, chunks ...string) decoded {
	tb.Helper()
	p := New()
	defer p.Release()
	p.Encoding, p.Transport, p.AsDeclared = choice.Encoding, choice.Transport, choice.AsDeclared
	for _, chunk := range chunks {
		_ = p.Write([]byte(chunk))
	}
	owner, err := p.Close()
	if err != nil {
		tb.Fatal(err)
	}
	return decoded{owner.Tree().Source, owner.Tree().Origin.Reading}
}

// streamed reads as the users of a Stream do, and checks that the pieces are the input.
func streamed(choice Choice, r io.Reader) (result decoded, input string, err error) {
	var s Stream
	var builder treebuilder.Builder
	var text []byte
	places, t := new(diag.Map), tree.New(tree.Document)
	s.Open(r, choice, places)
	defer s.Close()
	builder.Reset(t, &treebuilder.Options{})
	raw := s.BOM()
	for !s.Ended() && s.Err() == nil {
		piece := s.Next()
		raw, text = append(raw, piece...), s.Decode(text, piece)
		if s.Tentative() {
			t.Source = string(text)
			builder.Extend(false, true)
			if pause := builder.Run(); pause.Encoding != charset.None {
				s.Declare(pause.Encoding)
			}
		}
	}
	if err = s.Err(); err == nil && places.RawOffset(len(text)) != len(raw) {
		err = errors.New("the end of the text is not the end of the input")
	}
	if err == nil && s.Verbatim() && string(text) != string(raw[places.BOM:]) {
		err = errors.New("the text is not verbatim")
	}
	return decoded{string(text), s.Reading()}, string(raw), err
}

func chunkReader(chunks []string) io.Reader {
	readers := make([]io.Reader, len(chunks))
	for i, chunk := range chunks {
		readers[i] = strings.NewReader(chunk)
	}
	return io.MultiReader(readers...)
}

func TestEveryWayOfReadingDecidesAlike(t *testing.T) {
	const french = "Été à Genève: déjà prêt, où ça?"
	declared := Choice{AsDeclared: true}
	for _, c := range []struct {
		input, ending, doubt string
		want                 charset.Encoding
		choice               Choice
	}{
		{input: "a", ending: "a", want: charset.Windows1252},
		{input: "<meta charset=latin1>é", ending: "é", want: charset.UTF8},
		{input: "<meta charset=latin1>é", choice: declared, ending: "Ã©", want: charset.Windows1252, doubt: "looks like UTF-8"},
		{input: "é", choice: declared, ending: "é", want: charset.UTF8},
		{input: "é", choice: Choice{Transport: charset.Windows1252}, ending: "Ã©", want: charset.Windows1252, doubt: "looks like UTF-8"},
		{input: "<meta charset=latin1>\x84gro\xdf\x93 \xfcber", ending: "„groß“ über", want: charset.Windows1252},
		{input: "<meta charset=sjis>保存したページ<p>", ending: "保存したページ<p>", want: charset.UTF8},
		{input: "<meta charset=sjis>It’s", ending: "It’s", want: charset.UTF8},
		{input: "<meta charset=euc-jp>日本語.", ending: "日本語.", want: charset.UTF8},
		{input: "<meta charset=cp1251>© 2027", ending: "© 2027", want: charset.UTF8},
		{input: "<meta charset=euc-kr>\xc3\xa5", ending: "책", want: charset.EUCKR, doubt: "looks like UTF-8"},
		{input: "<meta charset=euc-kr>" + strings.Repeat("\xc3\xa5 ", 20), ending: "책 ", want: charset.EUCKR, doubt: "looks like UTF-8"},
		{input: "<title>\xc3\xa5</title><meta charset=euc-kr>\xc7\xd1", ending: "한", want: charset.EUCKR},
		{input: "<title>\xc1<meta charset=gbk></title><meta charset=koi8-r>\xc1", ending: "а", want: charset.KOI8R},
		{input: "<p>\x1b$B$\"\x1b(B<meta charset=iso-2022-jp>\x1b$B$\"\x1b(B", ending: "あ", want: charset.ISO2022JP},
		{input: "\xff\xfe<\x00p\x00>\x00\xe9\x00", ending: "<p>é", want: charset.UTF16LE},
		{input: "\x00<\x00?\x00x\x00>\x00\xe9", ending: "é", want: charset.UTF16BE},
		{input: "\uFEFF<meta charset=koi8-r>é", choice: Choice{Encoding: charset.GBK}, ending: "é", want: charset.UTF8},

		{input: "나무\xeb\x8a", ending: "나무\uFFFD", want: charset.UTF8, doubt: "at byte 6"},
		{input: "\xa9 " + french, ending: french, want: charset.UTF8, doubt: "at byte 0"},
		{input: "<meta charset=latin1>" + french + "\xa9.", ending: french + "\uFFFD.", want: charset.UTF8, doubt: "not valid UTF-8"},
		{input: "caf\xe9", ending: "café", want: charset.Windows1252, doubt: "declares no encoding"},
		{input: "\xc3\xa9 d\xe9j\xe0 vu", ending: "Ã© déjà vu", want: charset.Windows1252, doubt: "declares no encoding"},

		{input: "<meta charset=cp949>\xc7\xd1.", ending: "ÇÑ.", want: charset.Windows1252, doubt: `unknown encoding "cp949" (the standard's label is EUC-KR)`},
		{input: "\xe9<meta http-equiv=content-type content='text/html; charset=none'>", want: charset.Windows1252, doubt: `unknown encoding "none" and`},
		{input: "<?xml encoding='latin-1'?>\xe9.", want: charset.Windows1252, doubt: `unknown encoding "latin-1"`},
		{input: "<meta charset=cp949>한", ending: "한", want: charset.UTF8},
		{input: "<meta charset=iso-2022-kr>é", ending: "é", want: charset.UTF8},
		{input: "<\x00p\x00>\x00", want: charset.Windows1252, doubt: "looks like UTF-16"},
		{input: "\xff\xfe\x00\x00<\x00\x00\x00", want: charset.UTF16LE, doubt: "UTF-32"},
	} {
		want := parsed(t, c.choice, c.input)
		doubt := want.DescribeDoubt()
		if want.Encoding != c.want || !strings.HasSuffix(want.text, c.ending) || !strings.Contains(doubt, c.doubt) || (doubt == "") != (c.doubt == "") {
			t.Errorf("%q: %q in %v, with the doubt %q", c.input, want.text, want.Encoding, doubt)
		}
		for _, chunks := range suite.Splits(c.input) {
			if got := parsed(t, c.choice, chunks...); got != want {
				t.Errorf("%q: got %+v, want %+v", chunks, got, want)
				break
			}
			if got, input, err := streamed(c.choice, chunkReader(chunks)); got != want || input != c.input || err != nil {
				t.Errorf("%q as a stream: got %+v from %q, %v; want %+v", chunks, got, input, err, want)
				break
			}
		}
	}
}

func TestStreamGoesOnOnceTheEncodingIsClear(t *testing.T) {
	blocked := errors.New("the stream waits")
	for input, ending := range map[string]string{
		"<title>café</title><meta charset=utf-8><p>":     "café</title><meta charset=utf-8><p>",
		"<title>caf\xe9</title><meta charset=latin1><p>": "café</title><meta charset=latin1><p>",
		"<meta charset=euc-kr>\xc7\xd1\xb1\xdb<p>":       "한글<p>",
		"<meta charset=latin1>café<p>":                   "café<p>",
		"<p>It’s<p>":                                     "It’s<p>",
	} {
		var s Stream
		r := &failsOnce{r: strings.NewReader(input), err: blocked}
		s.Open(r, Choice{}, nil)
		var text []byte
		for !strings.HasSuffix(string(text), ending) && !r.failed {
			text = s.Decode(text, s.Next())
		}
		if s.Close(); r.failed {
			t.Errorf("%q: the stream read on after %q", input, text)
		}
	}
}

// failsOnce notes a read past the end, where a connection would block.
type failsOnce struct {
	r      io.Reader
	err    error
	failed bool
}

func (f *failsOnce) Read(b []byte) (int, error) {
	n, _ := f.r.Read(b)
	if f.failed = n == 0; f.failed {
		return 0, f.err
	}
	return n, nil
}

func TestStreamThatIsProvedWrongChanges(t *testing.T) {
	far := strings.Repeat(" ", 3*LookAhead)
	for input, want := range map[string]struct{ ending, doubt string }{
		far + "<meta charset=koi8-r>\xc1":                     {"а", ""},
		far + "\xc1<meta charset=koi8-r>\xc1":                 {"а<meta charset=koi8-r>а", ""},
		"\xc1" + far + "<meta charset=koi8-r>" + far + "\xc1": {"а", "KOI8-R encoding too late"},
		"<meta charset=latin1>\xa9" + far + "déjà prêt":       {"déjà prêt", "read as windows-1252"},
		"<meta charset=iso-2022-kr>\xe9.":                     {"é.", "refuse"},
	} {
		got, raw, err := streamed(Choice{}, iotest.HalfReader(strings.NewReader(input)))
		doubt := got.DescribeDoubt()
		if err != nil || raw != input || !strings.HasSuffix(got.text, want.ending) || !strings.Contains(doubt, want.doubt) || (doubt == "") != (want.doubt == "") {
			t.Errorf("%q: the text ends in %q, with the doubt %q; %v", strings.ReplaceAll(input, far, "…"), got.text[len(got.text)-8:], doubt, err)
		}
	}
}

func TestChunksStartOverOnlyAFewTimes(t *testing.T) {
	p, starts := New(), 0
	defer p.Release()
	p.OnReadyState = func(w *Window) error {
		if w.ReadyState() == Loading {
			starts++
		}
		return nil
	}
	// Each chunk tips the balance between characters and strays.
	for range 500 {
		_ = p.Write([]byte("éé "))
		_ = p.Write([]byte("\xe9 "))
	}
	if _, err := p.Close(); err != nil || starts > 2 {
		t.Errorf("%d starts, %v", starts, err)
	}
}

func TestCorpusSavedAsUTF8UnderALegacyDeclaration(t *testing.T) {
	declaration := regexp.MustCompile(`(?i)<meta[^>]*charset[^>]*>`)
	labels := []string{"iso-8859-2", "iso-8859-15", "windows-1251", "koi8-r", "shift_jis", "euc-jp", "euc-kr", "gbk", "big5"}
	for i, page := range suite.Pages(t) {
		if testing.Short() && i%16 != 0 {
			continue
		}
		text := parsed(t, Choice{}, string(page.Data)).text
		if simd.IsASCII(text) {
			continue
		}
		head := min(len(text), 8<<10)
		text = declaration.ReplaceAllString(text[:head], "") + text[head:]
		for _, label := range []string{"windows-1252", labels[i%len(labels)]} {
			saved := "<meta charset=" + label + ">" + text
			whole := parsed(t, Choice{}, saved)
			if page.Name == "t-29476924e8a1.html" && label == "shift_jis" {
				// Its only two characters outside ASCII could be chance, so the declaration holds.
				if whole.Doubt != charset.UTF8Like {
					t.Errorf("%s: read as %+v", page.Name, whole.Reading)
				}
			} else if whole.text != saved || whole.Overruled != charset.Lookup(label) {
				t.Errorf("%s as %s: read as %+v", page.Name, label, whole.Reading)
			}
			if got, _, err := streamed(Choice{}, strings.NewReader(saved)); err != nil || got != whole && got.Doubt != charset.Changed {
				t.Errorf("%s as %s: the stream has %+v; %v", page.Name, label, got.Reading, err)
			}
		}
	}
}

var prose = map[string][]charset.Encoding{
	"L’été dernier, où étiez-vous ? « À Genève », répondit-il. Die Straße ist groß, „schön“ und übervoll. ¿Qué pasó mañana, señor? © 2027 – 15 €": {
		charset.Windows1252, charset.ISO8859_15, charset.Macintosh, charset.ISO8859_14, charset.ISO8859_16, charset.Windows1258,
	},
	"Příliš těžký úkol: ÚŽASNÝ kůň běží. Zażółć gęślą jaźń, PÓŁ godziny później. Dĺžka šťastia. Árvíztűrő tükör. Oraş şi ţară.": {
		charset.Windows1250, charset.ISO8859_2,
	},
	"Öğleden sonra çiçekçiye gittik; İstanbul’da ışıklar söndü. ÇOĞU kişi şaşırdı.": {charset.Windows1254, charset.ISO8859_3},
	"Ąžuolas šalia ežero žaliuoja. Rīgā šodien ļoti ķēpīgs laiks. Õhtul sõidan üle jõe.": {
		charset.Windows1257, charset.ISO8859_13, charset.ISO8859_4, charset.ISO8859_10,
	},
	"Так раз он сам там был, и её всё ещё ждёт лес. Ні, її вікно відчинене. «Я» пришёл в 2027 году домой.": {
		charset.Windows1251, charset.KOI8R, charset.KOI8U, charset.IBM866, charset.ISO8859_5, charset.MacCyrillic,
	},
	"Το δέντρο μεγαλώνει στο δάσος. Άνοιξη ήρθε, ΌΛΟΙ χαίρονται.": {charset.Windows1253, charset.ISO8859_7},
	"העץ גדל ביער, והילדים משחקים בצל שלו.":                       {charset.Windows1255, charset.ISO8859_8, charset.ISO8859_8I},
	"تنمو الشجرة في الغابة، ويلعب الأطفال في ظلها؟":               {charset.Windows1256, charset.ISO8859_6},
	"รถ ยก ต้นไม้เติบโตในป่า และเด็กๆ เล่นอยู่ใต้ร่มเงา ลด ราคา":  {charset.Windows874},
	"책 창 체크 나무는 숲에서 자란다. 첫 책을 펴고 차를 마시며 친구와 함께 치즈 케이크를 먹었다.":      {charset.EUCKR},
	"路 茅 小树在森林里生长，孩子们每天在树下玩耍。目录 说明 实时 图片 学习 为什么 一年":               {charset.GBK, charset.GB18030},
	"樹木在森林裡生長，孩子們每天在樹下玩耍。關於 臺灣 變體 讀書 鐵路":                          {charset.Big5},
	"木は森で育ちます。子供たちは毎日その下で遊ぶ。ﾃｽﾄ ﾃﾞｰﾀ 東京 地図 天気 電車":                 {charset.ShiftJIS, charset.EUCJP, charset.ISO2022JP},
}

func TestDeclaredLegacyTextIsNeverTakenForUTF8(t *testing.T) {
	for sentence, encodings := range prose {
		for _, e := range encodings {
			random := rand.New(rand.NewPCG(uint64(e), 0))
			runes := []rune(strings.Map(encodableIn(e), sentence))
			check := func(text string) {
				page, _ := e.AppendEncoded([]byte("<meta charset="+e.String()+"><p>"), text+"</p>")
				if got := parsed(t, Choice{}, string(page)); got.Encoding != e {
					t.Errorf("%q in %v was read as %v", text, e, got.Encoding)
				}
			}
			for start := range runes {
				for end := start + 1; end <= min(start+12, len(runes)); end++ {
					check(string(runes[start:end]))
				}
			}
			words := strings.Fields(string(runes))
			for range 200 {
				var text []string
				for range 1 + random.IntN(1<<random.IntN(9)) {
					text = append(text, words[random.IntN(len(words))])
				}
				check(strings.Join(text, " "))
			}
		}
	}
}

func TestLongInputsInRandomChunks(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for _, sentence := range slices.Sorted(maps.Keys(prose)) {
		e := prose[sentence][0]
		for _, saved := range []charset.Encoding{e, charset.UTF8} {
			text, _ := saved.AppendEncoded(nil, "<p>"+strings.Map(encodableIn(e), sentence))
			filler := strings.Repeat("<br>", random.IntN(PieceSize/2))
			input := filler + string(text) + "<meta charset=" + e.String() + ">" + filler + strings.Repeat(string(text), random.IntN(1500))
			var chunks []string
			for rest := input; rest != ""; {
				n := min(len(rest), 1+random.IntN(1<<random.IntN(18)))
				chunks, rest = append(chunks, rest[:n]), rest[n:]
			}
			want := parsed(t, Choice{}, input)
			if got := parsed(t, Choice{}, chunks...); got != want || want.Encoding != saved {
				t.Errorf("%v declared as %v: %+v in chunks, %+v whole", saved, e, got.Reading, want.Reading)
			}
			if got, raw, err := streamed(Choice{}, chunkReader(chunks)); got != want || raw != input || err != nil {
				t.Errorf("%v declared as %v: %+v as a stream, %v", saved, e, got.Reading, err)
			}
		}
	}
}

// encodableIn is for strings.Map, and drops the characters that e lacks.
func encodableIn(e charset.Encoding) func(rune) rune {
	return func(r rune) rune {
		if e.CanEncode(r) {
			return r
		}
		return -1
	}
}
