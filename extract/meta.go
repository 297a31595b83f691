package extract

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/write/relink"
)

// Metadata is what a page says about itself. What it does not say is empty.
type Metadata struct {
	Title       string
	Language    string // of the html element, or else of a Content-Language meta element
	Description string
	Canonical   string

	OpenGraph Properties // og:title, article:author and so on
	Twitter   Properties // twitter:card and so on

	// JSONLD has the value of each application/ld+json script, compacted.
	JSONLD []json.RawMessage
	// InvalidJSONLD has the text of each such script that is not JSON.
	InvalidJSONLD []string
}

// Property is a meta element. Its name is in lower case, and has its prefix.
type Property struct{ Name, Value string }

// Properties are in the page's order, which tells what image an og:image:width is for.
type Properties []Property

// Get returns the first value of a property, or "".
func (ps Properties) Get(name string) string {
	if i := slices.IndexFunc(ps, func(p Property) bool { return p.Name == name }); i >= 0 {
		return ps[i].Value
	}
	return ""
}

// Meta returns a page's metadata. It looks in the body too, since a stray tag
// ends the head early on many pages. Only an option or [ErrURLTooLong] can make it fail.
func Meta(doc *namu.Document, opts ...Option) (*Metadata, error) {
	r, root, err := newReader(doc.Root(), opts)
	if err != nil {
		return nil, err
	}
	m, titled := new(Metadata), false
	for id := range r.tree.Named(root, name.Title, name.Meta, name.Link, name.Script) {
		switch r.tree.Node(id).Name() {
		case name.Title:
			if !titled {
				m.Title, titled = ascii.Collapse(r.tree.TextContent(id)), true
			}
		case name.Meta:
			m.addMeta(r, id)
		case name.Link:
			if m.Canonical == "" && ascii.HasFieldFold(r.attr(id, name.Rel), "canonical") {
				m.Canonical = r.url(r.attr(id, name.Href))
			}
		case name.Script:
			if r.isJSONLD(id) {
				m.addJSONLD(r.tree.TextContent(id))
			}
		}
	}
	html := r.tree.Child(root, tree.Element)
	m.Language = cmp.Or(r.attr(html, name.Lang), r.attr(html, name.XMLLang), m.Language)
	if err := r.err(); err != nil {
		return nil, err
	}
	return m, nil
}

func (r *reader) attr(id tree.ID, key name.ID) string {
	value, _ := r.tree.Attr(id, key)
	return ascii.TrimSpace(value)
}

func (r *reader) isJSONLD(script tree.ID) bool {
	kind, _, _ := strings.Cut(r.attr(script, name.Type), ";")
	return ascii.EqualFold(ascii.TrimSpace(kind), "application/ld+json")
}

func (r *reader) url(ref string) string {
	if ref == "" {
		return ""
	}
	return r.urls.Resolve(ref)
}

func (m *Metadata) addMeta(r *reader, id tree.ID) {
	content := r.attr(id, name.Content)
	if content == "" {
		return
	}
	if ascii.EqualFold(r.attr(id, name.HTTPEquiv), "content-language") && !strings.Contains(content, ",") {
		m.Language = content
	}
	// OpenGraph asks for property and Twitter for name, but pages mix them up.
	property, named := ascii.Lower(r.attr(id, name.Property)), ascii.Lower(r.attr(id, name.Name))
	if m.Description == "" && named == "description" {
		m.Description = content
	}
	if named == property {
		named = ""
	}
	// A property attribute is a list. Few are read, since each repeats the content.
	const mostNames = 8
	count := 0
	for key := range ascii.Fields(named + " " + property) {
		if count++; count > mostNames {
			break
		}
		p := Property{key, content}
		if relink.IsURLProperty(key) {
			p.Value = r.url(content)
		}
		switch prefix, _, found := strings.Cut(key, ":"); {
		case found && prefix == "twitter":
			m.Twitter = append(m.Twitter, p)
		case found && ascii.HasFieldFold("og article book profile music video product", prefix):
			m.OpenGraph = append(m.OpenGraph, p)
		}
	}
}

func (m *Metadata) addJSONLD(script string) {
	text := unwrapScript(script)
	if text == "" {
		return
	}
	var compact bytes.Buffer
	if json.Compact(&compact, escapeControls(text)) != nil {
		m.InvalidJSONLD = append(m.InvalidJSONLD, script)
		return
	}
	m.JSONLD = append(m.JSONLD, compact.Bytes())
}

// wrapping is what templates made for JavaScript and XHTML put around the JSON, escaped or not.
var wrapping = []string{
	"<!--", "&lt;!--", "-->", "--&gt;", "<![CDATA[", "&lt;![CDATA[", "]]>", "]]&gt;", "//", "/*", "*/", ";", "\uFEFF", ">", "<!",
}

// unwrapScript removes that from both ends. No JSON value starts or ends with any of it.
func unwrapScript(s string) string {
	for size := -1; size != len(s); {
		size = len(s)
		for _, mark := range wrapping {
			s = strings.TrimSpace(s)
			if rest, ok := strings.CutPrefix(s, mark); ok {
				s = rest
				break
			}
			if rest, ok := strings.CutSuffix(s, mark); ok {
				s = rest
				break
			}
		}
	}
	return s
}

// escapeControls repairs the commonest fault of JSON-LD: a raw newline or tab in a string.
func escapeControls(s string) []byte {
	out := make([]byte, 0, len(s))
	inString, escaped := false, false
	for _, c := range []byte(s) {
		if inString && !escaped && c < ' ' {
			out = fmt.Appendf(out, `\u%04x`, c)
			continue
		}
		out = append(out, c)
		inString = inString != (c == '"' && !escaped)
		escaped = c == '\\' && !escaped
	}
	return out
}
