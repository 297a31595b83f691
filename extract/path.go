package extract

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
)

// path is a compiled SELECTOR@ATTRIBUTE.
type path struct {
	search search
	part   part
	attr   string
	fixed  name.ID // of attr, if it is a known name in lower case
}

// part is what a path reads from an element.
type part uint8

const (
	readerText part = iota
	attribute
	innerText
	textContent
	innerHTML
	outerHTML
	markdownText
)

// pseudoAttributes can stand where an attribute does.
var pseudoAttributes = [...]string{
	readerText: "text", innerText: "innerText", textContent: "textContent",
	innerHTML: "innerHTML", outerHTML: "outerHTML", markdownText: "markdown",
}

func compilePath(source string) (p path, err error) {
	css, after, hasAttr := cutOutside(source, '@')
	if hasAttr {
		if p.part, p.attr, err = parsePart(ascii.TrimSpace(after)); err != nil {
			return p, fmt.Errorf("%q %w", source, err)
		}
	}
	if p.attr == ascii.Lower(p.attr) {
		p.fixed = name.Fixed(p.attr)
	}
	p.search, err = compileSearch(css)
	return p, err
}

// parsePart reads what comes after the @. An error continues a sentence that starts with the path.
func parsePart(s string) (_ part, attr string, err error) {
	if i := slices.Index(pseudoAttributes[:], s); i >= 0 && s != "" {
		return part(i), "", nil
	}
	attr, explicit := s, strings.HasPrefix(s, "attr(") && strings.HasSuffix(s, ")")
	if explicit {
		attr = s[len("attr(") : len(s)-len(")")]
	}
	switch {
	case attr == "" || strings.ContainsAny(attr, ascii.Spaces+","):
		return 0, "", errors.New("must end in one attribute's name after the @")
	case !explicit && looksLikePseudoAttribute(attr):
		return 0, "", fmt.Errorf("ends in @%s, which is none of @text, @markdown, @innerText, @textContent, @innerHTML and @outerHTML; "+
			"for an attribute of that name write @attr(%[1]s)", attr)
	}
	return attribute, attr, nil
}

// looksLikePseudoAttribute reports whether a name is likelier a wrong guess at one than
// an attribute's. Read as an attribute, it would silently find nothing.
func looksLikePseudoAttribute(s string) bool {
	switch lower := ascii.Lower(s); {
	case strings.HasSuffix(s, "()"):
		return true
	case ascii.HasFieldFold("text txt markdown md html inner outer innertext outertext owntext plaintext textcontent innerhtml outerhtml", strings.NewReplacer("-", "", "_", "").Replace(s)):
		return true
	default: // camelCase is how the DOM writes properties
		return lower != s && !ascii.IsUpper(s[0]) && name.Fixed(lower) == 0 && !strings.ContainsAny(s, "-:")
	}
}

// cutOutside cuts at the first separator that is outside strings, brackets and escapes.
func cutOutside(source string, separator byte) (before, after string, found bool) {
	depth, quote := 0, byte(0)
	for i := 0; i < len(source); i++ {
		switch c := source[i]; {
		case c == '\\':
			i++
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '"', c == '\'':
			quote = c
		case c == '[', c == '(':
			depth++
		case c == ']', c == ')':
			depth--
		case c == separator && depth == 0:
			return source[:i], source[i+1:], true
		}
	}
	return source, "", false
}

// splitList splits at the commas that are outside strings, brackets and escapes.
func splitList(list string) (items []string) {
	for more := true; more; {
		var item string
		item, list, more = cutOutside(list, ',')
		items = append(items, item)
	}
	return items
}
