package namu_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/namu-html/namu"
)

func ExampleNode_QueryAll() {
	doc, err := namu.ParseString(`<table>
		<tr><th>Tree<th>Height
		<tr><td><a href=/oak>Oak</a><td>30 m</tr>
		<tr><td><a href=/yew>Yew</a><td>20 m</tr>
	</table>`)
	if err != nil {
		log.Fatal(err)
	}
	rows, link, height := namu.MustCompile("tr:has(> td)"), namu.MustCompile("a"), namu.MustCompile("td:last-child")
	for row := range doc.Root().QueryAll(rows) {
		fmt.Println(row.Query(link).Attr("href"), row.Query(height).TextContent())
	}
	// Output:
	// /oak 30 m
	// /yew 20 m
}

func ExampleNode_QuerySelector() {
	doc, err := namu.ParseString(`<dl><dt>Weight<dd>2 kg<dt>Price<dd>€12</dl>`)
	if err != nil {
		log.Fatal(err)
	}
	price, err := doc.Root().QuerySelector(`dt:contains("price") + dd`)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(price.TextContent())
	// Output: €12
}

func ExampleNode_Closest() {
	doc, err := namu.ParseString(`<article id=oak class=sold><p><a href=/buy>Buy</a></article>`)
	if err != nil {
		log.Fatal(err)
	}
	article := doc.Root().Query(namu.MustCompile("a")).Closest(namu.MustCompile("article"))
	fmt.Println(article.Attr("id"), article.Matches(namu.MustCompile(".sold")))
	// Output: oak true
}

func ExampleSelectorError() {
	_, err := namu.Compile("ul > li:frist-child")
	if bad, ok := errors.AsType[*namu.SelectorError](err); ok {
		fmt.Printf("%s\n%*s %s\n", bad.Selector, bad.Column(), "^", bad.Reason)
	}
	// Output:
	// ul > li:frist-child
	//        ^ unknown pseudo-class ":frist-child"
}
