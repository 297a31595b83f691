package sanitize

import (
	"net/url"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/dom/tree"
)

// idLog lets a link like "#notes" follow its target, whose id has got a prefix.
// A link with no target in the content is left to point into the page around it.
type idLog struct {
	targets []tree.Span // each id and name, without its prefix
	links   []uint32    // the place in Attrs of each href that is only a fragment
	linkAt  int         // among the attributes of the element at hand, or -1
	parse   uint32      // tells one parse from the next, since a late encoding starts it over

	found map[string]bool
}

func (l *idLog) reset() { l.targets, l.links = l.targets[:0], l.links[:0] }

func (l *idLog) follow(t *tree.Tree) {
	if l.parse != t.Names.Resets() {
		l.parse = t.Names.Resets()
		l.reset()
	}
}

// define stores an id with its prefix.
func (l *idLog) define(t *tree.Tree, prefix, id string) tree.Span {
	l.follow(t)
	id = strings.TrimPrefix(id, prefix)
	if !t.Reserve(len(prefix) + len(id)) {
		return tree.Span{}
	}
	start := len(t.Extra)
	t.Store.Add(prefix)
	t.Store.Add(id)
	l.targets = append(l.targets, t.Since(start+len(prefix)))
	return t.Since(start)
}

func (l *idLog) noteLink(t *tree.Tree, element tree.ID) {
	if l.linkAt >= 0 {
		l.follow(t)
		l.links = append(l.links, t.Node(element).Span().Off+uint32(l.linkAt))
	}
}

// manyLinks is the number from which the set of their fragments is not kept for the next call.
const manyLinks = 256

// connect gives the prefix to the links that have a target.
func (l *idLog) connect(t *tree.Tree, prefix string) {
	if l.follow(t); len(l.targets) == 0 || len(l.links) == 0 {
		return
	}
	if l.found == nil {
		l.found = map[string]bool{}
	}
	for _, link := range l.links {
		if written, decoded := fragmentAt(t, link); written != "" && !strings.HasPrefix(written, prefix) {
			l.found[written], l.found[decoded] = false, false
		}
	}
	for _, target := range l.targets {
		if _, wanted := l.found[t.Text(target)]; wanted {
			l.found[t.Text(target)] = true
		}
	}
	for _, link := range l.links {
		if written, decoded := fragmentAt(t, link); l.found[written] || l.found[decoded] {
			t.SetSharedValue(link, t.Store.Add("#"+withPrefix(prefix, written)))
		}
	}
	if clear(l.found); len(l.links) > manyLinks {
		l.found = nil
	}
}

// fragmentAt returns the two spellings under which a browser looks for a link's target.
func fragmentAt(t *tree.Tree, link uint32) (written, decoded string) {
	written = strings.TrimPrefix(t.Text(t.Attrs[link].Value), "#")
	decoded, err := url.PathUnescape(written)
	if err != nil {
		return written, written
	}
	return written, decoded
}

func withPrefix(prefix, id string) string { return prefix + strings.TrimPrefix(id, prefix) }

// prefixPaint is for a value of SVG that points at an element, as fill="url(#dots)" does.
func prefixPaint(prefix, value string) string {
	if id, ok := strings.CutPrefix(value, "url(#"); ok {
		return "url(#" + withPrefix(prefix, id)
	}
	return value
}

func prefixAll(prefix, list string) string {
	var ids []string
	for id := range ascii.Fields(list) {
		ids = append(ids, withPrefix(prefix, id))
	}
	return strings.Join(ids, " ")
}

// refersToIDs reports whether an attribute names elements by their ids. Those always
// get the prefix, so that content cannot label, submit or open what is the page's.
func refersToIDs(attribute string) bool {
	switch attribute {
	case "aria-activedescendant", "aria-controls", "aria-describedby", "aria-details", "aria-errormessage",
		"aria-flowto", "aria-labelledby", "aria-owns", "commandfor", "for", "form", "headers", "interestfor",
		"itemref", "list", "popovertarget":
		return true
	}
	return false
}
