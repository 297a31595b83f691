package selector

import (
	"slices"
	"sync"

	"github.com/namu-html/namu/internal/dom/tree"
)

// A bulk finds all matches in a large part of a tree that lies in tree order,
// a set of nodes at a time. The index gives the candidates for each compound, a
// combinator leads from one set to the next, and only what the index cannot
// tell is left to the matcher.
type bulk struct {
	matcher
	end  tree.ID // of the nodes that lie in tree order
	sets *setPool
}

// A setPool keeps sets for the next query.
type setPool struct {
	free  []nodeSet
	marks attrMarks
}

var setPools = sync.Pool{New: func() any { return new(setPool) }}

// bulk takes over from m, with its memo.
func (m *matcher) bulk(end tree.ID) bulk {
	sets, _ := setPools.Get().(*setPool)
	b := bulk{*m, end, sets}
	m.memo, m.fuel = nil, freeSteps
	return b
}

func (b *bulk) close() {
	b.release()
	setPools.Put(b.sets)
}

// newSet returns the set of the nodes from start up to end.
func (b *bulk) newSet(start, end tree.ID) (s nodeSet) {
	if last := len(b.sets.free) - 1; last >= 0 {
		s, b.sets.free = b.sets.free[last], b.sets.free[:last]
	}
	size := wordsFor(b.NodeCount())
	s = slices.Grow(s[:0], size)[:size]
	clear(s)
	s.addRange(start, end)
	return s
}

func (b *bulk) free(s nodeSet) { b.sets.free = append(b.sets.free, s) }

// candidates returns the nodes in a range that may match the last compound of
// any chain. They need not lie in tree order.
func (b *bulk) candidates(l list, start, end tree.ID) nodeSet {
	all := b.newSet(0, 0)
	for _, c := range l {
		s := b.newSet(start, end)
		b.narrow(s, c.subject())
		all.addAll(s)
		b.free(s)
	}
	return all
}

// matching returns the nodes in a range that match a list.
func (b *bulk) matching(l list, start, end tree.ID) nodeSet {
	all := b.newSet(start, end)
	b.keepMatches(all, l[0])
	for _, c := range l[1:] {
		s := b.newSet(start, end)
		s.dropCommon(all, all)
		b.keepMatches(s, c)
		all.addAll(s)
		b.free(s)
	}
	return all
}

// settled tells which parts of a compound all nodes of a set are known to pass.
type settled struct {
	name  bool
	tests uint64 // a bit for each of the first 64
}

// narrow takes from a set what is quickly ruled out. It leaves only elements.
func (b *bulk) narrow(s nodeSet, c *compound) (known settled) {
	onlyElements := !c.element.isAny()
	known.name = (c.element.isAny() || s.keepNamed(b.Tree, &c.element)) && !c.noNamespace
	for i := range c.tests {
		a := &c.tests[i].attr
		if c.tests[i].op != opAttr || !a.hasOneName() {
			continue
		}
		count := s.count()
		if b.isFew(count) {
			break
		}
		done, exact := s.keepIndexed(b.Tree, a)
		if !done && count > len(b.Attrs)/4 {
			b.sets.marks.keepMarked(s, b.Tree, a)
			done = true
		}
		onlyElements, known.tests = onlyElements || done, known.tests|bit(exact)<<i
	}
	if !onlyElements {
		s.keepNamed(b.Tree, &c.element)
	}
	return known
}

// finish takes from a narrowed set all that does not match the compound.
func (b *bulk) finish(s nodeSet, c *compound, known settled) {
	if !known.name {
		s.keep(func(id tree.ID) bool { return b.hasName(c, b.Node(id)) })
	}
	for i := range c.tests {
		switch t := &c.tests[i]; {
		case known.tests>>i&1 != 0:
		case t.op == opAttr && t.attr.hasOneName():
			b.keepValues(s, &t.attr)
		case !b.keepBySets(s, t):
			b.takeMemo()
			s.keep(func(id tree.ID) bool { return b.passes(t, id) })
		}
	}
}

func (b *bulk) keepValues(s nodeSet, a *attrTest) {
	t := b.Tree
	s.eachValue(t, a.name.in(true).idIn(&t.Names), func(id tree.ID, value tree.Span, found bool) {
		passes := found && (a.operator == 0 || a.accepts(t.Text(value), a.folds(t, t.Node(id).NS())))
		s[id/64] &^= bit(!passes) << (id % 64)
	})
}

// isFew reports whether so many nodes are matched sooner one by one than by sets.
func (b *bulk) isFew(nodes int) bool { return nodes <= 2+b.NodeCount()/512 }

// keepMatches keeps only the nodes that match a chain.
func (b *bulk) keepMatches(s nodeSet, c chain) {
	last := c.subject()
	known := b.narrow(s, last)
	if len(c) > 1 {
		if b.isFew(s.count()) {
			s.keep(func(id tree.ID) bool { return b.matchesAny(list{c}, id) })
			return
		}
		left := b.leftOf(c)
		b.keepRelated(s, last.combinator, left)
		b.free(left)
	}
	b.finish(s, last, known)
}

// leftOf returns the nodes that match a chain but for its last compound.
func (b *bulk) leftOf(c chain) (left nodeSet) {
	for i := range c[:len(c)-1] {
		s := b.newSet(tree.Root, b.end)
		known := b.narrow(s, &c[i])
		if i > 0 {
			b.keepRelated(s, c[i].combinator, left)
			b.free(left)
		}
		b.finish(s, &c[i], known)
		left = s
	}
	return left
}

// keepRelated keeps only the nodes that a combinator leads to from those in left.
func (b *bulk) keepRelated(s nodeSet, how combinator, left nodeSet) {
	nodes := b.Nodes()
	reached := b.newSet(0, 0)
	switch {
	case how == child && s.count() <= 4*left.count():
		reached.addRange(0, b.end)
	case how == child, how == descendant:
		for id := left.next(0); id != 0; {
			end := b.After(id, tree.Root)
			if end == 0 {
				end = b.end
			}
			reached.addRange(id+1, end)
			id = left.next(end)
		}
	default:
		for id := range left.all() {
			for id = nodes.At(id).Next(); id != 0 && !reached.has(id); id = nodes.At(id).Next() {
				reached.add(id)
				if how == adjacent && nodes.At(id).Kind() == tree.Element {
					break
				}
			}
		}
	}
	s.keepCommon(reached, reached)
	b.free(reached)
	if how == child {
		s.keep(func(id tree.ID) bool { return left.has(nodes.At(id).Parent()) })
	}
}

// keepBySets runs the tests that hold a list, if that is quicker by sets. It reports whether it did.
func (b *bulk) keepBySets(s nodeSet, t *test) bool {
	if t.op != opIs && t.op != opNot && t.op != opHas || b.isFew(s.count()) {
		return false
	}
	if t.op == opHas {
		return len(t.list) == 1 && len(t.list[0]) == 1 && b.keepHolders(s, &t.list[0][0])
	}
	rest := b.newSet(0, 0)
	rest.addAll(s)
	for _, c := range t.list {
		matches := b.newSet(0, 0)
		matches.addAll(rest)
		b.keepMatches(matches, c)
		rest.dropCommon(matches, matches)
		b.free(matches)
	}
	if t.op == opIs {
		s.dropCommon(rest, rest)
	} else {
		s.keepCommon(rest, rest)
	}
	b.free(rest)
	return true
}

// keepHolders is :has() for a child or a descendant. It goes up from those,
// unless they are far more than the nodes that are asked about.
func (b *bulk) keepHolders(s nodeSet, c *compound) bool {
	held, holders := b.newSet(tree.Root, b.end), b.newSet(0, 0)
	known := b.narrow(held, c)
	pays := (c.combinator == child || c.combinator == descendant) && held.count() <= 8*s.count()
	if pays {
		b.finish(held, c, known)
		for id := range held.all() {
			for id = b.Node(id).Parent(); id != 0 && !holders.has(id); id = b.Node(id).Parent() {
				holders.add(id)
				if c.combinator == child {
					break
				}
			}
		}
		s.keepCommon(holders, holders)
	}
	b.free(held)
	b.free(holders)
	return pays
}
