package relink

import (
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/dom/weburl"
)

func TestSyntax(t *testing.T) {
	meta := func(key, value string) Element {
		return Element{tree.HTML, "meta", func(k string) string { return map[string]string{key: value}[k] }}
	}
	for i, c := range []struct {
		element Element
		attr    string
		want    Syntax
	}{
		{Element{NS: tree.HTML, Name: "a"}, "HREF", Href},
		{Element{NS: tree.HTML, Name: "a"}, "ping", List},
		{Element{NS: tree.HTML, Name: "a"}, "data", None},
		{Element{NS: tree.HTML, Name: "a"}, "fill", None},
		{Element{NS: tree.HTML, Name: "object"}, "data", Single},
		{Element{NS: tree.SVG, Name: "path"}, "fill", CSS},
		{Element{NS: tree.HTML, Name: "meta"}, "content", None},
		{meta("http-equiv", "Refresh"), "content", Refresh},
		{meta("property", "x og:IMAGE"), "content", Single},
		{meta("property", "og:image:width"), "content", None},
		{meta("name", "video"), "content", None},
		{meta("itemprop", "thumbnailURL"), "content", Single},
		{meta("name", "description"), "content", None},
	} {
		if got := c.element.Syntax(c.attr); got != c.want {
			t.Errorf("case %d, %s: got %d, want %d", i, c.attr, got, c.want)
		}
	}
}

func TestMapKeepsOtherBytes(t *testing.T) {
	for _, c := range []struct {
		syntax      Syntax
		value, want string
	}{
		{None, "a", "a"},
		{Href, "", "/"},
		{Single, " ", " "},
		{Single, " a\nb ", "/ab"},
		{Single, " keep ", " keep "},
		{List, " a\n keep\tb", " /a\n keep\t/b"},
		{Srcset, " a,b 1x,c,, ,d  (x,y) 2w ,e", " /a,b 1x,/c,, ,/d  (x,y) 2w ,/e"},
		{Srcset, "a 1x, drop 2x, drop, b 3x", "/a 1x, /b 3x"},
		{Refresh, "5", "5"},
		{Refresh, "x; url=a", "x; url=a"},
		{Refresh, "5x; url=a", "5x; url=a"},
		{Refresh, "0;URL = 'a' b", "0;URL = '/a' b"},
		{Refresh, ".5 a;b", ".5 /a;b"},
		{Refresh, `1, "a`, `1, "/a`},
		{Refresh, "1;urn", "1;/urn"},
		{CSS, `a:url(a) URL( "b" ),url( keep );content:"c"/*url(d)*/`, `a:url(/a) URL( "/b" ),url( keep );content:"c"/*url(d)*/`},
		{CSS, `@import 'a' print;@namespace url(n);p{b:image-set("b" 1x type("t"))}`, `@import '/a' print;@namespace url(n);p{b:image-set("/b" 1x type("t"))}`},
		{CSS, `\75rl(\61\)) url(#id) url() url(a b)`, `\75rl(/a\)) url(#id) url() url(a b)`},
	} {
		got := c.syntax.Map(c.value, func(u URL) string {
			switch u.Text {
			case "keep":
				return u.Text
			case "drop":
				return ""
			}
			return "/" + u.Text
		})
		if got != c.want {
			t.Errorf("%q:\n got %q\nwant %q", c.value, got, c.want)
		}
	}
}

func TestAnyNewURLStaysOneURL(t *testing.T) {
	pieces := []string{"a", "u", "url=", ",", ";", " ", "\n", "\f", "'", `"`, "(", ")", `\`, "</style>", "/*", "é", "1x", "\x01"}
	random := rand.New(rand.NewPCG(1, 2))
	for value, syntax := range map[string]Syntax{
		"x y": List, "x 1x, y": Srcset, "x, y 2x": Srcset, "1 x": Refresh, "1;url=x": Refresh, "1;'x'": Refresh, `1;url="x"`: Refresh,
		`@import "x";a{b:url(y) url('z')}`: CSS,
	} {
		count := len(slices.Collect(syntax.URLs(value)))
		for range 500 {
			want := ""
			for weburl.Clean(want) == "" || random.IntN(4) > 0 {
				want += pieces[random.IntN(len(pieces))]
			}
			mapped := syntax.Map(value, func(URL) string { return want })
			found := slices.Collect(syntax.URLs(mapped))
			if len(found) != count || syntax == CSS && strings.Contains(mapped, "<") {
				t.Fatalf("%q in %q gives %q", want, value, mapped)
			}
			for _, u := range found {
				if got, _ := url.PathUnescape(u.Text); got != weburl.Clean(want) {
					t.Fatalf("%q in %q reads back as %q", want, value, u.Text)
				}
			}
		}
	}
}
