package walk

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/css/style"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/read/formula"
)

// line is what the text so far asks of the next text in its line.
type line struct {
	lastText string
	apart    separation
	quotes   int  // how many are open
	begun    bool // the line may have content
	parted   bool // the last step was an end of a quiet block
}

// separation tells whether two texts get a space that the markup lacks, because
// the layout keeps them apart.
type separation uint8

const (
	together     separation = iota
	betweenWords            // only if two words would run together
	spaced                  // unless punctuation clings to its word
)

// edge is for either end of an element.
func (w *Walker) edge(f *frame) {
	if f.block || f.role == Break {
		w.lastText, w.apart = "", together
	} else {
		w.apart = max(w.apart, f.apart)
	}
}

// place settles how an element stands in its line when that is not as its name suggests.
func (w *Walker) place(f *frame, m meaning, parent *frame) {
	n := w.tree.Node(f.id)
	switch box := f.box; {
	case n.Kind() != tree.Element, m.role == Image && !box.OutOfFlow():
	case n.NS() != tree.HTML:
		if f.block {
			f.block, f.apart = false, spaced
		}
	case box.OutOfFlow() && (m.role == generic || !m.block && m.role != Link) && w.isDropCap(f.id):
		f.block = false
	case m.block:
		if !f.block && (box.Display.IsAtomic() || m.role != generic && m.role != Code) {
			f.apart = spaced
		}
	case box.OutOfFlow(), f.block && w.isLineOfItems(parent):
		f.block, f.apart = false, spaced
	case m.role == Control, n.Is(name.Button):
		f.apart = spaced
	case box.Display.IsAtomic() && m.face == 0 && (m.role == Link || w.tree.Node(n.Next()).Kind() == tree.Element) && !w.isOneLetter(f.id):
		f.apart = betweenWords
	}
}

// isLineOfItems reports whether an element is a phrase that uses flex or grid
// only to align its parts, such as a link with an icon.
func (w *Walker) isLineOfItems(f *frame) bool {
	if !f.box.HasItems() {
		return false
	}
	n := w.tree.Node(f.id)
	return !f.block || !meaningOf(n).block || n.Is(name.Summary) ||
		f.role == Paragraph || f.role == Heading || f.role == Item || f.role == Term || f.role == Definition
}

// isDropCap reports whether a float is the first letter of the text after it,
// and not one of a row of letters.
func (w *Walker) isDropCap(id tree.ID) bool {
	if !style.IsBlank(w.lastText) {
		return false
	}
	const longestStart = 3
	next, _ := utf8.DecodeRuneInString(w.tree.Data(w.tree.Node(id).Next()))
	start := w.tree.Node(w.tree.Node(id).First())
	return w.isOneLetter(id) && !w.isOneLetter(w.beside(id, true)) ||
		unicode.IsLower(next) && start.Kind() == tree.Text && start.Span().Len <= longestStart && start.Next() == 0
}

// isOneLetter reports whether an element holds one letter, perhaps after a quotation mark.
func (w *Walker) isOneLetter(id tree.ID) bool {
	const longest = len("“한")
	for depth := 0; depth < 3 && w.tree.Node(id).Kind() == tree.Element; depth++ {
		if id = w.tree.Node(id).First(); w.tree.Node(id).Next() != 0 {
			return false
		}
	}
	text := w.tree.Data(id)
	if len(text) > longest {
		return false
	}
	text = strings.TrimLeft(text, `"'“‘„«»¿¡(`)
	r, size := utf8.DecodeRuneInString(text)
	return size == len(text) && unicode.IsLetter(r)
}

// sayIfLetter queues the alt text of an image that stands for a character: an
// emoji, or a decorated initial.
func (w *Walker) sayIfLetter(id tree.ID) bool {
	const longestEmoji = 32
	alt := w.attr(id, name.Alt)
	if alt == "" || len(alt) > longestEmoji {
		return false
	}
	first, size := utf8.DecodeRuneInString(alt)
	switch class := w.attr(id, name.Class); {
	case size == len(alt) && unicode.IsUpper(first):
		next, _ := utf8.DecodeRuneInString(w.tree.Data(w.tree.Node(id).Next()))
		if !unicode.IsLetter(next) || !style.IsBlank(w.lastText) {
			return false
		}
	case !unicode.Is(unicode.So, first), strings.ContainsFunc(alt, unicode.IsLetter),
		!strings.Contains(class, "moji") && !strings.Contains(class, "smiley"):
		return false
	}
	w.add(alt, Added)
	w.queue[len(w.queue)-1].ID = id
	return true
}

// isPermalink reports whether a link is the sign that site generators put beside each heading.
func (w *Walker) isPermalink(id tree.ID, href string) bool {
	const longestSign = 8
	first := w.tree.Node(id).First()
	if len(w.open) == 1 || w.tree.Node(first).Span().Len > longestSign {
		return false
	}
	switch ascii.TrimSpace(w.tree.Data(first)) {
	case "¶", "#", "§", "🔗", "\u200b", "\uf0c1":
		role := w.top().role
		return strings.HasPrefix(href, "#") && w.tree.Node(first).Next() == 0 &&
			(role == Heading || role == Term || w.attr(id, name.Class) == "headerlink")
	}
	return false
}

// slowText queues a text node that needs more than handing on.
func (w *Walker) slowText(id tree.ID, box style.Box) {
	step := Step{Data: w.tree.Data(id), ID: id, Box: box, Event: Text, Face: w.top().face}
	switch {
	case step.Data == "":
		return
	case box.Invisible():
		w.apart = spaced // it takes up room
		if style.IsCollapsible(step.Data[0]) || style.IsCollapsible(step.Data[len(step.Data)-1]) {
			w.add(" ", Added)
		}
		return
	case w.page.mayHaveTeX && step.Face&Literal == 0 && (strings.Contains(step.Data, `\`) || strings.Contains(step.Data, "$")) && w.notation() != formula.NoTeX:
		w.tex, w.texIn = formula.Scanner{Notation: w.notation(), Rest: step.Data}, step
		return
	case box.Case != style.AsWritten && !w.KeepCase:
		step.Data = w.styles.Transform(id, box, w.lastText)
	}
	if w.code.root != 0 {
		w.sayInCode(step)
	} else {
		w.say(step)
	}
}

// add queues text that no text node holds.
func (w *Walker) add(text string, origin Origin) {
	f := w.top()
	step := Step{Data: text, ID: f.id, Box: f.box, Event: Text, Face: f.face, Origin: origin}
	if step.Box.Space = style.Collapse; w.code.root != 0 {
		step.Box.Space = style.Preserve
	}
	w.say(step)
}

// say queues text, after the space that it may need.
func (w *Walker) say(step Step) {
	if w.apart != together && needsSpace(w.apart, w.lastText, step.Data) {
		space := step
		space.Data, space.Origin = " ", Added
		w.queue = append(w.queue, space)
	}
	if w.bare != 0 && strings.TrimSpace(step.Data) != "" {
		w.bare = 0
	}
	w.queue, w.lastText, w.apart = append(w.queue, step), step.Data, together
}

func needsSpace(apart separation, before, after string) bool {
	if before == "" || after == "" || after[0] <= ' ' || before[len(before)-1] <= ' ' {
		return false
	}
	last, _ := utf8.DecodeLastRuneInString(before)
	first, _ := utf8.DecodeRuneInString(after)
	if apart == betweenWords {
		return isWordRune(last) && isWordRune(first) && !unicode.In(first, unicode.Han, unicode.Hiragana, unicode.Katakana)
	}
	return !unicode.IsSpace(last) && !unicode.IsSpace(first) &&
		!strings.ContainsRune("([{“‘", last) && !strings.ContainsRune(".,;:!?)]}”’…。、", first)
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
