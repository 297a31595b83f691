package rewrite_test

import (
	"fmt"
	"io"
	"log"
	"os"
	"strings"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/rewrite"
)

func Example() {
	r, err := rewrite.New(
		rewrite.Element("a[href^=http]", func(a *rewrite.Tag) error { return a.AddToken("rel", "nofollow") }),
		rewrite.Element("li.ad", (*rewrite.Tag).Remove),
	)
	if err != nil {
		log.Fatal(err)
	}
	page := strings.NewReader(`<UL><li class=ad>Buy<li><a rel='me' href=https://example.com>Oak</a></UL>`)
	if err := r.Copy(os.Stdout, page); err != nil {
		log.Fatal(err)
	}
	// Output: <UL><li><a rel='me nofollow' href=https://example.com>Oak</a></UL>
}

// Records come out of a file of any size, one at a time.
func ExampleSubtree() {
	r, err := rewrite.New(rewrite.Subtree("tbody > tr", func(row namu.Node) error {
		fmt.Println(row.FirstElementChild().TextContent(), row.LastElementChild().TextContent())
		return nil
	}))
	if err != nil {
		log.Fatal(err)
	}
	if err := r.Copy(io.Discard, strings.NewReader("<table><tr><td>Oak<td>30<tr><td>Pine<td>45</table>")); err != nil {
		log.Fatal(err)
	}
	// Output:
	// Oak 30
	// Pine 45
}

func ExampleURLs() {
	r, err := rewrite.New(rewrite.URLs(func(link rewrite.Link) string {
		return strings.Replace(link.URL, "//old.example/", "//new.example/", 1)
	}))
	if err != nil {
		log.Fatal(err)
	}
	page := strings.NewReader(`<img srcset="a.png, /b.png 2x">`)
	if err := r.Copy(os.Stdout, page, rewrite.Address("https://old.example/trees/")); err != nil {
		log.Fatal(err)
	}
	// Output: <img srcset="https://new.example/trees/a.png, https://new.example/b.png 2x">
}
