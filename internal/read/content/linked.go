package content

import (
	"bytes"
	"cmp"
	"encoding/json"
	"html"
	"slices"
	"strings"
)

// thing is what matters here of a schema.org object. In place of an object there may be its name.
type thing struct {
	ID            string  `json:"@id"`
	Type          things  `json:"@type"`
	Graph         []thing `json:"@graph"`
	Name          string
	Headline      string
	DatePublished string
	DateCreated   string
	Author        things

	isOrganization bool
}

// things is a value that may be one thing or a list.
type things []thing

// UnmarshalJSON never fails: a value of an unexpected type leaves its field
// empty, and the others are still of use.
func (ts *things) UnmarshalJSON(data []byte) error {
	type plain struct {
		ID   string `json:"@id"`
		Name string
		Type string `json:"@type"`
	}
	if data[0] == '"' && bytes.IndexByte(data, '\\') < 0 { // as nearly every @type is
		*ts = things{{Name: string(data[1 : len(data)-1])}}
		return nil
	}
	values := []json.RawMessage{data}
	if bytes.HasPrefix(data, []byte("[")) {
		values = nil
		_ = json.Unmarshal(data, &values)
	}
	for _, value := range values {
		var one plain
		if bytes.HasPrefix(value, []byte(`"`)) {
			_ = json.Unmarshal(value, &one.Name)
		} else {
			_ = json.Unmarshal(value, &one)
		}
		*ts = append(*ts, thing{ID: one.ID, Name: one.Name, isOrganization: strings.HasSuffix(one.Type, "Organization")})
	}
	return nil
}

// tellingWords are in any linked data that is of use here.
var tellingWords = []string{"Published", "headline", "author", "WebSite", "Product", "Page\"", "ItemList\"", "Catalog", "Posting", "Article", "Question"}

func (d *declared) addLinkedData(value json.RawMessage) {
	// Most scripts are about the trail, the publisher or a video, and decoding is slow.
	if !slices.ContainsFunc(tellingWords, func(word string) bool { return bytes.Contains(value, []byte(word)) }) {
		return
	}
	all := make([]thing, 1)
	if bytes.HasPrefix(value, []byte("[")) {
		_ = json.Unmarshal(value, &all)
	} else {
		_ = json.Unmarshal(value, &all[0])
	}
	for _, t := range all {
		all = append(all, t.Graph...)
	}
	for i := range all {
		t := &all[i]
		isWork, isPage := false, false
		for _, kind := range t.Type {
			isWork = d.addType(kind.Name) || isWork
			isPage = isPage || strings.HasSuffix(kind.Name, "Page")
			if kind.Name == "WebSite" && t.Name != "" {
				d.sites = append(d.sites, unescape(t.Name))
			}
		}
		if isWork && d.headline == "" {
			d.headline = unescape(t.Headline)
		}
		if published := parseTimestamp(cmp.Or(t.DatePublished, t.DateCreated)); published != "" && (isWork && !d.datesWork || isPage && d.published == "") {
			d.published, d.datesWork = published, isWork
		}
		if (isWork || isPage) && len(d.authors) == 0 {
			d.authors = namesOf(t.Author, all)
			d.byOrganization = len(t.Author) == 1 && t.Author[0].isOrganization
		}
	}
}

// namesOf returns the names of some people, of whom a list may give only the @id.
func namesOf(people things, all []thing) (names []string) {
	const mostAuthors = 20
	for _, person := range people[:min(len(people), mostAuthors)] {
		if person.Name == "" && person.ID != "" {
			if i := slices.IndexFunc(all[:min(len(all), 100)], func(t thing) bool { return t.ID == person.ID }); i >= 0 {
				person = all[i]
			}
		}
		if name := cleanAuthor(unescape(person.Name)); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// addType notes a schema.org type, and reports whether it is one of a written work.
func (d *declared) addType(kind string) bool {
	switch kind = kind[strings.LastIndexByte(kind, '/')+1:]; kind {
	case "DiscussionForumPosting", "QAPage", "Question", "SocialMediaPosting":
		d.says[Discussion] = true
		return true
	case "Product", "ProductGroup":
		d.says[Product] = true
	case "CollectionPage", "ItemList", "SearchResultsPage", "OfferCatalog":
		d.says[Listing] = true
	case "Recipe", "Report", "Review", "HowTo":
		return true
	}
	if strings.HasSuffix(kind, "Article") || strings.HasSuffix(kind, "BlogPosting") {
		d.says[Article] = true
		return true
	}
	return false
}

// unescape reads the character references that templates leave in JSON.
func unescape(s string) string { return tidy(html.UnescapeString(s)) }
