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
