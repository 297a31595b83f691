package serialize

import (
	"io"
	"math"
	"slices"

	"github.com/namu-html/namu/internal/dom/tree"
)

const flushSize = 32 << 10

// AppendDump appends the nodes below root in the format of the html5lib
// tree-construction tests. That format has no shadow roots; here they look like
// a template's "content", under the line "#shadow-root".
func AppendDump(dst []byte, t *tree.Tree, root tree.ID) []byte {
	d := dumper{t: t, root: root, next: t.Node(root).First(), out: dst}
	d.fill(math.MaxInt)
	return d.out
}

// WriteDump is AppendDump to a stream.
func WriteDump(w io.Writer, t *tree.Tree, root tree.ID) error {
	d := dumper{t: t, root: root, next: t.Node(root).First()}
	for d.next != 0 {
		d.fill(flushSize)
		if _, err := w.Write(d.out); err != nil {
			return err
		}
		d.out = d.out[:0]
	}
	return nil
}

type dumper struct {
	t          *tree.Tree
	root, next tree.ID
	depth      int
	out        []byte
	attrs      []attr
}

type attr struct{ name, value string }

// fill writes nodes until there are none left or out has this size.
func (d *dumper) fill(size int) {
	for d.next != 0 && len(d.out) < size {
		d.node(d.next)
		d.next = d.following(d.next)
	}
}

// following visits an element's contents before its children.
func (d *dumper) following(id tree.ID) tree.ID {
	leaving := d.t.Node(id).Kind().IsLeaf()
	if !leaving {
		id, leaving = d.t.Step(id, false)
	}
	for d.depth++; leaving; d.depth-- {
		if id == d.root {
			return 0
		}
		id, leaving = d.t.Step(id, true)
	}
	return id
}

func (d *dumper) node(id tree.ID) {
	t := d.t
	switch n := t.Node(id); n.Kind() {
	case tree.Element:
		d.line(d.depth, "<", designator(n.NS()), t.Name(id), ">")
		d.attributes(id)
	case tree.Text:
		d.line(d.depth, `"`, t.Data(id), `"`)
	case tree.Comment:
		d.line(d.depth, "<!-- ", t.Data(id), " -->")
	case tree.Instruction:
		d.line(d.depth, "<?", t.Name(id), " ", t.Data(id), "?>")
	case tree.Doctype:
		if public, system := t.Identifiers(id); public != "" || system != "" {
			d.line(d.depth, "<!DOCTYPE ", t.Name(id), ` "`, public, `" "`, system, `">`)
		} else {
			d.line(d.depth, "<!DOCTYPE ", t.Name(id), ">")
		}
	case tree.Fragment:
		d.line(d.depth, "content")
	case tree.ShadowRoot:
		d.line(d.depth, "#shadow-root")
	}
}

func (d *dumper) attributes(id tree.ID) {
	d.attrs = d.attrs[:0]
	for _, a := range d.t.AttrsOf(id) {
		d.attrs = append(d.attrs, attr{designator(a.NS) + d.t.LocalName(a), d.t.Text(a.Value)})
	}
	slices.SortStableFunc(d.attrs, func(a, b attr) int { return compareUTF16(a.name, b.name) })
	for _, a := range d.attrs {
		d.line(d.depth+1, a.name, `="`, a.value, `"`)
	}
}

func (d *dumper) line(depth int, pieces ...string) {
	const spaces = "                                                                "
	d.out = append(d.out, "| "...)
	for missing := 2 * depth; missing > 0; missing -= len(spaces) {
		d.out = append(d.out, spaces[:min(missing, len(spaces))]...)
	}
	for _, piece := range pieces {
		d.out = append(d.out, piece...)
	}
	d.out = append(d.out, '\n')
}

func designator(ns tree.Namespace) string {
	if prefix := ns.Prefix(); prefix != "" {
		return prefix + " "
	}
	return ""
}

// compareUTF16 orders UTF-8 strings by their UTF-16 code units. That differs
// from byte order only in that U+E000 to U+FFFF come after all surrogates.
func compareUTF16(a, b string) int {
	rank := func(c byte) int {
		if c == 0xEE || c == 0xEF {
			return int(c) + 0x100
		}
		return int(c)
	}
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			return rank(a[i]) - rank(b[i])
		}
	}
	return len(a) - len(b)
}
