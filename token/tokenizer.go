package token

import (
	"errors"
	"io"
	"iter"
	"sync"
	"unicode/utf8"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser"
	"github.com/namu-html/namu/internal/parser/tokenizer"
	"github.com/namu-html/namu/internal/parser/treebuilder"
)

// Tokenizer reads the tokens of one input, on one goroutine.
type Tokenizer struct {
	token Token
	settings
	open func() // starts the input
	in   parser.Stream

	*scratch        // nil before the first token and after the last
	text     []byte // the store's Source, with room to grow
	covered  uint32 // how much of it the tokens so far stand for

	dropped    tokenizer.Token       // stands for source that makes no token
	afterwards func(*Tokenizer) bool // goes on after dropped, if that is the current token
}

// scratch is the memory that one tokenizer passes on to the next.
type scratch struct {
	// The builder builds nothing. It is here because tree construction decides
	// where raw text and CDATA sections start.
	builder treebuilder.Builder
	tree    tree.Tree
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// New returns a tokenizer that reads r as tokens are asked for.
func New(r io.Reader, opts ...Option) *Tokenizer {
	z := newTokenizer(opts)
	z.open = func() { z.in.Open(r, z.choice, &z.token.places) }
	return z
}

// FromBytes is [New] for a page in memory, which must not change before the
// last token. No token refers to b.
func FromBytes(b []byte, opts ...Option) *Tokenizer {
	z := newTokenizer(opts)
	z.open = func() { z.in.OpenBytes(b, z.choice, &z.token.places) }
	return z
}

// FromString is [New] for a page that is already text, so nothing in it or in
// the options changes the encoding. It does not copy s.
func FromString(s string, opts ...Option) *Tokenizer {
	z := newTokenizer(opts)
	z.open = func() { z.in.OpenText(s, &z.token.places) }
	return z
}

func newTokenizer(opts []Option) *Tokenizer {
	z := &Tokenizer{settings: settings{maxSize: DefaultMaxTokenSize, maxDepth: DefaultMaxDepth}}
	for _, opt := range opts {
		if opt != nil {
			opt(z)
		}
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
		if !errors.Is(z.err, errDone) {
			yield(nil, z.err)
		}
	}
}

// Encoding returns the standard's name for the encoding, such as "UTF-8". While
// all bytes so far are ASCII, it may still change.
func (z *Tokenizer) Encoding() string { return z.in.Reading().Encoding.String() }

// Doubt returns a reason to think that the input so far was read in the wrong
// encoding, or [namu.NoDoubt].
func (z *Tokenizer) Doubt() namu.Doubt { return namu.Doubt(z.in.Reading().Doubt) }

// EncodingDoubt describes the [Tokenizer.Doubt], or returns "" if there is none.
func (z *Tokenizer) EncodingDoubt() string {
	reading := z.in.Reading()
	return reading.DescribeDoubt()
}

// next moves to the next token. It does itself what nearly all tokens need.
// The builder rewrites tokens, so it gets each only after the caller has seen it.
func (z *Tokenizer) next() bool {
	if z.scratch == nil || z.afterwards != nil {
		return z.resume()
	}
	if z.builder.Take() && !z.heedBuilder() {
		return false
	}
	lexer := z.builder.Lexer()
	if !lexer.Next() {
		return z.refill()
	}
	t := &lexer.Token
	if t.Raw.Start != z.covered || t.Kind == tokenizer.EOF || int(t.Raw.End-t.Raw.Start) > z.maxSize {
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
		z.start()
		return z.refill()
	}
	goOn := z.afterwards
	z.afterwards, z.token.current = nil, &z.builder.Lexer().Token
	return goOn(z)
}

func (z *Tokenizer) start() {
	z.scratch = scratches.Get().(*scratch)
	z.tree.Reset(tree.Document)
	z.builder.Reset(&z.tree, &treebuilder.Options{Streamed: true, Scripting: z.choice.Scripting, Limits: treebuilder.Limits{Depth: z.maxDepth}})
	lexer := z.builder.Lexer()
	z.token.store, z.token.current, z.token.identifiers = &z.tree.Store, &lexer.Token, &lexer.Identifiers
	z.open()
	z.open, z.token.bom = nil, string(z.in.BOM())
}

// finish ends the tokens. A Token that was kept is an empty one from now on.
func (z *Tokenizer) finish(err error) bool {
	z.builder.Forget()
	// Callers may have kept strings, so only memory that holds no text is used again.
	s := &z.tree.Store
	s.Source, s.Extra, s.Names = "", s.Extra[len(s.Extra):], name.Pool{}
	if cap(s.Extra) > extraSize || cap(s.Attrs) > maxKeptAttrs {
		*s = tree.Store{}
	}
	scratches.Put(z.scratch)
	z.in.Close()
	z.err, z.scratch, z.text, z.dropped = err, nil, nil, tokenizer.Token{Kind: tokenizer.EOF}
	z.token.end(&z.dropped)
	return false
}

const (
	extraSize    = 2 * parser.PieceSize
	maxKeptAttrs = 1 << 14
)

// heedBuilder acts on what the latest token made the builder find, and reports
// whether to go on.
func (z *Tokenizer) heedBuilder() bool {
	pause := z.builder.TakePause()
	if pause.Err != nil {
		return z.finish(parser.Public[namu.LimitError](pause.Err))
	}
	if pause.Encoding != charset.None {
		z.in.Declare(pause.Encoding)
	}
	return true
}

// examine does the rare work for the lexer's token.
func (z *Tokenizer) examine() bool {
	switch t := &z.builder.Lexer().Token; {
	case t.Raw.Start != z.covered:
		return z.drop(t.Raw.Start, (*Tokenizer).examine)
	case t.Kind == tokenizer.EOF:
		return z.finish(errDone)
	case t.Kind != tokenizer.Text && int(t.Raw.End-t.Raw.Start) > z.maxSize:
		return z.refuse()
	default:
		z.covered = t.Raw.End
		return true
	}
}

// drop makes a token of the source that the lexer has skipped.
func (z *Tokenizer) drop(end uint32, afterwards func(*Tokenizer) bool) bool {
	z.dropped = tokenizer.Token{Kind: tokenizer.EOF, Raw: diag.Range{Start: z.covered, End: end}}
	z.token.current, z.covered, z.afterwards = &z.dropped, end, afterwards
	return true
}

func (z *Tokenizer) refuse() bool {
	return z.finish(&SizeError{Start: z.token.advance(z.covered), Max: z.maxSize})
}

// refill gives the lexer more text until it has a token.
func (z *Tokenizer) refill() bool {
	for lexer := z.builder.Lexer(); ; {
		if pending := uint32(lexer.Pending()); pending != z.covered {
			return z.drop(pending, (*Tokenizer).refill)
		}
		if len(z.text)-int(z.covered) > z.maxSize+tokenizer.MaxHeldText {
			return z.refuse()
		}
		piece := z.in.Next()
		if err := z.in.Err(); err != nil {
			return z.finish(err)
		}
		// Where the text might have to move, only what is pending moves. A byte makes at most three.
		if cap(z.text)-len(z.text) < 3*len(piece) && !z.discard(len(piece)) {
			return false
		}
		z.text = z.in.Decode(z.text, piece)
		z.token.extend(z.settledText(), piece, &z.in)
		z.builder.Extend(z.in.Ended(), z.in.Tentative())
		if lexer.Next() {
			return z.examine()
		}
	}
}

// settledText returns the text whose place in the input is known. In ISO-2022-JP
// an escape sequence may yet follow the last character, and belong to its token.
func (z *Tokenizer) settledText() string {
	text := unsafeview.String(z.text)
	if z.in.Verbatim() || z.in.Ended() || z.in.Reading().Encoding != charset.ISO2022JP {
		return text
	}
	_, size := utf8.DecodeLastRuneInString(text[len(z.token.store.Source):])
	return text[:len(text)-size]
}

// discard lets go of all that the tokens so far stand for, before size more
// bytes are read. It reports whether to go on.
func (z *Tokenizer) discard(size int) bool {
	if len(z.text) > 0 {
		z.builder.Discard(int(z.covered))
		z.token.discard(z.covered)
		z.text, z.covered = z.text[z.covered:len(z.text):len(z.text)], 0
	}
	// Decoded text fills blocks, so that it is seldom copied for lack of room.
	if s := z.token.store; cap(s.Extra) < min(size, extraSize/4) {
		s.Extra = make([]byte, 0, extraSize)
	}
	return z.heedBuilder()
}
