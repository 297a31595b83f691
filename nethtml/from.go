package nethtml

import (
	"fmt"
	"strings"

	"golang.org/x/net/html"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/mutation"
	"github.com/namu-html/namu/internal/dom/tree"
)

// FromNode copies n and all below it into a new document. Unless n is a
// DocumentNode, that document's Root is a fragment with the copy of n in it.
// Scripting is on, as it is for [html.Render].
//
// A RawNode or ErrorNode, a name that HTML cannot spell, a void element with
// children, and text that would end its script or style are errors.
func FromNode(n *html.Node) (*namu.Document, error) {
	if n == nil {
		return nil, fmt.Errorf("%w: nil *html.Node", namu.ErrKind)
	}
	owner := new(tree.Owner)
	t := owner.Tree()
	if n.Type == html.DocumentNode {
		t.Reset(tree.Document)
	} else {
		t.Reset(tree.Fragment)
	}
	t.Scripting = true
	c := importer{mutation.NewLoader(t)}
	var err error
	if n.Type != html.DocumentNode {
		err = c.subtree(n)
	} else {
		for child := n.FirstChild; child != nil && err == nil; child = child.NextSibling {
			err = c.subtree(child)
		}
	}
	if err != nil {
		return nil, err
	}
	c.Finish()
	return tree.NodeOf[namu.Node](owner.Ref(tree.Root)).Document(), nil
}

type importer struct{ *mutation.Loader }

func (c importer) subtree(root *html.Node) error {
	for n := root; ; {
		if err := c.open(n); err != nil {
			return err
		}
		if n.FirstChild != nil {
			n = n.FirstChild
			continue
		}
		for ; ; n = n.Parent {
			if err := c.Close(); err != nil || n == root {
				return err
			}
			if n.NextSibling != nil {
				break
			}
		}
		n = n.NextSibling
	}
}

func (c importer) open(n *html.Node) error {
	switch n.Type {
	case html.ElementNode:
		return c.element(n)
	case html.TextNode:
		return c.Open(mutation.CreateText(c.Tree, n.Data))
	case html.CommentNode:
		id, err := mutation.CreateComment(c.Tree, n.Data)
		if err != nil { // x/net/html decodes references in comments, and writes them again
			id, err = mutation.CreateComment(c.Tree, strings.ReplaceAll(n.Data, ">", "&gt;"))
		}
		return c.Open(id, err)
	case html.DoctypeNode:
		return c.Open(mutation.CreateDoctype(c.Tree, n.Data, attr(n, "public"), attr(n, "system")))
	}
	return fmt.Errorf("%w: namu has nothing for an html.%v here", namu.ErrKind, n.Type)
}

func (c importer) element(n *html.Node) error {
	ns := tree.NamespaceWith(n.Namespace)
	if ns != tree.SVG && ns != tree.MathML {
		ns = tree.HTML
	}
	if err := c.Open(mutation.CreateElement(c.Tree, ns, n.Data)); err != nil {
		return err
	}
	for _, a := range n.Attr {
		attrNS := tree.NoNamespace
		if a.Namespace != "" {
			attrNS, a.Key = tree.NamespaceWith(a.Namespace), a.Namespace+":"+a.Key
		} else if a.Key == "xmlns" && ns != tree.HTML {
			attrNS = tree.XMLNS
		}
		if err := c.Attr(attrNS, a.Key, a.Val); err != nil {
			return err
		}
	}
	return nil
}

func attr(n *html.Node, key string) string {
	for _, a := range n.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}
