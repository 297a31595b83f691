package edit

import (
	"errors"
	"fmt"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/dom/tree"
)

// wrapperLayers splits the markup of --wrap into single elements, from the outside
// in. The match becomes the last child of the last. That is the a in
// <div><a></a></div>, but the picture in <picture><source></picture> and the
// details in <details><summary>More</summary></details>.
func wrapperLayers(markup string) ([]string, error) {
	markup = ascii.TrimSpace(markup)
	doc, err := namu.ParseFragment(markup, namu.Positions())
	if err != nil {
		return nil, err
	}
	n := doc.Root().FirstChild()
	if !canWrap(n) || !n.NextSibling().IsZero() {
		return nil, errors.New(`--wrap takes one element that can have content, as in '<div class="box">'`)
	}
	var layers []string
	start := 0
	for inner := n.FirstElementChild(); canWrap(inner) && inner == n.LastElementChild() && ascii.TrimSpace(n.TextContent()) == ""; inner = n.FirstElementChild() {
		if tag := inner.StartTagSpan(); !tag.IsZero() {
			layers, start = append(layers, markup[start:tag.Start.Offset]), tag.Start.Offset
		} else {
			return nil, fmt.Errorf("--wrap: write the <%s> that its markup implies", inner.Name())
		}
		n = inner
	}
	return append(layers, markup[start:n.Span().End.Offset]), nil
}

func canWrap(n namu.Node) bool {
	t, id := tree.Open(n)
	return n.Kind() == namu.ElementNode && !t.Node(id).IsVoid()
}
