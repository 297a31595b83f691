package main

import (
	"bytes"
	"io"
	"log"
	"slices"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/token"
)

// side prepares for a job, off the clock, and returns the work for one page.
type side func(pages [][]byte) func(page int)

type job struct {
	name, peerName string
	namu, peer     side
	input          [][]byte // in place of the pages
}

const (
	xnet      = "x/net/html"
	plainNamu = "namu's Parse"
)

var jobs = []job{
	{name: "Parse", peerName: xnet, namu: onBytes(parseNamu), peer: onBytes(parsePeer)},
	{name: "Parse and read everything", peerName: xnet, namu: onBytes(readNamu), peer: onBytes(readPeer)},
	{name: "Tokenize", peerName: xnet, namu: onBytes(tokenizeNamu), peer: onBytes(tokenizePeer)},
	{name: "Six selectors", peerName: "cascadia", namu: onTrees(parseNamu, selectNamu), peer: onTrees(parsePeer, selectPeer)},
	{name: "Serialize", peerName: xnet, namu: onTrees(parseNamu, writeNamu), peer: onTrees(parsePeer, writePeer)},
	{name: "100-byte fragment", peerName: xnet, namu: onBytes(fragmentNamu), peer: onBytes(fragmentPeer), input: fragments},
	{name: "4 KB chunks", peerName: plainNamu, namu: onBytes(parseChunks), peer: onBytes(parseNamu)},
	{name: "Positions and errors", peerName: plainNamu, namu: onBytes(parseChecking), peer: onBytes(parseNamu)},
}

func onBytes[R any](work func([]byte) R) side {
	return func(pages [][]byte) func(int) { return func(i int) { work(pages[i]) } }
}

func onTrees[T any](parse func([]byte) T, work func(T) int) side {
	return func(pages [][]byte) func(int) {
		trees := make([]T, len(pages))
		for i, page := range pages {
			trees[i] = parse(page)
		}
		return func(i int) { work(trees[i]) }
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func parseNamu(page []byte) *namu.Document { return must(namu.ParseBytes(page)) }

func parseChecking(page []byte) *namu.Document { return must(namu.ParseBytes(page, namu.Errors())) }

func parseChunks(page []byte) *namu.Document {
	p := namu.NewParser()
	for chunk := range slices.Chunk(page, 4096) {
		must(p.Write(chunk))
	}
	check(p.Close())
	return p.Document()
}

// parsePeer matches namu's default, in which noscript holds elements. Unlike
// namu, it neither sniffs nor validates the encoding.
func parsePeer(page []byte) *html.Node {
	return must(html.ParseWithOptions(bytes.NewReader(page), html.ParseOptionEnableScripting(false)))
}

func readNamu(page []byte) (total int) {
	for n := range parseNamu(page).Root().Descendants() {
		total += len(n.Data())
		for name, value := range n.Attrs() {
			total += len(name) + len(value)
		}
	}
	return total
}

func readPeer(page []byte) (total int) {
	for n := range parsePeer(page).Descendants() {
		total += len(n.Data)
		for _, attr := range n.Attr {
			total += len(attr.Key) + len(attr.Val)
		}
	}
	return total
}

func tokenizeNamu(page []byte) (count int) {
	for _, err := range token.FromBytes(page).All() {
		check(err)
		count++
	}
	return count
}

func tokenizePeer(page []byte) (count int) {
	for z := html.NewTokenizer(bytes.NewReader(page)); z.Next() != html.ErrorToken; {
		count++
	}
	return count
}

var (
	namuSelectors = compile(namu.MustCompile, "div:has(> img)")
	peerSelectors = compile(cascadia.MustCompile, "div:haschild(img)")
)

func compile[S any](compiler func(string) S, hasChild string) (compiled []S) {
	for _, css := range []string{"a[href]", "div p", "ul > li:nth-child(2n+1)", ".content", "#main", hasChild} {
		compiled = append(compiled, compiler(css))
	}
	return compiled
}

func selectNamu(doc *namu.Document) (tally int) {
	for _, selector := range namuSelectors {
		for range doc.Root().QueryAll(selector) {
			tally++
		}
	}
	return tally
}

func selectPeer(root *html.Node) (tally int) {
	for _, selector := range peerSelectors {
		tally += len(cascadia.QueryAll(root, selector))
	}
	return tally
}

var output bytes.Buffer

func emptied() io.Writer {
	output.Reset()
	return &output
}

func writeNamu(doc *namu.Document) int {
	check(doc.Root().WriteHTML(emptied()))
	return output.Len()
}

func writePeer(root *html.Node) int {
	check(html.Render(emptied(), root))
	return output.Len()
}

var (
	fragments = slices.Repeat([][]byte{
		[]byte(`<p class="note">See <a href="/docs/start">the guide</a> for <b>more</b> on tides &amp; currents.</p>`),
	}, 50_000)
	namuBody = namu.Context("body")
	peerBody = &html.Node{Type: html.ElementNode, Data: "body", DataAtom: atom.Body}
)

func fragmentNamu(markup []byte) *namu.Document { return must(namu.ParseBytes(markup, namuBody)) }

func fragmentPeer(markup []byte) []*html.Node {
	return must(html.ParseFragment(bytes.NewReader(markup), peerBody))
}
