package namu

import (
	"slices"
	"testing"

	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser"
)

func TestLookupsChainThroughTheZeroNodesDocument(t *testing.T) {
	doc := Node{}.Document()
	for i, n := range []Node{doc.Root(), doc.Doctype(), doc.DocumentElement(), doc.Head(), doc.Body()} {
		if !n.IsZero() {
			t.Errorf("lookup %d found a %v node", i, n.Kind())
		}
	}
}

func TestAFragmentWithoutContextKeepsWhatFollowsACol(t *testing.T) {
	for markup, want := range map[string]string{
		"<col><col>":       "<col><col>",
		"<col><tr><td>a":   "<col><tbody><tr><td>a</td></tr></tbody>",
		"<col>text<p>more": "<col>text<p>more</p>",
	} {
		doc, err := ParseFragment(markup)
		if err != nil {
			t.Fatal(err)
		}
		if got := doc.Root().InnerHTML(); got != want {
			t.Errorf("%s: got %s, want %s", markup, got, want)
		}
	}
}

func TestConstantsMatchTheInternalOnes(t *testing.T) {
	public := []uint8{
		uint8(ElementNode), uint8(TextNode), uint8(CommentNode), uint8(ProcessingInstructionNode), uint8(DoctypeNode),
		uint8(DocumentNode), uint8(FragmentNode), uint8(ShadowRootNode), uint8(LimitedQuirks), uint8(Quirks),
		uint8(Interactive), uint8(Complete), uint8(AfterBegin), uint8(BeforeEnd), uint8(AfterEnd),
	}
	internal := []uint8{
		uint8(tree.Element), uint8(tree.Text), uint8(tree.Comment), uint8(tree.Instruction), uint8(tree.Doctype),
		uint8(tree.Document), uint8(tree.Fragment), uint8(tree.ShadowRoot), uint8(tree.LimitedQuirks), uint8(tree.Quirks),
		uint8(parser.Interactive), uint8(parser.Complete), uint8(parser.AfterBegin), uint8(parser.BeforeEnd), uint8(parser.AfterEnd),
	}
	if !slices.Equal(public, internal) {
		t.Errorf("got %v, want %v", public, internal)
	}
}
