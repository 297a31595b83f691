package sanitize_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"

	. "github.com/namu-html/namu/sanitize"
)

func user(adjustments ...Adjustment) *Policy { return Must(UserContent().With(adjustments...)) }

func TestAdjustElements(t *testing.T) {
	checkHTML(t, user(AllowElements("X-Y", "input"), RemoveElements("h1", "x-z"), UnwrapElements("p", "b"), AllowComments()),
		"<x-y title=a b=c><input type=text></x-y><h1>a</h1><x-z>b</x-z><!--c-->", `<x-y title="a"><input type="text"></x-y><!--c-->`,
		"<p>a<b>b</b><p>c", "ab\nc",
	)
	checkHTML(t, Must(TextOnly().With(AllowElements("b", "table", "tr", "td"), AllowAttributes("a", "href"))),
		"<p><b id=a>a</b><i>b</i><p><a href=x>c</a><a href=javascript:x>", "<b>a</b>b\n<a href=\"x\""+rel+">c</a><a></a>",
		"<table><td>a", "<table><tbody><tr><td>a</td></tr></tbody></table>",
	)
	checkHTML(t, user(AllowSVG(), AllowMathML(), AllowElements("svg clippath"), AllowAttributes("svg a", "xlink href")),
		`<svg viewbox="0"><clipPath id=c /><path clip-path="url(#c)" fill="url(data:x)"/><a xlink:href=javascript:x /><mask>x</mask></svg>`,
		`<svg viewBox="0"><clipPath id="user-content-c"></clipPath><path clip-path="url(#user-content-c)"></path><a></a></svg>`,
		`<math display="block"><mfrac><mi>a</mi><mn>2</mn></mfrac></math>`, same,
	)
	checkHTML(t, UserContent(), "<h1>a</h1><x-y><p>b", "<h1>a</h1><p>b</p>")
}

func TestAdjustAttributes(t *testing.T) {
	checkHTML(t, user(AllowAttributes("*", "aria-*"), AllowAttributes("p", "data-*"), RemoveAttributes("p", "data-secret", "title"),
		RemoveAttributes("*", "lang", "alt")),
		`<p data-a=1 data-id=2 data-secret data-src=javascript:x aria-label=a aria-controls=b title lang><img data-a title alt>`,
		`<p data-a="1" data-id="2" aria-label="a" aria-controls="user-content-b"><img title=""></p>`,
	)
	checkHTML(t, user(SetAttribute("a", "target", "_blank"), SetAttribute("img", "loading", "lazy"), LinkRel(" noreferrer "), IDPrefix("")),
		"<a target=x href=a id=b></a><img loading=eager>", `<a href="a" id="b" rel="noreferrer" target="_blank"></a><img loading="lazy">`,
	)
	checkHTML(t, user(AllowAttributes("a", "rel")), `<a rel="me UGC opener" href=a>`, `<a rel="me nofollow noopener ugc" href="a"></a>`)
	checkHTML(t, user(LinkRel(""), OpenInNewTab()),
		`<a href=//a target=x></a><a href=HTTP://a></a><a href=/a target=_blank></a><a href=mailto:a>`,
		`<a href="//a" target="_blank"></a><a href="HTTP://a" target="_blank"></a><a href="/a"></a><a href="mailto:a"></a>`)
	checkHTML(t, user(LinkRel("")), `<a href="a"></a>`, same)
	checkHTML(t, user(AllowClasses("*", "note"), AllowClasses("span", "hljs-*"), AllowAttributes("div", "class"), AllowClasses("input", "a")),
		`<p class="notes note hljs-a"><span class="hljs-a  note"></span><input></p><div class="a  b">`,
		`<p class="note"><span class="hljs-a note"></span></p><div class="a  b"></div>`,
	)
	checkHTML(t, user(RemoveAttributes("*", "class")), `<code class=language-go>`, "<code></code>")
	checkHTML(t, Must(Baseline().With(RemoveAttributes("p", "class"), RemoveAttributes("*", "data-*"))),
		"<p class=a data-a b><i class=a>", `<p b=""><i class="a"></i></p>`)
}

func TestAllowStyles(t *testing.T) {
	p := user(AllowStyles("color", "Background", "font-family", "width"))
	checkHTML(t, p,
		`<p style='COLOR:#f00 !important;position:fixed;w\69 dth:calc(1px + (2% * 3));font-family:"a;\62",b'>`,
		`<p style="color: #f00; width: calc(1px + (2% * 3)); font-family: &quot;a;\62&quot;,b"></p>`,
	)
	for _, value := range []string{
		"url(a)", "URL( 'a' )", `\75rl(a)`, "image-set('a' 1x)", "var(--a)", "attr(a)", "expression(a)", "rgb(1", "a)", "'a", `a\`,
		"a/**/b", "{a}", "[a]", "@a", "<!--", "", "linear-gradient(url(a))",
	} {
		checkHTML(t, p, `<p style="background:`+value+`">`, "<p></p>")
	}
}

func TestAdjustURLs(t *testing.T) {
	checkHTML(t, user(AllowSchemes("FTP"), RemoveSchemes("http"), RemoveRelativeURLs()),
		"<img src=ftp:a><img src=http:a><img src=/a><img src=#a>", `<img src="ftp:a"><img><img><img src="#a">`)
	checkHTML(t, Must(Standard().With(OnlySchemes("mailto"))),
		`<a href=mailto:a></a><a href=ftp:a></a><a href=a></a><a href="/\a"></a>`, `<a href="mailto:a"></a><a></a><a href="a"></a><a></a>`)
	checkHTML(t, user(AllowDataImages()),
		`<img src="data:image/png;base64,AA" srcset="data:image/gif,A 2x">`, same,
		`<img src="data:image/svg+xml,x"><a href="data:image/png,A"></a>`, "<img><a></a>")
	checkHTML(t, user(ResolveURLs("https://example.com/a/")),
		`<img src=../b srcset="c 2x"><q cite=#d>`, `<img src="https://example.com/b" srcset="https://example.com/a/c 2x"><q cite="#d"></q>`)
	checkHTML(t, user(AllowAttributes("meta", "http-equiv", "content"), AllowAttributes("a", "ping")),
		`<meta http-equiv=refresh content="0;url=ftp:x"><a ping="ftp:a b">`, `<meta http-equiv="refresh"><a ping="b"></a>`)
}

func TestAllowFrames(t *testing.T) {
	p := user(AllowFrames("Video.example", "*.cdn.example"), AllowAttributes("*", "name"))
	for _, src := range []string{"https://video.example/a", "//video.example", "https://VIDEO.example:443/", "https://a.b.cdn.example/"} {
		checkHTML(t, p, `<iframe src="`+src+`" srcdoc=x name=x sandbox allow=camera onload=x><b></iframe>`,
			`<iframe src="`+src+`" sandbox="allow-popups allow-presentation allow-same-origin allow-scripts"></iframe>`)
	}
	for _, src := range []string{
		"", "/a", "http://video.example/", "https://video.example.other.example/", "https://video.example@other.example/",
		`https://other.example\@video.example/`, "https://other.example#.cdn.example", "https://xcdn.example/", "https://cdn.example/",
		"https://video.example:444/", "https:video.example", "javascript://video.example/%0Ax",
	} {
		checkHTML(t, p, `a<iframe src="`+src+`">x</iframe>`, "a")
	}
}

func TestFilters(t *testing.T) {
	var seen []Attribute
	p := user(AllowSVG(),
		FilterAttributes(func(a Attribute) (string, bool) {
			seen = append(seen, a)
			return a.Value, a.Name != "title"
		}),
		FilterURLs(func(a Attribute) (string, bool) {
			return strings.Replace(a.Value, "cid:", "/part 1x, /", 1), a.Value != "no"
		}),
	)
	// The svg makes the output be parsed again, which must not filter again.
	got, _ := p.HTML(`<img src=cid:a title=&amp; onerror=x><source srcset="cid:b 2x, no 3x"><svg x=1>`)
	if want := `<img src="/part 1x, /a"><source srcset="/part%201x,%20/b 2x"><svg x="1"></svg>`; got != want {
		t.Errorf("got %s", got)
	}
	if len(seen) != 4 || seen[1] != (Attribute{"img", "title", "&"}) || seen[3] != (Attribute{"svg svg", "x", "1"}) {
		t.Errorf("the filter saw %q", seen)
	}

	evil := func(Attribute) (string, bool) { return "\x00\xff", true }
	checkHTML(t, user(FilterAttributes(evil)), "<p title=a>", "<p title=\"\uFFFD\uFFFD\"></p>")
	evil = func(Attribute) (string, bool) { return " javascript:x", true }
	for _, base := range []*Policy{UserContent(), Baseline()} {
		checkHTML(t, Must(base.With(FilterURLs(evil))), "<a href=a></a><img srcset=a>", "<a></a><img>")
		checkHTML(t, Must(base.With(FilterAttributes(evil))), "<a href=a></a>", "<a></a>")
	}
}

func TestRefusedAdjustments(t *testing.T) {
	for i, c := range []struct {
		Adjustment
		message string
	}{
		{AllowElements("SCRIPT"), "NewUnsafe"}, {AllowElements("svg script"), "NewUnsafe"}, {UnwrapElements("object"), "NewUnsafe"},
		{AllowAttributes("embed", "src"), "NewUnsafe"}, {AllowClasses("base", "a"), "NewUnsafe"}, {AllowElements("iframe"), "AllowFrames"},
		{AllowAttributes("*", "onClick"), "NewUnsafe"}, {AllowAttributes("p", "on-*"), "NewUnsafe"}, {AllowAttributes("*", "srcdoc"), "NewUnsafe"},
		{AllowAttributes("*", "style"), "AllowStyles"}, {SetAttribute("p", "onclick", "x"), "NewUnsafe"},
		{SetAttribute("a", "href", "java\nscript:x"), "NewUnsafe"}, {SetAttribute("svg set", "attributename", "href"), "NewUnsafe"},
		{AllowSchemes("JavaScript"), "NewUnsafe"}, {OnlySchemes("data"), "AllowDataImages"}, {AllowSchemes("https:"), "no URL scheme"},
		{AllowElements("a b"), "no element"}, {AllowElements("svg"), "AllowSVG"}, {AllowAttributes("p", "a,b"), "no attribute"},
		{AllowAttributes("p", "*"), "no attribute"}, {AllowClasses("p", "a b"), "one class"}, {AllowStyles("color:"), "no CSS property"},
		{AllowFrames("https://a.example"), "no host"}, {AllowFrames("*"), "no host"}, {IDPrefix("a b"), "prefix"},
		{ResolveURLs("a/b"), "a/b"}, {MaxInput(0), "positive"}, {UnwrapElements("svg svg"), "cannot be unwrapped"},
		{nil, "nil"}, {FilterURLs(nil), "nil"}, {FilterAttributes(nil), "nil"},
	} {
		for _, base := range []*Policy{UserContent(), Standard(), Baseline()} {
			if p, err := base.With(c.Adjustment); p != nil || !errors.Is(err, ErrConfig) || !strings.Contains(err.Error(), c.message) {
				t.Errorf("adjustment %d: got %v, want %q", i, err, c.message)
			}
		}
	}
	unsafe := Must(Must(NewUnsafe(DefaultConfig())).With(AllowAttributes("script", "onload"), AllowSchemes("javascript")))
	checkHTML(t, unsafe, `<script onload="x">y</script><a href="javascript:x"></a>`, same)
}

func TestConfigJSON(t *testing.T) {
	const text = `{"elements":["p",{"attributes":[],"name":"a","namespace":null}],"removeAttributes":[{"name":"href","namespace":"` +
		XLinkNamespace + `"}],"processingInstructions":["a"],"comments":false}`
	var config, again Config
	err := json.Unmarshal([]byte(text), &config)
	if written, _ := json.Marshal(config); string(written) != text || err != nil {
		t.Errorf("got %s, %v", written, err)
	}
	written, _ := json.Marshal(DefaultConfig())
	if err := json.Unmarshal(written, &again); err != nil || !reflect.DeepEqual(again, DefaultConfig()) {
		t.Errorf("the default reads back as %v, %v", again, err)
	}
	err = json.Unmarshal([]byte(`{"Elements":[],"elements":[{"name":"p","attribute":[]}]}`), &config)
	if !reflect.DeepEqual(config.UnknownKeys, []string{"Elements", "attribute"}) || err != nil {
		t.Errorf("got %q, %v", config.UnknownKeys, err)
	}
	for _, wrong := range []string{
		`[]`, `null`, `"strict"`, `{"elements":null}`, `{"elements":"p"}`, `{"elements":[{}]}`, `{"comments":"false"}`,
		`{"attributes":[{"name":"a","namespace":[]}]}`, `{"elements":[{"name":"p","attributes":[[]]}]}`,
	} {
		if err := json.Unmarshal([]byte(wrong), &config); !errors.Is(err, ErrConfig) {
			t.Errorf("%s: got %v", wrong, err)
		}
	}
}
