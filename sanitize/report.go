package sanitize

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Change tells how much a [Removal] took.
type Change uint8

// The changes.
const (
	RemovedNode      Change = iota + 1 // an element with its contents, a comment or a processing instruction
	UnwrappedElement                   // its tags, but not its contents
	RemovedAttribute
	TrimmedAttribute // some of its classes, declarations or URLs
)

// String returns "removed", "unwrapped" or "trimmed".
func (c Change) String() string {
	switch c {
	case UnwrappedElement:
		return "unwrapped"
	case TrimmedAttribute:
		return "trimmed"
	}
	return "removed"
}

// Removal is something that a policy took from the input.
type Removal struct {
	Change Change
	// Node is an element's name, as in "script" or "svg use"; or "#comment", "#text"
	// or "?" and the target of a processing instruction.
	Node      string
	Attribute string // if the change is to one
	Value     string // that the attribute had
	Reason    string // for people; the wording may change
	// Span is where the attribute, the comment or the element's start tag stands. For
	// an element whose tag was implied it is empty.
	Span namu.Span
}

// String returns a line such as `3:14: removed onclick from <p>: it can run a script`.
func (r Removal) String() string {
	what := "<" + r.Node + ">"
	switch {
	case r.Change == TrimmedAttribute:
		what = r.Attribute + " of " + what
	case r.Change == RemovedAttribute:
		what = r.Attribute + " from " + what
	case strings.HasPrefix(r.Node, "#"):
		what = r.Node[1:]
	}
	return fmt.Sprintf("%v: %v %s: %s", r.Span.Start, r.Change, what, r.Reason)
}

type reason uint8

const (
	none reason = iota
	notAllowed
	script
	wrongAttributes
	wrongClass
	wrongStyle
	wrongURL
	filteredOut
	animatesURL
	reachesOut
	oddName
	unstable
)

var reasons = [...]string{
	notAllowed:      "the policy does not allow it",
	script:          "it can run a script",
	wrongAttributes: "the policy allows it only with other attributes",
	wrongClass:      "the policy does not allow a class",
	wrongStyle:      "the policy does not allow a property or its value",
	wrongURL:        "the policy does not allow a URL",
	filteredOut:     "a filter refused it",
	animatesURL:     "it can change a link's URL",
	reachesOut:      "it would change the page around it",
	oddName:         "its name holds a quote, < or =",
	unstable:        "a parser might read it differently where it stands",
}

// report collects the removals of one parse.
type report struct {
	entries []entry
	// owners has the first element with each run of attributes. Its clones are not reported.
	owners map[tree.Span]tree.ID
}

type entry struct {
	Removal
	node  tree.ID
	place diag.Range
}

func (g *gate) noteNode(id tree.ID, change Change, why reason) {
	if g.report != nil {
		g.reportNode(id, change, why)
	}
}

func (g *gate) noteAttribute(change Change, why reason) {
	if g.report != nil {
		g.reportAttribute(change, why)
	}
}

func (g *gate) reportNode(id tree.ID, change Change, why reason) {
	n, at := g.t.Node(id), g.t.Position(id)
	// A clone has no tag, and its original is reported. The parser implies only tbody and the like.
	if at.Flags&tree.Parsed == 0 || n.Kind() == tree.Element && at.Start == at.TagEnd && !isImplied(n.HTMLName()) {
		return
	}
	e := entry{Removal{Change: change, Node: g.elementName(id)}, id, diag.Range{Start: at.Start, End: at.End}}
	switch n.Kind() {
	case tree.Element:
		if e.place.End = at.TagEnd; n.IsVoid() {
			e.Change = RemovedNode
		}
		if why == notAllowed && runsScripts(n.Name()) {
			why = script
		}
	case tree.Comment:
		e.Node = "#comment"
	case tree.Text:
		e.Node = "#text"
	default:
		e.Node = "?" + e.Node
	}
	e.Reason = reasons[why]
	g.report.entries = append(g.report.entries, e)
}

func isImplied(local name.ID) bool {
	return local == name.HTML || local == name.Head || local == name.Body || local == name.Tbody || local == name.Tr || local == name.Colgroup
}

func (g *gate) reportAttribute(change Change, why reason) {
	t := g.t
	run := t.Node(g.element).Span()
	if owner := g.report.owners[run]; owner == 0 {
		g.report.owners[run] = g.element
	} else if owner != g.element {
		return
	}
	attr := t.AttrsIn(run)[g.attr]
	key, value := t.Names.String(attr.Name), t.Text(attr.Value)
	if g.setsAgain(key, value) {
		return
	}
	if why == notAllowed && isHandler(key) || why == wrongURL && holdsJavaScript(value) {
		why = script
	}
	at := t.AttrPosition(run.Off + uint32(g.attr))
	g.report.entries = append(g.report.entries, entry{
		Removal{change, g.elementName(g.element), strings.Clone(key), strings.Clone(value), reasons[why], namu.Span{}},
		g.element, diag.Range{Start: at.Name.Start, End: at.End},
	})
}

// setsAgain reports whether the policy gives the element at hand such an attribute
// itself, so that taking it away first is no removal.
func (g *gate) setsAgain(key, value string) bool {
	isLink, rel := g.treatment.isLink, g.rules.linkRel
	return slices.Contains(g.treatment.forced, forcedAttribute{key, value}) ||
		isLink && key == "rel" && rel != "" && joinRel(value, rel) == rel ||
		isLink && key == "target" && value == "_blank" && g.rules.newTabs
}

// removals returns the entries in the order of the input, but for those that are
// about something inside what was removed.
func (r *report) removals(t *tree.Tree) []Removal {
	stays := make([]bool, t.NodeCount())
	for id := tree.Root; id != 0; id = t.FollowingAll(id, tree.Root) {
		stays[id] = true
	}
	slices.SortStableFunc(r.entries, func(a, b entry) int { return cmp.Compare(a.place.Start, b.place.Start) })
	var removals []Removal
	var goneUntil uint32
	for _, e := range r.entries {
		// The repair of misnested tags can move an element out of one that is removed.
		if e.place.Start < goneUntil && !stays[e.node] {
			continue
		}
		if e.Change == RemovedNode {
			goneUntil = max(goneUntil, t.Position(e.node).End, e.place.End)
		}
		e.Span = namu.Span{Start: positionOf(t, e.place.Start), End: positionOf(t, e.place.End)}
		removals = append(removals, e.Removal)
	}
	return removals
}

func positionOf(t *tree.Tree, offset uint32) namu.Position {
	cursor := t.Origin.Map.Cursor(int(offset))
	return namu.Position{Offset: t.Origin.Map.RawOffset(int(offset)), Line: cursor.Line + 1, Column: cursor.Column + 1}
}
