package formula

import (
	"slices"
	"strconv"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// maxDepth bounds the recursion, and how often a part is copied into a larger
// one. What lies deeper is read as plain text.
const maxDepth = 100

// node is a MathML element, or what a tool drew for one.
type node struct {
	kind  string // the name of the MathML element
	text  string // of a token
	parts []node

	variant string // mathvariant, or the notation of menclose
	noRule  bool   // a fraction without a line
}

func token(kind, text string) node { return node{kind: kind, text: text} }

func row(parts ...node) node { return node{kind: "mrow", parts: parts} }

// part returns an operand, which faulty markup may lack.
func (n *node) part(i int) *node {
	if i < len(n.parts) {
		return &n.parts[i]
	}
	return &node{kind: "mrow"}
}

// core returns what is left of a node without the rows around a single part.
func (n *node) core() *node {
	for n.kind == "mrow" && len(n.parts) == 1 {
		n = &n.parts[0]
	}
	return n
}

func (n *node) isToken() bool {
	return n.kind == "mi" || n.kind == "mn" || n.kind == "mo" || n.kind == "mtext"
}

// read returns the formula that an element holds.
func read(t *tree.Tree, root tree.ID) *node {
	if root == 0 {
		return &node{kind: "mrow"}
	}
	r := reader{t}
	formula := row(r.appendNode(nil, root, 0)...)
	return &formula
}

type reader struct{ *tree.Tree }

func (r reader) children(parent tree.ID, depth int) (parts []node) {
	for id := r.Node(parent).First(); id != 0; id = r.Node(id).Next() {
		parts = r.appendNode(parts, id, depth+1)
	}
	return parts
}

// appendNode appends what a node stands for. An element that only arranges
// glyphs stands for its children.
func (r reader) appendNode(parts []node, id tree.ID, depth int) []node {
	switch n := r.Node(id); {
	case n.Kind() == tree.Text:
		if text := clean(r.Data(id)); text != "" {
			return append(parts, token(kindOfText(text), text))
		}
		return parts
	case n.Kind() != tree.Element, n.Name() == name.Script, n.Name() == name.Style:
		return parts
	case depth > maxDepth:
		return append(parts, token("mtext", r.glyphs(id)))
	}
	kind, drawing := r.kindOf(id)
	n := node{kind: kind, variant: attr(r.Tree, id, "mathvariant")}
	switch kind {
	case "annotation", "annotation-xml", "mphantom", "surd", "defs", "title":
		return parts
	case "mi", "mn", "mo", "mtext":
		if n.text = r.glyphs(id); n.text == "" && kind == "mo" {
			n.kind = "invisible"
		}
	case "ms":
		n = token("mtext", `"`+r.glyphs(id)+`"`)
	case "mspace":
		if width, _ := r.Attr(id, name.Width); width == "" || width[0] == '-' || width[0] == '0' || width[0] == 'n' {
			n.kind = "mrow"
		}
	case "semantics", "maction":
		n = row(r.children(id, depth)...)
		n.parts = n.parts[:min(len(n.parts), 1)]
	case "mfenced":
		n = r.fenced(id, r.children(id, depth))
	case "math", "mrow", "mstyle", "mpadded", "merror", "texatom", "none":
		n.kind, n.parts = "mrow", slices.DeleteFunc(r.children(id, depth), func(n node) bool { return n.kind == "invisible" })
		if kind == "mstyle" {
			for i := range n.parts {
				if n.parts[i].variant == "" {
					n.parts[i].variant = n.variant
				}
			}
		}
	case "mfrac", "msqrt", "mroot", "msub", "msup", "msubsup", "munder", "mover", "munderover", "mmultiscripts",
		"mprescripts", "mtable", "mtr", "mlabeledtr", "mtd", "menclose":
		n.parts = r.children(id, depth)
		thickness := attr(r.Tree, id, "linethickness")
		n.noRule = thickness != "" && strings.Trim(thickness, "0.pxemt") == "" || attr(r.Tree, r.Child(id, tree.Element), "atop") == "true"
		if kind == "menclose" {
			n.variant = attr(r.Tree, id, "notation")
		}
		n.reorder(drawing)
	default:
		return r.appendWrapper(parts, id, depth)
	}
	return append(parts, n)
}

// fenced spells out the brackets and separators of an mfenced element.
func (r reader) fenced(id tree.ID, items []node) node {
	open, closer, separators := "(", ")", []rune(",")
	for _, a := range r.AttrsOf(id) {
		switch value := clean(r.Text(a.Value)); r.Names.String(a.Name) {
		case "open":
			open = value
		case "close":
			closer = value
		case "separators":
			separators = []rune(strings.ReplaceAll(value, " ", ""))
		}
	}
	parts := []node{token("mo", open)}
	for i, item := range items {
		if i > 0 && len(separators) > 0 {
			parts = append(parts, token("mo", string(separators[min(i, len(separators))-1])))
		}
		parts = append(parts, item)
	}
	return row(append(parts, token("mo", closer))...)
}

// glyphs returns the text of a token. MathJax draws characters that it names
// only by number, in a class or an attribute.
func (r reader) glyphs(root tree.ID) string {
	var text []byte
	for id := root; id != 0; {
		n := r.Node(id)
		number := attr(r.Tree, id, "data-c")
		if class, _ := r.Attr(id, name.Class); strings.HasPrefix(class, "mjx-c") && r.Data(n.First()) == "" {
			number, _, _ = strings.Cut(class[len("mjx-c"):], " ")
		}
		if code, err := strconv.ParseUint(number, 16, 21); err == nil && code >= ' ' {
			text, id = append(text, string(rune(code))...), r.After(id, root)
			continue
		}
		switch {
		case n.Name() == name.Script, n.Name() == name.Style:
			id = r.After(id, root)
			continue
		case n.Kind() == tree.Text:
			text = append(text, r.Data(id)...)
		case n.Name() == name.Mglyph:
			alt, _ := r.Attr(id, name.Alt)
			text = append(text, alt...)
		}
		id = r.Following(id, root)
	}
	return clean(string(text))
}

// clean collapses white space, drops the invisible operators, and takes the
// italic off letters, since that is how any variable is set.
func clean(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= '\u2061' && r <= '\u2064', r == '\u200b':
			return -1
		case r == '\u00a0', r >= '\u2000' && r <= '\u200a', r == '\u205f':
			return ' '
		case r == 'ℎ':
			return 'h'
		case r >= '𝐴' && r <= '𝑍':
			return r - '𝐴' + 'A'
		case r >= '𝑎' && r <= '𝑧':
			return r - '𝑎' + 'a'
		case r >= '𝛢' && r <= '𝛺':
			return r - '𝛢' + 'Α'
		case r >= '𝛼' && r <= '𝜔':
			return r - '𝛼' + 'α'
		case r >= '𝜕' && r <= '𝜛':
			return []rune("∂ϵϑϰϕϱϖ")[r-'𝜕']
		}
		return r
	}, ascii.Collapse(text))
}

// kindOfText tells which token a text is that stands in none.
func kindOfText(text string) string {
	switch {
	case isNumber(text):
		return "mn"
	case isWord(text):
		return "mi"
	}
	return "mo"
}
