// Package relink knows where a page holds URLs, and replaces them without touching
// the bytes around them. Only tree.go needs a tree, so streams use the same code.
//
//	syntax := relink.Element{NS: tree.HTML, Name: "img"}.Syntax("srcset")
//	value = syntax.Map(value, func(u relink.URL) string { return base.Resolve(u.Text) })
package relink

import (
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Syntax tells how a value holds URLs.
type Syntax uint8

// The syntaxes.
const (
	None    Syntax = iota
	Href           // one URL; an empty one is the page itself
	Single         // one URL; an empty one names nothing
	List           // URLs between spaces
	Srcset         // URLs with descriptors
	Refresh        // a delay and a URL, as in "5; url=next.html"
	CSS            // a style sheet, declarations or one property's value
)

// Element is what decides the syntax of an element's attributes.
type Element struct {
	NS   tree.Namespace
	Name string
	// Attr returns an attribute's value, or "". It is called only for the content
	// of a meta element, and without it that holds no URL.
	Attr func(name string) string
}

// Syntax returns the syntax of an attribute. Besides the standards' attributes it
// knows those that OpenGraph and scripts for lazy loading have made common.
func (e Element) Syntax(attr string) Syntax {
	switch ascii.Lower(attr) {
	case "href":
		return Href
	case "src", "xlink:href", "action", "formaction", "poster", "cite", "background", "longdesc", "manifest", "lowsrc",
		"data-src", "data-lazy-src":
		return Single
	case "srcset", "imagesrcset", "data-srcset", "data-lazy-srcset":
		return Srcset
	case "style":
		return CSS
	case "ping":
		return when(e.NS == tree.HTML, List)
	case "data":
		return when(e.is("object"), Single)
	case "data-original":
		return when(e.is("img"), Single)
	case "fill", "stroke", "filter", "mask", "clip-path", "cursor", "marker-start", "marker-mid", "marker-end":
		return when(e.NS == tree.SVG, CSS)
	case "content":
		return e.contentSyntax()
	}
	return None
}

// TextSyntax returns the syntax of the element's text.
func (e Element) TextSyntax() Syntax {
	return when(e.Name == "style" && (e.NS == tree.HTML || e.NS == tree.SVG), CSS)
}

func (e Element) is(name string) bool { return e.NS == tree.HTML && e.Name == name }

func when(condition bool, s Syntax) Syntax {
	if condition {
		return s
	}
	return None
}

func (e Element) contentSyntax() Syntax {
	if !e.is("meta") || e.Attr == nil {
		return None
	}
	if ascii.EqualFold(e.Attr("http-equiv"), "refresh") {
		return Refresh
	}
	for _, key := range [...]string{"property", "name"} {
		for property := range ascii.Fields(e.Attr(key)) {
			if IsURLProperty(ascii.Lower(property)) {
				return Single
			}
		}
	}
	return when(ascii.HasFieldFold("url image contentUrl embedUrl thumbnailUrl", e.Attr("itemprop")), Single)
}

// IsURLProperty reports whether a meta element's property or name, in lower case,
// says that its content is a URL. A bare name such as "video" can mean anything.
func IsURLProperty(property string) bool {
	colon := strings.LastIndexByte(property, ':')
	switch property[colon+1:] {
	case "url", "secure_url", "image", "video", "audio", "src", "player", "stream":
		return colon >= 0
	}
	return property == "msapplication-tileimage"
}
