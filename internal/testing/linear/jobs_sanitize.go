package main

import (
	"bytes"

	"github.com/namu-html/namu/sanitize"
)

func init() {
	parsingJobs = append(parsingJobs,
		job{"sanitize", cost{400, 300}, func(in *input) error { return errorOf(in.limited(sanitize.UserContent()).HTML(string(in.page))) }},
		job{"sanitize-text", cost{400, 300}, func(in *input) error { return errorOf(in.limited(sanitize.TextOnly()).Text(string(in.page))) }},
		job{"sanitize-baseline", cost{1000, 700}, func(in *input) error { return errorOf(in.limited(sanitize.Baseline()).Page(string(in.page))) }},
		job{"sanitize-report", cost{1500, 1500}, func(in *input) error {
			_, _, err := in.limited(sanitize.UserContent()).Report(string(in.page))
			return err
		}},
		job{"sanitize-tree", cost{600, 500}, func(in *input) error {
			doc, err := sanitize.Baseline().Parse(bytes.NewReader(in.page), in.opts...)
			if err != nil {
				return err
			}
			return sanitize.UserContent().Clean(doc.Root())
		}},
	)
}

// limited gives a policy the limits that newInput gives a page which multiplies elements.
func (in *input) limited(p *sanitize.Policy) *sanitize.Policy {
	if in.doc != nil {
		return p
	}
	return sanitize.Must(p.With(sanitize.MaxNodes(len(in.page)), sanitize.MaxCloneBytes(16*len(in.page))))
}
