package content

import (
	_ "embed"
	"fmt"
	"math"
	"math/bits"
	"strconv"
	"strings"
	"sync"
)

// signal is one thing that may be true of a block or a page.
type signal struct {
	side   Side
	name   string
	reason string // continues "the block ..." or "the page ..."

	// What gives a hint: elements, patterns in their names, or patterns in their text.
	tags, names, phrases string
}

type signalID uint8

// Side is the sign that a signal's weights must have.
type Side int8

const (
	con Side = iota - 1
	either
	pro
)

// SideOf returns the side of the signal at an index of [Weights].
func SideOf(s int) Side {
	if s >= len(signals) {
		return either
	}
	return signals[s].side
}

// hints is a set of the signals that come from tags and names. Of a
// paragraph's phrases, it is a set of indexes into phraseSignals.
type hints uint64

var (
	signals                    []signal
	hintSignals, phraseSignals []signalID // by bit
)

func add(s signal) signalID {
	signals = append(signals, s)
	return signalID(len(signals) - 1)
}

func addHint(s signal) hints {
	hintSignals = append(hintSignals, add(s))
	if len(hintSignals) > 64 {
		panic("more hints than bits")
	}
	return 1 << (len(hintSignals) - 1)
}

func define(side Side, name, reason string) signalID {
	return add(signal{side: side, name: name, reason: reason})
}

func byTag(side Side, name, reason, tags string) hints {
	return addHint(signal{side: side, name: name, reason: reason, tags: tags})
}

func byName(side Side, name, reason, patterns string) hints {
	return addHint(signal{side: side, name: name, reason: reason, names: patterns})
}

func byPhrase(name, reason, patterns string) hints {
	phraseSignals = append(phraseSignals, add(signal{side: con, name: name, reason: reason, phrases: patterns}))
	return 1 << (len(phraseSignals) - 1)
}

// Term is a signal, and how far it holds: mostly from 0 to 1.
type Term struct {
	Signal signalID
	Value  float32
}

// evidence is the signals that hold for one block or page.
type evidence []Term

func (e *evidence) add(s signalID, value float32) {
	if value != 0 {
		*e = append(*e, Term{s, value})
	}
}

func (e *evidence) addIf(s signalID, holds bool) {
	if holds {
		*e = append(*e, Term{s, 1})
	}
}

func (e *evidence) addAll(set hints, byBit []signalID, value float32) {
	for ; set != 0; set &= set - 1 {
		*e = append(*e, Term{byBit[bits.TrailingZeros64(uint64(set))], value})
	}
}

// Weights has a weight for each signal.
type Weights [math.MaxUint8 + 1]float32

// Score returns the weighted sum of some terms, which is a log of odds.
func (w *Weights) Score(terms []Term) (sum float32) {
	for _, term := range terms {
		sum += w[term.Signal] * term.Value
	}
	return sum
}

// Model has all the weights.
type Model struct {
	First Weights // for the first round, which knows neither neighbours nor the page's kind
	// ByKind is for the second round. For the signals of a page, it tells
	// instead how much they speak for that kind.
	ByKind [Kinds]Weights
}

//go:embed weights.tsv
var weightsFile string

var builtIn = sync.OnceValue(func() *Model {
	m, err := ParseModel(weightsFile)
	if err != nil {
		panic(err)
	}
	return m
})

func (m *Model) row(s int) []*float32 {
	row := []*float32{&m.First[s]}
	for kind := range m.ByKind {
		row = append(row, &m.ByKind[kind][s])
	}
	return row
}

// String returns the model in the form of weights.tsv.
func (m *Model) String() string {
	out := []byte("signal\tfirst\t" + strings.Join(kindNames[:], "\t") + "\n")
	for s := range signals {
		out = append(out, signals[s].name...)
		for _, weight := range m.row(s) {
			out = fmt.Appendf(out, "\t%.2f", *weight)
		}
		out = append(out, '\n')
	}
	return string(out)
}

// ParseModel reads what [Model.String] writes. A signal without a row has no weight.
func ParseModel(table string) (*Model, error) {
	rows := map[string][]string{}
	for line := range strings.Lines(table) {
		if fields := strings.Fields(line); len(fields) == 2+int(Kinds) {
			rows[fields[0]] = fields[1:]
		}
	}
	m := new(Model)
	for s := range signals {
		weights := m.row(s)
		for i, field := range rows[signals[s].name] {
			weight, err := strconv.ParseFloat(field, 32)
			if err != nil {
				return nil, fmt.Errorf("weight of %s: %w", signals[s].name, err)
			}
			*weights[i] = float32(weight)
		}
	}
	return m, nil
}

// Logistic turns a score into a chance.
func Logistic(score float32) float32 { return float32(1 / (1 + math.Exp(float64(-score)))) }

// doublings returns about log2(1+n), from the bits of a float: sizes count by their order.
func doublings(n float32) float32 { return float32(math.Float32bits(1+n))/(1<<23) - 127 }
