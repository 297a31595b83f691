package edit

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"sort"
	"strings"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/command/misread"
	"github.com/namu-html/namu/internal/dom/tree"
)

// This file finds the reasons to refuse a file that is held in memory.

func checkIsHTML(f File) error {
	t, _ := tree.Open(f.Doc.Root())
	switch origin := &t.Origin; {
	case origin.Doubt == charset.UTF32Like, origin.Doubt == charset.UTF16Like, origin.Encoding == charset.Replacement:
		return errors.New("the file " + origin.DescribeDoubt())
	case origin.Encoding == charset.UTF16LE, origin.Encoding == charset.UTF16BE:
		return checkFormat(f.Name, origin.Encoding.Decode(f.Head))
	}
	return checkFormat(f.Name, f.Head)
}

func checkFormat(name string, head []byte) error {
	if format := misread.Format(head); format != "" {
		return fmt.Errorf("this is %s, not HTML", format)
	}
	// Code has no signature, and may hold tags in its strings.
	switch extension := strings.ToLower(filepath.Ext(name)); extension {
	case ".css", ".js", ".mjs", ".cjs", ".ts", ".json":
		return fmt.Errorf("this is a %s file, not HTML", extension)
	}
	return nil
}

func isNamedXHTML(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return extension == ".xhtml" || extension == ".xht"
}

// checkMatches refuses a change that the template's code has a say in.
func (te *treeEdit) checkMatches() error {
	if t, _ := tree.Open(te.page.Doc.Root()); te.page.Template == nil {
		if ascii.TrimSpace(t.Source) != "" && !hasTags(t) {
			return errors.New("the file has no HTML tags")
		}
		return nil
	}
	for _, n := range te.matches {
		var err error
		if te.changes != nil {
			err = te.page.CheckExists(n)
		}
		if err == nil && te.reach == wholeElement {
			err = te.page.CheckExtent(n)
		}
		for _, name := range te.attrs {
			err = cmp.Or(err, te.page.CheckAttr(n, name))
		}
		if err != nil {
			return about(n, err)
		}
	}
	return nil
}

func hasTags(t *tree.Tree) bool {
	for id, at := range t.Origin.Positions {
		if at.Start < at.TagEnd && t.Node(tree.ID(id)).Kind() != tree.Text {
			return true
		}
	}
	return false
}

// checkAlike compares the matches of two readings of a file: with its tags such
// as <div/> open, as in HTML, and closed, as in XML.
func (e *Edit) checkAlike(open, closed *treeEdit, tags []misread.SelfClosed, xhtml bool) error {
	blame := func(tag misread.SelfClosed) error {
		return fmt.Errorf("the file is read as HTML, not XHTML, so %v, which would change this edit", tag)
	}
	starts := make(map[int]misread.SelfClosed, len(tags))
	for _, tag := range tags {
		if tag.Swallows && xhtml { // the text may hide more such tags
			return blame(tag)
		}
		starts[tag.Start] = tag
	}
	a, b := e.extents(open.matches), e.extents(closed.matches)
	for i := range max(len(a), len(b)) {
		// The first place at which either reading has a match that is in doubt.
		at := extent{start: math.MaxInt}
		for _, extents := range [...][]extent{a, b} {
			if i < len(extents) && extents[i].start < at.start {
				at = extents[i]
			}
		}
		if tag, isSelfClosed := starts[at.start]; isSelfClosed && e.reach > startTag {
			return blame(tag)
		}
		if i >= min(len(a), len(b)) || a[i] != b[i] {
			before := sort.Search(len(tags), func(k int) bool { return tags[k].Start > max(at.start, at.end-1) })
			return blame(tags[max(before-1, 0)])
		}
	}
	return nil
}

// extent is as much of a match's place as the edit relies on.
type extent struct{ start, end int }

func (e *Edit) extents(matches []namu.Node) []extent {
	extents := make([]extent, 0, len(matches))
	for _, n := range matches {
		t, id := tree.Open(n)
		if t.Position(id).Flags&tree.Copied != 0 {
			continue // its original has the tag
		}
		start, end := misread.Extent(n)
		if e.reach < wholeElement && e.urls == nil {
			end = 0
		}
		extents = append(extents, extent{start, end})
	}
	return extents
}
