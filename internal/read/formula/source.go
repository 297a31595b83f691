package formula

import (
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// delimiters are what authors put around TeX, in the order in which to try them.
var delimiters = [...]struct {
	open, close string
	display     bool
}{{"$$", "$$", true}, {`\[`, `\]`, true}, {`\(`, `\)`, false}, {"$", "$", false}}

// undelimit returns TeX without the delimiters around it, if it has any.
func undelimit(s string) (source string, display bool) {
	s = ascii.TrimSpace(s)
	for _, d := range delimiters {
		if rest, ok := strings.CutPrefix(s, d.open); ok && strings.HasSuffix(rest, d.close) {
			return strings.TrimSuffix(rest, d.close), d.display
		}
	}
	return s, false
}

// tidy puts TeX on one line. It drops comments, which would swallow the rest of
// that line, and the style that MediaWiki wraps around every formula.
func tidy(source string) string {
	if strings.Contains(source, "%") {
		var kept strings.Builder
		for line := range strings.Lines(source) {
			kept.WriteString(withoutComment(line))
		}
		source = kept.String()
	}
	source = ascii.Collapse(source)
	for _, wrapper := range [...]string{`{\displaystyle `, `{\textstyle `} {
		if inner, ok := strings.CutPrefix(source, wrapper); ok && groupEnd(inner) == len(inner)-1 && inner != "" {
			source = ascii.TrimSpace(inner[:len(inner)-1])
		}
	}
	// What is left of a control space at the end would escape the delimiter.
	if slashes := len(source) - len(strings.TrimRight(source, `\`)); slashes%2 == 1 {
		return ascii.TrimSpace(source[:len(source)-1])
	}
	return source
}

// withoutComment leaves a percent sign on the last line alone: nothing is
// swallowed there, and its author may have meant it.
func withoutComment(line string) string {
	if strings.HasSuffix(line, "\n") {
		for i := 0; i < len(line); i++ {
			switch line[i] {
			case '\\':
				i++
			case '%':
				return line[:i] + " "
			}
		}
	}
	return line
}

// groupEnd returns the index of the brace that closes the group which s lies in, or -1.
func groupEnd(s string) int {
	for i, depth := 0, 0; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case '{':
			depth++
		case '}':
			if depth--; depth < 0 {
				return i
			}
		}
	}
	return -1
}

// Notation tells which TeX in a page's running text its scripts would draw.
type Notation uint8

// The notations.
const (
	NoTeX       Notation = iota
	Brackets             // \(…\), \[…\], $$…$$ and \begin…\end
	WithDollars          // also $…$
)

// NotationOf looks at the scripts of a page for MathJax and KaTeX.
func NotationOf(t *tree.Tree) Notation {
	// A longer script is a bundle, which is not worth searching.
	const longestSetup = 2000
	notation := NoTeX
	for _, id := range scriptsOf(t, make([]tree.ID, 0, 64)) {
		if src, ok := t.Attr(id, name.Src); ok {
			if strings.Contains(src, "athjax") || strings.Contains(src, "athJax") || strings.Contains(src, "auto-render") {
				notation = Brackets
			}
		} else if code := t.Data(t.Node(id).First()); len(code) <= longestSetup && strings.Contains(code, "Math") &&
			(strings.Contains(code, "MathJax") || strings.Contains(code, "renderMathInElement")) {
			if strings.Contains(code, `'$'`) || strings.Contains(code, `"$"`) {
				return WithDollars
			}
			notation = Brackets
		}
	}
	return notation
}

// scriptsOf appends the scripts of a page. Every page is searched, so it takes
// the quickest way through one that is as it was parsed.
func scriptsOf(t *tree.Tree, scripts []tree.ID) []tree.ID {
	end, sorted := t.Extent(tree.Root)
	if !sorted {
		return slices.Collect(t.Named(tree.Root, name.Script))
	}
	nodes := t.Nodes().Range(0, end)
	for id := range nodes {
		if nodes[id].Name() == name.Script {
			scripts = append(scripts, tree.ID(id))
		}
	}
	return scripts
}

// Scanner cuts the formulas out of one text.
type Scanner struct {
	Notation Notation
	Rest     string

	unclosed [len(delimiters) + 1]bool // so that no search for an end fails twice
}

// Next returns the next formula and the text before it. If there is none, the
// text is all the rest.
func (s *Scanner) Next() (before string, f Formula, found bool) {
	text := s.Rest
	for at := 0; at < len(text); at++ {
		if text[at] != '\\' && text[at] != '$' {
			continue
		}
		if f, size := s.formulaAt(text[at:]); size > 0 {
			s.Rest = text[at+size:]
			return text[:at], f, true
		}
		if text[at] == '\\' {
			at++
		}
	}
	s.Rest = ""
	return text, f, false
}

func (s *Scanner) formulaAt(text string) (_ Formula, size int) {
	if unclosed := &s.unclosed[len(delimiters)]; strings.HasPrefix(text, `\begin{`) && !*unclosed {
		if end := strings.IndexByte(text, '}'); end > 0 {
			closer := `\end` + text[len(`\begin`):end+1]
			if at := strings.Index(text, closer); at > 0 {
				return Formula{source: text[:at+len(closer)], Display: true}, at + len(closer)
			}
		}
		*unclosed = true
	}
	for i, d := range delimiters {
		rest, ok := strings.CutPrefix(text, d.open)
		if !ok || s.unclosed[i] || d.open == "$" && s.Notation != WithDollars {
			continue
		}
		end := strings.Index(rest, d.close)
		s.unclosed[i] = end < 0
		// In "$5 or $6" the second sign closes nothing.
		if end <= 0 || d.open == "$" && end+1 < len(rest) && ascii.IsDigit(rest[end+1]) {
			break
		}
		return Formula{source: rest[:end], Display: d.display}, len(d.open) + end + len(d.close)
	}
	return Formula{}, 0
}
