package token_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/namu-html/namu/token"
)

func Example() {
	page := strings.NewReader(`<script>"<a href=no>"</script>
<p>See <A HREF="/oak?a&amp;b">oak</A>.`)
	for t, err := range token.New(page).All() {
		if err != nil {
			log.Fatal(err)
		}
		if href, ok := t.LookupAttr("href"); ok {
			fmt.Println(t.Span().Start, t.Name(), href)
		}
	}
	// Output: 2:8 a /oak?a&b
}

// Copying the source of all other tokens leaves the rest of a page as it was.
func ExampleToken_Raw() {
	for t, err := range token.FromString(`<P class=a>Oak<!-- draft --> &amp; elm`).All() {
		if err != nil {
			log.Fatal(err)
		}
		if t.Kind() != token.Comment {
			fmt.Print(t.Raw())
		}
	}
	// Output: <P class=a>Oak &amp; elm
}

func ExampleToken_Attr() {
	for t, err := range token.FromString(`<img SRC="oak.png?w=1&amp;h=2"><img>`).All() {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%q\n", t.Attr("src"))
	}
	// Output:
	// "oak.png?w=1&h=2"
	// ""
}
