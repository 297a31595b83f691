package main

import (
	"bytes"
	"errors"
	"io"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/rewrite"
)

func init() {
	parsingJobs = append(parsingJobs,
		job{"rewrite", cost{600, 400}, rewriting(
			rewrite.Element("div *, * + b", func(t *rewrite.Tag) error { return t.SetAttr("id", t.Attr("a")) }),
			rewrite.Element("span", (*rewrite.Tag).Unwrap),
			rewrite.Text("p", func(c *rewrite.Content) error { return c.SetData(c.Data() + ".") }),
		)},
		job{"rewrite-subtrees", cost{1000, 800}, rewriting(rewrite.Subtree("div, p, li", func(namu.Node) error { return nil }))},
	)
}

// rewriting lets a stream end at its limits, which are lower than a tree's.
func rewriting(rules ...rewrite.Rule) func(*input) error {
	r, err := rewrite.New(rules...)
	return func(in *input) error {
		if err != nil {
			return err
		}
		if in.doc == nil {
			return nil // a stream has no option that takes away the allowance for small pages
		}
		err := r.Copy(io.Discard, bytes.NewReader(in.page), rewrite.MaxDepth(len(in.page)), rewrite.OnRepair(func(rewrite.Repair) error { return nil }))
		if errors.Is(err, rewrite.ErrEncoding) {
			return nil
		}
		return err
	}
}
