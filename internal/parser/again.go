package parser

import (
	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/treebuilder"
)

// settings returns what a tree must remember of the Config.
func (p *Parser) settings() tree.Settings {
	s := tree.Settings{
		Given: p.given(), AsDeclared: p.AsDeclared, IsText: p.isText,
		ShadowRoots: p.ShadowRoots, Srcdoc: p.Srcdoc, HasHooks: p.hasHooks(), Filtered: p.Policy != nil,
		MaxInput: p.MaxInput, MaxNodes: p.Limits.Nodes, MaxCloneBytes: p.Limits.CloneBytes, MaxDepth: p.Limits.Depth,
	}
	if p.Context != nil && p.Context != AnyContext {
		s.ContextNS, s.Context = p.Context.NS, p.Context.Name
	}
	return s
}

// like returns a parser with the scripting and the limits that t was parsed with.
func like(t *tree.Tree) *Parser {
	p, s := New(), &t.Origin.Settings
	p.Scripting, p.MaxInput = t.Scripting, s.MaxInput
	p.Limits = treebuilder.Limits{Nodes: s.MaxNodes, CloneBytes: s.MaxCloneBytes, Depth: s.MaxDepth}
	return p
}

// Again parses raw with the options that t was parsed with, hooks and errors
// aside. It lends the tree to use: neither that nor its strings may be kept.
//
// For t's own input it makes the same IDs, unless t was looked at while it was
// being parsed.
func Again(t *tree.Tree, raw []byte, positions bool, use func(*tree.Tree) error) error {
	p, s := like(t), &t.Origin.Settings
	defer p.Release()
	p.Encoding, p.AsDeclared, p.isText = s.Given, s.AsDeclared, s.IsText
	p.ShadowRoots, p.Positions = s.ShadowRoots, positions
	return p.lend(t, raw, use)
}

// lend parses raw as a document or fragment like t, in scratch memory.
func (p *Parser) lend(t *tree.Tree, raw []byte, use func(*tree.Tree) error) error {
	s := &t.Origin.Settings
	p.Srcdoc = s.Srcdoc
	if s.ContextNS != tree.NoNamespace {
		p.Context = contextFor(s.ContextNS, s.Context)
	} else if t.Node(tree.Root).Kind() == tree.Fragment {
		p.Context = AnyContext
	}
	p.in.raw = raw
	if err := p.finish(); err != nil {
		return err
	}
	p.in.describe(&p.tree.Origin)
	return use(p.tree)
}

// Back is Again for the markup that t is written as. That is text, has the
// shadow roots of t, and may be larger than t's limits allow an input to be.
func Back(t *tree.Tree, markup string, use func(*tree.Tree) error) error {
	p, s := New(), &t.Origin.Settings
	defer p.Release()
	p.Encoding, p.isText, p.MaxInput = charset.UTF8, true, tree.MaxText-1
	p.Scripting, p.ShadowRoots = t.Scripting, s.ShadowRoots || t.HasShadowRoot()
	return p.lend(t, unsafeview.Bytes(markup), use)
}
