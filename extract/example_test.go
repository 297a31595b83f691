package extract_test

import (
	"fmt"
	"log"
	"os"
	"time"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/extract"
)

func parse(page string) *namu.Document {
	doc, err := namu.ParseString(page)
	if err != nil {
		log.Fatal(err)
	}
	return doc
}

const shop = `<h1>Trees</h1> <time datetime="2026-04-05T09:00:00Z">Today</time>
<div class=product><a href=pine>Pine</a> <b class=price>12.5</b> <i>evergreen</i> <i>tall</i></div>
<div class=product><a href=/sale/oak>Oak</a> <b class=price>30</b> <span class=sold-out></span></div>`

func ExampleUnmarshal() {
	var page struct {
		Title    string    `namu:"h1"`
		Updated  time.Time `namu:"time@datetime"`
		Products []struct {
			Name    string   `namu:"a"`
			URL     string   `namu:"a@href"`
			Price   float64  `namu:".price"`
			Tags    []string `namu:"i"`
			SoldOut bool     `namu:".sold-out"`
		} `namu:".product"`
	}
	if err := extract.Unmarshal(parse(shop).Root(), &page, extract.Absolute("https://example.com/trees/")); err != nil {
		log.Fatal(err)
	}
	fmt.Println(page.Title, page.Updated.Year())
	for _, product := range page.Products {
		fmt.Printf("%+v\n", product)
	}
	// Output:
	// Trees 2026
	// {Name:Pine URL:https://example.com/trees/pine Price:12.5 Tags:[evergreen tall] SoldOut:false}
	// {Name:Oak URL:https://example.com/sale/oak Price:30 Tags:[] SoldOut:true}
}

func ExampleFieldError() {
	var page struct {
		Products []struct {
			Price int `namu:".price"`
		} `namu:".product"`
	}
	fmt.Println(extract.Unmarshal(parse(shop).Root(), &page))
	// Output: field Products[0].Price (.price): cannot read "12.5" as int: invalid syntax
}

func ExampleRecipe() {
	recipe, err := extract.NewRecipe(".product",
		extract.Field{Name: "name", Path: "a"},
		extract.Field{Name: "tags", Path: "i", All: true})
	if err != nil {
		log.Fatal(err)
	}
	for record, err := range recipe.Records(parse(shop).Root()) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(record.Values)
	}
	// Output:
	// [[Pine] [evergreen tall]]
	// [[Oak] []]
}

func ExampleTables() {
	tables, err := extract.Tables(parse(`<table>
		<tr><th rowspan=2>Tree <th colspan=2>Growth
		<tr>                   <th>2025 <th>2026
		<tr><td>Pine           <td>-3.5 <td>=1+1
	</table>`).Root())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%q\n", tables[0].Columns())
	if err := tables[0].WriteCSV(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// ["Tree" "Growth / 2025" "Growth / 2026"]
	// Tree,Growth,Growth
	// Tree,2025,2026
	// Pine,-3.5,'=1+1
}

func ExampleMeta() {
	meta, err := extract.Meta(parse(`<html lang=ko><title>나무</title>
		<link rel=canonical href=/trees> <meta property=og:type content=article>
		<script type=application/ld+json>{ "@type": "Article" }</script>`), extract.Absolute("https://example.com/?from=feed"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(meta.Title, meta.Language, meta.Canonical, meta.OpenGraph.Get("og:type"), string(meta.JSONLD[0]))
	// Output: 나무 ko https://example.com/trees article {"@type":"Article"}
}

func ExampleBase_Links() {
	doc := parse(`<base href=/docs/> <a href="../a b">a</a> <img srcset="small.png, //cdn.example/w,2/big.png 2x">`)
	base, err := extract.NewBase(doc, "https://example.com/page")
	if err != nil {
		log.Fatal(err)
	}
	for link := range base.Links(doc.Body()) {
		fmt.Printf("%s %s %q\n", link.Attr, link.URL, link.Descriptor)
	}
	// Output:
	// href https://example.com/a%20b ""
	// srcset https://example.com/docs/small.png ""
	// srcset https://cdn.example/w,2/big.png "2x"
}
