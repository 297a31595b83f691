package style

import (
	"cmp"
	"slices"
	"sync"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/css/selector"
	"github.com/namu-html/namu/internal/dom/tree"
)

// A cascade finds the declared values of a tree's elements. It finds each
// element's once, when a reader first asks, and keeps them until the tree changes.
//
// https://drafts.csswg.org/css-cascade-5/#cascading
type cascade struct {
	options Options
	version tree.Version
	sources sources

	lock      sync.Mutex // readers share what follows
	places    []uint32   // for each node, the place of its values in results, and onPath
	results   []result   // the first is empty
	base      uint32     // the place of results[0]; lower ones are out of date
	allowance int        // of work
	err       error

	path      []step // from a root to the element that was last asked about
	index     *index // of that root
	ancestors keyFilter

	keys    []key
	matches []match
	climbed []tree.ID
}

const onPath = 1 << 31

// A result is what the rules say about an element.
type result struct {
	values
	pseudo, pseudoMask uint8 // its flags from beforeShift on, and which of them are set
}

// A step is a node on the path.
type step struct {
	id        tree.ID
	filter    int        // the state of the filter before the node's keys were added
	variables *variables // nil until a var() needs them
}

// A match is a selector of a rule that matches an element.
type match struct {
	pseudo selector.PseudoElement
	layer  int32  // its rank
	weight uint64 // the rank of its specificity
	rule   int32
}

func (m match) compare(other match) int {
	switch {
	case m.pseudo != other.pseudo:
		return cmp.Compare(m.pseudo, other.pseudo)
	case m.layer != other.layer:
		return cmp.Compare(m.layer, other.layer)
	case m.weight != other.weight:
		return cmp.Compare(m.weight, other.weight)
	}
	return cmp.Compare(m.rule, other.rule)
}

// restart forgets the values of all elements, in constant time.
func (c *cascade) restart(t *tree.Tree) {
	c.leaveUntil(0)
	c.base += uint32(len(c.results)) + 1
	if c.base+uint32(t.NodeCount()) >= onPath {
		clear(c.places)
		c.base = 1
	}
	if c.results == nil && !c.sources.isEmpty(c.options.Sheets) { // room for most pages, which saves growing each by steps
		c.results, c.path = make([]result, 0, 1+t.NodeCount()/8), make([]step, 0, 32)
		c.keys, c.ancestors.added = make([]key, 0, 32), make([]uint16, 0, 128)
	}
	c.results = append(c.results[:0], result{})
	c.allowance, c.err = BaseWork+min(t.NodeCount(), (1<<31-1-BaseWork)/WorkPerNode)*WorkPerNode, nil
}

func (c *cascade) resultFor(t *tree.Tree, id tree.ID) (winners result) {
	c.lock.Lock()
	if len(c.places) < t.NodeCount() {
		c.places = tree.Extend(c.places, t.NodeCount())
	}
	if place := c.places[id] &^ onPath; place >= c.base {
		winners = c.results[place-c.base]
	} else {
		if parent := t.Node(id).Parent(); c.places[parent]&onPath != 0 {
			c.leaveUntil(parent)
		} else {
			c.moveTo(t, parent)
		}
		winners = c.decide(t, id)
	}
	c.lock.Unlock()
	return winners
}

func (c *cascade) failure() error {
	c.lock.Lock()
	defer c.lock.Unlock()
	return c.err
}

// moveTo makes the path end in a node.
func (c *cascade) moveTo(t *tree.Tree, id tree.ID) {
	c.climbed = c.climbed[:0]
	for ; id != 0 && c.places[id]&onPath == 0; id = t.Node(id).Parent() {
		c.climbed = append(c.climbed, id)
	}
	c.leaveUntil(id)
	for _, ancestor := range slices.Backward(c.climbed) {
		c.enter(t, ancestor)
		c.ancestors.add(c.keys)
	}
}

func (c *cascade) leaveUntil(id tree.ID) {
	for len(c.path) > 0 && c.path[len(c.path)-1].id != id {
		last := &c.path[len(c.path)-1]
		c.places[last.id] &^= onPath
		c.ancestors.restore(last.filter)
		c.path = c.path[:len(c.path)-1]
	}
}

// enter adds a child of its last node to the path, and finds the child's keys.
func (c *cascade) enter(t *tree.Tree, id tree.ID) {
	if len(c.path) == 0 {
		c.index = c.sources.indexOf(t, id, &c.options)
	}
	c.path = append(c.path, step{id: id, filter: c.ancestors.state()})
	c.places[id] |= onPath
	c.findKeys(t, id)
	if c.allowance >= 0 {
		c.allowance -= c.index.wake(c.keys)
	}
}

func (c *cascade) findKeys(t *tree.Tree, id tree.ID) {
	c.keys = c.keys[:0]
	if n := t.Node(id); n.Kind() == tree.Element {
		c.keys = appendKeys(c.keys, t, n)
	}
}

// decide enters an element and runs the cascade for it.
func (c *cascade) decide(t *tree.Tree, id tree.ID) (winners result) {
	c.enter(t, id)
	matches := c.matchingRules(t, id, false)
	if t.Node(id).First() != 0 {
		c.ancestors.add(c.keys)
	}
	place := c.base
	if inline, _ := t.Attr(id, name.Style); len(matches) > 0 || inline != "" {
		winners = c.resultOf(t, matches, inline)
		place += uint32(len(c.results))
		c.results = append(tree.Grow(c.results, 1), winners)
	}
	c.places[id] = place | onPath
	if c.allowance < 0 || c.index.err != nil {
		c.err = ErrLimit
	}
	return winners
}

// matchingRules returns the matches for the element whose keys were last found,
// the weakest first: those that set a property which is wanted, or else those
// that set custom properties. The next call overwrites them.
func (c *cascade) matchingRules(t *tree.Tree, id tree.ID, custom bool) []match {
	x, matches, wanted := c.index, c.matches[:0], propertyCount
	if c.options.Plain {
		wanted = fontWeight
	}
	for _, k := range c.keys {
		for link := x.awake.head(k); *link != 0 && c.allowance >= 0; {
			e := &x.entries[*link]
			c.allowance--
			if e.subject != k || !c.ancestors.mayHave(e.ancestors[0]) || !c.ancestors.mayHave(e.ancestors[1]) {
				link = &e.next
				continue
			}
			r := x.declarationsOf(e.rule)
			sets := r.sets(wanted) && (c.options.Plain || !e.pseudo)
			if !sets && (!r.hasCustom || e.pseudo) {
				*link = e.next // no element need meet it again
				continue
			}
			link = &e.next
			if custom && (!r.hasCustom || e.pseudo) || !custom && !sets {
				continue
			}
			if s, part := x.selectorOf(e.rule), int(e.part); s != nil && c.try(s, part, t, id) {
				matches = append(matches, match{s.PartPseudoElement(part), x.ranks[x.rules[e.rule].layer], s.PartSpecificity(part).Rank(), e.rule})
			}
		}
	}
	if len(matches) > 1 {
		slices.SortFunc(matches, match.compare)
	}
	c.matches = matches
	return matches
}

func (c *cascade) try(s *selector.Selector, part int, t *tree.Tree, id tree.ID) (matches bool) {
	const callCost, matchCost = 4, 16
	matches, c.allowance = s.MatchesPart(part, t, id, c.allowance-callCost)
	if matches {
		c.allowance -= matchCost
	}
	return matches && c.allowance >= 0
}

// resultOf merges the matches and the style attribute of the last element on the path.
func (c *cascade) resultOf(t *tree.Tree, matches []match, inline string) (r result) {
	// Looking up a variable matches rules again, in memory of its own.
	c.matches = nil
	own := len(matches)
	for own > 0 && matches[own-1].pseudo != selector.NoPseudoElement {
		end, pseudo := own, matches[own-1].pseudo
		for own > 0 && matches[own-1].pseudo == pseudo {
			own--
		}
		winners := c.merge(t, matches[own:end], "")
		set, mask := pseudoFlags(pseudo, &winners)
		r.pseudo, r.pseudoMask = r.pseudo|uint8(set>>beforeShift), r.pseudoMask|uint8(mask>>beforeShift)
	}
	r.values, c.matches = c.merge(t, matches[:own], inline), matches
	return r
}

// A layerResult is what one layer's rules say about an element.
type layerResult struct {
	block
	earlier values // the normal values of the layers before it
}

// merge returns the values that win.
func (c *cascade) merge(t *tree.Tree, matches []match, inline string) (winners values) {
	substitute := func(text string) (string, bool) { return c.substitute(t, len(c.path)-1, text, 0) }
	if len(matches) == 1 && inline == "" { // the commonest case by far
		if r := c.index.rules[matches[0].rule].parsed; !r.hasVariables && r.important == (values{}) {
			winners.overrideLayer(&r.normal, new(values))
			return winners
		}
	}
	var room [2]layerResult
	layers := room[:0]
	for i, m := range matches {
		if i == 0 || m.layer != matches[i-1].layer {
			layers = append(layers, layerResult{})
		}
		r, layer := &c.index.rules[m.rule], &layers[len(layers)-1]
		if r.parsed.hasVariables && c.spend(len(r.declarations)) {
			layer.read(r.declarations, substitute)
		} else {
			layer.normal.override(&r.parsed.normal)
			layer.important.override(&r.parsed.important)
		}
	}
	for i := range layers {
		layers[i].earlier = winners
		winners.overrideLayer(&layers[i].normal, &layers[i].earlier)
	}
	var own block
	own.read(inline, substitute)
	bySheets := winners
	winners.overrideLayer(&own.normal, &bySheets)
	// Among important declarations the earlier layer wins.
	for i := len(layers) - 1; i >= 0; i-- {
		winners.overrideLayer(&layers[i].important, &layers[i].earlier)
		bySheets.overrideLayer(&layers[i].important, &layers[i].earlier)
	}
	winners.overrideLayer(&own.important, &bySheets)
	return winners
}

// spend reports whether the allowance covers some work.
func (c *cascade) spend(work int) bool {
	c.allowance = max(c.allowance-work, -1)
	return c.allowance >= 0
}

// A keyFilter is a set that holds the keys of the nodes on the path, and a few
// more. It rules out most selectors with a combinator at once.
type keyFilter struct {
	bits  [filterSize / 64]uint64
	added []uint16 // the bits that are set, in that order
}

const filterSize = 1 << 13

func (k key) bit() uint16 { return uint16((k>>16 + k&kindMask) % filterSize) }

func (f *keyFilter) mayHave(k key) bool {
	return k == anyKey || f.bits[k.bit()/64]>>(k.bit()%64)&1 != 0
}

func (f *keyFilter) add(keys []key) {
	n := len(f.added)
	added := slices.Grow(f.added, len(keys))[:n+len(keys)]
	for _, k := range keys { // without a branch, which no processor could predict
		word, place := &f.bits[k.bit()/64], k.bit()%64
		added[n] = k.bit()
		n += int(^*word >> place & 1)
		*word |= 1 << place
	}
	f.added = added[:n]
}

func (f *keyFilter) state() int { return len(f.added) }

// restore takes out what was added since the filter had a state.
func (f *keyFilter) restore(state int) {
	for _, bit := range f.added[state:] {
		f.bits[bit%filterSize/64] &^= 1 << (bit % 64)
	}
	f.added = f.added[:state]
}
