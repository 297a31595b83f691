package tokenizer

import (
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/rawtext"
	"github.com/namu-html/namu/internal/base/simd"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
)

// In the states of this file, the text not yet emitted starts at runStart.

// dataRun is the data state for text that needs decoding or leaves the window.
func (l *Lexer) dataRun() outcome {
	for {
		if l.pos-l.base >= len(l.view) && !l.slideWindow() {
			return l.textToEnd(dataDecoding)
		}
		i := l.window.Text.Next(uint(l.pos - l.base))
		l.pos = l.at(i)
		if i < uint(len(l.view)) {
			if l.view[i] == '<' {
				l.state = Data
				return l.emitText(l.pos, dataDecoding)
			}
			l.needsDecoding = true
			l.pos++
		}
	}
}

// emitText emits the text from runStart up to end without changing the state. If that text
// is empty it emits nothing and returns switched.
func (l *Lexer) emitText(end int, how decoding) outcome {
	start := l.runStart
	if end == start {
		return switched
	}
	t := &l.Token
	t.Kind, t.Flags, t.Data = Text, 0, span(start, end)
	t.Raw = diag.Range{Start: uint32(start), End: uint32(end)}
	if l.needsDecoding && (l.unread == nil || how == cdataDecoding || !readsAlikeUndecoded(l.store.Source[start:end])) {
		t.Data = l.decode(start, end, how)
		if how&keepsNUL != 0 && strings.IndexByte(l.store.Source[start:end], 0) >= 0 {
			t.Flags = HasNUL
		}
	}
	l.runStart, l.needsDecoding = end, l.needsDecoding && end < l.pos
	return emitted
}

// textToEnd takes all the rest of the input as text.
func (l *Lexer) textToEnd(how decoding) outcome {
	if end := len(l.store.Source); l.pos < end {
		l.pos, l.needsDecoding = end, true
	}
	if !l.ended {
		return l.emitSettledText(how)
	}
	l.state = Data
	return l.emitText(l.pos, how)
}

// emitSettledText emits the text up to pos, but holds back a trailing CR or unfinished
// character reference, whose meaning depends on input yet to come.
func (l *Lexer) emitSettledText(how decoding) outcome {
	source, end := l.store.Source, l.pos
	if l.needsDecoding && end > l.runStart && source[end-1] == '\r' {
		end--
	} else if l.needsDecoding && how&hasReferences != 0 {
		end = l.unfinishedReference()
	}
	if l.emitText(end, how) == emitted {
		return emitted
	}
	return starved
}

// unfinishedReference returns the start of a character reference that may continue past
// pos, as in "a &am", or pos if there is none. heldTo keeps it from scanning a long one
// again for each chunk.
func (l *Lexer) unfinishedReference() int {
	source, start := l.store.Source, l.pos
	for start > max(l.runStart, l.heldTo) && (ascii.IsAlphanumeric(source[start-1]) || source[start-1] == '#') {
		start--
	}
	switch {
	case start > l.runStart && source[start-1] == '&':
		start--
	case start > l.runStart && start == l.heldTo:
		start = l.runStart
	default:
		return l.pos
	}
	l.heldTo = l.pos
	return start
}

// verdict is the answer to a look ahead.
type verdict uint8

const (
	no verdict = iota
	yes
	tooEarly
)

// lookingAt tells whether a lower-case word, in any case, stands at pos.
func (l *Lexer) lookingAt(pos int, word string) verdict {
	rest := l.store.Source[pos:]
	for i := range min(len(word), len(rest)) {
		if ascii.ToLower(rest[i]) != word[i] {
			return no
		}
	}
	switch {
	case len(rest) >= len(word):
		return yes
	case l.ended:
		return no
	}
	return tooEarly
}

// lookingAtEndTag tells whether the end tag of the current element stands at pos.
func (l *Lexer) lookingAtEndTag() verdict {
	const opener = "</"
	tag := l.endTag
	if tag == "" {
		return no
	}
	if v := l.lookingAt(l.pos, opener); v != yes {
		return v
	}
	if v := l.lookingAt(l.pos+len(opener), tag); v != yes {
		return v
	}
	switch rest := l.store.Source[l.pos+len(opener)+len(tag):]; {
	case rest == "" && !l.ended:
		return tooEarly
	case rest != "" && (rest[0] == '>' || rest[0] == '/' || ascii.IsSpace(rest[0])):
		return yes
	}
	return no
}

// rawText is the RCDATA, RAWTEXT and script data states.
func (l *Lexer) rawText() outcome {
	how := rawDecoding
	if l.state == RCDATA {
		how = rcdataDecoding
	}
	for {
		n, dirty := simd.RawText(l.store.Source[l.pos:])
		l.pos += n
		l.needsDecoding = l.needsDecoding || dirty || l.state == RCDATA
		if l.pos == len(l.store.Source) {
			return l.textToEnd(how)
		}
		switch l.lookingAtEndTag() {
		case yes:
			l.state = Data
			return l.emitText(l.pos, how)
		case tooEarly:
			return l.emitSettledText(how)
		}
		if l.state == ScriptData {
			if result, stopped := l.stepScript(); stopped {
				return result
			}
		}
		l.pos++
	}
}

// stepScript changes between the script data states if the text at pos says so, as "<!--"
// does. If stopped, the caller must return result: the state has changed, or more input is
// needed.
func (l *Lexer) stepScript() (result outcome, stopped bool) {
	state := rawtext.ScriptState(l.state - ScriptData)
	next, tooEarly := state.Step(l.store.Source[l.pos:])
	switch {
	case next != state:
		l.state, l.pos = ScriptData+State(next), l.pos+1
		return switched, true
	case tooEarly && !l.ended:
		return l.emitSettledText(rawDecoding), true
	}
	return result, false
}

var escapeStops = [256]bool{'<': true, '-': true, '\r': true, 0: true}

// escapedScript is the script data escaped and double escaped states, which follow a
// "<!--". In <script><!--<script></script>, the end tag does not end the element.
func (l *Lexer) escapedScript() outcome {
	source := l.store.Source
	for ; l.pos < len(source); l.pos++ {
		pos := l.pos
		for pos < len(source)-1 && !escapeStops[source[pos]] {
			pos++
		}
		l.pos = pos
		if c := source[pos]; c == '\r' || c == 0 {
			l.needsDecoding = true
			continue
		}
		if l.state == ScriptDataEscaped {
			switch l.lookingAtEndTag() {
			case yes:
				l.state = Data
				return l.emitText(l.pos, rawDecoding)
			case tooEarly:
				return l.emitSettledText(rawDecoding)
			}
		}
		if result, stopped := l.stepScript(); stopped {
			return result
		}
	}
	if l.ended {
		l.report(diag.EOFInScriptHTMLCommentLikeText, l.pos)
	}
	return l.textToEnd(rawDecoding)
}

// cdataSection is the CDATA section states. The Raw of its text tokens includes
// "<![CDATA[" and "]]>", so it emits a token even for an empty section.
func (l *Lexer) cdataSection() outcome {
	const closer = "]]>"
	source, start := l.store.Source, l.Token.Raw.Start
	if l.Token.Flags&InCDATA != 0 {
		start = uint32(l.runStart)
	}
	var result outcome
	l.needsDecoding = true
	if n := strings.Index(source[l.pos:], closer); n >= 0 || l.ended {
		end := l.pos + n + len(closer)
		l.pos += n
		if n < 0 {
			l.pos, end = len(source), len(source)
			l.report(diag.EOFInCDATA, end)
		}
		if l.emitText(l.pos, cdataDecoding) != emitted {
			l.emit(Text, tree.Span{}, end)
		}
		result, l.needsDecoding, l.Token.Raw.End = emitted, false, uint32(end)
		l.begin(Data, end)
	} else {
		l.pos = max(l.pos, len(strings.TrimSuffix(strings.TrimSuffix(source, "]"), "]")))
		if l.positions {
			return starved // the position must cover the whole section, so wait for its end
		}
		result = l.emitSettledText(cdataDecoding)
	}
	if result == emitted {
		l.Token.Flags |= InCDATA
		l.Token.Raw.Start = start
	}
	return result
}
