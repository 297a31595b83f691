package edit

import (
	"sort"
	"strings"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
)

const blanks = " \t"

// blankLines removes the lines on which only removed elements stood. It is told
// of the elements in the order of the source.
type blankLines struct {
	// run is the latest elements that were removed with only blanks between them.
	run diag.Range
	// preformatted holds the outermost pre elements, in which a blank line shows.
	preformatted []diag.Range
	surveyed     bool
}

// takeAlong removes the white space of the line that an element is about to leave blank.
func (b *blankLines) takeAlong(n namu.Node) error {
	t, id := tree.Open(n)
	at, source := t.Position(id), t.Source
	if at.Start < b.run.End {
		return nil
	}
	if b.run.End == 0 || strings.Trim(source[b.run.End:at.Start], blanks) != "" {
		b.run.Start = at.Start
	}
	b.run.End = at.End

	after, next := strings.TrimLeft(source[at.End:], blanks), n.NextSibling()
	if _, nextID := tree.Open(next); after == "" || !isLineEnd(after[0]) || next.Kind() != namu.TextNode || t.Position(nextID).Start != at.End {
		return nil
	}
	before := strings.TrimRight(source[:b.run.Start], blanks)
	if before != "" && !isLineEnd(before[len(before)-1]) || b.isPreformatted(t, at.Start) {
		return nil
	}

	// The line end before the element goes, so that each text only loses its end.
	rest := strings.TrimLeft(next.Data(), blanks)
	for text := n.PreviousSibling(); text.Kind() == namu.TextNode; text = text.PreviousSibling() {
		kept, ended := strings.CutSuffix(strings.TrimRight(text.Data(), blanks), "\n")
		if err := text.SetData(kept); err != nil {
			return err
		}
		if ended {
			return next.SetData(rest)
		}
		if kept != "" {
			break
		}
	}
	// No text holds it, as at the start of a file. The next line then gets this one's indentation.
	rest = strings.TrimPrefix(rest, "\n")
	indent := min(int(b.run.Start)-len(before), len(rest)-len(strings.TrimLeft(rest, blanks)))
	return next.SetData(rest[indent:])
}

func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }

func (b *blankLines) isPreformatted(t *tree.Tree, offset uint32) bool {
	if !b.surveyed {
		b.surveyed = true
		end := uint32(0)
		for id, at := range t.Origin.Positions {
			if n := t.Node(tree.ID(id)); (n.Is(name.Pre) || n.Is(name.Listing)) && at.Start >= end {
				b.preformatted, end = append(b.preformatted, diag.Range{Start: at.TagEnd, End: at.End}), at.End
			}
		}
	}
	i := sort.Search(len(b.preformatted), func(i int) bool { return b.preformatted[i].End > offset })
	return i < len(b.preformatted) && b.preformatted[i].Start <= offset
}
