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
		closes, opens := nesting(text[code.Start:code.End], ended)
		open = open[:max(len(open)-closes, 1)]
		for range opens {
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

// nesting returns how many blocks a piece of code closes, and how many it then opens.
func nesting(source string, ended map[string]bool) (closes, opens int) {
	inside := statement(source)
	word, rest := cutWord(inside)
	switch source[:2] {
	case "{{":
		return actionNesting(inside, word, rest)
	case "{%":
		switch {
		case strings.HasPrefix(word, "end"):
			return 1, 0
		case word == "else", word == "elif", word == "elsif", word == "elseif", word == "empty", word == "when":
			return 1, 1
		case ended[word]:
			return 0, 1
		}
	case "<%":
		if strings.HasPrefix(source, "<%--") || strings.HasPrefix(source, "<%#") {
			return 0, 0
		}
		if closes, opens = braceNesting(inside); closes+opens == 0 {
			return keywordNesting(inside, word, rest)
		}
	case "<?":
		return phpNesting(strings.TrimPrefix(inside, "php"))
	}
	return closes, opens
}

// actionNesting is for Go and Handlebars.
func actionNesting(inside, word, rest string) (closes, opens int) {
	switch {
	case inside == "end", strings.HasPrefix(inside, "/") && !strings.HasPrefix(inside, "/*"):
		return 1, 0
	case word == "else", inside == "^":
		return 1, 1
	case strings.HasPrefix(inside, "#"), strings.HasPrefix(inside, "^"):
		return 0, 1
	case rest != "" && (word == "if" || word == "range" || word == "with" || word == "block" || word == "define"):
		return 0, 1
	}
	return 0, 0
}

// keywordNesting is for Ruby and Visual Basic.
func keywordNesting(inside, word, rest string) (closes, opens int) {
	switch ascii.Lower(word) {
	case "end", "next", "loop", "wend":
		if next, _ := cutWord(ascii.SkipSpace(rest)); word != "next" || next != "if" && next != "unless" {
			return 1, 0
		}
	case "else", "elsif", "elseif", "when", "rescue", "ensure":
		return 1, 1
	case "if", "unless", "case", "while", "until", "for", "begin", "do":
		if !strings.HasSuffix(inside, " end") && !strings.HasSuffix(inside, "}") {
			return 0, 1
		}
	}
	if strings.HasSuffix(inside, " do") || strings.HasSuffix(inside, "|") && strings.Contains(inside, " do |") {
		return 0, 1
	}
	return 0, 0
}

// braceNesting is for PHP, Java and JavaScript.
func braceNesting(inside string) (closes, opens int) {
	for i := 0; i < len(inside); i++ {
		switch c := inside[i]; {
		case c == '{':
			opens++
		case c == '}' && opens > 0:
			opens--
		case c == '}':
			closes++
		default:
			i += max(literalSize(inside[i:])-1, 0)
		}
	}
	return closes, opens
}

// phpNesting adds the other way to write blocks: if (x): … endif.
func phpNesting(inside string) (closes, opens int) {
	closes, opens = braceNesting(inside)
	for _, end := range [...]string{"endif", "endfor", "endwhile", "endswitch"} {
		closes += strings.Count(inside, end)
	}
	if !strings.HasSuffix(inside, ":") {
		return closes, opens
	}
	switch word, _ := cutWord(ascii.SkipSpace(inside[strings.LastIndexByte(inside, ';')+1:])); word {
	case "else", "elseif", "case", "default":
		closes++
	}
	return closes, opens + 1
}
