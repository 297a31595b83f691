package compare

import (
	"regexp"
	"strings"
	"testing"

	"github.com/namu-html/namu/compare/internal/chromium"
)

// departures are the places where Chromium builds another tree than the
// standard. docs/conformance.md gives the rule for each. A pattern applies to
// "context|markup" of a page that has been shrunk, so each piece of it matters.
var departures = []struct{ name, example, pattern string }{
	{"NUL in a text fragment", "title|\x00", `^(title|textarea|style|script|plaintext)\|\x00`},
	{"NUL after <", "|<\x00", `<\x00`},
	{"NUL in an instruction", "|<?a \x00>", `<\?[^>]*\x00`},
	{"NUL in CDATA", "|<svg><title><![CDATA[\x00", `<!\[CDATA\[\x00`},
	{"NUL as a token", "|\x00<link>", `(\||<[!?/][^>]*>|<(html|head|meta|link|base|noscript|pre|listing|col|colgroup)[^>]*>)\x00.`},
	{"U+FFFD before a frameset", "|&#0;<frameset>", `(&#0;|&#xD800;|&#1114112;|\x{FFFD}).*<frameset>`},
	{"a reference without digits", "|&#x;", `&#x?;`},
	{"a line feed after CRLF", "|<b \r\n=\nc>", `\r\n.\n`},
	{"a reference to a space before the body", "|&#32;", `^(html)?\|&#(10|13|32);`},
	{"a space after the body", "|<p><b></p></html> ", `</(body|html)>\s$`},
	{"head in noscript", "|<noscript><head><link>", `<noscript><head>`},
	{"search", "|<li><search><li>", `<search>`},
	{"nested buttons", "|<button><button></button></button>", `<button><button></button></button>`},
	{"a form end tag with another form open", "|<form><table></form></table><form></form>x", `<form>.*</form>.*<form>.*</form>`},
	{"an SVG name in an end tag", "|<clippath><svg></clippath>x", `<(foreignObject|clippath)>.*<svg.*</(foreignObject|clippath)>`},
	{"an end tag at the top of a foreign fragment", "svg title|<p><b></p></b>x", `^(svg|math) .*</(a|b|i|u|em|font|nobr|code|form)>`},
	{"input in a select fragment", "select|<input>", `^select\|.*<input`},
	{"text in a table in a colgroup fragment", "colgroup|<template><table>x", `^colgroup\|<template.*<(table|tbody|thead|tfoot|tr)>`},
	{"a space among a template's table parts", "|<template><tr><b><col> ", `template.*<(tr|tbody|thead|tfoot|caption|colgroup|col|td|th)>.*\s$`},
	{"forms in a template", "|<template><form><div></form>x", `template.*<form>.*</?form>`},
	{"head content first in a template", "|<template><base><td>", `template[^<]*<(base|title|noframes)>.`},
	{"a patch without its end tag", `div|<?marker name="a"><template for=a>`, `<\?(marker|start) .*<template for=.>$`},
	{"several selectedcontent elements", "|<select><selectedcontent></selectedcontent><selectedcontent></selectedcontent><option>x", `<selectedcontent>.*<selectedcontent>`},
	{"an option in a selectedcontent", "|<select><selectedcontent><option>x", `<selectedcontent><option`},
	// Here it is namu that leaves out a step of the standard.
	{"misnested tags around a selectedcontent", "|<select><b><button><selectedcontent>x</b>", `<selectedcontent>.*(</(a|b|i|u|em|font|nobr|code)>|<a\b|<nobr>)`},
}

func departureOf(page soup) string {
	for _, d := range departures {
		if regexp.MustCompile("(?s)" + d.pattern).MatchString(page.Context + "|" + page.markup()) {
			return d.name
		}
	}
	return ""
}

// A departure that Chromium has mended must leave the list, where it could hide a fault.
func TestDeparturesStillHold(t *testing.T) {
	browser := chromium.Open(t)
	for _, d := range departures {
		context, markup, _ := strings.Cut(d.example, "|")
		page := soup{Pieces: []string{markup}, Context: context}
		if len(differing(t, browser, []soup{page})) == 0 || departureOf(page) != d.name {
			t.Errorf("%v is no example of %q", page, d.name)
		}
	}
}
