package namu_test

import (
	"errors"
	"fmt"
	"log"
	"strings"

	"github.com/namu-html/namu"
)

func Example() {
	page := strings.NewReader(`<ul><li><a href=/oak>Oak</a><li><a href=/pine>Pine</a>`)
	doc, err := namu.Parse(page)
	if err != nil {
		log.Fatal(err)
	}
	for a := range doc.Root().QueryAll(namu.MustCompile("li > a[href]")) {
		fmt.Println(a.TextContent(), a.Attr("href"))
	}
	// Output:
	// Oak /oak
	// Pine /pine
}

func ExampleContentType() {
	body := []byte("<p>\xb3\xaa\xb9\xab")
	doc, err := namu.ParseBytes(body, namu.ContentType("text/html; charset=euc-kr"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(doc.Encoding(), doc.Body().TextContent())
	// Output: EUC-KR 나무
}

func ExampleParseFragment() {
	doc, err := namu.ParseFragment("<tr><td>Oak<td>40")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(doc.HTML())
	// Output: <tr><td>Oak</td><td>40</td></tr>
}

func ExampleLimitError() {
	_, err := namu.ParseString(strings.Repeat("<div>", 200), namu.MaxDepth(100))
	if limit, ok := errors.AsType[*namu.LimitError](err); ok {
		fmt.Println(limit.Option(), limit.Max)
		fmt.Println(limit.Problem())
	}
	// Output:
	// MaxDepth 100
	// the page nests elements more than 100 deep
}
