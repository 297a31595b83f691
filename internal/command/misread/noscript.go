package misread

import (
	"cmp"
	"slices"
	"strings"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/write/lossless"
)

// SealNoscripts gives the page the structure that its visitors get, and yet
// elements inside each noscript.
//
// With scripting off, a tracking pixel in a head's noscript ends the head, and
// all after it is in the body. With scripting on, the pixel is text that no
// selector finds. A template element holds elements and lets none of them out,
// so in the stand-in such a noscript is a template. In the tree it has its own
// name until [Page.Finish].
func (p *Page) SealNoscripts() error {
	t := p.tree()
	leaking := leakingNoscripts(t)
	if leaking == nil {
		return nil
	}
	visited, err := namu.ParseBytes(unsafeview.Bytes(t.Origin.Map.Raw),
		append(slices.Clip(p.options), namu.Scripting(), namu.Encoding(p.encoding.String()))...)
	if err != nil {
		return err
	}
	var replacements []replacement
	seen, _ := tree.Open(visited.Root())
	for id, at := range elements(seen) {
		if n := seen.Node(id); n.Is(name.Noscript) && at.EndTag.End != 0 && (leaking[at.Start] || seen.Node(n.Parent()).Is(name.Head)) {
			// Each tag has a mask of its own, which brings back the case of its name.
			mask := p.newMask("")
			replacements = append(replacements,
				replacement{diag.Range{Start: at.Start, End: at.Start + uint32(len("<noscript"))}, "<template " + mask},
				replacement{diag.Range{Start: at.EndTag.Start, End: at.EndTag.Start + uint32(len("</noscript"))}, "</template " + mask})
		}
	}
	slices.SortFunc(replacements, func(a, b replacement) int { return cmp.Compare(a.Start, b.Start) })
	doc, err := p.standIn(replacements)
	if err != nil {
		return err
	}
	sealed := sealedIn(doc, replacements)
	if len(sealed) < len(replacements)/2 {
		return nil // an open comment or the like hides an end tag; lossless writing refuses what would go wrong
	}
	p.adopt(doc, replacements)
	for _, r := range replacements { // for a tag that the edit renames
		p.restore = append(p.restore, p.encoded(r.text[strings.IndexByte(r.text, ' '):]), "")
	}
	p.sealed = sealed
	return p.nameNoscripts()
}

// leakingNoscripts returns the starts of the noscript elements that end elsewhere with scripting on.
func leakingNoscripts(t *tree.Tree) (starts map[uint32]bool) {
	end := uint32(0)
	for id, at := range elements(t) {
		if t.Scripting || !t.Node(id).Is(name.Noscript) || at.Start < end {
			continue
		}
		end = lossless.NoscriptEnd(t.Source, at.TagEnd)
		if end != at.EndTag.Start {
			if starts == nil {
				starts = map[uint32]bool{}
			}
			starts[at.Start] = true
		}
	}
	return starts
}

// sealedIn returns the template elements that start and end with a pair of replacements.
func sealedIn(doc *namu.Document, replacements []replacement) (sealed []namu.Node) {
	endTags := map[string]bool{}
	for _, r := range replacements {
		endTags[r.text] = true
	}
	t, _ := tree.Open(doc.Root())
	for id, at := range elements(t) {
		if attrs := t.AttrsOf(id); t.Node(id).Is(name.Template) && len(attrs) > 0 {
			endTag := "</template " + t.Names.String(attrs[0].Name)
			if endTags[endTag] && strings.HasPrefix(t.Source[at.EndTag.Start:at.EndTag.End], endTag) {
				sealed = append(sealed, tree.At(doc.Root(), id))
			}
		}
	}
	return sealed
}

// Finish makes the edited tree one that the stand-in can be written from.
func (p *Page) Finish() error {
	for _, n := range p.sealed {
		if n.Name() == "noscript" {
			if err := n.Rename("template"); err != nil {
				return err
			}
		}
	}
	return nil
}

// nameNoscripts makes noscript elements of the templates that stand for them.
func (p *Page) nameNoscripts() error {
	for _, n := range p.sealed {
		children := p.Doc.CreateFragment()
		if err := cmp.Or(children.AppendChild(n.Content()), n.Rename("noscript"), n.AppendChild(children)); err != nil {
			return err
		}
	}
	return nil
}
