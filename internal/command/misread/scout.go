package misread

import (
	"io"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/rawtext"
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
	// SelfClosed has the names of the tags such as <div/>.
	SelfClosed map[string]bool

	window []byte // the end of the previous read, and then the latest
	closer string // what ends the script or comment that the window starts in, or ""
}

// overlap is how much of a read is looked at again with the next, for what spans both.
const overlap = 4 << 10

func (s *Scout) Read(p []byte) (int, error) {
	n, err := s.Reader.Read(p)
	s.window = append(s.window, p[:n]...)
	text := unsafeview.String(s.window)
	kept := max(len(text)-overlap, 0)
	if i := strings.LastIndexByte(text[:kept], '<'); i >= 0 && kept-i < overlap {
		kept = i // so that no tag is cut in two
	}
	closer, script, comment := s.closer, -1, -1
	for start := 0; start < len(text); {
		if start <= kept {
			s.closer = closer
		}
		if closer != "" {
			start, closer = indexFrom(text, start, closer), ""
			continue
		}
		if script < start {
			script = scriptTagEnd(text, start)
		}
		if comment < start {
			comment = indexFrom(text, start, "<!--")
		}
		end := min(script, comment)
		s.look(text, start, end)
		if end == script {
			start, closer, script = end, "</script", -1
		} else {
			start, closer = end+len("<!--"), "-->"
		}
	}
	s.window = s.window[:copy(s.window, s.window[kept:])]
	return n, err
}

func indexFrom(text string, from int, wanted string) int {
	if i := strings.Index(text[from:], wanted); i >= 0 {
		return from + i
	}
	return len(text)
}

// scriptTagEnd returns where the next start tag of a script ends, or the end of the text.
func scriptTagEnd(text string, from int) int {
	return min(indexFrom(text, indexFrom(text, from, "<script"), ">")+1, len(text))
}

// look goes through a part of the window that is outside scripts and comments.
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
		if local == 0 || name.IsVoid(local) || strings.Contains(last, "=") {
			continue
		}
		// An end tag right after a script's is its own. After a div's it may be the parent's.
		if rawtext.KindOf(local, false) != rawtext.Markup && (len(rest) < len("</")+len(word) || ascii.HasPrefixFold(rest, "</"+word)) {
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
