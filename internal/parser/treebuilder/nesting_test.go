package treebuilder_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/treebuilder"
	"github.com/namu-html/namu/internal/write/serialize"
)

// Nesting restates the rules, so every known name is tried in and around every
// kind of place: what it admits must come back from the parser.
func TestNestingAgreesWithTheRules(t *testing.T) {
	var all []string
	for local := name.A; local <= name.Mtr; local++ {
		all = append(all, name.Spelling(local))
	}
	all = append(all, "x-y", "svg:svg", "svg:g", "svg:p", "svg:foreignObject", "svg:title", "svg:a", "svg:math",
		"math:math", "math:mi", "math:mglyph", "math:svg", "math:annotation-xml")
	outer := []string{"", "p", "li", "dd", "a", "nobr", "button", "select", "ruby", "form", "h1", "table", "table tbody",
		"table tbody tr", "table colgroup", "svg:svg", "math:math", "math:math math:mi", "p svg:svg", "li math:math"}
	inner := strings.Fields("p div li dt a nobr button select input option optgroup hr rb rt h2 form td tr col tbody table " +
		"style mglyph svg:svg svg:g math:mglyph x-y")
	admitted := 0
	try := func(path string) {
		if written, ok := writeIfAdmitted(strings.Fields(path)); ok {
			admitted++
			doc, _ := namu.ParseFragment(written.html+"after", namu.Context("div"))
			read, root := tree.Open(doc.Root())
			if got := string(serialize.AppendDump(nil, read, root)); got != written.dump+"| \"after\"\n" {
				t.Errorf("%s is admitted, but comes back as\n%s", path, got)
			}
		}
	}
	for i, around := range outer {
		for _, middle := range all {
			try(around + " " + middle)
			for _, last := range inner {
				if !testing.Short() || i%5 == 1 {
					try(around + " " + middle + " " + last)
				}
			}
		}
	}
	if admitted < 5000 {
		t.Errorf("only %d nestings are admitted", admitted)
	}
}

type written struct{ html, dump string }

// writeIfAdmitted puts each element into the one before it.
func writeIfAdmitted(path []string) (written, bool) {
	t := tree.New(tree.Fragment)
	parent, nesting := tree.Root, treebuilder.InDiv
	leaves := strings.Fields("script style title textarea xmp iframe noembed noframes template selectedcontent")
	for i, step := range path {
		ns, local := tree.HTML, step
		if prefix, rest, foreign := strings.Cut(step, ":"); foreign {
			ns, local = tree.NamespaceWith(prefix), rest
		}
		id := t.AddElement(ns, t.Names.Intern(local), tree.Span{})
		t.Append(parent, id)
		n := t.Node(id)
		switch {
		case i < len(path)-1 && (n.IsVoid() || slices.Contains(leaves, step)):
			return written{}, false
		case ns == tree.HTML && nesting.AdmitsHTML(n.Name()):
			nesting = nesting.InsideHTML(n.Name())
		case ns != tree.HTML && nesting.AdmitsForeign(t, n):
			nesting = nesting.InsideForeign(t, n)
		default:
			return written{}, false
		}
		parent = id
	}
	return written{serialize.Inner(t, tree.Root, 0), string(serialize.AppendDump(nil, t, tree.Root))}, true
}
