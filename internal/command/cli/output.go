package cli

import (
	"strconv"
	"strings"

	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/base/visible"
)

// chunkSize is how much output is gathered before it is passed on.
const chunkSize = 64 << 10

// output is where a command writes. It is buffered, and the first error sticks,
// so only a loop that could run for long needs to look at errors.
//
// On a terminal, control characters that come through Write, WriteString or
// WriteByte are replaced by visible ones. Only styles and
// [output.trusted] can reach the terminal itself.
type output struct {
	color   bool // styles are wanted
	guarded bool // a terminal will read this

	buf  []byte
	held string // the start of a character, or a CR, that the next write may complete
	// send takes a chunk, and returns an empty buffer or nil.
	send func(chunk []byte) ([]byte, error)
	err  error
}

func (w *output) Write(p []byte) (int, error) { return w.WriteString(unsafeview.String(p)) }

func (w *output) WriteString(s string) (int, error) {
	if w.guarded {
		w.putVisible(s)
	} else {
		w.put(s)
	}
	if w.err != nil {
		return 0, w.err
	}
	return len(s), nil
}

func (w *output) WriteByte(c byte) error {
	_, err := w.Write([]byte{c})
	return err
}

// writeUnless writes a whole result, or returns the error that making it met.
func (w *output) writeUnless(err error, result []byte) error {
	if err == nil {
		_, _ = w.Write(result)
	}
	return err
}

// text writes each string.
func (w *output) text(parts ...string) {
	for _, s := range parts {
		if !w.guarded && len(w.buf)+len(s) <= chunkSize {
			w.buf = append(w.buf, s...) // most writes are a few bytes, and two calls would double their cost
		} else {
			_, _ = w.WriteString(s)
		}
	}
}

// line writes each string, and then a newline.
func (w *output) line(parts ...string) {
	w.text(parts...)
	w.text("\n")
}

// number writes n in decimal.
func (w *output) number(n int) { w.keep(appendNumber(w.borrow(), n)) }

func appendNumber(b []byte, n int) []byte { return strconv.AppendInt(b, int64(n), 10) }

// borrow returns the buffer, for appending a little that has no control
// characters. That is several times faster than a write for each piece. Nothing
// else may be written until [output.keep] gets the buffer back.
func (w *output) borrow() []byte {
	if w.held != "" {
		w.putTrusted()
	}
	return w.buf
}

func (w *output) keep(b []byte) {
	w.buf = b
	if len(b) >= chunkSize {
		w.sendBuffer()
	}
}

// style is the parameters of an SGR escape sequence.
type style string

// The palette, so that a thing has one colour in every command.
const (
	stylePlain   style = "0"
	styleFile    style = "35"
	styleFaint   style = "2"
	styleBold    style = "1"
	styleTag     style = "1;34"
	styleAttr    style = "36"
	styleValue   style = "32"
	styleComment style = "33"
	styleProblem style = "1;31"
	styleRemoved style = "31"
	styleAdded   style = "32"
)

// styled writes each string in a style, if colour is on.
func (w *output) styled(s style, parts ...string) {
	w.setStyle(s)
	w.text(parts...)
	w.setStyle(stylePlain)
}

// setStyle styles what follows, if colour is on.
func (w *output) setStyle(s style) {
	if w.color {
		w.putTrusted("\x1b[", string(s), "m")
	}
}

// trusted returns a writer whose escape sequences reach the terminal. Whoever
// uses it must have taken the control characters out of the page's text.
func (w *output) trusted() trustedOutput { return trustedOutput{w} }

type trustedOutput struct{ w *output }

func (t trustedOutput) Write(p []byte) (int, error) {
	if t.w.putTrusted(unsafeview.String(p)); t.w.err != nil {
		return 0, t.w.err
	}
	return len(p), nil
}

// capture returns what a function writes to an output like this one.
func (w *output) capture(write func(*output)) (all []byte) {
	own := &output{color: w.color, guarded: w.guarded, send: func(chunk []byte) ([]byte, error) {
		all = append(all, chunk...)
		return chunk[:0], nil
	}}
	write(own)
	_ = own.Flush()
	return all
}

// Flush passes on what has been written.
func (w *output) Flush() error {
	w.putTrusted()
	w.sendBuffer()
	return w.err
}

func (w *output) sendBuffer() {
	if len(w.buf) > 0 && w.err == nil {
		w.buf, w.err = w.send(w.buf)
	}
	w.buf = w.buf[:0]
}

func (w *output) put(s string) {
	for len(w.buf)+len(s) > chunkSize {
		n := max(0, chunkSize-len(w.buf))
		w.buf, s = append(w.buf, s[:n]...), s[n:]
		w.sendBuffer()
	}
	w.buf = append(w.buf, s...)
}

func (w *output) putTrusted(parts ...string) {
	w.buf, w.held = visible.Append(w.buf, w.held), ""
	for _, s := range parts {
		w.put(s)
	}
}

func (w *output) putVisible(s string) {
	for s != "" {
		n := min(len(s), chunkSize/8)
		part := w.held + s[:n]
		whole := len(part) - undecidedTail(part)
		w.buf = visible.Append(w.buf, part[:whole])
		w.held, s = strings.Clone(part[whole:]), s[n:]
		if len(w.buf) >= chunkSize/2 {
			w.sendBuffer()
		}
	}
}

// undecidedTail returns the length of a CR or a cut-off character at the end of s.
func undecidedTail(s string) int {
	if strings.HasSuffix(s, "\r") {
		return 1
	}
	return len(s) - charset.UncutSize(unsafeview.Bytes(s))
}

// cutText returns the whole characters in the first size bytes.
func cutText(s string, size int) string {
	s = s[:min(len(s), size)]
	return s[:charset.UncutSize(unsafeview.Bytes(s))]
}
