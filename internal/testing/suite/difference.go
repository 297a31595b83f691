package suite

import "fmt"

// FirstDifference quotes two strings around the place where they part.
func FirstDifference(got, want string) string {
	at := 0
	for at < min(len(got), len(want)) && got[at] == want[at] {
		at++
	}
	around := func(s string) string { return s[max(at-40, 0):min(at+40, len(s))] }
	return fmt.Sprintf("\n got %q\nwant %q", around(got), around(want))
}
