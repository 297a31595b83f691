package main

import (
	"bytes"
	"io"
	"strings"

	htmltomarkdown "github.com/JohannesKaufmann/html-to-markdown/v2"
	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/namu-html/namu/render"
)

const readingAddress = "https://example.com/"

func init() {
	text := func(opts ...render.Option) side {
		return onBytes(func(page []byte) error {
			check(render.WriteText(io.Discard, parseNamu(page).Body(), opts...))
			return nil
		})
	}
	markdown := func(opts ...render.Option) side {
		opts = append(opts, render.Absolute(readingAddress))
		return onBytes(func(page []byte) string { return must(render.Markdown(parseNamu(page).Body(), opts...)) })
	}
	const converterName = "html-to-markdown"
	jobs = append(jobs,
		job{name: "Parse and text", peerName: xnet, namu: text(), peer: onBytes(textNodesPeer)},
		job{name: "Text without sheets", peerName: xnet, namu: text(render.NoStyleSheets()), peer: onBytes(textNodesPeer)},
		job{name: "Parse and Markdown", peerName: converterName, namu: markdown(), peer: onBytes(markdownPeer)},
		job{name: "Markdown without sheets", peerName: converterName, namu: markdown(render.NoStyleSheets()), peer: onBytes(markdownPeer)},
	)
}

// textNodesPeer does the least that a text needs: it joins the text nodes outside scripts and styles.
func textNodesPeer(page []byte) string {
	var text strings.Builder
	for n := range parsePeer(page).Descendants() {
		if n.Type == html.TextNode && n.Parent.DataAtom != atom.Script && n.Parent.DataAtom != atom.Style {
			text.WriteString(n.Data)
		}
	}
	return text.String()
}

func markdownPeer(page []byte) []byte {
	return must(htmltomarkdown.ConvertReader(bytes.NewReader(page), converter.WithDomain(readingAddress)))
}
