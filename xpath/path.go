package xpath

import "slices"

// path is a compiled path.
type path struct {
	start nodesFunc // nil for the context node
	steps []*step
}

func (c *compiler) path(t *term) path {
	var p path
	if t.args[0] != contextTerm {
		p.start = c.nodes(t.args[0])
	}
	steps := shorten(t.steps)
	p.steps = make([]*step, 0, len(steps))
	for _, s := range steps {
		p.steps = c.appendStep(p.steps, s)
	}
	return p
}

// shorten replaces "//", which would list every node, by a search for what comes after it.
func shorten(steps []stepTerm) []stepTerm {
	if len(steps) == 1 {
		return steps
	}
	short := make([]stepTerm, 0, len(steps)+1)
	for i := 0; i < len(steps); i++ {
		s := steps[i]
		if s.axis != descendantOrSelfAxis || s.test.kind != anyTest || s.predicates != nil || i+1 == len(steps) {
			short = append(short, s)
			continue
		}
		switch next := steps[i+1]; {
		case next.axis == attributeAxis:
			s.test.kind = wildcardTest
			short = append(short, s)
		case next.axis != childAxis:
			short = append(short, s)
		case slices.ContainsFunc(next.predicates, (*term).isPositional): // //p[1] counts within each parent
			short = append(short, stepTerm{axis: descendantAxis, test: next.test}, stepTerm{axis: parentAxis})
		default:
			next.axis = descendantAxis
			short = append(short, next)
			i++
		}
	}
	return short
}

func (c *compiler) appendStep(steps []*step, t stepTerm) []*step {
	s := &step{axis: t.axis, state: c.addTest(t.test), window: wholeWindow}
	predicates := splitWindows(t.predicates)
	for ; len(predicates) > 0 && !predicates[0].isPositional(); predicates = predicates[1:] {
		s.conditions = append(s.conditions, c.predicate(predicates[0]))
	}
	s.filters = c.filters(predicates)
	if len(s.filters) == 0 || s.filters[0].test != nil {
		return append(steps, s)
	}
	s.window, s.filters = s.filters[0].window, s.filters[1:]
	if len(s.filters) == 0 {
		s.filters = nil
	}
	// Where the rest of an axis is the axis of a node on it, all matches but the first k
	// are the matches from the kth. Two such steps are linear, and the one is not.
	continues := s.axis == followingSiblingAxis || s.axis == precedingSiblingAxis || s.axis == ancestorAxis
	if !continues || s.window.reach() < all || s.window.fromEnd || s.window.skip == 0 || slices.ContainsFunc(predicates[1:], (*term).isPositional) {
		return append(steps, s)
	}
	rest := &step{axis: s.axis, state: c.addTest(t.test), conditions: slices.Clone(s.conditions), window: wholeWindow}
	for _, f := range s.filters {
		rest.conditions = append(rest.conditions, f.test)
	}
	s.window, s.filters = window{skip: s.window.skip - 1, take: 1}, nil
	return append(steps, s, rest)
}

// splitWindows writes [position() < 3 and @a] as [position() < 3][@a].
func splitWindows(predicates []*term) (split []*term) {
	for _, t := range predicates {
		parts := []*term{t}
		for i := 0; i < 2 && t.op == opAnd; i++ {
			first, second := t.args[i], t.args[1-i]
			if _, ok := windowOf(first); ok && first.typ == booleanType && !second.isPositional() {
				parts = []*term{first, second}
			}
		}
		split = append(split, parts...)
	}
	return split
}

func (c *compiler) filters(predicates []*term) (filters []filter) {
	for _, t := range predicates {
		if w, ok := windowOf(t); ok {
			filters = append(filters, filter{window: w})
		} else {
			filters = append(filters, filter{test: c.predicate(t)})
		}
	}
	return filters
}

// appendTo is the path's nodesFunc.
func (p path) appendTo(e *evaluation, c context, dst []node, most int) []node {
	if p.start == nil && len(p.steps) == 1 {
		return e.appendSelected(dst, p.steps[0], c.node, most)
	}
	from := p.beforeLast(e, c)
	dst = e.appendStep(dst, p.steps[len(p.steps)-1], from, most)
	e.free(from)
	return dst
}

// beforeLast returns, in a buffer, the nodes that the last step starts from.
func (p path) beforeLast(e *evaluation, c context) []node {
	from := e.buffer()
	if p.start == nil {
		from = append(from, c.node)
	} else {
		from = p.start(e, c, from, all)
	}
	for _, s := range p.steps[:len(p.steps)-1] {
		next := e.appendStep(e.buffer(), s, from, all)
		e.free(from)
		from = next
	}
	return from
}

func (p path) count(e *evaluation, c context) float64 {
	from, last := p.beforeLast(e, c), p.steps[len(p.steps)-1]
	defer e.free(from)
	if len(from) == 1 {
		return float64(e.countSelected(last, from[0]))
	}
	nodes := e.appendStep(e.buffer(), last, from, all)
	e.free(nodes)
	return float64(len(nodes))
}

// branches reports whether a step before the last can lead to several nodes in a way
// that no index remembers. Searching such a path depth first could take exponential time.
func (p path) branches() bool {
	return slices.ContainsFunc(p.steps[:len(p.steps)-1], func(s *step) bool { return s.isPositional() && s.window.take > 1 })
}

// search turns the steps into a test of whether they lead to a node that passes a
// condition, which may be nil: a/b becomes a[b]. That ends at the first such node.
func (p path) search(condition booleanFunc) booleanFunc {
	for _, s := range slices.Backward(p.steps) {
		switch {
		case condition == nil:
		case s.isPositional():
			s.filters = append(s.filters, filter{test: condition})
		default:
			s.conditions = append(s.conditions, condition)
		}
		if !s.isPositional() {
			s.window = firstWindow
		}
		condition = func(e *evaluation, c context) bool { return e.countSelected(s, c.node) > 0 }
	}
	return condition
}

// filtered compiles (nodes)[predicate]...
func (c *compiler) filtered(t *term) nodesFunc {
	inner, filters := t.args[0], c.filters(splitWindows(t.args[1:]))
	var nodes nodesFunc
	if inner.op != opPath || filters[0].test != nil {
		nodes = c.nodes(inner)
	} else if p := c.path(inner); p.start != nil || len(p.steps) > 1 || p.steps[0].isPositional() {
		nodes = c.cachedNodes(inner, p.appendTo)
	} else { // (preceding::h2)[last()] is preceding::h2[1]
		s := p.steps[0]
		s.window, filters = filters[0].window, filters[1:]
		s.window.fromEnd = s.window.fromEnd != s.axis.isReverse()
		nodes = func(e *evaluation, c context, dst []node, _ int) []node { return e.appendSelected(dst, s, c.node, all) }
	}
	reach := all
	if len(filters) > 0 && filters[0].test == nil {
		reach = max(filters[0].window.reach(), 1)
	}
	return func(e *evaluation, c context, dst []node, _ int) []node {
		return e.filter(nodes(e, c, dst, reach), len(dst), filters)
	}
}
