package extract_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"testing"

	"github.com/namu-html/namu/extract"
)

func TestMeta(t *testing.T) {
	for page, want := range map[string]extract.Metadata{
		``: {},
		"<svg><title>icon</title></svg><title> A\n b </title><title>c</title>":                      {Title: "A b"},
		`<html lang=" de "><meta http-equiv=content-language content=fr>`:                           {Language: "de"},
		`<meta http-equiv=Content-Language content=fr>`:                                             {Language: "fr"},
		`<meta name=description><meta name=Description content=a><meta name=description content=b>`: {Description: "a"},
		`<link rel=canonical><p><link rel="x CANONICAL" href=a><link rel=canonical href=b>`:         {Canonical: "http://h/a"},
		`<meta property=og:image content=a><meta name=OG:image:width content=1><meta property=og:image name=og:image content=b>`: {
			OpenGraph: extract.Properties{{"og:image", "http://h/a"}, {"og:image:width", "1"}, {"og:image", "http://h/b"}},
		},
		`<meta name=description property="og:description twitter:description" content=a>`: {
			Description: "a", OpenGraph: extract.Properties{{"og:description", "a"}}, Twitter: extract.Properties{{"twitter:description", "a"}},
		},
	} {
		if got, err := extract.Meta(parse(page), extract.Absolute("http://h/")); err != nil || !reflect.DeepEqual(*got, want) {
			t.Errorf("%s: got %+v, %v", page, got, err)
		}
	}
}

func TestJSONLD(t *testing.T) {
	for script, want := range map[string]extract.Metadata{
		" ":                              {},
		`[ 12345678901234567890, "<&" ]`: {JSONLD: []json.RawMessage{[]byte(`[12345678901234567890,"<&"]`)}},
		"//<![CDATA[\n{};\n//]]>":        {JSONLD: []json.RawMessage{[]byte(`{}`)}},
		"/* <![CDATA[ */ {} /* ]]> */":   {JSONLD: []json.RawMessage{[]byte(`{}`)}},
		"<!--\n{}\n-->":                  {JSONLD: []json.RawMessage{[]byte(`{}`)}},
		"[\"a\\\"\nb\\\\\",\n1]":         {JSONLD: []json.RawMessage{[]byte(`["a\"\u000ab\\",1]`)}},
		`{"a":}`:                         {InvalidJSONLD: []string{`{"a":}`}},
	} {
		got, err := extract.Meta(parse(`<script>1</script><script type="Application/LD+JSON; charset=utf-8">` + script + "</script>"))
		if err != nil || !reflect.DeepEqual(*got, want) {
			t.Errorf("%q: got %q, %q, %v", script, got.JSONLD, got.InvalidJSONLD, err)
		}
	}
}

func TestJSONLDIsUnwrapped(t *testing.T) {
	for _, script := range []string{
		"// <![CDATA[\n%s\n// ]]&gt;", "//&lt;![CDATA[\n%s;//]]>", "/*<![CDATA[*/%s/*]]&gt;*/", "<!-- %s --&gt;",
		"<!--//--><![CDATA[//><!--\n%s\n//--><!]]>", "\uFEFF%s;;",
	} {
		const value = `{"a":"// ]]&gt;"}`
		m, err := extract.Meta(parse(`<script type=application/ld+json>` + fmt.Sprintf(script, value) + `</script>`))
		if err != nil || len(m.JSONLD) != 1 || string(m.JSONLD[0]) != value {
			t.Errorf("%q: got %+v, %v", script, m, err)
		}
	}
}
