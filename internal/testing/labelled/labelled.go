// Package labelled reads pages whose main content is known, and scores a result
// by the rule of the benchmark that the labels come from.
package labelled

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Rule is a way to compare a text with its label.
type Rule string

// The rules.
const (
	Snippets Rule = "snippets" // passages that must and must not appear
	Words    Rule = "words"    // bags of words, by the mean over pages
	Shingles Rule = "shingles" // runs of four words
)

// Label is what is known of a page.
type Label struct {
	File          string `json:"-"`
	URL, Type     string
	Title, Date   string
	Author        Names
	Text          string
	With, Without []string
}

// Names is one name, or several that are parted by commas.
type Names string

// UnmarshalJSON reads a string or a list of them.
func (n *Names) UnmarshalJSON(data []byte) error {
	var list []string
	if json.Unmarshal(data, &list) != nil {
		return json.Unmarshal(data, (*string)(n))
	}
	*n = Names(strings.Join(list, ", "))
	return nil
}

// Read reads a JSON object that has a label for each file name.
func Read(path string) ([]*Label, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var byFile map[string]*Label
	if err := json.Unmarshal(data, &byFile); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	var labels []*Label
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		byFile[file].File = file
		labels = append(labels, byFile[file])
	}
	return labels, nil
}

var (
	hostPattern   = regexp.MustCompile(`^(?:.*web\.archive\.org/web/\w+/)?(?:[^/]*//)?([^/:?#]*)`)
	domainPattern = regexp.MustCompile(`[^.]+\.(?:(?:co|com|org|ac|gov|net|edu)\.[^.]{2}|[^.]+)$`)
	serialPattern = regexp.MustCompile(`(-\d+)?\.html$`)
)

// SiteHash is equal for the pages of one site: that of the URL, or else of the file's name.
func (l *Label) SiteHash() uint32 {
	site := serialPattern.ReplaceAllString(l.File, "")
	if l.URL != "" {
		site = strings.ToLower(hostPattern.FindStringSubmatch(l.URL)[1])
		if domain := domainPattern.FindString(site); domain != "" {
			site = domain
		}
	}
	sum := sha256.Sum256([]byte(site))
	return binary.BigEndian.Uint32(sum[:])
}

// HeldOut reports whether the page is in the third of all sites that nothing is tuned on.
func (l *Label) HeldOut() bool { return l.SiteHash()%3 == 0 }

// WordsOf returns the runs of letters and digits in a text.
func WordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsNumber(r) })
}

// Squeeze makes each run of white space one space.
func Squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }

// Counts say how much of a result is right.
type Counts struct{ Right, Given, Wanted int }

// Count compares a text with its label.
func (r Rule) Count(l *Label, text string) (c Counts) {
	if r == Snippets {
		text = Squeeze(text)
		for i, passage := range slices.Concat(l.With, l.Without) {
			if strings.Contains(text, Squeeze(passage)) {
				if c.Given++; i < len(l.With) {
					c.Right++
				}
			}
		}
		c.Wanted = len(l.With)
		return c
	}
	given, wanted := r.units(text), r.units(l.Text)
	left := make(map[string]int, len(wanted))
	for _, unit := range wanted {
		left[unit]++
	}
	for _, unit := range given {
		if left[unit] > 0 {
			left[unit]--
			c.Right++
		}
	}
	c.Given, c.Wanted = len(given), len(wanted)
	return c
}

func (r Rule) units(text string) []string {
	if r == Words {
		return WordsOf(strings.ToLower(text))
	}
	words := WordsOf(text)
	var runs []string
	for i := 0; i+4 <= len(words) || i == 0 && len(words) > 0; i++ {
		runs = append(runs, strings.Join(words[i:min(i+4, len(words))], " "))
	}
	return runs
}

// Score is the precision, the recall and their harmonic mean.
type Score struct{ Precision, Recall, F1 float64 }

func (s Score) String() string {
	return fmt.Sprintf("P %.3f R %.3f F1 %.3f", s.Precision, s.Recall, s.F1)
}

func scoreOf(precision, recall float64) Score {
	if precision+recall == 0 {
		return Score{}
	}
	return Score{precision, recall, 2 * precision * recall / (precision + recall)}
}

// Score scores one page.
func (c Counts) Score() Score {
	if c.Given == 0 && c.Wanted == 0 {
		return Score{1, 1, 1}
	}
	return scoreOf(float64(c.Right)/float64(max(c.Given, 1)), float64(c.Right)/float64(max(c.Wanted, 1)))
}

// Total scores a set of pages.
func (r Rule) Total(pages []Counts) Score {
	var sum Counts
	var all Score
	var given, wanted float64 // pages that have any
	for _, c := range pages {
		sum = Counts{sum.Right + c.Right, sum.Given + c.Given, sum.Wanted + c.Wanted}
		s := c.Score()
		all = Score{all.Precision + s.Precision, all.Recall + s.Recall, all.F1 + s.F1}
		given += float64(min(c.Given, 1))
		wanted += float64(min(c.Wanted, 1))
		if r == Shingles && c.Given == 0 && c.Wanted == 0 {
			all.Precision, all.Recall = all.Precision-1, all.Recall-1
		}
	}
	switch n := float64(max(len(pages), 1)); r {
	case Snippets:
		return sum.Score()
	case Shingles:
		return scoreOf(all.Precision/max(given, 1), all.Recall/max(wanted, 1))
	default:
		return Score{all.Precision / n, all.Recall / n, all.F1 / n}
	}
}
