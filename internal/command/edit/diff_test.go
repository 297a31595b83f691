package edit

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// patched applies a diff, and checks its numbers and its old lines.
func patched(before string, pieces []string) (string, error) {
	old, done := splitLines(before), 0
	var now []string
	text := strings.ReplaceAll(strings.Join(pieces, ""), "\n\\ No newline at end of file\n", "\x00\n")
	left := 0
	for line := range strings.Lines(text) {
		mark, rest := line[0], strings.TrimSuffix(line[1:], "\x00\n")
		if mark == '@' {
			var a, m, b, n int
			if _, err := fmt.Sscanf(line, "@@ -%d,%d +%d,%d @@", &a, &m, &b, &n); err != nil || left != 0 || a-min(m, 1) < done {
				return "", fmt.Errorf("bad header %q", line)
			}
			now, done, left = append(now, old[done:a-min(m, 1)]...), a-min(m, 1), m+n
			if len(now) != b-min(n, 1) {
				return "", fmt.Errorf("bad new line in %q", line)
			}
			continue
		}
		if mark != '+' {
			if old[done] != rest {
				return "", fmt.Errorf("line %d is not %q", done+1, rest)
			}
			done, left = done+1, left-1
		}
		if mark != '-' {
			now, left = append(now, rest), left-1
		}
	}
	if left != 0 {
		return "", fmt.Errorf("%d lines are missing", left)
	}
	return strings.Join(append(now, old[done:]...), ""), nil
}

func TestDiffsApply(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"\n", "\n", "\n", "a", "b", "é", "\xE9", "\x80", "\r\n"}
	for range 5000 {
		var before, after string
		for range random.IntN(80) {
			piece := pieces[random.IntN(len(pieces))]
			if before += piece; random.IntN(25) == 0 {
				piece = pieces[random.IntN(len(pieces))] + piece[:random.IntN(len(piece)+1)]
			}
			after += piece
		}
		var diff []string
		for mark, line := range Diff(before, after) {
			diff = append(diff, mark, line)
		}
		if got, err := patched(before, diff); got != after || err != nil {
			t.Fatalf("%q to %q: the diff gives %q (%v)\n%s", before, after, got, err, strings.Join(diff, ""))
		}
	}
}
