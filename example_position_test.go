package namu_test

import (
	"fmt"
	"log"

	"github.com/namu-html/namu"
)

func ExampleNode_Span() {
	const page = "<ul>\n  <li class=wet>milk\n</ul>"
	doc, err := namu.ParseString(page, namu.Positions())
	if err != nil {
		log.Fatal(err)
	}
	item := doc.Root().Query(namu.MustCompile("li"))
	span := item.Span()
	fmt.Printf("%v %q\n", span.Start, page[span.Start.Offset:span.End.Offset])

	_, value := item.AttrSpans("class")
	fmt.Println("class at", value.Start, "end tag implied:", item.EndTagSpan().IsZero())
	// Output:
	// 2:3 "<li class=wet>milk\n"
	// class at 2:13 end tag implied: true
}

func ExampleDocument_Errors() {
	doc, err := namu.ParseString("<body><div id=a>hi</body>", namu.Errors(), namu.IgnoreErrors("missing-doctype"))
	if err != nil {
		log.Fatal(err)
	}
	found, _ := doc.Errors()
	for _, e := range found {
		fmt.Println(e)
	}
	// Output: 1:7: <div> is never closed; </body> at 1:19 ends it [unclosed-element]
}
