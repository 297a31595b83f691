package patch

import (
	"strings"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/simd"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/parser/tokenizer"
)

// Syntax is how the source in some place is read.
type Syntax byte

// The syntaxes. That of an attribute's value is its quote.
const (
	Markup        Syntax = iota // between HTML tags
	ForeignMarkup               // between SVG or MathML tags, where CDATA sections work
	EscapableText               // in title and textarea
	RawText                     // in script, style and comments, where references do not work
	DoubleQuoted  Syntax = '"'
	SingleQuoted  Syntax = '\''
)

// CommonEnds returns the sizes of the head and the tail that two texts share.
// They are whole characters and do not overlap.
func CommonEnds(a, b string) (head, tail int) {
	const block = 8 // compared at once
	limit := min(len(a), len(b))
	for head+block <= limit && a[head:head+block] == b[head:head+block] {
		head += block
	}
	for head < limit && a[head] == b[head] {
		head++
	}
	for 0 < head && head < limit && !utf8.RuneStart(a[head]) {
		head--
	}
	for tail+block <= limit-head && a[len(a)-tail-block:len(a)-tail] == b[len(b)-tail-block:len(b)-tail] {
		tail += block
	}
	for tail < limit-head && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	for tail > 0 && !utf8.RuneStart(a[len(a)-tail]) {
		tail--
	}
	return head, tail
}

// Revise writes the text now in place of some source that reads as the text was.
// The start and the end that the two share keep their bytes. With textFollows,
// it ends in such a way that the text written next cannot change its meaning.
func (o *Output) Revise(source diag.Range, was, now string, syntax Syntax, textFollows bool) {
	head, tail := CommonEnds(was, now)
	if o.cutsAnywhere(source, was, head, tail, syntax) {
		o.Copy(source.Start, source.Start+uint32(head))
		o.Spell(now[head:len(now)-tail], syntax)
		o.Copy(source.End-uint32(tail), source.End)
		return
	}
	r := reader{source: o.source(source.Start, source.End), text: was, syntax: syntax, shifts: o.Encoding == charset.ISO2022JP}
	r.invalidMayJoin = textFollows || o.Encoding != charset.UTF8 || head+tail == len(now)
	var headEnd offsets
	for r.at.text <= head {
		r.skipPlain(head)
		if r.canCut() && (!r.dangling || r.at.text == len(now) && len(now) == len(was) && !textFollows) {
			headEnd = r.at
		}
		if r.at.text == head || !r.advance() {
			break
		}
	}
	for r.skipPlain(len(was) - tail); (r.at.text < len(was)-tail || !r.canCut()) && r.advance(); {
		r.skipPlain(len(was) - tail)
	}
	tailStart := r.at
	for r.skipPlain(len(was)); r.advance(); {
		r.skipPlain(len(was))
	}
	end := offsets{len(r.source), len(was)}
	// In a file with CR for its line ends, a new line break would swallow a kept LF.
	swallowed := strings.HasPrefix(r.source[tailStart.source:], "\n") && o.lineEnd() == "\r"
	if r.at != end || r.dangling && textFollows || swallowed {
		tailStart = end
	}
	o.Copy(source.Start, source.Start+uint32(headEnd.source))
	o.Spell(now[headEnd.text:len(now)-(len(was)-tailStart.text)], syntax)
	o.Copy(source.Start+uint32(tailStart.source), source.End)
}

// cutsAnywhere reports whether an attribute's value is its own source, and no
// reference, line end or invalid byte can form where the change begins or ends.
func (o *Output) cutsAnywhere(source diag.Range, was string, head, tail int, syntax Syntax) bool {
	return syntax >= DoubleQuoted && o.Encoding != charset.ISO2022JP && o.source(source.Start, source.End) == was &&
		(head == 0 || was[head-1] < utf8.RuneSelf && strings.IndexByte(was[:head], '&') < 0) &&
		(tail == 0 || was[len(was)-tail] != '\n')
}

type offsets struct{ source, text int }

// reader goes through some source and the text that it stands for in step.
type reader struct {
	source, text   string
	syntax         Syntax
	shifts         bool // the encoding has states, so only ASCII is a place to cut
	invalidMayJoin bool // an invalid byte could make a character with the byte written after it
	at             offsets
	// dangling means that other source after this point could change what the
	// source before it stands for, as after "&am" or "<".
	dangling bool
}

// skipPlain passes characters that stand for themselves, many at a time. It leaves
// to advance the last one before an offset of the text, or before one that may not.
func (r *reader) skipPlain(limit int) {
	if r.dangling || r.shifts || limit-r.at.text < 4 {
		return
	}
	source, text := r.source[r.at.source:], r.text[r.at.text:limit]
	n := simd.IndexEscape(source[:min(len(source), len(text))]) - 1
	for n > 0 && !utf8.RuneStart(source[n]) {
		n--
	}
	if n > 0 && source[:n] == text[:n] && source[n-1] < utf8.RuneSelf {
		r.at = offsets{r.at.source + n, r.at.text + n}
	}
}

// advance passes a character or a reference. It returns false at the end, and
// where the source is not plainly the text, as in a CDATA section.
func (r *reader) advance() bool {
	source := r.source[r.at.source:]
	if source == "" {
		return false
	}
	c, size := utf8.DecodeRuneInString(source)
	made := source[:size]
	dangling := r.dangling && (c == '#' || c == '/' || ascii.IsAlphanumeric(source[0]))
	var buffer [2 * utf8.UTFMax]byte
	switch {
	case strings.HasPrefix(source, "\r\n"):
		made, size = "\n", 2
	case c == '\r':
		made, dangling = "\n", true
	case c == utf8.RuneError:
		dangling = r.invalidMayJoin
	case r.syntax == RawText:
		dangling = false
	case c == '<':
		dangling = r.syntax <= EscapableText
	case c == '&':
		if text, n := tokenizer.AppendReference(buffer[:0], source, r.syntax >= DoubleQuoted); n > 0 {
			made, size = string(text), n
		}
		dangling = source[size-1] != ';'
	}
	if !strings.HasPrefix(r.text[r.at.text:], made) {
		return false
	}
	r.at, r.dangling = offsets{r.at.source + size, r.at.text + len(made)}, dangling
	return true
}

func (r *reader) canCut() bool {
	i := r.at.source
	return !r.shifts || i == 0 || i == len(r.source) || r.source[i-1] < utf8.RuneSelf || r.source[i] < utf8.RuneSelf
}
