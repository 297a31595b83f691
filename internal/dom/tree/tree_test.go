package tree

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/namu-html/namu/internal/base/name"
)

func element(t *Tree, parent ID, local string) ID {
	id := t.AddElement(HTML, t.Names.Intern(local), Span{})
	if parent != 0 {
		t.Append(parent, id)
	}
	return id
}

func text(t *Tree, parent ID, data string) ID {
	id := t.Add(Text, NoNamespace, 0, t.Store.Add(data))
	t.Append(parent, id)
	return id
}

func attr(t *Tree, key, value string) Attr {
	return Attr{Name: t.Names.Intern(key), Value: t.Store.Add(value)}
}

// sketch writes a[key=value]{contents}(children), and checks the links on its way.
func sketch(tb testing.TB, t *Tree, id ID) string {
	tb.Helper()
	s := t.Name(id) + t.Data(id)
	for _, a := range t.AttrsOf(id) {
		s += "[" + t.Names.String(a.Name) + "=" + t.Text(a.Value) + "]"
	}
	if contents := t.Contents(id); contents != 0 {
		if t.Host(contents) != id {
			tb.Errorf("the contents of %s have another host", s)
		}
		s += "{" + sketch(tb, t, contents) + "}"
	}
	var children []string
	last := ID(0)
	for child := t.nodes[id].first; child != 0; last, child = child, t.nodes[child].next {
		if t.nodes[child].parent != id || t.Prev(child) != last {
			tb.Errorf("child %d of %s is badly linked", len(children), s)
		}
		children = append(children, sketch(tb, t, child))
	}
	if t.Last(id) != last {
		tb.Errorf("%s has the wrong last child", s)
	}
	if children != nil {
		s += "(" + strings.Join(children, " ") + ")"
	}
	return s
}

func expect(tb testing.TB, t *Tree, id ID, want string) {
	tb.Helper()
	if got := sketch(tb, t, id); got != want {
		tb.Errorf("got %s, want %s", got, want)
	}
}

func TestLinks(t *testing.T) {
	doc := New(Fragment)
	b := element(doc, Root, "b")
	a, c, d := element(doc, 0, "a"), element(doc, 0, "c"), element(doc, 0, "d")
	doc.Insert(Root, a, b)
	doc.Insert(Root, d, 0)
	doc.Insert(Root, c, d)
	expect(t, doc, Root, "(a b c d)")
	for i, id := range []ID{b, d, a, a} {
		doc.Remove(id)
		expect(t, doc, Root, []string{"(a c d)", "(a c)", "(c)", "(c)"}[i])
	}
	doc.Append(a, b)
	doc.Append(a, d)
	doc.MoveChildren(a, Root, c)
	expect(t, doc, Root, "(b d c)")
}

func TestExtentHoldsUntilAMove(t *testing.T) {
	doc := New(Fragment)
	a := element(doc, Root, "a")
	text(doc, element(doc, a, "b"), "x")
	c := element(doc, Root, "c")
	doc.Settle(false)
	if end, ok := doc.Extent(a); !ok || end != c {
		t.Errorf("Extent = %d, %t; want %d", end, ok, c)
	}
	if _, ok := doc.Extent(element(doc, 0, "new")); ok {
		t.Error("a node from after Settle has an extent")
	}
	doc.Remove(c)
	if _, ok := doc.Extent(a); ok {
		t.Error("an extent outlived a move")
	}
}

func TestSettleRenumbers(t *testing.T) {
	doc := New(Fragment)
	table := element(doc, Root, "table")
	template := element(doc, table, "template")
	text(doc, doc.Contents(element(doc, doc.Contents(template), "template")), "inner")
	element(doc, 0, "template") // dropped, with its contents
	host := element(doc, 0, "div")
	doc.Insert(Root, host, table)
	text(doc, doc.AttachShadow(host, Closed), "shadow")
	const want = "(div{(shadow)} table(template{(template{(inner)})}))"

	if doc.Settle(false); doc.Sorted(Root) {
		t.Error("a tree that is out of order counts as sorted")
	}
	size := len(doc.nodes)
	doc.Unsort(Root)
	doc.Settle(true)
	expect(t, doc, Root, want)
	end, ok := doc.Extent(Root)
	if got := doc.AppendDescendants(nil, Root); !ok || end != 5 || !slices.Equal(got, []ID{2, 3, 4}) {
		t.Errorf("descendants %v, Extent %d, %t", got, end, ok)
	}
	if len(doc.nodes) != size-2 || doc.ShadowOptions(doc.Contents(2)) != Closed {
		t.Errorf("%d of %d nodes are left, shadow options %b", len(doc.nodes), size, doc.ShadowOptions(doc.Contents(2)))
	}
}

func TestFollowingAll(t *testing.T) {
	doc := New(Fragment)
	host := element(doc, Root, "div")
	text(doc, host, "light")
	text(doc, doc.Contents(element(doc, doc.AttachShadow(host, 0), "template")), "inert")
	element(doc, Root, "outside")
	var seen []string
	for id := host; id != 0; id = doc.FollowingAll(id, host) {
		seen = append(seen, doc.Name(id)+doc.Data(id))
	}
	if want := []string{"div", "", "template", "", "inert", "light"}; !slices.Equal(seen, want) {
		t.Errorf("got %q, want %q", seen, want)
	}
}

func TestCopiesChangeApart(t *testing.T) {
	doc := New(Fragment)
	p := element(doc, Root, "p")
	for _, key := range []string{"a", "b", "c"} {
		doc.AddAttr(p, attr(doc, key, "1"), AttrPosition{})
	}
	x := text(doc, p, "x")
	doc.Store.Add("gap")
	doc.AppendData(x, doc.Store.Add("yz")) // leaves room, which the copy must not use
	twin, _ := doc.Copy(doc, p, true)
	doc.RemoveAttr(p, 0)
	doc.SetAttr(twin, 1, attr(doc, "b", "2"))
	doc.AppendData(x, doc.Store.Add("1"))
	doc.AppendData(doc.nodes[twin].first, doc.Store.Add("2"))
	expect(t, doc, p, "p[b=1][c=1](xyz1)")
	expect(t, doc, twin, "p[a=1][b=2][c=1](xyz2)")
}

func TestCopyToAnotherTree(t *testing.T) {
	from, to := New(Fragment), New(Fragment)
	to.Names.Intern("takes-the-first-id")
	top := element(from, Root, "my-card")
	from.AddAttr(top, attr(from, "my-key", "v"), AttrPosition{})
	text(from, from.AttachShadow(top, Clonable), "kept")
	text(from, from.AttachShadow(element(from, top, "div"), 0), "private")
	text(from, from.Contents(element(from, top, "template")), "inert")

	deep, _ := to.Copy(from, top, true)
	expect(t, to, deep, "my-card[my-key=v]{(kept)}(div template{(inert)})")
	shallow, _ := to.Copy(from, from.Last(top), false)
	expect(t, to, shallow, "template{}")

	from.Store.Add(strings.Repeat("garbage", 100))
	from.CloneInto(to)
	expect(t, to, Root, "(my-card[my-key=v]{(kept)}(div{(private)} template{(inert)}))")
	if len(to.Extra) > 100 || !to.Sorted(Root) {
		t.Errorf("the clone holds %d bytes; sorted: %t", len(to.Extra), to.Sorted(Root))
	}
}

func TestCopyReportsTooManyNamespaces(t *testing.T) {
	from, to := New(Fragment), New(Fragment)
	var err error
	for i := 0; err == nil; i++ {
		_, err = to.InternNamespace(fmt.Sprint("urn:", i))
	}
	ns, _ := from.InternNamespace("urn:other")
	if _, err := to.Copy(from, from.AddElement(ns, name.A, Span{}), true); !errors.Is(err, ErrNamespaces) {
		t.Errorf("got %v", err)
	}
}
