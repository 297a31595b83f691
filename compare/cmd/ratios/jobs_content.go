package main

import (
	"bytes"
	"io"

	readability "codeberg.org/readeck/go-readability/v2"

	"github.com/namu-html/namu/extract"
	"github.com/namu-html/namu/render"
)

func init() {
	jobs = append(jobs, job{name: "Parse, main content, text", peerName: "go-readability", namu: onBytes(mainTextNamu), peer: onBytes(mainTextPeer)})
}

func mainTextNamu(page []byte) string {
	article := must(extract.Main(parseNamu(page)))
	check(render.WriteText(io.Discard, article.Content))
	return article.Title
}

// mainTextPeer takes an error for a page on which the peer finds nothing.
func mainTextPeer(page []byte) string {
	article, err := readability.FromReader(bytes.NewReader(page), nil)
	if err != nil || article.RenderText(io.Discard) != nil {
		return ""
	}
	return article.Title()
}
