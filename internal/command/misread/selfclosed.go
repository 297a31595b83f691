package misread

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/rawtext"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
)

// SelfClosed is a tag such as <div/>. Its element is empty to an XML parser, and
// was probably meant to be. To an HTML parser it stays open.
type SelfClosed struct {
	Name  string
	Place namu.Position
	Start int // in the file's text
	// Swallows is set if the markup after it has become its text, as after <script/>.
	Swallows bool

	tag diag.Range
}

// String says what is wrong and what to write.
func (s SelfClosed) String() string {
	effect := "stays open"
	if s.Swallows {
		effect += " and takes the markup after it for text"
	}
	return fmt.Sprintf("<%s/> at %v %s (write <%[1]s></%[1]s>)", s.Name, s.Place, effect)
}

// IsXHTML reports whether a document says that it is.
func IsXHTML(doc *namu.Document) bool {
	t, _ := tree.Open(doc.Root())
	return doc.DocumentElement().HasAttr("xmlns") || strings.HasPrefix(t.Source, "<?xml")
}

// FindSelfClosed returns the page's tags of that kind, in order. It leaves out
// those that have an end tag of their own after all, as in <a href="x"/>y</a>.
func (p *Page) FindSelfClosed() []SelfClosed {
	t := p.tree()
	var candidates []tree.ID
	for id, at := range elements(t) {
		if n := t.Node(id); t.Source[at.TagEnd-2] == '/' && n.NS() == tree.HTML && !n.IsVoid() && !endsInValue(t, id) {
			candidates = append(candidates, id)
		}
	}
	if candidates == nil {
		return nil
	}
	// An end tag may be that of an element further out, which then lacks one.
	lacking := map[name.ID]bool{}
	for id, at := range elements(t) {
		if at.EndTag.End == 0 {
			lacking[t.Node(id).Name()] = true
		}
	}
	var found []SelfClosed
	for _, id := range candidates {
		n, at := t.Node(id), t.Position(id)
		swallows := rawtext.KindOf(n.Name(), t.Scripting) != rawtext.Markup && holdsTag(t.Data(n.First()))
		if swallows || lacking[n.Name()] {
			found = append(found, SelfClosed{t.Name(id), place(t, at.Start), fileOffset(t, at.Start), swallows, diag.Range{Start: at.Start, End: at.TagEnd}})
		}
	}
	slices.SortFunc(found, func(a, b SelfClosed) int { return cmp.Compare(a.tag.Start, b.tag.Start) })
	return found
}

// endsInValue reports whether a tag's last slash belongs to an unquoted value.
func endsInValue(t *tree.Tree, id tree.ID) bool {
	run := t.Node(id).Span()
	return run.Len > 0 && t.AttrPosition(run.Off+run.Len-1).End == t.Position(id).TagEnd-1
}

func holdsTag(text string) bool {
	return strings.HasPrefix(ascii.SkipSpace(text), "<") || strings.Contains(text, "</")
}

// Closed returns the page as it is with an end tag after each of these tags.
func (p *Page) Closed(tags []SelfClosed) (*Page, error) {
	closed := *p
	closed.hidden, closed.restore = slices.Clip(p.hidden), slices.Clip(p.restore)
	if p.Template != nil {
		template := *p.Template
		closed.Template, template.crossing = &template, nil
	}
	mask := closed.newMask("")
	replacements := make([]replacement, len(tags))
	for i, s := range tags {
		replacements[i] = replacement{diag.Point(s.tag.End), "</" + s.Name + " " + mask + ">"}
	}
	doc, err := closed.standIn(replacements)
	if err != nil {
		return nil, err
	}
	closed.adopt(doc, replacements)
	return &closed, nil
}

// Extent returns where a node starts and ends in the file's text.
func Extent(n namu.Node) (start, end int) {
	t, id := tree.Open(n)
	return fileOffset(t, t.Position(id).Start), fileOffset(t, t.Position(id).End)
}
