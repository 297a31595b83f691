package sanitize

import (
	"slices"
	"strings"
	"sync"

	"github.com/namu-html/namu/internal/base/ascii"
)

// Standard returns the policy of a browser's setHTML with no options. It keeps
// the structure of text, tables, links, MathML and simple SVG. It removes any
// other element with its contents, also img, details and unknown ones, and it
// removes class and id. Links may have any scheme but javascript.
func Standard() *Policy { return standard() }

// Baseline returns the policy of setHTML with an empty configuration, which
// removes only comments and what can run a script. It keeps style sheets, forms
// and redirects, so it is no defence against phishing or defacement.
func Baseline() *Policy { return baseline() }

var (
	standard = sync.OnceValue(func() *Policy { return Must(New(DefaultConfig())) })
	baseline = sync.OnceValue(func() *Policy { return Must(New(Config{})) })
)

// DefaultConfig returns the configuration of [Standard], for the caller to change.
//
// https://html.spec.whatwg.org/#built-in-safe-default-configuration
func DefaultConfig() Config {
	return Config{
		Elements: slices.Concat(elementsIn("", standardHTML), elementsIn(SVGNamespace, standardSVG),
			elementsIn(MathMLNamespace, standardMathML)),
		Attributes:             namesIn(strings.Fields("dir lang title" + svgPresentation + mathMLPresentation)),
		ProcessingInstructions: []string{},
		Comments:               new(false), DataAttributes: new(false), JavaScriptURLs: new(false),
	}
}

// elementsIn reads a list of elements, each with its attributes after a colon.
func elementsIn(namespace, list string) (elements []Element) {
	for item := range strings.FieldsSeq(list) {
		local, attributes, _ := strings.Cut(item, ":")
		own := namesIn(strings.FieldsFunc(attributes, func(r rune) bool { return r == ',' }))
		elements = append(elements, Element{Local: local, Namespace: namespace, Attributes: own})
	}
	return elements
}

func namesIn(locals []string) []Name {
	names := make([]Name, len(locals))
	for i, local := range locals {
		names[i].Local = local
	}
	return names
}

const (
	standardHTML = `
a:href,hreflang,type abbr address article aside b bdi bdo blockquote:cite body br caption cite code col:span
colgroup:span data:value dd del:cite,datetime dfn div dl dt em figcaption figure footer h1 h2 h3 h4 h5 h6 head header
hgroup hr html i ins:cite,datetime kbd li:value main mark menu nav ol:reversed,start,type p pre q rp rt ruby s samp
search section small span strong sub sup table tbody td:colspan,headers,rowspan tfoot
th:abbr,colspan,headers,rowspan,scope thead time:datetime title tr u ul var wbr`

	standardSVG = `
a:href,hreflang,type circle:cx,cy,pathLength,r defs desc ellipse:cx,cy,pathLength,rx,ry foreignObject:height,width,x,y
g line:pathLength,x1,x2,y1,y2 marker:markerHeight,markerUnits,markerWidth,orient,preserveAspectRatio,refX,refY,viewBox
metadata path:d,pathLength polygon:pathLength,points polyline:pathLength,points rect:height,pathLength,rx,ry,width,x,y
svg:height,preserveAspectRatio,viewBox,width,x,y text:dx,dy,lengthAdjust,rotate,textLength,x,y
textPath:lengthAdjust,method,path,side,spacing,startOffset,textLength title
tspan:dx,dy,lengthAdjust,rotate,textLength,x,y`

	standardMathML = `
math merror mfrac mi mmultiscripts mn
mo:fence,form,largeop,lspace,maxsize,minsize,movablelimits,rspace,separator,stretchy,symmetric mover:accent
mpadded:depth,height,lspace,voffset,width mphantom mprescripts mroot mrow ms mspace:depth,height,width msqrt mstyle
msub msubsup msup mtable mtd:columnspan,rowspan mtext mtr munder:accentunder munderover:accent,accentunder semantics`

	svgPresentation = `
alignment-baseline baseline-shift clip-path clip-rule color color-interpolation cursor direction display
dominant-baseline fill fill-opacity fill-rule font-family font-size font-size-adjust font-stretch font-style
font-variant font-weight letter-spacing marker-end marker-mid marker-start opacity paint-order pointer-events
shape-rendering stop-color stop-opacity stroke stroke-dasharray stroke-dashoffset stroke-linecap stroke-linejoin
stroke-miterlimit stroke-opacity stroke-width text-anchor text-decoration text-overflow text-rendering transform
transform-origin unicode-bidi vector-effect visibility white-space word-spacing writing-mode`

	mathMLPresentation = `
displaystyle mathbackground mathcolor mathsize scriptlevel`
)

// https://html.spec.whatwg.org/#built-in-safe-baseline-configuration
var unsafeElements = []Name{
	{Local: "base"}, {Local: "embed"}, {Local: "frame"}, {Local: "iframe"}, {Local: "object"}, {Local: "script"},
	{"script", SVGNamespace}, {"use", SVGNamespace},
}

// looksLikeHandler reports whether a browser might take an attribute for an
// event handler, now or one day.
func looksLikeHandler(local string) bool { return ascii.HasPrefixFold(local, "on") }

// isHandler reports whether an attribute belongs to a family of event handlers
// that some browser has.
func isHandler(local string) bool {
	return looksLikeHandler(local) && slices.ContainsFunc(eventFamilies, func(start string) bool {
		return ascii.HasPrefixFold(local[len("on"):], start)
	})
}

// eventFamilies are the starts of the names of events.
var eventFamilies = strings.Fields(`
abort activate after animation app autocomplete autofill auxclick before begin blur bounce cancel canplay change click
close command composition content context copy cuechange cut dblclick deactivate device dom drag drop durationchange
emptied encrypted end enter error finish focus form freeze fullscreen gamepad gesture got hashchange input install
invalid key language leave load location lost message mouse move moz ms offline online open orientation overscroll
page paste pause play pointer popstate progress prompt ratechange readystate rejection repeat reset resize resume
scroll search security seek select show slotchange stalled start storage stream submit suspend text time toggle touch track
transition unhandled unload validation visibility volumechange waiting webkit wheel zoom`)
