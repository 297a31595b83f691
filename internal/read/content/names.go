package content

import (
	"cmp"
	"hash/crc32"
	"hash/maphash"
	"strings"
	"sync"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/tree"
)

var nameVocabulary = sync.OnceValue(func() *vocabulary {
	return newVocabulary(hintSignals, func(s *signal) string { return s.names })
})

var ariaHidden = new(name.Pool).Intern("aria-hidden")

// tagHints has the hints of each HTML element.
var tagHints = sync.OnceValue(func() *[name.Known]hints {
	table := new([name.Known]hints)
	var pool name.Pool
	for bit, id := range hintSignals {
		for tag := range strings.FieldsSeq(signals[id].tags) {
			table[pool.Intern(tag)] |= 1 << bit
		}
	}
	return table
})

// nameReader finds what an element's tag, class, id and role say about it.
type nameReader struct {
	vocabulary *vocabulary
	tags       *[name.Known]hints
	words      []byte
	// Pages repeat their class attributes, and sites share single classes.
	lists   [1024]meaning
	classes [4096]meaning
}

// meaning is what a class or a list of them says. It is known by a hash of 64
// bits, so that it keeps no page alive.
type meaning struct {
	hash  uint64
	hints hints
	shape uint32
	shown bool // on a wide screen, whatever another class says
}

var seed = maphash.MakeSeed()

func (r *nameReader) reset() { r.vocabulary, r.tags = nameVocabulary(), tagHints() }

func (r *nameReader) read(t *tree.Tree, id tree.ID) (found hints, shape uint32) {
	n := t.Node(id)
	if n.Name() < name.Known {
		found = r.tags[n.Name()]
	} else {
		found = r.class(t.Name(id)).hints
	}
	for _, attr := range t.AttrsIn(n.Span()) {
		switch attr.Name {
		case name.Class:
			result := r.class(t.Text(attr.Value))
			found, shape = found|result.hints, result.shape
		case name.IDAttr:
			// The id of a heading or a section is made from its title, whatever that is about.
			if value := t.Text(attr.Value); !isHeading(n.Name()) && !isSlug(value) && !isNamedByHeading(t, id, value) {
				found |= r.find(value)
			}
		case name.Datetime:
			found |= dateName
		case name.Rel:
			if t.Text(attr.Value) == "author" {
				found |= authorName
			}
		case name.Role:
			found |= roleHints(t.Text(attr.Value))
		case name.Itemprop:
			found |= r.class(t.Text(attr.Value)).hints
		case ariaHidden:
			if t.Text(attr.Value) == "true" {
				found |= unspoken
			}
		}
	}
	return found, shape + uint32(n.Name())
}

// isNamedByHeading reports whether a section's id repeats its heading, as in <section id=cookies><h2>Cookies.
func isNamedByHeading(t *tree.Tree, section tree.ID, id string) bool {
	if !t.Node(section).Is(name.Section) || id == "comments" {
		return false
	}
	heading := t.Node(t.Child(section, tree.Element))
	word, _, _ := strings.Cut(id, "-")
	return isHeading(heading.HTMLName()) && ascii.HasPrefixFold(ascii.SkipSpace(t.Data(heading.First())), word)
}

func isSlug(id string) bool { return strings.Count(id, "-")+strings.Count(id, "_") > 3 }

func roleHints(role string) hints {
	switch role {
	case "navigation", "menu", "menubar", "tablist", "toolbar", "search":
		return navTag
	case "complementary":
		return asideTag
	case "contentinfo":
		return footerTag
	case "banner":
		return headerTag
	case "main":
		return mainTag
	case "article":
		return articleTag
	case "dialog", "alertdialog", "tooltip":
		return overlayName
	case "button":
		return buttonName
	}
	return 0
}

func (r *nameReader) find(names string) hints {
	return r.vocabulary.find(names, &r.words)
}

// class returns the meaning of a list of classes.
func (r *nameReader) class(list string) *meaning {
	hash := maphash.String(seed, list)
	m := &r.lists[hash%uint64(len(r.lists))]
	if m.hash == hash {
		return m
	}
	*m = meaning{hash: hash}
	for list != "" {
		var class string
		class, list, _ = strings.Cut(list, " ")
		if class = ascii.TrimSpace(class); class != "" {
			one := r.single(class)
			m.hints, m.shape, m.shown = m.hints|one.hints, cmp.Or(m.shape, one.shape), m.shown || one.shown
		}
	}
	if m.shown {
		m.hints &^= hiddenName
	}
	return m
}

func (r *nameReader) single(class string) *meaning {
	hash := maphash.String(seed, class)
	m := &r.classes[hash%uint64(len(r.classes))]
	if m.hash != hash {
		unnumbered := strings.TrimRightFunc(class, func(r rune) bool { return '0' <= r && r <= '9' })
		*m = meaning{hash, utilityHints(class), crc32.Checksum(unsafeview.Bytes(unnumbered), castagnoli), showsOnWideScreens(class)}
		if namesElement(class) {
			m.hints |= r.find(class)
		}
	}
	return m
}

// utilityHints knows the classes with which the common style sheets hide an element.
func utilityHints(class string) hints {
	switch class {
	case "hidden", "hide", "d-none", "is-hidden", "u-hidden", "invisible", "md:hidden", "lg:hidden", "xl:hidden", "sm:hidden",
		"d-md-none", "d-lg-none", "d-sm-none", "visible-xs", "hidden-lg", "w-condition-invisible":
		return hiddenName
	case "sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text", "show-for-sr", "element-invisible":
		return offscreenName
	}
	return 0
}

func showsOnWideScreens(class string) bool {
	return strings.HasSuffix(class, "block") || strings.HasSuffix(class, "flex") || strings.HasSuffix(class, "grid")
}

// namesElement reports whether a class says what the element is. Others tell its
// topic (tag-social-media), its surroundings (has-sidebar) or its looks (md:pt-header).
func namesElement(class string) bool {
	prefix, _, found := strings.Cut(class, "-")
	if found {
		switch prefix {
		case "tag", "category", "has", "no", "with", "without", "is", "bg", "format", "status", "type", "product_cat", "product_tag":
			return false
		}
	}
	return !strings.Contains(class, "-has-") && !strings.Contains(class, "-with-") && strings.IndexByte(class, ':') < 0 && strings.IndexByte(class, '[') < 0
}
