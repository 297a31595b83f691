package content

import (
	"cmp"
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/simd"
	"github.com/namu-html/namu/internal/dom/tree"
)

// declared is what a page says of itself in JSON-LD, meta elements and its title element.
type declared struct {
	headline       string   // of linked data
	shareTitle     string   // of OpenGraph and its like
	title          string   // of the title element
	titles         []string // those three without the site's name
	sites          []string
	description    string
	address        string
	language       string
	authors        []string // of linked data
	byOrganization bool
	metaAuthor     string
	published      string

	datesWork bool // published is that of an article, not just of its page
	siteKeys  []string
	base      tree.ID // the base element
	says      [Kinds]bool
}

func readDeclared(t *tree.Tree, options Options) declared {
	var d declared
	for _, value := range options.JSONLD {
		d.addLinkedData(value)
	}
	var m metas
	for id := range t.Named(tree.Root, name.Title, name.Meta, name.Link, name.Base, name.HTML) {
		switch t.Node(id).Name() {
		case name.Title:
			if d.title == "" {
				d.title = tidy(t.TextContent(id))
			}
		case name.Meta:
			m.add(t, id)
		case name.Link:
			if d.address == "" && ascii.EqualFold(attr(t, id, name.Rel), "canonical") {
				d.address = attr(t, id, name.Href)
			}
		case name.Base:
			if d.base == 0 && t.HasAttr(id, name.Href) {
				d.base = id
			}
		case name.HTML:
			d.language = ascii.Lower(attr(t, id, name.Lang))
			d.addType(attr(t, id, name.Itemtype))
		}
	}
	d.shareTitle = unescape(m[metaTitle].value)
	d.description = m[metaDescription].value
	d.address = cmp.Or(d.address, m[metaAddress].value)
	if !strings.Contains(d.address, "//") && options.Base.Known() {
		d.address = options.Base.String()
	}
	d.metaAuthor = m[metaAuthor].value
	d.published = cmp.Or(d.published, m[metaPublished].value)
	if site := tidy(m[metaSite].value); site != "" {
		d.sites = append(d.sites, site)
	}
	d.says[Article] = d.says[Article] || m[metaType].value == "article"
	d.says[Product] = d.says[Product] || strings.HasSuffix(m[metaType].value, "product")
	for _, title := range slices.Compact([]string{d.headline, d.shareTitle, d.title}) {
		if title != "" {
			d.titles = append(d.titles, d.withoutSite(title))
		}
	}
	return d
}

func attr(t *tree.Tree, id tree.ID, key name.ID) string {
	value, _ := t.Attr(id, key)
	return ascii.TrimSpace(value)
}

type metaField uint8

const (
	metaTitle metaField = iota
	metaSite
	metaDescription
	metaAddress
	metaType
	metaAuthor
	metaPublished
	metaFields
)

// metaNames has the names of the meta elements for each field, the most trusted first.
var metaNames = [metaFields]string{
	metaTitle:       "citation_title og:title twitter:title dc.title dcterms.title parsely-title title",
	metaSite:        "og:site_name application-name",
	metaDescription: "og:description description twitter:description",
	metaAddress:     "og:url",
	metaType:        "og:type",
	metaAuthor:      "citation_author author article:author og:article:author dc.creator dcterms.creator parsely-author sailthru.author byl",
	metaPublished: `article:published_time og:article:published_time og:published_time datepublished citation_publication_date citation_date
		dc.date.issued dcterms.issued parsely-pub-date sailthru.date article:published article.published pubdate publishdate publish_date publish-date
		published_time published_date publication_date published-date dcterms.created dc.date.created datecreated date dc.date dcterms.date`,
}

type metaRank struct {
	field metaField
	rank  int // from 1
}

var metaRanks = func() map[string]metaRank {
	ranks := map[string]metaRank{}
	for field, names := range metaNames {
		for i, key := range strings.Fields(names) {
			ranks[key] = metaRank{metaField(field), i + 1}
		}
	}
	return ranks
}()

// metas has the best value so far for each field.
type metas [metaFields]struct {
	value string
	rank  int
}

func (m *metas) add(t *tree.Tree, id tree.ID) {
	for _, a := range t.AttrsOf(id) {
		if a.Name != name.Name && a.Name != name.Property && a.Name != name.Itemprop {
			continue
		}
		key := ascii.Lower(t.Text(a.Value))
		if a.Name == name.Itemprop && key == "name" && ascii.HasFieldFold(attr(t, t.Node(id).Parent(), name.Itemprop), "author") {
			key = "author"
		}
		r, known := metaRanks[key]
		if best := &m[r.field]; known && (best.rank == 0 || r.rank < best.rank) {
			value := attr(t, id, name.Content)
			switch r.field {
			case metaPublished:
				value = parseTimestamp(value)
			case metaAuthor:
				value = cleanAuthor(value)
			}
			if value != "" {
				best.value, best.rank = value, r.rank
			}
		}
	}
}

// tidy puts text on one line, with single spaces and no soft hyphens.
func tidy(s string) string {
	if simd.IsASCII(s) && !strings.ContainsAny(s, "\n\t") && !strings.Contains(s, "  ") {
		return strings.TrimSpace(s)
	}
	return strings.Join(strings.Fields(strings.Map(withoutInvisibles, s)), " ")
}

func withoutInvisibles(r rune) rune {
	if r == '\u00ad' || r == '\u200b' || r == '\ufeff' {
		return -1
	}
	return r
}
