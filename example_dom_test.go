package namu_test

import (
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/namu-html/namu"
)

func ExampleNode_ElementByID() {
	doc, err := namu.ParseString(`<ul id=trees><li class="tall old">Pine<li class=tall>Birch</ul>`)
	if err != nil {
		log.Fatal(err)
	}
	for item := range doc.Root().ElementByID("trees").ElementsByClassName("tall") {
		fmt.Println(item.TextContent(), item.HasClass("old"))
	}
	// A lookup that finds nothing gives the zero Node, which reads as empty.
	fmt.Printf("%q\n", doc.Root().ElementByID("shrubs").FirstChild().TextContent())
	// Output:
	// Pine true
	// Birch false
	// ""
}

func ExampleNode_Descendants() {
	doc, err := namu.ParseFragment(`<p>One <!-- draft --><b>two</b>`)
	if err != nil {
		log.Fatal(err)
	}
	for n := range doc.Root().Descendants() {
		fmt.Printf("%v %q\n", n.Kind(), n.Name()+n.Data())
	}
	// Output:
	// element "p"
	// text "One "
	// comment " draft "
	// element "b"
	// text "two"
}

func ExampleNode_SetAttr() {
	doc, err := namu.ParseFragment(`<a href="https://example.com/" target=_top>Away</a>`)
	if err != nil {
		log.Fatal(err)
	}
	for a := range doc.Root().ElementsByTagName("a") {
		a.RemoveAttr("target")
		if err := errors.Join(a.SetAttr("rel", "nofollow"), a.AddClass("external")); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(doc.HTML())
	// Output: <a href="https://example.com/" rel="nofollow" class="external">Away</a>
}

func ExampleNode_Remove() {
	doc, err := namu.ParseFragment(`<p>Story</p><aside class=ad>Buy</aside><script>track()</script>`)
	if err != nil {
		log.Fatal(err)
	}
	for n := range doc.Root().QueryAll(namu.MustCompile("script, .ad")) {
		n.Remove()
	}
	fmt.Println(doc.HTML())
	// Output: <p>Story</p>
}

func ExampleNode_Rename() {
	doc, err := namu.ParseFragment(`<font color=red>An <b>old</b> page</font>`)
	if err != nil {
		log.Fatal(err)
	}
	for n := range doc.Root().ElementsByTagName("*") {
		switch n.Name() {
		case "font":
			err = n.Unwrap()
		case "b":
			err = n.Rename("strong")
		}
		if err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(doc.HTML())
	// Output: An <strong>old</strong> page
}

func ExampleDocument_CreateElement() {
	doc, err := namu.ParseFragment(`<ul><li>Pine</ul>`)
	if err != nil {
		log.Fatal(err)
	}
	item, err := doc.CreateElement("li")
	if err != nil {
		log.Fatal(err)
	}
	list := doc.Root().FirstChild()
	if err := errors.Join(item.SetTextContent("Oak & <ash>"), list.AppendChild(item)); err != nil {
		log.Fatal(err)
	}
	fmt.Println(list.OuterHTML())
	// Output: <ul><li>Pine</li><li>Oak &amp; &lt;ash&gt;</li></ul>
}

func ExampleNode_InsertAdjacentHTML() {
	doc, err := namu.ParseFragment(`<tr><td>Pine`)
	if err != nil {
		log.Fatal(err)
	}
	row := doc.Root().FirstChild()
	if err := row.InsertAdjacentHTML(namu.BeforeEnd, "<td>30 m"); err != nil {
		log.Fatal(err)
	}
	fmt.Println(row.InnerHTML())
	// Output: <td>Pine</td><td>30 m</td>
}

func ExampleNode_SetTextContent() {
	doc, err := namu.ParseFragment(`<script></script>`)
	if err != nil {
		log.Fatal(err)
	}
	err = doc.Root().FirstChild().SetTextContent(`greet("</script><h1>")`)
	fmt.Println(errors.Is(err, namu.ErrBreakout))
	fmt.Println(err)
	// Output:
	// true
	// content would be read back as markup: "</script" would end the <script> around it
}

func ExampleDocument_Import() {
	page, err := namu.ParseString(`<p>Story`)
	if err != nil {
		log.Fatal(err)
	}
	footer, err := namu.ParseFragment(`<hr><small>The end</small>`)
	if err != nil {
		log.Fatal(err)
	}
	nodes, err := page.Import(footer.Root())
	if err != nil {
		log.Fatal(err)
	}
	if err := page.Body().AppendChild(nodes); err != nil {
		log.Fatal(err)
	}
	fmt.Println(page.Body().InnerHTML())
	// Output: <p>Story</p><hr><small>The end</small>
}

func ExampleNode_Content() {
	doc, err := namu.ParseFragment(`<template><li></li></template><ul></ul>`)
	if err != nil {
		log.Fatal(err)
	}
	template, list := doc.Root().FirstChild(), doc.Root().LastChild()
	for _, name := range []string{"Pine", "Birch"} {
		item := template.Content().FirstChild().Clone()
		if err := errors.Join(item.SetTextContent(name), list.AppendChild(item)); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(list.OuterHTML())
	// Output: <ul><li>Pine</li><li>Birch</li></ul>
}

func ExampleDocument_WriteTo() {
	doc, err := namu.ParseBytes([]byte("<!doctype html><meta charset=latin1><p>Caf\xE9"))
	if err != nil {
		log.Fatal(err)
	}
	if _, err := doc.WriteTo(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output: <!DOCTYPE html><html><head><meta charset="utf-8"></head><body><p>Café</p></body></html>
}
