package style

import (
	"strings"

	"github.com/namu-html/namu/internal/dom/tree"
)

// LineContinues reports whether more content follows in the line, so that a
// space here is kept. At Enter it looks from the element on, and otherwise from
// after the current node. It may look beyond the root.
func (w *Walker) LineContinues() bool {
	open, from := w.open, w.tree.Node(w.ID).Next()
	if w.Event == Enter {
		open, from = open[:len(open)-1], w.ID
	}
	return w.meetsContent(open, from, true)
}

// RootFollowsContent reports whether the root comes right after content of its
// line, so that a space at its start is kept.
func (w *Walker) RootFollowsContent(root tree.ID) bool {
	return w.meetsContent(w.open[:w.outside], w.tree.Prev(root), false)
}

// meetsContent walks along a line from id, a child of the last of open, and
// reports whether it meets content before the line's end.
func (w *Walker) meetsContent(open []frame, id tree.ID, forward bool) bool {
	into, along, judge := w.tree.Last, w.tree.Prev, endsInContent
	first, last := Box.After, Box.Before
	if forward {
		first, last = last, first
		into = func(id tree.ID) tree.ID { return w.tree.Node(id).First() }
		along = func(id tree.ID) tree.ID { return w.tree.Node(id).Next() }
		judge = startsWithContent
	}
	entered := w.scratch[:0]
	defer func() { w.scratch = entered }()
	for len(open) > 0 {
		stack := &open
		if len(entered) > 0 {
			stack = &entered
		}
		parent := (*stack)[len(*stack)-1]
		if id == 0 {
			if content, decided := last(parent.box).meets(forward); decided || parent.box.Display > Inline {
				return content
			}
			id, *stack = along(parent.id), (*stack)[:len(*stack)-1]
			continue
		}
		switch box := w.Child(parent.box, id); {
		case box.Display == None, box.OutOfFlow():
		case w.tree.Node(id).Kind() == tree.Text:
			if content, decided := judge(w.tree.Data(id), box.Space); decided {
				return content
			}
		case box.Display > Inline:
			return box.Display.IsAtomic() || forward && box.KeepsSpaceBefore()
		default:
			if content, decided := first(box).meets(forward); decided {
				return content
			}
			entered, id = append(entered, frame{id: id, box: box}), into(id)
			continue
		}
		id = along(id)
	}
	return false
}

func startsWithContent(text string, space Space) (content, decided bool) {
	if space == Preserve {
		return true, text != ""
	}
	blank := BlankPrefix(text)
	if space == PreserveBreaks && strings.Contains(text[:blank], "\n") {
		return false, true
	}
	return true, blank < len(text)
}

func endsInContent(text string, space Space) (content, decided bool) {
	if text == "" {
		return false, false
	}
	last := text[len(text)-1]
	return !IsCollapsible(last) || space == Preserve && last != '\n', true
}

// meets tells what generated content means to a walk along a line.
func (g Generated) meets(forward bool) (content, decided bool) {
	if forward {
		return g.IsSolid(), g.IsSolid() || g == LineEnd
	}
	return g.IsSolid() && g&SpaceAfter == 0, g != Nothing
}

// CellFollows reports, when a cell is left, whether its row has another.
func (w *Walker) CellFollows() bool {
	parent := w.top().box
	for id := w.tree.Node(w.ID).Next(); id != 0; id = w.tree.Node(id).Next() {
		switch d := w.Child(parent, id).Display; {
		case d == None, w.isBlankText(id):
		case parent.children() == tableParts:
			// Whatever else stands among cells gets a cell made for it.
			return parent.Display == Row || d <= Table || d == Cell
		default:
			return d == Cell
		}
	}
	return false
}

// RowFollows reports, when a row is left, whether its table has another.
func (w *Walker) RowFollows() bool {
	if w.rowFrom(w.top().box, w.tree.Node(w.ID).Next()) {
		return true
	}
	group := w.top()
	return group.box.Display == RowGroup && len(w.open) > 1 &&
		w.rowFrom(w.open[len(w.open)-2].box, w.tree.Node(group.id).Next())
}

// rowFrom reports whether id or a later sibling makes a row of the same table.
func (w *Walker) rowFrom(parent Box, id tree.ID) bool {
	for ; id != 0; id = w.tree.Node(id).Next() {
		switch box := w.Child(parent, id); {
		case box.Display == None, box.Display == Caption, box.Display == Column, w.isBlankText(id):
		case box.Display == RowGroup:
			for child := w.tree.Node(id).First(); child != 0; child = w.tree.Node(child).Next() {
				if w.Child(box, child).Display != None {
					return true
				}
			}
		default:
			return box.Display >= Row || parent.children() == tableParts
		}
	}
	return false
}

func (w *Walker) isBlankText(id tree.ID) bool {
	return w.tree.Node(id).Kind() == tree.Text && IsBlank(w.tree.Data(id))
}
