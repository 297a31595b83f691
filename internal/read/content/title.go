package content

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"
	"unicode"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/simd"
	"github.com/namu-html/namu/internal/base/unsafeview"
)

// longestTitle is in bytes.
const longestTitle = 400

// Title returns the page's title without the name of its site, or "".
func (p *Page) Title() string {
	d := &p.declared
	declared := cmp.Or(d.titles...)
	if p.headline == 0 || !p.isSureOfHeadline() && declared != "" {
		return cmp.Or(declared, d.title)
	}
	shown := p.line(&p.blocks[p.headline], longestTitle)
	// A heading often has a kicker or a subtitle in a line or an element of its own.
	if b := &p.blocks[p.headline]; b.last-b.first > 1 && 2*len(declared) > len(shown) && strings.Contains(shown, declared) && len(shown)-len(declared) > 5 {
		return declared
	}
	return shown
}

func (p *Page) isSureOfHeadline() bool {
	// A short h1 that is nothing like the title names the site or a section.
	b := &p.blocks[p.headline]
	return p.headlineFit >= 0.4 || b.tag == name.H1 && (p.headlineFit >= 0.15 || b.size > 20)
}

// findHeadline returns the heading that is most like the titles that the page declares.
func (p *Page) findHeadline() (headline int32) {
	d := &p.declared
	titles := make([]trigrams, 0, 3)
	for _, title := range d.titles {
		titles = append(titles, trigramsOf(title))
	}
	const mostCandidates = 200
	best, candidates, page := float32(0.45), 0, &p.blocks[0]
	for i := int32(1); i < page.end && candidates < mostCandidates; i++ {
		b := &p.blocks[i]
		if b.size == 0 || b.size > longestTitle/2 || b.paragraphs > 3 || !isHeading(b.tag) && (b.own&titleName == 0 || b.headed > 0) {
			continue
		}
		if b.tag != name.H1 && (b.above&(navTag|footerTag) != 0 || b.size < 8) {
			continue
		}
		candidates++
		p.text = p.appendText(p.text[:0], b, longestTitle)
		text := unsafeview.String(p.text)
		own := trigramsOf(text)
		var fit float32
		for t := range titles {
			fit = max(fit, own.likeness(&titles[t]))
		}
		score := fit
		switch {
		case b.tag == name.H1:
			score += 0.6
		case !isHeading(b.tag):
			score -= 0.2
		}
		if score <= best {
			continue
		}
		if d.isSite(text) || fit < 0.3 && d.isEndOfTitle(text) {
			score--
		}
		score -= 0.1 * share(b.linked, b.size)
		score -= 0.3 * share(b.proseBefore, page.prose)
		if (b.own|b.above)&(navTag|footerTag|asideTag|trailName|overlayName|consentName|hiddenName|offscreenName) != 0 {
			score -= 0.25
		}
		if score > best {
			headline, best, p.headlineFit = i, score, fit
		}
	}
	return headline
}

// trigrams is a set of the runs of three bytes in a text's letters. It compares
// texts in any language, with or without spaces.
type trigrams [32]uint64

func trigramsOf(text string) (set trigrams) {
	var window uint32
	for i := range len(text) {
		if c := folded[text[i]]; c != '_' || ascii.IsDigit(text[i]) {
			window = window<<8 | uint32(c)
			bit := window << 8 * 0x9E3779B1 >> 21
			set[bit/64] |= 1 << (bit % 64)
		}
	}
	return set
}

// likeness is 1 for equal sets, and 0 for those that share nothing.
func (s *trigrams) likeness(other *trigrams) float32 {
	var both, each int32
	for i := range s {
		both += int32(bits.OnesCount64(s[i] & other[i]))
		each += int32(bits.OnesCount64(s[i]) + bits.OnesCount64(other[i]))
	}
	return share(2*both, each)
}

var titleSeparators = []string{" | ", " - ", " – ", " — ", " :: ", " · ", " • ", " » ", " « ", " › ", " > ", " / ", " // ", " ~ ", " : ", "｜", "|", "_", " － "}

// withoutSite takes the name of the site, and of its sections, off a title.
// It returns "" for a title that is only the site's name.
func (d *declared) withoutSite(title string) string {
	if len(title) > 2*longestTitle {
		return title
	}
	if d.isSite(title) {
		return ""
	}
	for _, separator := range append(titleSeparators, ": ", "-") {
		if first, rest, found := strings.Cut(title, separator); found && d.isSite(first) {
			title = strings.TrimSpace(rest)
			break
		}
		if i := strings.LastIndex(title, separator); i > 0 && d.isSite(title[i+len(separator):]) {
			return strings.TrimSpace(title[:i])
		}
	}
	// A site whose name is not known has the shorter end.
	for _, separator := range titleSeparators {
		if separator == "_" && simd.IsASCII(title) {
			continue
		}
		if parts := strings.Split(title, separator); len(parts) > 1 {
			longest := slices.MaxFunc(parts, func(a, b string) int { return len(a) - len(b) })
			if 2*len(parts[0]) >= len(longest) {
				longest = parts[0]
			}
			return strings.TrimSpace(longest)
		}
	}
	return title
}

// isEndOfTitle reports whether the title element starts or ends with a text, as it does with the site's name.
func (d *declared) isEndOfTitle(text string) bool {
	text = strings.TrimSpace(text)
	return strings.HasPrefix(d.title, text) || strings.HasSuffix(d.title, text)
}

// isSite reports whether text is the name of the page's site, or its host.
func (d *declared) isSite(text string) bool {
	if len(text) > 120 {
		return false
	}
	if d.siteKeys == nil {
		_, rest, _ := strings.Cut(d.address, "//")
		host, _, _ := strings.Cut(strings.TrimPrefix(rest, "www."), "/")
		label, _, _ := strings.Cut(host, ".")
		for _, site := range append(d.sites[:min(len(d.sites), 4)], host, label) {
			d.siteKeys = append(d.siteKeys, lettersOf(site))
		}
	}
	key := lettersOf(text)
	return key != "" && slices.Contains(d.siteKeys, key)
}

func lettersOf(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}
