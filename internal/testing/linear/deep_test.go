package main

import (
	"runtime/debug"
	"strings"
	"testing"

	"github.com/namu-html/namu/internal/testing/shapes"
)

// A stack this small cannot hold a frame for each level, even of the smaller pages.
// It does hold the 100 levels to which a formula is followed.
const maxStack = 256 << 10

func runJobs(t *testing.T, shape shapes.Shape, size int) {
	t.Helper()
	defer debug.SetMaxStack(debug.SetMaxStack(maxStack))
	in, err := newInput(shape, size)
	if err != nil {
		t.Fatal(err)
	}
	for _, job := range jobsFor(shape) {
		if err := job.run(in); err != nil && !mayRefuse(shape, err) {
			t.Errorf("%s/%s: %v", shape.Name, job.name, err)
		}
	}
}

func TestMillionDeep(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes too long")
	}
	runJobs(t, shapes.Shape{Name: "million", Pattern: "{<q>}x"}, 1_000_000*len("<q>")+1)
}

func TestDeepShapes(t *testing.T) {
	for i, shape := range shapes.All() {
		if strings.Contains(shape.Name, "deep") && (!testing.Short() || i%16 == 0) {
			runJobs(t, shape, 4000*len(shape.Pattern))
		}
	}
}
