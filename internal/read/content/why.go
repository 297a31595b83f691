package content

import (
	"cmp"
	"iter"
	"slices"

	"github.com/namu-html/namu/internal/dom/tree"
)

// Verdict tells why a block was kept or dropped.
type Verdict struct {
	Node    tree.ID // the element, or the first node of bare text
	Depth   int     // the number of verdicts on blocks around it
	Kept    bool
	Whole   bool    // no verdicts on its parts follow
	Score   float32 // its own, as a log of odds
	Rule    string  // why the score was overruled, if it was
	Reasons []Reason
	Size    int    // about its number of letters
	Text    string // the start of its text
}

// Reason is what one signal adds to a score.
type Reason struct {
	Name, Meaning string // Meaning continues "The block ..."
	Points        float32
}

// KindChance returns how sure it is that the page is of its Kind.
func (p *Page) KindChance() float32 { return p.kinds[p.Kind] }

// Verdicts yields the blocks that were scored or overruled, in tree order, with the
// reasons that did most for the outcome first.
func (p *Page) Verdicts() iter.Seq[Verdict] {
	return func(yield func(Verdict) bool) {
		p.measureContent()
		var ends []int32
		for i := range p.blocks[0].end {
			b := &p.blocks[i]
			if !b.is(scored) && b.rule == byScore {
				continue
			}
			for len(ends) > 0 && ends[len(ends)-1] <= i {
				ends = ends[:len(ends)-1]
			}
			v := Verdict{
				Node: b.node, Depth: len(ends), Kept: b.keptSize > 0, Whole: p.isWhole(b) || b.chance < p.least || b.rule != byScore,
				Rule: ruleReasons[b.rule], Size: int(b.size), Text: p.line(b, 200),
			}
			if b.is(scored) {
				v.Score, v.Reasons = p.reasons(i)
			}
			ends = append(ends, b.end)
			if !yield(v) {
				return
			}
		}
	}
}

func (p *Page) reasons(i int32) (score float32, reasons []Reason) {
	terms := slices.Clone(p.phraseEvidence(i))
	terms = append(terms, p.allEvidence(i)...)
	for _, term := range terms {
		if term.Signal == isParagraph || term.Signal == isGroup { // every block has one of them
			continue
		}
		s := &signals[term.Signal]
		reasons = append(reasons, Reason{s.name, s.reason, term.Value * p.weights[term.Signal]})
	}
	slices.SortStableFunc(reasons, func(a, b Reason) int { return cmp.Compare(a.Points, b.Points) })
	if p.blocks[i].chance >= p.least {
		slices.Reverse(reasons)
	}
	return p.weights.Score(terms), reasons
}
