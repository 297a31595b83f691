package charset

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/namu-html/namu/internal/testing/suite"
)

func TestLookup(t *testing.T) {
	for label, want := range map[string]Encoding{
		"utf8": UTF8, "\t \n\f\rUtF-8 \n": UTF8, "latin1": Windows1252, "US-ASCII": Windows1252, "gb2312": GBK,
		"utf-16": UTF16LE, "iso-2022-kr": Replacement, "csEUCPkdFmtJapanese": EUCJP, "ks_c_5601-1987": EUCKR,
		"": None, "utf-7": None, "utf-32": None, "\vutf-8": None, "\u00A0utf-8": None, "\u212Aoi8-r": None,
		"cseucpkdfmtjapanese1": None,
	} {
		if got := Lookup(label); got != want {
			t.Errorf("Lookup(%q) = %q, want %q", label, got, want)
		}
	}
}

func TestNamesAreLabels(t *testing.T) {
	for e := UTF8; e <= Last; e++ {
		if _, err := htmlindex.Get(e.String()); err != nil || Lookup(e.String()) != e {
			t.Errorf("%v: Lookup gives %q, x/text %v", e, Lookup(e.String()), err)
		}
	}
}

func TestFromContentType(t *testing.T) {
	for header, want := range map[string]Encoding{
		``:                                               None,
		`text/html`:                                      None,
		`text/html; charset=Shift_JIS`:                   ShiftJIS,
		`TEXT/HTML;CHARSET="koi8-r"`:                     KOI8R,
		`text/html; charset="koi\8-r`:                    KOI8R,
		`text/html; charset=utf-16`:                      UTF16LE,
		`text/html;; broken; charset=gbk ;`:              GBK,
		`text/html; charset=gbk; charset=big5`:           GBK,
		`text/html; charset=; charset=big5`:              Big5,
		`text/html; a="b;charset=gbk,"; charset=big5`:    Big5,
		`text/html; xcharset=gbk`:                        None,
		`text/html; charset =gbk`:                        None,
		`text/html; charset='gbk'`:                       None,
		`text/html; charset=gbk, text/html`:              GBK,
		`text/html; charset=gbk, */*`:                    GBK,
		`text/html; charset=gbk, text/html;charset=big5`: Big5,
		`text/plain; charset=gbk, text/html`:             None,
	} {
		if got := FromContentType(header); got != want {
			t.Errorf("FromContentType(%q) = %q, want %q", header, got, want)
		}
	}
}

func TestFromMetaContent(t *testing.T) {
	for content, want := range map[string]Encoding{
		`text/html; charset=euc-kr`: EUCKR,
		`CharSet = 'gbk' x`:         GBK,
		`charset charset=gbk;x`:     GBK,
		`charsetcharset="utf-16"`:   UTF16LE,
		`charset="gbk`:              None,
		`charset=x charset=gbk`:     None,
		`charset=`:                  None,
		`text/html`:                 None,
	} {
		for indent := range 3 * wordSize {
			if got := FromMetaContent(strings.Repeat("c", indent) + content); got != want {
				t.Errorf("FromMetaContent(%q) after %d bytes = %q, want %q", content, indent, got, want)
			}
		}
	}
}

func TestStartOfStream(t *testing.T) {
	for _, c := range []struct {
		start     string
		bom       Encoding
		size      int
		undecided bool
	}{
		{"", None, 0, true},
		{"\xEF\xBB", None, 0, true},
		{"\xEF\xBB\xBF", UTF8, 3, false},
		{"\xFE", None, 0, true},
		{"\xFE\xFF", UTF16BE, 2, false},
		{"\xFF\xFE<\x00", UTF16LE, 2, false},
		{"<", None, 0, true},
		{"<p", None, 0, false},
		{"\x00<\x00?\x00", None, 0, true},
		{"\x00<\x00?\x00x", None, 0, false},
	} {
		bom, size := BOM([]byte(c.start))
		if undecided := Undecided([]byte(c.start)); bom != c.bom || size != c.size || undecided != c.undecided {
			t.Errorf("%q: mark %q of %d bytes, undecided %t", c.start, bom, size, undecided)
		}
	}
}

var prescanCases = map[string]Encoding{
	`<!DOCTYPE html><html lang=en><META CHARSET=GBK>`:                   GBK,
	`<meta/charset = 'gbk'/>`:                                           GBK,
	`<meta charset=gbk/>`:                                               None,
	`<meta charset=utf-16be>`:                                           UTF8,
	`<meta charset=x-user-defined>`:                                     Windows1252,
	`<meta charset=x><meta charset=gbk>`:                                GBK,
	`<meta charset=gbk charset=big5>`:                                   GBK,
	`<meta content="text/html; charset=gbk" http-equiv=Content-Type>`:   GBK,
	`<meta content="text/html; charset=gbk">`:                           None,
	`<meta http-equiv=content-type content="charset=gbk" charset=big5>`: Big5,
	`<meta charset=x http-equiv=content-type content="charset=gbk">`:    None,
	`<meta http-equiv=x http-equiv=content-type content="charset=gbk">`: None,
	`<metal charset=gbk>`:                                               None,
	`<!-- > <meta charset=big5> --><meta charset=gbk>`:                  GBK,
	`<!--><meta charset=gbk>`:                                           GBK,
	`<a title="><meta charset=big5>"><meta charset=gbk>`:                GBK,
	`</a b='><meta charset=big5>'><meta charset=gbk>`:                   GBK,
	`<? <meta charset=big5><<meta charset=gbk>`:                         GBK,
	`<?xml version="1.0" encoding = 'koi8-r'?>`:                         KOI8R,
	`<?xml encoding="koi8-r"?><meta charset=gbk>`:                       GBK,
	`<?xml encoding="utf-16"?>`:                                         UTF8,
	`<?xml encoding=" koi8-r"?>`:                                        None,
	`<?xml version="1.0"?><a encoding="koi8-r">`:                        None,
	` <?xml encoding="koi8-r"?>`:                                        None,
	"<\x00?\x00x\x00":                                                   UTF16LE,
	"\x00<\x00?\x00x":                                                   UTF16BE,
}

func TestPrescan(t *testing.T) {
	for input, want := range prescanCases {
		if got := Prescan([]byte(input)); got != want {
			t.Errorf("Prescan(%q) = %q, want %q", input, got, want)
		}
	}
}

func TestPrescanNeedsTheWholeTag(t *testing.T) {
	const tag = `<meta charset="iso-8859-15" id=a>`
	for missing := range len(tag) {
		want := None
		if missing == 0 {
			want = ISO8859_15
		}
		if got := Prescan([]byte(strings.Repeat(" ", PrescanSize-len(tag)+missing) + tag)); got != want {
			t.Errorf("with %d bytes past the limit: got %q, want %q", missing, got, want)
		}
	}
}

func TestSniffingDoesNotAllocate(t *testing.T) {
	for input := range prescanCases {
		page := []byte(input)
		if n := testing.AllocsPerRun(1, func() { Prescan(page) }); n != 0 {
			t.Errorf("Prescan(%q) allocates %v times", input, n)
		}
	}
}

func TestEncodingSuite(t *testing.T) {
	for _, c := range suite.Cases(t, "conformance/encoding/*.dat") {
		got, _ := BOM([]byte(c.Input))
		if got == None {
			got = Prescan([]byte(c.Input))
		}
		if got == None {
			if len(c.Input) > PrescanSize { // Tree construction may yet find a declaration.
				continue
			}
			got = Windows1252
		}
		if got != Lookup(c.Encoding) {
			t.Errorf("%s: %q: got %v, want %s", c.Name, c.Input, got, c.Encoding)
		}
	}
}

func FuzzSniffing(f *testing.F) {
	for input := range prescanCases {
		f.Add(input)
	}
	f.Fuzz(func(t *testing.T, input string) {
		FromContentType(input)
		FromMetaContent(input)
		input = input[:min(len(input), PrescanSize)]
		if want := firstMetaEncoding(input).Declared(); want != None && input[0] != 0 && input[1] != 0 {
			if got := Prescan([]byte(input)); got != want {
				t.Errorf("got %q, but walking the tags finds %q", got, want)
			}
		}
	})
}

func TestNamedTakesTheSpellingsOfOtherTools(t *testing.T) {
	for label, want := range map[string]Encoding{
		"cp949": EUCKR, "euc_kr": EUCKR, "CP932": ShiftJIS, "shiftjis": ShiftJIS, "latin-1": Windows1252, "latin_2": ISO8859_2,
		"utf_8": UTF8, "utf-8-sig": UTF8, "utf_16_be": UTF16BE, "cp936": GBK, "iso8859_16": ISO8859_16, "win1251": Windows1251,
		"mac_roman": Macintosh, "koi8_u": KOI8U, "cp437": None, "utf-32le": None, "hz-gb-2312": None, "": None,
	} {
		if got, err := Named(label); got != want || (err != nil) != (want == None) {
			t.Errorf("%q: got %v, %v", label, got, err)
		}
	}
}
