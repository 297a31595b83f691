package main

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/namu-html/namu/internal/command/cli"
	"github.com/namu-html/namu/internal/testing/shapes"
)

// shapeJobs are too slow to run on every shape, so they run where matches nest.
var shapeJobs = map[string][]job{
	"deep-div":  {selectText, selectJSON, convertParts, tableRecords},
	"deep-text": {selectText, convertParts},
}

var (
	selectText   = commandJob("select-text", "select --text *")
	selectJSON   = commandJob("select-json", "select --json *")
	convertParts = commandJob("parts", "markdown --select * --exclude b --format json")
)

// tableRecords has a page of its own, of the same size: half header and half rows.
var tableRecords = job{"command-records", cost{10_000, 1000}, func(in *input) error {
	page := shapes.Shape{Pattern: "<table><tr><th>{a-long-header}{<tr><td>cell}"}.Page(len(in.page))
	return commandJob("", "table --format records").run(&input{page: []byte(page)})
}}

// commandJob runs the command, which may refuse a page at one of its limits.
// Those allow any page to repeat 16 MiB, hence the ceiling.
func commandJob(name, args string) job {
	return job{"command-" + name, cost{10_000, 1000}, func(in *input) error {
		var messages strings.Builder
		status := cli.Run(strings.Fields(args), bytes.NewReader(in.page), io.Discard, &messages)
		if status == 2 && !strings.Contains(messages.String(), "limit") {
			return errors.New(messages.String())
		}
		return nil
	}}
}
