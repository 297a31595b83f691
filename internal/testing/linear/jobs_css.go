package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/render"
)

func init() {
	readingJobs = slices.Concat(styleJobs, selectorJobs, readingJobs)
}

// farReaching are rules that look at ancestors, siblings, descendants and inherited variables.
const farReaching = `:root{--f:none} *{float:var(--f)} :not(body) :not(html)>*{position:static} body~* *,:empty~*{float:none}
	:has(wbr),:nth-child(2n),:nth-last-of-type(3){visibility:visible} *::after{content:""}`

// growingSheet returns a sheet of about some size, with more of each kind of thing the larger it is.
func growingSheet(size int) string {
	var css strings.Builder
	for i := 0; css.Len() < size; i++ {
		fmt.Fprintf(&css, `@layer a%d.b{.c%[1]d .z,#c%[1]d{display:none;@media(width>0){&>.d%[1]d{--e%[1]d:0}}}}`, i)
	}
	return css.String() + farReaching
}

// withSheet runs a job on a copy of the document that has a style element as long as the page.
func withSheet(run func(*namu.Document) error) func(*input) error {
	return func(in *input) error {
		doc := in.doc.Clone()
		if err := doc.Head().InsertAdjacentHTML(namu.BeforeEnd, "<style>"+growingSheet(len(in.page))+"</style>"); err != nil {
			return err
		}
		return run(doc)
	}
}

var leaves = namu.MustCompile("body :not(:has(*))")

var styleJobs = []job{
	{"sheets", cost{1500, 600}, withSheet(func(doc *namu.Document) error {
		return render.WriteInnerText(io.Discard, doc.Root())
	})},
	{"sheets-per-match", cost{1500, 600}, withSheet(func(doc *namu.Document) error {
		for n := range doc.Root().QueryAll(leaves) {
			render.InnerText(n)
		}
		return nil
	})},
}

var (
	positions = namu.MustCompile(":nth-child(2n), :nth-of-type(3n)")
	patterns  = namu.MustCompile(`:matches(^(..)*x$)`)
)

var selectorJobs = []job{
	{"positions-in-hook", cost{800, 500}, func(in *input) error {
		return errorOf(namu.ParseBytes(in.page, in.with(namu.OnClose(func(n namu.Node) error {
			n.Matches(positions)
			return nil
		}))...))
	}},
	{"nested-patterns", cost{800, 200}, func(in *input) error {
		for range in.doc.Root().QueryAll(patterns) {
		}
		return nil
	}},
}
