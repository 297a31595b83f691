package render_test

import (
	"strings"
	"testing"

	"github.com/namu-html/namu/render"
)

const onePixel = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=="

func TestTheRealImageComesOnce(t *testing.T) {
	for _, page := range []string{
		"<img alt=a src=small.jpg data-src=b.jpg>",
		"<img alt=a src=" + onePixel + " data-lazy-src=b.jpg width=1 height=1>",
		"<img alt=a src=b.jpg style='width:0;height:0;min-width:100%'>",
		"<img alt=a class=lazyload src=small.jpg data-url=b.jpg>",
		"<img alt=a data-original=b.jpg data-lazy=true>",
		"<img alt=a src=lazy_placeholder.gif data-some-src=b.jpg data-src-width=300>",
		"<img alt=a src='data:image/svg+xml,x' data-img-url=b.jpg>",
		"<img alt=a src=preview.jpg data-srcset='c.jpg 300w, b.jpg 900w'>",
		"<img alt=a src=b.jpg srcset='c.jpg 2x' data-large-file=d.jpg>",
		"<picture><source srcset=c.avif>\n<source data-srcset=b.jpg>\n<img alt=a src=blank.gif></picture>",
		"<img alt=a data-src=b.jpg><noscript><img alt=a src=b.jpg></noscript>",
		"<noscript><img alt=a src=b.jpg></noscript> <img alt=a src=b.webp>",
		"<picture><img alt=a src=" + onePixel + "></picture><noscript><picture><img alt=a src=b.jpg></picture></noscript>",
		"<img alt=a src=placeholder.png><noscript><img alt=a src=b.jpg></noscript>",
		"<img alt=a hidden data-src=b.jpg><noscript><img alt=a src=b.jpg></noscript>",
		"<amp-img alt=a src=b.jpg><noscript><img alt=a src=b.jpg></noscript></amp-img>",
	} {
		examples{{page, "![a](b.jpg)\n"}}.run(t, markdown(t))
	}
}

func TestImagesThatShowNothing(t *testing.T) {
	examples{
		{"<img src=t.gif width=1 height=1><img src=t alt=t style='width:0;height:0'><img src=spacer.gif width=20><img src=" + onePixel + ">", ""},
		{"<noscript><img src='//stats.example/p?id=1'></noscript>", ""},
		{"<a href=u><img></a><img src='//a.example/tr?id=1'>", ""},
		{"a<img alt='no source'>b", "a no source b\n"},
		{"<img src=a.png><img src=a.png><img src=loading-dock.jpg>", "![](a.png)![](a.png)![](loading-dock.jpg)\n"},
	}.run(t, markdown(t))
}

func TestMediaLeaveALink(t *testing.T) {
	examples{
		{"<video src=a.mp4>no</video><audio><source src=b.ogg></audio>", "[video](a.mp4) [audio](b.ogg)\n"},
		{"<iframe title='A map' src=about:blank data-src=m></iframe>", "[A map](m)\n"},
		{"<video poster=p.jpg src=blob:x></video><object data=a.pdf></object>", "[video](p.jpg) [embedded content](a.pdf)\n"},
		{"<iframe src=t width=0 height=0></iframe><iframe src=javascript:f()></iframe><video></video>", ""},
	}.run(t, markdown(t))
}

func TestFramesLeaveALink(t *testing.T) {
	doc := parse(t, "<frameset><frame src=a title=Menu><frame src=b title=Main></frameset>")
	if got, want := markdown(t)(doc.Body()), "[Menu](a)\n\n[Main](b)\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMarkdownWithoutLinksOrImages(t *testing.T) {
	large := "data:image/png;base64," + strings.Repeat("A", 2000)
	const page = "<a href=u>a <img alt=b src=i></a><video src=v></video>"
	examples{{page, "a ![b](i)\n"}}.run(t, markdown(t, render.NoLinks()))
	examples{
		{page, "[a](u) [video](v)\n"},
		{"<table><tr><th>a<tr><td><img alt=Yes src=i></table>", "| a |\n| --- |\n| Yes |\n"},
	}.run(t, markdown(t, render.NoImages()))
	examples{{"<img alt=a src=" + large + ">", "a\n"}}.run(t, markdown(t))
	examples{{"<img alt=a src=" + large + ">", "![a](" + large + ")\n"}}.run(t, markdown(t, render.DataImages()))
}
