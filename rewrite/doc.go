// Package rewrite changes HTML as it streams by, without holding the page.
//
//	r, err := rewrite.New(rewrite.Element("a[href^='http:']", func(a *rewrite.Tag) error {
//		return a.SetAttr("href", "https:"+a.Attr("href")[len("http:"):])
//	}))
//	if err != nil {
//		return err
//	}
//	return r.Copy(w, page)
//
// What no rule changes is copied byte for byte, and written as soon as it has
// been read. New text is written in the page's encoding, which may be any but
// UTF-16 and ISO-2022-JP.
//
// The parser's own tree builder runs along, so a tag matches as it would in a
// browser's tree at the moment it is read: with the tbody that the page left out,
// and after the li that it never closed. Where an edit takes away a tag that
// implied another, that other is written out.
//
// A browser sometimes rearranges what it has already read, and some edits have no
// markup that reads back as meant. Each such place is reported: see [Repair].
//
// Memory is bounded by [MaxDepth], [MaxTokenSize] and [MaxSubtree].
package rewrite
