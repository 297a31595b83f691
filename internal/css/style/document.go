package style

import (
	"slices"
	"sync"

	"github.com/namu-html/namu/internal/dom/tree"
)

// cascades are those that a tree keeps, the most recently used first.
type cascades struct {
	lock sync.Mutex
	kept []*cascade
}

// sheetsOf is cascadeOf, but returns nil for a tree without sheets.
func sheetsOf(t *tree.Tree, options *Options) *cascade {
	// Looking through a few nodes costs less than keeping a cascade.
	const fewNodes = 64
	if len(options.Sheets.Supplied) == 0 &&
		(options.Sheets.Off || t.NodeCount() <= fewNodes && allOwners(t, options.Sheets) == nil) {
		return nil
	}
	if c := cascadeOf(t, options); !c.sources.isEmpty(options.Sheets) {
		return c
	}
	return nil
}

// cascadeOf returns a tree's cascade for some options, up to date with the tree.
func cascadeOf(t *tree.Tree, options *Options) *cascade {
	// A caller that makes new options for each call must not fill the memory.
	const mostKept = 4

	memo := t.Memo(tree.StyleMemo)
	if memo.Load() == nil {
		memo.CompareAndSwap(nil, new(cascades))
	}
	all, _ := memo.Load().(*cascades)
	all.lock.Lock()
	defer all.lock.Unlock()
	i := slices.IndexFunc(all.kept, func(c *cascade) bool { return c.options.equal(options) })
	if i < 0 {
		i = min(len(all.kept), mostKept-1)
		all.kept = append(all.kept[:i], &cascade{options: *options})
	}
	c := all.kept[i]
	copy(all.kept[1:], all.kept[:i])
	all.kept[0] = c
	// No reader is at work when the tree has just changed.
	if version := t.Version(); version != c.version {
		c.version = version
		c.sources.update(t, options.Sheets)
		c.restart(t)
	}
	return c
}

// sources keeps the indexes of a tree for as long as no edit touches a sheet,
// so that a loop that edits and reads by turns parses the sheets only once.
type sources struct {
	indexes map[tree.ID]*index // by root, as they are needed
	owners  []tree.ID          // of sheets, attached or not
	holders map[tree.ID]bool   // the owners and their ancestors; nil until the first edit
	seen    tree.ID            // the first node that is newer than owners
	mark    tree.Mark
}

func (s *sources) update(t *tree.Tree, sheets Sheets) {
	edited := s.seen != 0
	if !edited || s.spoiled(t, sheets) {
		*s = sources{owners: allOwners(t, sheets)}
	}
	// Most trees are never edited, and need no journal.
	s.seen = tree.ID(t.NodeCount())
	if edited {
		s.mark = t.Mark()
	}
}

func (s *sources) spoiled(t *tree.Tree, sheets Sheets) bool {
	isOwner := func(id tree.ID) bool { return ownsSheet(t.Node(id), sheets) }
	isPart := func(id tree.ID) bool { return isOwner(id) || isOwner(t.Node(id).Parent()) }
	for id := s.seen; int(id) < t.NodeCount(); id++ {
		if isPart(id) {
			return true
		}
	}
	// The ancestors of today will do: if a sheet has moved, then so has one of those.
	if s.holders == nil {
		s.holders = map[tree.ID]bool{}
		for _, id := range s.owners {
			for ; id != 0 && !s.holders[id]; id = t.Node(id).Parent() {
				s.holders[id] = true
			}
		}
	}
	return t.ChangedSince(s.mark, func(c tree.Change) bool {
		return isPart(c.Node) || (c.Moved || c.Renamed) && (s.holders[c.Node] || isOwner(c.Parent))
	})
}

// isEmpty reports whether the tree has no sheet at all.
func (s *sources) isEmpty(sheets Sheets) bool { return len(s.owners) == 0 && len(sheets.Supplied) == 0 }

func (s *sources) indexOf(t *tree.Tree, root tree.ID, options *Options) *index {
	if s.isEmpty(options.Sheets) {
		return noRules
	}
	if s.indexes[root] == nil {
		if s.indexes == nil {
			s.indexes = map[tree.ID]*index{}
		}
		s.indexes[root] = newIndex(t, root, s.owners, options)
	}
	return s.indexes[root]
}
