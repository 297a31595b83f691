package explain

import (
	"strconv"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
)

// Names and labels are cut to these many characters, since steps repeat them.
const nameLimit, detailLimit = 32, 80

// Clip returns s, or its first characters and an ellipsis.
func Clip(s string, limit int) string {
	for i := range s {
		if limit--; limit < 0 {
			return s[:i] + "…"
		}
	}
	return s
}

// quote also shortens indentation, which would crowd out the words.
func quote(s string, limit int) string {
	var short strings.Builder
	for rest := Clip(s, 8*limit); rest != ""; {
		n := len(rest) - len(strings.TrimLeft(rest, " \t"))
		if n > 3 {
			short.WriteString("⋯")
		} else {
			n = max(n, 1)
			short.WriteString(rest[:n])
		}
		rest = rest[n:]
	}
	return strconv.Quote(Clip(short.String(), limit))
}

// name returns a string that outlives the tree's scratch memory.
func (tr *tracer) name(node tree.ID) string {
	return strings.Clone(Clip(tr.tree.Name(node), nameLimit))
}

func (tr *tracer) label(node tree.ID) *Label {
	t := tr.tree
	switch t.Node(node).Kind() {
	case tree.Element:
		return &Label{"element", tr.name(node), tr.attributes(t.AttrsOf(node)), tr.origin(node)}
	case tree.Text:
		label := &Label{Kind: "text", Name: quote(t.Data(node), detailLimit)}
		if ascii.TrimSpace(Clip(t.Data(node), 8*detailLimit)) == "" {
			label.Kind = "space"
		}
		return label
	case tree.Comment:
		return &Label{Kind: "other", Name: "#comment", Detail: quote(t.Data(node), detailLimit)}
	case tree.Instruction:
		return &Label{Kind: "other", Name: "?" + tr.name(node), Detail: quote(t.Data(node), detailLimit)}
	case tree.Doctype:
		return &Label{Kind: "other", Name: "#doctype", Detail: tr.name(node)}
	case tree.Fragment:
		return &Label{Kind: "other", Name: "#contents"}
	case tree.ShadowRoot:
		return &Label{Kind: "other", Name: "#shadow-root"}
	}
	return &Label{Kind: "other", Name: "#document"}
}

func (tr *tracer) attributes(attrs []tree.Attr) string {
	var words []string
	for _, attr := range attrs[:min(len(attrs), detailLimit/2+1)] {
		word := Clip(tr.tree.Names.String(attr.Name), nameLimit)
		if attr.Value.Len > 0 {
			word += "=" + quote(tr.tree.Text(attr.Value), nameLimit)
		}
		words = append(words, word)
	}
	return strings.Clone(Clip(strings.Join(words, " "), detailLimit))
}

func (tr *tracer) origin(element tree.ID) string {
	switch at := tr.tree.Position(element); {
	case at.Flags == 0 || at.Flags&tree.Copied != 0:
		return "copy"
	case at.Start == at.TagEnd:
		return "implied"
	}
	return ""
}

// mention returns what a sentence calls a node.
func (tr *tracer) mention(node tree.ID) string {
	switch tr.tree.Node(node).Kind() {
	case tree.Element:
		return "<" + tr.name(node) + ">"
	case tree.Text:
		return "the text"
	case tree.Comment:
		return "the comment"
	case tree.Instruction:
		return "<?" + tr.name(node) + ">"
	case tree.Doctype:
		return "the doctype"
	case tree.Fragment:
		return "the template's contents"
	case tree.ShadowRoot:
		return "the shadow root"
	}
	return "the document"
}

// EndOfInput is the Kind of the last step.
const EndOfInput = "end of input"

func (tr *tracer) describeToken(source string) (kind, token string) {
	t := &tr.token
	switch t.Kind {
	case tokenizer.Text:
		return "text", quote(source, nameLimit)
	case tokenizer.StartTag:
		return "start tag", "<" + Clip(tr.tree.Names.String(t.Name), nameLimit) + ">"
	case tokenizer.EndTag:
		return "end tag", "</" + Clip(tr.tree.Names.String(t.Name), nameLimit) + ">"
	case tokenizer.Comment:
		return "comment", quote(tr.tree.Text(t.Data), nameLimit)
	case tokenizer.Instruction:
		return "processing instruction", "<?" + Clip(tr.tree.Names.String(t.Name), nameLimit) + ">"
	case tokenizer.Doctype:
		return "doctype", ""
	}
	return EndOfInput, ""
}
