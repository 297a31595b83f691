package tokenizer

import (
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/dom/diag"
)

// https://html.spec.whatwg.org/#markup-declaration-open-state
func (l *Lexer) markupDeclarationOpen() outcome {
	const cdataOpener = "[CDATA["
	comment, doctype, cdata := l.lookingAt(l.pos, "--"), l.lookingAt(l.pos, "doctype"), l.lookingAt(l.pos, "[cdata[")
	switch {
	case comment == yes:
		l.begin(InComment, l.pos+len("--"))
	case doctype == yes:
		l.begin(InDoctype, l.pos+len("doctype"))
	case comment == tooEarly || doctype == tooEarly || cdata == tooEarly:
		return starved
	case !strings.HasPrefix(l.store.Source[l.pos:], cdataOpener):
		l.report(diag.IncorrectlyOpenedComment, l.pos)
		l.state = BogusComment
	case l.host.InForeignContent():
		l.Token.Flags = 0
		l.begin(CDATASection, l.pos+len(cdataOpener))
	default:
		l.report(diag.CDATAInHTMLContent, l.pos+len(cdataOpener)-1)
		l.state = BogusComment
	}
	return switched
}

// seekCloser moves pos to the next ">" or to the end of the input, and returns where a
// token that stops there ends. ok is false if more input is needed.
func (l *Lexer) seekCloser() (end int, ok bool) {
	source := l.store.Source
	l.pos = indexFrom(source, l.pos, '>')
	return min(l.pos+1, len(source)), l.pos < len(source) || l.ended
}

func (l *Lexer) atEOF() bool { return l.pos == len(l.store.Source) }

// https://html.spec.whatwg.org/#bogus-comment-state
func (l *Lexer) bogusComment() outcome {
	end, ok := l.seekCloser()
	if !ok {
		return starved
	}
	return l.emit(Comment, l.decode(l.runStart, l.pos, rawDecoding), end)
}

// comment is all the comment states. At each ">", the text before it ("--", "--!" or an
// empty comment) decides whether the comment ends there.
//
// https://html.spec.whatwg.org/#comment-start-state
func (l *Lexer) comment() outcome {
	for ; ; l.pos++ {
		end, ok := l.seekCloser()
		if !ok {
			return starved
		}
		body := l.store.Source[l.runStart:l.pos]
		data, bang := strings.CutSuffix(body, "--!")
		if !bang {
			data = strings.TrimSuffix(body, "--")
		}
		switch {
		case l.atEOF():
			l.report(diag.EOFInComment, l.pos)
			if len(data) == len(body) {
				data = strings.TrimSuffix(body, "-")
			}
		case body == "" || body == "-":
			l.report(diag.AbruptClosingOfEmptyComment, l.pos)
			data = ""
		case bang:
			l.report(diag.IncorrectlyClosedComment, l.pos)
		case len(data) == len(body):
			continue
		}
		if l.log != nil {
			l.reportNestedComments()
		}
		return l.emit(Comment, l.decode(l.runStart, l.runStart+len(data), rawDecoding), end)
	}
}

func (l *Lexer) reportNestedComments() {
	const opener = "<!--"
	source := l.store.Source[:l.pos]
	for pos := l.runStart; ; {
		n := strings.Index(source[pos:], opener)
		pos += n + len(opener)
		if n < 0 || pos == len(source) {
			return
		}
		l.report(diag.NestedComment, pos)
	}
}

// instruction is all the processing instruction states. runStart is at the "?".
//
// https://html.spec.whatwg.org/#processing-instruction-open-state
func (l *Lexer) instruction() outcome {
	end, ok := l.seekCloser()
	if !ok {
		return starved
	}
	source, start := l.store.Source, l.runStart+len("?")
	pos := start
	for pos < l.pos && (ascii.IsAlpha(source[pos]) || source[pos] == '_' ||
		pos > start && (ascii.IsDigit(source[pos]) || source[pos] == '-')) {
		pos++
	}
	switch target := source[start:pos]; {
	case pos == len(source):
		l.report(diag.EOFInProcessingInstruction, pos)
		return l.emitEOF()
	case target == "":
		l.report(diag.InvalidFirstCharacterOfProcessingInstructionTarget, pos)
	case source[pos] != '?' && source[pos] != '>' && !ascii.IsSpace(source[pos]):
		l.report(diag.InvalidProcessingInstructionTarget, pos)
	case ascii.EqualFold(target, "xml") || ascii.EqualFold(target, "xml-stylesheet"):
		l.report(diag.DisallowedProcessingInstructionTarget, pos)
	case l.atEOF():
		l.report(diag.EOFInProcessingInstruction, l.pos)
		return l.emitEOF()
	default:
		l.Token.Name = l.store.Names.Intern(target)
		pos += ascii.SpacePrefix(source[pos:l.pos])
		data := strings.TrimSuffix(source[pos:l.pos], "?")
		return l.emit(Instruction, l.decode(pos, pos+len(data), keepsNUL|allowsNUL), end)
	}
	return l.bogusComment()
}
