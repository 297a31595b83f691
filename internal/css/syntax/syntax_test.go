package syntax

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var kindNames = strings.Fields("end space ident function at hash string badstring url badurl delim number percentage dimension cdo cdc : ; , [ ] ( ) { }")

func describe(css string) string {
	var out []string
	z := Tokenizer{Source: css}
	for t := z.Next(); t.Kind != End; t = z.Next() {
		if name := kindNames[t.Kind]; t.Kind == Space || t.Kind >= CDO {
			out = append(out, name)
		} else {
			out = append(out, name+"="+t.Value())
		}
	}
	return strings.Join(out, "|")
}

func TestTokens(t *testing.T) {
	for css, want := range map[string]string{
		"a/**/b /* c":             "ident=a|ident=b|space",
		`\61 b\{\0 \110000\`:      "ident=ab{\uFFFD\uFFFD\uFFFD",
		"a\x00é\\é":               "ident=a\uFFFDéé",
		"\\41\r\nb \\\n":          "ident=Ab|space|delim=\\|space",
		"-a --b - -1 -->--":       "ident=-a|space|ident=--b|space|delim=-|space|number=-1|space|cdc|ident=--",
		"#1a#-# @a@1<!--<":        "hash=1a|hash=-|delim=#|space|at=a|delim=@|number=1|cdo|delim=<",
		"1e3 1e 1e+ .5% +.5px 1.": "number=1e3|space|dimension=e|space|dimension=e|delim=+|space|percentage=.5%|space|dimension=px|space|number=1|delim=.",
		`"a\"'\62 "'`:             `string=a"'b|string=`,
		"'a\\\r\nb' 'c\nd":        "string=ab|space|badstring='c|space|ident=d",
		`'a\`:                     "string=a",
		`url( a;b\) )URL(`:        "url=a;b)|url=",
		`\75rl(/*a*/)`:            "url=/*a*/",
		`url( "a")`:               "function=url|space|string=a|)",
		`url(a b\))url(a"b)c`:     `badurl=url(a b\))|badurl=url(a"b)|ident=c`,
		"1url(a)-url(b):;,[]{}":   "dimension=url|(|ident=a|)|function=-url|ident=b|)|:|;|,|[|]|{|}",
	} {
		if got := describe(css); got != want {
			t.Errorf("%q:\n got %s\nwant %s", css, got, want)
		}
	}
}

func TestDeclarations(t *testing.T) {
	for list, want := range map[string]string{
		" a : b c ;;d:e":                        "a=b c|d=e",
		`c\6flor:/**/red/**/! /**/IMPORTANT ;`:  "color=red!",
		"a:url(x;y);b:'; ';c:(;);d:{;}":         "a=url(x;y)|b='; '|c=(;)|d={;}",
		"*zoom:1;a b:c;}d:e;f:g":                "f=g",
		"@x{a:b}c:d;@y e:f;g:h":                 "c=d|g=h",
		"a:f(!important);b:'!important';--c:;d": "a=f(!important)|b='!important'|--c=",
		"a:(];b:c":                              "a=(];b:c",
		`a:b\ `:                                 `a=b\ `,
	} {
		var got []string
		for d := range Declarations(list) {
			if !strings.HasPrefix(list[d.ValueStart:d.End], d.Value) || d.Start >= d.ValueStart {
				t.Errorf("%q: wrong offsets in %+v", list, d)
			}
			if got = append(got, d.Name+"="+d.Value); d.Important {
				got[len(got)-1] += "!"
			}
		}
		if got := strings.Join(got, "|"); got != want {
			t.Errorf("%q:\n got %s\nwant %s", list, got, want)
		}
	}
}

func TestReader(t *testing.T) {
	for sheet, want := range map[string]string{
		"<!-- a{b:c;d:e} -->":          "a{ b=c d=e }",
		"@import 'a';@media x{a{b:c":   "@import 'a'; @media x{ a{ b=c } }",
		"a{b:hover{c:d}e:f;--g:{h}i}":  "a{ b:hover{ c=d } e=f --g={h}i }",
		"a{*b:c;d;@x}e{}":              "a{ @x; } e{ }",
		"};a{}b":                       "};a{ }",
		"@media{a;b{}c}d{}":            "@media{ a;b{ } } d{ }",
		"skip{a{'}'}url(})}b{c:url(})": "b{ c=url(}) }",
	} {
		var got []string
		var open []Item
		r := NewReader(sheet)
		for item := r.Next(false); item != Done; item = r.Next(slices.Contains(open, Rule)) {
			switch {
			case r.Text == "skip":
				r.SkipBlock()
			case item == Rule:
				got, open = append(got, r.Text+"{"), append(open, item)
			case item == AtRule:
				got, open = append(got, "@"+r.Name+r.Text+"{"), append(open, item)
			case item == Statement:
				got = append(got, "@"+r.Name+r.Text+";")
			case item == Property:
				got = append(got, r.Name+"="+r.Text)
			default:
				got, open = append(got, "}"), open[:len(open)-1]
			}
		}
		if got := strings.Join(got, " "); got != want {
			t.Errorf("%q:\n got %s\nwant %s", sheet, got, want)
		}
	}
}

func TestURLs(t *testing.T) {
	const css = `@namespace url(no);@import "a";x{b:url(b) URL( 'c' );content:"no";c:image-set("d" type("no"),url(e) 2x,"f")/*url(no)*/}`
	var got string
	for token := range URLs(css) {
		got += token.Value()
	}
	if got != "abcdef" {
		t.Errorf("got %s", got)
	}
}

func TestAppendQuoted(t *testing.T) {
	const text = "a\"\\\n1</style>é"
	quoted := string(AppendQuoted(nil, text))
	if got := describe(quoted); got != "string="+text || strings.Contains(quoted, "<") {
		t.Errorf("%s reads as %q", quoted, got)
	}
}

// skipByTokens is SkipTo, written as the standard has it.
func skipByTokens(z *Tokenizer, stops Stops) {
	for {
		t := z.Next()
		switch {
		case t.Kind == End, t.Kind >= Colon && punctuation[t.Raw[0]]&stops != 0:
			z.Pos = t.Start
			return
		case t.Kind == Function, t.Kind == OpenParen, t.Kind == OpenBracket, t.Kind == OpenBrace:
			skipByTokens(z, closerOf(t.Raw[len(t.Raw)-1]))
			z.stepOver()
		}
	}
}

func checkSkip(css string, stops Stops) error {
	fast, plain := Tokenizer{Source: css}, Tokenizer{Source: css}
	for fast.Pos < len(css) {
		fast.SkipTo(stops)
		if skipByTokens(&plain, stops); fast != plain {
			return fmt.Errorf("%q, stops %b: skipped to %d, want %d", css, stops, fast.Pos, plain.Pos)
		}
		fast.stepOver()
		plain.stepOver()
	}
	return nil
}

func TestSkipAgreesWithTokens(t *testing.T) {
	pieces := append(strings.Fields(`url( URL( u rl( \75 \72 l( \ \6c ( ) [ ] { } ; , " ' /* */ / # @ <!-- --> - . + 1 e % a é :`), " ", "\n", "\r\n", "\x00")
	random := rand.New(rand.NewPCG(1, 2))
	for range 100000 {
		var css string
		for range random.IntN(12) {
			css += pieces[random.IntN(len(pieces))]
		}
		if err := checkSkip(css, Stops(random.IntN(int(nests)))); err != nil {
			t.Fatal(err)
		}
	}
}

func FuzzSyntax(f *testing.F) {
	f.Add(`@media x{a:b{c:url(d;) "e" \66 !important}}`, uint8(AtSemicolon))
	f.Fuzz(func(t *testing.T, css string, stops uint8) {
		if err := checkSkip(css, Stops(stops)%nests); err != nil {
			t.Fatal(err)
		}
		describe(css)
		for d := range Declarations(css) {
			if !strings.HasPrefix(css[d.ValueStart:d.End], d.Value) {
				t.Errorf("wrong offsets in %+v", d)
			}
		}
	})
}

func TestNothingIsAllocated(t *testing.T) {
	const list = `color: red; background: URL(a.png) , url("b.png") !important; margin: calc((1px + 2%) * 3)`
	length := 0
	allocations := testing.AllocsPerRun(10, func() {
		for d := range Declarations(list) {
			z := Tokenizer{Source: d.Value}
			for token := z.Next(); token.Kind != End; token = z.Next() {
				length += len(token.Value())
			}
		}
	})
	if allocations != 0 || length == 0 {
		t.Errorf("%v allocations for %d bytes", allocations, length)
	}
}
