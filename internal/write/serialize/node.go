package serialize

import (
	"cmp"
	"iter"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/rawtext"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Node writes a node and all below it. Of a document, fragment or shadow root
// it writes the children.
func (p *Printer) Node(id tree.ID) {
	if p.t.Node(id).Kind() >= tree.Document {
		p.Children(id)
	} else if id != 0 {
		p.subtree(id)
	}
}

// Children writes what stands between a node's tags.
func (p *Printer) Children(id tree.ID) {
	for child := p.First(id); child != 0; child = p.Next(child) {
		p.subtree(child)
	}
}

// First returns the first node that is written inside id: a shadow root, a
// child, or a child of a template's contents.
func (p *Printer) First(id tree.ID) tree.ID {
	n := p.t.Node(id)
	if contents := p.t.Contents(id); contents != 0 {
		if p.t.Node(contents).Kind() == tree.Fragment {
			return p.t.Node(contents).First()
		}
		if p.options&Faithful != 0 || p.options&SerializableShadows != 0 && p.t.ShadowOptions(contents)&tree.Serializable != 0 {
			return contents
		}
	}
	if n.IsVoid() {
		return 0
	}
	return n.First()
}

// Next returns the node that is written after id and inside the same node.
func (p *Printer) Next(id tree.ID) tree.ID {
	if n := p.t.Node(id); n.Kind() != tree.ShadowRoot {
		return n.Next()
	}
	return p.t.Node(p.t.Host(id)).First()
}

// Parent returns the node that id is written inside.
func (p *Printer) Parent(id tree.ID) tree.ID {
	if parent := p.t.Node(id).Parent(); p.t.Node(parent).Kind() == tree.Element {
		return parent
	}
	return p.holder(id)
}

func (p *Printer) holder(id tree.ID) tree.ID {
	parent := p.t.Above(id)
	if p.t.Node(parent).Kind() == tree.Fragment {
		return cmp.Or(p.t.Host(parent), parent)
	}
	return parent
}

func (p *Printer) subtree(root tree.ID) {
	t, nodes, used := p.t, p.t.Nodes(), p.used
	for id := root; p.err == nil && !p.ended; {
		n, first := nodes.At(id), tree.ID(0)
		switch {
		case n.Kind() == tree.Text && p.isPlain(nodes.At(n.Parent()).Name()):
			used = p.escaped(p.makeRoom(used), n.Span(), p.text)
		case n.Kind() == tree.Element && p.isPlain(n.Name()) && id != p.addMetaTo && t.Contents(id) == 0:
			used, first = p.startTag(used, n, n.Name()), n.First()
			if first == 0 {
				used = p.endTag(used, n.Name())
			}
		case n.NS() == tree.HTML && p.isVoid(n.Name()) && id != p.addMetaTo:
			used = p.startTag(used, n, n.Name())
		default:
			p.used, first = used, p.First(id)
			p.Open(id)
			if first == 0 {
				p.End(id)
			}
			used = p.used
		}
		if first != 0 {
			id = first
			continue
		}
		for id != root && n.Next() == 0 && p.Next(id) == 0 {
			// Parent does the same, but is too large to inline.
			if parent := n.Parent(); nodes.At(parent).Kind() == tree.Element {
				id = parent
			} else {
				id = p.holder(id)
			}
			n = nodes.At(id)
			if n.Kind() == tree.Element && p.isPlain(n.Name()) && !p.ended {
				used = p.endTag(used, n.Name())
			} else {
				p.used = used
				p.End(id)
				used = p.used
			}
		}
		if id == root {
			break
		}
		if next := n.Next(); next != 0 {
			id = next
		} else {
			id = p.Next(id)
		}
	}
	p.used = used
}

// hasOwnRule reports whether Open, End or Text treat an element of this name specially.
func hasOwnRule(local name.ID) bool {
	return name.IsVoid(local) || rawtext.IsVerbatim(local, true) || DropsNewline(local)
}

// Open writes the start tag of an element or shadow root, and all of any other node.
func (p *Printer) Open(id tree.ID) {
	if p.ended {
		return
	}
	t := p.t
	switch n := t.Node(id); n.Kind() {
	case tree.Element:
		p.StartTag(id)
		if p.options&Faithful != 0 && SwallowsNewline(t, id) || p.standsIn(id) && startsWithNewline(t, id) {
			p.Raw("\n")
		}
		if id == p.addMetaTo {
			p.Raw(`<meta charset="utf-8">`)
		}
	case tree.Text:
		p.Text(t.Text(n.Span()), n.Parent())
	case tree.Comment:
		p.Raw("<!--")
		p.Raw(t.Text(n.Span()))
		p.Raw("-->")
	case tree.Instruction:
		p.Raw("<?" + t.Name(id) + " ")
		p.Raw(t.Text(n.Span()))
		p.Raw("?>")
	case tree.Doctype:
		p.doctype(id)
	case tree.ShadowRoot:
		p.Raw("<template")
		for key, value := range ShadowAttrs(t.ShadowOptions(id)) {
			p.Attr(key, value)
		}
		p.Raw(">")
	}
}

// StartTag writes an element's name and attributes in angle brackets.
func (p *Printer) StartTag(id tree.ID) {
	t, n := p.t, p.t.Node(id)
	if p.options&DeclareUTF8 == 0 || !n.Is(name.Meta) {
		p.used = p.startTag(p.used, n, p.tagName(id))
		return
	}
	p.Raw("<meta")
	for _, attr := range t.AttrsIn(n.Span()) {
		p.Attr(t.Names.String(attr.Name), declaringUTF8(t, id, attr.Name, t.Text(attr.Value)))
	}
	p.Raw(">")
}

// Attr writes a space and an attribute.
func (p *Printer) Attr(qualifiedName, value string) {
	p.Raw(" ")
	p.Raw(qualifiedName)
	p.Raw(`="`)
	p.Value(value)
	p.Raw(`"`)
}

// End writes the end tag of a node that has one.
func (p *Printer) End(id tree.ID) {
	switch n := p.t.Node(id); {
	case p.ended || id == p.unclosed:
		p.ended = true
	case n.Kind() == tree.ShadowRoot:
		p.Raw("</template>")
	case n.Kind() == tree.Element && !n.IsVoid():
		// Only the end of the input leaves a script so, yet nodes can come to stand after it.
		if p.options&Faithful != 0 && n.Is(name.Script) && hidesEndTag(p.t, id) {
			p.Raw("-->")
		}
		p.used = p.endTag(p.used, p.tagName(id))
	}
}

// Ended reports whether the output has reached an element that cannot be
// closed, so that anything more would become part of its text.
func (p *Printer) Ended() bool { return p.ended }

func (p *Printer) tagName(id tree.ID) name.ID {
	if p.standsIn(id) {
		return name.Pre
	}
	return p.t.Node(id).Name()
}

// standsIn reports whether a pre is written for a plaintext element, which
// would turn all markup inside and after it into text.
func (p *Printer) standsIn(id tree.ID) bool {
	return p.t.Node(id).Is(name.Plaintext) && p.options&Faithful != 0 && id != p.unclosed
}

// ShadowAttrs yields the attributes of the template that declares a shadow root.
func ShadowAttrs(options tree.ShadowOptions) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		mode := "open"
		if options&tree.Closed != 0 {
			mode = "closed"
		}
		more := yield("shadowrootmode", mode)
		for _, attr := range shadowAttrs {
			if more && options&attr.option != 0 {
				more = yield(attr.name, attr.value)
			}
		}
	}
}

var shadowAttrs = [...]struct {
	option      tree.ShadowOptions
	name, value string
}{
	{tree.DelegatesFocus, "shadowrootdelegatesfocus", ""},
	{tree.Serializable, "shadowrootserializable", ""},
	{tree.ManualSlots, "shadowrootslotassignment", "manual"},
	{tree.Clonable, "shadowrootclonable", ""},
	{tree.NullRegistry, "shadowrootcustomelementregistry", ""},
}

// SwallowsNewline reports whether a parser would drop the newline that an
// element's text starts with, unless one more is written before it.
func SwallowsNewline(t *tree.Tree, id tree.ID) bool {
	return DropsNewline(t.Node(id).HTMLName()) && startsWithNewline(t, id)
}

// DropsNewline reports whether a parser ignores a newline right after the start
// tag of an HTML element of this name.
func DropsNewline(local name.ID) bool {
	return local == name.Pre || local == name.Textarea || local == name.Listing
}

func startsWithNewline(t *tree.Tree, id tree.ID) bool {
	for child := t.Node(id).First(); t.Node(child).Kind() == tree.Text; child = t.Node(child).Next() {
		if text := t.Data(child); text != "" {
			return text[0] == '\n'
		}
	}
	return false
}
