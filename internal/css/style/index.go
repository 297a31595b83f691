package style

import (
	"math/bits"
	"path"
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/css/syntax"
	"github.com/namu-html/namu/internal/dom/tree"
)

// An index holds the rules for the nodes under one root, by the key that their
// selectors' rightmost compounds ask for.
type index struct {
	Sheet
	ranks         []int32   // of the layers
	asleep, awake hashTable // by alarm, and by subject
}

// A hashTable holds the first entry of a list for each hash. Entry 0 ends a list.
type hashTable struct {
	heads []int32
	shift int
}

// newHashTable makes one with at least twice as many lists as entries.
func newHashTable(entries int) hashTable {
	size := bits.Len(uint(entries)) + 1
	return hashTable{make([]int32, 1<<size), 32 - size}
}

func (h *hashTable) head(k key) *int32 { return &h.heads[k>>(h.shift&31)] }

// noRules is the index of a root without sheets. Nothing writes to it.
var noRules = &index{ranks: []int32{0}, asleep: newHashTable(0), awake: newHashTable(0)}

// wake makes the entries that wait for one of an element's keys ready to be
// found by their subjects. It returns how many it looked at.
func (x *index) wake(keys []key) (work int) {
	for _, k := range keys {
		if k&kindMask < classKey {
			continue
		}
		for link := x.asleep.head(k); *link != 0; work++ {
			i := *link
			e := &x.entries[i]
			if e.alarm != k {
				link = &e.next
				continue
			}
			*link = e.next
			if e.start == alreadyRead || e.read(&syntax.Tokenizer{Source: x.rules[e.rule].selectors, Pos: int(e.start)}, anyKey, x.withPseudo) {
				x.link(x.awake.head(e.subject), i)
			}
		}
	}
	return work
}

func (x *index) link(head *int32, i int32) { x.entries[i].next, *head = *head, i }

// newIndex reads the sheets of a document, a shadow tree or a detached subtree.
// It is given all the tree's nodes for which ownsSheet holds, by their IDs.
func newIndex(t *tree.Tree, root tree.ID, all []tree.ID, options *Options) *index {
	sheets := options.Sheets
	if root != tree.Root {
		sheets.Supplied = nil
	}
	owners := sheetOwners(t, root, all, sheets)
	if len(owners) == 0 && len(sheets.Supplied) == 0 {
		return noRules
	}
	x := &index{Sheet: Sheet{layers: make([]layer, 1), lazy: true, withPseudo: options.Plain}}
	x.reserve(t, owners)
	x.gather(t, owners, sheets.Supplied)
	x.ranks = x.layerRanks()
	x.asleep, x.awake = newHashTable(len(x.entries)), newHashTable(len(x.entries))
	for i := int32(1); int(i) < len(x.entries); i++ {
		if e := &x.entries[i]; e.alarm != anyKey {
			x.link(x.asleep.head(e.alarm), i)
		} else {
			x.link(x.awake.head(e.subject), i)
		}
	}
	return x
}

// ownsSheet reports whether a node is of a kind that brings a wanted sheet to its tree.
func ownsSheet(n *tree.Node, sheets Sheets) bool {
	switch n.Name() {
	case name.Style:
		return !sheets.Off && (n.NS() == tree.HTML || n.NS() == tree.SVG)
	case name.Link:
		return len(sheets.Supplied) > 0 && n.NS() == tree.HTML
	}
	return false
}

// sheetOwners returns the nodes from root down for which ownsSheet holds, in tree order.
func sheetOwners(t *tree.Tree, root tree.ID, all []tree.ID, sheets Sheets) (owners []tree.ID) {
	if end, sorted := t.Extent(root); sorted {
		count, _ := slices.BinarySearch(all, end) // only the tree under Root is ever sorted
		return all[:count]
	}
	for id := root; id != 0; id = t.Following(id, root) {
		if ownsSheet(t.Node(id), sheets) {
			owners = append(owners, id)
		}
	}
	return owners
}

// allOwners returns the nodes for which ownsSheet holds, attached or not.
func allOwners(t *tree.Tree, sheets Sheets) (owners []tree.ID) {
	nodes := t.Nodes().Range(0, tree.ID(t.NodeCount()))
	for i := range nodes {
		if n := &nodes[i]; (n.Name() == name.Style || n.Name() == name.Link) && ownsSheet(n, sheets) {
			owners = append(owners, tree.ID(i))
		}
	}
	return owners
}

// reserve makes room for the page's rules. Few braces do not start one.
func (x *index) reserve(t *tree.Tree, owners []tree.ID) {
	rules := 0
	for _, id := range owners {
		css := t.Data(t.Node(id).First())
		rules += min(strings.Count(css, "{"), len(css)/16)
	}
	x.rules, x.entries = make([]rule, 0, rules), make([]entry, 1, 8+rules+rules/2)
}

// gather reads the sheets in the order of the cascade. A supplied sheet takes
// the place of the links to it. Without any it comes first, as links tend to.
func (x *index) gather(t *tree.Tree, owners []tree.ID, supplied []*Sheet) {
	links := map[tree.ID]*Sheet{}
	for _, sheet := range supplied {
		linked := false
		for _, id := range owners {
			if links[id] == nil && linksTo(t, id, sheet) {
				links[id], linked = sheet, true
			}
		}
		if !linked {
			x.include(sheet)
		}
	}
	included := map[*Sheet]bool{}
	preferred := "" // https://drafts.csswg.org/cssom/#preferred-css-style-sheet-set-name
	for _, id := range owners {
		sheet := links[id]
		if kind, _ := t.Attr(id, name.Type); t.Node(id).Is(name.Link) && sheet == nil || kind != "" && !ascii.EqualFold(kind, "text/css") {
			continue
		}
		title, _ := t.Attr(id, name.Title)
		if preferred == "" {
			preferred = title
		}
		switch media, _ := t.Attr(id, name.Media); {
		case title != "" && title != preferred, !matchesMedia(media):
		case sheet == nil:
			x.read(childText(t, id))
		case !included[sheet] || x.spend((len(sheet.rules)+len(sheet.entries)+len(sheet.layers))*entryCost):
			included[sheet] = true
			x.include(sheet)
		}
	}
}

// linksTo reports whether an element is a link to a style sheet of the same file name.
func linksTo(t *tree.Tree, id tree.ID, sheet *Sheet) bool {
	rel, _ := t.Attr(id, name.Rel)
	href, _ := t.Attr(id, name.Href)
	return t.Node(id).Is(name.Link) && ascii.HasFieldFold(rel, "stylesheet") && !ascii.HasFieldFold(rel, "alternate") &&
		!t.HasAttr(id, name.Disabled) && sheet.name != "" && fileName(href) == fileName(sheet.name)
}

// fileName returns the last segment of a URL's or a file's path.
func fileName(address string) string {
	if end := strings.IndexAny(address, "?#"); end >= 0 {
		address = address[:end]
	}
	return path.Base(strings.ReplaceAll(ascii.TrimSpace(address), `\`, "/"))
}

// https://dom.spec.whatwg.org/#concept-child-text-content
func childText(t *tree.Tree, id tree.ID) string {
	var texts []string
	for child := t.Node(id).First(); child != 0; child = t.Node(child).Next() {
		if t.Node(child).Kind() == tree.Text {
			texts = append(texts, t.Data(child))
		}
	}
	return strings.Join(texts, "")
}
