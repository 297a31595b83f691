package tree

import "slices"

var prefixes = [FirstCustom]string{SVG: "svg", MathML: "math", XLink: "xlink", XML: "xml", XMLNS: "xmlns"}

// Prefix returns the customary prefix, such as "svg". HTML and custom namespaces have none.
func (ns Namespace) Prefix() string {
	if ns < FirstCustom {
		return prefixes[ns]
	}
	return ""
}

// NamespaceWith returns the namespace whose Prefix is prefix, or NoNamespace.
func NamespaceWith(prefix string) Namespace {
	return Namespace(max(0, slices.Index(prefixes[:], prefix)))
}
