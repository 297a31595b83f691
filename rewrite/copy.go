package rewrite

import (
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/css/selector"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/parser"
	"github.com/namu-html/namu/internal/parser/tokenizer"
	"github.com/namu-html/namu/internal/parser/treebuilder"
)

// ErrEncoding is the error for a page whose encoding does not keep markup in ASCII.
var ErrEncoding = errors.New("a stream in this encoding cannot be rewritten; convert it to UTF-8, or edit a parsed document")

// session is the copying of one page. It is the Watcher of the page's builder.
type session struct {
	feed
	progress

	// The rest keeps its memory from page to page.
	out         output
	check       checker
	matcher     *selector.StreamMatcher
	matcherOf   *Rewriter
	frames      []frame      // by slot
	formats     []formatting // by entry
	steps       []step
	side        sideLexer
	tag         Tag
	strings     arena
	patchBuffer []byte
}

// progress is all that a session forgets after a page.
type progress struct {
	rewriter *Rewriter
	settings
	in       parser.Stream
	encoding charset.Encoding
	token    *tokenizer.Token // the current one
	cutOffAt uint32           // where a tag starts that the input ends in, or else its end

	stepsToken                    int64 // the token that steps are for
	preTagEnd                     int64 // of the latest element that drops a first newline
	formatBytes                   int   // held for active formatting elements
	clonedBytes                   int64
	sectionTags                   [2][]string // the start tags of html and of body
	closedHead                    frame
	reopenedHead                  slot
	addedAtEnd                    bool     // an edit has written something for the end of the input
	cutAt, fosteredEnd            int64    // the latest edit, and the end of the latest text that left a table
	changedSubtree                [2]int64 // where the latest starts and ends in the input
	isBodyResumed                 bool     // content has followed </body>
	inBody                        bool
	tail                          []byte // see setTailAside
	tailOwes                      seam   // what was open where the tail starts
	noscript                      noscriptState
	text                          textRun
	subtree                       subtreeRun
	sawMarker, sawSelectedcontent bool
	urls                          urlState
	pieces                        map[pieceKey]piece

	cursor        diag.Cursor // at the start of the buffer
	latestCursor  diag.Cursor // the one last asked for, which is at latestAt
	latestAt      int
	repairs       *RepairError
	reportedToken int64
}

var sessions = sync.Pool{New: func() any { return new(session) }}

// Copy reads a page from src and writes it to dst with the rules applied. It
// writes after each read, all that it need not hold back.
//
// After any error but a [*RepairError], dst has only a start of the page.
func (r *Rewriter) Copy(dst io.Writer, src io.Reader, opts ...Option) error {
	if r == nil || r.selectors == nil {
		return errors.New("a Rewriter must come from New")
	}
	s := sessions.Get().(*session)
	err := s.copy(r, dst, src, opts)
	// After a handler's panic the session is in no state to be used again.
	s.forget()
	sessions.Put(s)
	return parser.Public[namu.LimitError](err)
}

func (s *session) copy(r *Rewriter, dst io.Writer, src io.Reader, opts []Option) error {
	if err := s.apply(opts); err != nil {
		return err
	}
	s.in.Open(src, s.choice, nil)
	defer s.in.Close()
	s.begin(r, dst)
	for ended := false; !ended && s.err == nil; {
		ended = s.read()
	}
	if reading := s.in.Reading(); s.onDoubt != nil && reading.Doubt != charset.NoDoubt {
		s.onDoubt(namu.Doubt(reading.Doubt), reading.DescribeDoubt())
	}
	if s.err == nil && s.repairs != nil {
		return s.repairs
	}
	return s.err
}

func (s *session) begin(r *Rewriter, dst io.Writer) {
	s.rewriter, s.token = r, &s.builder.Lexer().Token
	s.start(s.builderOptions(s))
	if s.matcherOf == r {
		s.matcher.Reset(&s.tree)
	} else {
		s.matcher, s.matcherOf = r.selectors.NewMatcher(&s.tree), r
	}
	s.frames = append(s.frames[:0], frame{scope: r.everywhere})
	s.out.reset(dst, s.in.BOM())
	s.discarded = s.out.size()
	s.tag.s, s.tag.isValid = s, false
}

func (s *session) builderOptions(w treebuilder.Watcher) *treebuilder.Options {
	return &treebuilder.Options{
		Streamed: true, Watcher: w, Unread: s.rewriter.unread,
		Scripting: s.choice.Scripting, Limits: treebuilder.Limits{Depth: s.maxDepth},
	}
}

func (s *session) forget() {
	s.feed.forget()
	s.check.forget()
	s.out.reset(nil, nil)
	clear(s.frames)
	if s.formatBytes > maxKept || 64*max(len(s.frames), len(s.formats)) > maxKept {
		s.frames, s.formats, s.matcher, s.matcherOf = nil, nil, nil, nil
	}
	for i := range s.formats {
		s.formats[i].tag = s.formats[i].tag[:0]
	}
	s.progress, s.steps = progress{}, s.steps[:0]
	s.side.forget()
}

// fail ends the copy, unless err is nil. The first error counts.
func (s *session) fail(err error) {
	if err != nil && s.err == nil {
		s.err = err
		s.builder.Stop(err)
	}
}

func (s *session) exceed(limit treebuilder.Limit, maximum int) {
	s.fail(&treebuilder.LimitError{Limit: limit, Max: maximum})
}

// read rewrites one piece of the input, and reports whether that was the last.
func (s *session) read() (ended bool) {
	piece := s.in.Next()
	s.fail(s.in.Err())
	s.followEncoding()
	if s.err != nil {
		return true
	}
	if s.isWorthDiscarding() {
		s.makeRoom()
	}
	s.add(piece)
	s.in.Pass(piece)
	s.build(false)
	s.fail(s.matcher.Err())
	if len(s.buffer)-s.pending() > s.maxToken+tokenizer.MaxHeldText {
		s.exceed(treebuilder.TokenLimit, s.maxToken)
	}
	ended = s.in.Ended()
	if ended && s.err == nil {
		s.finish()
	} else {
		s.pass(uint32(s.pending()))
	}
	s.flush(ended)
	return ended
}

func (s *session) followEncoding() {
	s.encoding = s.in.Encoding()
	hasRules := len(s.rewriter.handlers) > 0 || s.rewriter.everywhere != nil
	if hasRules && (s.encoding.IsUTF16() || s.encoding == charset.ISO2022JP || s.encoding == charset.Replacement) {
		s.fail(fmt.Errorf("the page is in %v: %w", s.encoding, ErrEncoding))
	}
}

// build runs the builder over all that has been read.
func (s *session) build(ended bool) {
	s.builder.Extend(ended, s.in.Tentative())
	for s.err == nil {
		var pause treebuilder.Pause
		// Until the body has begun, each token is looked at first.
		if s.inBody && !s.noscript.defers() {
			pause = s.builder.Run()
			if !pause.Due() {
				return
			}
		} else if s.builder.Lexer().Next() {
			s.watchNoscript()
			s.builder.Take()
			pause = s.builder.TakePause()
		} else {
			return
		}
		s.fail(pause.Err)
		if pause.Encoding != charset.None {
			s.in.Declare(pause.Encoding)
			s.followEncoding()
		}
		if pause.Done {
			return
		}
	}
}

// finish handles the end of the input.
func (s *session) finish() {
	// What is added at the end must not become part of a tag or a comment that was
	// cut off, so it goes before that.
	state := s.builder.Lexer().State()
	isInTag := tokenizer.TagName <= state && state <= tokenizer.SelfClosingStartTag
	s.cutOffAt = uint32(len(s.buffer))
	if isInTag || state >= tokenizer.MarkupDeclarationOpen {
		s.cutOffAt = uint32(s.pending())
	}
	s.pass(uint32(s.pending()))
	s.build(true)
	s.endText()
	if s.addedAtEnd && (state >= tokenizer.Plaintext || state == tokenizer.ScriptDataDoubleEscaped || state == tokenizer.EndTagOpen) {
		s.report("the page ends inside a tag, a comment, or text that no tag can end")
	}
	s.pass(uint32(len(s.buffer)))
	s.out.settle("")
}

// makeRoom lets go of the input so far.
func (s *session) makeRoom() {
	// Copying a deep stack for each piece would cost more than checking all along.
	const deep = 1000
	if len(s.frames) > deep || len(s.formats) > deep {
		s.startChecker(uint32(s.pending()))
	}
	s.position(s.offsetOf(uint32(s.pending())))
	s.cursor, s.latestAt = s.latestCursor, 0
	s.discard()
	s.out.copied = 0
	if !s.check.active {
		s.check.save(&s.feed, s.frames)
	}
}

// flush writes all the output that nothing holds back.
func (s *session) flush(ended bool) {
	s.checkHeldSizes()
	if s.err != nil {
		return
	}
	ready := s.out.ready(ended, s.heldFrom())
	s.verify(ready, ended)
	if s.err == nil {
		s.fail(s.out.flush(len(ready)))
	}
}

// heldFrom returns the offset in the output from which it may still change.
func (s *session) heldFrom() int64 {
	from := s.out.tail
	if s.text.active {
		from = min(from, s.text.start)
	}
	if s.subtree.active {
		from = min(from, s.subtree.start)
	}
	return from
}

func (s *session) checkHeldSizes() {
	switch size := s.out.size(); {
	case s.subtree.active && size-s.subtree.start > int64(s.maxSubtree):
		s.exceed(treebuilder.SubtreeLimit, s.maxSubtree)
	case s.text.active && size-s.text.start > int64(s.maxToken), size-s.out.tail > int64(s.maxToken):
		s.exceed(treebuilder.TokenLimit, s.maxToken)
	}
}

// position returns the place of an offset of the input. For one that was already
// let go of, the line and column are those of the oldest byte that was not.
func (s *session) position(offset int64) namu.Position {
	at := int(min(max(offset-s.discarded, 0), int64(len(s.buffer))))
	if at < s.latestAt {
		s.latestCursor, s.latestAt = s.cursor, 0
	}
	s.latestCursor.Advance(s.tree.Source[s.latestAt:at])
	s.latestAt = at
	return namu.Position{Offset: int(offset), Line: s.latestCursor.Line + 1, Column: s.latestCursor.Column + 1}
}

// tokenID tells the current token from all others.
func (s *session) tokenID() int64 {
	if s.token.Kind == tokenizer.EOF {
		return -1
	}
	return s.offsetOf(s.token.Raw.End)
}

// here returns where the current token starts, which is where edits take effect.
func (s *session) here() uint32 {
	if s.token.Kind == tokenizer.EOF {
		return s.cutOffAt
	}
	return s.token.Raw.Start
}
