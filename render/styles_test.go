package render_test

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/render"
)

func innerWords(t *testing.T, n namu.Node, opts ...render.Option) string {
	t.Helper()
	var text strings.Builder
	check(t, render.WriteInnerText(&text, n, opts...))
	return strings.Join(strings.Fields(text.String()), " ")
}

func TestCascade(t *testing.T) {
	const body = `<div id=i class="x md:y"><p class=x>a</p><p data-k=v>b</p></div><p style="display:block">c</p>`
	for css, want := range map[string]string{
		"#i .x{ } div>.x{ }":                      "a b c",
		`.md\:y{H}`:                               "c",
		"P{H}":                                    "c",
		"p{display:none!important}":               "",
		"#i p{H} div p.x{S}":                      "c",
		"p.x{H} p.x{S} [data-k]{S;H}":             "a c",
		"p{H!important} #i p{S} .x{S!important}":  "a",
		"p{H;display:nonsense}":                   "c",
		":where(#i) p{H} p{S}":                    "a b c",
		"p.x,p:nonsense{H}":                       "a b c",
		"p.x,p:contains(a){H}":                    "a b c",
		"p.x,p:hover,::-webkit-x,:invalid{H}":     "b c",
		":is(:nonsense,p.x,,a{}){H}":              "b c",
		"p:not(:hover):first-child{H}":            "b c",
		"p::before,p::marker{H}":                  "a b c",
		"div:has(>.x) .x+p{H}":                    "a c",
		"div{visibility:hidden}p+p{all:initial}":  "b c",
		"*zoom:1;}{} p.x{*zoom:1;_x:url(;);H}/*":  "b c",
		"<!-- @import 'a'; @x{p{H}} p.x{H} -->":   "b c",
		"@layer a{#i p{H}} .x{S}":                 "a c",
		"@layer b,a;@layer a{p{H}}@layer b{p{S}}": "c",

		"@layer a{p{H} @layer b{#i p{S}}}":         "c",
		"@layer a.b{p{H!important}}p{S!important}": "",
		"@layer{.x{S}}@layer{p{H}}@layer{p{S}}":    "a b c",
		"@layer a{p.x{H}} p{display:revert-layer}": "b c",
		"div{.x{H}}":                                          "b c",
		"div{>.x{H} S} p{#i &+&{H}}":                          "c",
		"p{&.x{S} H}":                                         "a c",
		"p.x{@media print{S} @media screen{H}}":               "b c",
		"div{p:not(.x){H}} q{&,p{H}}":                         "a c",
		"p{display:var(--d,block)}.x+p{--d:none}":             "a c",
		":root{--a:none;--b:var(--a)}p{display:var(--b)}":     "c",
		"div{--a:none;--b:var(--a)}p{--a:0;display:var(--b)}": "c",
		"p{--a:var(--b);--b:var(--a);display:var(--a,none)}":  "c",
		"div{--a:none}p.x{--a:initial}p{display:var(--a)}":    "a c",
		"p{--a:none!important}#i p{--a:0;display:var(--a)}":   "c",
		"p{text-transform:uppercase}.x{text-transform:unset}": "a B C",
		"div::first-letter{text-transform:uppercase}":         "A b c",
	} {
		css = strings.NewReplacer("H", "display:none", "S", "display:block").Replace(css)
		if got := innerWords(t, parse(t, "<!DOCTYPE html><style>"+css+"</style>"+body).Body()); got != want {
			t.Errorf("%s: got %q, want %q", css, got, want)
		}
		if got := innerWords(t, parse(t, "<!DOCTYPE html>"+body).Body(), render.StyleSheet("a.css", css)); got != want {
			t.Errorf("%s, supplied: got %q, want %q", css, got, want)
		}
	}
}

func TestConditions(t *testing.T) {
	for want, rules := range map[bool][]string{
		true: {
			"media", "media SCREEN", "media only screen and (min-width:80em)", "media print,(max-width:1280px)", "media not print",
			"media (1000px<width<=1280px)", "media (width>=calc(2*(600px + 40px)))", "media (orientation:landscape)",
			"media not all and (min-height:721px)", "media (nonsense) or (hover)", "media (min-aspect-ratio:16/9)",
			"media (-webkit-min-device-pixel-ratio:0)", "media (resolution:96dpi)", "media (scripting:none)", "media (min-width:0)",
			"supports (display:grid)", "supports not (display:nonsense)", "supports (gap:0) and (--a:b)", "supports selector(:has(a))",
		},
		false: {
			"media print", "media (max-width:1279.9px)", "media (width<1280px)", "media not (nonsense)", "media screen and(color)",
			`media screen\9`, `media (min-width:0\0)`, "media (prefers-color-scheme:dark)", "media (prefers-reduced-motion)",
			"media (min-width:100)", "media (color) and (color) or (color)", "media (-ms-high-contrast:none)", "container (width>0)",
			"supports (-ms-ime-align:auto)", "supports display:grid", "supports (position:-webkit-sticky)", "supports selector(:a)",
		},
	} {
		for _, rule := range rules {
			doc := parse(t, "<style>@"+rule+"{p{display:none}}</style><p>a")
			if got := render.InnerText(doc.Body()) == ""; got != want {
				t.Errorf("@%s: holds = %v", rule, got)
			}
		}
	}
}

func TestWhichSheetsApply(t *testing.T) {
	const hide = "p{display:none}</style>"
	for markup, want := range map[string]string{
		"<style media=print>" + hide:                                              "a",
		"<style type=text/less>" + hide:                                           "a",
		"<style type=TEXT/CSS media=all>" + hide:                                  "",
		"<style title=a></style><style title=b>" + hide:                           "a",
		"<noscript><style>" + hide + "</noscript>":                                "",
		"<template><style>" + hide + "</template>":                                "a",
		"<svg><style>" + hide + "</svg>":                                          "",
		"<style>.BIG{display:none}</style>":                                       "",
		"<!DOCTYPE html><style>.BIG{display:none}</style>":                        "a",
		"<div><template shadowrootmode=open><style>" + hide + "</template></div>": "a",
		"<body style=--d:none><p style=display:var(--d)>b</p>":                    "a",
	} {
		if got := innerWords(t, parse(t, markup+"<p class=big>a", namu.ShadowRoots()).Body()); got != want {
			t.Errorf("%s: got %q, want %q", markup, got, want)
		}
	}
}

func TestSuppliedSheets(t *testing.T) {
	const own = "<style>p{display:block}b{display:none}</style>"
	sheet := render.StyleSheet("saved/site.css", "\uFEFFp{display:none}")
	for head, want := range map[string]string{
		own: "a",
		own + "<link rel=stylesheet href=/css/site.css?v=2>": "",
		"<link rel=stylesheet href=site.css>" + own:          "a",
		"<link rel=stylesheet href=site.css media=print>":    "a b",
	} {
		if got := innerWords(t, parse(t, head+"<p>a</p><b>b</b>").Body(), sheet); got != want {
			t.Errorf("%s: got %q, want %q", head, got, want)
		}
	}
	body := parse(t, own+"<p>a</p><b>b</b><i style=display:none>c</i>").Body()
	if got := innerWords(t, body, render.NoStyleSheets()); got != "a b" {
		t.Errorf("without sheets: got %q", got)
	}
	if got := innerWords(t, body, render.NoStyleSheets(), sheet); got != "b" {
		t.Errorf("with only the supplied sheet: got %q", got)
	}
	if render.WriteInnerText(io.Discard, body, render.NoLinks()) == nil {
		t.Error("an option that has no effect is no error")
	}
}

func TestGeneratedContentBearsOnSpaces(t *testing.T) {
	for css, want := range map[string]string{
		"b::after{content:' · '}":                      "ab",
		"b::after{content:'·'}":                        "a b",
		"b:after{content:'';display:block}":            "ab",
		"b::after{content:' ';float:left}":             "a b",
		"p::before{content:url(a)}":                    " a b",
		"p::before{content:'x'}p:before{content:none}": "a b",
	} {
		if got := render.InnerText(parse(t, "<style>"+css+"</style><p> <b>a</b> b").Body()); got != want {
			t.Errorf("%s: got %q, want %q", css, got, want)
		}
	}
}

func TestStylesFollowEdits(t *testing.T) {
	doc := parse(t, `<body><div id=s><style>.h,.h+p{display:none}</style></div><style id=t>#b{display:block}</style><p id=a>a<p id=b>b<p>c`)
	holder, second, a := doc.Root().ElementByID("s"), doc.Root().ElementByID("t"), doc.Root().ElementByID("a")
	for i, step := range []struct {
		edit func() error
		want string
	}{
		{func() error { return nil }, "a b c"},
		{func() error { return a.SetAttr("class", "h") }, "b c"},
		{func() error { return second.SetTextContent("p{display:block!important}") }, "a b c"},
		{func() error { return second.SetAttr("media", "print") }, "c"},
		{func() error { holder.Remove(); return nil }, "a b c"},
		{func() error { return a.SetAttr("title", "x") }, "a b c"},
		{func() error { return doc.Body().AppendChild(holder) }, "c"},
		{func() error { return doc.Body().InsertAdjacentHTML(namu.BeforeEnd, "<style>.h{display:block}</style>") }, "a c"},
		{func() error { return doc.Body().AppendChild(holder) }, "c"},
		{func() error { return holder.FirstChild().FirstChild().SetTextContent("p+p+p{display:none}") }, "a b"},
		{func() error { return holder.FirstChild().Rename("title") }, "a b c"},
		{func() error { return holder.FirstChild().Rename("style") }, "a b"},
	} {
		check(t, step.edit())
		if got := innerWords(t, doc.Body()); got != step.want {
			t.Errorf("step %d: got %q, want %q", i, got, step.want)
		}
	}
}

func TestEditsDoNotParseTheSheetsAgain(t *testing.T) {
	doc := parse(t, "<style>"+strings.Repeat("p.a{float:left}", 100)+"</style>"+strings.Repeat("<p class=a>a", 100))
	last := doc.Body().LastChild()
	// Parsing would allocate for each rule.
	allocations := testing.AllocsPerRun(50, func() {
		doc.Body().FirstChild().Remove()
		check(t, doc.Body().SetAttr("title", render.InnerText(last)))
	})
	if allocations > 50 {
		t.Errorf("%v allocations for each edit", allocations)
	}
}

func TestConcurrentReadersShareStyles(t *testing.T) {
	sheet := render.StyleSheet("", "ul{--d:none}li:nth-child(3n) i{display:var(--d)}")
	page := "<style>li:nth-child(2n) b{display:none}</style><ul>" + strings.Repeat("<li>a <b>b</b> <i>i</i>", 600)
	docs := []*namu.Document{parse(t, page), parse(t, page)}
	var group sync.WaitGroup
	for reader := range 6 {
		group.Go(func() {
			items := slices.Collect(docs[reader%2].Root().QueryAll(namu.MustCompile("li")))
			for step := range items {
				i := (step + 100*reader) % len(items)
				want := []string{"a b i", "a i", "a b", "a i", "a b i", "a"}[i%6]
				if got := innerWords(t, items[i], sheet); got != want {
					t.Errorf("item %d: got %q, want %q", i, got, want)
				}
			}
		})
	}
	group.Wait()
}

func TestStyleLimits(t *testing.T) {
	var doubling strings.Builder
	for i := range 30 {
		fmt.Fprintf(&doubling, "--a%d:var(--a%d) var(--a%[2]d);", i, i+1)
	}
	for kind, c := range map[string]struct {
		css  string
		want error
	}{
		"every rule for every element": {strings.Repeat("p:not(.a){float:none}", 2000), render.ErrStyleLimit},
		"deep rules":                   {strings.Repeat("p{", 100), render.ErrStyleLimit},
		"deep selector":                {"p" + strings.Repeat(":is(", 100) + strings.Repeat(")", 100) + "{float:none}", render.ErrStyleLimit},
		"doubling variables":           {":root{" + doubling.String() + "--a30:a}p{float:var(--a0)}", nil},
		"doubling parents":             {"p{" + strings.Repeat("&&&{", 25) + "float:none", nil},
		"rules for other elements":     {strings.Repeat(".a p{float:none}", 500), nil},
	} {
		body := parse(t, "<style>"+c.css+"</style>"+strings.Repeat("<p>a", 2000)).Body()
		if err := render.WriteInnerText(io.Discard, body); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", kind, err, c.want)
		}
		if got := strings.Count(render.InnerText(body), "a"); got != 2000 {
			t.Errorf("%s: %d words are left", kind, got)
		}
	}
}

func TestPrettyHeedsSheets(t *testing.T) {
	const list = "<ul><li>a</li><li>b</li></ul>"
	for _, css := range []string{"li{display:inline}", "ul{white-space:pre}"} {
		doc := parse(t, "<style>"+css+"</style>"+list)
		if got := render.Pretty(doc.Body().FirstChild()); got != list {
			t.Errorf("%s: got %q", css, got)
		}
		var plain strings.Builder
		check(t, render.WritePretty(&plain, doc.Body().FirstChild(), render.NoStyleSheets()))
		if !strings.Contains(plain.String(), "\n  <li>") {
			t.Errorf("%s, without sheets: got %q", css, plain.String())
		}
	}
}
