package selector

import (
	"math"
	"sync"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/tree"
)

// freeSteps is how far a call may walk before it takes a memo.
const freeSteps = 32

// A matcher is the state of one call. It lives on the stack.
type matcher struct {
	*tree.Tree
	selector  *Selector
	scope     tree.ID
	fuel      int
	allowance int // of work; see MatchesPart
	memo      *memo
}

func (s *Selector) matcher(t *tree.Tree, scope tree.ID) matcher {
	return matcher{Tree: t, selector: s, scope: scope, fuel: freeSteps, allowance: math.MaxInt}
}

func (m *matcher) release() {
	if m.memo != nil && m.allowance >= 0 { // otherwise it holds wrong answers
		m.selector.memos.Load().Put(m.memo)
	}
}

// spend pays for one step of a walk. When it returns false the walk gives up,
// with any answer: matches then starts over with a memo, and steps are free.
func (m *matcher) spend() bool {
	m.fuel--
	m.allowance--
	return m.fuel|m.allowance >= 0
}

// needMemo is spend for work that is never done without a memo.
func (m *matcher) needMemo() bool {
	if m.memo == nil {
		m.fuel = -1
	}
	return m.memo != nil
}

func (m *matcher) matches(id tree.ID) bool { return m.matchesAny(m.selector.list, id) }

// matchesAny is matchesList, done again with a memo if it needs one.
func (m *matcher) matchesAny(l list, id tree.ID) bool {
	for {
		if ok := m.matchesList(l, id); m.fuel >= 0 {
			return ok && m.Node(id).Kind() == tree.Element
		}
		m.takeMemo()
	}
}

func (m *matcher) takeMemo() {
	m.fuel = math.MaxInt
	if m.memo != nil {
		return
	}
	s := m.selector
	if s.memos.Load() == nil {
		s.memos.CompareAndSwap(nil, new(sync.Pool))
	}
	if s.kept.Load() != nil {
		m.memo = s.kept.Swap(nil)
	}
	if m.memo == nil {
		m.memo, _ = s.memos.Load().Get().(*memo)
	}
	if m.memo == nil {
		m.memo = &memo{tables: make([]table, sharedSlots+s.slots), depends: s.dependency()}
		m.allowance -= len(m.memo.tables) * unsafeview.SizeOf[table]()
	}
	m.memo.adapt(m.Tree, m.scope)
}

// table returns nil while there is no memo.
func (m *matcher) table(s slot) *table {
	if m.memo == nil {
		return nil
	}
	t := &m.memo.tables[s]
	m.allowance -= t.fit(m.NodeCount())
	return t
}

func (m *matcher) matchesList(l list, id tree.ID) bool {
	for _, c := range l {
		if m.matchesChain(c, id) {
			return true
		}
		m.allowance--
		if m.allowance < 0 {
			break
		}
	}
	return false
}

// https://drafts.csswg.org/selectors/#match-a-complex-selector-against-an-element
func (m *matcher) matchesChain(c chain, id tree.ID) bool {
	last, left := c.subject(), c[:len(c)-1]
	return m.matchesCompound(last, id) && (len(left) == 0 || m.follows(left, last, id))
}

// follows reports whether id stands to a match of left as last's combinator demands.
func (m *matcher) follows(left chain, last *compound, id tree.ID) bool {
	if last.combinator == child {
		// Siblings ask one after the other.
		if v := m.table(last.slot).get(m.Node(id).Parent()); v != unknown {
			return v == yes
		}
	}
	// One failure settles ">" and "+". The others search on.
	way, miss := up, unknown
	if last.combinator == adjacent || last.combinator == sibling {
		way = back
	}
	if last.combinator == adjacent || last.combinator == child {
		miss = no
	}
	return m.search(last.slot, m.step(id, way), way, func(at tree.ID) verdict {
		switch {
		case way == back && m.Node(at).Kind() != tree.Element:
			return unknown
		case m.matchesChain(left, at):
			return yes
		}
		return miss
	})
}

func (m *matcher) matchesCompound(c *compound, id tree.ID) bool {
	n := m.Node(id)
	if n.Kind() != tree.Element {
		// A fragment has no features, but it can be the scope.
		return id == m.scope && n.Kind() >= tree.Fragment && c.isOnlyScope()
	}
	if !m.hasName(c, n) {
		return false
	}
	for i := range c.tests {
		if t := &c.tests[i]; t.op == opAttr {
			if !m.hasAttr(&t.attr, n.NS(), n.Span()) {
				return false
			}
		} else if !m.passes(t, id) {
			return false
		}
	}
	return true
}

// hasName runs a compound's type selector.
func (m *matcher) hasName(c *compound, n *tree.Node) bool {
	return c.element.names(n.Name(), n.NS(), &m.Names) && (!c.noNamespace || n.NS() == tree.NoNamespace)
}

func (c *compound) isOnlyScope() bool {
	return c.element.isAny() && len(c.tests) == 1 && c.tests[0].op == opScope
}

// passes runs a test.
func (m *matcher) passes(t *test, id tree.ID) bool {
	n := m.Node(id)
	m.allowance--
	switch t.op {
	case opAttr:
		return m.hasAttr(&t.attr, n.NS(), n.Span())
	case opScope:
		return id == m.scope || n.Parent() == m.scope && m.Node(m.scope).Kind() == tree.Document
	case opRoot:
		return m.Node(n.Parent()).Kind() == tree.Document
	case opEmpty:
		return m.isEmpty(id)
	case opNth:
		return m.isNth(t, id)
	case opIs:
		return m.matchesList(t.list, id)
	case opParent:
		return m.once(t.slot, id, func() bool { return m.matchesList(t.list, id) })
	case opNot:
		return !m.matchesList(t.list, id)
	case opHas:
		return m.has(t.list, id)
	case opText:
		return m.hasText(t, id)
	case opLang:
		return m.hasLanguage(t, id)
	case opLeftToRight:
		return !m.isRightToLeft(id)
	case opRightToLeft:
		return m.isRightToLeft(id)
	case opTarget:
		return m.isTarget(id)
	case opLink:
		return m.isLink(id)
	case opDefined:
		return m.isDefined(id)
	}
	return n.NS() == tree.HTML && m.passesAsHTML(t, id)
}

// https://html.spec.whatwg.org/#pseudo-classes
func (m *matcher) passesAsHTML(t *test, id tree.ID) bool {
	local := m.Node(id).Name()
	switch t.op {
	case opHeading:
		return local >= name.H1 && local <= name.H6 && t.levels>>(local-name.H1+1)&1 != 0
	case opOpen:
		return (local == name.Details || local == name.Dialog) && m.HasAttr(id, name.Open)
	case opMedia:
		return local == name.Audio || local == name.Video
	case opMuted:
		return (local == name.Audio || local == name.Video) && m.HasAttr(id, m.Names.Find("muted"))
	case opControl:
		return isControl(local)
	case opEnabled:
		return m.disabled(id) == no
	case opDisabled:
		return m.disabled(id) == yes
	case opRequired:
		return m.required(id) == yes
	case opOptional:
		return m.required(id) == no
	case opReadOnly:
		return !m.isWritable(id)
	case opReadWrite:
		return m.isWritable(id)
	case opPlaceholderShown:
		return m.showsPlaceholder(id)
	case opChecked:
		return m.isChecked(id)
	case opDefault:
		return m.isDefault(id)
	case opIndeterminate:
		return m.isIndeterminate(id)
	}
	return false
}
