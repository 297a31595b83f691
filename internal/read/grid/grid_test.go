package grid

import (
	"errors"
	"strings"
	"testing"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// table builds a table from words: a row group's name, "/" for a new row, or a
// cell as TEXT[:COLSPAN[:ROWSPAN]]. A capital makes a th, and "_" an empty td.
func table(words string) (*tree.Tree, tree.ID) {
	t := tree.New(tree.Fragment)
	add := func(parent tree.ID, local name.ID) tree.ID {
		id := t.AddElement(tree.HTML, local, tree.Span{})
		t.Append(parent, id)
		return id
	}
	root := add(tree.Root, name.Table)
	group, row := root, tree.ID(0)
	for word := range strings.FieldsSeq(words) {
		switch parts := strings.Split(word, ":"); word {
		case "thead", "tbody", "tfoot":
			group = add(root, name.Fixed(word))
		case "/":
			row = add(group, name.Tr)
		case "_":
			add(row, name.Td)
		default:
			local := name.Td
			if word[0] < 'a' {
				local = name.Th
			}
			cell := add(row, local)
			t.Append(cell, t.Add(tree.Text, tree.NoNamespace, 0, t.Store.Add(parts[0])))
			for i, value := range parts[1:] {
				key := []name.ID{name.Colspan, name.Rowspan}[i]
				t.AddAttr(cell, tree.Attr{Name: key, Value: t.Store.Add(value)}, tree.AttrPosition{})
			}
		}
	}
	return t, root
}

func picture(t *tree.Tree, g *Grid) string {
	var out strings.Builder
	for i, cell := range g.Slots() {
		if i > 0 && i%g.Width == 0 {
			out.WriteByte(' ')
		}
		if cell < 0 {
			out.WriteByte('.')
		} else {
			out.WriteString(t.TextContent(g.Cells[cell].Node))
		}
	}
	return out.String()
}

func TestForm(t *testing.T) {
	for _, c := range []struct {
		name, words, want string
		compact           bool
	}{
		{name: "empty"},
		{name: "uneven rows", words: "/ a / b c /", want: "a. bc .."},
		{name: "spans", words: "/ a:2:2 b / c / d e:2", want: "aab aac dee"},
		{name: "a rowspan in the middle", words: "/ a b:1:2 c / d e", want: "abc dbe"},
		{name: "a gap before a rowspan", words: "/ a b c:1:2 / d", want: "abc d.c"},
		{name: "rowspan=0 fills its group", words: "tbody / a:1:0 b / c / d tbody / e", want: "ab ac ad e."},
		{name: "a rowspan ends with its group", words: "thead / a:1:9 b tbody / c d:1:9", want: "ab cd"},
		{name: "footers go last", words: "tfoot / a tbody / b thead / c", want: "b c a"},
		{name: "overlap", words: "/ a b:1:2 / c:3", want: "ab. cbc"},
		{name: "sloppy numbers", words: "/ a:2px b:0 c:-2 d:x e:+2:-1 / f", want: "aabcdee f......"},
		{name: "colspan stops at 1000", words: "/ a:99999999999999999999", want: strings.Repeat("a", 1000)},
		{name: "compact", words: "/ a:100 / b:3 c", want: "aa bc", compact: true},
	} {
		t.Run(c.name, func(t *testing.T) {
			tr, root := table(c.words)
			g, err := (&Builder{Compact: c.compact}).Form(tr, root)
			if err != nil {
				t.Fatal(err)
			}
			if got := picture(tr, g); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestSkip(t *testing.T) {
	tr, root := table("/ a x b / x / c d")
	b := Builder{Skip: func(id tree.ID) bool { return tr.TextContent(id) == "x" }}
	g, err := b.Form(tr, root)
	if err != nil || picture(tr, g) != "ab cd" {
		t.Errorf("got %q, %v", picture(tr, g), err)
	}
}

func TestHeaderRows(t *testing.T) {
	for words, want := range map[string]int{
		"":                          0,
		"/ a b / c d":               0,
		"/ A B / c d":               1,
		"/ _ A / B c":               1,
		"/ A b / C d":               0,
		"/ A:2 / B C / d e":         2,
		"/ a:2 / B C / d e":         2,
		"/ A B / C:2 / d e":         1,
		"/ A:2 / b c":               1,
		"/ a:2 / b c":               0,
		"/ A B / C D":               1,
		"thead / a / b tbody / C /": 2,
	} {
		tr, root := table(words)
		g, _ := new(Builder).Form(tr, root)
		if got := g.HeaderRows(tr); got != want {
			t.Errorf("%q: got %d, want %d", words, got, want)
		}
	}
}

func TestLimit(t *testing.T) {
	for _, words := range []string{
		"/" + strings.Repeat(" a:1000", 400),
		strings.Repeat("/ a:1000 ", 400),
		strings.Repeat("/ a:1:5000 ", 2000),
		"/" + strings.Repeat(" a", 1000) + strings.Repeat(" /", 1000),
	} {
		if _, err := new(Builder).Form(table(words)); !errors.Is(err, ErrTooLarge) {
			t.Errorf("%.30s…: got %v", words, err)
		}
	}
	if _, err := new(Builder).Form(table(strings.Repeat("/ a b:9 c ", 30000))); err != nil {
		t.Errorf("a long table: %v", err)
	}
}

func TestTablesShareTheLimit(t *testing.T) {
	tr, root := table(strings.Repeat("/ a:1000 ", 200))
	var b Builder
	if _, err := b.Form(tr, root); err != nil {
		t.Fatal(err)
	}
	if _, err := b.Form(tr, root); err == nil {
		t.Error("the second table is within the limit too")
	}
	if _, err := b.Form(table("/ a b / c d")); err != nil {
		t.Errorf("a plain table after a refused one: %v", err)
	}
}
