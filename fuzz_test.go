package namu

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/testing/shapes"
	"github.com/namu-html/namu/internal/testing/suite"
)

// addSeeds gives a fuzz target pages, each with a number that picks its options.
func addSeeds(f *testing.F) {
	for seed := range uint64(300) {
		f.Add([]byte(strings.Join(shapes.Soup(seed), "")), uint16(seed*7))
	}
	for i, page := range []string{
		"", "\xef\xbb\xbf<p>é", "\xff\xfe<\x00p\x00>\x00=\xd8", "\xfe\xff\x00<\x00", "<\x00?\x00x\x00", "é\xe9",
		"<title>\xe4</title><meta charset=koi8-r>\xe4", "<meta charset=shift_jis>\x82\xa0\x82", "<meta charset=utf-8>\xc3",
		"<meta charset=iso-2022-jp>\x1b$B$\"\x1b(B", `<?xml encoding="gbk"?>` + "\x81\x30\x81\x30", "<meta charset=iso-2022-kr>a",
		"<meta charset=iso-2022-jp>\x1b$B", "<meta charset=iso-2022-jp>\x1b(B<p>", "\x00a\x00", "<svg><![CDATA[a]]>",
		"<script>'<meta charset=koi8-r>'</script>é<meta http-equiv=content-type content='charset=utf-16'>",
	} {
		f.Add([]byte(page), uint16(i))
		f.Add([]byte(page), uint16(i|4)) // with errors
	}
}

func fuzzOptions(choice uint16) []Option {
	var opts []Option
	for bit, opt := range []Option{Scripting(), ShadowRoots(), Errors()} {
		if choice>>bit&1 != 0 {
			opts = append(opts, opt)
		}
	}
	return opts
}

// checkLinks fails unless the links of every node agree with those of its neighbours.
func checkLinks(t *testing.T, doc *Document) {
	t.Helper()
	nodes, seen := doc.tree(), map[tree.ID]bool{}
	for id := tree.Root; id != 0; id = nodes.FollowingAll(id, tree.Root) {
		if seen[id] {
			t.Fatalf("node %d is reached twice", id)
		}
		seen[id] = true
		last := tree.ID(0)
		for child := nodes.Node(id).First(); child != 0; last, child = child, nodes.Node(child).Next() {
			if nodes.Node(child).Parent() != id || nodes.Prev(child) != last {
				t.Fatalf("node %d has the wrong parent or previous sibling", child)
			}
		}
		if contents := nodes.Contents(id); nodes.Last(id) != last || contents != 0 && nodes.Host(contents) != id {
			t.Fatalf("node %d has the wrong last child or contents", id)
		}
		if next := nodes.Following(id, 0); nodes.Sorted(id) && next != 0 && next != id+1 {
			t.Fatalf("node %d is followed by %d in a tree that counts as sorted", id, next)
		}
		if nodes.Node(id).Kind() == tree.Text && nodes.Data(id) == "" {
			t.Fatalf("node %d is empty text", id)
		}
	}
}

// described is all that a parse tells about an input of this size.
func described(t *testing.T, doc *Document, size int) string {
	t.Helper()
	checkLinks(t, doc)
	var out strings.Builder
	fmt.Fprintf(&out, "%s%s, %v, %s\n", dumped(doc), doc.Encoding(), doc.Mode(), doc.EncodingDoubt())
	place := func(spans ...Span) {
		for _, span := range spans {
			if span.Start.Offset < 0 || span.Start.Offset > span.End.Offset || span.End.Offset > size {
				t.Fatalf("the span %#v is not in the input", span)
			}
			fmt.Fprintf(&out, "%d-%d ", span.Start.Offset, span.End.Offset)
		}
		out.WriteByte('\n')
	}
	for id := tree.Root; id != 0; id = doc.tree().FollowingAll(id, tree.Root) {
		n := doc.node(id)
		place(n.Span(), n.StartTagSpan(), n.EndTagSpan())
		for attr := range n.Attrs() {
			place(n.AttrSpans(attr))
		}
	}
	errors, _ := doc.Errors()
	for _, e := range errors {
		out.WriteString(e.String())
		place(e.Span, e.Related)
	}
	if !utf8.ValidString(out.String()) {
		t.Fatalf("not UTF-8: %q", out.String())
	}
	return out.String()
}

// readsBack reports whether the standard promises markup for a tree. It does
// not where a repair has put an element where no tag can.
func readsBack(doc *Document) bool {
	errors, omitted := doc.Errors()
	repaired := omitted > 0 || slices.ContainsFunc(errors, func(e ParseError) bool {
		return slices.Contains([]string{
			"misnested-formatting", "element-in-table", "text-in-table", "form-ends-early", "nested-element",
			"eof-in-script-html-comment-like-text", "unclosed-element",
		}, e.Code)
	})
	source := strings.ToLower(doc.tree().Source)
	return !repaired && !slices.ContainsFunc([]string{"<plaintext", "<template", "<selectedcontent", "<meta", "</form"},
		func(tag string) bool { return strings.Contains(source, tag) })
}

func FuzzParse(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, page []byte, choice uint16) {
		opts := fuzzOptions(choice & 3)
		doc, err := ParseBytes(page, append(opts, Errors())...)
		if err != nil {
			t.Skip(err)
		}
		described(t, doc, len(page))
		want := dumped(doc)
		plain, err := Parse(bytes.NewReader(page), opts...)
		if err != nil {
			t.Fatal(err)
		}
		for how, other := range map[string]*Document{"without errors": plain, "cloned": doc.Clone()} {
			if checkLinks(t, other); dumped(other) != want {
				t.Fatalf("%s:\n%swant\n%s", how, dumped(other), want)
			}
		}
		written := doc.HTML()
		again, err := ParseString(written, opts...)
		if err != nil {
			t.Fatal(err)
		}
		if readsBack(doc) && doc.Encoding() == "UTF-8" && dumped(again) != want {
			t.Fatalf("%q, written as %q: %s", page, written, suite.FirstDifference(dumped(again), want))
		}
	})
}

func FuzzFragment(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, page []byte, choice uint16) {
		context := shapes.Contexts[int(choice>>3)%len(shapes.Contexts)]
		doc, err := ParseFragment(string(page), append(fuzzOptions(choice), Context(context))...)
		if err != nil {
			t.Skip(err)
		}
		described(t, doc, len(page))
		if choice&3 != 0 || strings.Contains(context, " ") || bytes.HasPrefix(page, []byte("\uFEFF")) {
			return
		}
		owner, _ := ParseString("<!DOCTYPE html>")
		element, _ := owner.CreateElement(context)
		if err := element.SetInnerHTML(string(page)); err != nil {
			t.Skip(err) // the markup would end a raw text element
		}
		if context == "template" {
			element = element.Content()
		}
		if _, id := element.open(); dumpedBelow(owner, id) != dumped(doc) {
			t.Fatalf("as inner HTML of %s:\n%swant\n%s", context, dumpedBelow(owner, id), dumped(doc))
		}
	})
}

func FuzzChunks(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, page []byte, choice uint16) {
		opts := fuzzOptions(choice)
		if choice>>3&3 == 0 {
			opts = append(opts, Context(shapes.Contexts[int(choice>>5)%len(shapes.Contexts)]))
		}
		whole, err := ParseBytes(page, opts...)
		if err != nil {
			t.Skip(err)
		}
		want := described(t, whole, len(page))
		for _, size := range []int{1, 2 + int(choice>>8)} {
			var chunks []string
			for chunk := range slices.Chunk(page, size) {
				chunks = append(chunks, string(chunk))
			}
			if got := described(t, parseChunks(t, chunks, choice>>7&1 != 0, opts...), len(page)); got != want {
				t.Fatalf("%q in chunks of %d: %s", page, size, suite.FirstDifference(got, want))
			}
		}
	})
}
