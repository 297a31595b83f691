package namu

import (
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/namu-html/namu/internal/testing/shapes"
)

func wantLimit(t *testing.T, doc *Document, err error, option string, value int) {
	t.Helper()
	wantLimitOf(t, err, option)
	if message := fmt.Sprint(err); doc != nil || !strings.Contains(message, option) || !strings.Contains(message, fmt.Sprintf(" %d ", value)) {
		t.Errorf("got %v, want no document and the limit %d", err, value)
	}
}

func TestLimitsAreExact(t *testing.T) {
	const page = "<p><b a=bc><p>x"
	for _, c := range []struct {
		name   string
		option func(int) Option
		needed int
	}{
		{"MaxInput", MaxInput, len(page)},
		{"MaxNodes", MaxNodes, len(strings.Fields("document html head body p b p b x"))},
		{"MaxCloneBytes", MaxCloneBytes, len("abc")},
		{"MaxDepth", MaxDepth, len(strings.Fields("html body p b"))},
	} {
		for _, parse := range []func(Option) (*Document, error){
			func(opt Option) (*Document, error) { return ParseString(page, opt) },
			func(opt Option) (*Document, error) { return ParseBytes([]byte(page), opt) },
			func(opt Option) (*Document, error) { return Parse(strings.NewReader(page), opt) },
			func(opt Option) (*Document, error) { return Parse(strings.NewReader(page), opt, stopAfter("nothing")) },
		} {
			if _, err := parse(c.option(c.needed)); err != nil {
				t.Errorf("%s(%d): %v", c.name, c.needed, err)
			}
			doc, err := parse(c.option(c.needed - 1))
			wantLimit(t, doc, err, c.name, c.needed-1)
			if _, err := parse(c.option(0)); err == nil || !strings.Contains(err.Error(), c.name+" must be positive") {
				t.Errorf("%s(0): %v", c.name, err)
			}
		}
	}
}

func TestDefaultLimits(t *testing.T) {
	page := shapes.Shape{Pattern: "<p>«<b a=#>»{<p>x}"}.Page(50_000)
	doc, err := ParseString(page)
	wantLimit(t, doc, err, "MaxNodes", len(page)+1<<20)

	page = shapes.Shape{Pattern: "<p><b a={vvvv}>{<p>x}"}.Page(50_000)
	doc, err = ParseString(page)
	wantLimit(t, doc, err, "MaxCloneBytes", 16*len(page)+16<<20)
}

type endless struct{ read int }

func (e *endless) Read(b []byte) (int, error) {
	for i := range b {
		b[i] = "<p>x"[(e.read+i)%4]
	}
	e.read += len(b)
	return len(b), nil
}

func TestEndlessInputIsRefused(t *testing.T) {
	const limit = 100_000
	var whole, chunked endless
	doc, err := Parse(&whole, MaxInput(limit))
	wantLimit(t, doc, err, "MaxInput", limit)

	p := NewParser(MaxInput(limit))
	_, err = io.Copy(p, &chunked)
	wantLimit(t, nil, err, "MaxInput", limit)
	if whole.read > limit+1 || chunked.read > limit+1 {
		t.Errorf("read %d and %d bytes", whole.read, chunked.read)
	}
}

// The goal for each megabyte of input is at most 0.1 s and 150 MB.
func BenchmarkShapes(b *testing.B) {
	for _, shape := range shapes.All() {
		for _, size := range []struct {
			name string
			mb   float64
		}{{"1MB", 1}, {"10MB", 10}} {
			b.Run(shape.Name+"/"+size.name, func(b *testing.B) {
				page := []byte(shape.Page(int(size.mb * 1e6)))
				var before, after runtime.MemStats
				runtime.ReadMemStats(&before)
				for b.Loop() {
					if _, err := ParseBytes(page, ShadowRoots()); err != nil && !shape.Multiplies() {
						b.Fatal(err)
					}
				}
				runtime.ReadMemStats(&after)
				total := size.mb * float64(b.N)
				b.ReportMetric(b.Elapsed().Seconds()/total, "s/MB")
				b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/1e6/total, "MB/MB")
			})
		}
	}
}
