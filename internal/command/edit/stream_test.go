package edit

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/testing/suite"
	"github.com/namu-html/namu/internal/write/patch"
)

func editStream(t *testing.T, r Request, input string) (string, error) {
	t.Helper()
	e, out := newEdit(t, r), new(strings.Builder)
	if err := e.CheckStream(); err != nil {
		return "", err
	}
	_, err := e.Stream(Stream{In: strings.NewReader(input), Out: out})
	return out.String(), err
}

func TestStreamsHaveTheSameVocabulary(t *testing.T) {
	run(t, editStream, slices.DeleteFunc(slices.Concat(vocabulary, blankLineCases), func(c editCase) bool {
		// A stream cannot unwrap a template, and closes a paragraph before it knows that the next tag would.
		return strings.Contains(c.input, "<template>") && c.request.Unwrap || c.name == "after an open paragraph"
	}))
}

func TestStreamsRefuseWhatTheyWouldMisread(t *testing.T) {
	lazy := Request{Selector: "img", SetAttrs: list("loading=lazy")}
	run(t, editStream, []editCase{
		{"code in a value", lazy, `{% if a %}<img src="<?= $a->b ?>" alt="{{ a }}">`, `{% if a %}<img src="<?= $a->b ?>" alt="{{ a }}" loading="lazy">`},
		{"code in a script", Request{Selector: "p", Remove: true}, `<script>{{#if a}}<% "<b>" %><p/></script><p></p>`, `<script>{{#if a}}<% "<b>" %><p/></script>`},
		{"SVG", Request{Selector: "a", Remove: true}, `<svg><a/></svg>`, `<svg></svg>`},
		{"PHP", lazy, `<img <?php if ($u->big) echo "wide"; ?>>`, "!code among this tag's attributes"},
		{"quotes", lazy, `<img alt="<?php echo "a>b" ?>">`, "!code among"},
		{"Jinja", lazy, `<img{% if n > 3 %} id=a{% endif %}><img {% if n > 3 %}>`, "!template"},
		{"tags in code", lazy, `<?php echo "<br>", "<img>"; ?>`, "!holds a tag"},
		{"block", Request{Selector: "li", Remove: true}, "<ul>{{range .}}<li>x{{end}}</ul>", "!may depend on {{range .}}"},
		{"escaping", Request{Selector: "p", RemoveClasses: list("a b")}, `<p class="a {{ x > 1 }} b">`, "!would be escaped"},
		{"new code", Request{Selector: "p", Before: list("<?php f() ?>")}, "<p>", "!would escape"},
		{"self-closed", Request{Selector: ".ad", Remove: true}, `<div class="ad"/><p>`, "!<div/> stays open"},
		{"self-closed inside", Request{Selector: "#a", Remove: true}, `<div id=a><div/></div><p>`, "!<div/> stays open"},
		{"script", lazy, `<script src="a"/><img src=a>`, "!<script/> takes the markup"},
		{"PNG", lazy, "\x89PNG\r\n\x1a\n\x00", "!not HTML"},
		{"no markup gives it", Request{Selector: "p", Append: list("<div>")}, "<p>a</p>", "!without --stream"},
		{"looking ahead", Request{Selector: "p:last-child", Remove: true}, "<p>", "!last-child"},
	})
}

func TestStreamsAndTreesAgreeOnRealPages(t *testing.T) {
	requests := []Request{
		{Selector: "a[href]", AddTokens: list("rel=noopener"), RemoveAttrs: list("target")},
		{Selector: "html", ReplaceURLs: true, From: new("^(https?:)?//"), To: new("/proxy/")},
		{Selector: "script, style", Remove: true},
		{Selector: "body", Prepend: list("<nav>a</nav>")},
		{Selector: "head", Append: list(`<meta name="a">`)},
		{Selector: "h1, h2", Rename: new("h3"), Wrap: new("<header><div>")},
	}
	for i, page := range suite.Pages(t) {
		if i%12 != 0 || testing.Short() && i%60 != 0 {
			continue
		}
		for _, r := range requests {
			whole, err := editTree(t, r, string(page.Data))
			streamed, streamErr := editStream(t, r, string(page.Data))
			if err != nil || streamErr != nil {
				// A stream cannot go back to a tag that a later one adds attributes to.
				if err != nil || !strings.Contains(streamErr.Error(), "tag adds attributes to the first") {
					t.Errorf("%s, %s: %v", page.Name, r.Selector, errors.Join(err, streamErr))
				}
				continue
			}
			a, _ := namu.ParseBytes([]byte(whole), namu.Scripting())
			b, _ := namu.ParseBytes([]byte(streamed), namu.Scripting())
			if x, y := strings.Join(strings.Fields(a.HTML()), ""), strings.Join(strings.Fields(b.HTML()), ""); x != y {
				head, _ := patch.CommonEnds(x, y)
				t.Errorf("%s, %s:\n  tree %.140q\nstream %.140q", page.Name, r.Selector, x[max(head-50, 0):], y[max(head-50, 0):])
			}
		}
	}
}
