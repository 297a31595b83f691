package style

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/namu-html/namu/internal/base/name"
)

// Case is a value of text-transform.
type Case uint8

// The cases.
const (
	AsWritten Case = iota
	Uppercase
	Lowercase
	Capitalize
	MathItalic // of a single letter
)

// Data returns the text of the current Text event, in the case that its style
// asks for. White space is as in the source.
func (w *Walker) Data() string {
	text := w.tree.Text(w.tree.Node(w.ID).Span())
	if w.Box.Case|w.initial != AsWritten {
		return w.transformAll(text)
	}
	return text
}

// followFirstLetter notes, as the current event is left, whether the first
// letter of a block with a ::first-letter is still to come.
//
// https://drafts.csswg.org/css-pseudo/#first-letter-tree
func (w *Walker) followFirstLetter() {
	b := w.Box
	switch {
	case w.Event == Text:
		if !IsBlank(w.tree.Data(w.ID)) {
			w.initial = AsWritten
		}
	case w.Event == Enter && b.Before().IsSolid(), w.Event == Leave && b.Display > Inline && !b.OutOfFlow():
		w.initial = AsWritten
	case w.Event == Enter && b.Display > LineBreak && b.firstLetter() != AsWritten:
		w.initial = b.firstLetter()
	}
}

func (w *Walker) transformAll(text string) string {
	all := w.transform(text, w.Box.Case)
	start := strings.IndexFunc(all, func(r rune) bool { return !unicode.IsSpace(r) && !unicode.IsPunct(r) })
	if w.initial == AsWritten || start < 0 {
		return all
	}
	_, size := utf8.DecodeRuneInString(all[start:])
	return all[:start] + w.transform(all[start:start+size], w.initial) + all[start+size:]
}

func (w *Walker) transform(text string, to Case) string {
	switch to {
	case AsWritten:
		return text
	case Uppercase:
		return cases.Upper(w.language()).String(text)
	case Lowercase:
		return cases.Lower(w.language()).String(text)
	case MathItalic:
		return italicize(text)
	}
	before, _ := utf8.DecodeLastRuneInString(w.tree.Data(w.lastText))
	return capitalize(text, before)
}

// italicize returns the mathematical italic form of a lone Latin or Greek letter.
//
// https://w3c.github.io/mathml-core/#italic-mappings
func italicize(text string) string {
	switch r, size := utf8.DecodeRuneInString(text); {
	case size != len(text):
	case r == 'h':
		return "ℎ"
	case 'A' <= r && r <= 'Z':
		return string(r - 'A' + '𝐴')
	case 'a' <= r && r <= 'z':
		return string(r - 'a' + '𝑎')
	case 'Α' <= r && r <= 'Ω':
		return string(r - 'Α' + '𝛢')
	case 'α' <= r && r <= 'ω':
		return string(r - 'α' + '𝛼')
	default:
		// These follow the small omega in the same order.
		if i := slices.Index([]rune("∂ϵϑϰϕϱϖ"), r); i >= 0 {
			return string('𝜕' + rune(i))
		}
	}
	return text
}

// capitalize raises the first letter of each word. The text may continue a
// word that ends in before.
func capitalize(text string, before rune) string {
	out := make([]byte, 0, len(text))
	inWord := isWordRune(before)
	for _, r := range text {
		if inWord {
			out = utf8.AppendRune(out, r)
		} else {
			out = utf8.AppendRune(out, unicode.ToTitle(r))
		}
		inWord = isWordRune(r) || inWord && (r == '\'' || r == '’')
	}
	return string(out)
}

func isWordRune(r rune) bool {
	return r == '_' || unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark)
}

// language returns that of the open elements. It notes the answer in each, so
// that no ancestor is asked twice.
func (w *Walker) language() language.Tag {
	known := len(w.open)
	for known > 0 && w.open[known-1].langFrom == 0 {
		known--
	}
	for i := known; i < len(w.open); i++ {
		if f := &w.open[i]; i == 0 || w.tree.HasAttr(f.id, name.Lang) {
			f.langFrom = f.id
		} else {
			f.langFrom = w.open[i-1].langFrom
		}
	}
	if len(w.open) == 0 {
		return language.Und
	}
	// Only the primary subtag bears on case.
	const longest = len("lit-")
	lang, _ := w.tree.Attr(w.open[len(w.open)-1].langFrom, name.Lang)
	return language.Make(lang[:min(len(lang), longest)])
}
