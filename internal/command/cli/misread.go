package cli

import (
	"strings"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/command/misread"
	"github.com/namu-html/namu/internal/dom/tree"
)

// noteMisreading tells the user why a page may have lost content in being read.
func (p *page) noteMisreading(doc *namu.Document) {
	t, root := tree.Open(doc.Root())
	// To a sniffer, UTF-16 without a byte order mark is binary data.
	wide := t.Origin.Doubt == charset.UTF16Like || t.Origin.Encoding == charset.UTF16LE || t.Origin.Encoding == charset.UTF16BE
	if format := misread.Format(p.head); format != "" && !wide && t.Origin.Doubt != charset.UTF32Like {
		p.note("looks like " + format + ", not HTML; read as HTML all the same")
		return
	}
	p.noteDoubt(doc)
	if misread.IsXHTML(doc) && holdsEndTagAsText(t, root) {
		p.noteSwallowedMarkup(t)
	}
}

// noteSwallowedMarkup names the first tag such as <script/> that takes in what follows it.
func (p *page) noteSwallowedMarkup(t *tree.Tree) {
	// Only positions tell which tags were self-closed, so a suspect page is read again.
	again, err := namu.ParseString(t.Source, namu.Positions())
	if err != nil {
		return
	}
	for _, tag := range misread.NewPage(again, nil).FindSelfClosed() {
		if tag.Swallows {
			p.note("is read as HTML, where " + tag.String())
			return
		}
	}
}

// holdsEndTagAsText reports whether an element that XML tools write self-closed has markup for its text.
func holdsEndTagAsText(t *tree.Tree, root tree.ID) bool {
	for id := range t.Named(root, name.Script, name.Style, name.Title, name.Textarea, name.Iframe, name.Noscript) {
		if _, external := t.Attr(id, name.Src); t.Node(id).Is(name.Script) && !external {
			continue
		}
		if strings.Contains(t.Data(t.Node(id).First()), "</") {
			return true
		}
	}
	return false
}
