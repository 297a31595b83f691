package content

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/unsafeview"
)

// Author returns who wrote the page, or "". Several names are parted by commas.
func (p *Page) Author() string {
	d := &p.declared
	linked := strings.Join(d.authors, ", ")
	if linked != "" && !d.isSite(linked) && !d.byOrganization {
		return linked
	}
	// The author of a meta element is often the site's owner, or an account's name.
	shown := cmp.Or(p.markedAuthor(), p.writtenAuthor())
	if d.metaAuthor != "" && !d.isSite(d.metaAuthor) && (shown == "" || strings.Contains(shown, d.metaAuthor) && !strings.ContainsAny(shown, ",&") || strings.Contains(d.metaAuthor, shown)) {
		return d.metaAuthor
	}
	return cmp.Or(shown, linked)
}

// markedAuthor returns the name in the innermost element that is named as the author's.
func (p *Page) markedAuthor() string {
	author, best := "", 0
	var chosen mark
	for _, m := range p.marks {
		if m.hints&authorName == 0 || !p.isOwn(m.block) {
			continue
		}
		rank := p.nearness(m.block)
		if inner := author != "" && m.last <= chosen.last; rank <= best && !inner {
			continue
		}
		if found := nameIn(p.markText(m)); found != "" {
			author, best, chosen = found, rank, m
		}
	}
	return author
}

// writtenAuthor returns the name in a line such as "By Kim Minji" near the headline.
func (p *Page) writtenAuthor() string {
	for b := range p.bylines() {
		if b.size > proseSize || b.size < 4 || b.headed > 0 {
			continue
		}
		p.text = p.appendText(p.text[:0], b, 200)
		line := strings.TrimSpace(unsafeview.String(p.text))
		if _, after, found := strings.Cut(line, " by "); found && b.digits > 0 { // "Posted on May 4 by Kim"
			line = "by " + after
		}
		if _, introduced := cutIntroduction(line); introduced || strings.Contains(line, " 기자") {
			if found := cleanAuthor(strings.Clone(line)); isName(found) {
				return found
			}
		}
	}
	return ""
}

// introductions come before a name in a byline.
//
//nolint:misspell // some are German or Spanish
var introductions = []string{
	"written by", "posted by", "words by", "story by", "recipe by", "article by", "by", "author", "authors",
	"geschrieben von", "erstellt von", "verfasst von", "text", "von", "autor", "autorin", "par", "por", "door",
	"автор", "作者", "著者", "記者", "记者", "文", "글", "작성자",
}

// noNames are what templates put where a name would be.
var noNames = []string{"by", "posted", "published", "the author", "about the author", "author", "unknown", "undefined", "null", "none", "link", "super user", "webmaster"}

// cutIntroduction takes "By" and its like off the start of a byline.
func cutIntroduction(text string) (rest string, found bool) {
	for _, word := range introductions {
		if len(text) > len(word) && strings.EqualFold(text[:len(word)], word) {
			if rest = strings.TrimLeft(text[len(word):], " :：/／"); len(rest) < len(text)-len(word) {
				return rest, true
			}
		}
	}
	return text, false
}

// cleanAuthor returns the name in a byline, or "" if it has none.
func cleanAuthor(text string) string {
	if len(text) > 300 || strings.Contains(text, "//") {
		return ""
	}
	text, _ = cutIntroduction(tidy(text))
	for _, end := range []string{"|", "·", "•", " - ", " – ", " — ", " / ", " on ", " am ", " in ", " (", " 기자", " Last ", " Published", " Updated", " Posted"} {
		text, _, _ = strings.Cut(text, end)
	}
	text = strings.Trim(text, " ,;:-–—")
	if !strings.ContainsFunc(text, unicode.IsLetter) || strings.Contains(text, "@") && strings.Contains(text, ".") || slices.Contains(noNames, ascii.Lower(text)) {
		return ""
	}
	return text
}

// nameIn returns the name that an element has, or else that in its first line.
func nameIn(text string) string {
	first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	for _, part := range []string{text, first} {
		if found := cleanAuthor(part); isName(found) {
			return found
		}
	}
	return ""
}

// isName reports whether text from the page itself looks like one or a few names.
func isName(text string) bool {
	words, lower := 0, 0
	for word := range strings.FieldsSeq(text) {
		r, _ := utf8.DecodeRuneInString(word)
		words++
		if unicode.IsLower(r) {
			lower++
		} else if unicode.IsDigit(r) {
			return false
		}
	}
	_, isLabel := cutIntroduction(text + ":")
	return words > 0 && words <= 8 && len(text) <= 80 && (words == 1 || 3*lower <= words) && !isLabel && !strings.ContainsAny(text, ":?!")
}
