package content

import (
	"cmp"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
)

// Published returns when the page was published, in ISO 8601, or "". It has a
// time of day and a zone only if the page gives them.
func (p *Page) Published() string {
	d := &p.declared
	if d.published != "" {
		return d.published
	}
	return cmp.Or(p.markedDate(), p.writtenDate(), dateInAddress(d.address), p.dateline())
}

// markedDate returns the date of the element that is best marked as the page's.
func (p *Page) markedDate() string {
	date, best := "", 0
	for _, m := range p.marks {
		if m.hints&dateName == 0 || !p.isOwn(m.block) {
			continue
		}
		t := p.tree
		rank := 1 + p.nearness(m.block)
		switch names := ascii.Lower(attr(t, m.node, name.Itemprop) + attr(t, m.node, name.Class)); {
		case containsAny(names, "publish", "created", "pubdate"):
			rank += 2
		case containsAny(names, "modified", "updated"):
			rank--
		}
		if rank <= best {
			continue
		}
		found := cmp.Or(parseTimestamp(attr(t, m.node, name.Datetime)), parseTimestamp(attr(t, m.node, name.Content)),
			findDate(p.markText(m), p.declared.language), parseTimestamp(attr(t, m.node, name.Title)))
		if found != "" {
			date, best = found, rank
		}
	}
	return date
}

// writtenDate returns the first date in a short line near the headline, or else at the end of the content.
func (p *Page) writtenDate() string {
	for b := range p.bylines() {
		if b.digits >= 5 {
			if date := findDate(p.line(b, 300), p.declared.language); date != "" {
				return date
			}
		}
	}
	return ""
}

// dateline returns the date with which the first paragraph starts, as those of press releases do.
func (p *Page) dateline() string {
	for i := range p.blocks {
		if b := &p.blocks[i]; b.isParagraph() && b.is(kept) && b.prose > 0 && b.headed == 0 {
			if start := p.line(b, len("05.03.2024 ")+1); start != "" && ascii.IsDigit(start[0]) {
				return findDate(start, p.declared.language)
			}
			break
		}
	}
	return ""
}

func dateInAddress(address string) string {
	for _, start := range []string{"/20", "/19"} {
		if i := strings.Index(address, start); i >= 0 {
			return findDate(cut(address[i+1:], len("2006/01/02")), "")
		}
	}
	return ""
}

var timestampLayouts = []struct{ read, write string }{
	{time.RFC3339, time.RFC3339},
	{"2006-01-02T15:04:05Z0700", time.RFC3339},
	{"2006-01-02T15:04Z07:00", time.RFC3339},
	{"2006-01-02T15:04:05", "2006-01-02T15:04:05"},
	{time.DateTime, "2006-01-02T15:04:05"},
	{"20060102", time.DateOnly},
}

// parseTimestamp reads a value that is meant for machines, in whatever form it has.
func parseTimestamp(value string) string {
	if len(value) < len("20060102") || len(value) > 100 {
		return ""
	}
	for _, layout := range timestampLayouts {
		if t, err := time.Parse(layout.read, value); err == nil && isPlausible(t) {
			return t.Format(layout.write)
		}
	}
	return findDate(value, "")
}

// isPlausible rules out the zero times that templates print for a missing date.
func isPlausible(t time.Time) bool {
	return t.Year() > 1900 && t.Year() < 2100 && (t.Year() != 1970 || t.YearDay() > 1)
}

// datePart is a number or the name of a month, and what parts it from the next.
type datePart struct {
	value  int
	digits int // 0 for a name
	after  string
}

// findDate returns the first date in a text: "2024-03-05", "5.3.24", "March 5th, 2024",
// "5 de marzo de 2024", "2024年3月5日". The language settles "3/5/2024".
func findDate(text, language string) string {
	var window [3]datePart
	for text != "" {
		r, _ := utf8.DecodeRuneInString(text)
		var part datePart
		var n int
		if '0' <= r && r <= '9' {
			n = prefixLen(text, func(r rune) bool { return '0' <= r && r <= '9' })
			part.value, _ = strconv.Atoi(text[:n])
			part.digits = n
		} else {
			n = prefixLen(text, unicode.IsLetter)
			part.value = monthNamed(text[:n])
		}
		word := text[:n]
		text = text[n:]
		gap := prefixLen(text, func(r rune) bool { return !unicode.IsLetter(r) && (r < '0' || r > '9') })
		part.after, text = text[:gap], text[gap:]
		switch {
		case part.digits == 0 && part.value == 0 && isDateFiller(word):
			window[2].after = word
		default:
			window = [3]datePart{window[1], window[2], part}
			if date := dateOf(window, language); date != "" {
				return date
			}
		}
	}
	return ""
}

func prefixLen(text string, holds func(rune) bool) int {
	return len(text) - len(strings.TrimLeftFunc(text, holds))
}

func isDateFiller(word string) bool {
	switch word {
	case "st", "nd", "rd", "th", "er", "de", "del", "of", "年", "月", "년", "월":
		return true
	}
	return false
}

func dateOf(parts [3]datePart, language string) string {
	a, b, c := parts[0], parts[1], parts[2]
	if len(a.after) > 4 || len(b.after) > 4 || a.digits > 4 || b.digits > 2 || c.digits == 0 {
		return ""
	}
	separator := strings.TrimSpace(a.after)
	numeric := a.digits > 0 && b.digits > 0 && separator == strings.TrimSpace(b.after) && len(separator) == 1 && strings.ContainsAny(separator, "./-")
	var year, month, day int
	switch {
	case a.digits == 4 && c.digits <= 2 && (numeric || b.digits == 0 || a.after == "年" || a.after == "년"):
		year, month, day = a.value, b.value, c.value
	case c.digits == 4 && a.digits == 0 && b.digits > 0:
		year, month, day = c.value, a.value, b.value
	case c.digits == 4 && a.digits > 0 && b.digits == 0:
		year, month, day = c.value, b.value, a.value
	case numeric && (c.digits == 4 || c.digits == 2 && (separator == "/" || separator == "." && a.digits == 2 && b.digits == 2)):
		year, month, day = c.value, b.value, a.value
		monthFirst := language == "" || language == "en" || language == "en-us"
		if separator != "." && (month > 12 || day <= 12 && monthFirst) {
			month, day = day, month
		}
		if c.digits == 2 {
			year = 1969 + (year+31)%100
		}
	default:
		return ""
	}
	t := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if t.Day() != day || int(t.Month()) != month || !isPlausible(t) {
		return ""
	}
	return t.Format(time.DateOnly)
}

// monthNames has each month in English, German, French, Spanish, Portuguese,
// Italian, Dutch, Swedish, Polish, Russian, Turkish and Indonesian.
var monthNames = [12]string{
	"january jan januar jänner janvier janv enero ene janeiro gennaio januari stycznia января ocak",
	"february feb februar février févr febrero fevereiro fev febbraio februari lutego февраля şubat",
	"march mar märz mär mrz mars marzo março maart marca марта mart maret",
	"april apr avril avr abril abr aprile kwietnia апреля nisan",
	"may mai mayo maio maggio mei maj maja мая mayıs",
	"june jun juni juin junio junho giugno czerwca июня haziran",
	"july jul juli juillet juil julio julho luglio lipca июля temmuz",
	"august aug août agosto augustus augusti sierpnia августа ağustos agustus",
	"september sep sept septembre septiembre setembro settembre września сентября eylül",
	"october oct oktober okt octobre octubre outubro ottobre października октября ekim",
	"november nov novembre noviembre novembro listopada ноября kasım",
	"december dec dezember dez décembre déc diciembre dic dezembro dicembre grudnia декабря aralık desember",
}

var months = sync.OnceValue(func() map[string]int {
	byName := map[string]int{}
	for i, names := range monthNames {
		for word := range strings.FieldsSeq(names) {
			byName[word] = i + 1
		}
	}
	return byName
})

func monthNamed(word string) int { return months()[strings.ToLower(word)] }
