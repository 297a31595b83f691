package cli

import (
	"fmt"
	"strings"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/token"
)

// noteMisreading tells the user why a page may have lost content in being read.
func (p *page) noteMisreading(doc *namu.Document) {
	t, _ := tree.Ref(doc.Root()).Open()
	if format := otherFormat(t.Source); format != "" {
		p.note("looks like " + format + ", which namu does not unpack; read as HTML")
		return
	}
	p.noteDoubt(doc)
	if cause := selfClosedRawText(doc); cause != "" {
		p.note(cause)
	}
}

// otherFormat names a format in which pages are saved or packed, or returns "".
// The source is decoded already, which for binary data means as windows-1252.
func otherFormat(source string) string {
	for _, format := range [...]struct {
		offset          int
		signature, name string
	}{
		{0, "MIME-Version:", "MHTML"},
		{0, "From: <Saved by ", "MHTML"},
		{0, "bplist00", "a Safari web archive"},
		{0, "%PDF-", "a PDF file"},
		{0, "PK\x03\x04", "a zip archive"},
		{0, "ý7zXZ\x00", "xz data"},
		{4, "1AY&SY", "bzip2 data"},
		{256, "\x00ustar", "a tar archive"},
	} {
		if len(source) > format.offset && strings.HasPrefix(source[format.offset:], format.signature) {
			return format.name
		}
	}
	return ""
}

// selfClosedRawText describes the first tag such as <script/> in an XHTML page that
// takes in what follows it, or returns "".
func selfClosedRawText(doc *namu.Document) string {
	t, root := tree.Ref(doc.Root()).Open()
	source := t.Source
	isXHTML := doc.DocumentElement().HasAttr("xmlns") || strings.HasPrefix(source, "<?xml")
	if !isXHTML || !holdsEndTagAsText(t, root) {
		return ""
	}
	// The tree does not keep which tags were self-closed, so a suspect page is read again.
	var element string
	var line int
	for next, err := range token.FromString(source).All() {
		switch {
		case err != nil:
		case next.Kind() == token.StartTag && next.SelfClosing():
			element, line = next.Name(), next.Span().Start.Line
		case element != "" && next.Kind() == token.Text && strings.Contains(next.Raw(), "</"):
			return fmt.Sprintf("is read as HTML, where <%s/> on line %d stays open and takes the markup after it for text (write <%[1]s></%[1]s>)",
				element, line)
		default:
			element = ""
		}
	}
	return ""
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
