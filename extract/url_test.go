package extract_test

import (
	"errors"
	"fmt"
	"log"
	"slices"
	"strings"
	"testing"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/extract"
)

func ExampleBase_Rewrite() {
	doc, err := namu.ParseFragment(`<img srcset="a.png, b.png 2x" style="background: url(/c.png)"><a href=//other.example/>x</a>`)
	if err != nil {
		log.Fatal(err)
	}
	base, err := extract.NewBase(doc, "https://old.example/img/")
	if err != nil {
		log.Fatal(err)
	}
	err = base.Rewrite(doc.Root(), func(link extract.Link) string {
		if path, ok := strings.CutPrefix(link.URL, "https://old.example/"); ok {
			return "//new.example/" + path
		}
		return link.Ref
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(doc.Root().InnerHTML())
	// Output: <img srcset="//new.example/img/a.png, //new.example/img/b.png 2x" style="background: url(//new.example/c.png)"><a href="//other.example/">x</a>
}

func pageAt(t *testing.T, markup string) (*namu.Document, *extract.Base) {
	t.Helper()
	doc, err := namu.ParseString(markup, namu.Positions())
	if err != nil {
		t.Fatal(err)
	}
	base, err := extract.NewBase(doc, "http://h/")
	if err != nil {
		t.Fatal(err)
	}
	return doc, base
}

// linkedPage has a URL after each ~.
const linkedPage = `<!DOCTYPE html><BASE href='~sub/'><meta http-equiv=refresh content="5; URL=~next">
<meta property=og:image content="~og.png"><style>@import "~a.css"; p { background: URL( '~b.png' ) }</style>
<a href="~c" ping=" ~d  ~e" title=f>g</a><img src="" srcset="~h,i 1x,~j" style="mask: url(#k), url(~l)">
<svg><use xlink:href="~m.svg#n" fill="url(~o.svg#p)"/></svg><template><a href="~q"></a></template>`

func TestRewriteChangesOnlyURLs(t *testing.T) {
	doc, base := pageAt(t, strings.ReplaceAll(linkedPage, "~", ""))
	if err := base.Rewrite(doc.Root(), func(link extract.Link) string { return "~" + link.Ref }); err != nil {
		t.Fatal(err)
	}
	if got, err := doc.LosslessHTML(); err != nil || string(got) != linkedPage {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestLinksOfAllKinds(t *testing.T) {
	doc, base := pageAt(t, strings.ReplaceAll(linkedPage, "~", ""))
	var got []string
	for link := range base.Links(doc.Root()) {
		got = append(got, link.Attr+"="+strings.TrimPrefix(link.URL, "http://h/sub")+link.Descriptor)
	}
	want := strings.Fields("href=/ content=/next content=/og.png =/a.css =/b.png href=/c ping=/d ping=/e srcset=/h,i1x srcset=/j style=/l xlink:href=/m.svg#n fill=/o.svg#p")
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestLongURLIsReported(t *testing.T) {
	long := "//" + strings.Repeat("a", 2000)
	doc, base := pageAt(t, `<link rel=canonical href=`+long+`><a href=a></a><a href=`+long+`></a>`)
	before, absolute := doc.Root().OuterHTML(), extract.Absolute("http://h/")
	var page struct {
		URLs []string `namu:"a@href"`
	}
	_, metaErr := extract.Meta(doc, absolute)
	for call, err := range map[string]error{
		"Links":     slices.Collect(base.Links(doc.Root()))[0].Err,
		"Rewrite":   base.Rewrite(doc.Body(), func(link extract.Link) string { return link.URL }),
		"Unmarshal": extract.Unmarshal(doc.Root(), &page, absolute),
		"Meta":      metaErr,
	} {
		if !errors.Is(err, extract.ErrURLTooLong) {
			t.Errorf("%s: got %v", call, err)
		}
	}
	if doc.Root().OuterHTML() != before {
		t.Error("a failed Rewrite changed the document")
	}
}

func TestRewriteRefusesOtherChanges(t *testing.T) {
	doc, base := pageAt(t, `<a id=a href=b>`)
	err := base.Rewrite(doc.Root(), func(link extract.Link) string {
		link.Element.RemoveAttr("id")
		return link.URL
	})
	if err == nil {
		t.Errorf("got %s", doc.Body().InnerHTML())
	}
}
