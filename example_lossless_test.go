package namu_test

import (
	"fmt"
	"log"

	"github.com/namu-html/namu"
)

func ExampleDocument_LosslessHTML() {
	page := []byte(`<UL>
  <LI><A HREF='http://example.com/?a&b'>Caf&eacute;</A>
  <LI class=old>Closed
</UL>`)
	doc, err := namu.ParseBytes(page, namu.Positions())
	if err != nil {
		log.Fatal(err)
	}
	link := doc.Root().Query(namu.MustCompile("a"))
	if err := link.SetAttr("href", "https://example.com/?a&b"); err != nil {
		log.Fatal(err)
	}
	doc.Root().Query(namu.MustCompile(".old")).RemoveAttr("class")

	edited, err := doc.LosslessHTML()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s\n", edited)
	// Output:
	// <UL>
	//   <LI><A HREF='https://example.com/?a&b'>Caf&eacute;</A>
	//   <LI>Closed
	// </UL>
}

func ExampleDocument_LosslessHTML_unwritable() {
	doc, err := namu.ParseString("<p>One <span>two</span></p>", namu.Positions())
	if err != nil {
		log.Fatal(err)
	}
	if err := doc.Root().Query(namu.MustCompile("span")).Rename("div"); err != nil {
		log.Fatal(err)
	}
	_, err = doc.LosslessHTML()
	fmt.Println(err)
	// Output:
	// the edit cannot be written: in <p> at 1:1 a parser would find the end of <p> in place of <div>
}
