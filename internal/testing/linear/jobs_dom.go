package main

import (
	"errors"
	"io"
	"slices"

	"github.com/namu-html/namu"
)

func init() {
	readingJobs = slices.Concat(domJobs, readingJobs)
	// Each change to the options of a select that has a selectedcontent looks through that select.
	exempt = append(exempt, "select-deep-groups/rename", "select-nested/rename", "select-patched/rename")
}

var everyElement = namu.MustCompile("body *")

var domJobs = []job{
	{"write-checked", cost{400, 250}, func(in *input) error {
		if _, err := in.doc.WriteTo(io.Discard); !errors.Is(err, namu.ErrUnwritable) {
			return err
		}
		return nil
	}},
	{"deep-query", cost{150, 100}, func(in *input) error {
		for range in.doc.Root().DeepQueryAll(namu.MustCompile("[x] *, :not(.y)")) {
		}
		return nil
	}},
	{"equal", cost{200, 150}, func(in *input) error {
		if !in.doc.Root().IsEqualNode(in.doc.Root()) {
			return errors.New("the document differs from itself")
		}
		return nil
	}},
	{"wrap", cost{400, 300}, onEachElement(func(n namu.Node) {
		wrapper, _ := n.Document().CreateElement("noscript")
		_ = n.Wrap(wrapper)
	})},
	{"rename", cost{300, 150}, onEachElement(func(n namu.Node) { _ = n.Rename("noscript") })},
	{"move-into-previous", cost{800, 300}, onEachElement(func(n namu.Node) {
		if n.InsertAdjacentHTML(namu.BeforeBegin, "<div><svg></svg></div>") == nil {
			_ = n.PreviousSibling().FirstChild().AppendChild(n)
		}
	})},
}

// onEachElement changes a copy of the document. A change that is refused must be cheap too.
func onEachElement(change func(namu.Node)) func(*input) error {
	return func(in *input) error {
		for n := range in.doc.Clone().Root().QueryAll(everyElement) {
			change(n)
		}
		return nil
	}
}
