package lossless

import (
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/write/patch"
	"github.com/namu-html/namu/internal/write/serialize"
)

// writer is one attempt.
type writer struct {
	*plan
	out *patch.Output
	// plaintext is set once such an element has started: no end tag works after it.
	plaintext bool
	rewriting bool    // the latest item was rewritten
	failed    tree.ID // the node that out failed in
}

// write goes through the source. Behind each token that stays come the items
// that follow it in the tree, up to the next one that stays.
func (p *plan) write(out *patch.Output) error {
	p.decide()
	restart(out, p.t)
	p.noscripts.restart()
	w := writer{plan: p, out: out}
	for _, k := range p.src.order {
		i := p.src.tokens[k].item
		if k != 0 && !p.tokenStays(k) {
			if p.keepsFinalSpace(k) || !p.emptied[k] && !w.rewriting && w.keepsTrailer(k) {
				w.trailer(p.src.tokens[k].trailer())
			}
			continue
		}
		// Ignored tags at the very start may have implied the body, so nothing new goes after them.
		trailer := p.src.tokens[k].trailer()
		keeps := p.keepsFinalSpace(k) || !p.emptied[k] && w.keepsTrailer(k)
		deferred := k == 0 && ascii.TrimSpace(p.src.text(trailer)) != ""
		w.item(i, keeps && !deferred)
		for i++; int(i) < len(p.items) && !p.items[i].has(stays); i++ {
			// Stray tags inside a moved element move with it.
			from := p.items[i].token
			w.item(i, p.items[i].has(inSource) && p.emptied[from] && w.keepsTrailer(from))
		}
		if keeps && deferred {
			w.trailer(trailer)
		}
	}
	if !w.rewriting {
		out.Copy(p.src.rest, uint32(len(p.src.Source)))
	}
	out.Flush()
	if out.Err != nil {
		return p.unencodable(w.failed, out.Err)
	}
	return nil
}

func (w *writer) keepsTrailer(i index) bool {
	k := &w.src.tokens[i]
	if k.trailerEnd == k.End {
		return false
	}
	it := &w.items[k.item]
	exists := i == 0 || k.item != 0
	switch {
	case exists && it.has(rewritten):
		return false
	case !k.end && serialize.DropsNewline(w.src.Node(k.node).HTMLName()):
		return exists && serialize.DropsNewline(w.htmlName(it))
	}
	return true
}

func (w *writer) item(i index, withTrailer bool) {
	it := &w.items[i]
	n, k := w.node(it), &w.src.tokens[it.token]
	w.rewriting = it.has(rewritten)
	switch {
	case !it.has(written), it.end && w.plaintext && !it.has(stays):
	case it.end:
		w.endTag(it)
	case n.Kind() == tree.Element:
		w.startTag(it)
		if !withTrailer && serialize.SwallowsNewline(w.t, it.node) {
			w.out.Put("\n")
		}
		w.plaintext = w.plaintext || n.Is(name.Plaintext)
	case n.Kind() == tree.Text:
		w.text(i)
	default:
		w.other(it)
	}
	if w.noscripts.zones != nil {
		w.watchNoscripts(i)
	}
	w.noteFailure(it.node)
	if withTrailer {
		w.trailer(k.trailer())
	}
}

// noteFailure is called after each node, to note the one that could not be written.
func (w *writer) noteFailure(id tree.ID) {
	if w.out.Err != nil && w.failed == 0 {
		w.failed = id
	}
}

// usesToken reports whether an item's token may be used.
func (it *item) usesToken() bool { return it.flags&(inSource|respelled) == inSource }

func (w *writer) text(i index) {
	it := &w.items[i]
	k := &w.src.tokens[it.token]
	joins := w.explicit && w.joinsOtherText(i)
	if it.usesToken() && !it.has(edited) && !joins {
		w.out.Copy(k.Start, k.End)
		return
	}
	now, was := syntaxOf(w.t, it.node), syntaxOf(w.src.Tree, k.node)
	if it.usesToken() && (now == was || !strings.ContainsAny(w.src.text(k.Range), differingChars(was, now))) {
		w.out.Revise(k.Range, w.src.Data(k.node)[k.data.Start:k.data.End], w.data(it), now, joins)
	} else {
		w.out.Spell(w.data(it), now)
	}
}

// differingChars returns the characters that two syntaxes may read differently.
func differingChars(a, b patch.Syntax) string {
	if a == patch.RawText || b == patch.RawText {
		return "<&"
	}
	return "<"
}

// joinsOtherText reports whether text comes right after an item that did not before.
func (w *writer) joinsOtherText(i index) bool {
	it, next := &w.items[i], &w.items[i+1]
	return w.node(next).Kind() == tree.Text && (next.token != it.token+1 || next.has(edited|rewritten))
}

// other writes a comment, instruction, doctype or the start of a shadow root.
func (w *writer) other(it *item) {
	const opener, closer = "<!--", "-->"
	k, n := &w.src.tokens[it.token], w.node(it)
	source := w.src.text(k.Range)
	switch {
	case it.usesToken() && !it.has(edited) && !(w.explicit && n.Kind() == tree.Doctype && !strings.HasSuffix(source, ">")):
		w.out.Copy(k.Start, k.End)
	case n.Kind() == tree.Comment:
		w.out.Put(opener)
		if it.usesToken() && strings.HasPrefix(source, opener) && strings.HasSuffix(source[len(opener):], closer) {
			inside := diag.Range{Start: k.Start + uint32(len(opener)), End: k.End - uint32(len(closer))}
			w.out.Revise(inside, w.src.Data(k.node), w.t.Data(it.node), patch.RawText, false)
		} else {
			w.out.Put(w.t.Data(it.node))
		}
		w.out.Put(closer)
	case n.Kind() == tree.ShadowRoot:
		w.out.Put("<template")
		for key, value := range serialize.ShadowAttrs(w.t.ShadowOptions(it.node)) {
			w.out.Attr(key, value)
		}
		w.out.Put(">")
	case n.Kind() == tree.Doctype:
		w.out.Put(serialize.Outer(w.t, it.node, serialize.Faithful))
	default:
		w.out.Put(serialize.Outer(w.t, it.node, 0))
	}
}
