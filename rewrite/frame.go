package rewrite

import (
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/treebuilder"
)

type slot = treebuilder.Slot

// savedHead is where the matcher keeps the head after it has closed. The
// document, whose slot this is, gets no more children by then.
const savedHead = uint32(treebuilder.Document)

// frame is what a session knows of an open element.
type frame struct {
	token  int64 // its start tag, if the page has one
	edit   *edit // if anything is to happen at its end
	scope  *scope
	parent slot
	host   slot  // the element that gets its children in the output: itself, unless it is unwrapped
	depth  int32 // of the host, in the output
	entry  treebuilder.Entry
	flags  frameFlags
}

type frameFlags uint16

const (
	hidesContent frameFlags = 1 << iota // its children are left out
	inTemplate                          // this and the next three are true of its children
	inNoscript
	inPre
	inPlaintext

	gone         // it is left out, or is inside what is
	handled      // a handler has read or changed its attributes
	rewritten    // an attribute has changed
	endsEdited   // more than its start has changed
	reshaped     // more than its attributes has changed, or may
	preceded     // something was put before it
	respellsText // its text was raw and is not any more, or the other way round
	endsSlowly   // Closed has work to do

	inherited = hidesContent | inTemplate | inNoscript | inPre | inPlaintext
)

// childFlags are those that an HTML element adds for all inside it.
var childFlags = [name.Known]frameFlags{
	name.Template: inTemplate, name.Noscript: inNoscript | endsSlowly, name.Head: endsSlowly, name.Body: endsSlowly,
	name.Pre: inPre, name.Listing: inPre, name.Textarea: inPre, name.Plaintext: inPlaintext,
}

func (s *session) frameFor(at slot) *frame {
	if int(at) >= len(s.frames) {
		s.frames = tree.Extend(s.frames, int(at)+1)
	}
	return &s.frames[at]
}

// parentAt returns the parent of a node in a place.
func (s *session) parentAt(at treebuilder.Place) slot {
	if !at.Fostered {
		return at.In
	}
	parent := at.In
	if s.isTable(at.In) {
		parent = s.frames[at.In].parent
	}
	if s.frames[parent].flags&hidesContent == 0 && (s.frames[at.In].flags&preceded != 0 || s.frames[at.In].host != at.In || s.subtree.isLeftBy(at, s)) {
		s.report("content that stands between a table's rows moves out of it")
	}
	return parent
}

func (s *session) isTable(at slot) bool {
	_, local := s.builder.NameOf(at)
	return local == name.Table
}

func (s *session) nameOf(at slot) string {
	_, local := s.builder.NameOf(at)
	return s.tree.Names.String(local)
}

// place is an element of the output that markup or text goes into.
type place struct {
	ns         tree.Namespace
	name       name.ID // 0 unless it is known
	inNoscript bool
}

// placeIn returns where the children of an open element go.
func (s *session) placeIn(parent slot) place {
	host := s.frames[parent].host
	if host == treebuilder.Document {
		return place{ns: tree.HTML, name: name.Body}
	}
	ns, local := s.builder.NameOf(host)
	if edit := s.frames[host].edit; edit != nil && edit.name != "" {
		local = name.Fixed(ascii.Lower(edit.name))
	}
	if s.frames[s.frames[host].parent].flags&inPlaintext != 0 {
		local = name.Plaintext // even in the formatting elements that its text reopens
	}
	if local >= name.Known {
		local = 0
	}
	return place{ns, local, s.frames[parent].flags&inNoscript != 0}
}

// formatting is what a session knows of an active formatting element, which the
// parser opens again if it was closed without its end tag.
type formatting struct {
	tag      []byte // as in the input
	token    int64
	isActive bool // also in the output, with these changes
	changes  []change
}
