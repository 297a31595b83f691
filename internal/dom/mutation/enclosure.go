package mutation

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/rawtext"
	"github.com/namu-html/namu/internal/dom/tree"
)

// enclosures is a set of elements that change how a parser reads all that is
// inside them. They count by name alone, because markup carries no namespace.
type enclosures uint16

// Whatever node it stands in, its end tag ends one of these. Bit i is textual[i].
var textual = rawtext.Closable()

// tagsEverywhere is svg, math and frameset, inside which the start tag of a
// script or style may not begin raw text.
const tagsEverywhere enclosures = 1 << 15

func enclosureNamed(local name.ID) enclosures {
	if local == name.SVG || local == name.Math || local == name.Frameset {
		return tagsEverywhere
	}
	if !holdsOnlyText(local, true) || local == name.Plaintext {
		return 0
	}
	return 1 << slices.Index(textual, local)
}

func enclosureOf(t *tree.Tree, id tree.ID) enclosures {
	n := t.Node(id)
	if n.Kind() != tree.Element {
		return 0
	}
	return enclosureFor(t, n.NS(), n.Name())
}

func enclosureFor(t *tree.Tree, ns tree.Namespace, local name.ID) enclosures {
	if local >= name.Known && ns != tree.HTML {
		local = name.Fixed(ascii.Lower(t.Names.String(local)))
	}
	return enclosureNamed(local)
}

// threatsIn returns the enclosures that unescaped text cannot stand in: that of
// a raw text element, or else of a comment or instruction.
func threatsIn(text string, raw bool) enclosures {
	var threats enclosures
	for {
		i := strings.IndexByte(text, '<')
		if i < 0 || i == len(text)-1 {
			return threats
		}
		text = text[i+1:]
		if c := text[0]; raw && (ascii.IsAlpha(c) || c == '/' || c == '!' || c == '?') {
			threats |= tagsEverywhere
		}
		if text[0] == '/' {
			for bit, local := range textual {
				if rawtext.StartsWithTagName(text[1:], name.Spelling(local)) {
					threats |= 1 << bit
				}
			}
		}
	}
}

// threatsOf is threatsIn for a node below the one that is moved or renamed.
func threatsOf(t *tree.Tree, id tree.ID) enclosures {
	switch n := t.Node(id); {
	case n.Kind() == tree.Comment || n.Kind() == tree.Instruction:
		return threatsIn(t.Text(n.Span()), false)
	case n.Kind() == tree.Text && t.IsRawText(n.Parent()):
		return threatsIn(t.Text(n.Span()), true) &^ enclosureOf(t, n.Parent())
	}
	return 0
}

func breaksOut(of enclosures) error {
	if i := bits.TrailingZeros16(uint16(of)); i < len(textual) {
		return fail(ErrBreakout, `"</%s" would end the <%[1]s> around it`, name.Spelling(textual[i]))
	}
	return fail(ErrBreakout, "tags in an HTML script or style would be read as tags inside svg, math or frameset")
}

// checkAncestors checks threats against id and all that is around it.
func checkAncestors(t *tree.Tree, id tree.ID, threats enclosures) error {
	for ; id != 0 && threats != 0; id = t.Above(id) {
		if hit := threats & enclosureOf(t, id); hit != 0 {
			return breaksOut(hit)
		}
	}
	return nil
}

// checkInside checks root and all inside it against new enclosures. It passes
// over what one of them encloses already, be that inside root or from above on.
func checkInside(t *tree.Tree, root, above tree.ID, around enclosures) error {
	for ; around != 0; around &= around - 1 {
		one := around & -around
		for id, up := root, above; id != 0 && enclosureOf(t, up) != one; up = t.Above(up) {
			if threatsOf(t, id)&one != 0 {
				return breaksOut(one)
			}
			if enclosureOf(t, id) == one {
				id = t.AfterAll(id, root)
			} else {
				id = t.FollowingAll(id, root)
			}
		}
	}
	return nil
}

// isNearTop reports whether parent has only a few ancestors, and neither it nor
// any of them is node or an enclosure.
func isNearTop(t *tree.Tree, parent, node tree.ID) bool {
	const few = 8
	for range few {
		p := t.Node(parent)
		if parent == node || p.Kind() == tree.Element && p.NS() != tree.HTML || enclosureNamed(p.Name()) != 0 || t.Host(parent) != 0 {
			return false
		}
		parent = p.Parent()
		if parent == 0 {
			return true
		}
	}
	return false
}

// checkEnclosure refuses a move that makes a cycle or a breakout. It walks up
// from the new parent, up from the old one and down from node in step, and the
// walk that ends first usually settles both questions. So a tree of any depth is
// built in linear time, from the top or from the bottom, and a move between
// nearby places costs the same however much is moved.
func checkEnclosure(t *tree.Tree, parent, node tree.ID) error {
	n := t.Node(node)
	if n.Kind() == tree.Text {
		return nil // its new parent decides whether it is escaped
	}
	if n.Kind() == tree.Element && n.First() == 0 && t.Contents(node) == 0 {
		return nil
	}
	var around, wasAround, threats enclosures
	oldParent := n.Parent()
	up, wasUp, down := parent, oldParent, node
	for ; up != 0 && down != 0; up, down = t.Above(up), t.FollowingAll(down, node) {
		switch {
		case up == node:
			return cycle(t, node)
		case up == oldParent:
			return checkInside(t, node, oldParent, around)
		case wasUp == parent:
			return nil
		}
		around |= enclosureOf(t, up)
		wasAround, wasUp = wasAround|enclosureOf(t, wasUp), t.Above(wasUp)
		threats |= threatsOf(t, down)
	}
	if up == 0 {
		return checkInside(t, node, wasUp, around&^wasAround)
	}
	return checkAncestors(t, parent, threats)
}
