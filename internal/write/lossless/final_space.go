package lossless

import (
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// The parser puts white space after </body> and </html> into the body, as the end
// of its last text. In the file it stays where it is, whatever becomes of that
// text: so it is no token but a trailer, and comparisons leave it out.

// finalSpace is that white space.
type finalSpace struct {
	text  string
	node  tree.ID // whose data ends with it
	after uint32  // where the end tag ends that it follows
}

// lastTextOfBody returns the text that ends a document's body, or 0.
func lastTextOfBody(t *tree.Tree) tree.ID {
	id := t.Section(name.Body, name.Body)
	for t.Node(id).First() != 0 {
		id = t.Last(id)
	}
	if t.Node(id).Kind() != tree.Text || t.Node(tree.Root).Kind() != tree.Document {
		return 0
	}
	return id
}

// cutFinalSpace drops the tokens of the final white space. They are the latest
// that were added, if the body's last text has any.
func (s *source) cutFinalSpace(text tree.ID) {
	body, html := s.Section(name.Body, name.Body), s.Child(tree.Root, tree.Element)
	for id := s.Node(text).Parent(); id != body; id = s.Node(id).Parent() {
		if s.Position(id).EndTag.End != 0 {
			return
		}
	}
	first, blank := s.spans[text].first, index(len(s.tokens))
	for blank > first && ascii.TrimSpace(s.text(s.tokens[blank-1].Range)) == "" {
		blank--
	}
	contentEnd := uint32(0)
	for i := range s.tokens[:blank] {
		contentEnd = max(contentEnd, s.tokens[i].End)
	}
	endTag := s.Position(body).EndTag
	if endTag.End == 0 || endTag.Start < contentEnd {
		endTag = s.Position(html).EndTag
	}
	for int(blank) < len(s.tokens) && s.tokens[blank].Start < endTag.End {
		blank++
	}
	if endTag.End == 0 || endTag.Start < contentEnd || int(blank) == len(s.tokens) {
		return
	}
	s.finalSpace = finalSpace{s.Data(text)[s.tokens[blank].data.Start:], text, endTag.End}
	s.tokens, s.spans[text].last = s.tokens[:blank], blank-1
	if blank == first {
		s.spans[text] = span{}
	}
}

// keepsFinalSpace reports whether a token's trailer may hold final white space
// that is to be written. Only a page that is rewritten as a whole loses it.
func (p *plan) keepsFinalSpace(token index) bool {
	space := &p.src.finalSpace
	return space.node != 0 && p.src.tokens[token].End >= space.after && !p.items[0].has(rewritten)
}

// withoutFinalSpace returns the edited tree and one that was read back, for comparing.
func (p *plan) withoutFinalSpace(back *tree.Tree) (want, got view) {
	if p.src.finalSpace.node == 0 || p.items[0].has(rewritten) {
		return p.edited, view{Tree: back}
	}
	return p.edited, p.src.finalSpace.cutFrom(back, lastTextOfBody(back))
}

// view is a tree in which one text may be cut short.
type view struct {
	*tree.Tree
	cut  tree.ID
	kept string
}

// cutFrom returns a tree without the white space, if this text ends with it.
func (f *finalSpace) cutFrom(t *tree.Tree, text tree.ID) view {
	return view{t, text, strings.TrimSuffix(t.Data(text), f.text)}
}

func (v view) Data(id tree.ID) string {
	if id == v.cut {
		return v.kept
	}
	return v.Tree.Data(id)
}
