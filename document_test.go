package namu

import "testing"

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
