package main

import (
	"bytes"
	"io"
	"iter"
	"slices"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/extract"
	"github.com/namu-html/namu/internal/command/explain"
	"github.com/namu-html/namu/nethtml"
	"github.com/namu-html/namu/render"
	"github.com/namu-html/namu/token"
	"github.com/namu-html/namu/xpath"
)

// input is a page, and the document made of it for the jobs that read one.
type input struct {
	page []byte
	opts []namu.Option
	doc  *namu.Document
}

func (in *input) with(opts ...namu.Option) []namu.Option { return slices.Concat(in.opts, opts) }

// job is something that users do with a page.
type job struct {
	name string
	// The ceiling is for each byte of the page.
	ceiling cost
	run     func(in *input) error
}

// parsingJobs need no document.
var parsingJobs = []job{
	{"parse", cost{300, 250}, func(in *input) error { return errorOf(namu.ParseBytes(in.page, in.opts...)) }},
	{"fragment", cost{300, 250}, func(in *input) error { return errorOf(namu.ParseFragment(string(in.page), in.opts...)) }},
	{"errors", cost{400, 700}, func(in *input) error {
		doc, err := namu.ParseBytes(in.page, in.with(namu.Errors(), namu.MaxErrors(len(in.page)/10))...)
		if err == nil {
			doc.Errors()
		}
		return err
	}},
	{"chunks", cost{600, 500}, func(in *input) error {
		p := namu.NewParser(in.with(namu.Errors(), namu.OnClose(func(namu.Node) error { return nil }))...)
		for chunk := range slices.Chunk(in.page, 1) {
			if _, err := p.Write(chunk); err != nil {
				return err
			}
		}
		return p.Close()
	}},
	{"tokens", cost{300, 100}, func(in *input) error {
		for t, err := range token.New(trickle{bytes.NewReader(in.page)}, token.MaxDepth(len(in.page))).All() {
			if err != nil {
				return err
			}
			t.Span()
		}
		return nil
	}},
}

// trickle reads a few bytes at a time.
type trickle struct{ io.Reader }

func (t trickle) Read(b []byte) (int, error) { return t.Reader.Read(b[:min(len(b), 7)]) }

var readingJobs = []job{
	{"positions", cost{500, 20}, func(in *input) error {
		for n := range in.doc.Root().Descendants() {
			n.Span()
		}
		return nil
	}},
	{"serialize", cost{80, 20}, func(in *input) error { return in.doc.Root().WriteHTML(io.Discard) }},
	{"clone", cost{60, 120}, func(in *input) error {
		in.doc.Clone().DocumentElement().Clone().Normalize()
		return nil
	}},
	{"select", cost{300, 50}, func(in *input) error {
		return errorOf(in.doc.Root().QuerySelectorAll(
			"x * *, x ~ *, :has(x), :has(~ x), :nth-last-of-type(2n), :lang(x), :checked, :disabled, [x] > *, :contains(needle)"))
	}},
	{"xpath", cost{200, 250}, func(in *input) error {
		return errorOf(xpath.MustCompile("//*[@a]/text() | //b").Evaluate(in.doc.Root()))
	}},
	{"nethtml", cost{100, 250}, func(in *input) error { return errorOf(nethtml.FromNode(nethtml.ToNode(in.doc.Root()))) }},
	{"text", cost{120, 40}, func(in *input) error { return render.WriteText(io.Discard, in.doc.Body()) }},
	{"markdown", cost{150, 200}, func(in *input) error { return render.WriteMarkdown(io.Discard, in.doc.Root()) }},
	{"view", cost{150, 300}, func(in *input) error { return render.WriteView(io.Discard, in.doc.Root()) }},
	{"pretty", cost{150, 40}, func(in *input) error { return render.WritePretty(io.Discard, in.doc.Root()) }},
	{"tables", cost{100, 250}, func(in *input) error { return errorOf(extract.Tables(in.doc.Root())) }},
	{"metadata", cost{20, 20}, func(in *input) error { return errorOf(extract.Meta(in.doc)) }},
	{"records", cost{60, 40}, func(in *input) error {
		recipe, err := extract.NewRecipe("body > *", extract.Field{Name: "link", Path: "a@href"})
		if err != nil {
			return err
		}
		return lastError(recipe.Records(in.doc.Root()))
	}},
	{"explain", cost{3000, 4000}, func(in *input) error {
		doc, err := namu.ParseBytes(in.page, in.with(explain.Options()...)...)
		if err != nil {
			return err
		}
		return explain.Steps(doc, true, func(*explain.Step) error { return nil })
	}},
	// This changes the document, so it comes last.
	{"lossless", cost{1000, 700}, func(in *input) error {
		last := in.doc.DocumentElement()
		for !last.LastElementChild().IsZero() {
			last = last.LastElementChild()
		}
		if err := last.SetAttr("id", "edited"); err != nil {
			return err
		}
		return errorOf(in.doc.LosslessHTML())
	}},
}

func errorOf[T any](_ T, err error) error { return err }

func lastError[T any](results iter.Seq2[T, error]) (err error) {
	for _, err = range results {
		if err != nil {
			break
		}
	}
	return err
}
