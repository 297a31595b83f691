package rewrite

import (
	"bytes"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/unsafeview"
)

// notHeld is an offset that the output never reaches.
const notHeld = math.MaxInt64

// output collects what is to be written. Offsets count from the start of the page.
type output struct {
	dst     io.Writer
	bytes   []byte // not written yet
	flushed int64
	last    []byte // the end of what was written

	copied   uint32 // the input up to here has been taken or left out
	skipping bool   // input is being left out

	// tail is where </body> stands, while something is to go before it. If more
	// content follows, that tag was not the end.
	tail int64

	seam
}

// seam is what must be seen to because the next bytes did not follow the last
// ones in the input. Most of it depends on those next bytes.
type seam struct {
	isOpen       bool
	owed         owedTags
	guardNewline bool // the output ends in <pre>, which would drop a newline

	// A removed element had a line to itself so far, which starts at blankFrom.
	isBlankLine bool
	blankFrom   int64
}

func (o *output) reset(dst io.Writer, bom []byte) {
	kept := o.bytes[:0]
	if cap(kept) > maxKept {
		kept = nil
	}
	*o = output{dst: dst, bytes: append(kept, bom...), last: o.last[:0], tail: notHeld}
}

func (o *output) size() int64 { return o.flushed + int64(len(o.bytes)) }

// from returns the output from an offset that is held back.
func (o *output) from(offset int64) []byte { return o.bytes[offset-o.flushed:] }

func (o *output) truncate(offset int64) { o.bytes = o.bytes[:offset-o.flushed] }

// pass takes or leaves out the input up to an offset.
func (s *session) pass(to uint32) {
	if o := &s.out; to > o.copied {
		if !o.skipping {
			o.write(s.tree.Source[o.copied:to])
		}
		o.copied = to
	}
}

// skipFrom says whether the input from an offset on is left out.
func (s *session) skipFrom(at uint32, skipping bool) {
	if skipping != s.out.skipping {
		s.pass(at)
		s.out.skipping, s.out.isOpen = skipping, true
	}
}

// leaveOut passes over the input from where the output stands up to an offset.
func (o *output) leaveOut(to uint32) { o.copied = max(o.copied, to) }

func (o *output) write(next string) {
	if o.isOpen && next != "" {
		next = o.join(o.settle(next))
	}
	o.bytes = append(o.bytes, next...)
}

// settle writes what must come before the next bytes, which are "" at the end of
// the page. It returns those of them that are still to be written.
func (o *output) settle(next string) string {
	if o.isBlankLine {
		rest := strings.TrimLeft(next, " \t")
		if rest == "" && next != "" && o.size()+int64(len(next))-o.blankFrom <= 2*maxIndent {
			o.bytes = append(o.bytes, next...)
			return ""
		}
		o.isBlankLine = false
		if afterLine, found := cutNewline(rest); found {
			o.truncate(o.blankFrom)
			next = afterLine
			if next == "" {
				return ""
			}
		}
	}
	size := len(o.bytes)
	o.bytes = o.owed.pay(o.bytes, next)
	if _, found := cutNewline(next); found && o.guardNewline && len(o.bytes) == size {
		o.bytes = append(o.bytes, '\n')
	}
	o.guardNewline = false
	return next
}

func cutNewline(s string) (rest string, found bool) {
	rest = strings.TrimPrefix(strings.TrimPrefix(s, "\r"), "\n")
	return rest, len(rest) < len(s)
}

// join closes the seam. It spells the next character as a reference if it would
// otherwise continue what the output ends in, as "b" would "<" or "p" would "&am".
func (o *output) join(next string) string {
	if next == "" {
		return ""
	}
	o.isOpen = false
	if !o.isContinuedBy(next[0]) {
		return next
	}
	o.bytes = append(strconv.AppendInt(append(o.bytes, "&#"...), int64(next[0]), 10), ';')
	return next[1:]
}

// maxWord is longer than the name of any character reference or raw text element.
const maxWord = 40

func (o *output) isContinuedBy(c byte) bool {
	end := o.ending(maxWord)
	if c == '\n' && bytes.HasSuffix(end, []byte("\r")) {
		return true
	}
	before := bytes.TrimRightFunc(end, func(r rune) bool { return r == '#' || r < 0x80 && ascii.IsAlphanumeric(byte(r)) })
	switch {
	case bytes.HasSuffix(before, []byte("&")):
		return ascii.IsAlphanumeric(c) || c == '#' || c == ';'
	case bytes.HasSuffix(before, []byte("</")):
		return c < 0x80 && c != '<' && c != '&'
	}
	return bytes.HasSuffix(end, []byte("<")) && (ascii.IsAlpha(c) || c == '/' || c == '!' || c == '?')
}

// ending returns the last n bytes of the output, where n is at most maxIndent+1.
func (o *output) ending(n int) []byte {
	end := o.bytes
	if len(end) < n {
		end = append(o.last, end...)
	}
	return end[max(len(end)-n, 0):]
}

// maxIndent is the most white space before a removed element that goes with its line.
const maxIndent = 256

// indentation returns the size of the white space that the last line consists
// of, or -1 if it has anything else.
func (o *output) indentation() int {
	end := o.ending(maxIndent + 1)
	before := bytes.TrimRight(end, " \t")
	atStart := len(before) == 0 && int64(len(end)) == o.size()
	if !atStart && !bytes.HasSuffix(before, []byte("\n")) && !bytes.HasSuffix(before, []byte("\r")) {
		return -1
	}
	return len(end) - len(before)
}

// startBlankLine notes that what is being removed may have a line to itself.
// Nothing before the offset floor may go.
func (o *output) startBlankLine(floor int64) {
	if n := o.indentation(); n >= 0 && o.size()-int64(n) >= max(floor, o.flushed) {
		o.isBlankLine, o.blankFrom = true, o.size()-int64(n)
	}
}

// ready returns the output that can no longer change. Indentation waits for what
// it indents, which may be removed with its line.
func (o *output) ready(ended bool, heldFrom int64) []byte {
	if ended {
		return o.bytes
	}
	end := min(heldFrom, o.size()-int64(max(o.indentation(), 0)))
	if o.isBlankLine {
		end = min(end, o.blankFrom)
	}
	return o.bytes[:max(end-o.flushed, 0)]
}

// flush writes the first n bytes.
func (o *output) flush(n int) error {
	if n == 0 {
		return nil
	}
	if _, err := o.dst.Write(o.bytes[:n]); err != nil {
		return err
	}
	o.last = append(o.last, o.bytes[max(n-maxIndent-1, 0):n]...)
	o.last = o.last[:copy(o.last, o.last[max(len(o.last)-maxIndent-1, 0):])]
	o.bytes, o.flushed = o.bytes[:copy(o.bytes, o.bytes[n:])], o.flushed+int64(n)
	return nil
}

func (o *output) writeBytes(next []byte) { o.write(unsafeview.String(next)) }
