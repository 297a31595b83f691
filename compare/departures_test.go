package compare

import (
	"strings"
	"testing"

	"github.com/namu-html/namu/compare/internal/chromium"
)

// pages has, for the seed of a generated page, what is left once it is shrunk.
type pages map[int]string

// pinnedSeeds is the number of seeds that departures covers.
const pinnedSeeds = 3000

// departures are the places where Chromium builds another tree than the
// standard, each with an example and the generated pages that meet it. All are
// written "context|markup". docs/conformance.md gives the rule for each.
var departures = []struct {
	name, example string
	pages         pages
}{
	{"NUL in a text fragment", "title|\x00", pages{
		461: "title|\x00", 467: "textarea|\x00", 809: "title|\x00", 812: "textarea|\x00", 980: "title|\x00", 983: "title|\x00",
		1163: "textarea|\x00", 1334: "textarea|\x00", 1502: "title|\x00", 1505: "title|\x00", 1676: "title|\x00",
		2027: "title|\x00", 2204: "textarea|\x00", 2207: "textarea|\x00", 2372: "title|\x00", 2375: "title|\x00",
		2546: "title|\x00", 2723: "title|\x00", 2726: "textarea|\x00", 2894: "title|\x00", 2897: "title|\x00",
	}},
	{"NUL after <", "|<\x00", nil},
	{"NUL in an instruction", "|<?a \x00>", pages{2328: "|<?x \x00<div>", 2341: "|<?x\r\x00<dd>"}},
	{"NUL in CDATA", "|<svg><title><![CDATA[\x00", pages{1907: "math mi|<![CDATA[\x00"}},
	{"NUL as a token", "|\x00<link>", pages{
		147: "|\x00 ", 285: "|\x00<?marker name=\"a\"x=\"\">", 352: "|\x00<template shadowrootmode=x>", 387: "|\x00<base>",
		409: "|\x00<?start>", 589: "|\x00<?i d>", 763: "|\x00<?start name=\"a\">", 1113: "|\x00<?marker name=\"a\"x=\"\">",
		1674: "|\x00<?marker x=\"&\" name=\"a\">", 1734: "|\x00<script>", 1804: "|\x00<?i d>", 1834: "|\x00<title>",
		2049: "|\x00<![CDATA[]]>", 2058: "|\x00<template for=a>", 2136: "|\x00\r\n", 2145: "|\x00<noscript>",
		2838: "|\x00<?<selectedcontent></selectedcontent>", 2890: "|\x00<?i d>", 2956: "|\x00<![CDATA[ ]]>",
	}},
	{"U+FFFD before a frameset", "|&#0;<frameset>", nil},
	{"a reference without digits", "|&#x;", nil},
	{"a line feed after CRLF", "|<b \r\n=\nc>", nil},
	{"a reference to a space before the body", "|&#32;", pages{684: "|&#13;", 2002: "|&#10;"}},
	{"a space after the body", "|<p><b></p></html> ", nil},
	{"head in noscript", "|<noscript><head><link>", nil},
	{"search", "|<li><search><li>", pages{
		104: "noscript|<a href=1><search></a>", 1678: "|<b x=1 y><search></b>",
	}},
	{"nested buttons", "|<button><button></button></button>", nil},
	{"a form end tag with another form open", "|<form><table></form></table><form></form>x", nil},
	{"an SVG name in an end tag", "|<clippath><svg></clippath>x", pages{2245: "|<foreignObject><svg><script></foreignObject><div>"}},
	{"an end tag at the top of a foreign fragment", "svg title|<p><b></p></b>x", pages{
		851: "svg title|<p><b><hr></b> ",
	}},
	{"input in a select fragment", "select|<input>", pages{77: "select|<input>", 1121: "select|<input>"}},
	{"text in a table in a colgroup fragment", "colgroup|<template><table>x", nil},
	{"a space among a template's table parts", "|<template><tr><b><col> ", pages{2794: "|<template for><tr><b><col>\n"}},
	{"forms in a template", "|<template><form><div></form>x", pages{
		1544: "svg title|<template shadowrootmode=x><form><div></form><template shadowrootmode=OPEN>",
	}},
	{"head content first in a template", "|<template><base><td>", pages{2128: "|<template for><base><td>"}},
	{"a patch without its end tag", `div|<?marker name="a"><template for=a>`, pages{
		587: "tr|<?marker name=\"a\"><template for=a>", 863: "math mi|<?marker x=\"1\" name=\"&#97;\"><template for=a>",
		914:  "caption|<?marker x=\"1\" name=\"&#97;\"><template for=a>",
		1495: "|<select><?marker x=\"1\" name=\"&#97;\"><template for=a>",
		1635: "|<font size=1><?start name=\"a\"><template for=a>",
		2101: "|<select><button><selectedcontent></button><?start name=\"a\"><template for=a>",
		2221: "|<p><?start name=\"a\"><template for=a>",
	}},
	{"several selectedcontent elements", "|<select><selectedcontent></selectedcontent><selectedcontent></selectedcontent><option>x", pages{
		1402: "|<select><button><selectedcontent></button><button><option selected><selectedcontent></selectedcontent></button><selectedcontent></selectedcontent>",
		2686: "|<select><button><selectedcontent></button><selectedcontent><option>",
		2994: "|<select><selectedcontent><option selected><selectedcontent></selectedcontent>",
	}},
	{"an option in a selectedcontent", "|<select><selectedcontent><option>x", nil},
}

// pinnedAs returns what the page of a seed shrinks to, or "" if the trees must be the same.
func pinnedAs(seed int) string {
	for _, d := range departures {
		if shrunk, found := d.pages[seed]; found {
			return shrunk
		}
	}
	return ""
}

// A departure that Chromium has mended must leave the list.
func TestDeparturesStillHold(t *testing.T) {
	browser := chromium.Open(t)
	for _, d := range departures {
		context, markup, _ := strings.Cut(d.example, "|")
		page := soup{Pieces: []string{markup}, Context: context}
		if len(differing(t, browser, []soup{page})) == 0 {
			t.Errorf("%v is no example of %q", page, d.name)
		}
	}
}
