// Package lossless writes an edited tree with the bytes that it was parsed from.
//
// Edits that stay inside start tags and texts are patched in place. For all
// others, a tree is taken as a sequence of steps: a start, an end or a leaf. Each
// step of the unedited tree has its token in the source. The longest run
// of steps that is still in order stays where it is, and the others are cut out
// or written behind the nearest one that stays. So wrapping, unwrapping, moving
// and renaming are all one case, and none needs the source to be in tree order.
//
// No rule says what a patch does to malformed markup, so the output is parsed
// and compared with the tree. Where they differ it is written more explicitly.
package lossless

import (
	"errors"
	"fmt"

	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser"
	"github.com/namu-html/namu/internal/write/patch"
)

// The root package documents these.
var (
	ErrNoSource   = errors.New("the document does not know its source")
	ErrUnwritable = errors.New("the edit cannot be written")
)

// Write returns the input of t with the changes that were made to t. With xml,
// or if the input has an XML declaration, new markup suits an XML parser too.
func Write(t *tree.Tree, xml bool) (page []byte, err error) {
	if err := checkSource(t); err != nil {
		return nil, err
	}
	raw := t.Origin.Map.Raw
	switch unedited := t.Unedited(); unedited {
	case t:
		return []byte(raw), nil
	case nil:
		err = parseAgain(t, unsafeview.Bytes(raw), true, func(unedited *tree.Tree) (err error) {
			page, err = writePlanned(newOutput(t, xml), t, unedited)
			return err
		})
		return page, err
	default:
		out := newOutput(t, xml)
		if patchInPlace(out, t, unedited) {
			return out.Bytes, nil
		}
		out.Err, out.WroteNonASCII = nil, false
		return writePlanned(out, t, unedited)
	}
}

func writePlanned(out *patch.Output, t, unedited *tree.Tree) ([]byte, error) {
	if _, differs := compare(view{Tree: t}, view{Tree: unedited}); !differs {
		return append(out.Bytes[:0], t.Origin.Map.Raw...), nil
	}
	return newPlan(t, newSource(unedited)).solve(out)
}

func checkSource(t *tree.Tree) error {
	switch m := t.Origin.Map; {
	case m == nil:
		return fmt.Errorf("%w: parse it with the option namu.Positions(), and do not Clone it", ErrNoSource)
	case t.Origin.Settings.Filtered:
		return fmt.Errorf("%w: it was sanitized while it was parsed; write it with WriteTo", ErrNoSource)
	case m.Rewritten():
		return fmt.Errorf("%w: scripts wrote a part of it", ErrNoSource)
	case t.Position(tree.Root).End == 0 && (m.Text != "" || t.Source != ""):
		return fmt.Errorf("%w: it was not parsed to the end", ErrNoSource)
	}
	return nil
}

// parseAgain is a variable so that tests can count the parses.
var parseAgain = parser.Again

// Each attempt writes and parses the whole page, so a large page gets fewer.
const (
	minAttempts  = 8
	maxAttempts  = 200
	attemptBytes = 16 << 20
)

// errRetry says that the plan has changed, so another attempt is worth making.
var errRetry = errors.New("the output does not read back yet")

// solve writes the page and repairs the plan until the output reads back as the tree.
func (p *plan) solve(out *patch.Output) ([]byte, error) {
	r := repairs{left: min(max(attemptBytes/(len(p.t.Origin.Map.Raw)+len(p.items)), minAttempts), maxAttempts)}
	for {
		if err := p.write(out); err != nil {
			return nil, err
		}
		// Only later repairs look at the positions of what was read back.
		err := parseAgain(p.t, out.Bytes, p.explicit, func(back *tree.Tree) error { return p.check(out, back, &r) })
		switch {
		case err == nil && p.noscripts.fault != nil:
			return nil, p.noscripts.fault
		case err == nil:
			return out.Bytes, nil
		case !errors.Is(err, errRetry):
			return nil, err
		}
	}
}

// check judges an attempt by the tree that its output was read back as.
func (p *plan) check(out *patch.Output, back *tree.Tree, r *repairs) error {
	if read := back.Origin.Encoding; read != out.Encoding && !readsAlike(out, read) {
		if out.ASCIIOnly || !out.WroteNonASCII {
			return encodingChanged(out.Encoding, read)
		}
		out.ASCIIOnly = true
		return errRetry
	}
	switch d, differs := compare(p.withoutFinalSpace(back)); {
	case !differs:
		return nil
	case r.apply(p, d):
		return errRetry
	}
	return r.failure
}
