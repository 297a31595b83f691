package cli

import (
	"fmt"
	"strings"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/name"
	"github.com/namu-html/namu/internal/tree"
	"github.com/namu-html/namu/token"
)

// misreading returns why the file is of a kind that loses content when it is read
// as HTML, or "". It continues a sentence that starts with the file's name.
func misreading(doc *namu.Document) string {
	t, root := tree.Ref(doc.Root()).Open()
	source := t.Store.Source
	if strings.HasPrefix(source, "MIME-Version:") || strings.HasPrefix(source, "From: <Saved by ") {
		return "is a web archive (MHTML), which is not unpacked; save the page as HTML"
	}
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
		if _, external := t.Attr(id, name.Src); t.Nodes[id].Is(name.Script) && !external {
			continue
		}
		if strings.Contains(t.Data(t.Nodes[id].First), "</") {
			return true
		}
	}
	return false
}
