package walk

import (
	"github.com/namu-html/namu/internal/css/style"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/read/formula"
)

func (w *Walker) findFormula(id tree.ID) (found formula.Finding) {
	w.Formula, found = formula.At(w.tree, id)
	return found
}

// enterFormula enters an element that is not drawn, if it holds the source of a formula.
func (w *Walker) enterFormula(id tree.ID, box style.Box) bool {
	return w.findFormula(id) == formula.Whole && w.pushFormula(frame{id: id, box: box, inherited: w.top().inherited})
}

func (w *Walker) pushFormula(f frame) bool {
	f.role, f.block, f.apart = Formula, w.Formula.Display && w.code.root == 0, together
	w.bare, w.lastText = 0, ""
	w.push(f, 0)
	return true
}

// scanTeX queues the text up to the next formula in the current text node, and that formula.
func (w *Walker) scanTeX() {
	before, f, found := w.tex.Next()
	step := w.texIn
	if step.Data = before; before != "" {
		w.say(step)
	}
	if found {
		w.Formula, w.bare, w.lastText = f, 0, ""
		step.Data, step.Event, step.Role, step.Block = "", Enter, Formula, f.Display
		w.queue = append(w.queue, step)
		step.Event = Leave
		w.queue = append(w.queue, step)
	}
}

// notation returns which TeX in running text the page's scripts would draw.
func (w *Walker) notation() formula.Notation {
	type known struct {
		version  tree.Version
		notation formula.Notation
	}
	memo := w.tree.Memo(tree.ReadMemo)
	k, ok := memo.Load().(known)
	if !ok || k.version != w.page.version {
		k = known{w.page.version, formula.NotationOf(w.tree)}
		memo.Store(k)
	}
	w.page.mayHaveTeX = k.notation != formula.NoTeX
	return k.notation
}
