package lossless

import (
	"testing"

	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser"
)

// CountParsed adds to a total the bytes that writing parses, until the test ends.
func CountParsed(t *testing.T, total *int) {
	t.Cleanup(func() { parseAgain = parser.Again })
	parseAgain = func(like *tree.Tree, raw []byte, positions bool, use func(*tree.Tree) error) error {
		*total += len(raw)
		return parser.Again(like, raw, positions, use)
	}
}
