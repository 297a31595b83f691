package sanitize_test

import (
	"encoding/json"
	"fmt"
	"log"
	"net/url"
	"strings"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/sanitize"
)

func Example() {
	safe, err := sanitize.UserContent().HTML(`<p onclick="steal()">See <a href="/tides">the <b>tides</a><script>steal()</script>`)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(safe)
	// Output: <p>See <a href="/tides" rel="nofollow noopener ugc">the <b>tides</b></a></p>
}

func ExamplePolicy_Text() {
	text, err := sanitize.TextOnly().Text(`<h1>It&#39;s <i>here</i></h1><p>Fish &amp; chips`)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(text)
	// Output:
	// It's here
	// Fish & chips
}

func ExamplePolicy_With() {
	policy := sanitize.Must(sanitize.UserContent().With(
		sanitize.UnwrapElements("h1"),
		sanitize.AllowClasses("p", "note"),
		sanitize.AllowStyles("color"),
	))
	fmt.Println(policy.HTML(`<h1>Look</h1><p class="note admin" style="color:teal;position:fixed">Low tide`))
	// Output: Look<p class="note" style="color: teal">Low tide</p> <nil>
}

func ExampleFilterURLs() {
	policy := sanitize.Must(sanitize.UserContent().With(sanitize.FilterURLs(func(a sanitize.Attribute) (string, bool) {
		if a.Element == "a" || strings.HasPrefix(a.Value, "/proxy?") {
			return a.Value, true
		}
		return "/proxy?url=" + url.QueryEscape(a.Value), true
	})))
	fmt.Println(policy.HTML(`<img src="https://example.com/a.png">`))
	// Output: <img src="/proxy?url=https%3A%2F%2Fexample.com%2Fa.png"> <nil>
}

func ExamplePolicy_Report() {
	_, removed, err := sanitize.UserContent().Report("<p>Hello,\n<blink>world</blink> <img src=a.png onerror=steal()>")
	if err != nil {
		log.Fatal(err)
	}
	for _, removal := range removed {
		fmt.Println(removal)
	}
	// Output:
	// 2:1: unwrapped <blink>: the policy does not allow it
	// 2:37: removed onerror from <img>: it can run a script
}

func ExampleNew() {
	var config sanitize.Config
	err := json.Unmarshal([]byte(`{"elements": ["p", "script"], "replaceWithChildrenElements": ["b"], "attributes": []}`), &config)
	if err != nil {
		log.Fatal(err)
	}
	policy, err := sanitize.New(config)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(policy.HTML(`<p id=a><b>kept</b><i>gone</i><script>gone()</script>`))
	// Output: <p>kept</p> <nil>
}

func ExamplePolicy_SetHTML() {
	doc, err := namu.ParseString(`<table><tr id=row></table>`)
	if err != nil {
		log.Fatal(err)
	}
	row := doc.Root().ElementByID("row")
	if err := sanitize.UserContent().SetHTML(row, `<td onclick=steal()>Oak`); err != nil {
		log.Fatal(err)
	}
	fmt.Println(row.OuterHTML())
	// Output: <tr id="row"><td>Oak</td></tr>
}
