package namu_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/testing/suite"
)

type selectorCase struct {
	Selector                              string
	Expect, Unexpected, Exclude, TestType []string
}

// selectorSuitePage adds what the suite's own script does.
func selectorSuitePage(t *testing.T) *namu.Document {
	const otherNamespace = "http://www.example.org/ns"
	doc := selectorPage(t, string(suite.Files(t, "conformance/selectors/content.html")[0].Data))
	add := func(parent namu.Node, namespace, name, id string) namu.Node {
		element, err := doc.CreateElementNS(namespace, name)
		if err = errors.Join(err, element.SetAttr("id", id), parent.AppendChild(element)); err != nil {
			t.Fatal(err)
		}
		return element
	}
	root := doc.Root().Query(namu.MustCompile("#root"))
	add(root, namu.HTMLNamespace, "null", "")
	add(root, namu.HTMLNamespace, "undefined", "")
	for _, id := range []string{"any-namespace", "no-namespace"} {
		parent := add(root, namu.HTMLNamespace, "div", id)
		for i, namespace := range []string{namu.HTMLNamespace, namu.HTMLNamespace, "", otherNamespace} {
			add(parent, namespace, "div", fmt.Sprintf("%s-div%d", id, i+1))
		}
	}
	if err := root.Query(namu.MustCompile("#attr-presence-i1")).SetAttrNS(otherNamespace, "title", ""); err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestSelectorSuite(t *testing.T) {
	cases := suite.JSON[struct{ Invalid, Valid, Scoped []selectorCase }](t, "conformance/selectors/selectors.json")
	for _, c := range cases.Invalid {
		if _, err := namu.Compile(c.Selector); err == nil {
			t.Errorf("%q is accepted", c.Selector)
		}
	}

	doc := selectorSuitePage(t)
	element, fragment := doc.Root().Query(namu.MustCompile("#root")), doc.CreateFragment()
	if err := fragment.AppendChild(element.Clone()); err != nil {
		t.Fatal(err)
	}
	queries, matches := 0, 0
	for setting, root := range map[string]namu.Node{"document": doc.Root(), "element": element, "detached": element.Clone(), "fragment": fragment} {
		for _, c := range slices.Concat(cases.Valid, cases.Scoped) {
			if slices.Contains(c.Exclude, setting) || slices.Contains(c.Exclude, "html") {
				continue
			}
			s := namu.MustCompile(c.Selector).WithTarget("target")
			if slices.Contains(c.TestType, "qsa") {
				queries++
				got, first := idsOf(root.QueryAll(s)), root.Query(s).Attr("id")
				if got != strings.Join(c.Expect, " ") || first != append(c.Expect, "")[0] {
					t.Errorf("%q in the %s: got %q, first %q, want %q", c.Selector, setting, got, first, c.Expect)
				}
			}
			if !slices.Contains(c.TestType, "match") {
				continue
			}
			matches++
			for _, id := range slices.Concat(c.Expect, c.Unexpected) {
				n := root.Query(namu.MustCompile(fmt.Sprintf("[id='%s']", id)))
				if want := slices.Contains(c.Expect, id); n.Matches(s) != want {
					t.Errorf("%q in the %s: Matches is %v for #%s", c.Selector, setting, !want, id)
				}
			}
		}
	}
	t.Logf("%d invalid selectors, %d query cases, %d match cases", len(cases.Invalid), queries, matches)
}
