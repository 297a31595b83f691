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

func ExampleReuse() {
	var doc *namu.Document
	var titles []string
	for _, page := range []string{"<title>Pine</title>", "<title>Oak</title>"} {
		var err error
		if doc, err = namu.Parse(strings.NewReader(page), namu.Reuse(doc)); err != nil {
			log.Fatal(err)
		}
		titles = append(titles, doc.Head().TextContent())
	}
	fmt.Println(titles)
	// Output: [Pine Oak]
}

func ExampleAsDeclared() {
	saved := []byte("<meta charset=iso-8859-1><p>café")
	for _, opts := range [][]namu.Option{nil, {namu.AsDeclared()}} {
		doc, err := namu.ParseBytes(saved, opts...)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(doc.Body().TextContent(), doc.Encoding(), doc.Doubt())
	}
	// Output:
	// café UTF-8 none
	// cafÃ© windows-1252 looks-like-utf-8
}

func ExampleNode_DeepQueryAll() {
	doc, err := namu.ParseString("<p>Hi<script>a()</script><template><b>Later</b><script>b()</script></template>")
	if err != nil {
		log.Fatal(err)
	}
	for script := range doc.Root().DeepQueryAll(namu.MustCompile("script")) {
		script.Remove()
	}
	fmt.Println(doc.Body().FirstChild())
	// Output: <p>Hi<template><b>Later</b></template></p>
}
