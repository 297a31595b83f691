package sanitize

import (
	"slices"
	"strings"
	"sync"
)

// UserContent returns the policy to start with, for comments, mail and READMEs.
//
// It keeps formatting, headings, lists, tables, links, images, audio, video,
// details, code with its "language-" class, and the disabled check boxes of task
// lists. It removes scripts, style sheets, frames, SVG and comments. Of any other
// element, forms and unknown ones included, it keeps the contents.
//
// A URL must be relative, or have the scheme http, https, mailto or tel. Links
// get rel="nofollow noopener ugc". Each id and name gets the prefix
// "user-content-", and so does each reference to one.
func UserContent() *Policy { return userContent() }

// TextOnly returns the policy that keeps no markup. [Policy.Text] gives plain text
// and [Policy.HTML] the same with &, < and > escaped. It is also the start for a
// short list of elements, since it has the rules of [UserContent] for what is added.
func TextOnly() *Policy { return textOnly() }

var textOnly = sync.OnceValue(func() *Policy { return textRules().compile() })

func textRules() *rules {
	r := newRules()
	r.otherElements, r.dropOtherSVG = dissolve, true
	r.ownLists, r.scripting, r.idPrefix = true, true, "user-content-"
	r.dropNonContent()
	// A document keeps its frame. A fragment never has these.
	for _, e := range elementsIn("", "html head body") {
		r.set(e.name(), keep)
	}
	r.schemes.others = false
	r.schemes.set(true, relative, "http", "https", "mailto", "tel")
	r.linkRel = "nofollow noopener ugc"
	return r
}

// dropNonContent removes what a reader does not see as part of the text.
func (r *rules) dropNonContent() {
	for _, n := range unsafeElements {
		r.set(n, drop)
	}
	for _, e := range slices.Concat(
		elementsIn("", "applet datalist frameset noembed noframes noscript style template title"),
		elementsIn(SVGNamespace, "svg"),
		elementsIn(MathMLNamespace, "annotation annotation-xml mphantom script style"),
	) {
		r.set(e.name(), drop)
	}
}

var userContent = sync.OnceValue(func() *Policy {
	r := textRules()
	r.allow(elementsIn("", userElements))
	r.attributes.set(true, namesIn(strings.Fields("dir id lang title"))...)
	for _, e := range elementsIn("", "code pre") {
		r.set(e.name(), keep).classes = []string{"language-*"}
	}
	r.set(Name{Local: "input"}, keep).onlyIf = (*gate).isTaskBox
	return r.compile()
})

const userElements = `
a:href,hreflang,name abbr acronym address article aside audio:controls,loop,muted,src b bdi bdo big blockquote:cite br
caption:align center cite code col:align,span,valign,width colgroup:align,span,valign,width data:value dd
del:cite,datetime details:open dfn div:align dl dt em figcaption figure footer h1:align h2:align h3:align h4:align
h5:align h6:align header hgroup hr i img:align,alt,height,loading,sizes,src,srcset,width input:checked,disabled,type
ins:cite,datetime kbd li:value main mark menu nav ol:reversed,start,type p:align picture pre q:cite rb rp rt rtc ruby s samp
section small source:height,media,sizes,src,srcset,type,width span strike strong sub summary sup
table:align,border,cellpadding,cellspacing,width tbody:align,valign td:align,colspan,headers,rowspan,valign,width
tfoot:align,valign th:abbr,align,colspan,headers,rowspan,scope,valign,width thead:align,valign time:datetime
tr:align,valign track:default,kind,label,src,srclang tt u ul var video:controls,height,loop,muted,poster,src,width wbr`
