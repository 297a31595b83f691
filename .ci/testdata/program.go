// This program is built outside the checkout, against the library as users get it.
package main

import (
	"fmt"
	"log"
	"os"

	"github.com/namu-html/namu"
)

func main() {
	doc, err := namu.Parse(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(doc.Root().Query(namu.MustCompile("p > b")).TextContent())
}
