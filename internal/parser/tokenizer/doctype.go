package tokenizer

import (
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
)

// doctype is all the DOCTYPE states. The first ">" ends a doctype in each of
// them, so it is read in one go once that has arrived.
//
// https://html.spec.whatwg.org/#doctype-state
func (l *Lexer) doctype() outcome {
	end, ok := l.seekCloser()
	if !ok {
		return starved
	}
	l.Token.Name, l.Identifiers = 0, Identifiers{}
	d := doctypeReader{l: l, source: l.store.Source[:l.pos], pos: l.runStart}
	d.read()
	l.emit(Doctype, tree.Span{}, end)
	l.Token.Flags = d.flags
	return emitted
}

type doctypeReader struct {
	l      *Lexer
	source string // up to the ">" or the end of the input
	pos    int
	flags  Flags
}

// identifierRules are what differs between the public and the system identifier.
type identifierRules struct {
	present                           Flags
	noSpace, missing, noQuote, abrupt diag.Code
}

var (
	publicRules = identifierRules{
		HasPublic, diag.MissingWhitespaceAfterDoctypePublicKeyword, diag.MissingDoctypePublicIdentifier,
		diag.MissingQuoteBeforeDoctypePublicIdentifier, diag.AbruptDoctypePublicIdentifier,
	}
	systemRules = identifierRules{
		HasSystem, diag.MissingWhitespaceAfterDoctypeSystemKeyword, diag.MissingDoctypeSystemIdentifier,
		diag.MissingQuoteBeforeDoctypeSystemIdentifier, diag.AbruptDoctypeSystemIdentifier,
	}
)

func (d *doctypeReader) read() {
	if !d.name() || d.endsAfterSpace() {
		return
	}
	rules := systemRules
	switch rest := d.source[d.pos:]; {
	case ascii.HasPrefixFold(rest, "public"):
		d.pos += len("public")
		if !d.identifier(&d.l.Identifiers.Public, publicRules) {
			return
		}
		afterPublic := d.pos
		if d.endsAfterSpace() {
			return
		}
		d.pos, rules.noSpace = afterPublic, diag.MissingWhitespaceBetweenDoctypePublicAndSystemIdentifiers
	case ascii.HasPrefixFold(rest, "system"):
		d.pos += len("system")
	default:
		d.flags |= ForceQuirks
		d.ignoreRest(diag.InvalidCharacterSequenceAfterDoctypeName)
		return
	}
	if d.identifier(&d.l.Identifiers.System, rules) && !d.endsAfterSpace() {
		d.ignoreRest(diag.UnexpectedCharacterAfterDoctypeSystemIdentifier)
	}
}

func (d *doctypeReader) name() bool {
	spaced := d.skipSpace()
	if d.pos == len(d.source) {
		d.cutShort(diag.MissingDoctypeName)
		return false
	}
	if !spaced {
		d.l.report(diag.MissingWhitespaceBeforeDoctypeName, d.pos)
	}
	d.l.runStart = d.pos
	for d.pos < len(d.source) && !ascii.IsSpace(d.source[d.pos]) {
		d.pos++
	}
	d.l.Token.Name = d.l.intern(d.pos)
	return true
}

// identifier reads a quoted identifier, and reports whether the doctype goes on.
func (d *doctypeReader) identifier(into *tree.Span, rules identifierRules) bool {
	spaced := d.skipSpace()
	if d.pos == len(d.source) {
		d.cutShort(rules.missing)
		return false
	}
	quote := d.source[d.pos]
	if !strings.ContainsRune(`"'`, rune(quote)) {
		d.flags |= ForceQuirks
		d.ignoreRest(rules.noQuote)
		return false
	}
	if !spaced {
		d.l.report(rules.noSpace, d.pos)
	}
	start := d.pos + 1
	d.pos = indexFrom(d.source, start, quote)
	*into = d.l.decode(start, d.pos, rawDecoding)
	d.flags |= rules.present
	if d.pos == len(d.source) {
		d.cutShort(rules.abrupt)
		return false
	}
	d.pos++
	return true
}

func (d *doctypeReader) skipSpace() bool {
	n := ascii.SpacePrefix(d.source[d.pos:])
	d.pos += n
	return n > 0
}

// endsAfterSpace skips whitespace and reports whether the doctype ends there. It is for
// the places where a ">" is no error.
func (d *doctypeReader) endsAfterSpace() bool {
	d.skipSpace()
	if d.pos == len(d.source) && d.l.atEOF() {
		d.cutShort(diag.EOFInDoctype)
	}
	return d.pos == len(d.source)
}

// cutShort forces quirks mode for a doctype that ends too early. The error is code if a
// ">" ended the doctype, and eof-in-doctype if the input did.
func (d *doctypeReader) cutShort(code diag.Code) {
	if d.l.atEOF() {
		code = diag.EOFInDoctype
	}
	d.l.report(code, d.pos)
	d.flags |= ForceQuirks
}

// ignoreRest reports code and runs the bogus DOCTYPE state, which only reports NULs.
func (d *doctypeReader) ignoreRest(code diag.Code) {
	d.l.report(code, d.pos)
	d.l.decode(d.pos, len(d.source), keepsNUL)
}
