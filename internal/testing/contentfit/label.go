package main

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/testing/labelled"
)

// target is what a label says of a block that holds paragraphs.
type target struct {
	words  float32
	right  float32 // the share of them that is content
	weight float32 // 0 if the label does not tell
}

// label carries a page's label, which is only text, over to its blocks.
func (p *page) label() {
	p.targets, p.wanted = make([]target, len(p.sample.Blocks)), 0
	if p.rule == labelled.Snippets {
		p.labelBySnippets()
	} else {
		p.labelByText()
	}
}

func (p *page) labelBySnippets() {
	texts := make([]string, len(p.targets))
	for i, b := range p.sample.Blocks {
		texts[i] = strings.Join(b.Paragraphs, " ")
	}
	for n, passage := range slices.Concat(p.With, p.Without) {
		passage = labelled.Squeeze(passage)
		var holders []int
		for i, text := range texts {
			if strings.Contains(text, passage) {
				holders = append(holders, i)
			}
		}
		switch {
		case n >= len(p.With):
			for _, i := range holders {
				p.targets[i] = target{words: 1, weight: 1 / float32(len(holders))}
			}
		case len(holders) == 1: // of several, any may be the one that is meant
			p.targets[holders[0]] = target{words: 1, right: 1, weight: 1}
			p.wanted++
		}
	}
}

// runLength is the number of words in a row that are no coincidence.
const runLength = 4

func (p *page) labelByText() {
	lower := func(text string) []string { return labelled.WordsOf(strings.ToLower(text)) }
	gold := lower(p.Text)
	p.wanted = float32(len(gold))
	runs := map[string]int{}
	for i := range gold {
		for n := 1; n <= runLength && i+n <= len(gold); n++ {
			runs[strings.Join(gold[i:i+n], " ")]++
		}
	}
	lines := map[string]int{}
	for line := range strings.Lines(p.Text) {
		lines[strings.Join(lower(line), " ")]++
	}

	var leaves []int
	copies := map[string][]int{} // places in leaves, by text
	for i, b := range p.sample.Blocks {
		if words := lower(strings.Join(b.Paragraphs, " ")); len(words) > 0 {
			p.targets[i] = target{float32(len(words)), coverage(words, runs), float32(math.Sqrt(float64(len(words))))}
			text := strings.Join(words, " ")
			copies[text] = append(copies[text], len(leaves))
			leaves = append(leaves, i)
		}
	}
	// A short or repeated text is content only where it stands among content.
	support := make([]float32, len(leaves))
	for at := range leaves {
		for other := max(at-6, 0); other < min(at+7, len(leaves)); other++ {
			if t := p.targets[leaves[other]]; other != at && t.words >= runLength {
				support[at] += t.right * min(t.words, 12) / 12 / float32(max(at-other, other-at))
			}
		}
	}
	for text, places := range copies {
		words := strings.Fields(text)
		allowed := len(places)
		if n := runs[strings.Join(words[max(len(words)-runLength, 0):], " ")]; n > 0 {
			allowed = n
		}
		slices.SortStableFunc(places, func(a, b int) int { return cmp.Compare(support[b], support[a]) })
		for rank, at := range places {
			needed := float32(0.9)
			if lines[text] > 0 {
				needed = 0.15
			}
			if rank >= allowed || len(words) < runLength && support[at] < needed {
				p.targets[leaves[at]].right = 0
			}
		}
	}
	// A label whose text is mostly not on the page, since a script adds it, teaches nothing.
	var present float32
	for _, t := range p.targets {
		present += t.words * t.right
	}
	if present <= p.wanted/3 {
		clear(p.targets)
	}
}

// coverage returns the share of the words that are in one of the runs.
func coverage(words []string, runs map[string]int) float32 {
	n := min(runLength, len(words))
	covered, end := 0, 0
	for i := 0; i+n <= len(words); i++ {
		if runs[strings.Join(words[i:i+n], " ")] > 0 {
			covered += i + n - max(i, end)
			end = i + n
		}
	}
	return float32(covered) / float32(len(words))
}
