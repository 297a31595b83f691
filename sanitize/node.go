package sanitize

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/mutation"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser"
)

// Parse is [namu.Parse], but builds only what the policy allows, like a browser's
// parseHTML. With [namu.Context] it parses a fragment. The options for limits go
// before those of the policy. Hooks are an error, as they would see what is removed,
// and so is LosslessHTML of the result, which would write it.
func (p *Policy) Parse(r io.Reader, opts ...namu.Option) (*namu.Document, error) {
	m := p.newMender()
	defer m.release()
	first, last := parser.AsOption[namu.Option](m.configure), parser.AsOption[namu.Option](refuseHooks)
	doc, err := namu.Parse(r, slices.Concat([]namu.Option{first}, opts, []namu.Option{last})...)
	if err != nil {
		return nil, err
	}
	t, _ := tree.Open(doc.Root())
	if err := m.finishTree(t); err != nil {
		return nil, public(err)
	}
	return doc, nil
}

func refuseHooks(c *parser.Config) {
	if c.OnClose != nil || c.OnScript != nil || c.OnReadyState != nil {
		c.Err = cmp.Or(c.Err, errors.New("a parse that sanitizes cannot have hooks"))
	}
}

// finishTree is for a tree that has been through the gate.
func (m *mender) finishTree(t *tree.Tree) error {
	if m.t = t; m.needsMending {
		m.mend(tree.Root)
	}
	return m.finish()
}

// SetHTML is [namu.Node.SetInnerHTML], but with only what the policy allows, like a
// browser's setHTML. It leaves a script element as it is, unless the policy is unsafe.
func (p *Policy) SetHTML(n namu.Node, markup string) error {
	t, id := tree.Open(n)
	if isScript(t, id) && !p.rules.unsafe {
		return nil
	}
	m := p.newMender()
	defer m.release()
	prepare := func(c *parser.Config) {
		// A noscript that stays must be parsed as the document will write it.
		if m.configure(c); p.dropsNoscript() && !p.rules.unsafe && !t.Node(id).Is(name.Noscript) {
			c.Scripting = p.rules.scripting
		}
	}
	return public(parser.Filter{Prepare: prepare, Finish: m.finishTree}.SetInnerHTML(t, id, markup))
}

func isScript(t *tree.Tree, id tree.ID) bool {
	n := t.Node(id)
	return n.Kind() == tree.Element && n.Name() == name.Script
}

// Clean takes all that the policy does not allow from inside a node, template
// contents and shadow trees included. The node itself and its attributes stay: to
// clean a whole document, pass its Root. A script is emptied.
//
// It fails for a node that can have no children, and when the document is full.
func (p *Policy) Clean(n namu.Node) error {
	t, id := tree.Open(n)
	if id == 0 || t.Node(id).Kind().IsLeaf() {
		return mutation.WrongKind(t, id, "an element, a fragment or a document")
	}
	if isScript(t, id) && !p.rules.unsafe {
		t.RemoveChildren(id)
		return nil
	}
	m := p.newMender()
	defer m.release()
	m.t, m.judges = t, true
	m.mend(id)
	if m.finish() != nil {
		return namu.ErrFull
	}
	return nil
}
