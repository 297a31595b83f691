package lossless

import (
	"cmp"
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/simd"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser"
	"github.com/namu-html/namu/internal/write/patch"
	"github.com/namu-html/namu/internal/write/serialize"
)

// Most edits change only what stands inside a start tag or a text. The parser
// then takes the same steps on the output as on the input, so those places are
// patched with no plan and no second parse. This file knows the exceptions: where
// tree construction looks at an attribute or a text.

// change is a start tag or a text that differs from the source.
type change struct {
	diag.Range
	id, twin tree.ID
}

// inPlace is a tree that may need only such patches, and the tree that it was.
type inPlace struct {
	t, src  *tree.Tree
	changes []change

	// What the page holds, found when it first matters.
	cloned map[startTag]bool
	apart  map[name.ID]bool // see standApart
}

// patchInPlace writes t to out, or reports that its edits need a plan.
func patchInPlace(out *patch.Output, t, src *tree.Tree) bool {
	p := inPlace{t: t, src: src}
	if out.Encoding == charset.ISO2022JP || t.Origin.Doubt != charset.NoDoubt || !p.findChanges() || p.hasSelectedContent() {
		return false
	}
	slices.SortFunc(p.changes, func(a, b change) int { return cmp.Compare(a.Start, b.Start) })
	restart(out, t)
	done, touchedNonASCII := uint32(0), false
	for _, c := range p.changes {
		out.Copy(done, c.Start)
		if t.Node(c.id).Kind() == tree.Element {
			reviseStartTag(out, t, c.id, src, c.twin, false, false)
		} else {
			out.Revise(c.Range, src.Data(c.twin), t.Data(c.id), syntaxOf(t, c.id), false)
		}
		done = c.End
		touchedNonASCII = touchedNonASCII || !isCertain(t) && p.losesNonASCII(c)
	}
	out.Copy(done, uint32(len(t.Source)))
	out.Flush()
	return out.Err == nil && len(out.Bytes) <= cmp.Or(t.Origin.Settings.MaxInput, parser.DefaultMaxInput) &&
		(isCertain(t) || !touchedNonASCII && !out.WroteNonASCII) && p.declaresTheSame(out.Bytes)
}

// isCertain reports whether a tree's encoding is chosen whichever characters its input holds.
func isCertain(t *tree.Tree) bool {
	o := &t.Origin
	return o.Map.BOM > 0 || o.Settings.Given != charset.None || o.Declared && o.Encoding == charset.UTF8 && o.Overruled == charset.None
}

// losesNonASCII reports whether a change may take away characters outside ASCII.
func (p *inPlace) losesNonASCII(c change) bool {
	if simd.IsASCII(p.src.Source[c.Start:c.End]) {
		return false
	}
	was, now := p.src.AttrsOf(c.twin), p.t.AttrsOf(c.id)
	return len(was) == 0 || len(now) < len(was) || !slices.Equal(was, now[:len(was)])
}

// declaresTheSame looks at the first bytes, where even a meta tag inside a script
// counts, and which a change may have moved such a tag into or out of.
func (p *inPlace) declaresTheSame(page []byte) bool {
	m := p.t.Origin.Map
	return len(p.changes) == 0 || m.RawOffset(int(p.changes[0].Start)) >= charset.PrescanSize ||
		charset.Prescan(page) == charset.Prescan(unsafeview.Bytes(m.Raw))
}

// findChanges reports whether all differences between the two trees can be patched in place.
func (p *inPlace) findChanges() bool {
	count := tree.ID(p.src.NodeCount())
	before, after := p.src.Nodes().Range(0, count), p.t.Nodes().Range(0, count)
	for i := range before {
		if before[i] != after[i] && !p.addChange(tree.ID(i), &before[i], &after[i]) {
			return false
		}
	}
	return true
}

func (p *inPlace) addChange(id tree.ID, was, now *tree.Node) bool {
	switch {
	case p.src.Position(id).Flags == 0 && was.Kind() < tree.Document:
		return true // a new node, which shows in the links of an old one if it was inserted
	case was.Kind() == tree.Text && now.Parent() == 0:
		return was.Next() == 0 && p.src.Node(was.Parent()).First() == id // its parent's change decides
	case was.Parent() != now.Parent() || was.Next() != now.Next() || was.Name() != now.Name() ||
		p.src.Contents(id) != p.t.Contents(id):
		return false
	case was.First() != now.First() && !p.addReplacedText(was.First(), now.First()):
		return false
	case was.Span() == now.Span():
		return true
	case was.Kind() == tree.Text:
		return p.addText(id, id)
	}
	return was.Kind() == tree.Element && p.addTag(id)
}

// addReplacedText is for an element whose only child, a text, has given way to a new one.
func (p *inPlace) addReplacedText(old, id tree.ID) bool {
	was, now := p.src.Node(old), p.t.Node(id)
	return was.Kind() == tree.Text && was.Next() == 0 && p.t.Node(old).Parent() == 0 &&
		now.Kind() == tree.Text && now.Next() == 0 && p.t.Position(id).Flags == 0 && p.addText(id, old)
}

func (p *inPlace) addText(id, twin tree.ID) bool {
	at, was, now := p.src.Position(twin), p.src.Data(twin), p.t.Data(id)
	parent := p.src.Node(twin).Parent()
	// The text must directly follow a tag or comment of its own parent, or the
	// parser would be in a mode that treats leading white space differently.
	opened := p.src.Position(parent)
	follows := opened.TagEnd
	if previous := p.src.Prev(twin); previous != 0 {
		follows = p.src.Position(previous).End
	}
	p.changes = append(p.changes, change{diag.Range{Start: at.Start, End: at.End}, id, twin})
	return at.Flags == tree.Parsed && follows == at.Start && opened.Start < opened.TagEnd && opened.EndTag.Start >= at.End &&
		// White space alone may stand where other text may not.
		ascii.TrimSpace(was) != "" && ascii.TrimSpace(now) != "" &&
		!(now[0] == '\n' && serialize.DropsNewline(p.src.Node(parent).HTMLName())) &&
		p.src.Node(parent).NS() == tree.HTML && !strings.Contains(p.src.Source[at.Start:at.End], "\x00") &&
		!p.mayEndRawText(id)
}

// mayEndRawText reports whether unescaped text could move the end of its element.
func (p *inPlace) mayEndRawText(id tree.ID) bool {
	data := p.t.Data(id)
	return syntaxOf(p.t, id) == patch.RawText && (strings.Contains(data, "</") || strings.Contains(data, "<!--"))
}

func (p *inPlace) addTag(id tree.ID) bool {
	at, n := p.src.Position(id), p.src.Node(id)
	if at.Start == at.TagEnd || p.src.Source[at.Start+1] == '/' || !p.namesReadBack(id) {
		return false
	}
	p.changes = append(p.changes, change{diag.Range{Start: at.Start, End: at.TagEnd}, id, id})
	switch n.Name() {
	case name.HTML, name.Body:
		return len(p.src.Origin.LateTags) == 0
	case name.Meta:
		return p.keeps(id, name.Charset, name.HTTPEquiv) && (!p.t.HasAttr(id, name.HTTPEquiv) || p.keeps(id, name.Content))
	case name.Input:
		return p.keeps(id, name.Type)
	case name.Template, name.AnnotationXML:
		return false
	case name.A: // a second one closes the first, so two are never compared
		return !p.isCloned(id)
	case name.Font:
		return p.keeps(id, name.Color, name.Face, name.Size) && !p.isCloned(id) && p.standApart(n.Name())
	case name.B, name.Big, name.Code, name.Em, name.I, name.Nobr, name.S, name.Small, name.Strike, name.Strong, name.Tt, name.U:
		return !p.isCloned(id) && p.standApart(n.Name())
	}
	return true
}

// keeps reports whether some attributes of an element are as they were.
func (p *inPlace) keeps(id tree.ID, keys ...name.ID) bool {
	for _, key := range keys {
		was, had := p.src.Attr(id, key)
		if now, has := p.t.Attr(id, key); was != now || had != has {
			return false
		}
	}
	return true
}

// namesReadBack reports whether the parser would give an element's attributes
// their names. It changes case and adds namespaces, most of all in SVG.
func (p *inPlace) namesReadBack(id tree.ID) bool {
	was, now := p.src.AttrsOf(id), p.t.AttrsOf(id)
	if p.t.Node(id).NS() != tree.HTML {
		return slices.EqualFunc(was, now, func(a, b tree.Attr) bool { return a.Name == b.Name && a.NS == b.NS })
	}
	for i, attr := range now {
		if attr.NS != tree.NoNamespace {
			return false
		}
		if i < len(was) && was[i].Name == attr.Name {
			continue
		}
		if key := p.t.Names.String(attr.Name); key != ascii.Lower(key) {
			return false
		}
	}
	return true
}

// hasSelectedContent reports whether the page has an element that shows clones
// of an option's children. Attributes decide which option that is.
func (p *inPlace) hasSelectedContent() bool {
	nodes := p.src.Nodes().Range(0, tree.ID(p.src.NodeCount()))
	for i := range nodes {
		if nodes[i].Name() == name.Selectedcontent {
			return true
		}
	}
	return false
}

// isCloned reports whether an element's start tag may also stand for clones,
// which share its run of attributes.
func (p *inPlace) isCloned(id tree.ID) bool {
	if p.cloned == nil {
		p.cloned = map[startTag]bool{}
		for other, at := range p.src.Origin.Positions {
			if at.Flags&tree.Copied != 0 {
				p.cloned[startTagOf(p.src, tree.ID(other))] = true
			}
		}
	}
	return p.cloned[startTagOf(p.src, id)]
}

// standApart reports whether each formatting element of some name is closed
// before the next starts. Of those that are open at once, the parser compares
// the attributes.
//
// https://html.spec.whatwg.org/#noah
func (p *inPlace) standApart(local name.ID) bool {
	if apart, known := p.apart[local]; known {
		return apart
	}
	apart, end := true, uint32(0)
	for id, at := range p.src.Origin.Positions {
		if p.src.Node(tree.ID(id)).Is(local) && at.Flags != 0 {
			apart, end = apart && at.Start >= end && at.EndTag.End != 0, at.EndTag.End
		}
	}
	if p.apart == nil {
		p.apart = map[name.ID]bool{}
	}
	p.apart[local] = apart
	return apart
}
