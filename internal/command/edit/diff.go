package edit

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/write/patch"
)

// contextLines is how many unchanged lines a hunk starts and ends with.
const contextLines = 3

// Diff yields the hunks of a unified diff in pieces: a mark, which is "@", "-",
// "+", " " or a backslash, and the rest of a line with its end.
//
// Finding which lines belong together costs as much as parsing and editing the
// page. So the library is spared it if all lines have kept their numbers, and
// otherwise gets only the part from the first change to the last.
func Diff(before, after string) iter.Seq2[string, string] {
	return func(yield func(mark, line string) bool) {
		if before == after {
			return
		}
		start, end := sharedLines(before, after)
		skipped := strings.Count(before[:start], "\n")
		a, b := before[start:len(before)-end], after[start:len(after)-end]
		if old, now := splitLines(a), splitLines(b); keepNumbers(old, now) {
			pairedHunks(old, now, skipped, yield)
		} else {
			searchedHunks(a, b, skipped, yield)
		}
	}
}

// sharedLines returns the sizes of the whole lines at the start and at the end
// that are in both texts, but for the context.
func sharedLines(a, b string) (start, end int) {
	start, end = patch.CommonEnds(a, b)
	start = strings.LastIndexByte(a[:start], '\n') + 1
	for i := 0; i < contextLines && start > 0; i++ {
		start = strings.LastIndexByte(a[:start-1], '\n') + 1
	}
	tail := a[len(a)-end:]
	for range 1 + contextLines {
		_, tail, _ = strings.Cut(tail, "\n")
	}
	return start, len(tail)
}

func splitLines(text string) []string {
	return slices.AppendSeq(make([]string, 0, strings.Count(text, "\n")+1), strings.Lines(text))
}

// keepNumbers reports whether each line is still in its place, changed or not.
func keepNumbers(old, now []string) bool {
	return slices.EqualFunc(old, now, func(a, b string) bool {
		if a == b {
			return true
		}
		a, b = ascii.TrimSpace(a), ascii.TrimSpace(b)
		return a == "" || b == "" || a[0] == b[0] || a[len(a)-1] == b[len(b)-1]
	})
}

func pairedHunks(old, now []string, skipped int, yield func(mark, line string) bool) {
	more := true
	put := func(mark string, lines []string) {
		for _, line := range lines {
			more = more && yield(mark, line)
			if more && !strings.HasSuffix(line, "\n") {
				more = yield("", "\n") && yield(`\`, " No newline at end of file\n")
			}
		}
	}
	// skip passes the lines that are equal, or those that are not.
	skip := func(i int, equal bool) int {
		for i < len(old) && (old[i] == now[i]) == equal {
			i++
		}
		return i
	}
	for first := skip(0, true); first < len(old) && more; {
		last := skip(first, false)
		next := skip(last, true)
		for next < len(old) && next-last < 2*contextLines {
			last = skip(next, false)
			next = skip(last, true)
		}
		start, end := max(first-contextLines, 0), min(last+contextLines, len(old))
		more = yield("@", hunkHeader(skipped+start+1, end-start, skipped+start+1, end-start))
		for start < end {
			changed := min(skip(start, true), end)
			same := changed
			if changed < last {
				same = skip(changed, false)
			}
			put(" ", old[start:changed])
			put("-", old[changed:same])
			put("+", now[changed:same])
			start = same
		}
		first = next
	}
}

func hunkHeader(oldStart, oldCount, newStart, newCount int) string {
	return fmt.Sprintf("@ -%d,%d +%d,%d @@\n", oldStart, oldCount, newStart, newCount)
}

func searchedHunks(a, b string, skipped int, yield func(mark, line string) bool) {
	const header = "diff  \n--- \n+++ \n"
	hunks := unsafeview.String(diff.Diff("", unsafeview.Bytes(a), "", unsafeview.Bytes(b)))
	for line := range strings.Lines(strings.TrimPrefix(hunks, header)) {
		if line[0] == '@' {
			var oldStart, oldCount, newStart, newCount int
			_, _ = fmt.Sscanf(line, "@@ -%d,%d +%d,%d", &oldStart, &oldCount, &newStart, &newCount) // the library writes no other form
			line = "@" + hunkHeader(skipped+oldStart, oldCount, skipped+newStart, newCount)
		}
		if !yield(line[:1], line[1:]) {
			return
		}
	}
}
