package walk

import (
	"cmp"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Media returns where the video, audio or frame just entered leads, or "", and
// what to call it.
func (w *Walker) Media() (url, label string) {
	t, id := w.tree, w.ID
	source := func(id tree.ID) string {
		for _, key := range [...]string{"data-src", "data-lazy-src", "src", "data"} {
			if ref := ascii.TrimSpace(w.namedAttr(id, key)); ref != "" && ref != "about:blank" {
				return ref
			}
		}
		return ""
	}
	if w.isTiny(id) {
		return "", ""
	}
	ref := source(id)
	for child := t.Node(id).First(); child != 0 && ref == ""; child = t.Node(child).Next() {
		if t.Node(child).Is(name.Source) || t.Node(child).Is(name.Embed) {
			ref = source(child)
		}
	}
	if ref != "" {
		url = w.safeURL(ref)
	}
	if poster := w.attr(id, name.Poster); url == "" && poster != "" {
		url = w.safeURL(poster)
	}
	kind := strings.TrimPrefix(t.Name(id), "amp-")
	if kind != "video" && kind != "audio" {
		kind = "embedded content"
	}
	return url, cmp.Or(ascii.Collapse(w.attr(id, name.Title)), ascii.Collapse(w.namedAttr(id, "aria-label")), kind)
}
