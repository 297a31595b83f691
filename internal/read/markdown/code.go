package markdown

import (
	"bytes"
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/css/style"
	"github.com/namu-html/namu/internal/dom/tree"
)

// codeBlock writes the current element's text between fences.
func (c *Converter) codeBlock() {
	c.walk.Skip()
	c.scratch = c.inner.AppendShown(c.scratch[:0], c.tree, c.walk.ID)
	code := c.scratch
	if len(bytes.TrimSpace(code)) == 0 {
		return
	}
	fence := bytes.Repeat([]byte("`"), max(longestBackticks(code)+1, 3))
	c.startBlock()
	c.out = append(append(append(c.out, fence...), c.language()...), '\n')
	for len(code) > 0 {
		// Markdown ends a line at CR too, and what follows must stay in its container.
		end := bytes.IndexAny(code, "\r\n")
		if end < 0 {
			end = len(code)
		}
		if end == 0 {
			c.blankLine(len(c.open))
		} else {
			c.startLine()
			c.endLine(code[:end])
		}
		code = bytes.TrimPrefix(bytes.TrimPrefix(code[end:], []byte("\r")), []byte("\n"))
	}
	c.startLine()
	c.endLine(fence)
}

func longestBackticks(code []byte) (longest int) {
	for {
		at := bytes.IndexByte(code, '`')
		if at < 0 {
			return longest
		}
		rest := bytes.TrimLeft(code[at:], "`")
		longest, code = max(longest, len(code)-at-len(rest)), rest
	}
}

// language returns the name that a highlighter's class gives to the current
// element's code. The class is on the code inside, the element or its wrappers.
func (c *Converter) language() string {
	t, id := c.tree, c.walk.ID
	if lang := languageOf(t, t.Child(id, tree.Element)); lang != "" {
		return lang
	}
	const wrappers = 2
	for range wrappers + 1 {
		if lang := languageOf(t, id); lang != "" {
			return lang
		}
		// A wrapper holds the code first, which also means that it is read only once.
		for before := t.Prev(id); before != 0; before = t.Prev(before) {
			if t.Node(before).Kind() == tree.Element || !style.IsBlank(t.Data(before)) {
				return ""
			}
		}
		if id = t.Node(id).Parent(); !t.Node(id).Is(name.Div) && !t.Node(id).Is(name.Pre) {
			break
		}
	}
	return ""
}

var languagePrefixes = [...]string{"language-", "lang-", "highlight-source-", "highlight-text-", "highlight-", "brush:"}

func languageOf(t *tree.Tree, id tree.ID) string {
	class, _ := t.Attr(id, name.Class)
	for word := range ascii.Fields(strings.Replace(class, "brush: ", "brush:", 1)) {
		for _, prefix := range languagePrefixes {
			lang, ok := strings.CutPrefix(strings.TrimSuffix(word, ";"), prefix)
			if ok && isLanguage(lang) {
				return lang
			}
		}
	}
	return ""
}

func isLanguage(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool {
		return r > 'z' || !ascii.IsAlphanumeric(byte(r)) && !strings.ContainsRune("+#._-", r)
	})
}

// closeCode puts backticks around the code that the run ends in.
func (c *Converter) closeCode() {
	c.span = 0
	code := c.line[c.plainFrom:]
	// At the start of a paragraph, this would make the link a definition.
	if c.linkOpen && bytes.Contains(code, []byte("]:")) {
		text := string(code)
		c.line = c.line[:c.plainFrom]
		c.escaped(text)
		return
	}
	if c.inCell && bytes.IndexByte(code, '|') >= 0 {
		c.line = append(c.line[:c.plainFrom], bytes.ReplaceAll(code, []byte("|"), []byte(`\|`))...)
	}
	fence := []byte("`")
	if longest := longestBackticks(c.line[c.plainFrom:]); longest > 0 {
		fence = append(bytes.Repeat(fence, longest+1), ' ')
	}
	c.line = slices.Insert(c.line, c.plainFrom, fence...)
	slices.Reverse(fence)
	c.markup(string(fence))
}
