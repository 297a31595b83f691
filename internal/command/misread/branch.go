package misread

import (
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
)

// branches numbers the parts of a template that are shown or repeated as one:
// the two sides of an if, the body of a loop. It returns the number of the part
// that follows each piece of code. The part outside all blocks is 0.
func branches(text string, codes []Code) []int {
	// In Jinja and its kin any word can start a block, which "end" and that word closes.
	ended := map[string]bool{}
	for _, code := range codes {
		if source := text[code.Start:code.End]; strings.HasPrefix(source, "{%") {
			word, _ := cutWord(statement(source))
			if block, ok := strings.CutPrefix(word, "end"); ok {
				ended[block] = true
			}
		}
	}
	after, open, count := make([]int, len(codes)), []int{0}, 0
	for i, code := range codes {
		n := nestingOf(text[code.Start:code.End], ended)
		open = open[:max(len(open)-n.closes, 1)]
		for range n.opens {
			count++
			open = append(open, count)
		}
		after[i] = open[len(open)-1]
	}
	return after
}

// statement returns code without its delimiters and the marks that trim white space.
func statement(source string) string {
	source = source[len("<%"):]
	for _, closer := range [...]string{"}}", "%}", "%>", "?>"} {
		if rest, ok := strings.CutSuffix(source, closer); ok {
			source = rest
			break
		}
	}
	return strings.Trim(source, ascii.Spaces+"-+~=_")
}

// nesting is how many blocks a piece of code closes, and how many it then opens.
type nesting struct{ closes, opens int }

func (n *nesting) open() { n.opens++ }

func (n *nesting) close() {
	if n.opens > 0 {
		n.opens--
	} else {
		n.closes++
	}
}

// reopen is for else and its kin.
func (n *nesting) reopen() {
	n.close()
	n.open()
}

func nestingOf(source string, ended map[string]bool) (n nesting) {
	inside := statement(source)
	switch {
	case strings.HasPrefix(source, "{{"):
		n.action(inside)
	case strings.HasPrefix(source, "{%"):
		n.tag(inside, ended)
	case strings.HasPrefix(source, "<?"):
		n.php(inside)
	case strings.HasPrefix(source, "{#"), strings.HasPrefix(source, "<%--"), strings.HasPrefix(source, "<%#"):
	default:
		n.lines(inside)
	}
	return n
}

// action is for Go and Handlebars.
func (n *nesting) action(inside string) {
	switch word, rest := cutWord(inside); {
	case inside == "end", strings.HasPrefix(inside, "/") && !strings.HasPrefix(inside, "/*"):
		n.close()
	case word == "else", inside == "^":
		n.reopen()
	case strings.HasPrefix(inside, "#"), strings.HasPrefix(inside, "^"),
		rest != "" && (word == "if" || word == "range" || word == "with" || word == "block" || word == "define"):
		n.open()
	}
}

// tag is for Jinja and its kin.
func (n *nesting) tag(inside string, ended map[string]bool) {
	switch word, _ := cutWord(inside); {
	case strings.HasPrefix(word, "end"):
		n.close()
	case word == "else", word == "elif", word == "elsif", word == "elseif", word == "empty", word == "when":
		n.reopen()
	case ended[word] && (word != "set" || !strings.Contains(inside, "=")):
		n.open()
	}
}

// lines is for what stands between <% and %>: Ruby, Visual Basic, Java or JavaScript.
func (n *nesting) lines(code string) {
	start := 0
	for i := 0; i < len(code); i++ {
		if code[i] == '\n' || code[i] == ';' {
			n.keyword(ascii.TrimSpace(code[start:i]))
			start = i + 1
		} else {
			i += n.brace(code[i:])
		}
	}
	n.keyword(ascii.TrimSpace(code[start:]))
}

// keyword counts the blocks of a line in a language that has words for them.
func (n *nesting) keyword(line string) {
	if strings.HasSuffix(line, "{") {
		return
	}
	word, _ := cutWord(line)
	switch lower := ascii.Lower(word); {
	case lower == "end", word == "Next", word == "Loop", word == "Wend":
		n.close()
	case lower == "else", lower == "elsif", lower == "elseif", word == "when", word == "rescue", word == "ensure":
		n.reopen()
	case strings.HasSuffix(line, " end"), strings.HasSuffix(line, "}"):
	case lower == "if", lower == "while", lower == "for", lower == "do", word == "unless", word == "case", word == "until", word == "begin",
		strings.HasSuffix(line, " do"), strings.HasSuffix(line, "|") && strings.Contains(line, " do |"):
		n.open()
	}
}

// brace counts a brace that some code starts with. It returns how many more
// bytes belong to a string or a comment that starts there.
func (n *nesting) brace(code string) (skipped int) {
	switch code[0] {
	case '{':
		n.open()
	case '}':
		n.close()
	}
	return max(literalSize(code)-1, 0)
}

// php counts braces, and blocks of the form "if (x): … endif".
func (n *nesting) php(code string) {
	keyword, depth := "", 0 // the statement whose condition is being read
	for i := 0; i < len(code); i++ {
		word, _ := cutWord(code[i:])
		switch c := code[i]; {
		case word == "endif", word == "endfor", word == "endforeach", word == "endwhile", word == "endswitch":
			n.close()
		case depth == 0 && word == "if" && keyword == "else":
		case depth == 0 && word != "":
			keyword = word
		case word != "":
		case c == '(':
			depth++
		case c == ')':
			depth = max(depth-1, 0)
		case depth == 0 && c == ':' && (keyword == "else" || keyword == "elseif"):
			n.reopen()
		case depth == 0 && c == ':' && (keyword == "if" || keyword == "for" || keyword == "foreach" || keyword == "while" || keyword == "switch"):
			n.open()
		default:
			i += n.brace(code[i:])
		}
		i += max(len(word)-1, 0)
	}
}
