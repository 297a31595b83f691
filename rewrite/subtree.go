package rewrite

import (
	"bytes"
	"slices"
	"strings"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/simd"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser"
	"github.com/namu-html/namu/internal/parser/tokenizer"
	"github.com/namu-html/namu/internal/parser/treebuilder"
	"github.com/namu-html/namu/internal/write/lossless"
)

// subtreeRun is an element that is held back in the output until it ends. It is
// then parsed as a fragment, and written back losslessly if a handler changes it.
type subtreeRun struct {
	active   bool
	slot     slot
	start    int64 // in the output
	token    int64 // the end of the token before it, in the input
	elements int32 // that it has had in the stream
	adopts   bool
	depth    int32

	context         *treebuilder.Context // nil for the html element
	startTag        string               // if the output has none for it
	isClone         bool
	reachesOutside  bool // as a second <body> tag does
	before          seam
	followsFostered bool
	matches         []subtreeMatch
}

// subtreeMatch is the held element, or one inside it, and a rule that it matches.
type subtreeMatch struct {
	where   whereabouts
	handler *handler
}

// whereabouts finds an element again among the held bytes.
type whereabouts struct {
	offset  int
	name    int64 // see nameKey
	isClone bool
}

// floor returns the offset before which the output must stay as it is.
func (run *subtreeRun) floor() int64 {
	if !run.active {
		return 0
	}
	return run.start + 1
}

// isLeftBy reports whether content that is fostered in a place leaves the subtree.
func (run *subtreeRun) isLeftBy(at treebuilder.Place, s *session) bool {
	return run.active && s.frames[at.In].depth <= run.depth
}

// startSubtrees notes the Subtree rules for the current tag, which is written next.
func (s *session) startSubtrees(f *frame, needsTag bool) {
	t, run, o := &s.tag, &s.subtree, &s.out
	if len(t.subtrees) == 0 {
		return
	}
	s.pass(s.here())
	next := t.raw
	if !needsTag {
		next = " " // which implies nothing that is owed
	}
	_, before := s.hold(next, t.inputName())
	if !run.active {
		*run = subtreeRun{slot: t.slot, start: o.size(), token: s.offsetOf(s.here()), depth: f.depth, matches: run.matches[:0]}
		run.followsFostered = s.fosteredEnd != 0 && run.token == s.fosteredEnd
		run.before, run.reachesOutside = before, s.builder.WouldReopen()
		if f.parent != treebuilder.Document {
			in := t.edit.outside
			run.context = &treebuilder.Context{NS: in.ns, Name: in.name, Mode: s.tree.Mode, InForm: s.builder.InForm() && t.local != name.Form}
		}
		if !needsTag {
			run.startTag, run.isClone = strings.Clone(t.raw), t.origin == cloned
		}
		run.active = true
	}
	where := whereabouts{int(o.size()-run.start) + len(run.startTag), t.event(0).value, t.origin == cloned}
	if run.slot == t.slot {
		where.offset, where.isClone = 0, false
	}
	for _, h := range t.subtrees {
		run.matches = append(run.matches, subtreeMatch{where, h})
	}
}

const dependsOnOutside = "what a subtree holds depends on tags before it"

// endSubtree runs the handlers.
func (s *session) endSubtree() {
	run, o := &s.subtree, &s.out
	s.checkHeldSizes()
	run.active = false
	if s.err != nil {
		return
	}
	// With the end tags that the page leaves out, what a handler adds at the end
	// stands in the right place. They go again if nothing needs them.
	var ending owedTags
	if s.token.Kind != tokenizer.EOF {
		s.owe(&ending, "")
	}
	source := slices.Concat([]byte(run.startTag), o.from(run.start), ending.tags)
	owner, err := s.parseSubtree(source)
	if err != nil {
		s.fail(err)
		return
	}
	t := owner.Tree()
	if count := run.countElements(t); count != run.elements && count != uncounted && !run.adopts {
		s.report(dependsOnOutside)
	}
	nodes, version := findElements(t, run.matches), t.Version()
	for i, match := range run.matches {
		switch {
		case nodes[i] == 0:
			s.report(dependsOnOutside)
		case s.err == nil && (t.Version() == version || t.Encloses(tree.Root, nodes[i])):
			s.fail(match.handler.subtree(tree.NodeOf[namu.Node](owner.Ref(nodes[i]))))
		}
	}
	least := int32(0)
	if s.err == nil && t.Version() != version {
		result, err := lossless.Write(t, false)
		s.fail(err)
		if err == nil && !bytes.Equal(result, source) {
			s.replaceSubtree(result, ending.tags)
			least = run.depth
		}
	}
	s.expect(event{kind: anything, depth: least, value: o.size(), elements: run.countElements(t)}, true)
}

// countElements returns how many elements the output is to have for the fragment.
func (run *subtreeRun) countElements(t *tree.Tree) (count int32) {
	for id := tree.Root; id != 0; id = t.FollowingAll(id, tree.Root) {
		switch n := t.Node(id); {
		case n.Is(name.Selectedcontent): // its copies are not announced
			return uncounted
		case n.Kind() == tree.Element:
			count++
		}
	}
	if run.context != nil && run.context.Name == name.HTML {
		count-- // a head for a body, or a body for a head
	}
	return count
}

func (s *session) parseSubtree(source []byte) (*tree.Owner, error) {
	p := parser.New()
	defer p.Release()
	p.Context, p.Scripting, p.Positions = s.subtree.context, s.choice.Scripting, true
	// Without an encoding, new characters are written as references.
	if s.in.IsCertain() || !simd.IsASCII(unsafeview.String(source)) {
		p.Encoding = s.encoding
	}
	return p.Bytes(source)
}

// findElements returns the node for each match, or 0.
func findElements(t *tree.Tree, matches []subtreeMatch) []tree.ID {
	wanted := make(map[whereabouts]tree.ID, len(matches))
	for _, match := range matches {
		wanted[match.where] = 0
	}
	// Clones can share their whereabouts, and are then not found.
	var shared []whereabouts
	missing, hasClones := len(wanted), slices.ContainsFunc(matches, func(m subtreeMatch) bool { return m.where.isClone })
	for id := tree.Root; id != 0 && (missing > 0 || hasClones); id = t.FollowingAll(id, tree.Root) {
		if t.Node(id).Kind() != tree.Element {
			continue
		}
		where := whereabouts{t.Origin.Map.RawOffset(int(t.Position(id).Start)), spellingKey(ascii.Lower(t.Name(id))), t.Position(id).Flags&tree.Copied != 0}
		if found, isWanted := wanted[where]; isWanted && found == 0 {
			wanted[where] = id
			missing--
		} else if isWanted && where.isClone {
			shared = append(shared, where)
		}
	}
	for _, where := range shared {
		wanted[where] = 0
	}
	nodes := make([]tree.ID, len(matches))
	for i, match := range matches {
		nodes[i] = wanted[match.where]
	}
	return nodes
}

func (s *session) replaceSubtree(result, endTags []byte) {
	run, o := &s.subtree, &s.out
	if run.followsFostered {
		s.report(nextToFosteredText)
	}
	if run.reachesOutside {
		s.report("a tag inside a changed subtree also has an effect outside it")
	}
	s.addedAtEnd = s.token.Kind == tokenizer.EOF
	result, endsAlike := bytes.CutSuffix(result, endTags)
	if !endsAlike {
		s.forgetClosedFormatting()
		s.steps = s.steps[:0]
	}
	o.truncate(run.start)
	o.seam, s.changedSubtree = run.before, [2]int64{run.token, s.offsetOf(s.here())}
	if run.isClone {
		// The output would open the old element again by itself.
		result = slices.Concat([]byte("</"+s.nameOf(run.slot)+">"), result)
	}
	o.writeBytes(result)
	o.isOpen = true
}
