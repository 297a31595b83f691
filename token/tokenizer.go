package token

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"sync"

	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser/tokenizer"
	"github.com/namu-html/namu/internal/parser/treebuilder"
)

// Tokenizer reads the tokens of one input, on one goroutine.
type Tokenizer struct {
	token    Token
	in       input
	forecast treebuilder.Forecast
	maxSize  int
	err      error

	*scratch        // nil before the first token and after the last
	text     []byte // the store's Source, with room to grow
	covered  uint32 // how much of it the tokens so far stand for
	waiting  bool   // the lexer holds a token that was not yielded yet
	dropped  tokenizer.Token

	awaitsMeta bool             // no meta element has declared an encoding, and one still could
	unheeded   charset.Encoding // one that came too late
}

// scratch is the memory that one tokenizer passes on to the next.
type scratch struct {
	lexer  tokenizer.Lexer
	attrs  []tree.Attr
	extra  []byte // the unused end of a block for decoded text
	buffer []byte
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// New returns a tokenizer that reads r as tokens are asked for.
func New(r io.Reader, opts ...Option) *Tokenizer { return newTokenizer(input{r: r}, opts) }

// FromBytes is [New] for a page in memory, which must not change before the
// last token. No token refers to b.
func FromBytes(b []byte, opts ...Option) *Tokenizer {
	return newTokenizer(input{rest: b, err: io.EOF}, opts)
}

// FromString is [New] for a page that is already text, so nothing in it or in
// the options changes the encoding. It does not copy s.
func FromString(s string, opts ...Option) *Tokenizer {
	return newTokenizer(input{rest: unsafeview.Bytes(s), err: io.EOF, isText: true}, opts)
}

func newTokenizer(in input, opts []Option) *Tokenizer {
	z := &Tokenizer{in: in, maxSize: DefaultMaxTokenSize}
	for _, opt := range opts {
		opt(z)
	}
	return z
}

// errDone ends the tokens, and is no failure.
var errDone = errors.New("the input has ended")

// All yields the tokens. Malformed markup is never an error: what can fail is
// reading, an option or a limit. Then the last pair is nil and the error, and a
// token that the failure cut off is left out.
//
// After a loop was left early, the next one goes on with the token after.
func (z *Tokenizer) All() iter.Seq2[*Token, error] {
	return func(yield func(*Token, error) bool) {
		for z.next() {
			if !yield(&z.token, nil) {
				return
			}
		}
		if err := z.failure(); err != nil {
			yield(nil, err)
		}
	}
}

func (z *Tokenizer) failure() error {
	if errors.Is(z.err, errDone) {
		return nil
	}
	return z.err
}

// Encoding returns the standard's name for the encoding, such as "UTF-8". While
// all bytes so far are ASCII, it may still change.
func (z *Tokenizer) Encoding() string { return z.in.describe().Encoding.String() }

// EncodingDoubt returns a reason to think that the input so far was read in the
// wrong encoding, or "". See [namu.Document.EncodingDoubt].
func (z *Tokenizer) EncodingDoubt() string {
	if z.unheeded == charset.Replacement {
		return "declares an encoding that browsers refuse to read; read as " + z.Encoding()
	}
	if z.unheeded != charset.None && z.unheeded.String() != z.Encoding() {
		return fmt.Sprintf("declares the %v encoding too late for a stream; read as %s", z.unheeded, z.Encoding())
	}
	return z.in.describe().DescribeDoubt()
}

// next moves to the next token. It does itself what nearly all tokens need.
func (z *Tokenizer) next() bool {
	if z.scratch == nil || z.waiting {
		return z.resume()
	}
	t := &z.lexer.Token
	z.token.store.Attrs = z.token.store.Attrs[:0]
	if !z.lexer.Next() {
		return z.refill()
	}
	if t.Raw.Start != z.covered || t.Kind == tokenizer.EOF || int(t.Raw.End-t.Raw.Start) > z.maxSize ||
		z.awaitsMeta || z.forecast.Minds(t) {
		return z.examine()
	}
	z.covered = t.Raw.End
	return true
}

// resume starts the tokenizer, or goes on after a Dropped token.
func (z *Tokenizer) resume() bool {
	if z.err != nil {
		return false
	}
	if z.scratch == nil {
		z.acquire()
		z.in.start(&z.token.places)
		z.awaitsMeta = z.in.isOpen()
		return z.refill()
	}
	z.waiting, z.token.current = false, &z.lexer.Token
	if z.dropped.Flags == beforeRefill {
		return z.refill()
	}
	return z.examine()
}

func (z *Tokenizer) acquire() {
	z.scratch = scratches.Get().(*scratch)
	if z.in.r != nil && z.buffer == nil {
		z.buffer = make([]byte, pieceSize+lookAhead)
	}
	z.in.buffer, z.token.store.Attrs, z.token.store.Extra = z.buffer, z.attrs, z.extra
	z.token.current, z.token.identifiers = &z.lexer.Token, &z.lexer.Identifiers
	z.lexer.Reset(&z.token.store, &z.forecast, nil, false)
}

// finish ends the tokens. A Token that was kept is an empty one from now on.
func (z *Tokenizer) finish(err error) bool {
	const maxKeptAttrs = 1 << 10
	if z.attrs = z.token.store.Attrs[:0]; cap(z.attrs) > maxKeptAttrs {
		z.attrs = nil
	}
	if z.extra = z.token.store.Extra; cap(z.extra) > extraSize {
		z.extra = nil
	}
	z.extra = z.extra[len(z.extra):]
	z.lexer.Forget()
	scratches.Put(z.scratch)
	z.err, z.scratch, z.text, z.in.buffer, z.in.rest, z.in.lent = err, nil, nil, nil, nil, nil
	z.dropped, z.token.store, z.token.counted = tokenizer.Token{Kind: tokenizer.EOF}, tree.Store{}, 0
	z.token.current, z.token.identifiers = &z.dropped, &noIdentifiers
	return false
}

var noIdentifiers tokenizer.Identifiers

// examine does the rare work for the lexer's token.
func (z *Tokenizer) examine() bool {
	t, s := &z.lexer.Token, &z.token.store
	switch {
	case t.Raw.Start != z.covered:
		return z.drop(t.Raw.Start, 0)
	case t.Kind == tokenizer.EOF:
		return z.finish(errDone)
	case t.Kind != tokenizer.Text && int(t.Raw.End-t.Raw.Start) > z.maxSize:
		return z.refuse()
	case z.awaitsMeta && t.Starts(name.Meta):
		z.heed(treebuilder.DeclaredEncoding(t, s).Declared())
	}
	if z.forecast.Minds(t) {
		if state := z.forecast.Take(t, s); state != tokenizer.Data {
			z.lexer.Switch(state, s.Names.String(t.Name))
		}
	}
	z.covered = t.Raw.End
	return true
}

// beforeRefill marks a Dropped token after which the lexer needs more input.
const beforeRefill = tokenizer.InCDATA

// drop makes a token of the source that the lexer has skipped.
func (z *Tokenizer) drop(end uint32, flags tokenizer.Flags) bool {
	z.dropped = tokenizer.Token{Kind: tokenizer.EOF, Flags: flags, Raw: diag.Range{Start: z.covered, End: end}}
	z.token.current, z.covered, z.waiting = &z.dropped, end, true
	return true
}

func (z *Tokenizer) refuse() bool {
	return z.finish(&SizeError{Start: z.token.advance(z.covered), Max: z.maxSize})
}

func (z *Tokenizer) heed(declared charset.Encoding) {
	z.awaitsMeta = declared == charset.None
	switch {
	case z.awaitsMeta:
	case z.in.isOpen() && declared != charset.Replacement:
		z.in.settle(declared, true)
	default:
		z.unheeded = declared
	}
}

// refill gives the lexer more text until it has a token.
func (z *Tokenizer) refill() bool {
	for {
		if pending := uint32(z.lexer.Pending()); pending != z.covered {
			return z.drop(pending, beforeRefill)
		}
		// Text holds back a few bytes while it looks for its end.
		const slack = 64
		if len(z.text)-int(z.covered) > z.maxSize+slack {
			return z.refuse()
		}
		piece := z.in.piece()
		if len(piece) == 0 && z.in.isOpen() && len(z.in.rest) > 0 {
			z.guessEncoding()
			continue
		}
		if len(piece) == 0 && !z.in.atEOF() {
			return z.finish(z.in.err)
		}
		// Where the text might have to move, only what is pending moves. A byte makes at most three.
		if cap(z.text)-len(z.text) < 3*len(piece) {
			z.discard()
		}
		z.text = z.in.decode(z.text, piece)
		z.token.store.Source = unsafeview.String(z.text)
		if z.lexer.Extend(z.in.ended()); z.lexer.Next() {
			return z.examine()
		}
	}
}

const extraSize = 2 * pieceSize

// discard lets go of all that the tokens so far stand for.
func (z *Tokenizer) discard() {
	if len(z.text) > 0 {
		z.token.discard(z.covered)
		z.text, z.covered = z.text[z.covered:len(z.text):len(z.text)], 0
		z.lexer.Restart()
	}
	// Decoded text fills blocks, so that it is seldom copied for lack of room.
	if s := &z.token.store; cap(s.Extra) < min(len(z.in.rest), extraSize/4) {
		s.Extra = make([]byte, 0, extraSize)
	}
}

// guessEncoding settles the encoding at the first byte that is not ASCII. A
// second tokenizer scouts the bytes ahead, as they are, for a meta element.
func (z *Tokenizer) guessEncoding() {
	z.in.fill(lookAhead + 1)
	ahead := z.in.upTo(lookAhead)
	if !z.awaitsMeta {
		z.in.guess(ahead, charset.None)
		return
	}
	z.discard()
	scout := newTokenizer(input{err: io.EOF}, nil)
	scout.forecast, scout.maxSize, scout.awaitsMeta = z.forecast.Clone(), HighestMaxTokenSize, true
	scout.in.places = &scout.token.places
	scout.acquire()
	scout.token.store.Source = unsafeview.String(z.text) + unsafeview.String(ahead)
	scout.lexer.Follow(&z.lexer)
	scout.lexer.Extend(true)
	for scout.awaitsMeta && scout.next() {
	}
	if scout.err == nil {
		scout.finish(errDone)
	}
	z.in.guess(ahead, scout.in.encoding)
}
