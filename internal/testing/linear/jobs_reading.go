package main

import (
	"io"
	"slices"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/render"
)

func init() {
	readingJobs = slices.Concat(renderJobs, readingJobs)
	exempt = append(exempt,
		"long-base/markdown-each", "long-base/view-each", "long-base/exclude", // each link repeats the base
		"deep-listings/tables", "long-header/tables", // each table or slot repeats the text
	)
}

var (
	innermost = namu.MustCompile("body :not(:has(> *))")
	unwanted  = render.Exclude(namu.MustCompile("nav *, .ad, :has(> aside)"))
)

var renderJobs = []job{
	{"text-each", cost{400, 100}, onInnermost(func(n namu.Node) error { return render.WriteText(io.Discard, n) })},
	{"markdown-each", cost{500, 250}, onInnermost(func(n namu.Node) error { return render.WriteMarkdown(io.Discard, n) })},
	{"view-each", cost{500, 600}, onInnermost(func(n namu.Node) error { return render.WriteView(io.Discard, n) })},
	{"exclude", cost{600, 200}, func(in *input) error { return render.WriteMarkdown(io.Discard, in.doc.Root(), unwanted) }},
}

// onInnermost makes a call for each element that holds no other, as a loop over matches would.
func onInnermost(call func(namu.Node) error) func(*input) error {
	return func(in *input) error {
		for n := range in.doc.Root().QueryAll(innermost) {
			if err := call(n); err != nil {
				return err
			}
		}
		return nil
	}
}
