package main

import (
	"bytes"
	"slices"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"

	"github.com/namu-html/namu"
)

func init() {
	small := [][]byte{[]byte(`<p>Read <a href="/oak" class="more">about the oak</a>, which is <em>older</em> than the town hall.</p>`)}
	jobs = append(jobs,
		job{name: "Parse, edit every link, write losslessly", peerName: xnet, namu: onBytes(editLinks), peer: onBytes(editLinksPeer)},
		job{name: "The same on 100 bytes", peerName: xnet, namu: onBytes(editLinks), peer: onBytes(editLinksPeer), input: small},
		job{name: "Parse, edit one tag, write losslessly", peerName: plainNamu, namu: onBytes(editOneTag), peer: onBytes(parseNamu)},
		job{name: "Parse, remove one element, write losslessly", peerName: plainNamu, namu: onBytes(removeOneElement), peer: onBytes(parseNamu)},
	)
}

var (
	editedLinks     = namu.MustCompile("a[href]")
	editedLinksPeer = cascadia.MustCompile("a[href]")
)

func editLinks(page []byte) []byte {
	doc := must(namu.ParseBytes(page, namu.Positions()))
	for _, a := range slices.Collect(doc.Root().QueryAll(editedLinks)) {
		check(a.SetAttr("data-link", "1"))
	}
	return must(doc.LosslessHTML())
}

// editLinksPeer keeps nothing of the page's spelling, and does not check what it wrote.
func editLinksPeer(page []byte) []byte {
	doc := parsePeer(page)
	for _, a := range cascadia.QueryAll(doc, editedLinksPeer) {
		a.Attr = append(a.Attr, html.Attribute{Key: "data-link", Val: "1"})
	}
	out := bytes.NewBuffer(make([]byte, 0, len(page)))
	check(html.Render(out, doc))
	return out.Bytes()
}

func editOneTag(page []byte) []byte {
	doc := must(namu.ParseBytes(page, namu.Positions()))
	if a := doc.Root().Query(editedLinks); !a.IsZero() {
		check(a.SetAttr("data-link", "1"))
	}
	return must(doc.LosslessHTML())
}

func removeOneElement(page []byte) []byte {
	doc := must(namu.ParseBytes(page, namu.Positions()))
	doc.Root().Query(editedLinks).Remove()
	return must(doc.LosslessHTML())
}
