package mutation_test

import (
	"errors"
	"testing"

	"pgregory.net/rapid"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
)

func TestSelectedcontentFollows(t *testing.T) {
	const menu = "<select><button><selectedcontent></selectedcontent></button><option id=a><b>A</b><option id=b>B</select>"
	const late = "<select><option>L</option><button><selectedcontent></selectedcontent></button></select>"
	for _, c := range []struct {
		name   string
		change func(page) error
		want   string
	}{
		{"select", func(p page) error { return p.get("#b").SetAttr("selected", "") }, "B"},
		{"unselect", func(p page) error {
			defer p.get("#b").RemoveAttr("selected")
			return p.get("#b").SetAttr("selected", "")
		}, "<b>A</b>"},
		{"disable", func(p page) error { return p.get("#a").SetAttr("disabled", "") }, "B"},
		{"remove", func(p page) error { p.get("#a").Remove(); return nil }, "B"},
		{"remove all", func(p page) error { p.get("#b").Remove(); p.get("#a").Remove(); return nil }, ""},
		{"move away", func(p page) error { return p.Body().AppendChild(p.get("#a")) }, "B"},
		{"hide", func(p page) error { return p.get("#a").Wrap(p.element("datalist")) }, "B"},
		{"unwrap", func(p page) error { return p.get("#a").Unwrap() }, "B"},
		{"rename", func(p page) error { return p.get("#a").Rename("div") }, "B"},
		{"add markup", func(p page) error { return p.get("select").InsertAdjacentHTML(namu.BeforeEnd, "<option selected>C") }, "C"},
		{"a new element", func(p page) error { return p.get("button").ReplaceChildren(p.element("selectedcontent")) }, "<b>A</b>"},
		{"connect markup", func(p page) error { return p.Body().SetInnerHTML("<div>" + late) }, "L"},
		{"connect a copy", func(p page) error {
			return p.Body().ReplaceChildren(must(p.Import(must(namu.ParseFragment(late)).Root())))
		}, "L"},
		{"edit the option", func(p page) error { return p.get("#a").SetTextContent("Z") }, "<b>A</b>"},
		{"multiple", func(p page) error {
			return errors.Join(p.get("select").SetAttr("multiple", ""), p.get("#b").SetAttr("selected", ""))
		}, "<b>A</b>"},
	} {
		p := newPage(menu)
		if err := c.change(p); err != nil || p.get("selectedcontent").InnerHTML() != c.want {
			t.Errorf("%s: got %s, want %s (%v)", c.name, p.get("selectedcontent").InnerHTML(), c.want, err)
		}
	}
}

func TestSelectedcontentIsTheCheckedOption(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := newPage("<select><button><selectedcontent></selectedcontent></button><optgroup><option>0</optgroup> <div></div></select><p>")
		holders := []node{p.get("select"), p.get("optgroup"), p.get("div"), p.get("p")}
		options := []node{p.get("option")}
		for i := range 5 {
			options = append(options, p.element("option"))
			must(0, options[i+1].SetTextContent(string(rune('1'+i))))
		}
		movable := append(options, holders[1:3]...)
		for range 30 {
			n, attr := rapid.SampledFrom(movable).Draw(t, "node"), rapid.SampledFrom([]string{"selected", "disabled"}).Draw(t, "attr")
			switch rapid.IntRange(0, 5).Draw(t, "change") {
			case 0:
				_ = rapid.SampledFrom(holders).Draw(t, "parent").AppendChild(n)
			case 1:
				_ = rapid.SampledFrom(movable).Draw(t, "sibling").Before(n)
			case 2:
				_ = rapid.SampledFrom(movable).Draw(t, "old").ReplaceWith(n)
			case 3:
				n.Remove()
			case 4:
				_ = n.SetAttr(attr, "")
			case 5:
				n.RemoveAttr(attr)
			}
			stored, element := tree.Open(holders[0])
			if got, want := p.get("selectedcontent").TextContent(), stored.TextContent(stored.ChoiceOf(element).Option); got != want {
				t.Fatalf("got %q, want %q in %s", got, want, p.Body())
			}
		}
	})
}
