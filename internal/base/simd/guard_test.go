//go:build unix

package simd

import (
	"os"
	"runtime/debug"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/namu-html/namu/internal/base/unsafeview"
)

// guarded returns memory between two pages that fault when touched.
func guarded(t *testing.T) []byte {
	t.Helper()
	page := os.Getpagesize()
	size := max(page, 2*WindowSize)
	all, err := unix.Mmap(-1, 0, page+size+page, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := unix.Munmap(all); err != nil {
			t.Error(err)
		}
	})
	inner := all[page : page+size]
	if err := unix.Mprotect(inner, unix.PROT_READ|unix.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	return inner
}

func TestKernelsStayInsideTheirInput(t *testing.T) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	memory := guarded(t)
	fill := func(pattern string) { copy(memory, strings.Repeat(pattern, len(memory))) }
	nearGuards := func(n, gap int) {
		check(t, unsafeview.String(memory[gap:][:n]))
		check(t, unsafeview.String(memory[len(memory)-gap-n:][:n]))
	}

	// No pattern stops RawText before the end, and the first stops no kernel.
	for _, pattern := range []string{"x", "<", "한"} {
		fill(pattern)
		longest := WindowSize
		if testing.Short() || pattern != "x" {
			longest = 600
		}
		for n := range longest + 1 {
			nearGuards(n, 0)
		}
	}

	// Away from the guard, a byte that is wrongly read shows in the results.
	fill("x")
	for gap := 1; gap < 64; gap++ {
		for n := range 321 {
			for _, start := range []int{gap, len(memory) - gap - n} {
				memory[start-1], memory[start+n] = 0xF0, 0xC2
				check(t, unsafeview.String(memory[start:][:n]))
				memory[start-1], memory[start+n] = 'x', 'x'
			}
		}
	}
}
