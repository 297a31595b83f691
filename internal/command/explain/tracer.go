package explain

import (
	"cmp"

	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
	"github.com/namu-html/namu/internal/parser/treebuilder"
)

// tracer gathers what the builder tells it into steps.
type tracer struct {
	source string
	visit  func(step *Step, end int) error
	budget int // the changes that are left
	err    error

	builder *treebuilder.Builder
	tree    *tree.Tree
	probe   probe
	placed  []bool // by node that has a label: whether it has ever been in a parent

	clipped map[tree.ID]bool // texts so long that their labels no longer change

	// The step under way. A run of text may take several tokens.
	step         *Step
	token        tokenizer.Token // as it came: the rules rewrite theirs
	start        int             // of its source
	events       []event
	rules        string
	firstRules   string
	skipsNewline bool
	before       []Element // the active formatting elements

	textState tokenizer.State // that the latest tag left the tokenizer in
	lastState string
	adopted   tree.ID // the furthest block, during a round of the adoption agency
}

func (tr *tracer) Start(b *treebuilder.Builder, t *tree.Tree) {
	tr.builder, tr.tree, tr.placed = b, t, []bool{false}
}

func (tr *tracer) Token(t *tokenizer.Token) {
	if tr.step != nil && t.Kind == tokenizer.Text {
		tr.token.Raw.End = t.Raw.End
		return
	}
	if tr.step != nil {
		tr.finishStep()
	}
	tr.step, tr.token, tr.events = new(Step), *t, tr.events[:0]
	tr.rules, tr.firstRules = tr.builder.Mode(), tr.builder.Mode()
	tr.probe.foreign, tr.skipsNewline = tr.builder.InForeignContent(), tr.builder.SkipsNewline()
	tr.labelNewNodes(0)
}

func (tr *tracer) TokenDone() {
	tr.labelNewNodes(0)
	if tr.token.Kind != tokenizer.Text {
		tr.finishStep()
	}
}

func (tr *tracer) finishStep() {
	step, end := tr.step, int(tr.token.Raw.End)
	if tr.step = nil; tr.err != nil {
		return
	}
	source := tr.source[tr.start:end]
	step.Kind, step.Token = tr.describeToken(source)
	if tr.token.Kind == tokenizer.EndTag && tr.textState != tokenizer.Data {
		step.States = tr.probe.rawEndTagStates(source, tr.lastState)
	} else {
		step.States = tr.probe.states(source, tr.textState)
	}
	if tr.token.Kind == tokenizer.StartTag || tr.token.Kind == tokenizer.EndTag {
		tr.textState = tr.builder.TokenizerState()
	}
	if tr.lastState = stateNames[tr.textState]; tr.token.Kind == tokenizer.Text && tr.textState == tokenizer.ScriptData {
		tr.lastState = step.States[len(step.States)-1].State
	}

	open, depth := tr.builder.OpenElements(listLimit)
	formatting, more := tr.builder.ActiveFormatting(listLimit)
	step.Mode, step.Depth, step.MoreFormatting = tr.builder.Mode(), depth, more
	step.Open, step.Formatting = tr.elements(open), tr.elements(formatting)
	step.Notes = tr.narrate(step)
	tr.start, tr.before = end, step.Formatting
	tr.err = tr.visit(step, end)
}

func (tr *tracer) elements(nodes []tree.ID) []Element {
	elements := make([]Element, len(nodes))
	for i, node := range nodes {
		if node != 0 {
			elements[i] = Element{node, tr.name(node)}
		}
	}
	return elements
}

func (tr *tracer) change(c Change) {
	if tr.budget--; tr.budget < 0 {
		tr.err = cmp.Or(tr.err, ErrTooMuch)
	}
	if tr.err == nil {
		tr.step.Changes = append(tr.step.Changes, c)
	}
}

// labelNewNodes also places those that came into the tree unannounced: contents,
// and the insides of a deep copy. The caller places the node that it names.
func (tr *tracer) labelNewNodes(except tree.ID) {
	for id := tree.ID(len(tr.placed)); int(id) < tr.tree.NodeCount(); id++ {
		tr.change(Change{Node: id, Label: tr.label(id)})
		parent, host := tr.tree.Node(id).Parent(), tr.tree.Host(id)
		tr.placed = append(tr.placed, parent != 0 && id != except)
		if tr.placed[id] {
			tr.change(Change{Node: id, Parent: parent})
		} else if host != 0 {
			first := tr.tree.Node(host).First()
			if first > id { // in a deep copy, which has yet to place it
				first = 0
			}
			tr.change(Change{Node: id, Parent: host, Before: first})
		}
	}
}

func (tr *tracer) record(what happening, node tree.ID) {
	if n := tr.tree.Node(node); tr.err == nil {
		tr.events = append(tr.events, event{what, tr.rules, node, n.Parent(), n.Next()})
	}
}

func (tr *tracer) Rules(name string) { tr.rules = name }

func (tr *tracer) Moved(node tree.ID) {
	tr.labelNewNodes(node)
	n, at := tr.tree.Node(node), tr.tree.Position(node)
	tr.change(Change{Node: node, Parent: n.Parent(), Before: n.Next()})
	isNew := !tr.placed[node]
	tr.placed[node] = tr.placed[node] || n.Parent() != 0
	switch {
	case tr.adopted != 0:
		tr.movedInAdoption(node, isNew)
	case at.Flags == 0: // a deep copy gets its positions last
		if n.Parent() != 0 {
			tr.record(mirrored, n.Parent())
		}
	case n.Parent() == 0:
		tr.record(removed, node)
	case at.Flags&tree.Copied != 0:
		tr.record(reopened, node)
	default:
		tr.record(added, node)
	}
}

func (tr *tracer) movedInAdoption(node tree.ID, isNew bool) {
	switch parent := tr.tree.Node(node).Parent(); {
	case parent == tr.adopted:
		tr.record(wrapped, node)
		tr.adopted = 0
	case parent != 0 && (isNew || node == tr.adopted):
		tr.record(moved, node)
	}
}

func (tr *tracer) Grew(node tree.ID) {
	if !tr.clipped[node] {
		tr.change(Change{Node: node, Label: tr.label(node)})
		tr.clipped[node] = Clip(tr.tree.Data(node), 8*detailLimit) != tr.tree.Data(node)
	}
	tr.record(grew, node)
}

func (tr *tracer) Closed(element tree.ID) {
	if tr.adopted != 0 {
		tr.record(cutShort, element)
	} else {
		tr.record(closed, element)
	}
}

func (tr *tracer) Adopting(formatting, furthestBlock tree.ID) {
	tr.events = append(tr.events, event{what: adopting, rules: tr.rules, node: furthestBlock, parent: formatting})
	tr.adopted = furthestBlock
}
