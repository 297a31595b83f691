package extract

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/css/selector"
	"github.com/namu-html/namu/internal/css/syntax"
	"github.com/namu-html/namu/internal/dom/tree"
)

// search is a field's list of selectors, sorted by where each looks from the record's element.
type search struct {
	own    []*selector.Selector // at that element; nil matches any
	below  *selector.Selector
	beside []sidePath
}

// sidePath is a selector that leads to the later siblings of the record's element, and
// perhaps into them. For ":scope.a + dd ~ p > b":
type sidePath struct {
	start *selector.Selector   // :scope.a
	hops  []*selector.Selector // dd, p
	far   uint64               // a bit for each hop that comes after a ~
	rest  *selector.Selector   // :scope > b, or nil
}

const mostHops = 63

const scope = ":scope"

func compileSearch(css string) (s search, err error) {
	if ascii.TrimSpace(css) == "" {
		return search{own: []*selector.Selector{nil}}, nil
	}
	var below []string
	offset := 0
	for _, item := range splitList(css) {
		full := item
		if strings.IndexAny(ascii.SkipSpace(item), ">+~") == 0 {
			full = scope + item
		}
		whole, failure := selector.Compile(full)
		if failure != nil {
			return s, &namu.SelectorError{Selector: css, Offset: offset + max(failure.Offset-(len(full)-len(item)), 0), Reason: failure.Reason}
		}
		offset += len(item) + len(",")
		compounds, err := splitCompounds(full)
		if err != nil {
			return s, fmt.Errorf("%q: %w", item, err)
		}
		switch at := slices.IndexFunc(compounds, func(c compound) bool { return c.isScope }); {
		case at == len(compounds)-1:
			s.own = append(s.own, whole)
		case at >= 0 && compounds[at+1].isBeside():
			s.beside = append(s.beside, newSidePath(full, compounds[at:]))
		default:
			below = append(below, full)
		}
	}
	if below == nil {
		return s, nil
	}
	list, failure := selector.Compile(strings.Join(below, ","))
	if failure != nil { // past a limit only as a whole
		return s, &namu.SelectorError{Selector: css, Reason: failure.Reason}
	}
	s.below = list
	return s, nil
}

// compound is where a run of simple selectors stands in a selector.
type compound struct {
	start, end int
	combinator byte // before it
	isScope    bool
}

func (c compound) isBeside() bool { return c.combinator == '+' || c.combinator == '~' }

// splitCompounds takes a valid selector that is not a list.
func splitCompounds(css string) (compounds []compound, err error) {
	z := syntax.Tokenizer{Source: css}
	combinator, hidesScope := byte(' '), false
	var before syntax.Token
	for t := z.Next(); t.Kind != syntax.End; before, t = t, z.Next() {
		switch {
		case t.Kind == syntax.Space:
			combinator = max(combinator, ' ')
			continue
		case t.IsDelim('>'), t.IsDelim('+'), t.IsDelim('~'):
			combinator = t.Raw[0]
			continue
		case combinator != 0:
			compounds, combinator = append(compounds, compound{start: t.Start, combinator: combinator}), 0
		}
		z.SkipBlock(t)
		last := &compounds[len(compounds)-1]
		last.end = z.Pos
		last.isScope = last.isScope || before.Kind == syntax.Colon && t.Is(syntax.Ident, "scope")
		if t.Is(syntax.Function, "is") || t.Is(syntax.Function, "where") {
			hidesScope = hidesScope || strings.Contains(ascii.Lower(css[t.Start:z.Pos]), scope)
		}
	}
	switch _, afterScope, _ := strings.Cut(ascii.Lower(css), scope); {
	case hidesScope && strings.IndexAny(strings.TrimLeft(afterScope, ascii.Spaces+")"), "+~") == 0:
		return nil, errors.New("to reach a sibling, :scope must stand outside parentheses")
	case len(slices.DeleteFunc(slices.Clone(compounds), func(c compound) bool { return !c.isBeside() })) > mostHops:
		return nil, fmt.Errorf("it has over %d sibling combinators", mostHops)
	}
	return compounds, nil
}

// newSidePath takes a valid selector, and its compounds from :scope on.
func newSidePath(css string, compounds []compound) (p sidePath) {
	compile := func(part string) *selector.Selector {
		s, _ := selector.Compile(part) // it is as valid as the whole
		return s
	}
	end := compounds[0].end
	p.start = compile(css[:end])
	for i, c := range compounds[1:] {
		if !c.isBeside() {
			p.rest = compile(scope + css[end:])
			break
		}
		if c.combinator == '~' {
			p.far |= 1 << i
		}
		p.hops, end = append(p.hops, compile(css[c.start:c.end])), c.end
	}
	return p
}

// has reports whether an element has what the path reads.
func (r *reader) has(p *path, id tree.ID) bool {
	if p.part != attribute {
		return id != 0
	}
	_, ok := r.lookUp(p, id)
	return ok
}

// find returns the elements that a path leads to from a record, in tree order. If only
// the first is asked for, the result is good until the next call.
func (r *reader) find(p *path, record tree.ID, onlyFirst bool) (found []tree.ID, err error) {
	s := &p.search
	if onlyFirst {
		found = r.one[:0]
	}
	isDone := func() bool { return onlyFirst && len(found) > 0 }
	if slices.ContainsFunc(s.own, func(s *selector.Selector) bool { return s == nil || s.Matches(r.tree, record) }) && r.has(p, record) {
		found = append(found, record)
	}
	if s.below != nil && !isDone() {
		found = r.findBelow(found, p, record, onlyFirst)
	}
	if s.beside != nil && !isDone() {
		found, err = r.findBeside(found, p, record, onlyFirst)
	}
	if isDone() {
		found = found[:1]
	}
	return found, err
}

func (r *reader) findBelow(found []tree.ID, p *path, record tree.ID, onlyFirst bool) []tree.ID {
	if onlyFirst {
		switch id := p.search.below.First(r.tree, record); {
		case id == 0:
			return found
		case r.has(p, id):
			return append(found, id)
		}
	}
	return r.dropLacking(p.search.below.AppendAll(found, r.tree, record), len(found), p)
}

// dropLacking drops from found[from:] the elements that lack what the path reads.
func (r *reader) dropLacking(found []tree.ID, from int, p *path) []tree.ID {
	return found[:from+len(slices.DeleteFunc(found[from:], func(id tree.ID) bool { return !r.has(p, id) }))]
}

// progress has a bit for each hop of a sidePath that the next sibling may take, and one
// after those that tells whether the last sibling took the last hop.
type progress uint64

func (p *sidePath) advance(t *tree.Tree, sibling tree.ID, open progress) progress {
	next := open & progress(p.far)
	for i, hop := range p.hops {
		if open&(1<<i) != 0 && hop.Matches(t, sibling) {
			next |= 1 << (i + 1)
		}
	}
	return next
}

// findBeside goes through the later siblings once, for as long as a sidePath can match.
func (r *reader) findBeside(found []tree.ID, p *path, record tree.ID, onlyFirst bool) ([]tree.ID, error) {
	t, paths := r.tree, p.search.beside
	states := make([]progress, len(paths))
	for i := range paths {
		if paths[i].start.Matches(t, record) {
			states[i] = 1
		}
	}
	for id := t.Node(record).Next(); id != 0 && slices.Max(states) != 0 && (!onlyFirst || len(found) == 0); id = t.Node(id).Next() {
		if t.Node(id).Kind() != tree.Element {
			continue
		}
		start, arrived := len(found), 0
		for i := range paths {
			side := &paths[i]
			states[i] = side.advance(t, id, states[i])
			if states[i]>>len(side.hops) == 0 {
				continue
			}
			arrived++
			if side.rest == nil {
				found = append(found, id)
				continue
			}
			if err := r.visit(id); err != nil {
				return nil, err
			}
			found = side.rest.AppendAll(found, t, id)
		}
		if arrived > 1 {
			found = append(found[:start], inTreeOrder(t, id, found[start:])...)
		}
		found = r.dropLacking(found, start, p)
		if err := r.spend(1 + nodeSize*int64(len(found)-start)); err != nil {
			return nil, err
		}
	}
	return found, nil
}

// inTreeOrder returns some nodes of root's subtree, each once.
func inTreeOrder(t *tree.Tree, root tree.ID, ids []tree.ID) (ordered []tree.ID) {
	slices.Sort(ids)
	for id := root; id != 0; id = t.Following(id, root) {
		if _, ok := slices.BinarySearch(ids, id); ok {
			ordered = append(ordered, id)
		}
	}
	return ordered
}
