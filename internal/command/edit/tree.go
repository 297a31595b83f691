package edit

import (
	"fmt"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/command/misread"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser"
	"github.com/namu-html/namu/internal/write/lossless"
	"github.com/namu-html/namu/internal/write/relink"
)

// File is a page that is held in memory.
type File struct {
	Name    string
	Head    []byte         // its first bytes
	Doc     *namu.Document // with positions
	Options []namu.Option  // that Doc was parsed with
}

// treeEdit is an edit of one file.
type treeEdit struct {
	*Edit
	page    *misread.Page
	matches []namu.Node
	lines   blankLines
}

// Tree returns the bytes of an edited file, and whether anything matched. All
// matches are found first, so that no change decides what else matches.
func (e *Edit) Tree(f File) (edited []byte, matched bool, err error) {
	if err := checkIsHTML(f); err != nil && !e.force {
		return nil, false, refusal(err)
	}
	te, err := e.read(f)
	if err != nil || te.matches == nil {
		t, _ := tree.Open(f.Doc.Root())
		return unsafeview.Bytes(t.Origin.Map.Raw), false, err
	}
	edited, err = te.run(f.isXML())
	return edited, true, err
}

func (te *treeEdit) run(xml bool) ([]byte, error) {
	if err := te.checkMatches(); err != nil && !te.force {
		return nil, refusal(err)
	}
	if te.urls != nil {
		if err := te.replaceURLs(); err != nil {
			return nil, err
		}
	}
	for _, n := range te.matches {
		if n.Parent().IsZero() { // it went with the content of an earlier match
			continue
		}
		if err := te.apply(node{n, te}); err != nil {
			return nil, about(n, err)
		}
	}
	if err := te.page.Finish(); err != nil {
		return nil, err
	}
	t, _ := tree.Open(te.page.Doc.Root())
	edited, err := lossless.Write(t, xml)
	if err != nil {
		return nil, parser.Public[namu.LimitError](err)
	}
	return te.page.Restore(edited)
}

func about(n namu.Node, err error) error {
	return fmt.Errorf("<%s> at %v: %w", n.Name(), n.Span().Start, err)
}

// replaceURLs visits each element in or below a match once, template contents included.
func (te *treeEdit) replaceURLs() error {
	root := te.page.Doc.Root()
	t, _ := tree.Open(root)
	visited := make([]bool, t.NodeCount())
	for _, match := range te.matches {
		_, top := tree.Open(match)
		for id := top; id != 0 && !visited[id]; id = t.FollowingAll(id, top) {
			visited[id] = true
			if t.Node(id).Kind() != tree.Element {
				continue
			}
			if err := te.replaceURLsOf(node{tree.At(root, id), te}); err != nil {
				return about(tree.At(root, id), err)
			}
		}
	}
	return nil
}

func (te *treeEdit) replaceURLsOf(n node) error {
	kind := relink.Element{NS: n.namespace(), Name: n.Name()}
	if err := te.page.CheckJoinedAttrs(n.Node, func(name string) bool { return kind.Syntax(name) != relink.None }); err != nil && !te.force {
		return refusal(err)
	}
	if syntax := kind.TextSyntax(); syntax != relink.None {
		for text := n.FirstChild(); !text.IsZero(); text = text.NextSibling() {
			if was := text.Data(); text.Kind() == namu.TextNode {
				if err := text.SetData(te.page.Remask(te.urls.inURLs(syntax, te.page.Unmask(was)), was)); err != nil {
					return err
				}
			}
		}
	}
	return te.urls.inAttrs(n)
}
