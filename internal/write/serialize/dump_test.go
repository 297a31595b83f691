package serialize

import (
	"strings"
	"testing"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

func TestEveryKindOfNode(t *testing.T) {
	doc := tree.New(tree.Document)
	add := func(parent, child tree.ID) tree.ID {
		doc.Append(parent, child)
		return child
	}
	data := func(kind tree.Kind, target name.ID, text string) tree.ID {
		return doc.Add(kind, tree.NoNamespace, target, doc.Store.Add(text))
	}
	add(tree.Root, doc.AddDoctype(name.HTML, tree.Span{}, doc.Store.Add("about:legacy-compat")))
	div := add(tree.Root, doc.AddElement(tree.HTML, name.Div, tree.Span{}))
	add(doc.AttachShadow(div, 0), data(tree.Comment, 0, "shadow"))
	template := add(div, doc.AddElement(tree.HTML, name.Template, tree.Span{}))
	add(doc.Contents(template), data(tree.Instruction, name.A, ""))
	svg := add(div, doc.AddElement(tree.SVG, name.SVG, tree.Span{}))
	for _, key := range []string{"\uFFFD", "\U0001F333", "z"} {
		doc.AddAttr(svg, tree.Attr{Name: doc.Names.Intern(key)}, tree.AttrPosition{})
	}
	doc.AddAttr(svg, tree.Attr{Name: doc.Names.Intern("xlink:href"), NS: tree.XLink, Value: doc.Store.Add("#a")}, tree.AttrPosition{})
	add(tree.Root, data(tree.Text, 0, "a\nb"))

	want := `| <!DOCTYPE html "" "about:legacy-compat">
| <div>
|   #shadow-root
|     <!-- shadow -->
|   <template>
|     content
|       <?a ?>
|   <svg svg>
|     xlink href="#a"
|     z=""
|     🌳=""
|     ` + "\uFFFD" + `=""
| "a
b"
`
	if got := string(AppendDump(nil, doc, tree.Root)); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	if got := string(AppendDump(nil, doc, doc.Contents(div))); got != "| <!-- shadow -->\n" {
		t.Errorf("below the shadow root: got\n%s", got)
	}
}

func TestWriteInPieces(t *testing.T) {
	doc, want := tree.New(tree.Fragment), new(strings.Builder)
	for depth, parent := 0, tree.Root; depth < 500; depth++ {
		child := doc.AddElement(tree.HTML, name.B, tree.Span{})
		doc.Append(parent, child)
		parent = child
		want.WriteString("| " + strings.Repeat("  ", depth) + "<b>\n")
	}
	var got strings.Builder
	if err := WriteDump(&got, doc, tree.Root); err != nil || got.String() != want.String() {
		t.Errorf("wrote %d bytes, want %d (%v)", got.Len(), want.Len(), err)
	}
}
