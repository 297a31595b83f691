package lossless

import (
	"github.com/namu-html/namu/internal/dom/tree"
)

// repairs answers each failed attempt with the least change that has not been
// tried at that place.
type repairs struct {
	left    int   // attempts
	reached index // the furthest item that an attempt has failed at
	failure error // says how
	// What has been tried since then.
	forcedTags, rewrites int
}

// maxForced is how many single tags are tried at one place.
const maxForced = 4

// apply changes the plan, or reports that nothing is left to try.
func (r *repairs) apply(p *plan, d difference) bool {
	at := p.itemAt(d)
	r.left--
	if at > r.reached || r.failure == nil {
		*r = repairs{left: r.left, reached: at, failure: p.unwritable(d)}
	}
	switch {
	case !p.explicit:
		p.explicit, p.clones = true, p.src.findClones()
		return true
	case r.left <= 1:
		return p.rewrite(p.spans[tree.Root])
	case r.left == 2:
		p.rewriteAroundEdits()
		return true
	case p.respell(d):
		return true
	case r.forcedTags < maxForced && (p.closeFormatting(d, at) || p.forceTag(at)):
		r.forcedTags++
		return true
	}
	for {
		part := p.enclosing(at, r.rewrites)
		r.rewrites++
		if changed := p.rewrite(part); changed || part == p.spans[tree.Root] {
			return changed
		}
	}
}

func (p *plan) itemAt(d difference) index {
	if d.want.end {
		return p.spans[d.want.node].last
	}
	return p.spans[d.want.node].first
}

// respell has a node written anew if its token was read back as something else.
func (p *plan) respell(d difference) (changed bool) {
	n, got := p.t.Node(d.want.node), d.back.Node(d.got.node)
	if d.want.end {
		return false
	}
	alike := !d.got.end && n.Kind() == got.Kind() && n.NS() == got.NS() && sameName(p.t, n.Name(), d.back, got.Name())
	if alike && gathersAttrs(n) && !p.gathering {
		p.gathering = true
		return true
	}
	items := p.spans[d.want.node]
	if n.Kind() != tree.Text {
		items.last = items.first
	}
	for i := items.first; i <= items.last; i++ {
		it := &p.items[i]
		cutOff := int(p.src.tokens[it.token].End) == len(p.src.Source)
		// A token that is as it was, and where it was, is seldom the cause.
		if it.usesToken() && (it.has(rewritten) || alike && (it.has(edited) || !it.has(stays) || cutOff)) {
			it.flags, changed = it.flags|respelled, true
		}
	}
	return changed
}

// closeFormatting stops the parser from making a clone that the tree does not have,
// like the second i in <p><i>a</p>b, by giving the original an end tag.
func (p *plan) closeFormatting(d difference, at index) bool {
	if d.got.end || d.back.Position(d.got.node).Flags&tree.Copied == 0 {
		return false
	}
	for i := at; i > 0; i-- {
		if it := &p.items[i]; it.end && !it.has(written) && readsAs(p.t, it.node, d.back, d.got.node) {
			return p.forceTag(i)
		}
	}
	return false
}

// forceTag writes the implied tag whose absence shows at an item. If the item is a
// text that has grown, as in <p>ab for <p>a</p>b, that is the next tag after it.
func (p *plan) forceTag(at index) bool {
	for p.node(&p.items[at]).Kind() == tree.Text {
		at++
	}
	it := &p.items[at]
	if p.node(it).Kind() != tree.Element || it.has(written|forced) {
		return false
	}
	it.flags |= forced
	return true
}

// enclosing returns a part around an item that grows with level: its node and
// that one's neighbours, its parent, and then ancestors ever further up.
func (p *plan) enclosing(at index, level int) span {
	it := &p.items[at]
	id, first, last := it.node, p.t.Prev(it.node), p.t.Node(it.node).Next()
	if it.end {
		first, last = p.t.Last(id), 0
	} else {
		id = p.t.Above(id)
	}
	if level == 0 {
		part := span{at, at}
		if first != 0 {
			part.first = p.spans[first].first
		}
		part.last = p.spans[it.node].last
		if last != 0 && p.t.Node(last).Kind().IsLeaf() {
			part.last = p.spans[last].last
		}
		return part
	}
	for range 1<<(level-1) - 1 {
		if id == tree.Root {
			break
		}
		id = p.t.Above(id)
	}
	return p.spans[id]
}

func (p *plan) rewrite(part span) (changed bool) {
	for i := part.first; i <= part.last; i++ {
		changed = changed || !p.items[i].has(rewritten)
		p.items[i].flags |= rewritten
	}
	return changed
}

// rewriteAroundEdits rewrites every node with a child that was changed, added,
// moved or removed. It is for a page with more trouble than there are attempts.
func (p *plan) rewriteAroundEdits() {
	touched := make([]bool, p.t.NodeCount())
	for i := 1; i < len(p.items); i++ {
		switch it := &p.items[i]; {
		case it.token == p.items[i-1].token+1 && !it.has(edited):
		case it.end:
			touched[it.node] = true
		default:
			touched[p.t.Above(it.node)] = true
		}
	}
	for i := index(0); int(i) < len(p.items); i++ {
		if id := p.items[i].node; touched[id] {
			p.rewrite(p.spans[id])
			i = p.spans[id].last
		}
	}
}
