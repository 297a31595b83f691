package cli

import (
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/command/input"
)

// job is what a command does with its pages.
type job struct {
	// page handles one page. It runs on several goroutines at once.
	page func(p *page, w *output) error

	// prepare, if set, sees each page first, in the order of the input.
	prepare func(p *page)

	// headed puts "==> name <==" above each page's output when there are several pages.
	headed bool
	// between goes between the outputs of two pages that both have any.
	between string
	// failsWhen tells which outcome is status 1; see [page.found].
	failsWhen outcome
	// ifNothing tells a user at a terminal why nothing was found. It may be "".
	ifNothing string
	// onMessage, if set, hears of each note and error as it is printed.
	onMessage func(message string, trouble bool)
}

type outcome int

const (
	nothingFound outcome = iota + 1
	anythingFound
)

// A slow page holds up the printing of those behind it, but not the work on
// them, until one of these two is reached. They are what keeps memory flat.
const (
	pagesAheadPerCore = 16
	chunksAhead       = 8
)

// tick is how often waiting output is flushed and the progress bar is drawn.
const tick = 100 * time.Millisecond

var errStopped = errors.New("the output has ended")

// runner is one pass over the inputs: a goroutine lists the pages, one for each
// core works on them, and the caller's prints what they send, page by page.
type runner struct {
	*app
	job
	inputs *input.Set

	work    chan *page
	order   chan *page
	stopped chan struct{}
	matched atomic.Bool

	ticker  *time.Ticker
	bar     progressBar
	printed bool // some page has had output
}

// part is a chunk of a page's output, or a message about the page.
type part struct {
	chunk   []byte
	message string
	trouble bool
}

// run does a job for each page of the files, and sets the exit status. It
// returns an error only if the output cannot be written.
func (a *app) run(files []string, j job) error {
	if len(files) == 0 && a.typing && a.stderr.terminal {
		a.warn("no FILE is named, so the page is read from the keyboard; end it with " + endOfInputKey())
	}
	cores := runtime.GOMAXPROCS(0)
	r := &runner{
		app: a, job: j,
		inputs:  &input.Set{Args: files, Stdin: a.stdin, Statuses: a.flags.statuses.filter()},
		work:    make(chan *page, 4*cores), // so that no core waits for the lister to be scheduled
		order:   make(chan *page, pagesAheadPerCore*cores),
		stopped: make(chan struct{}),
		ticker:  time.NewTicker(tick),
	}
	r.bar = progressBar{device: a.stderr, inputs: r.inputs, start: time.Now()}
	defer r.ticker.Stop()
	defer r.bar.erase()
	defer close(r.stopped)
	go r.list(cores)

	for p, ok := await(r, r.order); ok; p, ok = await(r, r.order) {
		r.print(p)
		r.bar.pages++
	}
	found := r.matched.Load()
	if j.failsWhen == nothingFound && !found && j.ifNothing != "" && a.stderr.terminal && a.status == statusOK {
		r.printMessage(part{message: j.ifNothing})
	}
	if j.failsWhen == nothingFound && !found || j.failsWhen == anythingFound && found {
		a.status = max(a.status, statusNegative)
	}
	return a.out.err
}

func endOfInputKey() string {
	if runtime.GOOS == "windows" {
		return "Ctrl-Z and Enter"
	}
	return "Ctrl-D"
}

func (r *runner) list(cores int) {
	defer close(r.order)
	defer close(r.work)
	workers := 0
	for in, err := range r.inputs.Pages() {
		p := &page{Page: in, runner: r, parts: make(chan part, chunksAhead), turn: make(chan struct{})}
		if err != nil {
			p.parts <- part{message: err.Error(), trouble: !errors.Is(err, input.ErrPassedOver)}
			close(p.parts)
		} else {
			if r.prepare != nil {
				r.prepare(p)
			}
			if workers < cores {
				workers++
				go r.serve()
			}
			r.work <- p
		}
		select {
		case r.order <- p:
		case <-r.stopped:
			return
		}
	}
}

// chunk has room for what a borrowed buffer usually takes beyond chunkSize.
type chunk [chunkSize + chunkSize/4]byte

var chunks = sync.Pool{New: func() any { return new(chunk) }}

func newChunk() []byte { return chunks.Get().(*chunk)[:0] }

func (r *runner) serve() {
	var p *page
	w := &output{color: r.out.color, guarded: r.out.guarded, buf: newChunk()}
	w.send = func(full []byte) ([]byte, error) { return newChunk(), p.send(part{chunk: full}) }
	var spare *namu.Document
	for p = range r.work {
		p.doc = spare
		err := r.page(p, w)
		if w.Flush() == nil && err != nil {
			_ = p.send(part{message: p.Place() + ": " + r.flags.describe(err), trouble: true})
		}
		p.close()
		spare, p.doc = p.doc, nil
	}
}

// await receives from c, and meanwhile keeps the user up to date. It gives up
// once the output has failed.
func await[T any](r *runner, c <-chan T) (v T, ok bool) {
	for r.out.err == nil {
		select {
		case v, ok = <-c:
			return v, ok
		case <-r.ticker.C:
			_ = r.out.Flush()
			r.bar.draw()
		}
	}
	return v, false
}

func (r *runner) print(p *page) {
	close(p.turn)
	first := true
	for part, ok := await(r, p.parts); ok; part, ok = await(r, p.parts) {
		if part.chunk == nil {
			r.printMessage(part)
			continue
		}
		if r.stdout.terminal {
			r.bar.giveWay()
		}
		if first {
			r.introduce(p)
			first = false
		}
		_, _ = r.out.trusted().Write(part.chunk) // the page's own output has guarded it
		chunks.Put((*chunk)(part.chunk[:len(chunk{})]))
	}
}

func (r *runner) printMessage(part part) {
	r.bar.erase()
	if r.out.Flush() != nil {
		return
	}
	r.warn(part.message)
	if r.onMessage != nil {
		r.onMessage(part.message, part.trouble)
	}
	if part.trouble {
		r.status = statusTrouble
	}
}

func (r *runner) introduce(p *page) {
	if r.printed {
		r.out.text(r.between)
	}
	if r.headed && p.named() {
		if r.printed {
			r.out.line()
		}
		r.out.styled(styleFile, "==> ", p.Name, " <==")
		r.out.line()
	}
	r.printed = true
}
