// Package formula finds the formulas of a page and spells them as TeX or as one
// line of text.
//
// The tools that draw formulas leave several copies of each: glyphs for the
// eye, MathML for screen readers, a picture, the TeX source. This package
// recognises the element that holds them all, so that a reader gets one.
package formula

import (
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser"
)

// Formula is one formula. Nothing is converted until it is asked for.
type Formula struct {
	// Display tells whether it is set apart on a line of its own.
	Display bool

	tree   *tree.Tree
	source string  // the author's TeX, if the page has it
	drawn  tree.ID // MathML, or the glyphs that a tool made of it
}

// TeX returns the formula on one line, without delimiters.
func (f *Formula) TeX() string {
	if source := tidy(f.source); source != "" {
		return source
	}
	return texOf(read(f.tree, f.drawn))
}

// Line returns the formula as plain text with the brackets that it needs, such
// as (a+b)/2. If the page has nothing but TeX, it is that.
func (f *Formula) Line() string {
	if line := lineOf(read(f.tree, f.drawn)); line != "" {
		return line
	}
	return tidy(f.source)
}

// Finding tells what an element has to do with a formula.
type Finding uint8

// The findings.
const (
	None  Finding = iota
	Whole         // it holds a formula and nothing else
	Copy          // it shows a formula that a sibling gives
)

// MayBeClass is a quick test that the class of each span, div or img that [At]
// recognises passes.
func MayBeClass(class string) bool {
	if len(class) < len("tex") {
		return false
	}
	switch class[:3] {
	case "kat", "mwe", "Mat", "mat", "mjx", "ari", "lat", "tex", "ql-", "wp-":
		return true
	}
	return false
}

// At looks at an element.
func At(t *tree.Tree, id tree.ID) (Formula, Finding) {
	f := Formula{tree: t}
	class, _ := t.Attr(id, name.Class)
	first := class
	if end := strings.IndexAny(class, ascii.Spaces); end >= 0 {
		first = class[:end]
	}
	switch n := t.Node(id); {
	case n.Name() == name.Math, strings.HasSuffix(t.Name(id), ":math"):
		f.takeMath(id)
	case n.Is(name.Script):
		f.takeScript(id)
	case n.Is(name.Img):
		f.takeImage(id, first)
	case first == "katex", first == "katex-display", first == "mwe-math-element", t.Name(id) == "mjx-container":
		f.takeDrawing(id)
		f.Display = f.Display || first == "katex-display" || isDisplay(t, id)
	case strings.HasPrefix(first, "MathJax"), first == "mjx-chtml":
		if scriptFollows(t, id) {
			return f, Copy
		}
		if first != "MathJax_Preview" {
			f.takeDrawing(id)
			f.Display = f.Display || strings.Contains(class, "Display") || strings.Contains(class, "display")
		}
	case first == "math", first == "arithmatex", first == "math-tex", first == "math-container", first == "katex-eq",
		first == "wp-katex-eq", t.Name(id) == "math-renderer":
		f.takeUndrawn(id, class)
	}
	if f.source == "" && f.drawn == 0 {
		return f, None
	}
	return f, Whole
}

func isDisplay(t *tree.Tree, id tree.ID) bool {
	display, _ := t.Attr(id, name.Display)
	return ascii.EqualFold(display, "block") || display == "true" || attr(t, id, "mode") == "display"
}

// takeMath takes a math element.
func (f *Formula) takeMath(id tree.ID) {
	t := f.tree
	f.drawn, f.Display = id, f.Display || isDisplay(t, id)
	if semantics := t.Child(id, tree.Element); t.Node(semantics).Name() == name.Semantics {
		id := t.Node(semantics).First()
		for ; id != 0; id = t.Node(id).Next() {
			encoding, _ := t.Attr(id, name.Encoding)
			if encoding = ascii.Lower(encoding); strings.HasSuffix(encoding, "tex") && t.Node(id).Name() == name.Annotation {
				f.source = t.TextContent(id)
				return
			}
		}
	}
	// Some publishers put words for a screen reader in alttext.
	if alt := attr(t, id, "alttext"); strings.ContainsAny(alt, `\^_{`) {
		f.source = alt
	} else {
		f.source = attr(t, id, "data-latex")
	}
}

// takeScript takes the source that MathJax 2 reads, and leaves in the page.
func (f *Formula) takeScript(id tree.ID) {
	kind, _ := f.tree.Attr(id, name.Type)
	if !isMathType(kind) {
		return
	}
	f.Display = strings.Contains(kind, "display")
	source := ascii.TrimSpace(f.tree.TextContent(id))
	if !ascii.HasPrefixFold(kind, "math/mml") {
		// kramdown guards the source against XML parsers.
		f.source = strings.TrimSuffix(strings.TrimPrefix(source, "% <![CDATA["), "%]]>")
		return
	}
	f.takeMarkup(source)
}

// takeMarkup takes MathML that the page holds as a string.
func (f *Formula) takeMarkup(markup string) {
	own := tree.New(tree.Fragment)
	if fragment, err := parser.Into(own, 0, markup); err == nil && own.Child(fragment, tree.Element) != 0 {
		f.tree = own
		f.takeMath(own.Child(fragment, tree.Element))
	}
}

func isMathType(kind string) bool { return ascii.HasPrefixFold(kind, "math/") }

// scriptFollows reports whether the source of a MathJax 2 drawing comes after it.
func scriptFollows(t *tree.Tree, id tree.ID) bool {
	const mostBetween = 5 // the drawing follows its preview, and white space may part them
	for range mostBetween {
		id = t.Node(id).Next()
		if n := t.Node(id); n.Is(name.Script) {
			kind, _ := t.Attr(id, name.Type)
			return isMathType(kind)
		}
		class, _ := t.Attr(id, name.Class)
		if ascii.TrimSpace(t.Data(id)) != "" || t.Node(id).Kind() == tree.Element && !MayBeClass(class) {
			break
		}
	}
	return false
}

// takeImage takes a picture of a formula whose alt text is its source.
func (f *Formula) takeImage(id tree.ID, class string) {
	switch class {
	case "latex", "tex", "math", "ql-img-inline-formula", "ql-img-displayed-equation",
		"mwe-math-fallback-image-inline", "mwe-math-fallback-image-display":
		alt, _ := f.tree.Attr(id, name.Alt)
		f.source, f.Display = undelimit(alt)
		f.Display = f.Display || strings.Contains(class, "display")
	}
}

// takeDrawing takes the best that a tool's output holds: MathML, or else a
// picture's alt text, or else the glyphs.
func (f *Formula) takeDrawing(root tree.ID) {
	t := f.tree
	if markup := attr(t, root, "data-mathml"); markup != "" {
		f.takeMarkup(markup)
		return
	}
	f.drawn = root
	for id := root; id != 0; id = t.Following(id, root) {
		switch n := t.Node(id); {
		case n.Name() == name.Math && n.Kind() == tree.Element:
			source := f.source
			if f.takeMath(id); f.source == "" {
				f.source = source
			}
			return
		case n.Is(name.Img):
			f.source, _ = t.Attr(id, name.Alt)
		case f.source == "" && (t.Name(id) == "mjx-math" || attr(t, id, "data-mml-node") == "math"):
			f.source = attr(t, id, "data-latex")
		}
	}
}

// takeUndrawn takes an element that holds TeX for a script to draw, as pandoc,
// Sphinx, MkDocs and GitHub write it.
func (f *Formula) takeUndrawn(id tree.ID, class string) {
	var text string
	for child := f.tree.Node(id).First(); child != 0; child = f.tree.Node(child).Next() {
		if f.tree.Node(child).Kind() == tree.Element {
			return
		}
		if data := ascii.TrimSpace(f.tree.Data(child)); data != "" && f.tree.Node(child).Kind() == tree.Text {
			if text != "" {
				return
			}
			text = data
		}
	}
	source, display := undelimit(text)
	marked := ascii.HasFieldFold(class, "inline") || ascii.HasFieldFold(class, "display") || strings.Contains(class, "katex")
	if source != text || marked || strings.Contains(text, `\`) {
		f.source = source
		f.Display = display || ascii.HasFieldFold(class, "display") || f.tree.Node(id).Is(name.Div)
	}
}

// attr returns an attribute that has no fixed name.
func attr(t *tree.Tree, id tree.ID, key string) string {
	for _, a := range t.AttrsOf(id) {
		if t.Names.String(a.Name) == key {
			return t.Text(a.Value)
		}
	}
	return ""
}
