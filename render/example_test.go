package render_test

import (
	"fmt"
	"log"
	"os"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/render"
)

func ExampleText() {
	doc, err := namu.ParseString(`<h1>Ferry</h1><script>track()</script><p>North   pier<br>Gate 2`)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(render.Text(doc.Body()))
	// Output:
	// Ferry
	//
	// North pier
	// Gate 2
}

func ExampleMarkdown() {
	doc, err := namu.ParseString(`<h1>Ferry</h1><ul><li><a href=times>Times</a><li><b>Fares</b> *new*</ul>`)
	if err != nil {
		log.Fatal(err)
	}
	text, err := render.Markdown(doc.Body(), render.Absolute("https://example.com/ferry/"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(text)
	// Output:
	// # Ferry
	//
	// - [Times](https://example.com/ferry/times)
	// - **Fares** \*new\*
}

func ExampleWritePretty() {
	doc, err := namu.ParseString(`<!DOCTYPE html><title>Ferry</title><ul><li>North <b>pier</b><li>Gate 2</ul>`)
	if err != nil {
		log.Fatal(err)
	}
	if err := render.WritePretty(os.Stdout, doc.Root()); err != nil {
		log.Fatal(err)
	}
	// Output:
	// <!DOCTYPE html>
	// <html>
	//   <head>
	//     <title>Ferry</title>
	//   </head>
	//   <body>
	//     <ul>
	//       <li>North <b>pier</b></li>
	//       <li>Gate 2</li>
	//     </ul>
	//   </body>
	// </html>
}

func ExampleExclude() {
	doc, err := namu.ParseString(`<nav>Home</nav><p>The area is <math><mi>π</mi><msup><mi>r</mi><mn>2</mn></msup></math>.`)
	if err != nil {
		log.Fatal(err)
	}
	if err := render.WriteMarkdown(os.Stdout, doc.Body(), render.Exclude(namu.MustCompile("nav"))); err != nil {
		log.Fatal(err)
	}
	// Output:
	// The area is $\pi r^2$.
}
