package misread

import (
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
)

// Code is a piece of a template's own language, with its delimiters.
type Code struct{ Start, End int }

// FindCode returns the template code in some text, in order. It knows the
// delimiters of Go, Handlebars and Vue ({{ }}), of Jinja, Django, Twig and Liquid
// ({% %} and {# #}), of ERB, EJS, JSP and ASP (<% %>), and of PHP (<? ?>).
//
// Pages and scripts hold the same characters by chance, so an opening delimiter
// counts only if what follows it could be code.
func FindCode(text string) []Code {
	f := finder{text: text}
	var found []Code
	// Each search is for the rarer byte of a delimiter, and goes on where it stopped.
	next := [...]int{f.opener('{', 0), f.opener('%', 0), f.opener('?', 0)}
	for {
		start := slices.Min(next[:])
		if start == len(text) {
			return found
		}
		from := start + 1
		if end := f.end(start); end > 0 {
			found, from = append(found, Code{start, end}), end
		}
		for i, c := range [...]byte{'{', '%', '?'} {
			if next[i] < from {
				next[i] = f.opener(c, from)
			}
		}
	}
}

type finder struct {
	text string
	// failed holds, by opening delimiter, how far a search for its end has gone in
	// vain. None starts before there, which keeps the work linear.
	failed map[string]int
}

// opener returns the offset of the next opening delimiter that has this byte, or the end.
func (f *finder) opener(c byte, from int) int {
	for {
		i := strings.IndexByte(f.text[from:], c)
		if i < 0 {
			return len(f.text)
		}
		i += from
		if c != '{' && i > from && f.text[i-1] == '<' {
			return i - 1
		}
		from = i + 1
		if c == '{' && from < len(f.text) && (f.text[from] == '{' || f.text[from] == '%' || f.text[from] == '#') {
			return i
		}
	}
}

// end returns where the code ends that starts at an offset, or 0 if it is none.
func (f *finder) end(start int) int {
	source := f.text[start:]
	opener := source[:2]
	if start < f.failed[opener] {
		return 0
	}
	var size int
	var ok bool
	switch inside := strings.TrimLeft(source[2:min(len(source), 8)], "-~ "); {
	case opener == "<?":
		size, ok = phpSize(source, start == 0 || f.text[start-1] == '\n')
	case strings.HasPrefix(source, "<%--"):
		size, ok = sizeUpTo(source, "--%>", "<%--")
	case opener == "<%":
		size, ok = sizeUpTo(source, "%>", "<%")
		ok = ok && !strings.Contains(source[:size], "</script")
	case opener == "{#":
		size, ok = sizeUpTo(source, "#}", "{#")
		ok = ok && !strings.Contains(source[:size], "</style")
	case opener == "{%":
		size, ok = expressionSize(source, "%}")
	case strings.HasPrefix(inside, "!--"):
		size, ok = sizeUpTo(source, "--}}", "{{!--")
	case strings.HasPrefix(inside, "/*"), strings.HasPrefix(source, "{{!"):
		size, ok = sizeUpTo(source, "}}", "{{")
	default:
		size, ok = expressionSize(source, "}}")
	}
	if ok {
		return start + size
	}
	if f.failed == nil {
		f.failed = map[string]int{}
	}
	f.failed[opener] = start + size
	return 0
}

// sizeUpTo measures code in which only the delimiters mean anything. Like the
// other measures, it returns how far it got if the code has no end.
func sizeUpTo(source, closer, opener string) (size int, ok bool) {
	for i := len("{{"); i < len(source); i++ {
		switch rest := source[i:]; {
		case rest[0] == closer[0] && strings.HasPrefix(rest, closer):
			return i + len(closer), true
		case rest[0] == opener[0] && strings.HasPrefix(rest, opener):
			return i, false
		}
	}
	return len(source), false
}

// expressionSize measures code between braces. Outside its strings it holds no tags.
func expressionSize(source, closer string) (size int, ok bool) {
	for i := len("{{"); i < len(source); i++ {
		switch rest := source[i:]; {
		case strings.HasPrefix(rest, closer):
			if strings.HasPrefix(source, "{{{") && strings.HasPrefix(rest, "}}}") {
				i++
			}
			return i + len(closer), true
		case strings.HasPrefix(rest, source[:2]), strings.HasPrefix(rest, "</"), strings.HasPrefix(rest, "-->"), startsWithTag(rest):
			return i, false
		case rest[0] == '"' || rest[0] == '\'' || rest[0] == '`':
			size, ended := stringSize(rest, rest[0] == '`')
			if !ended {
				return i + size, false
			}
			i += size - 1
		}
	}
	return len(source), false
}

// startsWithTag tells <b> and <a href= from the comparisons a<b and a<b && c.
func startsWithTag(source string) bool {
	if len(source) < 2 || source[0] != '<' || !ascii.IsAlpha(source[1]) {
		return false
	}
	_, rest := cutWord(source[1:])
	attr, rest := cutWord(ascii.SkipSpace(rest))
	return strings.HasPrefix(rest, ">") || attr != "" && strings.HasPrefix(rest, "=")
}

// stringSize measures a string with backslash escapes.
func stringSize(source string, spansLines bool) (size int, ok bool) {
	for i := 1; i < len(source); i++ {
		switch c := source[i]; {
		case c == '\\':
			i++
		case c == source[0]:
			return i + 1, true
		case c == '\n' && !spansLines:
			return i, false
		}
	}
	return len(source), false
}

// phpSize measures PHP, which "?>" ends unless it is in a string or a block comment.
func phpSize(source string, startsLine bool) (size int, ok bool) {
	long := ascii.HasPrefixFold(source, "<?php")
	if !long && !strings.HasPrefix(source, "<?=") && ascii.SpacePrefix(source[len("<?"):]) == 0 {
		return 0, false
	}
	for i := len("<?"); i < len(source); i++ {
		if strings.HasPrefix(source[i:], "?>") {
			return i + len("?>"), true
		}
		i += max(literalSize(source[i:])-1, 0)
	}
	// The last piece of a file needs no end. But a page may just mention PHP.
	return len(source), long && (startsLine || !strings.Contains(source, "</html") && !strings.Contains(source, "</script"))
}

// literalSize measures the string or comment that some PHP starts with, or returns 0.
func literalSize(source string) int {
	upTo := func(end string, from int) int {
		if i := strings.Index(source[from:], end); i >= 0 {
			return from + i + len(end)
		}
		return len(source)
	}
	switch {
	case source[0] == '"' || source[0] == '\'':
		size, _ := stringSize(source, true)
		return size
	case strings.HasPrefix(source, "/*"):
		return upTo("*/", len("/*"))
	case strings.HasPrefix(source, "//"), source[0] == '#':
		size := 1
		for size < len(source) && source[size] != '\n' && !strings.HasPrefix(source[size:], "?>") {
			size++
		}
		return size
	case strings.HasPrefix(source, "<<<"): // a here document, which its label ends
		if label, rest := cutWord(strings.TrimLeft(source[len("<<<"):], ` "'`)); label != "" {
			return upTo(label, len(source)-len(rest))
		}
	}
	return 0
}

// cutWord splits some text after the letters, digits and underscores that it starts with.
func cutWord(text string) (word, rest string) {
	size := 0
	for size < len(text) && (ascii.IsAlphanumeric(text[size]) || text[size] == '_') {
		size++
	}
	return text[:size], text[size:]
}
