// Package misread finds the files that an HTML parser takes for something other
// than their authors meant: templates, XHTML, and what is not HTML at all.
//
// Where it can, it makes a stand-in that parses as the author meant: the file
// with some pieces replaced by masks. An edit is made to the stand-in, and the
// pieces are then put back.
package misread

import (
	"crypto/rand"
	"errors"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/write/patch"
)

// Page is a parsed file, or a stand-in for it.
type Page struct {
	Doc *namu.Document
	// Template is nil until [Page.MaskCode] finds any code.
	Template *Template

	options  []namu.Option
	encoding charset.Encoding
	// A mask is this prefix, which the file does not hold, a number and an "x".
	// So it can be a name, a value or a text, and stays as it is in any of them.
	prefix string
	hidden []string // by number, the text that a mask stands for
	// restore holds pairs of what to look for in the output and what to put there, in the file's encoding.
	restore []string
	sealed  []namu.Node          // see SealNoscripts
	markups map[[2]string]string // see MaskMarkup
}

// NewPage starts from a document with positions, and the options that it was parsed with.
func NewPage(doc *namu.Document, options []namu.Option) *Page {
	p := &Page{Doc: doc, options: options}
	p.encoding = p.tree().Origin.Encoding
	return p
}

func (p *Page) tree() *tree.Tree {
	t, _ := tree.Open(p.Doc.Root())
	return t
}

// newMask returns a mask for some text.
func (p *Page) newMask(text string) string {
	if p.prefix == "" {
		file, _ := p.tree().Origin.Map.Original(0)
		for p.prefix = "namumask"; strings.Contains(file.Text, p.prefix); {
			p.prefix = "namu" + ascii.Lower(rand.Text())
		}
	}
	p.hidden = append(p.hidden, text)
	return p.prefix + strconv.Itoa(len(p.hidden)-1) + "x"
}

// masksIn yields the number and the spelling of each mask in some text.
func (p *Page) masksIn(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for p.prefix != "" {
			start := strings.Index(text, p.prefix)
			if start < 0 {
				return
			}
			mask := text[start:]
			text = mask[len(p.prefix):]
			digits, _, ended := strings.Cut(text, "x")
			number, err := strconv.Atoi(digits)
			if ended && err == nil && 0 <= number && number < len(p.hidden) && !yield(number, mask[:len(p.prefix)+len(digits)+len("x")]) {
				return
			}
		}
	}
}

// HasMask reports whether some text of the stand-in holds a mask.
func (p *Page) HasMask(text string) bool { return p.prefix != "" && strings.Contains(text, p.prefix) }

// replacement is ASCII text that takes the place of a run of the source.
type replacement struct {
	diag.Range
	text string
}

// standIn parses the page with some replacements, which are in order.
func (p *Page) standIn(replacements []replacement) (*namu.Document, error) {
	m := p.tree().Origin.Map
	out := patch.Output{Encoding: p.encoding, Bytes: append(make([]byte, 0, len(m.Raw)+32*len(replacements)), m.Raw[:m.BOM]...)}
	out.From(m)
	substitutions := make([]diag.Substitution, len(replacements))
	var done, size uint32
	for i, r := range replacements {
		out.Copy(done, r.Start)
		out.Put(r.text)
		start := size + r.Start - done
		done, size = r.End, start+uint32(len(r.text))
		substitutions[i] = diag.Substitution{New: diag.Range{Start: start, End: size}, Old: r.Range}
	}
	out.Copy(done, uint32(len(m.Text)))
	out.Flush()

	doc, err := namu.ParseBytes(out.Bytes, p.options...)
	if err == nil && doc.Encoding() != p.Doc.Encoding() { // what showed the encoding is masked
		doc, err = namu.ParseBytes(out.Bytes, append(slices.Clip(p.options), namu.Encoding(p.encoding.String()))...)
	}
	if err != nil {
		return nil, err
	}
	t, _ := tree.Open(doc.Root())
	t.Origin.Map.StandIn(m, substitutions)
	return doc, nil
}

// adopt goes on with a stand-in that has these replacements.
func (p *Page) adopt(doc *namu.Document, replacements []replacement) {
	m := p.tree().Origin.Map
	for _, r := range replacements {
		original := patch.Output{Encoding: p.encoding}
		original.From(m)
		original.Copy(r.Start, r.End)
		original.Flush()
		p.restore = append(p.restore, p.encoded(r.text), string(original.Bytes))
	}
	p.Doc = doc
}

func (p *Page) encoded(plain string) string {
	encoded, _ := p.encoding.AppendEncoded(nil, plain) // every encoding has ASCII
	return string(encoded)
}

// Restore takes the masks out of the stand-in's edited bytes.
func (p *Page) Restore(edited []byte) ([]byte, error) {
	if p.restore == nil {
		return edited, nil
	}
	restored := strings.NewReplacer(p.restore...).Replace(unsafeview.String(edited))
	if strings.Contains(restored, p.encoded(p.prefix)) {
		return nil, errors.New("the edit would move template code to a place where it is read as text")
	}
	return unsafeview.Bytes(restored), nil
}

// fileOffset turns an offset of a document's source into one of the file's text.
func fileOffset(t *tree.Tree, offset uint32) int {
	_, original := t.Origin.Map.Original(int(offset))
	return original
}

// place returns the line and column in the file of an offset of a document's source.
func place(t *tree.Tree, offset uint32) namu.Position {
	file, original := t.Origin.Map.Original(int(offset))
	cursor := file.Cursor(original)
	return namu.Position{Offset: file.RawOffset(original), Line: cursor.Line + 1, Column: cursor.Column + 1}
}

// elements yields the elements of a tree that have a start tag of their own, in no particular order.
func elements(t *tree.Tree) iter.Seq2[tree.ID, tree.Position] {
	return func(yield func(tree.ID, tree.Position) bool) {
		for id, at := range t.Origin.Positions {
			if at.Start < at.TagEnd && t.Node(tree.ID(id)).Kind() == tree.Element && !yield(tree.ID(id), at) {
				return
			}
		}
	}
}
