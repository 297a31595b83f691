package namu_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/namu-html/namu"
)

func ExampleParser() {
	p := namu.NewParser()
	for _, chunk := range []string{"<ul><li>pi", "ne<l", "i>oak"} {
		if _, err := p.Write([]byte(chunk)); err != nil {
			log.Fatal(err)
		}
		fmt.Println(p.Document().Body().InnerHTML())
	}
	if err := p.Close(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// <ul><li>pi</li></ul>
	// <ul><li>pine</li></ul>
	// <ul><li>pine</li><li>oak</li></ul>
}

// This reads a page only as far as its head.
func ExampleOnClose() {
	page := strings.NewReader("<title>Trees</title><p>A long body")
	doc, err := namu.Parse(page, namu.OnClose(func(element namu.Node) error {
		if element.Name() == "head" {
			return namu.ErrStop
		}
		return nil
	}))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(doc.Head().TextContent())
	// Output: Trees
}

// The scripts here are in a language that only shouts.
func ExampleOnScript() {
	doc, err := namu.ParseString("<p><script><b>look</script> up", namu.OnScript(func(script namu.Node, w *namu.Window) error {
		script.Remove()
		return w.Write(strings.ToUpper(script.TextContent()))
	}))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(doc.Body().InnerHTML())
	// Output: <p><b>LOOK up</b></p>
}

func ExampleOnReadyState() {
	_, err := namu.ParseString("<p>pine", namu.OnReadyState(func(w *namu.Window) error {
		fmt.Printf("%v %q\n", w.ReadyState(), w.Document().Body().TextContent())
		return nil
	}))
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// loading ""
	// interactive "pine"
	// complete "pine"
}

func ExampleWindow_ContentWindow() {
	p := namu.NewParser()
	if _, err := p.ReadFrom(strings.NewReader(`<iframe srcdoc="<p>pine &amp;amp; oak"></iframe>`)); err != nil {
		log.Fatal(err)
	}
	if err := p.Close(); err != nil {
		log.Fatal(err)
	}
	frame, err := p.Window().ContentWindow(p.Document().Body().FirstChild())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(frame.Document().Body().TextContent())
	// Output: pine & oak
}
