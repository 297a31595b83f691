package rewrite

import (
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/rawtext"
	"github.com/namu-html/namu/internal/parser/tokenizer"
	"github.com/namu-html/namu/internal/parser/treebuilder"
)

// A token can open and close elements besides its own: the second <li> of
// <li>a<li>b ends the first. If an edit takes that token away or puts something
// before it, the tags that it implied have to be written.

// step is something that the current token did without a tag for it.
type step struct {
	kind  stepKind
	name  name.ID
	depth int32             // of an element that was opened
	entry treebuilder.Entry // of a formatting element that was closed
}

type stepKind uint8

const (
	opened   stepKind = iota
	reopened          // a formatting element, which any content reopens by itself
	closed
)

func (s *session) addStep(next step) { s.steps = append(s.currentSteps(), next) }

func (s *session) currentSteps() []step {
	if token := s.tokenID(); token != s.stepsToken {
		s.steps, s.stepsToken = s.steps[:0], token
	}
	return s.steps
}

// owedTags are implied tags that are written only if what comes next needs them.
type owedTags struct {
	section name.ID // html, head or body: its start tag comes first
	tags    []byte
	opens   bool // there is a start tag among them
	// impliedBy is a start tag that implies all of them, if one is known.
	impliedBy string
}

// cut prepares for output that differs from the input at an offset of the current
// token. If that is its start, what it has implied so far becomes owed.
func (s *session) cut(at uint32, impliedBy string) {
	s.startChecker(s.here())
	s.pass(at)
	s.addedAtEnd, s.cutAt = s.token.Kind == tokenizer.EOF, s.offsetOf(at)
	if s.cutAt == s.fosteredEnd && s.fosteredEnd != 0 {
		s.report(nextToFosteredText)
	}
	o := &s.out
	o.isOpen, o.guardNewline = true, o.guardNewline || s.followsPre(at) && !o.skipping
	if at == s.here() {
		s.owe(&o.owed, impliedBy)
		if s.forgetClosedFormatting() {
			o.owed.impliedBy = ""
		}
	}
	s.steps = s.steps[:0]
}

// followsPre reports whether an offset is right after a tag that drops a newline.
func (s *session) followsPre(at uint32) bool {
	return s.preTagEnd != 0 && s.offsetOf(at) == s.preTagEnd
}

// hold prepares for next, which is held back and may yet be replaced. It returns
// those of its bytes that are still to be written, and the seam for a replacement.
func (s *session) hold(next, impliedBy string) (rest string, before seam) {
	o := &s.out
	before = seam{isOpen: true, owed: o.owed, guardNewline: o.guardNewline || s.followsPre(s.here())}
	before.owed.tags = slices.Clone(o.owed.tags)
	size := o.size()
	rest = o.settle(next)
	o.isBlankLine = false
	if o.size() != size {
		before = seam{isOpen: true}
	}
	s.owe(&before.owed, impliedBy)
	return rest, before
}

// owe adds the current steps to owed.
func (s *session) owe(owed *owedTags, impliedBy string) {
	steps := s.currentSteps()
	if len(steps) == 0 {
		return
	}
	if len(owed.tags) > 0 || s.token.Kind != tokenizer.StartTag || impliedBy != s.tree.Names.String(s.token.Name) {
		impliedBy = ""
	}
	owed.impliedBy = impliedBy
	for _, step := range steps {
		spelling := s.tree.Names.String(step.name)
		switch {
		case step.kind == closed:
			owed.tags = append(append(append(owed.tags, "</"...), spelling...), '>')
		case step.kind == reopened:
		case (step.name == name.HTML || step.name == name.Head || step.name == name.Body) && (len(owed.tags) == 0 || string(owed.tags) == "</head>"):
			// Each implies all that comes before it.
			owed.section, owed.tags = step.name, owed.tags[:0]
		default:
			owed.tags, owed.opens = append(append(append(owed.tags, '<'), spelling...), '>'), true
		}
	}
}

// forgetClosedFormatting notes that formatting elements get an end tag, after
// which the output will not reopen them. It reports whether there are any.
func (s *session) forgetClosedFormatting() (found bool) {
	for _, step := range s.currentSteps() {
		if step.entry != 0 {
			s.formats[step.entry].isActive, found = false, true
		}
	}
	return found
}

// pay appends the tags that must come before next, which is "" at the end of the page.
func (owed *owedTags) pay(dst []byte, next string) []byte {
	tags := string(owed.tags)
	if next == "" && !owed.opens || tags == "</head>" && startsWithTag(next, "body") || owed.impliedBy != "" && startsWithTag(next, owed.impliedBy) {
		tags = ""
	}
	if owed.section != 0 && !impliesSection(tags+next[:min(len(next), maxWord)], owed.section) {
		dst = append(append(append(dst, '<'), name.Spelling(owed.section)...), '>')
	}
	*owed = owedTags{tags: owed.tags[:0]}
	return append(dst, tags...)
}

func startsWithTag(markup, local string) bool {
	rest, found := strings.CutPrefix(markup, "<")
	return found && rawtext.StartsWithTagName(rest, local)
}

// impliesSection reports whether markup opens html, head or body by itself.
func impliesSection(markup string, section name.ID) bool {
	switch {
	case markup == "":
		return true
	case markup[0] != '<':
		return !ascii.IsSpace(markup[0]) && markup[0] != '&'
	case len(markup) < 2 || !ascii.IsAlpha(markup[1]):
		return false
	}
	tag := markup[1:]
	if end := strings.IndexAny(tag, ascii.Spaces+"/>"); end >= 0 {
		tag = tag[:end]
	}
	switch local := name.Fixed(ascii.Lower(tag)); local {
	case name.HTML:
		return false
	case name.Head:
		return section == name.HTML
	case name.Body, name.Frameset, name.Noscript:
		return section != name.Body
	default:
		return section != name.Body || !treebuilder.BelongsInHead(local)
	}
}
