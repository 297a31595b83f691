package mutation

import (
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// FindAttr returns the number of the first attribute with this qualified name, or -1.
func FindAttr(t *tree.Tree, id tree.ID, qualified string) int {
	attrs := t.AttrsOf(id)
	if len(attrs) == 0 {
		return -1
	}
	return indexOf(attrs, t.Names.Find(foldName(t, id, qualified)))
}

func indexOf(attrs []tree.Attr, key name.ID) int {
	for i := range attrs {
		if attrs[i].Name == key {
			return i
		}
	}
	return -1
}

func foldName(t *tree.Tree, id tree.ID, qualified string) string {
	if t.Node(id).NS() == tree.HTML {
		return ascii.Lower(qualified)
	}
	return qualified
}

// FindAttrNS is FindAttr by namespace and local name.
func FindAttrNS(t *tree.Tree, id tree.ID, uri, local string) int {
	ns, ok := t.FindNamespace(uri)
	return slices.IndexFunc(t.AttrsOf(id), func(attr tree.Attr) bool {
		return ok && attr.NS == ns && t.LocalName(attr) == local
	})
}

// SetAttr sets the attribute that FindAttr finds, or adds one without a namespace.
func SetAttr(t *tree.Tree, id tree.ID, qualified, value string) error {
	if t.Node(id).Kind() != tree.Element {
		return needElement(t, id)
	}
	folded := foldName(t, id, qualified)
	key := name.Fixed(folded)
	if key == 0 {
		key = t.Names.Find(folded)
	}
	if i := indexOf(t.AttrsOf(id), key); i >= 0 {
		return setValue(t, id, i, value)
	}
	if key == 0 || key >= name.Known {
		if err := checkAttrName(qualified); err != nil {
			return err
		}
		key = t.Names.Intern(folded)
	}
	return addAttr(t, id, tree.NoNamespace, key, value)
}

// SetAttrNS sets the attribute that FindAttrNS finds, or adds one. In the
// namespaces that HTML knows it gets the prefix that it will be written with.
//
// https://dom.spec.whatwg.org/#validate-and-extract
func SetAttrNS(t *tree.Tree, id tree.ID, uri, qualified, value string) error {
	if err := needElement(t, id); err != nil {
		return err
	}
	if err := checkAttrName(qualified); err != nil {
		return err
	}
	ns, err := internNamespace(t, uri)
	if err != nil {
		return err
	}
	prefix, local, prefixed := strings.Cut(qualified, ":")
	if !prefixed {
		prefix, local = "", qualified
	}
	declares := prefix == "xmlns" || qualified == "xmlns"
	if prefixed && (prefix == "" || local == "" || ns == tree.NoNamespace) ||
		prefix == "xml" && ns != tree.XML || declares != (ns == tree.XMLNS) {
		return fail(ErrName, "attribute name %q does not fit the namespace %q", qualified, uri)
	}
	if i := FindAttrNS(t, id, t.NamespaceURI(ns), local); i >= 0 {
		return setValue(t, id, i, value)
	}
	switch ns {
	case tree.XML:
		qualified = "xml:" + local
	case tree.XLink:
		qualified = "xlink:" + local
	}
	return addAttr(t, id, ns, t.Names.Intern(qualified), value)
}

// https://dom.spec.whatwg.org/#valid-attribute-local-name
func checkAttrName(s string) error {
	if name.Fixed(s) != 0 {
		return nil
	}
	return checkName("attribute", s, "/=>")
}

func addAttr(t *tree.Tree, id tree.ID, ns tree.Namespace, key name.ID, value string) error {
	span, err := keep(t, value)
	if err == nil {
		t.AddAttr(id, tree.Attr{Name: key, NS: ns, Value: span}, tree.AttrPosition{})
		attrChanged(t, id, key)
	}
	return err
}

func setValue(t *tree.Tree, id tree.ID, i int, value string) (err error) {
	attr := t.AttrsOf(id)[i]
	if value == t.Text(attr.Value) {
		return nil
	}
	if attr.Value, err = keep(t, value); err == nil {
		t.SetAttr(id, i, attr)
		attrChanged(t, id, attr.Name)
	}
	return err
}

// RemoveAttr drops an element's attribute number i.
func RemoveAttr(t *tree.Tree, id tree.ID, i int) {
	key := t.AttrsOf(id)[i].Name
	t.RemoveAttr(id, i)
	attrChanged(t, id, key)
}

// Classes returns the classes in some lists, each once, in order.
func Classes(lists ...string) []string {
	const few = 16
	var classes []string
	var seen map[string]bool
	for _, list := range lists {
		for class := range ascii.Fields(list) {
			if seen[class] || slices.Contains(classes[:min(len(classes), few)], class) {
				continue
			}
			if classes = append(classes, class); len(classes) > few {
				if seen == nil {
					seen = map[string]bool{}
				}
				seen[class] = true
			}
		}
	}
	return classes
}

// HasClass reports whether a class attribute's value lists a class.
func HasClass(list, class string, fold bool) bool {
	for item := range ascii.Fields(list) {
		if item == class || fold && ascii.EqualFold(item, class) {
			return true
		}
	}
	return false
}
