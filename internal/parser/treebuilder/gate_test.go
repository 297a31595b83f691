package treebuilder

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/testing/shapes"
	"github.com/namu-html/namu/internal/testing/suite"
)

// build parses a whole page, and leaves the nodes their first numbers.
func build(t *testing.T, page string, options Options) *tree.Tree {
	t.Helper()
	var b Builder
	nodes := tree.New(tree.Document)
	if options.Context != nil {
		nodes = tree.New(tree.Fragment)
	}
	b.Reset(nodes, &options)
	nodes.Source = page
	b.Extend(true, false)
	if pause := b.Run(); !pause.Done {
		t.Fatalf("%q: %v", page, pause.Err)
	}
	return nodes
}

// eachInput calls check for the inputs of the tree suites, and for tag soup.
func eachInput(t *testing.T, check func(t *testing.T, page string)) {
	t.Run("suites", func(t *testing.T) {
		for _, c := range slices.Concat(suite.TreeCases(t), suite.Cases(t, "conformance/others/*.dat")) {
			check(t, c.Input)
		}
	})
	t.Run("soup", func(t *testing.T) {
		for seed := range rounds(200_000) {
			check(t, strings.Join(shapes.Soup(seed), ""))
		}
	})
}

func TestPolicySeesEveryNodeAndAttribute(t *testing.T) {
	type sight struct {
		element name.ID
		attr    tree.Attr
	}
	seen, seenAttrs := map[tree.ID]bool{}, map[sight]bool{}
	policy := func(nodes *tree.Tree, id tree.ID) Verdict {
		seen[id] = true
		for _, attr := range nodes.AttrsOf(id) {
			seenAttrs[sight{nodes.Node(id).Name(), attr}] = true
		}
		return Keep
	}
	eachInput(t, func(t *testing.T, page string) {
		clear(seen)
		clear(seenAttrs)
		nodes := build(t, page, Options{Policy: policy, ShadowRoots: true})
		for id := tree.Root; id != 0; id = nodes.FollowingAll(id, tree.Root) {
			if !seen[id] && nodes.Node(id).Kind() < tree.Document {
				t.Fatalf("%q: the policy missed node %d, %q", page, id, nodes.Name(id))
			}
			for _, attr := range nodes.AttrsOf(id) {
				if !seenAttrs[sight{nodes.Node(id).Name(), attr}] {
					t.Fatalf("%q: the policy missed attribute %s", page, nodes.Names.String(attr.Name))
				}
			}
		}
		if got, want := outline(nodes), outline(build(t, page, Options{ShadowRoots: true})); got != want {
			t.Fatalf("%q: keeping all gives\n%s\nwant\n%s", page, got, want)
		}
	})
}

// outline writes a tree as in html(head() body("text")).
func outline(nodes *tree.Tree) string {
	var out strings.Builder
	for id, leaving := nodes.Step(tree.Root, false); id != tree.Root; id, leaving = nodes.Step(id, leaving) {
		switch {
		case leaving:
			out.WriteString(")")
		case nodes.Node(id).Kind().IsLeaf():
			fmt.Fprintf(&out, "%q", nodes.Data(id))
		default:
			out.WriteString(nodes.Name(id) + "(")
		}
	}
	return out.String()
}

func TestDropAndUnwrap(t *testing.T) {
	for _, c := range []struct{ page, drop, unwrap, want string }{
		{"a<i>b</i>c", "i", "", `"ac"`},
		{"a<i>b<b>c</b></i>d", "", "i", `"ab"b("c")"d"`},
		{"<table><span>x</span>", "", "span", `"x"table()`},
		{"<table>x<tr><td>y", "table", "", `"x"`},
		{"<template>x</template>y", "", "template", `"y"`},
		{"<b>a<p>b</b>c", "", "b", `"a"p("bc")`},
		{"<b>a<p>b</b>c", "", "p", `b("ab")b()"c"`},
		{"<b>a<p>b</b>c", "b", "", `p("c")`},
		{"<b><p>a</p></b><p><i>b<p>c", "i", "", `b(p("a"))p()p()`},
		{`<?marker name="m"><template for=m>x</template>`, "template", "", `"name=\"m\""`},
	} {
		policy := func(nodes *tree.Tree, id tree.ID) Verdict {
			switch {
			case nodes.Node(id).Kind() != tree.Element:
			case nodes.Name(id) == c.drop:
				return Drop
			case nodes.Name(id) == c.unwrap:
				return Unwrap
			}
			return Keep
		}
		got := outline(build(t, c.page, Options{Policy: policy, Context: &Context{NS: tree.HTML, Name: name.Div}}))
		if got != c.want {
			t.Errorf("%s: got %s, want %s", c.page, got, c.want)
		}
	}
}

func TestRefusedNodesNeverEnter(t *testing.T) {
	for seed := range rounds(30_000) {
		random, refused := rand.New(rand.NewPCG(seed, 9)), map[tree.ID]bool{}
		policy := func(nodes *tree.Tree, id tree.ID) Verdict {
			verdict := []Verdict{Keep, Keep, Keep, Keep, Unwrap, Unwrap, Drop}[random.IntN(7)]
			if nodes.Node(id).Is(name.HTML) {
				verdict = Keep
			}
			refused[id] = verdict != Keep
			return verdict
		}
		page := strings.Join(shapes.Soup(seed), "")
		nodes := build(t, page, Options{Policy: policy, ShadowRoots: true})
		for id := tree.Root; id != 0; id = nodes.FollowingAll(id, tree.Root) {
			if refused[id] {
				t.Fatalf("seed %d, %q: refused node %d is in the tree", seed, page, id)
			}
		}
		before := outline(nodes)
		nodes.Settle(true)
		if end, sorted := nodes.Extent(tree.Root); !sorted || outline(nodes) != before || len(nodes.AppendDescendants(nil, tree.Root)) != int(end-tree.Root-1) {
			t.Fatalf("seed %d, %q: the numbers are not in tree order", seed, page)
		}
	}
}

func TestOnlyTheGateWritesToTheTree(t *testing.T) {
	write := regexp.MustCompile(`\b(tree|t)\.(Add\w*|Append(New|Data|Attr)?|AttachShadow|Copy|Insert|MoveChildren|Remove\w*|Rename|Set\w+|Unsort)\(`)
	files, _ := filepath.Glob("*.go")
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if found := write.Find(source); (found != nil) != (file == "gate.go") && !strings.HasSuffix(file, "_test.go") {
			t.Errorf("%s: found %q", file, found)
		}
	}
}
