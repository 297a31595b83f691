package tree

import (
	"strings"
	"testing"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/diag"
)

func TestConcatOfNeighboursCopiesNothing(t *testing.T) {
	s := Store{Source: "one two"}
	joined, roomy := s.Concat(Span{0, 3}, false, Span{3, 4})
	if s.Text(joined) != "one two" || roomy || len(s.Extra) != 0 {
		t.Errorf("got %q, roomy %t, %d new bytes", s.Text(joined), roomy, len(s.Extra))
	}
}

func TestConcatInPiecesIsLinear(t *testing.T) {
	const pieces = 10_000
	s := Store{Source: "a-b"}
	var heads, others [2]Span
	var roomy [2]bool
	var early string
	for i := range pieces {
		// Two texts grow in turn, so neither is ever at the end of Extra.
		for j := range heads {
			heads[j], roomy[j] = s.Concat(heads[j], roomy[j], Span{uint32(2 * j), 1})
		}
		if i == 4 {
			early, others = s.Text(heads[0]), [2]Span{s.Add("up"), s.Add("date")}
		}
	}
	if s.Text(heads[0]) != strings.Repeat("a", pieces) || s.Text(heads[1]) != strings.Repeat("b", pieces) {
		t.Error("the texts are mixed up")
	}
	if early != "aaaaa" || s.Text(others[0])+s.Text(others[1]) != "update" {
		t.Error("text that was handed out has changed")
	}
	if len(s.Extra) > 8*pieces {
		t.Errorf("%d bytes hold 2 × %d", len(s.Extra), pieces)
	}
}

func TestFull(t *testing.T) {
	var s Store
	head := s.Add("head")
	if s.Reserve(MaxText) || !s.Full {
		t.Error("Reserve went past MaxText")
	}
	s.Full = false
	if joined, _ := s.Concat(head, false, Span{0, MaxText / 2}); joined != head || !s.Full {
		t.Errorf("Concat gave %v, Full is %t", joined, s.Full)
	}
}

func TestRelocateKeepsPositions(t *testing.T) {
	var s Store
	s.Attrs = []Attr{{Name: name.Href, Value: s.Add("/")}, {Name: name.Rel}}
	position := AttrPosition{Name: diag.Range{Start: 3, End: 7}, End: 11}
	s.SetAttrPosition(0, position)
	moved := s.Relocate(Span{0, 2}, 4)
	if value, ok := s.AttrIn(moved, name.Href); value != "/" || !ok || len(s.Attrs) != 6 {
		t.Errorf("got %q, %t among %d attributes", value, ok, len(s.Attrs))
	}
	if s.AttrPosition(moved.Off) != position || s.AttrPosition(moved.Off+1) != (AttrPosition{}) {
		t.Errorf("positions: %v", s.AttrPositions)
	}
	if s.TruncateAttrs(2); s.AttrPosition(moved.Off) != (AttrPosition{}) {
		t.Error("a position outlived its attribute")
	}
}
