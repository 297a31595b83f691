package treebuilder

import (
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
)

// integrates reports whether a foreign element leaves a token to the HTML rules.
func (e *openElement) integrates(t *tokenizer.Token) bool {
	switch t.Kind {
	case tokenizer.Text:
		return e.class&(mathText|htmlPoint) != 0
	case tokenizer.StartTag:
		return e.class&htmlPoint != 0 ||
			e.class&mathText != 0 && t.Name != name.Mglyph && t.Name != name.Malignmark ||
			e.class&annotation != 0 && t.Name == name.SVG
	}
	return t.Kind == tokenizer.EOF
}

// https://html.spec.whatwg.org/#parsing-main-inforeign
func (b *Builder) inForeignContent(t *tokenizer.Token) step {
	switch {
	case t.Kind == tokenizer.Text:
		if b.framesetOK {
			b.framesetOK = strings.Trim(b.text(t), ascii.Spaces+"\x00") == ""
		}
		if t.Flags&tokenizer.HasNUL != 0 {
			b.replaceNULs(t, "\uFFFD")
		}
		if t.Data.Len > 0 {
			b.insertText(t)
		} else {
			b.passedEmptyText(t)
		}
	case t.Kind >= tokenizer.Comment:
		return b.inBody(t)
	case LeavesForeignContent(t, &b.tree.Store):
		b.errors.addLeavingForeign(t)
		for e := b.open.current(); b.open.top != bottom && e.class&(foreign|mathText|htmlPoint) == foreign; e = b.open.current() {
			b.pop()
		}
		return b.inCurrentMode(t)
	case t.Kind == tokenizer.StartTag:
		ns := b.open.current().ns()
		if b.open.top == bottom {
			ns = b.Context.NS
		}
		b.insertForeign(t, ns)
	default:
		return b.endTagInForeignContent(t)
	}
	return done
}

// LeavesForeignContent reports whether a tag closes the SVG or MathML around it.
func LeavesForeignContent(t *tokenizer.Token, s *tree.Store) bool {
	if t.Kind == tokenizer.EndTag {
		return t.Name == name.Br || t.Name == name.P
	}
	switch t.Name {
	case name.B, name.Big, name.Blockquote, name.Body, name.Br, name.Center, name.Code, name.Dd, name.Div,
		name.Dl, name.Dt, name.Em, name.Embed, name.H1, name.H2, name.H3, name.H4, name.H5, name.H6, name.Head,
		name.Hr, name.I, name.Img, name.Li, name.Listing, name.Menu, name.Meta, name.Nobr, name.Ol, name.P,
		name.Pre, name.Ruby, name.S, name.Small, name.Span, name.Strong, name.Strike, name.Sub, name.Sup,
		name.Table, name.Tt, name.U, name.Ul, name.Var:
		return true
	case name.Font:
		return slices.ContainsFunc(s.AttrsIn(t.Data), func(attr tree.Attr) bool {
			return attr.Name == name.Color || attr.Name == name.Face || attr.Name == name.Size
		})
	}
	return false
}

func (b *Builder) endTagInForeignContent(t *tokenizer.Token) step {
	if b.open.top == bottom {
		return b.ignore(t)
	}
	match := b.open.find(keyOf(tree.SVG, t.Name))
	if math := b.open.find(keyOf(tree.MathML, t.Name)); b.open.isAbove(math, match) {
		match = math
	}
	if match == 0 || b.open.isAbove(b.open.current().foreignBase, match) {
		return b.inCurrentMode(t)
	}
	if match == b.open.top && b.open.current().key == keyOf(tree.SVG, name.Script) {
		b.runScript()
	}
	b.popThrough(match, t)
	return done
}

// https://html.spec.whatwg.org/#insert-a-foreign-element
func (b *Builder) insertForeign(t *tokenizer.Token, ns tree.Namespace) {
	b.adjustAttributes(t, ns)
	local, k := t.Name, keyOf(ns, t.Name)
	if ns == tree.SVG {
		local = name.SVGElement(local)
	}
	node := b.insert(t, tree.Element, ns, local)
	c := b.classOf(node, k)
	if c&annotation != 0 {
		encoding, _ := b.attr(t, name.Encoding)
		c |= annotationClass(encoding)
	}
	b.open.pushForeign(node, k, c)
	b.opened(t, 0)
	if t.Flags&tokenizer.SelfClosing != 0 {
		if k == keyOf(tree.SVG, name.Script) {
			b.runScript()
		}
		b.pop()
	}
}

// annotationClass tells whether an annotation-xml with this encoding holds HTML.
func annotationClass(encoding string) class {
	if ascii.EqualFold(encoding, "text/html") || ascii.EqualFold(encoding, "application/xhtml+xml") {
		return htmlPoint
	}
	return 0
}

// https://html.spec.whatwg.org/#adjust-foreign-attributes
func (b *Builder) adjustAttributes(t *tokenizer.Token, ns tree.Namespace) {
	attrs := b.tree.AttrsIn(t.Data)
	for i := range attrs {
		attr := &attrs[i]
		switch attr.Name {
		case name.XlinkActuate, name.XlinkArcrole, name.XlinkHref, name.XlinkRole, name.XlinkShow,
			name.XlinkTitle, name.XlinkType:
			attr.NS = tree.XLink
		case name.XMLLang, name.XMLSpace:
			attr.NS = tree.XML
		case name.XMLNS:
			attr.NS = tree.XMLNS
			b.checkDeclaration(t, attr, ns)
		case name.XMLNSXlink:
			attr.NS = tree.XMLNS
			b.checkDeclaration(t, attr, tree.XLink)
		default:
			if ns == tree.SVG {
				attr.Name = name.SVGAttribute(attr.Name)
			} else {
				attr.Name = name.MathAttribute(attr.Name)
			}
		}
	}
}

func (b *Builder) checkDeclaration(t *tokenizer.Token, attr *tree.Attr, ns tree.Namespace) {
	if b.Log != nil && b.tree.Text(attr.Value) != b.tree.NamespaceURI(ns) {
		b.errors.add(diag.WrongNamespaceDeclaration, t)
	}
}
