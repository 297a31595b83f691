package walk

import (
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
		w.newline()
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
