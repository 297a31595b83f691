package rewrite

import (
	"bytes"
	"fmt"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/rawtext"
	"github.com/namu-html/namu/internal/dom/mutation"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser"
	"github.com/namu-html/namu/internal/parser/treebuilder"
	"github.com/namu-html/namu/internal/write/patch"
	"github.com/namu-html/namu/internal/write/serialize"
)

// piece is new markup in the page's encoding, and the nodes that it stands for.
// Their depths count from the place where it goes.
type piece struct {
	bytes  []byte
	events []event
}

func (s *session) writePieces(pieces []piece, depth int32) {
	for _, p := range pieces {
		s.out.writeBytes(p.bytes)
		s.out.isOpen = true
		for _, e := range p.events {
			e.depth += depth
			s.expect(e, true)
		}
	}
}

func (p place) kind(s *session) rawtext.Kind {
	if p.ns != tree.HTML {
		return rawtext.Markup
	}
	return rawtext.KindOf(p.name, s.choice.Scripting)
}

func (p place) isVerbatim(s *session) bool { return p.kind(s) >= rawtext.Raw }

func (p place) syntax(s *session) patch.Syntax {
	switch kind := p.kind(s); {
	case kind >= rawtext.Raw:
		return patch.RawText
	case kind == rawtext.Escapable:
		return patch.EscapableText
	case p.ns != tree.HTML:
		return patch.ForeignMarkup
	}
	return patch.Markup
}

// patcher returns a writer of new text in the page's encoding. Its bytes are
// scratch memory, which the next one uses again.
func (s *session) patcher() patch.Output {
	return patch.Output{Encoding: s.encoding, ASCIIOnly: !s.in.IsCertain(), Newline: "\n", Bytes: s.patchBuffer[:0]}
}

// patched returns what a patcher has written, or fails the copy.
func (s *session) patched(out *patch.Output) []byte {
	s.fail(s.finishPatch(out))
	return out.Bytes
}

func (s *session) finishPatch(out *patch.Output) error {
	out.Flush()
	if cap(out.Bytes) <= maxKept {
		s.patchBuffer = out.Bytes
	}
	if out.Err != nil {
		return fmt.Errorf("%w: the new text holds %w", namu.ErrUnwritable, out.Err)
	}
	return nil
}

func (s *session) encode(markup string) string {
	out := s.patcher()
	out.Put(markup)
	return string(s.patched(&out))
}

// finishPiece returns what a patcher has written for a place.
func (s *session) finishPiece(out *patch.Output, events []event, in place) (piece, error) {
	if err := s.finishPatch(out); err != nil {
		return piece{}, err
	}
	if in.inNoscript {
		// With scripting on, all of a noscript is raw text.
		if err := mutation.CheckRawText(name.Noscript, string(out.Bytes), true); err != nil {
			return piece{}, err
		}
	}
	return piece{bytes.Clone(out.Bytes), events}, nil
}

// spellText returns markup that reads as text in a place.
func (s *session) spellText(data string, in place) (piece, error) {
	data = charset.ToValidUTF8(data)
	if in.isVerbatim(s) {
		if err := mutation.CheckRawText(in.name, data, true); err != nil {
			return piece{}, err
		}
	}
	out := s.patcher()
	out.Spell(data, in.syntax(s))
	return s.finishPiece(&out, textEvents(data), in)
}

func textEvents(data string) []event {
	if isBlank(data) {
		return nil
	}
	return []event{{kind: text, depth: 1}}
}

func (s *session) contextOf(in place) *treebuilder.Context {
	context := &treebuilder.Context{NS: in.ns, Name: in.name, Mode: s.tree.Mode}
	if in.ns == tree.HTML && in.name == name.HTML {
		context.Name = name.Body // as for insertAdjacentHTML
	}
	return context
}

func (s *session) parseFragment(markup string, in place) (*tree.Tree, error) {
	p := parser.New()
	defer p.Release()
	p.Context, p.Scripting = s.contextOf(in), s.choice.Scripting
	owner, err := p.Text(markup)
	if err != nil {
		return nil, parser.Public[namu.LimitError](err)
	}
	return owner.Tree(), nil
}

// parseMarkup makes markup fit for a place that is some levels further in than
// the one which the piece will be written for.
func (s *session) parseMarkup(markup string, in place, levels int32) (piece, error) {
	if in.isVerbatim(s) {
		return s.spellText(markup, in)
	}
	// Most rules add the same markup again and again.
	key := pieceKey{markup, in, levels, s.encoding, s.in.IsCertain()}
	if p, found := s.pieces[key]; found {
		return p, nil
	}
	fragment, err := s.parseFragment(markup, in)
	if err != nil {
		return piece{}, err
	}
	p, err := s.pieceOf(fragment, in, levels, 0)
	if err == nil && len(s.pieces) < 16 && len(markup) < 4<<10 {
		if s.pieces == nil {
			s.pieces = map[pieceKey]piece{}
		}
		s.pieces[key] = p
	}
	return p, err
}

type pieceKey struct {
	markup    string
	in        place
	levels    int32
	encoding  charset.Encoding
	isCertain bool
}

// parseWrapper splits one element into all but its end tag, and that.
func (s *session) parseWrapper(markup string, in place, levels int32) (start, end piece, inside place, err error) {
	fragment, err := s.parseFragment(ascii.TrimSpace(markup), in)
	if err != nil {
		return start, end, in, err
	}
	id := fragment.Node(tree.Root).First()
	n := fragment.Node(id)
	inside = place{n.NS(), name.Fixed(ascii.Lower(fragment.Name(id))), in.inNoscript || n.Is(name.Noscript)}
	if n.Kind() != tree.Element || n.Next() != 0 || n.IsVoid() || inside.kind(s) != rawtext.Markup {
		return start, end, in, fmt.Errorf("%w: %q is not one element that can hold another there", namu.ErrHierarchy, markup)
	}
	start, err = s.pieceOf(fragment, in, levels, id)
	return start, piece{bytes: []byte(s.encode("</" + fragment.Name(id) + ">"))}, inside, err
}

// pieceOf writes a fragment, up to the end tag of the element unclosed.
func (s *session) pieceOf(t *tree.Tree, in place, depth int32, unclosed tree.ID) (piece, error) {
	out := s.patcher()
	var events []event
	for id, leaving := t.Step(tree.Root, false); id != tree.Root && (!leaving || id != unclosed); id, leaving = t.Step(id, leaving) {
		switch n := t.Node(id); {
		case n.Is(name.Plaintext):
			return piece{}, fmt.Errorf("%w: nothing can close <plaintext>", namu.ErrUnwritable)
		case n.Kind() == tree.Element && leaving:
			depth--
			if n.Is(name.Script) && rawtext.ScanScript(t.TextContent(id)) == rawtext.ScriptDoubleEscaped {
				return piece{}, mutation.CheckRawText(name.Script, t.TextContent(id), true)
			}
			if !n.IsVoid() {
				out.Put("</" + t.Name(id) + ">")
			}
		case n.Kind() == tree.Element:
			depth++
			events = append(events, event{kind: element, ns: n.NS(), depth: depth, value: spellingKey(ascii.Lower(t.Name(id)))})
			out.Put("<" + t.Name(id))
			for _, attr := range t.AttrsOf(id) {
				out.Attr(t.Names.String(attr.Name), t.Text(attr.Value))
			}
			out.Put(">")
			if serialize.SwallowsNewline(t, id) {
				out.Put("\n")
			}
		case n.Kind() == tree.Text:
			syntax := patch.Markup
			if t.IsRawText(n.Parent()) {
				syntax = patch.RawText
			}
			out.Spell(t.Data(id), syntax)
			if !isBlank(t.Data(id)) {
				events = append(events, event{kind: text, depth: depth + 1})
			}
		case n.Kind() == tree.Comment:
			out.Put("<!--" + t.Data(id) + "-->")
			events = append(events, event{kind: comment, depth: depth + 1})
		case n.Kind() == tree.Instruction:
			out.Put("<?" + t.Name(id) + " " + t.Data(id) + "?>")
			events = append(events, event{kind: comment, depth: depth + 1})
		}
	}
	return s.finishPiece(&out, events, in)
}
