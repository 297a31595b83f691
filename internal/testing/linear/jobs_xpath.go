package main

import (
	"errors"
	"slices"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/extract"
	"github.com/namu-html/namu/xpath"
)

func init() { readingJobs = slices.Concat(xpathJobs, extractJobs, readingJobs) }

// evaluating returns a job that evaluates each expression once.
func evaluating(name string, expressions ...string) job {
	return job{name, cost{500, 300}, func(in *input) error {
		for _, source := range expressions {
			if _, err := xpath.MustCompile(source).Query(in.doc.Root()); err != nil {
				return err
			}
		}
		return nil
	}}
}

var xpathJobs = []job{
	evaluating("xpath-positions", "//*[last()]/..", "//*[position() = last() - 1]/..", "(//* | //text())[last()]", "//*[count(../*) > 1]/.."),
	evaluating("xpath-siblings", "//*/following-sibling::none[1]", "//*/preceding-sibling::*[last()]", "//*[count(preceding-sibling::*) = 7]/..",
		"//*/following-sibling::*[position() > 1]", "//*[following-sibling::*/none]"),
	evaluating("xpath-order", "//*/following::*[2]", "//*/preceding::*[1]", "//*/following::*/preceding::*", "//*[(preceding::*)[last()]/@none]"),
	evaluating("xpath-depth", "//*[ancestor::none]", "//*/ancestor::*[last()]", "//*[.//none]", "//*//*/ancestor::*", "//*[(.//*)[last()]/@none]"),
	evaluating("xpath-values", "//*[. = 'none']", "//*[name() = //@*]/..", "(//@*)[//text() = //@*]", "//*[lang('none')]"),
	{"xpath-each", cost{250, 50}, func(in *input) error {
		next := xpath.MustCompile("following-sibling::node()[1] | .//node()")
		for n := range in.doc.Root().Descendants() {
			if n.Kind() == namu.ProcessingInstructionNode { // node() passes over these, so each would walk the whole run
				continue
			}
			if _, err := next.Query(n); err != nil {
				return err
			}
		}
		return nil
	}},
	{"xpath-and-edit", cost{800, 3000}, func(in *input) error {
		doc, near := in.doc.Clone(), xpath.MustCompile("following-sibling::node()[1] | node()[1]")
		for n := range doc.Root().QueryAll(namu.MustCompile("body > *")) {
			comment, err := doc.CreateComment("")
			if err == nil && n.PrependChild(comment) == nil {
				_, err = near.QueryAll(n)
			}
			if err != nil {
				return err
			}
		}
		return nil
	}},
}

const address = "https://example.com/a/"

var extractJobs = []job{
	{"records-each", cost{500, 500}, func(in *input) error {
		recipe, err := extract.NewRecipe("", extract.Field{Name: "url", Path: "@href"}, extract.Field{Name: "next", Path: "+ *@id"})
		if err != nil {
			return err
		}
		for n := range in.doc.Root().QueryAll(namu.MustCompile("body *")) {
			if err := lastError(recipe.Records(n, extract.Absolute(address))); err != nil && !errors.Is(err, extract.ErrURLTooLong) {
				return err
			}
		}
		return nil
	}},
	{"urls", cost{300, 300}, func(in *input) error {
		doc := in.doc.Clone()
		base, err := extract.NewBase(doc, "")
		if err != nil {
			return err
		}
		if err := base.Rewrite(doc.Root(), func(link extract.Link) string { return "/" + link.Ref }); !errors.Is(err, extract.ErrURLTooLong) {
			return err
		}
		return nil
	}},
}
