package parser

import (
	"cmp"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// decision chooses a page's encoding, for whole inputs, chunks and streams alike.
// The order is: a byte order mark; the caller; UTF-8 if the bytes plainly are;
// the page's declaration; windows-1252. But for the third step, which
// asDeclared moves behind the fourth, that is the standard's order.
//
// https://html.spec.whatwg.org/#determining-the-character-encoding
type decision struct {
	asDeclared bool

	fixed charset.Encoding // by a byte order mark or the caller
	bom   int              // the size of that mark

	meta       charset.Encoding // of the first meta element that the builder met
	prescanned charset.Encoding // which holds until then
	scanned    int              // how many of the first bytes have been looked at
	wide       charset.Doubt    // whether they look like UTF-16 or UTF-32

	evidence charset.Evidence
	cutOff   bool // the input ends inside what may be a UTF-8 sequence
}

// begin takes the first bytes, once they are no longer [charset.Undecided].
func (d *decision) begin(first []byte, given charset.Encoding, isText bool) {
	d.fixed, d.bom = charset.BOM(first)
	// Text has no encoding, but a file that was read into a string still has its mark.
	if d.bom == 0 || isText && d.fixed != charset.UTF8 {
		d.fixed, d.bom = given, 0
	}
}

// prescan takes the input from its start, each time that more has arrived.
func (d *decision) prescan(input []byte) {
	if d.scanned >= min(len(input), charset.PrescanSize) {
		return
	}
	d.scanned = len(input)
	if charset.LooksLikeUTF32(input) {
		d.wide = charset.UTF32Like
	} else if charset.LooksLikeUTF16(input) {
		d.wide = charset.UTF16Like
	}
	if !d.tentative() {
		return
	}
	d.prescanned = charset.Prescan(input)
	if d.prescanned.IsUTF16() {
		d.fixed = d.prescanned
	}
}

// observe takes the bytes that follow those it has had, and returns how many
// it took: not a character that is cut off, and none while they cannot matter.
func (d *decision) observe(input []byte, ended bool) int {
	if declared := d.declared(); declared == charset.UTF8 || declared.IsUTF16() {
		return 0
	}
	whole := charset.UncutSize(input)
	d.evidence.Add(input[:whole])
	d.cutOff = ended && whole < len(input)
	return whole
}

// declare takes what the first meta element says.
//
// https://html.spec.whatwg.org/#changing-the-encoding-while-parsing
func (d *decision) declare(e charset.Encoding) { d.meta = e.Declared() }

// tentative reports whether a meta element would be heeded.
func (d *decision) tentative() bool { return d.fixed == charset.None && d.meta == charset.None }

func (d *decision) declared() charset.Encoding { return cmp.Or(d.fixed, d.meta, d.prescanned) }

// best returns the encoding for what is known so far.
func (d *decision) best() charset.Encoding { return d.bestFor(d.declared()) }

func (d *decision) bestFor(declared charset.Encoding) charset.Encoding {
	if d.fixed != charset.None || declared == charset.UTF8 || d.asDeclared && declared != charset.None {
		return declared
	}
	legacy := cmp.Or(declared, charset.Windows1252)
	if d.evidence.Beats(legacy) {
		return charset.UTF8
	}
	return legacy
}

// settled reports whether nothing that is still to come can change the best encoding.
func (d *decision) settled() bool {
	if d.fixed != charset.None || d.meta == charset.UTF8 {
		return true
	}
	if d.meta != charset.None {
		return d.asDeclared || d.evidence.Final()
	}
	return !d.asDeclared && d.evidence.Final() && d.evidence.BeatsAny()
}

// reading describes an input that is being read in an encoding. The decoder, if
// there is one, started at this offset.
func (d *decision) reading(e charset.Encoding, decoder *charset.Decoder, offset int) charset.Reading {
	declared := d.declared()
	r := charset.Reading{Encoding: e, Declared: declared == e}
	if e == charset.UTF8 && !r.Declared {
		r.Overruled = declared
	}
	isUnicode := e == charset.UTF8 || e.IsUTF16()
	switch {
	case d.wide == charset.UTF32Like, d.wide == charset.UTF16Like && !e.IsUTF16():
		r.Doubt = d.wide
	case declared == charset.Replacement && e != charset.UTF8:
		r.Doubt = charset.Refused
	case !isUnicode && declared == charset.None && (d.cutOff || !d.evidence.Empty()):
		r.Doubt = charset.Undeclared
	case !isUnicode && (d.evidence.Valid() || d.evidence.Beats(e)):
		r.Doubt = charset.UTF8Like
	case decoder != nil:
		if at, found := decoder.Invalid(); found {
			r.Doubt, r.InvalidAt = charset.InvalidBytes, offset+int(at)
		}
	}
	return r
}

// unknownLabel returns the label by which a page that counts as undeclared
// tried to declare an encoding, or "".
func unknownLabel(t *tree.Tree) string {
	for meta := range t.Named(tree.Root, name.Meta) {
		label, _ := t.Attr(meta, name.Charset)
		if pragma, _ := t.Attr(meta, name.HTTPEquiv); label == "" && ascii.EqualFold(pragma, "content-type") {
			content, _ := t.Attr(meta, name.Content)
			label = charset.MetaContentLabel(content)
		}
		if label != "" && charset.Lookup(label) == charset.None {
			return label
		}
	}
	return charset.XMLLabel(t.Source[:min(len(t.Source), charset.PrescanSize)])
}
