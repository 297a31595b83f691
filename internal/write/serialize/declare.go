package serialize

import (
	"cmp"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/simd"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/tree"
)

// declaration is what a document needs, besides having its meta elements say
// UTF-8, to be read in the right encoding.
type declaration struct {
	asciiOnly bool    // other characters become references
	addMetaTo tree.ID // the element that gets a declaration as its first child
}

// planDeclaration adds a meta element only as the last resort, because that
// changes the tree.
func planDeclaration(t *tree.Tree) declaration {
	head := t.Section(name.Head, name.Head)
	if t.Node(tree.Root).Kind() != tree.Document || declares(t, head) || holdsOnlyASCII(t) {
		return declaration{}
	}
	withMeta := declaration{addMetaTo: cmp.Or(head, t.Child(tree.Root, tree.Element))}
	if misleads(t) {
		return withMeta
	}
	switch t.Origin.Encoding {
	case charset.UTF8, charset.None:
		return declaration{} // the output is as well declared as the input was
	case charset.Windows1252:
		if fitsASCII(t) {
			return declaration{asciiOnly: true}
		}
	}
	return withMeta
}

// declares reports whether a child of head declares an encoding. Browsers heed
// that one however late it comes.
func declares(t *tree.Tree, head tree.ID) bool {
	for id := t.Node(head).First(); id != 0; id = t.Node(id).Next() {
		if t.Node(id).Is(name.Meta) {
			for _, attr := range t.AttrsOf(id) {
				if declared(t, id, attr.Name, t.Text(attr.Value)) != charset.None {
					return true
				}
			}
		}
	}
	return false
}

// declared returns the encoding that one attribute of a meta element names.
func declared(t *tree.Tree, meta tree.ID, key name.ID, value string) charset.Encoding {
	switch key {
	case name.Charset:
		return charset.Lookup(value)
	case name.Content:
		if pragma, _ := t.Attr(meta, name.HTTPEquiv); ascii.EqualFold(pragma, "content-type") {
			return charset.FromMetaContent(value)
		}
	}
	return charset.None
}

// declaringUTF8 returns the value to write for an attribute of a meta element.
func declaringUTF8(t *tree.Tree, meta tree.ID, key name.ID, value string) string {
	switch e := declared(t, meta, key, value); {
	case e == charset.None || e == charset.UTF8:
		return value
	case key == name.Charset:
		return "utf-8"
	}
	return "text/html; charset=utf-8"
}

// holdsOnlyASCII looks at all that the tree stores, which is faster than a walk.
func holdsOnlyASCII(t *tree.Tree) bool {
	for id := name.ID(name.Known); int(id) < t.Names.Len(); id++ {
		if !simd.IsASCII(t.Names.String(id)) {
			return false
		}
	}
	return simd.IsASCII(t.Source) && simd.IsASCII(unsafeview.String(t.Extra))
}

// misleads reports whether the output starts with something that only looks
// like a declaration of another encoding, such as a string in a script.
func misleads(t *tree.Tree) bool {
	left := charset.PrescanSize // or less, since only text and values are counted
	for id := tree.Root; id != 0 && left > 0; id = t.FollowingAll(id, tree.Root) {
		text := t.Data(id)
		if t.IsRawText(t.Node(id).Parent()) {
			if e := charset.Prescan(unsafeview.Bytes(text[:min(len(text), left)])); e != charset.None && e != charset.UTF8 {
				return true
			}
		}
		left -= max(len(text), 1)
		for _, attr := range t.AttrsOf(id) {
			left -= int(attr.Value.Len)
		}
	}
	return false
}

// fitsASCII reports whether every character outside ASCII can be written as a reference.
func fitsASCII(t *tree.Tree) bool {
	spelledInASCII := func(id name.ID) bool { return id < name.Known || simd.IsASCII(t.Names.String(id)) }
	for id := tree.Root; id != 0; id = t.FollowingAll(id, tree.Root) {
		n := t.Node(id)
		switch {
		case !spelledInASCII(n.Name()):
			return false
		case n.Kind().HasData():
			if !fits(t.Text(n.Span()), n.Kind() == tree.Text && !t.IsRawText(n.Parent())) {
				return false
			}
		case n.Kind() == tree.Element || n.Kind() == tree.Doctype:
			for _, attr := range t.AttrsIn(n.Span()) {
				if !spelledInASCII(attr.Name) || !fits(t.Text(attr.Value), n.Kind() == tree.Element) {
					return false
				}
			}
		}
	}
	return true
}

func fits(text string, escaped bool) bool {
	// A reference to a C1 control stands for a character of windows-1252.
	return simd.IsASCII(text) || escaped && !strings.ContainsFunc(text, func(r rune) bool { return 0x80 <= r && r <= 0x9F })
}
