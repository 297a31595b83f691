package lossless

import (
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// decideTags settles which items are written. A tag that the source left out
// stays out while what implied it is still there, so this works from the end.
func (p *plan) decideTags() {
	next := index(0)
	for i := index(len(p.items) - 1); i > 0; i-- {
		it := &p.items[i]
		it.set(written, p.isWritten(i, next))
		if it.has(written) {
			next = i
		}
	}
	// An end tag stops the parser from cloning its element.
	for _, link := range p.clones.links {
		if clone := p.itemOf(link.clone); clone != nil && p.breaks(link) {
			clone.flags |= written
		}
	}
}

func (p *plan) isWritten(i, next index) bool {
	it := &p.items[i]
	switch n := p.node(it); {
	case n.Kind() == tree.ShadowRoot: // its tags are trailers
		return it.token == 0 || it.has(rewritten)
	case n.Kind() == tree.Text:
		return it.data.Start < it.data.End && it.has(inSource|edited|rewritten)
	case n.Kind() >= tree.Document, it.end && n.IsVoid():
		return false
	case it.has(inSource|forced) || it.token == 0:
		return true
	case it.end:
		return p.needsEndTag(i, next)
	}
	return p.needsStartTag(i, next)
}

// disturbed reports whether an implied tag is no longer followed by the token that
// implied it, like the </p> of <p>a<hr>b once the hr is gone.
func (p *plan) disturbed(it *item, next index) bool {
	follower := &p.items[next]
	return follower.token != p.src.tokens[it.token].next || next != 0 && !follower.has(inSource) ||
		follower.has(renamed) || follower.has(edited) && p.node(follower).Kind() == tree.Text
}

func (p *plan) needsStartTag(i, next index) bool {
	it := &p.items[i]
	n, twin := p.node(it), p.twins[it.node]
	if p.src.Position(twin).Flags&tree.Copied != 0 {
		return it.has(rewritten) || n.Kind() != tree.Element && it.has(edited)
	}
	if it.has(edited) && p.late[n.Name()] == nil || n.Is(name.P) && n.First() != 0 || n.Span().Len > 0 && (p.gathering || it.has(rewritten)) {
		return true
	}
	moved := p.twins[n.Parent()] != p.src.Node(twin).Parent()
	return p.explicit && moved || (it.has(rewritten) || p.explicit && p.disturbed(it, next)) && !p.mayOmitStartTag(i)
}

func (p *plan) needsEndTag(i, next index) bool {
	it := &p.items[i]
	start := &p.items[p.spans[it.node].first]
	if p.closesItself(start) {
		return false
	}
	if link, cloned := p.clones.after[it.token]; cloned && p.diverges(link) {
		return true
	}
	moved := start.has(inSource) && !start.has(inOrder)
	suspect := it.has(renamed|rewritten) || (p.explicit || moved) && p.disturbed(it, next) || p.selfClosingSlash(start) != 0
	return suspect && !p.mayOmitEndTag(i)
}

// https://html.spec.whatwg.org/#optional-tags
func (p *plan) mayOmitStartTag(i index) bool {
	first := &p.items[i+1]
	switch inner := p.htmlName(first); p.htmlName(&p.items[i]) {
	case name.HTML:
		return !p.isComment(first)
	case name.Head:
		return p.node(first).Kind() == tree.Element
	case name.Body:
		kind := p.node(first).Kind()
		return first.end || kind == tree.Text && !p.startsWithSpace(first) || kind == tree.Element && !mayBeInHead(inner)
	case name.Colgroup:
		return inner == name.Col
	case name.Tbody:
		return inner == name.Tr
	}
	return false
}

// https://html.spec.whatwg.org/#optional-tags
func (p *plan) mayOmitEndTag(i index) bool {
	follower := &p.items[i+1]
	local, next := p.htmlName(&p.items[i]), p.htmlName(follower)
	last, parent := follower.end && holdsItems(next), p.t.Node(p.node(&p.items[i]).Parent()).HTMLName()
	switch local {
	case name.HTML, name.Body:
		return !p.isComment(follower)
	case name.Head, name.Colgroup, name.Caption:
		return !p.isComment(follower) && !p.startsWithSpace(follower) && next != local
	case name.P:
		if follower.end {
			return endsParagraph(next) || holdsParagraph(next)
		}
		return endsParagraph(next) && (next != name.Table || p.t.Mode != tree.Quirks)
	case name.Li, name.Tr:
		return last || next == local
	case name.Optgroup:
		return last || next == local && parent == name.Select
	case name.Dt, name.Dd:
		return last || next == name.Dt || next == name.Dd
	case name.Rt, name.Rp:
		return last || (next == name.Rt || next == name.Rp) && parent == name.Ruby
	case name.Option:
		return last || next == name.Option || next == name.Optgroup
	case name.Thead, name.Tbody, name.Tfoot:
		return last || follower.has(written) && (next == name.Tbody || next == name.Tfoot)
	case name.Td, name.Th:
		return last || next == name.Td || next == name.Th
	}
	return false
}

func endsParagraph(local name.ID) bool {
	switch local {
	case name.Address, name.Article, name.Aside, name.Blockquote, name.Center, name.Details, name.Dialog, name.Div,
		name.Dl, name.Fieldset, name.Figcaption, name.Figure, name.Footer, name.Form, name.H1, name.H2, name.H3,
		name.H4, name.H5, name.H6, name.Header, name.Hgroup, name.Hr, name.Main, name.Menu, name.Nav, name.Ol,
		name.P, name.Pre, name.Search, name.Section, name.Table, name.Ul:
		return true
	}
	return false
}

func holdsParagraph(local name.ID) bool {
	switch local {
	case name.Body, name.Li, name.Dd, name.Dt, name.Td, name.Th, name.Caption:
		return true
	}
	return false
}

func holdsItems(local name.ID) bool {
	switch local {
	case name.Ul, name.Ol, name.Menu, name.Dl, name.Div, name.Ruby, name.Select, name.Datalist, name.Optgroup,
		name.Table, name.Thead, name.Tbody, name.Tfoot, name.Tr:
		return true
	}
	return false
}

func mayBeInHead(local name.ID) bool {
	switch local {
	case name.Base, name.Basefont, name.Bgsound, name.Link, name.Meta, name.Noframes, name.Noscript, name.Script,
		name.Style, name.Template, name.Title:
		return true
	}
	return false
}

func (p *plan) htmlName(it *item) name.ID { return p.node(it).HTMLName() }

func (p *plan) isComment(it *item) bool {
	kind := p.node(it).Kind()
	return kind == tree.Comment || kind == tree.Instruction
}

// startsWithSpace is also true of an empty text, which implies no tag either.
func (p *plan) startsWithSpace(it *item) bool {
	data := p.t.Data(it.node)
	return p.node(it).Kind() == tree.Text && (data == "" || ascii.IsSpace(data[0]))
}
