package weburl

import (
	"errors"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

const address = "https://example.com/a/b?q#f"

// page returns a tree with a base element for each href.
func page(hrefs ...string) *tree.Tree {
	t := tree.New(tree.Document)
	t.Append(tree.Root, t.AddElement(tree.HTML, name.Base, tree.Span{}))
	for _, href := range hrefs {
		id := t.AddElement(tree.HTML, name.Base, tree.Span{})
		t.AddAttr(id, tree.Attr{Name: name.Href, Value: t.Store.Add(href)}, tree.AttrPosition{})
		t.Append(tree.Root, id)
	}
	t.Settle(true)
	return t
}

func TestResolve(t *testing.T) {
	b := NewBase(page(), address)
	for ref, want := range map[string]string{
		"":                      "https://example.com/a/b?q",
		"c":                     "https://example.com/a/c",
		" ../c\n/d e ":          "https://example.com/c/d%20e",
		`\\other.org\x`:         "https://other.org/x",
		"//other.org?x":         "https://other.org/?x",
		"HTTP://EXAMPLE.com:80": "http://example.com/",
		"https:c":               "https://example.com/a/c",
		"http://0x7f.1/":        "http://127.0.0.1/",
		"http://나무.kr/^":        "http://xn--910b64r.kr/%5E",
		"?é'#é":                 "https://example.com/a/b?%C3%A9%27#%C3%A9",
		"//XN--a.example/n":     "https://xn--a.example/n",
		"//xn--8i7caa:1/^":      "https://xn--8i7caa:1/%5E",
		"//_n.나무.kr":            "https://_n.xn--910b64r.kr/",
		"//xn--a.나무":            "//xn--a.나무",
		"//%2541":               "//%2541",
		"mailto:a  ?b":          "mailto:a %20?b",
		"x://Nn/":               "x://Nn/",
		"mailto:a@b":            "mailto:a@b",
		"http://[bad":           "http://[bad",
	} {
		if got := b.Resolve(ref); got != want {
			t.Errorf("%q: got %q, want %q", ref, got, want)
		}
	}
}

func TestBaseElement(t *testing.T) {
	for _, c := range []struct {
		address string
		hrefs   []string
		want    string
	}{
		{address, []string{"sub/", "/second/"}, "https://example.com/a/sub/x"},
		{address, []string{"", "/second/"}, "https://example.com/a/x"},
		{address, []string{"http://[bad"}, "https://example.com/a/x"},
		{address, []string{"javascript:/a/"}, "https://example.com/a/x"},
		{address, []string{"data:/a/"}, "https://example.com/a/x"},
		{address, []string{strings.Repeat("a/", MaxBase)}, "x"},
		{"", []string{"http://other.org/d/"}, "http://other.org/d/x"},
		{"", []string{"/d/"}, "x"},
		{"", nil, "x"},
		{"file:///tmp/page.html", nil, "file:///tmp/x"},
	} {
		if got := NewBase(page(c.hrefs...), c.address).Resolve("x"); got != c.want {
			t.Errorf("%q, %.40q: got %.40q, want %q", c.address, c.hrefs, got, c.want)
		}
	}
}

func TestConcurrentReadsOfTheBaseFollowEdits(t *testing.T) {
	tr := page("one/")
	check := func(want string) {
		t.Helper()
		var group sync.WaitGroup
		for range 4 {
			group.Go(func() {
				if got := NewBase(tr, "http://h/").String(); got != "http://h/"+want {
					t.Errorf("got %q, want %q", got, want)
				}
			})
		}
		group.Wait()
	}
	withHref := func(local name.ID, href string) tree.ID {
		id := tr.AddElement(tree.HTML, local, tree.Span{})
		tr.AddAttr(id, tree.Attr{Name: name.Href, Value: tr.Store.Add(href)}, tree.AttrPosition{})
		return id
	}
	check("one/")
	one, two, link := tr.Last(tree.Root), withHref(name.Base, "two/"), withHref(name.A, "three/")
	check("one/")
	tr.Insert(tree.Root, two, one)
	check("two/")
	tr.SetAttr(two, 0, tree.Attr{Name: name.Href, Value: tr.Store.Add("2/")})
	check("2/")
	tr.Remove(two)
	check("one/")
	tr.RemoveAttr(one, 0)
	tr.Insert(tree.Root, link, 0)
	check("")
	tr.Rename(link, name.Base)
	check("three/")
	if got := NewBase(tr, "http://other/").String(); got != "http://other/three/" {
		t.Errorf("from another address: got %q", got)
	}
}

func TestScheme(t *testing.T) {
	for ref, want := range map[string]string{
		"": "", " ": "", ":": "", "a": "", "1a:": "", "a/b:": "", "a b:": "", "é:": "", "a\x00:": "", "\u00a0a:": "",
		"A+1.-:": "a+1.-", "\x01 Java\tScr\nipt\r:x": "javascript",
	} {
		if got := Scheme(ref); got != want {
			t.Errorf("%q: got %q, want %q", ref, got, want)
		}
	}
}

func TestResolverReportsLimits(t *testing.T) {
	long := strings.Repeat("a", MaxBase/2)
	for _, c := range []struct {
		base, ref string
		times     int
		fails     bool
	}{
		{"/", "http://[bad", 1, false},
		{"/", "//" + long, 1, true},
		{"/", strings.Repeat("é/", 200), 1, true},
		{long + long, "a", 1, true},
		{long + long, "http://h/", 1, false},
		{long + "/", "a", 4000, false},
		{long + "/", "a", 5000, true},
	} {
		r := NewResolver(page(c.base), address)
		for range c.times {
			r.Resolve(c.ref)
		}
		if errors.Is(r.Err(), ErrTooLong) != c.fails {
			t.Errorf("%d of %.20q on %.20q: got %v", c.times, c.ref, c.base, r.Err())
		}
	}
}

func TestQueryEncoding(t *testing.T) {
	for _, c := range []struct {
		encoding  charset.Encoding
		ref, want string
	}{
		{charset.Windows1252, "/é?é 나#é?é", "https://example.com/%C3%A9?%E9%20%26%2345208%3B#%C3%A9?%C3%A9"},
		{charset.EUCKR, "?나\n무 ", "https://example.com/a/b?%B3%AA%B9%AB"},
		{charset.ShiftJIS, "?表", `https://example.com/a/b?%95\`},
		{charset.ISO2022JP, "?ああ", "https://example.com/a/b?%1B$B$%22$%22%1B(B"},
		{charset.ShiftJIS, "?¥‾−\uE000", `https://example.com/a/b?\~%81|%26%2357344%3B`},
		{charset.ISO2022JP, "?¥a나~ｱ\x0e.", `https://example.com/a/b?%1B(J\a%26%2345208%3B%1B(B~%1B$B%%22%1B(B%26%2365533%3B.`},
		{charset.GBK, "?€\uE78D𠀀", "https://example.com/a/b?%80%A6%D9%26%23131072%3B"},
		{charset.Big5, "?Ê", "https://example.com/a/b?%26%23202%3B"},
		{charset.UTF16LE, "?é", "https://example.com/a/b?%C3%A9"},
		{charset.Windows1252, "wss://a/?é", "wss://a/?%C3%A9"},
		{charset.Windows1252, "mailto:a?é", "mailto:a?%C3%A9"},
	} {
		tr := page()
		tr.Origin.Encoding = c.encoding
		if got := NewBase(tr, address).Resolve(c.ref); got != c.want {
			t.Errorf("%s %q: got %q, want %q", c.encoding, c.ref, got, c.want)
		}
	}
}

func TestCheckAddress(t *testing.T) {
	for address, valid := range map[string]bool{address: true, "file:///a": true, "": false, "example.com": false, "localhost:80": false} {
		if err := CheckAddress(address); (err == nil) != valid {
			t.Errorf("%q: got %v", address, err)
		}
	}
}

func TestLongURLs(t *testing.T) {
	b, long := NewBase(page(), address), strings.Repeat("a", 2*MaxAuthority)
	for ref, valid := range map[string]bool{
		"//" + long: false, "ht\ntp:" + long + "@h": false, "x://" + long + "@h": false,
		strings.Repeat("./", 200): false, "x:" + strings.Repeat("/.", 200): false, "x:a" + strings.Repeat("/.", 200): true,
		"/" + long: true, long: true, "data:" + long: true, "//h?" + long: true,
	} {
		if _, ok := b.Parse(ref); ok != valid {
			t.Errorf("%.20q: got %v", ref, ok)
		}
	}
}

func TestJoinAgreesWithTheLibrary(t *testing.T) {
	pieces := strings.Fields(`http:// https:// https: data: mailto: // / / / ./ ../ . .. %2e %2E % ? # : @ a a.b example.com xn-- 1 0x - A _ | [ ] ~ & = ;`)
	for c := range 128 {
		pieces = append(pieces, string(rune(c)))
	}
	random, joined := rand.New(rand.NewPCG(1, 2)), 0
	for _, address := range []string{address, "http://u:p@h:81", "http://h//a/?/b/", "http://h/?", "file:///c:/a", ""} {
		b := NewBase(page(), address)
		for range 20000 {
			ref := ""
			for range random.IntN(6) {
				ref += pieces[random.IntN(1+random.IntN(len(pieces)))]
			}
			if got, ok := b.join(ref); ok {
				joined++
				if want := b.parse(ref); want == nil || got != serialize(want) {
					t.Fatalf("%q on %q: got %q, want %v", ref, address, got, want)
				}
			}
		}
	}
	if joined < 10000 {
		t.Errorf("only %d references took the shortcut", joined)
	}
}

func BenchmarkResolve(b *testing.B) {
	base := NewBase(page(), address)
	for kind, ref := range map[string]string{"plain": "/wiki/Hypertext_Markup_Language?a=b", "library": "/a/../wiki/Hypertext_Markup_Language?a=b"} {
		b.Run(kind, func(b *testing.B) {
			for b.Loop() {
				base.Resolve(ref)
			}
		})
	}
}
