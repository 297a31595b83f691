package ascii

import (
	"math"
	"testing"
)

func TestInteger(t *testing.T) {
	for s, want := range map[string]int{"0": 0, " \n12px": 12, "+3": 3, "-4.9": -4, "99999999999999999999": math.MaxInt32} {
		if got, ok := Integer(s); got != want || !ok {
			t.Errorf("%q: got %d, %v", s, got, ok)
		}
	}
	for _, s := range []string{"", "-", "+-1", "- 1", "x1", "\u00a01"} {
		if _, ok := Integer(s); ok {
			t.Errorf("%q counts as a number", s)
		}
	}
}
