package terminal

import (
	"cmp"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/read/walk"
)

// faces has what draws each bit of a walk.Face.
var faces = [...]struct {
	of walk.Face
	face
}{{walk.Bold, bold}, {walk.Italic, italic}, {walk.Struck, struck}, {walk.Literal, code}}

// faceOf returns the look of an element beyond the face that the walk gives it.
func faceOf(local name.ID) face {
	switch local {
	case name.Th, name.Dt, name.Summary, name.Legend, name.Caption, name.Mark, name.H4, name.H5, name.H6:
		return bold
	case name.Figcaption:
		return italic
	case name.U, name.Ins:
		return underlined
	case name.H1, name.H2, name.H3:
		return title
	case name.Rt, name.Img:
		return faint
	}
	return 0
}

// brackets returns what goes around the current element's text, if it has any.
func (r *reader) brackets(outside walk.Face) (before, after string) {
	switch w, n := r.walker, r.tree.Node(r.walker.ID); {
	case w.Role == walk.Control && n.Is(name.Select):
		return "[", string(rune(hardSpace)) + "▾]"
	case w.Role == walk.Image, w.Role == walk.Media, w.Role == walk.Control, n.Is(name.Button):
		return "[", "]"
	case n.Is(name.Summary):
		return "▾ ", ""
	case w.Face&^outside&walk.Struck != 0 && !r.Color:
		return "~~", "~~"
	}
	return "", ""
}

// maxPrefix stops the brackets of elements that are nested without end from
// being copied over and over.
const maxPrefix = 32

func (r *reader) enterInline() {
	w, f := r.walker, &r.frames[len(r.frames)-1]
	local := r.tree.Node(w.ID).HTMLName()
	if before, _ := r.brackets(r.face); before != "" && len(r.prefix) < maxPrefix {
		r.prefix += before
	}
	if w.Face != r.face {
		for _, bit := range faces {
			if w.Face&^r.face&bit.of != 0 {
				r.pen.face |= bit.face
			} else if r.face&^w.Face&bit.of != 0 {
				r.pen.face &^= bit.face
			}
		}
	}
	r.face, r.pen.face = w.Face, r.pen.face|faceOf(local)
	r.oneLine = r.oneLine || local == name.Button || local == name.Summary
	switch w.Role {
	case walk.Link:
		if r.pen.face |= linked; !strings.HasPrefix(ascii.TrimSpace(w.Attr(name.Href))+"#", "#") { // it leaves the page
			f.url = w.Link()
		}
		r.enterLink(f.url)
	case walk.Image:
		if alt := w.Attr(name.Alt); alt != "" {
			if _, shown := w.Image(); shown {
				r.label(alt)
			}
		}
	case walk.Media:
		if url, label := w.Media(); url != "" {
			f.url = url
			r.enterLink(url)
			r.label(label)
		}
	case walk.Formula:
		r.label(w.Formula.Line())
	case walk.Control:
		r.label(r.controlLabel())
		w.Skip()
	}
}

// label writes the text that stands for an element.
func (r *reader) label(s string) {
	if strings.TrimSpace(s) != "" {
		r.write(ascii.TrimSpace(s))
	}
}

func (r *reader) leaveInline(f *frame, wrote bool) {
	before, after := r.brackets(f.outside.face)
	if !wrote {
		r.prefix = strings.TrimSuffix(r.prefix, before)
		return
	}
	if after != "" {
		r.attach(after, r.pen.face)
	}
	if f.url != "" && r.pen.link == 0 && r.Notes {
		r.noteLink(printable(f.url))
	}
}

const emptyField = "________"

func (r *reader) controlLabel() string {
	w := r.walker
	value, kind := w.Value(), ascii.Lower(w.Attr(name.Type))
	switch {
	case (kind == "checkbox" || kind == "radio") && value == walk.Checked:
		return "x"
	case kind == "checkbox", kind == "radio":
		return "_"
	case kind == "button", kind == "image", !r.tree.Node(w.ID).Is(name.Input) && !r.tree.Node(w.ID).Is(name.Textarea):
		return value
	}
	return cmp.Or(value, w.Attr(name.Placeholder), emptyField)
}
