package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
)

type happening uint8

const (
	added happening = iota
	grew
	closed
	removed
	reopened
	mirrored // an option, in a selectedcontent

	// The adoption agency's.
	adopting // its node is the furthest block, and its parent the formatting element
	cutShort
	moved
	wrapped
)

// event is something that happened to a node, and where that then stood.
type event struct {
	what               happening
	rules              string
	node, parent, next tree.ID
}

// narrate puts a finished step into words.
func (tr *tracer) narrate(step *Step) (notes []Note) {
	say := func(rules, text string) {
		if note := (Note{rules, text}); text != "" && (len(notes) == 0 || notes[len(notes)-1] != note) {
			notes = append(notes, note)
		}
	}
	say(tr.firstRules, tr.preamble(step))
	for rest := tr.events; len(rest) > 0; {
		n := 1
		for n < len(rest) && tr.goTogether(rest[0], rest[n]) {
			n++
		}
		say(rest[0].rules, tr.sentence(rest[:n], step))
		rest = rest[n:]
	}
	say(tr.rules, tr.withoutTrace(step, len(notes) == 0))
	say(tr.rules, tr.formattingNews(step))
	if tr.token.Kind == tokenizer.StartTag && tr.textState != tokenizer.Data {
		say(tr.rules, fmt.Sprintf("switched the tokenizer to %s: tags in %s are only text", tr.lastState, step.Token))
	}
	return notes
}

// goTogether reports whether one sentence can tell of both events.
func (tr *tracer) goTogether(first, next event) bool {
	if next.what == grew && tr.tree.Node(next.node).Kind() == tree.Text {
		return first.node == next.node
	}
	switch first.what {
	case closed:
		return next.what == closed && first.rules == next.rules && !tr.endsItself(first.node) && !tr.endsItself(next.node)
	case removed, reopened, cutShort:
		return next.what == first.what
	}
	return false
}

// endsItself reports whether the token is an element's own end tag, or its self-closing start tag.
func (tr *tracer) endsItself(element tree.ID) bool {
	at, tag := tr.tree.Position(element), tr.token.Raw
	return at.EndTag == tag || at.Start == tag.Start && at.TagEnd == tag.End
}

func (tr *tracer) sentence(events []event, step *Step) string {
	e, subject := events[0], tr.list(events)
	switch e.what {
	case added:
		return tr.addition(e, step)
	case grew:
		if tr.tree.Node(e.node).Kind() == tree.Element {
			return "there is one " + subject + " already; gave it the attributes that it lacked"
		}
		if tr.isFostered(e) {
			return tr.addition(e, step) + "; it joins the text there"
		}
		return "added the text to the text " + tr.place(e, "in")
	case closed:
		return tr.closing(e, subject)
	case removed:
		return "removed " + subject + " from the tree"
	case reopened:
		return fmt.Sprintf("reopened %s %s: formatting that is still active goes on in a copy", subject, tr.place(e, "in"))
	case mirrored:
		return "copied what the selected option holds into " + subject
	case adopting:
		return fmt.Sprintf("%s must end while %s is open inside it, so the adoption agency takes them apart", tr.mention(e.parent), subject)
	case cutShort:
		return "closed " + subject
	case moved:
		if tr.origin(e.node) == "copy" {
			return fmt.Sprintf("put the copy of %s %s", subject, tr.place(e, "into"))
		}
		return fmt.Sprintf("moved %s %s", subject, tr.place(e, "into"))
	}
	return fmt.Sprintf("wrapped what %s holds in a copy of %s", tr.mention(e.parent), subject)
}

// list names the nodes of some events.
func (tr *tracer) list(events []event) string {
	const most = 5
	if events[len(events)-1].what == grew {
		events = events[:1]
	}
	var names []string
	for _, e := range events[:min(len(events), most)] {
		names = append(names, tr.mention(e.node))
	}
	if len(events) > most {
		names = append(names, fmt.Sprint(len(events)-most, " more"))
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return names[0]
}

func (tr *tracer) isFostered(e event) bool { return tr.tree.Node(e.next).Is(name.Table) }

func (tr *tracer) place(e event, preposition string) string {
	switch {
	case tr.isFostered(e):
		return "before the table"
	case e.next != 0:
		return "before " + tr.mention(e.next)
	case e.what == moved && tr.tree.Position(e.parent).Flags&tree.Copied != 0:
		return preposition + " a copy of " + tr.mention(e.parent)
	}
	return preposition + " " + tr.mention(e.parent)
}

func (tr *tracer) addition(e event, step *Step) string {
	n, subject := tr.tree.Node(e.node), tr.mention(e.node)
	staysOpen := len(step.Open) > 0 && step.Open[len(step.Open)-1].Node == e.node
	switch {
	case n.Kind() == tree.Doctype:
		return fmt.Sprintf("added the doctype, which puts the page in %v mode", namu.Mode(tr.tree.Mode))
	case n.Kind() == tree.Element && tr.origin(e.node) == "implied":
		return fmt.Sprintf("implied %s %s", subject, tr.place(e, "in"))
	case tr.isFostered(e):
		return fmt.Sprintf("moved %s before the table, which cannot hold it (foster parenting)", subject)
	case n.Kind() != tree.Element:
		return fmt.Sprintf("added %s %s", subject, tr.place(e, "to"))
	case n.NS() == tree.SVG:
		subject = "the SVG element " + subject
	case n.NS() == tree.MathML:
		subject = "the MathML element " + subject
	case !staysOpen:
		return fmt.Sprintf("added %s %s; it takes no content, so it does not stay open", subject, tr.place(e, "to"))
	}
	return fmt.Sprintf("opened %s %s", subject, tr.place(e, "in"))
}

func (tr *tracer) closing(e event, subject string) string {
	if tr.endsItself(e.node) && tr.origin(e.node) == "copy" {
		subject = "the copy of " + subject
	}
	if tr.token.Kind == tokenizer.EOF || tr.endsItself(e.node) || tr.origin(e.node) == "implied" {
		return "closed " + subject
	}
	return "closed " + subject + " without an end tag"
}

// preamble tells of what the builder does first, without touching the tree.
func (tr *tracer) preamble(step *Step) string {
	early := tr.firstRules == "initial" || tr.firstRules == "before html" || tr.firstRules == "before head"
	switch {
	case tr.firstRules == "initial" && step.Mode != "initial" && tr.token.Kind != tokenizer.Doctype:
		return "no doctype came first, so the page is in quirks mode"
	case early && tr.token.Kind == tokenizer.Text && ascii.SpacePrefix(tr.tree.Text(tr.token.Data)) > 0:
		return "dropped the white space, which does not count before the head"
	case strings.HasSuffix(tr.firstRules, "after body") && !strings.HasSuffix(step.Mode, "after body"):
		return "the body had ended, but this is content, so the parser goes back into it"
	case tr.skipsNewline && tr.token.Kind == tokenizer.Text && strings.HasPrefix(tr.tree.Text(tr.token.Data), "\n"):
		return "dropped the line break, which does not count right after this start tag"
	}
	return ""
}

// withoutTrace tells what became of a token that has left no trace in the tree.
func (tr *tracer) withoutTrace(step *Step, silent bool) string {
	t := &tr.token
	switch {
	case t.Kind == tokenizer.EOF && len(step.States) > 1:
		return "stopped parsing, and dropped the markup that was left unfinished"
	case t.Kind == tokenizer.EOF:
		return "stopped parsing"
	case step.Mode == "in table text":
		return "held the text back: only white space may stay in the table"
	case t.Ends(name.Body) && step.Mode == "after body", t.Ends(name.HTML) && strings.HasPrefix(step.Mode, "after after"):
		return "closed nothing: " + strings.Replace(step.Token, "/", "", 1) + " stays open in case more follows"
	case t.Starts(name.Template) && step.Mode == "in template" && tr.tree.Node(step.Open[len(step.Open)-1].Node).Parent() == 0:
		return "left <template> out of the tree: what it holds goes to a shadow root or a marker"
	case !silent:
		return ""
	case len(step.Formatting) < len(tr.before):
		return "took the element, which is closed already, off the active formatting elements"
	}
	return "ignored the " + step.Kind
}

// formattingNews tells of changes to the active formatting elements that will matter later.
func (tr *tracer) formattingNews(step *Step) string {
	isActive := func(node tree.ID) bool {
		return slices.ContainsFunc(step.Formatting, func(e Element) bool { return e.Node == node })
	}
	var waiting []event
	for _, e := range tr.events {
		if e.what == closed && tr.token.Kind != tokenizer.EOF && isActive(e.node) {
			waiting = append(waiting, e)
		}
	}
	if len(waiting) > 0 {
		return "kept " + tr.list(waiting) + " active, to be reopened for later content"
	}
	last := len(tr.events) - 1
	if last < 0 || tr.events[last].what != added || !isActive(tr.events[last].node) {
		return ""
	}
	if step.MoreFormatting || len(step.Formatting) > len(tr.before) || tr.token.Starts(name.A) || tr.token.Starts(name.Nobr) {
		return "added " + step.Token + " to the active formatting elements"
	}
	return "made " + step.Token + " active in place of the oldest of three alike (the Noah's Ark clause)"
}
