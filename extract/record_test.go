package extract_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/extract"
)

func TestPaths(t *testing.T) {
	root := parse(`<base href=/b/><div id=r @click=go> <a name=top></a><a href="mailto:a@b">one  <b>two</b></a>
		<p><a href=x>3</a><script> var s = "a  b" </script></p><img srcset="y 2x"><i hidden>unseen</i></div>`).Root()
	for path, want := range map[string][]string{
		``:                     {"one two\n\n3"},
		`@id`:                  {"r"},
		`@ID`:                  {"r"},
		`@@click`:              {"go"},
		`@title`:               {},
		`h1`:                   {},
		`a`:                    {"", "one two", "3"},
		`> a`:                  {"", "one two"},
		`a@href`:               {"mailto:a@b", "http://h/b/x"},
		`a[href$="@b"] @href`:  {"mailto:a@b"},
		`img@srcset`:           {"http://h/b/y 2x"},
		`i`:                    {"unseen"},
		`script`:               {`var s = "a  b"`},
		`a:has(b)@innerHTML`:   {"one  <b>two</b>"},
		`p a@outerHTML`:        {`<a href="http://h/b/x">3</a>`},
		`p@innerHTML`:          {`<a href="http://h/b/x">3</a><script> var s = "a  b" </script>`},
		`b@outerHTML`:          {"<b>two</b>"},
		`a:has(b)@textContent`: {"one  two"},
		`> a@text`:             {"", "one two"},
		`p@markdown`:           {"[3](http://h/b/x)"},
		`@attr(id)`:            {"r"},
		`@attr(text)`:          {},
		`b, > i, :scope@text`:  {"one two\n\n3", "two", "unseen"},
	} {
		recipe, err := extract.NewRecipe("div", extract.Field{Name: "all", Path: path, All: true}, extract.Field{Name: "first", Path: path})
		if err != nil {
			t.Fatal(err)
		}
		var got [][]string
		for record, err := range recipe.Records(root, extract.Absolute("http://h/")) {
			if got = append(got, record.Values...); err != nil {
				t.Fatal(err)
			}
		}
		if len(got) != 2 || !slices.Equal(got[0], want) || !slices.Equal(got[1], want[:min(1, len(want))]) {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}

// valuesOf returns a line for each record, with all values of one field.
func valuesOf(t *testing.T, markup, each, path string) (lines []string) {
	t.Helper()
	recipe, err := extract.NewRecipe(each, extract.Field{Name: "all", Path: path, All: true}, extract.Field{Name: "first", Path: path})
	if err != nil {
		t.Fatal(err)
	}
	for record, err := range recipe.Records(parse(markup).Root(), extract.Absolute("http://h/")) {
		if err != nil {
			t.Fatal(err)
		}
		all := record.Values[0]
		if !slices.Equal(record.Values[1], all[:min(1, len(all))]) {
			t.Errorf("%s: the first is %q, and all are %q", path, record.Values[1], all)
		}
		lines = append(lines, strings.Join(all, " "))
	}
	return lines
}

func TestFieldsReachSiblings(t *testing.T) {
	const list = `<dl><dt class=a><b>A</b></dt> <!-- --> <dd><b>1</b><dd title=t><i>2</i><dt>B<dd><b>3</b><i>4</i><dt>C</dl><dd>outside`
	for path, want := range map[string]string{
		":scope + dd": "1|34|", "+dd": "1|34|", "~ dd": "1 2 34|34|", "+ dd + dd": "2||", "~ dt + dd > i": "4||", "+ * b": "1|3|",
		"dl > .a:SCOPE+dd": "1||", "~ dd@title": "t||", "+ dd i, b, + dd *": "A 1|3 4|", "~ :nth-child(2n+1) ~ dt": "B C|C|",
	} {
		if got := strings.Join(valuesOf(t, list, "dt", path), "|"); got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}

func TestFieldsAreWhatAReaderGets(t *testing.T) {
	for _, c := range [][3]string{
		{`<p>10<sup>3</sup>`, "p", "10^3"},
		{`<p>10<sup>3</sup>`, "p@innerText", "103"},
		{`<details><summary>Q</summary>A</details>`, "details", "Q\nA"},
		{`<style>.old { display: none }</style><p><s class=old>9</s> 5`, "p", "5"},
		{`<a><img alt=Home src=h.png></a>`, "a", "Home"},
		{`<meta property=og:image content=/a.png>`, "meta@content", "http://h/a.png"},
		{`<meta name=description content=/a>`, "meta@content", "/a"},
		{`<svg viewBox="0 1">`, "svg@viewBox", "0 1"},
		{`<time datetime=2026>`, "time@dateTime", "2026"},
	} {
		if got := valuesOf(t, c[0], "", c[1]); !slices.Equal(got, c[2:]) {
			t.Errorf("%s in %s: got %q, want %q", c[1], c[0], got, c[2])
		}
	}
}

func TestBadRecipes(t *testing.T) {
	for path, want := range map[string]string{
		"a@":               `field f: "a@" must end in one attribute's name after the @`,
		"a@x, b@y":         "must end in one attribute's name",
		"a, b!":            `column 5`,
		"a,":               `selector "a,"`,
		":is(:scope + dd)": "outside parentheses",
		"a@html":           "none of @text",
		"a@innerhtml":      "none of @text",
		"a@outer_html":     "none of @text",
		"a@plainText":      "write @attr(plainText)",
		"a@text()":         "none of @text",
		"> a!":             `field f: selector "> a!", column 4`,
	} {
		if _, err := extract.NewRecipe("", extract.Field{Name: "f", Path: path}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", path, err, want)
		}
	}
	if _, err := extract.NewRecipe("", extract.Field{Name: "f"}, extract.Field{Name: "f"}); err == nil {
		t.Error("two fields may share a name")
	}
	_, err := extract.NewRecipe("a[")
	if _, ok := errors.AsType[*namu.SelectorError](err); !ok {
		t.Errorf("got %v", err)
	}
}

func TestRecordErrors(t *testing.T) {
	recipe, _ := extract.NewRecipe("div", extract.Field{Name: "link", Path: "a"})
	var last error
	for _, last = range recipe.Records(parse(strings.Repeat("<div>", 5000)).Root()) {
	}
	if !errors.Is(last, extract.ErrRepetitive) {
		t.Errorf("nested records: got %v", last)
	}
	for _, last = range recipe.Records(parse("").Root(), extract.Absolute("example.com")) {
	}
	if !strings.Contains(last.Error(), "not an absolute URL") {
		t.Errorf("a bad address: got %v", last)
	}
}

func TestBase(t *testing.T) {
	doc := parse(`<a href=x title=y>`)
	unknown, _ := extract.NewBase(doc, "")
	if url, ok := unknown.Resolve("x"); ok || url != "x" || unknown.String() != "" {
		t.Errorf("without a base: got %q, %v", url, ok)
	}
	base, _ := extract.NewBase(doc, "http://h/a/b")
	for attr, want := range map[string]string{"href": "http://h/a/x", "HREF": "http://h/a/x", "title": "y", "src": ""} {
		if got := base.Attr(doc.Body().FirstChild(), attr); got != want {
			t.Errorf("%s: got %q, want %q", attr, got, want)
		}
	}
}

func TestAnEmptyHrefIsThePageInAnyCase(t *testing.T) {
	doc := parse(`<a href="">`)
	base, err := extract.NewBase(doc, "http://h/page")
	if err != nil {
		t.Fatal(err)
	}
	for _, attr := range []string{"href", "HREF"} {
		if got := base.Attr(doc.Body().FirstChild(), attr); got != "http://h/page" {
			t.Errorf("%s: got %q", attr, got)
		}
	}
}
