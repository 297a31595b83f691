// The frame runs the docs' Go excerpts, each with fresh values in the variables
// that they take as given.
package main

import (
	"bytes"
	"io"
	"log"
	"net/http"
	"net/url"
	"slices"

	"github.com/namu-html/namu"
)

var excerpts = map[string]func() error{}

var (
	page = []byte(`<!DOCTYPE html><title>Trees</title><time datetime=2026-04-05T09:00:00Z>Today</time>
<div class=product><h2>Pine</h2><a href=pine>next</a> <b class=price>12.5</b></div>
<table id=cart><tr><td><a href=oak>Oak</a></table><aside class=ad>Buy</aside><script>write()</script>`)
	links, ads = namu.MustCompile("a[href]"), namu.MustCompile(".ad")
	chunks     = slices.Chunk(page, 16)

	doc  *namu.Document
	resp *http.Response
)

func draw(*namu.Document) {}

func evaluate(string) string { return "<p>Written" }

func main() {
	for place, excerpt := range excerpts {
		var err error
		if doc, err = namu.ParseBytes(page); err != nil {
			log.Fatal(err)
		}
		resp = &http.Response{
			Header:  http.Header{"Content-Type": {"text/html; charset=utf-8"}},
			Body:    io.NopCloser(bytes.NewReader(page)),
			Request: &http.Request{URL: &url.URL{Scheme: "https", Host: "example.com"}},
		}
		if err := excerpt(); err != nil {
			log.Fatalf("%s: %v", place, err)
		}
	}
}
