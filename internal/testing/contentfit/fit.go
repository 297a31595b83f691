package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/namu-html/namu/internal/read/content"
	"github.com/namu-html/namu/internal/testing/labelled"
)

const (
	epochs      = 20
	sharedDecay = 2e-4 // pulls each weight towards zero
	kindDecay   = 1e-3 // pulls the weights of the kinds towards each other
	f1Weight    = 2    // of a page's F1 against its cross-entropy
)

// setWeights make up for there being few pages with snippets, which alone see short lines.
var setWeights = map[labelled.Rule]float32{labelled.Words: 1, labelled.Snippets: 3, labelled.Shingles: 1}

// fit fits the first round, then the kinds of page, and then the second round,
// since each gives signals to the next.
func fit(pages []*page) *content.Model {
	model := new(content.Model)
	resample := func() {
		for _, p := range pages {
			found := p.find(model)
			p.sample = found.Sample()
			found.Release()
			if p.targets == nil {
				p.label()
			}
		}
	}
	if slices.ContainsFunc(pages, func(p *page) bool { return p.targets == nil }) {
		resample()
	}

	first := descend(pages, []float32{sharedDecay}, func(p *page, weights, slopes []content.Weights) {
		p.addSlopes(&weights[0], &slopes[0], true)
	})
	model.First = first[0]
	resample()

	copy(model.ByKind[:], descend(pages, slices.Repeat([]float32{5e-4}, int(content.Kinds)), addKindSlopes))

	// Each kind's weight is a shared one plus its own, which is held near zero.
	decays := append(slices.Repeat([]float32{kindDecay}, int(content.Kinds)), sharedDecay)
	second := descend(pages, decays, func(p *page, weights, slopes []content.Weights) {
		chances := model.KindChances(p.sample.Page)
		shares := append(chances[:], 1)
		var mixed, slope content.Weights
		for k, share := range shares {
			addScaled(&mixed, &weights[k], share)
		}
		p.addSlopes(&mixed, &slope, false)
		for k, share := range shares {
			addScaled(&slopes[k], &slope, share)
		}
	})
	for k := range model.ByKind {
		addScaled(&model.ByKind[k], &second[k], 1)
		addScaled(&model.ByKind[k], &second[content.Kinds], 1)
	}
	return must(content.ParseModel(model.String()))
}

func addScaled(to, from *content.Weights, factor float32) {
	for s := range to {
		to[s] += factor * from[s]
	}
}

// descend minimizes a loss by Adam, with a vector of weights for each decay.
// addSlopes adds the gradient for one page.
func descend(pages []*page, decays []float32, addSlopes func(p *page, weights, slopes []content.Weights)) []content.Weights {
	const batch, rate = 16, 0.08
	n := len(decays)
	weights, mean, square := make([]content.Weights, n), make([]content.Weights, n), make([]content.Weights, n)
	random, pages := rand.New(rand.NewPCG(1, 2)), slices.Clone(pages)
	step, steps := 0, epochs*(len(pages)/batch+1)
	for range epochs {
		random.Shuffle(len(pages), func(i, j int) { pages[i], pages[j] = pages[j], pages[i] })
		for some := range slices.Chunk(pages, batch) {
			slopes := make([]content.Weights, n)
			for _, p := range some {
				addSlopes(p, weights, slopes)
			}
			step++
			pace := float32(rate * (1 - float64(step)/float64(steps)) * math.Sqrt(1-math.Pow(0.999, float64(step))))
			for k := range weights {
				for s := range weights[k] {
					slope := slopes[k][s]/batch + decays[k]*weights[k][s]
					mean[k][s] += 0.1 * (slope - mean[k][s])
					square[k][s] += 0.001 * (slope*slope - square[k][s])
					weights[k][s] -= pace * mean[k][s] / (float32(math.Sqrt(float64(square[k][s]))) + 1e-4)
				}
			}
			keepSides(weights)
		}
	}
	return weights
}

// keepSides keeps each weight on the side of zero that its signal speaks for.
// The last vector is shared: it is added to each of the others.
func keepSides(weights []content.Weights) {
	shared := &weights[len(weights)-1]
	for s := range shared {
		side := float32(content.SideOf(s))
		if shared[s]*side < 0 {
			shared[s] = 0
		}
		for k := range weights[:len(weights)-1] {
			if (weights[k][s]+shared[s])*side < 0 {
				weights[k][s] = -shared[s]
			}
		}
	}
}

var kindsByType = map[string]content.Kind{
	"forum": content.Discussion, "product": content.Product, "collection": content.Listing, "listing": content.Listing, "service": content.Landing,
}

func addKindSlopes(p *page, weights, slopes []content.Weights) {
	model := content.Model{ByKind: [content.Kinds]content.Weights(weights)}
	for kind, chance := range model.KindChances(p.sample.Page) {
		if content.Kind(kind) == kindsByType[p.Type] {
			chance--
		}
		for _, term := range p.sample.Page {
			slopes[kind][term.Signal] += chance * term.Value
		}
	}
}

// addSlopes adds the gradient of a page's loss: the cross-entropy of its
// paragraphs, less its expected F1. A paragraph's chance is the product of the
// chances of the blocks around it.
func (p *page) addSlopes(weights, slopes *content.Weights, firstRound bool) {
	blocks := p.sample.Blocks
	terms := func(i int) []content.Term {
		if firstRound {
			return blocks[i].Terms[:blocks[i].Own]
		}
		return blocks[i].Terms
	}
	type state struct{ own, chance, slope float32 } // slope is by the log of chance
	states := make([]state, len(blocks))
	var right, given, total float32
	for i := range blocks {
		s, t := &states[i], p.targets[i]
		above := float32(1)
		if parent := blocks[i].Parent; parent >= 0 {
			above = states[parent].chance
		}
		if s.own = 1; above > 1e-4 { // else the fault lies with an ancestor
			s.own = content.Logistic(weights.Score(terms(i)))
		}
		s.chance = above * s.own
		right, given, total = right+s.chance*t.words*t.right, given+s.chance*t.words, total+t.weight
	}
	both := max(given+p.wanted, 1)
	for i := len(blocks) - 1; i >= 0; i-- {
		s, t := &states[i], p.targets[i]
		if t.weight > 0 {
			s.slope += t.weight / total * ((1-t.right)*s.chance/(1-s.chance+1e-4) - t.right)
			s.slope -= f1Weight * s.chance * 2 * t.words * (t.right*both - right) / (both * both)
		}
		if parent := blocks[i].Parent; parent >= 0 {
			states[parent].slope += s.slope
		}
		if slope := s.slope * (1 - s.own) * setWeights[p.rule]; slope > 1e-7 || slope < -1e-7 {
			for _, term := range terms(i) {
				slopes[term.Signal] += slope * term.Value
			}
		}
	}
}
