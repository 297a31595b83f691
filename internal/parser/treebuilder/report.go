package treebuilder

import (
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
)

// maxLookBack bounds the searches that only make errors better.
const maxLookBack = 32

func tagName(t *tokenizer.Token) name.ID {
	if t.Kind == tokenizer.StartTag || t.Kind == tokenizer.EndTag {
		return t.Name
	}
	return 0
}

// placeOfToken returns where a token stands. For text that is only its start, since where
// a text token ends depends on how the input was cut into chunks.
func placeOfToken(t *tokenizer.Token) diag.Place {
	switch t.Kind {
	case tokenizer.StartTag:
		return diag.Place{Kind: diag.StartTag, Name: t.Name, At: t.Raw}
	case tokenizer.EndTag:
		return diag.Place{Kind: diag.EndTag, Name: t.Name, At: t.Raw}
	case tokenizer.EOF:
		return diag.Place{Kind: diag.EndOfInput, At: t.Raw}
	case tokenizer.Text:
		return diag.Place{Kind: diag.Text, At: diag.Point(t.Raw.Start)}
	}
	return diag.Place{At: t.Raw}
}

// placeOfNode returns where an element's start tag stands or a text starts. It returns the
// zero Place for other nodes, and for an element without a start tag.
func (r *reporter) placeOfNode(node tree.ID) diag.Place {
	switch n, at := r.tree.Node(node), r.tree.Position(node); {
	case at.Start == at.TagEnd:
	case n.Kind() == tree.Element:
		return diag.Place{Kind: diag.StartTag, Name: n.Name(), At: diag.Range{Start: at.Start, End: at.TagEnd}}
	case n.Kind() == tree.Text:
		return diag.Place{Kind: diag.Text, At: diag.Point(at.Start)}
	}
	return diag.Place{}
}

// errorAt describes an error at a token, which a node may explain.
func (r *reporter) errorAt(code diag.Code, t *tokenizer.Token, cause tree.ID) diag.Error {
	return diag.Error{Code: code, Subject: tagName(t), At: placeOfToken(t).At, Related: r.placeOfNode(cause)}
}

// add records an error at a token.
func (r *reporter) add(code diag.Code, t *tokenizer.Token) {
	if r.Log == nil || r.followsOn(code, t) {
		return
	}
	err := r.errorAt(code, t, r.causeOf(code, t))
	if code == diag.ElementInTable || code == diag.TextInTable || code == diag.ControlInTable {
		// If the table lacks its end tag, all the rest of the page stands in it.
		table := &r.open.entries[r.open.nearest(tableScope)]
		if table.class&holdsErrors != 0 {
			r.holdUntilClosed(table, err)
			return
		}
		table.class |= holdsErrors
	}
	r.Log.Add(err)
}

// causeOf returns the node that explains an error, or 0.
func (r *reporter) causeOf(code diag.Code, t *tokenizer.Token) tree.ID {
	switch {
	case code == diag.ElementInTable || code == diag.TextInTable:
		return r.open.entries[r.open.nearest(tableScope)].nodeIf(name.Table)
	case code == diag.MisplacedStartTag && t.Name == name.Form:
		return r.form
	case code == diag.EndTagMakesElement && t.Name == name.P:
		return r.paragraphEnder()
	case code == diag.StrayEndTag && t.Name == name.Head, code == diag.RepeatedStartTag && t.Name == name.Body:
		// What implied the body is the real mistake.
		body := r.open.entries[r.open.find(htmlKey(name.Body))].node
		if at := r.tree.Position(body); at.Start == at.TagEnd && (t.Name == name.Body || r.tree.Position(r.head).End == at.Start) {
			return r.tree.Node(body).First()
		}
	}
	return 0
}

func (e *openElement) nodeIf(local name.ID) tree.ID {
	if e.is(local) {
		return e.node
	}
	return 0
}

// paragraphEnder returns the recent child of the current node that implied the end of a p:
// the div of <p><div></div></p>. It returns 0 if there is none.
func (r *reporter) paragraphEnder() tree.ID {
	node := r.tree.Last(r.open.current().node)
	for range maxLookBack {
		before := r.tree.Prev(node)
		if before == 0 || r.tree.Node(node).Is(name.P) && r.tree.Position(node).EndTag.End == 0 {
			break
		}
		if r.tree.Node(before).Is(name.P) && r.tree.Position(before).EndTag.End == 0 {
			return node
		}
		node = before
	}
	return 0
}

// addInside records an error at a token that an open element explains.
func (r *reporter) addInside(code diag.Code, t *tokenizer.Token, e *openElement) {
	if r.Log == nil {
		return
	}
	r.faultyToken = t.Raw.End
	switch err := r.errorAt(code, t, e.node); {
	case code == diag.FormEndsEarly && r.tags[name.Form].expected > 0: // this </form> belongs to an ignored inner <form>
	case code == diag.FormEndsEarly, code == diag.MisnestedFormatting:
		r.holdUntilClosed(e, err)
	default:
		r.Log.Add(err)
	}
}

// addNested records that a start tag closes the element that it stands in.
func (r *reporter) addNested(outer *openElement, t *tokenizer.Token) {
	if r.Log != nil && r.noteUnclosed(outer, t) {
		r.addInside(diag.NestedElement, t, outer)
	}
}

// addLeavingForeign records that a tag closes the SVG or MathML around it.
func (r *reporter) addLeavingForeign(t *tokenizer.Token) {
	if r.Log == nil {
		return
	}
	outermost := Slot(0)
	for at := r.open.top; at != bottom && r.open.entries[at].class&(foreign|mathText|htmlPoint) == foreign; at = r.open.entries[at].below {
		outermost = at
	}
	r.addInside(diag.HTMLInForeignContent, t, &r.open.entries[outermost])
}

// addStray records an error for an end tag that closes nothing, unless an earlier error
// explains it.
func (r *reporter) addStray(code diag.Code, t *tokenizer.Token) {
	if r.Log == nil || r.explainsEndTag(t) {
		return
	}
	target, blocker := r.open.find(htmlKey(t.Name)), r.open.nearest(scope)
	if !r.open.isAbove(blocker, target) {
		blocker = r.open.nearest(special)
	}
	if code != diag.StrayEndTag || target == 0 || !r.open.isAbove(blocker, target) {
		r.add(code, t)
		return
	}
	// Cells need no end tags, so it is their table that is still open.
	if table := r.open.nearest(tableScope); r.open.entries[blocker].class&tablePart != 0 && r.open.isAbove(table, target) {
		blocker = table
	}
	// Each blocked end tag excuses one more open element of its name from being reported
	// as unclosed.
	for range maxLookBack {
		e := &r.open.entries[target]
		target = e.sameBelow
		if e.class&reported == 0 || target == 0 {
			e.class |= reported
			break
		}
	}
	r.holdUntilClosed(&r.open.entries[blocker], r.errorAt(diag.BlockedEndTag, t, r.open.entries[blocker].node))
}

// addIgnored records a token that the rules drop.
func (r *reporter) addIgnored(t *tokenizer.Token) {
	switch t.Kind {
	case tokenizer.StartTag:
		r.add(diag.MisplacedStartTag, t)
		r.expect(t.Name)
	case tokenizer.EndTag:
		r.addStray(diag.StrayEndTag, t)
	case tokenizer.Doctype:
		r.add(diag.MisplacedDoctype, t)
	default:
		r.add(diag.MisplacedText, t)
	}
}

// addFostered records the outermost of the nodes that are moved out of a table.
func (r *reporter) addFostered(t *tokenizer.Token) {
	if r.Log == nil || r.open.current().class&setsMode == 0 {
		return
	}
	switch t.Kind {
	case tokenizer.Text:
		text := r.text(t)
		if word := strings.TrimLeft(text, ascii.Spaces+"\x00"); word != "" {
			rest := *t
			r.cut(&rest, len(text)-len(word))
			r.add(diag.TextInTable, &rest)
		}
	case tokenizer.StartTag:
		switch t.Name {
		case name.HTML, name.Head, name.Body, name.Frameset, name.Frame: // these make no element
		default:
			r.add(diag.ElementInTable, t)
		}
	}
}

// addNULsInCDATA records what the tokenizer leaves to tree construction.
func (r *reporter) addNULsInCDATA(t *tokenizer.Token) {
	for at := t.Raw.Start; r.Log != nil && at < t.Raw.End; at++ {
		if r.tree.Source[at] == 0 {
			r.Log.AddLexical(diag.NullCharacterInCDATA, 0, at, 0)
		}
	}
}

// checkSelfClosing records a "/>" that does not close the element just made.
func (r *reporter) checkSelfClosing(element tree.ID, t *tokenizer.Token) {
	formInTable := t.Name == name.Form && (r.mode == inTable || r.mode == inTableBody || r.mode == inRow)
	if r.Log != nil && t.Kind == tokenizer.StartTag && r.tree.Node(element).NS() == tree.HTML && !name.IsVoid(t.Name) && !formInTable {
		r.add(diag.NonVoidHTMLElementStartTagWithTrailingSolidus, t)
	}
}

// addUnclosed records that t ends an element, unless its end tag is optional.
func (r *reporter) addUnclosed(e *openElement, t *tokenizer.Token) {
	if r.Log != nil && e.class&(impliedEnd|tablePart) == 0 && !e.is(name.Body) && !e.is(name.HTML) {
		r.addEnded(e, t)
	}
}

// addEnded is addUnclosed without the exception for optional end tags.
func (r *reporter) addEnded(e *openElement, t *tokenizer.Token) {
	if r.Log == nil {
		return
	}
	if at := r.placeOfNode(e.node); r.noteUnclosed(e, t) {
		r.Log.Add(diag.Error{Code: diag.UnclosedElement, Subject: at.Name, At: at.At, Related: placeOfToken(t)})
	}
	r.Log.CutOff = r.Log.CutOff || r.mode == inText
}

// addAllUnclosed calls addUnclosed for each open element. A page can repeat </body> at
// will, so no element is looked at twice.
func (r *reporter) addAllUnclosed(t *tokenizer.Token) {
	if r.Log == nil {
		return
	}
	for e := r.open.current(); e.node != 0 && e.class&seenAtBodyEnd == 0; e = &r.open.entries[e.below] {
		r.addUnclosed(e, t)
		e.class |= seenAtBodyEnd
	}
}
