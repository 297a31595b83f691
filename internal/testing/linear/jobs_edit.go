package main

import (
	"errors"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/command/edit"
)

func init() {
	parsingJobs = append(parsingJobs,
		job{"edit-attributes", cost{800, 800}, editing(edit.Request{Selector: "*", AddClasses: []string{"a"}, RemoveAttrs: []string{"a"}})},
		job{"edit-remove", cost{800, 800}, editing(edit.Request{Selector: "body :nth-child(2n)", Remove: true})},
	)
	exempt = append(exempt,
		// These take as many attempts as lossless writing allows.
		"near-adoption-wide/edit-attributes", "patch-in-order/edit-remove", "patch-reversed/edit-remove",
		// Each change to the options of a select that has a selectedcontent looks through that select.
		"select-copies/edit-remove", "select-late-copies/edit-remove", "select-selected/edit-remove",
	)
}

// editing runs an edit. A refusal must be cheap too.
func editing(r edit.Request) func(*input) error {
	return func(in *input) error {
		e, err := edit.New(&r, namu.MustCompile(r.Selector))
		options := in.with(namu.Positions())
		doc, parseErr := namu.ParseBytes(in.page, options...)
		if err != nil || parseErr != nil {
			return errors.Join(err, parseErr)
		}
		_, _, _ = e.Tree(edit.File{Doc: doc, Options: options})
		return nil
	}
}
