package selector

import (
	"regexp"
	"regexp/syntax"
	"slices"

	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/tree"
)

// A patternRun runs a regular expression over the texts of all elements in one
// pass, where package regexp would read the text of nested ones again and again.
//
// Each open element has the set of the automaton's states that its text so far
// leads to. Elements whose sets come to be equal stay so, and are joined into a
// group. So a character costs one step for each different set, however deep it lies.
type patternRun struct {
	program *syntax.Prog
	groups  []*stateGroup // those that have not matched and are not joined to another
	seen    []bool        // by state
	reached []uint32
	byState map[string]*stateGroup
}

type stateGroup struct {
	states  []uint32 // in order; those that wait before the next character
	last    rune     // the character before, or -1 at the start of the text
	matched bool
	members int         // open elements
	joined  *stateGroup // the group that stands for this one
}

func (g *stateGroup) leader() *stateGroup {
	for ; g.joined != nil; g = g.joined {
		if g.joined.joined != nil {
			g.joined = g.joined.joined
		}
	}
	return g
}

// matchAll judges every node.
func matchAll(t *tree.Tree, pattern *regexp.Regexp, known *table) {
	// Neither can fail: regexp.Compile has done the same.
	parsed, _ := syntax.Parse(pattern.String(), syntax.Perl)
	program, _ := syntax.Compile(parsed.Simplify())
	run := patternRun{program: program, seen: make([]bool, len(program.Inst)), byState: map[string]*stateGroup{}}
	var open []*stateGroup
	visitAll(t, func(id tree.ID) bool {
		if t.Node(id).Kind() == tree.Text {
			for _, r := range t.Data(id) {
				run.step(r)
			}
		} else {
			open = append(open, run.start())
		}
		return true
	}, func(id tree.ID) {
		if t.Node(id).Kind() != tree.Text {
			g := open[len(open)-1].leader()
			open, g.members = open[:len(open)-1], g.members-1
			known.set(id, verdictOf(g.matched || run.reach(g, -1)))
		}
	})
}

// start returns the group for an element whose text begins here.
func (run *patternRun) start() *stateGroup {
	if n := len(run.groups); n == 0 || run.groups[n-1].last >= 0 {
		run.groups = append(run.groups, &stateGroup{last: -1})
	}
	g := run.groups[len(run.groups)-1]
	g.members++
	return g
}

// reach lists the states that read a character which a group can come to before
// next, and reports whether it comes to a match. A match may start anywhere.
func (run *patternRun) reach(g *stateGroup, next rune) (matched bool) {
	clear(run.seen)
	context := syntax.EmptyOpContext(g.last, next)
	var room [32]uint32
	pending := append(append(room[:0], g.states...), uint32(run.program.Start))
	run.reached = run.reached[:0]
	for len(pending) > 0 {
		state := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if run.seen[state] {
			continue
		}
		run.seen[state] = true
		switch inst := &run.program.Inst[state]; inst.Op {
		case syntax.InstMatch:
			return true
		case syntax.InstFail:
		case syntax.InstAlt, syntax.InstAltMatch:
			pending = append(pending, inst.Out, inst.Arg)
		case syntax.InstCapture, syntax.InstNop:
			pending = append(pending, inst.Out)
		case syntax.InstEmptyWidth:
			if syntax.EmptyOp(inst.Arg)&^context == 0 {
				pending = append(pending, inst.Out)
			}
		default:
			run.reached = append(run.reached, state)
		}
	}
	return false
}

// step takes all groups past a character.
func (run *patternRun) step(r rune) {
	several, kept := len(run.groups) > 1, run.groups[:0]
	for _, g := range run.groups {
		if g.members == 0 {
			continue
		}
		g.matched = run.reach(g, r)
		if g.matched {
			continue
		}
		g.states, g.last = g.states[:0], r
		for _, state := range run.reached {
			if inst := &run.program.Inst[state]; inst.MatchRune(r) {
				g.states = append(g.states, inst.Out)
			}
		}
		if !several || !run.join(g) {
			kept = append(kept, g)
		}
	}
	run.groups = kept
	if several {
		clear(run.byState)
	}
}

// join reports whether a group that has taken this step has the same states, and joins it.
func (run *patternRun) join(g *stateGroup) bool {
	slices.Sort(g.states)
	g.states = slices.Compact(g.states)
	key := unsafeview.AsBytes(g.states)
	g.joined = run.byState[string(key)]
	if g.joined == nil {
		run.byState[string(key)] = g
		return false
	}
	g.joined.members += g.members
	return true
}
