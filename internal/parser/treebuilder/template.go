package treebuilder

import (
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
)

// https://html.spec.whatwg.org/#parsing-main-intemplate
func (b *Builder) inTemplate(t *tokenizer.Token) step {
	switch t.Kind {
	case tokenizer.StartTag:
		if BelongsInHead(t.Name) {
			return b.inHead(t)
		}
		b.mode = modeForFirstTag(t.Name)
		b.templateModes[len(b.templateModes)-1] = b.mode
		return reprocess
	case tokenizer.EndTag:
		if t.Name == name.Template {
			return b.inHead(t)
		}
		return b.ignore(t)
	case tokenizer.EOF:
		template := b.open.find(htmlKey(name.Template))
		if template == 0 {
			b.errors.addAllUnclosed(t)
			return b.stopParsing()
		}
		b.errors.addUnclosed(&b.open.entries[template], t)
		b.closeTemplate(template, t)
		return reprocess
	}
	return b.inBody(t)
}

func modeForFirstTag(tag name.ID) mode {
	switch tag {
	case name.Caption, name.Colgroup, name.Tbody, name.Tfoot, name.Thead:
		return inTable
	case name.Col:
		return inColumnGroup
	case name.Tr:
		return inTableBody
	case name.Td, name.Th:
		return inRow
	}
	return inBody
}

func (b *Builder) startTemplate(t *tokenizer.Token) step {
	b.formatting.pushMarker()
	b.framesetOK = false
	b.templateModes = append(b.templateModes, inTemplate)

	node, at := b.create(t, tree.Element, tree.HTML, name.Template), b.placeIn(b.open.top)
	k := htmlKey(name.Template)
	c := k.class()
	canDivert := !b.Streamed && b.gate.verdict(node) == Keep
	if !canDivert || !b.declareShadowRoot(node) && (!b.gate.mayHoldMarkers() || !b.preparePatch(node, at)) {
		b.gate.addContents(node)
		b.gate.put(at, node)
		c |= inert
	} else {
		b.gate.leaveOut(node)
	}
	c |= b.open.entries[b.open.find(k)].class & inert
	b.open.push(node, k, c)
	b.opened(t, 0)
	return b.switchTo(inTemplate)
}

func (b *Builder) endTemplate(t *tokenizer.Token) step {
	template := b.open.find(htmlKey(name.Template))
	if template == 0 {
		return b.ignore(t)
	}
	node := b.open.entries[template].node
	b.closeTemplate(template, t)
	b.finishPatch(node)
	return done
}

func (b *Builder) closeTemplate(template Slot, t *tokenizer.Token) {
	b.popThrough(template, t)
	b.formatting.clearToMarker()
	b.templateModes = b.templateModes[:len(b.templateModes)-1]
	b.resetMode()
}

// placeInTemplate returns where the children of a template go.
func (b *Builder) placeInTemplate(template tree.ID) location {
	if contents := b.tree.Contents(template); contents != 0 {
		return location{parent: contents}
	}
	diversion, ok := b.patches.diversions[template]
	if !ok { // a script has turned it into another element
		return location{parent: template}
	}
	if b.tree.Node(diversion.end).Parent() == diversion.target {
		return location{diversion.target, diversion.end}
	}
	return location{parent: diversion.target}
}

// inTemplateContents reports whether a template is open or is the context element. The
// form element pointer is then ignored.
func (b *Builder) inTemplateContents() bool { return len(b.templateModes) > 0 }

// inInertTemplate reports whether new nodes go into a template's own contents.
func (b *Builder) inInertTemplate() bool {
	return b.open.entries[b.open.find(htmlKey(name.Template))].class&inert != 0
}

// shadowMode returns whether a template asks for a shadow root, and for which.
func (b *Builder) shadowMode(template tree.ID) (options tree.ShadowOptions, ok bool) {
	mode, _ := b.tree.Attr(template, name.Shadowrootmode)
	if ascii.EqualFold(mode, "closed") {
		return tree.Closed, true
	}
	return 0, ascii.EqualFold(mode, "open")
}

var shadowFlags = [...]struct {
	attr   name.ID
	option tree.ShadowOptions
}{
	{name.Shadowrootdelegatesfocus, tree.DelegatesFocus},
	{name.Shadowrootserializable, tree.Serializable},
	{name.Shadowrootclonable, tree.Clonable},
	{name.Shadowrootcustomelementregistry, tree.NullRegistry},
}

// declareShadowRoot reports whether a template's children go into a new shadow root.
func (b *Builder) declareShadowRoot(template tree.ID) bool {
	options, asked := b.shadowMode(template)
	host := b.open.current().node
	if !asked || !b.ShadowRoots || b.open.current().class&askedToHost != 0 {
		return false
	}
	// Only the first template in a host can succeed, and checking each would read a long
	// custom element name again and again.
	b.open.current().class |= askedToHost
	if b.tree.Contents(host) != 0 || !b.canHostShadow(host) {
		return false
	}
	for _, flag := range shadowFlags {
		if _, ok := b.tree.Attr(template, flag.attr); ok {
			options |= flag.option
		}
	}
	if slots, _ := b.tree.Attr(template, name.Shadowrootslotassignment); ascii.EqualFold(slots, "manual") {
		options |= tree.ManualSlots
	}
	b.patches.divert(template, diversion{target: b.gate.attachShadow(host, options)})
	return true
}

// https://dom.spec.whatwg.org/#valid-shadow-host-name
func (b *Builder) canHostShadow(host tree.ID) bool {
	if b.tree.Node(host).NS() != tree.HTML {
		return false
	}
	switch local := b.tree.Name(host); local {
	case "article", "aside", "blockquote", "body", "div", "footer", "h1", "h2", "h3", "h4", "h5", "h6",
		"header", "main", "nav", "p", "section", "span":
		return true
	default:
		return name.IsCustom(local)
	}
}
