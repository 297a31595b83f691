package content

import (
	"strings"
	"testing"
)

func TestWeightsFileMatchesTheSignals(t *testing.T) {
	if builtIn().String() != weightsFile {
		t.Error("weights.tsv does not have one row for each signal, in their order: run contentfit -fit")
	}
	if len(signals) > len(Weights{}) {
		t.Errorf("%d signals are more than a signalID can tell apart", len(signals))
	}
	names := map[string]bool{}
	for i, s := range signals {
		if names[s.name] || s.reason == "" {
			t.Errorf("%s needs a name of its own, and a reason", s.name)
		}
		names[s.name] = true
		for _, weight := range builtIn().row(i) {
			if *weight*float32(s.side) < 0 {
				t.Errorf("%s has the weight %v, on the wrong side", s.name, *weight)
			}
		}
	}
}

func TestEveryPatternCanMatch(t *testing.T) {
	var scratch []byte
	for _, v := range []*vocabulary{nameVocabulary(), phraseVocabulary()} {
		for _, p := range v.patterns[1:] {
			if v.find(strings.ReplaceAll(p.text, "_", " "), &scratch)&p.hints == 0 {
				t.Errorf("%q does not match itself", p.text)
			}
		}
	}
}

func TestClasses(t *testing.T) {
	var r nameReader
	r.reset()
	for class, want := range map[string]hints{
		"leftSidebar": sideName, "site_FOOTER": footerName, "x\nad-slot": adName, "hidden": hiddenName,
		"download shadow": 0, "tag-social-media has-sidebar": 0, "hidden md:block": 0, "overflow-hidden": 0, "commentary": 0,
	} {
		if got := r.class(class).hints; got != want {
			t.Errorf("%q: got %b, want %b", class, got, want)
		}
	}
}

func TestMeasure(t *testing.T) {
	for text, want := range map[string]counts{
		"Tea, 12 €.":              {size: 8, stops: 2, digits: 2, prices: 1},
		"\u00a0\u3000\u200b \n":   {},
		"梨を、배":                    {size: 10, stops: 1},
		strings.Repeat("梨", 5000): {size: 15000},
		strings.Repeat("9", 5000): {size: 5000, digits: 5000},
	} {
		var got counts
		if got.measure(text); got != want {
			t.Errorf("%.20q: got %+v, want %+v", text, got, want)
		}
	}
}
