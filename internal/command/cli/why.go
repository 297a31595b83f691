package cli

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/read/content"
)

// printWhy prints which blocks --main keeps and drops, with their scores and the signals behind them.
func printWhy(p *page, w *output, t *tree.Tree, found *content.Page) {
	p.prefix(w)
	w.line(fmt.Sprintf("kind: %s (%.0f%%)", found.Kind, 100*found.KindChance()))
	meanings := map[string]string{}
	for v := range found.Verdicts() {
		const deepest, mostReasons = 12, 4
		verdict, indent := "drop", strings.Repeat("  ", min(v.Depth, deepest))
		if v.Kept {
			verdict = "keep"
		}
		line := fmt.Sprintf("%s %+5.1f %s%s", verdict, v.Score, indent, blockLabel(t, v.Node))
		if v.Whole {
			line += fmt.Sprintf(" %q", shorten(v.Text, 40))
		}
		var reasons []string
		for _, r := range v.Reasons[:min(len(v.Reasons), mostReasons)] {
			reasons = append(reasons, fmt.Sprintf("%s %+.1f", r.Name, r.Points))
			meanings[r.Name] = r.Meaning
		}
		if v.Rule != "" {
			reasons = []string{v.Rule}
		}
		p.prefix(w)
		w.line(line, ": ", strings.Join(reasons, ", "))
	}
	for _, signal := range slices.Sorted(maps.Keys(meanings)) {
		p.prefix(w)
		w.line(signal, ": the block ", meanings[signal])
	}
}

// blockLabel names an element by its tag and its id or first class.
func blockLabel(t *tree.Tree, id tree.ID) string {
	switch t.Node(id).Kind() {
	case tree.Text:
		return "text"
	case tree.Element:
	default:
		return "page"
	}
	for _, part := range []struct {
		sign string
		attr name.ID
	}{{"#", name.IDAttr}, {".", name.Class}} {
		value, _ := t.Attr(id, part.attr)
		for first := range ascii.Fields(value) {
			return t.Name(id) + part.sign + shorten(first, 30)
		}
	}
	return t.Name(id)
}

// shorten returns at most n characters of s, and an ellipsis if there are more.
func shorten(s string, n int) string {
	if short := fmt.Sprintf("%.*s", n, s); len(short) < len(s) {
		return short + "…"
	}
	return s
}
