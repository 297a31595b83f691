package selector

import (
	"bytes"
	"regexp"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/dom/tree"
)

// A textTest is :contains(), which ignores case, or :matches().
type textTest struct {
	own     bool   // whether only the text of child nodes counts
	needle  []byte // in lower case
	pattern *regexp.Regexp
}

func (x *textTest) accepts(text []byte) bool {
	if x.pattern != nil {
		return x.pattern.Match(text)
	}
	return bytes.Contains(text, x.needle)
}

// texts gives the text content of elements. It gathers each one's text anew
// until that has cost as much as the whole document would. Then it joins all
// text once, and an element's is a part of that.
type texts struct {
	lower   bool
	spent   int
	reread  int // the bytes of joined that patterns have run over
	scratch []byte
	joined  []byte
	parts   []part // by node; empty until joined is there
}

type part struct{ start, end int }

func (x *texts) reset() { x.spent, x.reread, x.joined, x.parts = 0, 0, nil, nil }

func (x *texts) appendNode(text []byte, t *tree.Tree, id tree.ID) []byte {
	switch n := t.Node(id); {
	case n.Kind() != tree.Text:
		return text
	case x.lower:
		return appendLower(text, t.Text(n.Span()))
	default:
		return append(text, t.Text(n.Span())...)
	}
}

func appendLower(text []byte, s string) []byte {
	text = slices.Grow(text, len(s))
	for _, r := range s {
		if r < utf8.RuneSelf {
			text = append(text, ascii.ToLower(byte(r)))
		} else {
			text = utf8.AppendRune(text, unicode.ToLower(r))
		}
	}
	return text
}

func (x *texts) own(t *tree.Tree, id tree.ID) []byte {
	x.scratch = x.scratch[:0]
	for at := t.Node(id).First(); at != 0; at = t.Node(at).Next() {
		x.scratch = x.appendNode(x.scratch, t, at)
	}
	return x.scratch
}

func (x *texts) gather(t *tree.Tree, id tree.ID) []byte {
	x.scratch = x.scratch[:0]
	for at := id; at != 0; at = t.Following(at, id) {
		x.scratch = x.appendNode(x.scratch, t, at)
		x.spent++
	}
	x.spent += len(x.scratch)
	return x.scratch
}

func (x *texts) join(t *tree.Tree) {
	x.parts = make([]part, t.NodeCount())
	visitAll(t, func(id tree.ID) bool {
		x.parts[id].start = len(x.joined)
		x.joined = x.appendNode(x.joined, t, id)
		return true
	}, func(id tree.ID) { x.parts[id].end = len(x.joined) })
}

// visitAll is visit for every node, attached or not.
func visitAll(t *tree.Tree, enter func(tree.ID) bool, leave func(tree.ID)) {
	for root := tree.Root; int(root) < t.NodeCount(); root++ {
		if t.Node(root).Parent() == 0 {
			visit(t, root, enter, leave)
		}
	}
}

// findAll judges every node in one pass over the joined text.
func (x *texts) findAll(t *tree.Tree, needle []byte, known *table) {
	next := -1 // the first occurrence that starts in or after the node
	visitAll(t, func(id tree.ID) bool {
		p := x.parts[id]
		if next < p.start {
			if next = p.start + bytes.Index(x.joined[p.start:], needle); next < p.start {
				next = len(x.joined)
			}
		}
		known.set(id, verdictOf(next+len(needle) <= p.end))
		return true
	}, func(tree.ID) {})
}

// matchAlike runs a pattern once for all the nested elements that hold the same text.
func (x *texts) matchAlike(t *tree.Tree, id tree.ID, pattern *regexp.Regexp, known *table) {
	p := x.parts[id]
	x.reread += p.end - p.start
	answer := verdictOf(pattern.Match(x.joined[p.start:p.end]))
	for parent := t.Node(id).Parent(); parent != 0 && x.parts[parent] == p; parent = t.Node(id).Parent() {
		id = parent
	}
	visit(t, id, func(at tree.ID) bool {
		if x.parts[at] == p {
			known.set(at, answer)
		}
		return x.parts[at] == p
	}, func(tree.ID) {})
}

func (m *matcher) hasText(t *test, id tree.ID) bool {
	if !m.needMemo() {
		return false
	}
	known := m.table(t.slot)
	if known.get(id) == unknown {
		m.judgeText(&t.text, id, known)
	}
	return known.get(id) == yes
}

func (m *matcher) judgeText(want *textTest, id tree.ID, known *table) {
	x := &m.memo.texts[0]
	if want.pattern == nil {
		x = &m.memo.texts[1]
		x.lower = true
	}
	switch {
	case want.own:
		known.set(id, verdictOf(want.accepts(x.own(m.Tree, id))))
		return
	case x.spent <= m.NodeCount()+len(m.Source)+len(m.Extra):
		known.set(id, verdictOf(want.accepts(x.gather(m.Tree, id))))
		return
	case x.parts == nil:
		x.join(m.Tree)
	}
	// For one text package regexp is many times faster than a patternRun.
	const mostRereadings = 32
	switch {
	case want.pattern == nil:
		x.findAll(m.Tree, want.needle, known)
	case x.reread > mostRereadings*(len(x.joined)+len(x.parts)):
		matchAll(m.Tree, want.pattern, known)
	default:
		x.matchAlike(m.Tree, id, want.pattern, known)
	}
}
