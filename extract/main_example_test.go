package extract_test

import (
	"fmt"
	"log"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/extract"
	"github.com/namu-html/namu/render"
)

func ExampleMain() {
	doc, err := namu.ParseBytes([]byte(`<title>Grafting pears | Orchard Weekly</title>
		<nav><a href=/>Home</a> <a href=/shop>Shop</a></nav>
		<h1>Grafting pears</h1>
		<p class=byline>By Kim Minji | March 5, 2026
		<p>Graft in early spring, before the buds move, and keep the scions cold and damp until then.
		<footer>© Orchard Weekly</footer>`))
	if err != nil {
		log.Fatal(err)
	}
	article, err := extract.Main(doc)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(article.Title, "|", article.Author, "|", article.Published)
	fmt.Println(render.Text(article.Content))
	// Output:
	// Grafting pears | Kim Minji | 2026-03-05
	// Grafting pears
	//
	// By Kim Minji | March 5, 2026
	//
	// Graft in early spring, before the buds move, and keep the scions cold and damp until then.
}
