package treebuilder

import (
	"math/bits"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// key is an element's namespace and its name as the tokenizer spells it.
type key uint32

func keyOf(ns tree.Namespace, local name.ID) key { return key(local)<<2 | key(ns) }

func htmlKey(local name.ID) key { return keyOf(tree.HTML, local) }

// class is a set of the categories that rules ask about.
type class uint32

// These are the searchable classes: they follow from the key alone, and stack.nearest can
// find the topmost element of each. A scope class holds the boundaries of that scope.
const (
	special       class = 1 << iota
	stopsListItem       // special, but for address, div and p
	scope
	listItemScope
	buttonScope
	tableScope
	setsMode
	heading
	searchable = iota
)

const (
	impliedEnd class = 1 << (searchable + iota)
	tablePart        // whose end is implied only "thoroughly"
	holdsRows        // table, its row groups and tr, out of which content is foster parented
	redirects        // a template or an unwrapped element, whose children are inserted elsewhere
	ownEndRule       // whose end tag does more than close it
	formats          // a formatting element
	option
	mathText   // a MathML text integration point
	htmlPoint  // an HTML integration point
	annotation // annotation-xml

	anyElement
	foreign
	reported      // it was reported as unclosed, or is a clone and needs no report
	holdsErrors   // some errors wait until it is closed; see reporter.held
	seenAtBodyEnd // it and all below it were checked for being unclosed at </body>
	askedToHost   // it was already asked to host a shadow root
	inert         // a template with contents of its own, or inside one
)

var (
	classes [name.Known << 2]class
	members [searchable][]key
)

func init() {
	const boundary = special | stopsListItem | scope | listItemScope | buttonScope
	assign := func(c class, ns tree.Namespace, names ...name.ID) {
		for _, local := range names {
			classes[keyOf(ns, local)] |= c
		}
	}
	html := func(c class, names ...name.ID) { assign(c, tree.HTML, names...) }

	// Void elements are special too, but never stay open.
	html(special, name.Address, name.Div, name.P)
	html(special|stopsListItem,
		name.Article, name.Aside, name.Blockquote, name.Body, name.Button, name.Center, name.Colgroup,
		name.Dd, name.Details, name.Dir, name.Dl, name.Dt, name.Fieldset, name.Figcaption, name.Figure,
		name.Footer, name.Form, name.Frameset, name.Head, name.Header, name.Hgroup, name.Iframe, name.Li,
		name.Listing, name.Main, name.Menu, name.Nav, name.Noembed, name.Noframes, name.Noscript, name.Ol,
		name.Plaintext, name.Pre, name.Script, name.Search, name.Section, name.Style, name.Summary,
		name.Tbody, name.Textarea, name.Tfoot, name.Thead, name.Title, name.Tr, name.Ul, name.Xmp)
	html(special|stopsListItem|heading, name.H1, name.H2, name.H3, name.H4, name.H5, name.H6)
	html(boundary, name.Applet, name.Caption, name.HTML, name.Table, name.Td, name.Th, name.Marquee,
		name.Object, name.Select, name.Template)
	html(listItemScope, name.Ol, name.Ul)
	html(buttonScope, name.Button)
	html(tableScope, name.HTML, name.Table, name.Template)
	html(setsMode, name.Td, name.Th, name.Tr, name.Tbody, name.Thead, name.Tfoot, name.Caption,
		name.Colgroup, name.Table, name.Template, name.Head, name.Body, name.Frameset, name.HTML)
	html(impliedEnd, name.Dd, name.Dt, name.Li, name.Optgroup, name.Option, name.P, name.Rb, name.Rp,
		name.Rt, name.Rtc)
	html(tablePart, name.Caption, name.Colgroup, name.Tbody, name.Td, name.Tfoot, name.Th, name.Thead, name.Tr)
	html(holdsRows, name.Table, name.Tbody, name.Tfoot, name.Thead, name.Tr)
	html(redirects, name.Template)
	html(ownEndRule, name.HTML, name.Body, name.Template, name.Form, name.Applet, name.Marquee, name.Object)
	html(ownEndRule|formats, name.A, name.B, name.Big, name.Code, name.Em, name.Font, name.I, name.Nobr, name.S, name.Small,
		name.Strike, name.Strong, name.Tt, name.U)
	html(option, name.Option)
	assign(boundary|mathText, tree.MathML, name.Mi, name.Mo, name.Mn, name.Ms, name.Mtext)
	assign(boundary|annotation, tree.MathML, name.AnnotationXML)
	assign(boundary|htmlPoint, tree.SVG, name.LowerForeignObject, name.Desc, name.Title)

	for k, c := range classes {
		for rest := c & (1<<searchable - 1); rest != 0; rest &= rest - 1 {
			bit := bits.TrailingZeros32(uint32(rest))
			members[bit] = append(members[bit], key(k))
		}
	}
}

func (k key) class() class {
	if int(k) < len(classes) {
		return classes[k] | anyElement
	}
	return anyElement
}
