package walk

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/css/style"
	"github.com/namu-html/namu/internal/dom/tree"
)

// closer is what follows the content of an element.
type closer uint8

const (
	noCloser closer = iota
	closeQuote
	closeRuby
	closeScript
)

// quotationMarks alternate as quotations nest.
var quotationMarks = [2][2]string{{"“", "”"}, {"‘", "’"}}

// openBrackets starts a quotation or the reading of ruby, unless it is empty or
// has its own marks.
func (w *Walker) openBrackets(role Role) {
	f := w.top()
	text, whole := w.peek(f.id)
	first, _ := utf8.DecodeRuneInString(text)
	switch {
	case text == "" && whole:
	case role == rubyText:
		if first != '(' && first != '（' {
			w.apart, f.closer = together, closeRuby
			w.add("(", Added)
		}
	case !strings.ContainsRune(`"“„«»‘「`, first):
		w.add(quotationMarks[w.quotes%2][0], Added)
		w.quotes, f.closer = w.quotes+1, closeQuote
	}
}

func (w *Walker) close(f *frame) {
	w.apart = together
	switch f.closer {
	case closeQuote:
		w.quotes--
		w.add(quotationMarks[w.quotes%2][1], Added)
	case closeRuby:
		w.add(")", Added)
	default:
		w.add(")", ScriptSign)
	}
}

// peek returns the start of an element's text, trimmed, and whether that is all of it.
func (w *Walker) peek(root tree.ID) (text string, whole bool) {
	const mostNodes, mostBytes = 12, 40
	id := root
	for range mostNodes {
		if id = w.tree.Following(id, root); id == 0 {
			return strings.TrimSpace(text), true
		}
		if w.tree.Node(id).Kind() != tree.Text {
			continue
		}
		more := w.tree.Data(id)
		if text == "" {
			more = more[style.BlankPrefix(more[:min(len(more), 4*mostBytes)]):]
		}
		if text += more[:min(len(more), 4*mostBytes)]; len(strings.TrimSpace(text)) > mostBytes || len(more) > 4*mostBytes {
			break
		}
	}
	return strings.TrimSpace(text), false
}

// raisedEndings are written high by custom, as in 1st, 2ème and Mme, and are no powers.
var raisedEndings = strings.Fields("st nd rd th er re ère ere ème eme nde me mes lle lles ers èmes es os as ste de TM tm SM MD MC")

// openScript queues the sign that keeps a superscript or subscript from running
// into its base, so that 10³ does not read as 103.
func (w *Walker) openScript(lowered bool) {
	f := w.top()
	text, whole := w.peek(f.id)
	first, _ := utf8.DecodeRuneInString(text)
	before, _ := utf8.DecodeLastRuneInString(w.lastText)
	after, _ := utf8.DecodeRuneInString(w.tree.Data(w.tree.Node(f.id).Next()))
	number := text != "" && strings.Trim(strings.TrimLeft(text, "-−–+"), "0123456789.") == "" && strings.ContainsAny(text, "0123456789")
	switch {
	case f.block, !strings.ContainsFunc(text, isWordRune), first == '[', !whole && !unicode.IsDigit(before):
		return // a sign such as ®, a footnote in brackets, or small print
	case w.lastText == "", unicode.IsSpace(before), lowered && (before == '/' || before == '⁄'):
		if unicode.IsDigit(after) {
			f.apart = spaced
		}
		return
	case !lowered && number && (after == '/' || after == '⁄'): // the fraction of a mixed number
		if unicode.IsDigit(before) {
			w.add(" ", ScriptSign)
		}
		return
	case !lowered && isEnding(w.lastText, text):
		return
	case lowered && number && unicode.IsDigit(first) && !unicode.IsDigit(before) && !unicode.IsDigit(after):
		return // H2O
	}
	sign := "^"
	if lowered {
		sign = "_"
	}
	onePiece := number || utf8.RuneCountInString(text) == 1 || !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	bracketed := first == '(' && strings.IndexByte(text, ')') == len(text)-1
	if !bracketed && (!onePiece || !whole || isWordRune(after)) {
		sign, f.closer = sign+"(", closeScript
	}
	w.apart = together
	w.add(sign, ScriptSign)
}

// isEnding reports whether raised text is the end of an ordinal or an abbreviation.
func isEnding(before, raised string) bool {
	if slices.Contains(raisedEndings, raised) {
		return true
	}
	last := before[len(before)-1]
	return (raised == "e" || raised == "o") && (ascii.IsDigit(last) || strings.IndexByte("IVXNn.", last) >= 0)
}
