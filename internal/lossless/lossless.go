// Package lossless writes an edited tree with the bytes that it was parsed from.
//
// A tree is a sequence of steps: a start, an end or a leaf. The source is parsed
// again, which gives each step of the unedited tree its token. The longest run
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

	"github.com/namu-html/namu/internal/charset"
	"github.com/namu-html/namu/internal/scan"
	"github.com/namu-html/namu/internal/tree"
)

// The root package documents these.
var (
	ErrNoSource   = errors.New("the document does not know its source")
	ErrUnwritable = errors.New("the edit cannot be written")
)

// Write returns the input of t with the changes that were made to t.
func Write(t *tree.Tree) ([]byte, error) {
	if err := checkSource(t); err != nil {
		return nil, err
	}
	raw := t.Origin.Map.Raw
	unedited, err := t.Origin.Reparse(scan.Bytes(raw), charset.None)
	if err != nil {
		return nil, err
	}
	if _, differs := compare(t, unedited.Tree()); !differs {
		return []byte(raw), nil
	}
	return newPlan(t, newSource(unedited.Tree())).solve()
}

func checkSource(t *tree.Tree) error {
	switch m := t.Origin.Map; {
	case m == nil:
		return fmt.Errorf("%w: parse it with the option namu.Positions(), and do not Clone it", ErrNoSource)
	case m.Rewritten():
		return fmt.Errorf("%w: scripts wrote a part of it", ErrNoSource)
	case t.Position(tree.Root).End == 0 && (m.Text != "" || t.Source != ""):
		return fmt.Errorf("%w: it was not parsed to the end", ErrNoSource)
	}
	return nil
}

// Each attempt writes and parses the whole page, so a large page gets fewer.
const (
	minAttempts  = 8
	maxAttempts  = 200
	attemptBytes = 16 << 20
)

// solve writes the page and repairs the plan until the one reads back as the tree.
func (p *plan) solve() ([]byte, error) {
	origin := &p.t.Origin
	out := newOutput(origin)
	var r repairs
	for left := min(max(attemptBytes/(len(origin.Map.Raw)+len(p.items)), minAttempts), maxAttempts); ; left-- {
		if err := p.write(out); err != nil {
			return nil, err
		}
		owner, err := origin.Reparse(out.bytes, charset.None)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", ErrUnwritable, err)
		}
		back := owner.Tree()
		if read := back.Origin.Encoding; read != origin.Encoding && !out.readsAlikeIn(read) {
			if out.asciiOnly || !out.wroteNonASCII {
				return nil, encodingChanged(origin.Encoding, read)
			}
			out.asciiOnly = true
			continue
		}
		d, differs := compare(p.t, back)
		if !differs {
			return out.bytes, nil
		}
		if !r.apply(p, d, left) {
			return nil, p.unwritable(r.furthest)
		}
	}
}
