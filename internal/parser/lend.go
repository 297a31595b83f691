package parser

import (
	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Lend is Text for a caller that is done with the tree when use returns. The tree
// stays in scratch memory and is not settled, so nothing is copied or renumbered.
// No string from it may outlive the call.
func (p *Parser) Lend(text string, use func(*tree.Tree) error) error {
	p.in.raw, p.in.ended, p.isText, p.Encoding = unsafeview.Bytes(text), true, true, charset.UTF8
	if err := p.advance(); err != nil {
		return err
	}
	if p.Positions {
		p.in.describe(&p.tree.Origin)
	}
	return use(p.tree)
}

// AsOption lets a public package set what no option does:
// parser.AsOption[namu.Option](set). The argument of a namu.Option is a Parser.
func AsOption[O ~func(*C), C any](set func(*Config)) O {
	return func(c *C) { set(&unsafeview.Cast[Parser](c).Config) }
}
