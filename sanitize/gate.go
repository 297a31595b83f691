package sanitize

import (
	"cmp"
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/treebuilder"
)

// gate applies a policy to one node after another: for the tree builder while it
// parses, or for a mender in a tree that exists.
type gate struct {
	gateState
	kept []tree.NewAttr
	ids  idLog
	// policy is admit, bound once since that allocates.
	policy treebuilder.Policy
}

type gateState struct {
	*Policy
	t *tree.Tree

	forString  bool // the tree will be written out
	forPage    bool // as a whole page
	unfiltered bool // the input has been through the caller's filters before
	report     *report

	// The element at hand, and the number of its attribute at hand.
	element   tree.ID
	treatment *treatment
	attr      int

	removed      int  // elements
	needsMending bool // even if the tree is not written out
}

// admit is the tree builder's Policy.
func (g *gate) admit(t *tree.Tree, id tree.ID) treebuilder.Verdict {
	if kind := t.Node(id).Kind(); kind == tree.Text || kind == tree.Doctype {
		return treebuilder.Keep
	}
	g.t = t
	switch g.judge(id) {
	case drop:
		return treebuilder.Drop
	case unwrap:
		return treebuilder.Unwrap
	}
	// What dissolves stays until the mender, which sees where it ends.
	return treebuilder.Keep
}

// judge says what becomes of an element, a comment or a processing instruction,
// and takes from an element the attributes that it may not have.
func (g *gate) judge(id tree.ID) action {
	n := g.t.Node(id)
	if n.Kind() != tree.Element {
		if n.Kind() == tree.Comment && g.rules.comments || n.Kind() == tree.Instruction && g.rules.instructions.allows(g.t.Name(id)) {
			return keep
		}
		g.noteNode(id, RemovedNode, notAllowed)
		return drop
	}
	if g.forPage && n.Is(name.Meta) && g.t.HasAttr(id, name.Charset) {
		return drop // the page gets its own
	}
	var tr *treatment
	if local := n.Name(); n.NS() == tree.HTML && local < name.Known { // saves a call
		tr = g.known[tree.HTML][local]
	} else {
		tr = g.treatmentOf(g.t, n)
	}
	if tr.action != keep {
		return g.remove(id, tr.action, notAllowed)
	}
	if n.Span().Len == 0 && tr.isPlain {
		return keep
	}
	g.element, g.treatment = id, tr
	if !g.filterAttributes(n.Span()) {
		return g.remove(id, drop, wrongAttributes)
	}
	return keep
}

func (g *gate) remove(id tree.ID, a action, why reason) action {
	g.removed++
	g.needsMending = g.needsMending || a == dissolve
	if a == drop {
		g.noteNode(id, RemovedNode, why)
	} else {
		g.noteNode(id, UnwrappedElement, why)
	}
	return a
}

// filterAttributes reports whether the element stays.
func (g *gate) filterAttributes(run tree.Span) bool {
	t, tr := g.t, g.treatment
	changed := false
	g.kept, g.ids.linkAt = g.kept[:0], -1
	for i, attr := range t.AttrsIn(run) {
		g.attr = i
		if !g.allows(attr) {
			changed = true
			g.noteAttribute(RemovedAttribute, notAllowed)
			continue
		}
		value, why := g.check(attr)
		if why != none {
			changed = true
			g.noteAttribute(RemovedAttribute, why)
			continue
		}
		changed = changed || value != attr.Value
		attr.Value = value
		g.kept = append(g.kept, tree.NewAttr{Attr: attr, Was: uint32(i + 1)})
	}
	if !tr.isPlain {
		if tr.onlyIf != nil && !tr.onlyIf(g) {
			return false
		}
		changed = g.addAttributes() || changed
	}
	if changed || g.ids.linkAt >= 0 {
		t.ReplaceAttrs(g.element, g.kept)
		g.ids.noteLink(t, g.element)
	}
	return true
}

// allows reports whether the element at hand may have an attribute, whatever its value.
func (g *gate) allows(attr tree.Attr) bool {
	if attr.Name < name.Known && attr.NS == tree.NoNamespace {
		return g.treatment.allows(attr.Name)
	}
	return g.allowsByName(g.t, g.treatment, attr)
}

// allowedValue returns the value of an attribute of the element at hand, if it may have that.
func (g *gate) allowedValue(key string) string {
	local := g.t.Names.Find(key)
	value, present := g.t.Attr(g.element, local)
	if !present || !g.allows(tree.Attr{Name: local}) {
		return ""
	}
	return value
}

// find returns the attribute of this name among those that are kept, or nil.
func (g *gate) find(key name.ID) *tree.NewAttr {
	for i := range g.kept {
		if g.kept[i].Name == key {
			return &g.kept[i]
		}
	}
	return nil
}

func (g *gate) keptValue(key name.ID) string {
	if attr := g.find(key); attr != nil {
		return g.t.Text(attr.Value)
	}
	return ""
}

// addAttributes gives the element those that the policy sets, and reports whether there are any.
func (g *gate) addAttributes() bool {
	t, r, tr := g.t, g.rules, g.treatment
	var href *tree.NewAttr
	if tr.isLink {
		href = cmp.Or(g.find(name.Href), g.find(name.XlinkHref))
	}
	getsTarget := href != nil && r.newTabs && isWebAddress(t.Text(href.Value))
	if href != nil && r.linkRel != "" {
		if own := g.find(name.Rel); own != nil {
			g.set(name.Rel, joinRel(t.Text(own.Value), r.linkRel))
		} else {
			g.set(name.Rel, r.linkRel)
		}
	}
	if getsTarget {
		g.set(name.Target, "_blank")
	}
	for _, forced := range tr.forced {
		g.set(t.Names.Intern(forced.name), forced.value)
	}
	return href != nil || len(tr.forced) > 0
}

func (g *gate) set(key name.ID, value string) {
	if own := g.find(key); own != nil {
		own.Value = g.t.Store.Add(value)
	} else {
		g.kept = append(g.kept, tree.NewAttr{Attr: tree.Attr{Name: key, Value: g.t.Store.Add(value)}})
	}
}

// joinRel returns a link's own keywords and then those that it must have.
func joinRel(own, required string) string {
	keywords := slices.DeleteFunc(slices.Collect(ascii.Fields(own)), func(keyword string) bool {
		return ascii.EqualFold(keyword, "opener") || ascii.HasFieldFold(required, keyword)
	})
	return strings.Join(append(keywords, required), " ")
}

// isTaskBox reports whether an input is what Markdown makes of "- [x]".
func (g *gate) isTaskBox() bool {
	return g.find(name.Disabled) != nil && ascii.EqualFold(g.keptValue(name.Type), "checkbox")
}

func (g *gate) isTrustedFrame() bool {
	g.needsMending = true
	host := frameHost(g.keptValue(name.Src))
	return host != "" && slices.ContainsFunc(g.rules.frameHosts, func(listed string) bool {
		return host == listed || listed[0] == '.' && strings.HasSuffix(host, listed)
	})
}
