package misread

import (
	"io"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/unsafeview"
)

// Scout watches a stream go by for what would be misread in it. A stream can have
// no stand-in, and is never seen whole, so the scout only finds reasons to refuse.
type Scout struct {
	io.Reader

	// Markup is template code with a tag inside, which the parser takes for the page's.
	Markup string
	// Block is template code that opens or closes a block.
	Block string
	// SelfClosed has the names of the tags such as <div/> that no end tag follows.
	SelfClosed map[string]bool

	window   []byte // the end of the previous read, and then the latest
	inScript bool   // at the window's start
}

// overlap is how much of a read is looked at again with the next, for what spans both.
const overlap = 4 << 10

func (s *Scout) Read(p []byte) (int, error) {
	n, err := s.Reader.Read(p)
	s.window = append(s.window, p[:n]...)
	text := unsafeview.String(s.window)
	kept := max(len(text)-overlap, 0)
	startsInScript := s.inScript
	for start, inScript := 0, s.inScript; start < len(text); inScript = !inScript {
		end := scriptEdge(text, start, inScript)
		if start <= kept {
			startsInScript = inScript
		}
		if !inScript {
			s.look(text, start, end)
		}
		start = end
	}
	s.window, s.inScript = s.window[:copy(s.window, s.window[kept:])], startsInScript
	return n, err
}

// scriptEdge returns where the script or the markup ends that goes on at an
// offset. It finds the end of a start tag, or the start of an end tag.
func scriptEdge(text string, from int, inScript bool) int {
	for i := from; ; {
		// Few words but "script" have these letters, so they are quicker to find than "<".
		next := strings.Index(text[i:], "cript")
		if next < 0 {
			return len(text)
		}
		i += next + len("cript")
		if before := text[from:i]; inScript && strings.HasSuffix(before, "</script") {
			return i
		} else if end := strings.IndexByte(text[i:min(i+overlap, len(text))], '>'); !inScript && end >= 0 && strings.HasSuffix(before, "<script") {
			return i + end + 1
		}
	}
}

// look goes through a part of the window that is outside scripts.
func (s *Scout) look(window string, start, end int) {
	text := window[start:end]
	for _, code := range FindCode(text) {
		source := text[code.Start:code.End]
		if s.Markup == "" && holdsStartTag(source[len("<?"):]) {
			s.Markup = strings.Clone(Quote(source))
		}
		if s.Block == "" && (source[1] == '%' && source[0] == '{' || nestingOf(source, nil) != nesting{}) {
			s.Block = strings.Clone(Quote(source))
		}
	}
	for done := 0; ; {
		i := strings.Index(text[done:], "/>")
		if i < 0 {
			return
		}
		tag := text[done : done+i]
		done += i + len("/>")
		// In <a href=x/> the slash belongs to the value.
		tag, last := tag[strings.LastIndexByte(tag, '<')+1:], tag[strings.LastIndexAny(tag, ascii.Spaces+`"'<`)+1:]
		word, _ := cutWord(tag)
		local, rest := name.Fixed(ascii.Lower(word)), ascii.SkipSpace(window[start+done:])
		if local == 0 || name.IsVoid(local) || strings.Contains(last, "=") || len(rest) < len("</")+len(word) || ascii.HasPrefixFold(rest, "</"+word) {
			continue
		}
		if s.SelfClosed == nil {
			s.SelfClosed = map[string]bool{}
		}
		s.SelfClosed[name.Spelling(local)] = true
	}
}

func holdsStartTag(code string) bool {
	for i := range len(code) {
		if code[i] == '<' && startsWithTag(code[i:]) {
			return true
		}
	}
	return false
}
