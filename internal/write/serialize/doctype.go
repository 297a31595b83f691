package serialize

import (
	"strings"

	"github.com/namu-html/namu/internal/dom/tree"
)

func (p *Printer) doctype(id tree.ID) {
	p.Raw("<!DOCTYPE ")
	p.Raw(p.t.Name(id))
	if p.options&Faithful != 0 {
		p.Raw(identifiers(p.t, id))
	}
	p.Raw(">")
}

// identifiers returns what follows a doctype's name. Where a flaw in the
// doctype put the document in quirks mode, it has a flaw too.
func identifiers(t *tree.Tree, doctype tree.ID) string {
	public, system := t.Identifiers(doctype)
	flawed := t.Mode == tree.Quirks && t.Name(doctype) == "html" && tree.ModeOf(public, system) != tree.Quirks
	var markup string
	switch {
	case public != "" && system != "":
		markup = " PUBLIC " + quoted(public) + " " + quoted(system)
	case public != "":
		markup = " PUBLIC " + quoted(public)
	case system != "":
		markup = " SYSTEM " + quoted(system)
	case flawed:
		return " PUBLIC"
	}
	if flawed {
		return markup[:len(markup)-1]
	}
	return markup
}

func quoted(identifier string) string {
	if strings.Contains(identifier, `"`) {
		return "'" + identifier + "'"
	}
	return `"` + identifier + `"`
}
