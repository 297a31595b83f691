package misread

import (
	"fmt"
	"iter"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Template is the code of a page. Its offsets are those of the file's text.
type Template struct {
	text     string
	codes    []Code
	settings []setting
	branches []int // see the function
	// crossing holds, by name and in order, the starts of the elements that end in
	// another branch than they start in. It is nil until it is needed.
	crossing map[string][]int
}

// firstFrom returns the number of the first piece of code from an offset on.
func (m *Template) firstFrom(offset int) int {
	return sort.Search(len(m.codes), func(i int) bool { return m.codes[i].Start >= offset })
}

func (m *Template) branchAt(offset int) int {
	if i := m.firstFrom(offset); i > 0 {
		return m.branches[i-1]
	}
	return 0
}

func (m *Template) source(i int) string { return m.text[m.codes[i].Start:m.codes[i].End] }

// codeInTag yields the numbers of the pieces of code among the attributes of a tag.
func (m *Template) codeInTag(start, end int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := m.firstFrom(start); i < len(m.codes) && m.codes[i].Start < end; i++ {
			if m.settings[i] == inTag && !yield(i) {
				return
			}
		}
	}
}

// cite quotes a piece of code, with its place.
func (p *Page) cite(i int) string {
	file, _ := p.tree().Origin.Map.Original(0)
	cursor := file.Cursor(p.Template.codes[i].Start)
	return fmt.Sprintf("%s at %d:%d", Quote(p.Template.source(i)), cursor.Line+1, cursor.Column+1)
}

// Quote shortens a piece of code for a message.
func Quote(code string) string {
	const longest = 40
	code = ascii.Collapse(code)
	if utf8.RuneCountInString(code) > longest {
		return fmt.Sprintf("%.*s…", longest, code)
	}
	return code
}

// findCrossing fills Template.crossing.
func (p *Page) findCrossing() map[string][]int {
	m, t := p.Template, p.tree()
	if m.crossing == nil {
		m.crossing = map[string][]int{}
		for id, at := range elements(t) {
			if start := fileOffset(t, at.Start); m.branchAt(start) != m.branchAt(fileOffset(t, at.End)) {
				m.crossing[t.Name(id)] = append(m.crossing[t.Name(id)], start)
			}
		}
		for _, starts := range m.crossing {
			slices.Sort(starts)
		}
	}
	return m.crossing
}

// IsPart reports whether a document has neither a doctype nor a tag of html, head or body.
func IsPart(doc *namu.Document) bool {
	t, _ := tree.Open(doc.Root())
	for _, id := range [...]tree.ID{t.Child(tree.Root, tree.Element), t.Section(name.Head, name.Head), t.Section(name.Body, name.Frameset)} {
		if at := t.Position(id); at.Start < at.TagEnd || at.EndTag.End != 0 {
			return false
		}
	}
	return t.Node(tree.Root).Kind() == tree.Document && t.Child(tree.Root, tree.Doctype) == 0 && len(t.Origin.LateTags) == 0
}

// CheckExists returns an error for an html, head or body element that only the
// parser has added to a part of a page.
func (p *Page) CheckExists(n namu.Node) error {
	t, id := tree.Open(n)
	if node := t.Node(id); p.Template == nil || !node.Is(name.HTML) && !node.Is(name.Head) && !node.Is(name.Body) || !IsPart(p.Doc) {
		return nil
	}
	return fmt.Errorf("the file is a template (%s) for a part of a page, and has no <%s> tag", p.cite(0), n.Name())
}

// CheckExtent returns an error if template code decides where an element ends, as in
//
//	{% if a %}<div class=a>{% else %}<div>{% endif %}…</div>
//
// That goes for the elements of the same name around it too, whose end tags shift.
func (p *Page) CheckExtent(n namu.Node) error {
	m := p.Template
	if m == nil {
		return nil
	}
	t, id := tree.Open(n)
	start, end := fileOffset(t, t.Position(id).Start), fileOffset(t, t.Position(id).End)
	starts := p.findCrossing()[n.Name()]
	i, _ := slices.BinarySearch(starts, start)
	if i == len(starts) || starts[i] >= end {
		return nil
	}
	// Blame the last piece of code that leaves the branch in which that element starts.
	branch, culprit := m.branchAt(starts[i]), m.firstFrom(starts[i])
	for k := culprit; k+1 < len(m.codes) && m.codes[k+1].Start < end; k++ {
		if m.branches[k] == branch {
			culprit = k + 1
		}
	}
	return fmt.Errorf("the file is a template, and where this element ends depends on %s", p.cite(culprit))
}

// CheckAttr returns an error if template code decides whether an element has an
// attribute, or where a new one would stand.
func (p *Page) CheckAttr(n namu.Node, key string) error {
	m := p.Template
	if m == nil {
		return nil
	}
	t, id := tree.Open(n)
	at := t.Position(id)
	start, end := fileOffset(t, at.Start), fileOffset(t, at.TagEnd)
	first := m.firstFrom(start)
	if first == len(m.codes) || m.codes[first].Start >= end {
		return nil
	}
	key = ascii.Lower(key)
	branch := m.branchAt(start)
	depends := m.branchAt(end) != branch
	for i, attr := range t.AttrsOf(id) {
		spelling, place := t.Names.String(attr.Name), t.AttrPosition(t.Node(id).Span().Off+uint32(i))
		if p.HasMask(spelling) {
			depends = depends || mentions(p.Unmask(spelling), key)
		} else if ascii.EqualFold(spelling, key) && place.End != 0 {
			depends = depends || m.branchAt(fileOffset(t, place.Name.Start)) != branch || m.branchAt(fileOffset(t, place.End)) != branch
		}
	}
	if !depends {
		return nil
	}
	for first = range m.codeInTag(start, end) {
		break
	}
	return fmt.Errorf("the file is a template, and the attribute %s depends on %s", key, p.cite(first))
}

// mentions reports whether some code or the text beside it has a name as a whole word.
func mentions(source, key string) bool {
	for word := range strings.FieldsFuncSeq(source, func(r rune) bool {
		return r < utf8.RuneSelf && !ascii.IsAlphanumeric(byte(r)) && !strings.ContainsRune("-_:$.", r)
	}) {
		if ascii.EqualFold(word, key) {
			return true
		}
	}
	return false
}

// CheckJoinedAttrs returns an error if an attribute that is wanted cannot be seen,
// because code stands right before its name.
func (p *Page) CheckJoinedAttrs(n namu.Node, wanted func(name string) bool) error {
	if p.Template == nil {
		return nil
	}
	for spelling := range n.Attrs() {
		for number, mask := range p.masksIn(spelling) {
			if _, name, _ := strings.Cut(spelling, mask); name != "" && wanted(name) {
				return fmt.Errorf("the file is a template, and the attribute %s is joined to %s", name, p.cite(number))
			}
		}
	}
	return nil
}
