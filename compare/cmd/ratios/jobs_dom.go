package main

import (
	"bytes"
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/nethtml"
)

func init() {
	jobs = append(jobs,
		job{name: "Parse from a reader", peerName: xnet, namu: onBytes(parseReader), peer: onBytes(parsePeer)},
		job{name: "Parse with Reuse", peerName: plainNamu, namu: onBytes(parseReusing), peer: onBytes(parseReader)},
		job{name: "nethtml.Parse", peerName: xnet, namu: onBytes(parseToPeer), peer: onBytes(parsePeer)},
		job{name: "Walk by links", peerName: xnet, namu: onTrees(parseNamu, walkNamu), peer: onTrees(parsePeer, walkPeer)},
		job{name: "Write a checked document", peerName: xnet, namu: onTrees(parseNamu, writeChecked), peer: onTrees(parsePeer, writePeer)},
		job{name: "Build node by node", peerName: xnet, namu: onBytes(buildNamu), peer: onBytes(buildPeer), input: lists},
	)
}

func parseReader(page []byte) *namu.Document { return must(namu.Parse(bytes.NewReader(page))) }

var lastDocument *namu.Document

func parseReusing(page []byte) *namu.Document {
	lastDocument = must(namu.Parse(bytes.NewReader(page), namu.Reuse(lastDocument)))
	return lastDocument
}

func parseToPeer(page []byte) *html.Node { return must(nethtml.Parse(bytes.NewReader(page))) }

func writeChecked(doc *namu.Document) int { return int(must(doc.WriteTo(emptied()))) }

func walkNamu(doc *namu.Document) int { return countLinks(doc.Root()) }

func countLinks(n namu.Node) (count int) {
	if n.Kind() == namu.ElementNode && n.Name() == "a" {
		count += len(n.Attr("href"))
	}
	for child := n.FirstChild(); !child.IsZero(); child = child.NextSibling() {
		count += countLinks(child)
	}
	return count
}

func walkPeer(n *html.Node) (count int) {
	if n.Type == html.ElementNode && n.Data == "a" {
		for _, attr := range n.Attr {
			if attr.Key == "href" {
				count += len(attr.Val)
			}
		}
	}
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		count += walkPeer(child)
	}
	return count
}

// Each "page" is the markup that the list would be written as.
const listItem = `<li class="item"><a href="/docs/start">the guide</a></li>`

var lists = slices.Repeat([][]byte{bytes.Repeat([]byte(listItem), 1000)}, 100)

func buildNamu(list []byte) *namu.Document {
	doc := must(namu.ParseFragment("<ul>"))
	ul := doc.Root().FirstChild()
	for range len(list) / len(listItem) {
		li, a := must(doc.CreateElement("li")), must(doc.CreateElement("a"))
		check(li.SetAttr("class", "item"))
		check(a.SetAttr("href", "/docs/start"))
		check(a.AppendChild(doc.CreateTextNode("the guide")))
		check(li.AppendChild(a))
		check(ul.AppendChild(li))
	}
	return doc
}

func buildPeer(list []byte) *html.Node {
	ul := &html.Node{Type: html.ElementNode, Data: "ul", DataAtom: atom.Ul}
	for range len(list) / len(listItem) {
		li := &html.Node{Type: html.ElementNode, Data: "li", DataAtom: atom.Li, Attr: []html.Attribute{{Key: "class", Val: "item"}}}
		a := &html.Node{Type: html.ElementNode, Data: "a", DataAtom: atom.A, Attr: []html.Attribute{{Key: "href", Val: "/docs/start"}}}
		a.AppendChild(&html.Node{Type: html.TextNode, Data: "the guide"})
		li.AppendChild(a)
		ul.AppendChild(li)
	}
	return ul
}
