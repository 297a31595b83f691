package extract

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/read/content"
	"github.com/namu-html/namu/internal/write/relink"
)

// Article is the main content of a page. A field that the page does not tell is empty.
type Article struct {
	// Content is the body of a new document that has nothing else. It shares no
	// memory with the page, and reads as its nodes do in the page: the new document
	// has the page's base URL and language, and nothing that the page hides.
	Content namu.Node

	Title  string // without the name of the site
	Author string // several are parted by commas

	// Published is in ISO 8601, as exact as the page gives it: "2024-03-05",
	// "2024-03-05T09:30:00" or "2024-03-05T09:30:00+09:00".
	Published string
}

// Comments makes [Main] keep the comments under an article. The posts of a forum
// are its content, and are always kept.
func Comments() Option {
	return func(r *reader) error {
		if r.main == nil {
			return errors.New("extract.Comments is an option of extract.Main only")
		}
		r.main.Comments = true
		return nil
	}
}

// Main finds what a page is for, without the menus, advertisements and link lists
// around it: an article, a page of documentation, the posts of a thread, a product
// or the entries of a listing. Headings, lists, tables, code, formulas, pictures and
// captions stay as they are. Where nothing stands out, the content is the page
// without its plain boilerplate.
//
// It only reads doc.
func Main(doc *namu.Document, opts ...Option) (*Article, error) {
	var options content.Options
	r, _, err := newReader(doc.Root(), slices.Insert(slices.Clip(opts), 0, func(r *reader) error {
		r.main = &options
		return nil
	}))
	if err != nil {
		return nil, err
	}
	if doc == nil {
		return new(Article), nil
	}
	options.JSONLD, options.Base = r.linkedData(), r.base
	page, err := content.Find(r.tree, options)
	if err != nil {
		return nil, err
	}
	defer page.Release()
	owner := new(tree.Owner)
	body, err := page.CopyTo(owner.Tree())
	if err != nil {
		return nil, err
	}
	if r.base != nil {
		if err := relink.MakeAbsolute(r.urls, owner.Tree(), body); err != nil {
			return nil, err
		}
	}
	return &Article{
		Content:   tree.NodeOf[namu.Node](owner.Ref(body)),
		Title:     strings.Clone(page.Title()),
		Author:    strings.Clone(page.Author()),
		Published: page.Published(),
	}, nil
}

// linkedData is the JSONLD of [Meta], without the time that it takes to check and compact it.
func (r *reader) linkedData() (values []json.RawMessage) {
	for id := range r.tree.Named(tree.Root, name.Script) {
		if r.isJSONLD(id) {
			values = append(values, escapeControls(unwrapScript(r.tree.TextContent(id))))
		}
	}
	return values
}
