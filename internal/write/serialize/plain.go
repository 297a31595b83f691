package serialize

import (
	"bytes"
	"strings"
	"sync"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/rawtext"
	"github.com/namu-html/namu/internal/dom/tree"
)

// IsPlain reports whether a tree is nested so that a parser has nothing to
// repair in its markup, and therefore builds it again. It errs towards false:
// only a parse can tell whether another tree reads back. Tests hold it against
// the parser.
func IsPlain(t *tree.Tree) bool {
	if !hasPlainFrame(t) || !hasPlainNames(t) {
		return false
	}
	scratch := nestings.Get().(*[]nesting)
	// What each node's children stand in. A parent comes before its children.
	inside := tree.Grow((*scratch)[:0], t.NodeCount())[:t.NodeCount()]
	if len(inside) <= tree.MaxScratch/4 {
		*scratch = inside
	}
	defer nestings.Put(scratch)

	c := plainCheck{t: t, rules: nestingRules(), hasNUL: bytes.IndexByte(t.Extra, 0) >= 0}
	inside[tree.Root] = inDocument
	if t.Node(tree.Root).Kind() == tree.Fragment {
		inside[tree.Root] = inFlow
	}
	end, sorted := t.Extent(tree.Root)
	sorted = sorted && int(end) == t.NodeCount()
	nodes := t.Nodes()
	for id := tree.Root; ; {
		if sorted {
			id++
		} else {
			id = t.FollowingAll(id, tree.Root)
		}
		if id == 0 || sorted && id == end {
			return true
		}
		n := nodes.At(id)
		around := inside[n.Parent()]
		if n.Kind() == tree.Text && around&(inFlow|inSVG) != 0 && !c.hasNUL {
			continue
		}
		within, ok := c.node(id, n, around)
		if !ok {
			return false
		}
		inside[id] = within
	}
}

var nestings = sync.Pool{New: func() any { return new([]nesting) }}

// nesting is where a node stands: one place, and the elements around it that matter.
type nesting uint32

// The places.
const (
	inFlow     nesting = 1 << iota
	inTextOnly         // in an element that holds only text
	inSVG
	inDocument
	inHTML
	inHead
	inHeadNoscript
	inTable
	inRows
	inRow
	inColumns
	inRuby // which is also inFlow
	inMenu // directly in a select or optgroup, which is also inFlow

	places = 1<<iota - 1
)

// The elements that a start tag may close.
const (
	openP nesting = (places + 1) << iota
	openHeading
	openLi
	openDd
	openA
	openNobr
	openButton
	openForm
	openSelect
	openOption
	openOptgroup
)

// nestingRule is what a parser asks of an HTML element's place, and what the element gives its children.
type nestingRule struct {
	fits, closes nesting
	gives, hides nesting
}

type nestingTable struct {
	html [name.Known + 1]nestingRule // the last is for all other names
	// mixedCase marks the names that a parser gives only to SVG and MathML.
	mixedCase [name.Known + 1]bool
}

var nestingRules = sync.OnceValue(func() *nestingTable {
	table := new(nestingTable)
	for id := range table.html {
		table.html[id] = nestingRule{fits: inFlow, gives: inFlow, hides: places | openHeading}
		if local := name.ID(id); local < name.Known {
			table.mixedCase[id] = ascii.Lower(name.Spelling(local)) != name.Spelling(local)
			if rawtext.KindOf(local, false) != rawtext.Markup {
				table.html[id].gives = inTextOnly
			}
		}
	}
	each := func(names string, change func(*nestingRule)) {
		for local := range strings.FieldsSeq(names) {
			change(&table.html[name.Fixed(local)])
		}
	}
	only := func(fits, gives nesting, names string) {
		each(names, func(r *nestingRule) { r.fits, r.gives = fits, gives })
	}
	also := func(fits nesting, names string) { each(names, func(r *nestingRule) { r.fits |= fits }) }
	opens := func(open nesting, names string) { each(names, func(r *nestingRule) { r.gives |= open }) }
	closes := func(open nesting, names string) { each(names, func(r *nestingRule) { r.closes |= open }) }
	hides := func(open nesting, names string) { each(names, func(r *nestingRule) { r.hides |= open }) }

	only(0, 0, "frameset frame image plaintext selectedcontent svg math")
	only(inDocument, inHTML, "html")
	only(inHTML, inHead, "head")
	only(inHTML, inFlow, "body")
	only(inFlow, inTable, "table")
	only(inTable, inFlow, "caption")
	only(inTable, inColumns, "colgroup")
	only(inColumns, 0, "col")
	only(inTable, inRows, "thead tbody tfoot")
	only(inRows, inRow, "tr")
	only(inRow, inFlow, "td th")
	only(inFlow, inFlow|inRuby, "ruby")
	only(inRuby, inFlow, "rb rp rt rtc")
	only(inFlow, inFlow|inMenu, "select")
	only(inMenu, inFlow|inMenu, "optgroup")
	only(inMenu, inFlow, "option")
	only(inFlow, inFlow|inMenu, "datalist")
	also(inHead, "base link meta noscript script style template title")
	also(inHeadNoscript, "link meta style")
	also(inTable|inRows|inRow, "script style")

	const headings = "h1 h2 h3 h4 h5 h6"
	closes(openP, headings+" address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption "+
		"figure footer form header hgroup hr li listing main menu nav ol p pre search section summary table ul xmp")
	for names, open := range map[string]nesting{
		"p": openP, headings: openHeading, "li": openLi, "dd dt": openDd, "a": openA, "nobr": openNobr,
		"button": openButton, "form": openForm, "select": openSelect, "option": openOption, "optgroup": openOptgroup,
	} {
		opens(open, names)
		closes(open, names)
	}
	closes(openSelect, "input hr")
	closes(openOption, "optgroup")
	hides(openLi|openDd, "dl menu ol ul")
	hides(openP|openLi|openDd|openA|openNobr|openButton, "caption td th")
	return table
})

type plainCheck struct {
	t      *tree.Tree
	rules  *nestingTable
	hasNUL bool // somewhere in the text that is not the source's
}

// node checks one node, and returns what its children stand in.
func (c *plainCheck) node(id tree.ID, n *tree.Node, around nesting) (within nesting, ok bool) {
	t := c.t
	switch n.Kind() {
	case tree.Element:
		if n.NS() == tree.HTML {
			return c.element(id, n, around)
		}
		return c.foreignElement(id, n, around)
	case tree.Text:
		text := t.Text(n.Span())
		switch {
		case around&(inFlow|inSVG) != 0:
			return 0, !strings.Contains(text, "\x00")
		case around&inTextOnly != 0:
			return 0, c.isPlainRawText(n)
		}
		// White space after the body goes into it.
		return 0, ascii.SkipSpace(text) == "" && (around&inHTML == 0 || t.Node(n.Next()).Is(name.Body) && t.Node(t.Prev(id)).Is(name.Head))
	case tree.Comment:
		return 0, around&inTextOnly == 0 && (n.Span().InSource() || !strings.ContainsAny(t.Text(n.Span()), "\r\x00"))
	case tree.Doctype:
		return 0, true
	case tree.Fragment:
		return inFlow, true
	}
	return 0, false
}

func (c *plainCheck) isPlainRawText(n *tree.Node) bool {
	t := c.t
	text := t.Text(n.Span())
	if !n.Span().InSource() && (strings.IndexByte(text, 0) >= 0 || strings.IndexByte(text, '\r') >= 0) {
		return false
	}
	// Only the end of the input leaves a script's end tag hidden, and so no end tag follows in the source.
	isCutOff := !n.Span().InSource() || int(n.Span().Off+n.Span().Len) == len(t.Source)
	return !isCutOff || !t.Node(n.Parent()).Is(name.Script) || rawtext.ScanScript(text) != rawtext.ScriptDoubleEscaped
}

func (c *plainCheck) element(id tree.ID, n *tree.Node, around nesting) (within nesting, ok bool) {
	t, rule := c.t, &c.rules.html[min(n.Name(), name.Known)]
	within = around&^rule.hides | rule.gives
	switch n.Name() {
	case name.Noscript:
		if t.Scripting {
			within = inTextOnly
		} else if around&inHead != 0 {
			within = inHeadNoscript
		}
	case name.Template:
		if t.HasAttr(id, name.For) || t.HasAttr(id, name.Shadowrootmode) {
			return 0, false
		}
	case name.Table:
		if t.Mode == tree.Quirks && t.Node(tree.Root).Kind() == tree.Document {
			around &^= openP
		}
	}
	for _, attr := range t.AttrsIn(n.Span()) {
		if attr.NS != tree.NoNamespace || c.rules.mixedCase[min(attr.Name, name.Known)] || c.hasNUL && c.holdsNUL(attr.Value) {
			return 0, false
		}
	}
	return within, around&rule.fits != 0 && around&rule.closes == 0
}

func (c *plainCheck) holdsNUL(text tree.Span) bool {
	return !text.InSource() && strings.IndexByte(c.t.Text(text), 0) >= 0
}

// foreignElement accepts SVG of the kind that icons are made of.
func (c *plainCheck) foreignElement(id tree.ID, n *tree.Node, around nesting) (within nesting, ok bool) {
	t := c.t
	for _, attr := range t.AttrsIn(n.Span()) {
		spelling := t.Names.String(attr.Name)
		isCased := name.SVGAttribute(attr.Name) == attr.Name &&
			(!c.rules.mixedCase[min(attr.Name, name.Known)] || name.SVGAttribute(name.Fixed(ascii.Lower(spelling))) == attr.Name)
		isPrefixed := attr.NS == tree.NoNamespace || attr.NS == tree.XMLNS && (spelling == "xmlns" || spelling == "xmlns:xlink") ||
			attr.NS == tree.XLink && spelling == "xlink:href" || attr.NS == tree.XML && spelling == "xml:space"
		if !isCased || !isPrefixed || c.hasNUL && c.holdsNUL(attr.Value) {
			return 0, false
		}
	}
	if n.NS() != tree.SVG || around&inSVG == 0 && (around&inFlow == 0 || n.Name() != name.SVG) {
		return 0, false
	}
	switch t.Name(id) {
	case "title", "desc":
		return inTextOnly, true
	case "svg", "g", "path", "use", "defs", "symbol", "circle", "ellipse", "rect", "line", "polygon", "polyline", "text", "tspan",
		"a", "image", "style", "stop", "mask", "pattern", "filter", "clipPath", "linearGradient", "radialGradient":
		return inSVG, true
	}
	return 0, false
}

// hasPlainFrame reports whether a document has the html, head and body that a
// parser would imply, or a fragment was parsed as a part of a body.
func hasPlainFrame(t *tree.Tree) bool {
	if t.Node(tree.Root).Kind() == tree.Fragment {
		s := &t.Origin.Settings
		return s.ContextNS == tree.NoNamespace || s.ContextNS == tree.HTML && (s.Context == name.Body || s.Context == name.Div)
	}
	want := []name.ID{name.Head, name.Body}
	for id := t.Node(t.Child(tree.Root, tree.Element)).First(); id != 0; id = t.Node(id).Next() {
		if n := t.Node(id); n.Kind() == tree.Element {
			if len(want) == 0 || !n.Is(want[0]) {
				return false
			}
			want = want[1:]
		}
	}
	return len(want) == 0
}

// hasPlainNames reports whether no name that the tree interned has a capital, which a parser would lower.
func hasPlainNames(t *tree.Tree) bool {
	for id := name.ID(name.Known); int(id) < t.Names.Len(); id++ {
		if spelling := t.Names.String(id); ascii.Lower(spelling) != spelling {
			return false
		}
	}
	return true
}
