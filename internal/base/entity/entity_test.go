package entity

import "testing"

func TestEveryNameMatchesItself(t *testing.T) {
	for _, e := range table {
		if text, size := Match(e.name + " "); text != e.text || size != len(e.name) {
			t.Errorf("Match(%q) = %q, %d", e.name, text, size)
		}
	}
}

func TestMatchTakesTheLongestName(t *testing.T) {
	for input, want := range map[string]string{"notin;": "∉", "notit;": "¬", "notin": "¬", "x;": "", "1": "", "": ""} {
		if text, _ := Match(input); text != want {
			t.Errorf("Match(%q) = %q, want %q", input, text, want)
		}
	}
}
