package main

import (
	"slices"

	"github.com/namu-html/namu/extract"
)

func init() { readingJobs = slices.Concat(contentJobs, readingJobs) }

var contentJobs = []job{
	{"main", cost{400, 600}, func(in *input) error { return errorOf(extract.Main(in.doc, extract.Comments())) }},
}
