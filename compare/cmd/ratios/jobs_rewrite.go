package main

import (
	"bytes"
	"io"

	"golang.org/x/net/html"

	"github.com/namu-html/namu/rewrite"
)

func init() {
	r := must(rewrite.New(rewrite.Element("a[href]", func(a *rewrite.Tag) error { return a.SetAttr("href", redirect+a.Attr("href")) })))
	rewriteNamu := func(page []byte) bool {
		check(r.Copy(io.Discard, bytes.NewReader(page)))
		return true
	}
	jobs = append(jobs, job{name: "Rewrite links", peerName: "x/net/html's tokenizer", namu: onBytes(rewriteNamu), peer: onBytes(rewritePeer)})
}

const redirect = "/out?to="

// rewritePeer copies all tokens but those of links as they are.
func rewritePeer(page []byte) bool {
	for z := html.NewTokenizer(bytes.NewReader(page)); z.Next() != html.ErrorToken; {
		raw := z.Raw()
		if !bytes.HasPrefix(raw, []byte("<a ")) {
			must(io.Discard.Write(raw))
			continue
		}
		link := z.Token()
		for i, attr := range link.Attr {
			if attr.Key == "href" {
				link.Attr[i].Val = redirect + attr.Val
			}
		}
		must(io.WriteString(io.Discard, link.String()))
	}
	return true
}
