package namu_test

import (
	"fmt"

	"github.com/namu-html/namu"
)

func ExampleSelector_Specificity() {
	doc, _ := namu.ParseString(`<p class=note>Hello`)
	s := namu.MustCompile("#main p, body > .note")
	fmt.Println(s.Specificity())
	fmt.Println(s.SpecificityFor(doc.Body().FirstChild()))
	// Output:
	// (1,0,1)
	// (0,1,1) true
}
