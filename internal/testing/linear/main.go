// Linear checks that the cost of each job grows no faster than its page, for
// every shape. It counts steps with Go's coverage counters, so the source needs
// none of its own. "bash .ci/run linear" builds it with them and runs it.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/testing/shapes"
)

var (
	size    = flag.Int("size", 2000, "the size of the smaller page; the larger has ten times as much")
	only    = flag.String("run", "", "a regular expression for the SHAPE/JOB pairs to run")
	verbose = flag.Bool("v", false, "print each cost")
)

// maxGrowth is how many times the cost may grow for ten times the page. It
// leaves room for a logarithm in steps, and for doubling arrays in bytes.
var maxGrowth = cost{steps: 16, bytes: 25}

// negligible is a cost for each byte whose growth says nothing.
var negligible = cost{steps: 2, bytes: 16}

func main() {
	flag.Parse()
	// Collections are quickest on one thread.
	runtime.GOMAXPROCS(1)
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run() error {
	wanted, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	if err := checkControl(); err != nil {
		return err
	}
	var failures []error
	for _, shape := range shapes.All() {
		jobs := slices.DeleteFunc(jobsFor(shape), func(j job) bool { return !wanted.MatchString(shape.Name + "/" + j.name) })
		failures = append(failures, check(shape, jobs, *size))
	}
	return errors.Join(failures...)
}

var errGrowth = errors.New("grows faster than the page")

// checkControl makes sure that a job which is known to be quadratic fails.
func checkControl() error {
	climbing := job{"control", cost{1 << 30, 1 << 30}, func(in *input) error {
		for n := range in.doc.Root().Descendants() {
			for n = n.Parent(); !n.IsZero(); {
				n = n.Parent()
			}
		}
		return nil
	}}
	err := check(shapes.Shape{Name: "control", Pattern: "{<div class=long-enough-to-be-quick>}"}, []job{climbing}, 1000)
	if !errors.Is(err, errGrowth) {
		return errors.Join(errors.New("a quadratic job went unnoticed; build with -cover -covermode=atomic"), err)
	}
	return nil
}

// exempt are the pairs that docs/limits.md bounds in another way, or that have no result.
var exempt = []string{
	"deep-table/tables", "deep-cells/tables", // each table's text holds that of all inside it
	"table-ragged/tables", "table-spans/tables", // the grid is the square of the page
	"long-base/markdown", "long-base/view", // each link repeats the base
	"select-copies/lossless",              // the edit is to an option, but not to its copy
	"attrs-annotation/move-into-previous", // each insertion looks for "encoding" among its parent's attributes
	"near-reconstruct/tokens",             // pages this small stay within the 2^20 elements that a stream may reopen
}

func jobsFor(shape shapes.Shape) []job {
	jobs := slices.Clone(parsingJobs)
	if !shape.Multiplies() {
		jobs = slices.Concat(jobs, readingJobs, shapeJobs[shape.Name])
	}
	return slices.DeleteFunc(jobs, func(j job) bool { return slices.Contains(exempt, shape.Name+"/"+j.name) })
}

func newInput(shape shapes.Shape, size int) (in *input, err error) {
	in = &input{page: []byte(shape.Page(size)), opts: []namu.Option{namu.ShadowRoots()}}
	if shape.Multiplies() {
		// These are the default limits without their allowance for small pages.
		in.opts = in.with(namu.MaxNodes(size), namu.MaxCloneBytes(16*size))
		return in, nil
	}
	in.doc, err = namu.ParseBytes(in.page, in.with(namu.Positions())...)
	return in, err
}

// check runs jobs on a shape at a size, and at ten times that. A cost that may
// only be filling a bounded cache or window is tried once more, ten times larger.
func check(shape shapes.Shape, jobs []job, size int) error {
	small, err := costsOf(shape, jobs, size)
	if err != nil {
		return err
	}
	large, err := costsOf(shape, jobs, 10*size)
	if err != nil {
		return err
	}
	var failures []error
	for i, j := range jobs {
		err := j.judge(small[i], large[i], 10*size)
		if errors.Is(err, errGrowth) {
			var larger []cost
			if larger, err = costsOf(shape, []job{j}, 100*size); err == nil {
				err = j.judge(large[i], larger[0], 100*size)
			}
		}
		if *verbose {
			fmt.Printf("%s/%s: %s\n", shape.Name, j.name, describe(small[i], large[i], 10*size))
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("%s/%s: %w", shape.Name, j.name, err))
		}
	}
	return errors.Join(failures...)
}

func costsOf(shape shapes.Shape, jobs []job, size int) ([]cost, error) {
	in, err := newInput(shape, size)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", shape.Name, err)
	}
	costs := make([]cost, len(jobs))
	for i, j := range jobs {
		var refusal error
		if costs[i], err = measure(func() { refusal = j.run(in) }); err != nil {
			return nil, err
		}
		if refusal != nil && !mayRefuse(shape, refusal) {
			return nil, fmt.Errorf("%s/%s: %w", shape.Name, j.name, refusal)
		}
	}
	return costs, nil
}

func mayRefuse(shape shapes.Shape, err error) bool {
	_, limit := errors.AsType[*namu.LimitError](err)
	return limit && shape.Multiplies()
}

func (j job) judge(small, large cost, size int) error {
	steps, bytes := large.steps/uint64(size), large.bytes/uint64(size)
	switch {
	case steps > j.ceiling.steps || bytes > j.ceiling.bytes:
		return fmt.Errorf("above the ceiling of %d steps and %d bytes: %s", j.ceiling.steps, j.ceiling.bytes, describe(small, large, size))
	case steps > negligible.steps && large.steps > maxGrowth.steps*small.steps,
		bytes > negligible.bytes && large.bytes > maxGrowth.bytes*small.bytes:
		return fmt.Errorf("%w: %s", errGrowth, describe(small, large, size))
	}
	return nil
}

func describe(small, large cost, size int) string {
	return fmt.Sprintf("%d steps (grown %d times) and %d bytes (grown %d times) for each of %d bytes",
		large.steps/uint64(size), large.steps/max(small.steps, 1), large.bytes/uint64(size), large.bytes/max(small.bytes, 1), size)
}
