package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/namu-html/namu/internal/command/input"
)

// numberedPages returns a folder whose pages hold the numbers from 0, in order.
func numberedPages(t *testing.T, count int) string {
	t.Helper()
	dir := t.TempDir()
	for i := range count {
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprintf("%04d.html", i)), []byte(strconv.Itoa(i)), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// runNumbered runs a job on numberedPages with four workers, and returns its output.
func runNumbered(t *testing.T, count int, j job, do func(n int, p *page, w *output) error) (a *app, out string) {
	t.Helper()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	a = &app{out: &output{}, stderr: device{Writer: new(strings.Builder)}, flags: sharedFlags{maxInput: 100}}
	j.page = func(p *page, w *output) error {
		r, err := p.limited()
		if err != nil {
			return err
		}
		data, _ := io.ReadAll(r)
		n, _ := strconv.Atoi(string(data))
		return do(n, p, w)
	}
	return a, written(a.out, func() { _ = a.run([]string{numberedPages(t, count)}, j) })
}

func TestOutputKeepsTheOrderAndWorkStaysNearIt(t *testing.T) {
	const count = 200
	textOf := func(n int) string { return strings.Repeat(strconv.Itoa(n), n%3*(1+n%50/49*chunksAhead*chunkSize)) }
	var started atomic.Int32
	overtaken := make(chan struct{})
	_, got := runNumbered(t, count, job{between: ","}, func(n int, _ *page, w *output) error {
		if started.Add(1) == 20 {
			close(overtaken)
		}
		if n == 0 {
			<-overtaken
			time.Sleep(20 * time.Millisecond)
			if ahead := started.Load(); ahead > 4*pagesAheadPerCore+2 {
				t.Errorf("%d pages were begun while the first was not done", ahead)
			}
		}
		w.text(textOf(n))
		return nil
	})
	var want []string
	for n := range count {
		if textOf(n) != "" {
			want = append(want, textOf(n))
		}
	}
	if got != strings.Join(want, ",") {
		t.Errorf("got %.200q", got)
	}
}

func TestExitStatus(t *testing.T) {
	for _, c := range []struct {
		failsWhen     outcome
		found, broken bool
		want          int
	}{
		{0, false, false, 0},
		{nothingFound, false, false, 1}, {nothingFound, true, false, 0}, {nothingFound, false, true, 2},
		{anythingFound, false, false, 0}, {anythingFound, true, false, 1}, {anythingFound, true, true, 2},
	} {
		a, _ := runNumbered(t, 3, job{failsWhen: c.failsWhen}, func(n int, p *page, _ *output) error {
			if n == 0 && c.broken {
				return errors.New("broken")
			}
			if n == 1 && c.found {
				p.found()
			}
			return nil
		})
		if a.status != c.want {
			t.Errorf("%+v: status %d", c, a.status)
		}
	}
}

type failingWriter struct{ err error }

func (f failingWriter) Write([]byte) (int, error) { return 0, f.err }

// endless repeats a text for ever.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.at:])
	e.at = (e.at + n) % len(e.text)
	return n, nil
}

func TestAFailedOutputEndsAnEndlessRun(t *testing.T) {
	const record = "WARC/1.1\r\nWARC-Type: resource\r\nContent-Type: text/html\r\nContent-Length: 1\r\n\r\nx\r\n\r\n"
	for err, want := range map[error]string{
		syscall.EPIPE:           "0 ",
		errors.New("disk full"): "2 namu: cannot write the output: disk full\n",
	} {
		var stderr strings.Builder
		a := &app{stdin: &endless{text: record}, stdout: device{Writer: failingWriter{err}}, stderr: device{Writer: &stderr}}
		if status := a.main([]string{"tree"}); fmt.Sprint(status, " ", stderr.String()) != want {
			t.Errorf("%v: status %d, message %q", err, status, stderr.String())
		}
	}
}

func TestAnEndlessPageIsRefused(t *testing.T) {
	var stderr strings.Builder
	a := &app{stdin: &endless{text: "<p>again"}, stdout: device{Writer: io.Discard}, stderr: device{Writer: &stderr}}
	if a.main([]string{"html", "--max-input", "100k"}) != statusTrouble || !strings.Contains(stderr.String(), "larger than 102400 bytes") {
		t.Errorf("message %q", stderr.String())
	}
}

func TestAHugePageWaitsForItsTurn(t *testing.T) {
	stopped := make(chan struct{})
	close(stopped)
	for in, err := range (&input.Set{Stdin: &endless{text: strings.Repeat("x", 1<<16)}}).Pages() {
		if err != nil {
			t.Fatal(err)
		}
		p := &page{Page: in, runner: &runner{app: &app{}, stopped: stopped}}
		r, err := p.limited()
		if err != nil {
			t.Fatal(err)
		}
		if n, err := io.CopyN(io.Discard, r, 2*hugePage); n < hugePage || !errors.Is(err, errStopped) {
			t.Errorf("read %d bytes out of turn: %v", n, err)
		}
	}
}

func TestMessagesShowControlCharacters(t *testing.T) {
	var stderr strings.Builder
	a := &app{stdout: device{Writer: io.Discard}, stderr: device{Writer: &stderr}}
	if a.main([]string{"tree", "\x1b[2J.html"}); !strings.HasPrefix(stderr.String(), "namu: ␛[2J.html: ") {
		t.Errorf("message %q", stderr.String())
	}
}

func TestProgressBar(t *testing.T) {
	if got, want := progressLine(30, 25e6, 100e6, 5*time.Second),
		"[======                  ]  25%  30 pages, 25 MB, 5 MB/s, 15s left"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	for terminal, want := range map[bool]string{true: "\r9 pages\x1b[K\r\x1b[K", false: ""} {
		var screen strings.Builder
		bar := progressBar{device: device{&screen, terminal, 8}, inputs: &input.Set{}, pages: 9}
		bar.draw()
		bar.giveWay()
		if bar.draw(); screen.String() != want {
			t.Errorf("got %q, want %q", screen.String(), want)
		}
	}
}
