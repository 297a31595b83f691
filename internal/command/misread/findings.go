package misread

import (
	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Findings returns the parse errors of a template's stand-in, at their places in
// the file, without those that come from reading all branches in a row.
func (p *Page) Findings() (found []namu.ParseError, omitted int) {
	t := p.tree()
	all, omitted := p.Doc.Errors()
	logged, _ := t.Origin.Log.Errors()
	span := func(r diag.Range) namu.Span { return namu.Span{Start: place(t, r.Start), End: place(t, r.End)} }
	for i, e := range all {
		if p.comesFromCode(&logged[i]) {
			continue
		}
		e.Message, e.Span = p.Unmask(e.Message), span(logged[i].At)
		if !e.Related.IsZero() {
			e.Related = span(logged[i].Related.At)
		}
		found = append(found, e)
	}
	return found, omitted
}

// FirstCode quotes a template's first piece of code, with its place.
func (p *Page) FirstCode() string { return p.cite(0) }

func (p *Page) comesFromCode(e *diag.Error) bool {
	t, m := p.tree(), p.Template
	switch {
	case e.Code == diag.MissingDoctype: // a part of a page, or one whose start is included
		html := t.Position(t.Child(tree.Root, tree.Element))
		return html.Start == html.TagEnd || m.codes[0].Start < fileOffset(t, html.Start) && m.settings[0] == betweenTags
	case e.Related.Kind == diag.OwnTag: // as in <a {% if x %}id="a"{% else %}id="b"{% endif %}>
		start, end := fileOffset(t, e.Related.At.Start), fileOffset(t, e.At.Start)
		for range m.codeInTag(start, end+1) {
			return true
		}
		return m.branchAt(start) != m.branchAt(end)
	case e.Code < diag.MissingDoctype:
		return false
	}
	// Of a tag that stands in several branches, all but one lack their partner.
	crossing, subject := p.findCrossing(), t.Names.String(e.Subject)
	return crossing[subject] != nil || e.Related.Kind == diag.StartTag && crossing[t.Names.String(e.Related.Name)] != nil || p.HasMask(subject)
}
