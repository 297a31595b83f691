package terminal

import (
	"cmp"
	"strings"
	"sync"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/css/selector"
	"github.com/namu-html/namu/internal/dom/tree"
)

func faceOf(local name.ID) face {
	switch local {
	case name.B, name.Strong, name.Th, name.Dt, name.Summary, name.Legend, name.Caption, name.Mark, name.H4, name.H5, name.H6:
		return bold
	case name.I, name.Em, name.Cite, name.Dfn, name.Var, name.Figcaption:
		return italic
	case name.U, name.Ins:
		return underlined
	case name.S, name.Strike, name.Del:
		return struck
	case name.Code, name.Kbd, name.Samp, name.Tt, name.Pre, name.Listing, name.Xmp:
		return code
	case name.H1, name.H2, name.H3:
		return title
	case name.Rt, name.Img:
		return faint
	}
	return 0
}

// brackets returns what goes around an element's text, if it has any.
func (r *reader) brackets(id tree.ID, local name.ID) (before, after string) {
	switch local {
	case name.Rt:
		return "(", ")"
	case name.Q:
		return "“", "”"
	case name.Sup:
		return "^", ""
	case name.Button, name.Img, name.Input, name.Textarea, name.Video, name.Audio, name.Iframe:
		return "[", "]"
	case name.Select:
		return "[", string(rune(hardSpace)) + "▾]"
	case name.S, name.Strike, name.Del:
		if !r.Color {
			return "~~", "~~"
		}
	case name.Summary:
		if r.tree.HasAttr(r.tree.Node(id).Parent(), name.Open) {
			return "▾ ", ""
		}
		return "▸ ", ""
	}
	return "", ""
}

// maxPrefix stops the brackets of elements that are nested without end from
// being copied over and over.
const maxPrefix = 32

func (r *reader) enterInline(id tree.ID, local name.ID) {
	r.pen.face |= faceOf(local)
	if before, _ := r.brackets(id, local); before != "" && len(r.prefix) < maxPrefix {
		r.prefix += before
	}
	switch local {
	case name.A:
		r.enterLink(id)
	case name.Rt:
		r.space = 0
	case name.Button, name.Summary:
		r.oneLine = true
	case name.Img:
		r.label(r.attr(id, name.Alt))
	case name.Iframe:
		r.label(r.attr(id, name.Title))
	case name.Video, name.Audio:
		r.label(r.tree.Name(id))
	case name.Input:
		r.label(r.inputLabel(id))
	case name.Textarea:
		r.label(cmp.Or(ascii.TrimSpace(r.tree.TextContent(id)), r.attr(id, name.Placeholder), emptyField))
	case name.Select:
		r.walker.Skip()
		r.label(r.tree.TextContent(r.chosenOption(id)))
	}
}

// label writes the text that stands for an element.
func (r *reader) label(s string) {
	if strings.TrimSpace(s) != "" {
		r.write(ascii.TrimSpace(s))
	}
}

func (r *reader) leaveInline(id tree.ID, local name.ID, wrote bool) {
	switch before, after := r.brackets(id, local); {
	case !wrote:
		r.prefix = strings.TrimSuffix(r.prefix, before)
	case after != "":
		r.attach(after, r.pen.face)
	case local == name.A && r.pen.link == 0 && r.Notes:
		r.noteLink(id)
	}
}

const emptyField = "________"

func (r *reader) inputLabel(id tree.ID) string {
	value := r.attr(id, name.Value)
	switch ascii.Lower(r.attr(id, name.Type)) {
	case "checkbox", "radio":
		if r.tree.HasAttr(id, name.Checked) {
			return "x"
		}
		return "_"
	case "submit":
		return cmp.Or(value, "Submit")
	case "reset":
		return cmp.Or(value, "Reset")
	case "button":
		return value
	case "image":
		return r.attr(id, name.Alt)
	case "password":
		value = ""
	}
	return cmp.Or(value, r.attr(id, name.Placeholder), emptyField)
}

var checkedOptions = sync.OnceValue(func() *selector.Selector {
	s, _ := selector.Compile("option:checked:not(select datalist *)")
	return s
})

// chosenOption returns the option that a closed select shows. A list box in
// which none is selected shows its first.
func (r *reader) chosenOption(root tree.ID) tree.ID {
	if checked := checkedOptions().First(r.tree, root); checked != 0 {
		return checked
	}
	for first := range r.tree.Named(root, name.Option) {
		return first
	}
	return 0
}

// enterMath keeps a formula on one line, with a sign before the second part of
// a fraction, a power or an index.
func (r *reader) enterMath(id tree.ID) {
	t := r.tree
	r.oneLine, r.glued = true, true
	before := t.Prev(id)
	for before != 0 && t.Node(before).Kind() != tree.Element {
		before = t.Prev(before)
	}
	if before == 0 {
		return
	}
	switch t.Name(t.Node(id).Parent()) {
	case "mfrac":
		r.write("/")
	case "msup":
		r.write("^")
	case "msub":
		r.write("_")
	}
}
