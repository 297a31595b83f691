package edit

import (
	"slices"
	"strings"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/command/misread"
	"github.com/namu-html/namu/internal/dom/tree"
)

// read finds the matches in the reading of a file that its author meant.
func (e *Edit) read(f File) (*treeEdit, error) {
	whole, err := e.readAs(f)
	if err != nil || !misread.IsPart(whole.page.Doc) || slices.ContainsFunc(whole.matches, isSection) {
		return whole, err
	}
	// A part of a page, such as a file to include, may hold rows without a table,
	// and must not gain a body tag to keep its nodes out of a head.
	f.Options = append(slices.Clip(f.Options), namu.Context("template"))
	t, _ := tree.Open(f.Doc.Root())
	encoding := f.Doc.Encoding()
	if f.Doc, err = namu.ParseBytes(unsafeview.Bytes(t.Origin.Map.Raw), f.Options...); err != nil {
		return nil, err
	}
	part, err := e.readAs(f)
	if err == nil && (len(part.matches) < len(whole.matches) || f.Doc.Encoding() != encoding) {
		return whole, nil // as for the selector "body > p"
	}
	return part, err
}

func isSectionName(name string) bool { return name == "html" || name == "head" || name == "body" }

func isSection(n namu.Node) bool {
	return isSectionName(n.Name())
}

// readAs finds the matches in a stand-in for the file. If the file has tags such
// as <div/>, it must make no difference whether they close their elements.
func (e *Edit) readAs(f File) (*treeEdit, error) {
	page := misread.NewPage(f.Doc, f.Options)
	if err := page.MaskCode(); err != nil {
		return nil, err
	}
	tags := page.FindSelfClosed()
	if tags == nil {
		return e.match(page)
	}
	closedPage, err := page.Closed(tags)
	if err != nil {
		return nil, err
	}
	open, err := e.match(page)
	if err != nil {
		return nil, err
	}
	closed, err := e.match(closedPage)
	if err != nil {
		return nil, err
	}
	switch err := e.checkAlike(open, closed, tags, f.isXML() || misread.IsXHTML(f.Doc)); {
	case err != nil && !e.force:
		return nil, refusal(err)
	case err != nil, e.inserts && !f.isXML():
		return open, nil // so that a browser finds new markup outside those elements
	}
	return closed, nil // so that no tags are added to make up for them
}

// isXML reports whether an XML parser is likely to read the file.
func (f File) isXML() bool {
	t, _ := tree.Open(f.Doc.Root())
	return isNamedXHTML(f.Name) || strings.HasPrefix(t.Source, "<?xml")
}

func (e *Edit) match(page *misread.Page) (*treeEdit, error) {
	if err := page.SealNoscripts(); err != nil {
		return nil, err
	}
	te := &treeEdit{Edit: e, page: page}
	page.WithCode(func() {
		for n := range page.Doc.Root().QueryAll(e.selector) {
			te.matches = append(te.matches, n)
			if e.first {
				break
			}
		}
	})
	return te, nil
}
