package walk

import (
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/css/style"
	"github.com/namu-html/namu/internal/dom/tree"
)

// code is the state of the block of code that is being read. Highlighters end a
// line with a newline, a br, an element for each line, or several of these at
// once. Whichever they use, the walk gives one newline.
type code struct {
	root      tree.ID
	verbatim  bool // its white space counts, though a sheet that says so is missing
	lineOpen  bool // the last line has text and no newline yet
	owed      bool // an element has ended that line
	lineEmpty bool // nothing has come since the last line's element began
}

// enterInCode is enter for an element within a block of code, where nothing is
// a block and only the text counts.
func (w *Walker) enterInCode(f frame, n *tree.Node) bool {
	c, class := &w.code, w.attr(f.id, name.Class)
	switch {
	case n.Is(name.Br):
		// Some highlighters keep an empty line open with both a newline and a br.
		if c.lineOpen || c.owed || c.lineEmpty || !w.top().isLine || n.Next() != 0 {
			w.newline()
		}
		return false
	case n.Is(name.Button), f.role == Control, (!c.lineOpen || c.owed || f.block) && !n.Is(name.Code) && w.isGutter(f.id, class):
		return false
	}
	// A flex container makes blocks of the tokens in a line, too.
	isBlock := f.box.Display.IsBlock() && !f.box.OutOfFlow() && f.role != Cell && (!w.top().box.HasItems() || w.top().id == c.root || w.tree.Node(w.top().id).Is(name.Code))
	f.isLine = f.role == Row || f.role == Item || f.role != Cell && isLineClass(class) ||
		n.Is(name.Code) && w.tree.Node(n.Parent()).Is(name.Pre) && (w.tree.Node(n.Next()).Is(name.Code) || w.tree.Node(w.tree.Prev(f.id)).Is(name.Code))
	if isBlock && !f.isLine {
		f.isLine = n.Is(name.Span)
	}
	script := f.face &^ w.top().face & (Raised | Lowered)
	if f.role != Link || !w.tree.HasAttr(f.id, name.Href) {
		f.role = Plain
	}
	f.block, f.apart, f.endsLine = false, together, isBlock || f.isLine
	w.push(f, n.First())
	if f.endsLine && (c.lineOpen || c.owed) {
		if c.owed = true; f.isLine {
			w.newline()
		}
	}
	c.lineEmpty = c.lineEmpty || f.isLine
	if script != 0 {
		w.openScript(script == Lowered)
	}
	return true
}

func (w *Walker) leaveInCode(f *frame) {
	switch c := &w.code; {
	case f.id == c.root:
		*c = code{}
	case f.endsLine && (c.lineOpen || f.isLine && c.lineEmpty):
		c.owed, c.lineEmpty = true, false
	}
}

func (w *Walker) newline() {
	w.add("\n", Added)
	w.code.lineOpen, w.code.owed, w.code.lineEmpty = false, false, false
}

func (w *Walker) sayInCode(step Step) {
	c := &w.code
	if step.Box.Space == style.Collapse && !c.verbatim {
		// Here a newline only formats the markup.
		if blank := style.BlankPrefix(step.Data); strings.Contains(step.Data[:blank], "\n") {
			step.Data = step.Data[blank:]
		}
		if text := strings.TrimRight(step.Data, ascii.Spaces); strings.Contains(step.Data[len(text):], "\n") {
			step.Data = text
		}
		if step.Data == "" || c.owed && style.IsBlank(step.Data) {
			return
		}
	}
	if c.owed && step.Data[0] != '\n' {
		w.newline()
	}
	// Highlighters indent with no-break spaces, which no compiler takes.
	step.Data, step.Box.Space = strings.ReplaceAll(step.Data, "\u00a0", " "), style.Preserve
	c.lineOpen, c.owed, c.lineEmpty = step.Data[len(step.Data)-1] != '\n', false, false
	w.say(step)
}

func isLineClass(class string) bool {
	if !strings.Contains(class, "ine") {
		return false
	}
	for word := range ascii.Fields(class) {
		switch word {
		case "line", "code-line", "token-line", "sourceLine", "ec-line", "cm-line", "CodeMirror-line", "crayon-line", "view-line":
			return true
		}
	}
	return false
}

var gutterWords = [...]string{"lineno", "linenum", "line-num", "line_num", "lineNum", "gutter", "blob-num", "-nums", "ln-num"}

func isGutterClass(class string) bool {
	if len(class) >= len("-nums") && slices.ContainsFunc(gutterWords[:], func(word string) bool { return strings.Contains(class, word) }) {
		return true
	}
	return class == "ln" || class == "lnt" || class == "lnr"
}

// isGutter reports whether an element in code holds line numbers. The class
// alone does not tell: "line-numbers" is also put on code that has them.
func (w *Walker) isGutter(id tree.ID, class string) bool {
	n := w.tree.Node(id)
	if !isGutterClass(class) && (!n.Is(name.Td) || w.beside(id, true) == 0) {
		// Without classes, numbers are kept from being selected, or are padded.
		declarations := w.attr(id, name.Style)
		if !strings.Contains(declarations, "user-select") && !strings.Contains(declarations, "padding-right") {
			return false
		}
		digits, only := w.numbersIn(id, 0)
		return only && digits
	}
	digits, only := w.numbersIn(id, 0)
	return only && (digits || n.Is(name.Td))
}

// numbersIn reports whether an element has digits, and whether it has no other text.
func (w *Walker) numbersIn(parent tree.ID, depth int) (digits, only bool) {
	const deepest = 5
	for id := w.tree.Node(parent).First(); id != 0; id = w.tree.Node(id).Next() {
		if n := w.tree.Node(id); n.Kind() == tree.Text {
			text := strings.TrimLeft(w.tree.Data(id), ascii.Spaces+"\u00a0")
			if strings.TrimLeft(text, "0123456789.:\u00a0"+ascii.Spaces) != "" {
				return false, false
			}
			digits = digits || text != ""
		} else if n.First() != 0 {
			if depth == deepest {
				return false, false
			}
			inner, only := w.numbersIn(id, depth+1)
			if !only {
				return false, false
			}
			digits = digits || inner
		}
	}
	return digits, true
}

// firstElements returns an element, its first child element, that one's, and so on.
func (w *Walker) firstElements(id tree.ID) (chain [4]tree.ID) {
	for i := range chain {
		chain[i], id = id, w.tree.Child(id, tree.Element)
	}
	return chain
}

// firstListingRow returns the first row of a table, but for one that only has the name of a file.
func (w *Walker) firstListingRow(table tree.ID) tree.ID {
	row := w.tree.Child(table, tree.Element)
	if w.tree.Node(row).Is(name.Tbody) {
		row = w.tree.Child(row, tree.Element)
	}
	if w.attr(w.tree.Child(row, tree.Element), name.Class) == "filename" {
		return w.beside(row, true)
	}
	return row
}

// isListing reports whether a table sets code beside its line numbers, in one
// row or in a row for each line.
func (w *Walker) isListing(table tree.ID) bool {
	t, row := w.tree, w.firstListingRow(table)
	numbers := t.Child(row, tree.Element)
	text := w.beside(numbers, true)
	if isGutterClass(w.attr(text, name.Class)) && w.beside(text, true) != 0 { // a diff numbers both sides
		text = w.beside(text, true)
	}
	if !t.Node(row).Is(name.Tr) || !t.Node(numbers).Is(name.Td) || text == 0 || w.beside(text, true) != 0 {
		return false
	}
	var isGutter, isCode bool
	for _, id := range w.firstElements(numbers) {
		isGutter = isGutter || isGutterClass(w.attr(id, name.Class)) || t.Node(id).Is(name.Pre) && w.beside(row, true) == 0
	}
	for _, id := range w.firstElements(text) {
		isCode = isCode || t.Node(id).Is(name.Pre) || t.Node(id).Is(name.Code) || strings.Contains(w.attr(id, name.Class), "code")
	}
	if !isGutter || !isCode {
		return false
	}
	_, only := w.numbersIn(numbers, 0)
	return only
}

// mayConcernCode is a quick test that the classes of annotatesCode and isEditor pass.
func mayConcernCode(class string) bool {
	if len(class) < len("lang") {
		return false
	}
	switch class[:4] {
	case "line", "gutt", "lang", "cm-c", "cm-g", "Code":
		return true
	}
	return false
}

// annotatesCode reports whether an element stands beside a block of code only
// to number its lines or to name its language.
func (w *Walker) annotatesCode(id tree.ID, class string) bool {
	isCode := func(id tree.ID) bool { return w.tree.Node(id).Is(name.Pre) }
	if class == "lang" {
		return isCode(w.beside(id, true)) && strings.HasPrefix(w.attr(w.tree.Node(id).Parent(), name.Class), "language-")
	}
	if !isGutterClass(class) || !strings.HasPrefix(class, "cm-") && !isCode(w.beside(id, true)) && !isCode(w.beside(id, false)) {
		return false
	}
	digits, only := w.numbersIn(id, 0)
	return digits && only
}

// isEditor reports whether a div holds the lines of an editor, or code that was pasted from one.
func (w *Walker) isEditor(id tree.ID, class string, box style.Box) bool {
	return strings.HasPrefix(class, "cm-content") || strings.HasPrefix(class, "CodeMirror-code") ||
		box.Space == style.Preserve && box.NoWrap() && strings.Contains(w.attr(id, name.Style), "monospace")
}

// isCodeBlock reports whether a code element outside pre is a block of code.
func (w *Walker) isCodeBlock(id tree.ID, box style.Box) bool {
	if box.Space == style.Preserve && (box.Display.IsBlock() && !w.top().box.HasItems() || len(w.open) == 1 && box.NoWrap()) {
		return true
	}
	class := w.attr(id, name.Class)
	highlighted := strings.Contains(class, "language-") || strings.Contains(class, "hljs")
	alone := w.top().role != Paragraph && w.isAlone(id)
	return (box.Space == style.Preserve && box.NoWrap() || alone && (highlighted || box.Space == style.Preserve)) && w.hasLines(id)
}

// isAlone reports whether a node has nothing but white space beside it.
func (w *Walker) isAlone(id tree.ID) bool {
	isEnd := func(id, beyond tree.ID) bool {
		return id == 0 || beyond == 0 && w.tree.Node(id).Kind() == tree.Text && style.IsBlank(w.tree.Data(id))
	}
	before, after := w.tree.Prev(id), w.tree.Node(id).Next()
	return isEnd(before, w.tree.Prev(before)) && isEnd(after, w.tree.Node(after).Next())
}

// hasLines reports whether the children of an element make more than one line.
func (w *Walker) hasLines(parent tree.ID) bool {
	for id := w.tree.Node(parent).First(); id != 0; id = w.tree.Node(id).Next() {
		n, text := w.tree.Node(id), w.tree.Data(id)
		if id == w.tree.Node(parent).First() {
			text = ascii.SkipSpace(text)
		}
		if n.Next() == 0 {
			text = strings.TrimRight(text, ascii.Spaces)
		}
		if n.Is(name.Br) || strings.Contains(text, "\n") {
			return true
		}
	}
	return false
}
