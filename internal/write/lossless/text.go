package lossless

import (
	"strings"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/rawtext"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
)

// syntax is how a piece of source is read.
type syntax byte

const (
	markup syntax = iota
	foreignMarkup
	escapableText
	rawText
	// A value's syntax is its quote.
	doubleQuoted syntax = '"'
	singleQuoted syntax = '\''
)

// syntaxOf returns the syntax of the place where a node stands.
func syntaxOf(t *tree.Tree, id tree.ID) syntax {
	parent := t.Node(t.Node(id).Parent())
	switch kind := rawtext.KindOf(parent.Name(), t.Scripting); {
	case parent.Kind() == tree.Element && parent.NS() != tree.HTML:
		return foreignMarkup
	case kind == rawtext.Markup:
		return markup
	case kind == rawtext.Escapable:
		return escapableText
	}
	return rawText
}

// commonEnds returns the sizes of the head and the tail that two texts share.
// They are whole characters and do not overlap.
func commonEnds(a, b string) (head, tail int) {
	limit := min(len(a), len(b))
	for head < limit && a[head] == b[head] {
		head++
	}
	for head < limit && !utf8.RuneStart(a[head]) {
		head--
	}
	for tail < limit-head && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	for tail > 0 && !utf8.RuneStart(a[len(a)-tail]) {
		tail--
	}
	return head, tail
}

// revise writes the text now in place of some source that reads as the text was.
// With joins set, it ends in a way that no text after it can change.
func (o *output) revise(source diag.Range, was, now string, how syntax, joins bool) {
	head, tail := commonEnds(was, now)
	r := reader{source: o.m.Text[source.Start:source.End], text: was, how: how, shifts: o.encoding == charset.ISO2022JP}
	r.halves = joins || o.encoding != charset.UTF8
	var headEnd offsets
	for r.at.text <= head {
		if r.canCut() && (!r.dangling || r.at.text == len(now) && !joins) {
			headEnd = r.at
		}
		if r.at.text == head || !r.advance() {
			break
		}
	}
	for (r.at.text < len(was)-tail || !r.canCut()) && r.advance() {
	}
	tailStart := r.at
	for r.advance() {
	}
	if end := (offsets{len(r.source), len(was)}); r.at != end || r.dangling && joins {
		tailStart = end
	}
	o.copy(diag.Range{Start: source.Start, End: source.Start + uint32(headEnd.source)})
	o.spell(now[headEnd.text:len(now)-(len(was)-tailStart.text)], how)
	o.copy(diag.Range{Start: source.Start + uint32(tailStart.source), End: source.End})
}

type offsets struct{ source, text int }

// reader goes through some source and the text that it stands for in step.
type reader struct {
	source, text string
	how          syntax
	shifts       bool // the encoding has states, so only ASCII is a place to cut
	halves       bool // an invalid byte could make a character with what comes after it
	at           offsets
	// dangling means that other source after this point could change what the
	// source before it stands for, as after "&am" or "<".
	dangling bool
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
		dangling = r.halves
	case r.how == rawText:
		dangling = false
	case c == '<':
		dangling = r.how <= escapableText
	case c == '&':
		if text, n := tokenizer.AppendReference(buffer[:0], source, r.how >= doubleQuoted); n > 0 {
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
