package xpath

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

type signature struct {
	result      valueType
	least, most int  // arguments. If the only one is left out, it is the context node
	takesNodes  bool // as its first argument
	uses        uses
}

// https://www.w3.org/TR/xpath-10/#corelib
var signatures = map[string]signature{
	"last":          {numberType, 0, 0, false, usesSize},
	"position":      {numberType, 0, 0, false, usesPosition},
	"count":         {numberType, 1, 1, true, 0},
	"id":            {nodesType, 1, 1, false, 0},
	"local-name":    {stringType, 0, 1, true, 0},
	"namespace-uri": {stringType, 0, 1, true, 0},
	"name":          {stringType, 0, 1, true, 0},

	"string":           {stringType, 0, 1, false, 0},
	"concat":           {stringType, 2, all, false, 0},
	"starts-with":      {booleanType, 2, 2, false, 0},
	"contains":         {booleanType, 2, 2, false, 0},
	"substring-before": {stringType, 2, 2, false, 0},
	"substring-after":  {stringType, 2, 2, false, 0},
	"substring":        {stringType, 2, 3, false, 0},
	"string-length":    {numberType, 0, 1, false, 0},
	"normalize-space":  {stringType, 0, 1, false, 0},
	"translate":        {stringType, 3, 3, false, 0},

	"boolean": {booleanType, 1, 1, false, 0},
	"not":     {booleanType, 1, 1, false, 0},
	"true":    {booleanType, 0, 0, false, 0},
	"false":   {booleanType, 0, 0, false, 0},
	"lang":    {booleanType, 1, 1, false, usesNode},

	"number":  {numberType, 0, 1, false, 0},
	"sum":     {numberType, 1, 1, true, 0},
	"floor":   {numberType, 1, 1, false, 0},
	"ceiling": {numberType, 1, 1, false, 0},
	"round":   {numberType, 1, 1, false, 0},

	// From XPath 2.0, those that scrapers miss most.
	"ends-with":   {booleanType, 2, 2, false, 0},
	"lower-case":  {stringType, 1, 1, false, 0},
	"upper-case":  {stringType, 1, 1, false, 0},
	"matches":     {booleanType, 2, 2, false, 0},
	"replace":     {stringType, 3, 3, false, 0},
	"string-join": {stringType, 2, 2, true, 0},
}

// newCall checks a call. An error continues a sentence that starts with the function.
func newCall(function string, args []*term) (*term, error) {
	f, ok := signatures[function]
	switch {
	case !ok:
		return nil, errors.New("is not a function")
	case len(args) < f.least:
		return nil, fmt.Errorf("has too few arguments: it needs %d", f.least)
	case len(args) > f.most:
		return nil, fmt.Errorf("has too many arguments: it takes %d", f.most)
	case len(args) == 0 && f.most == 1:
		args = []*term{contextTerm}
	case f.takesNodes && args[0].typ != nodesType:
		return nil, fmt.Errorf("needs nodes, not %s", typeNames[args[0].typ])
	case function == "matches" || function == "replace":
		if args[1].op != opLiteral {
			return nil, errors.New("needs its pattern in quotes")
		}
		if _, err := regexp.Compile(args[1].text); err != nil {
			return nil, fmt.Errorf("has a bad pattern: %w", err)
		}
	}
	t := newTerm(opCall, f.result, args...)
	t.text, t.uses = function, t.uses|f.uses
	return t, nil
}

func (c *compiler) booleanCall(t *term) booleanFunc {
	switch t.text {
	case "true", "false":
		value := t.text == "true"
		return func(*evaluation, context) bool { return value }
	case "boolean":
		return c.boolean(t.args[0])
	case "not":
		operand := c.boolean(t.args[0])
		return func(e *evaluation, c context) bool { return !operand(e, c) }
	case "contains":
		return apply2(c.string(t.args[0]), c.string(t.args[1]), strings.Contains)
	case "starts-with":
		return apply2(c.string(t.args[0]), c.string(t.args[1]), strings.HasPrefix)
	case "ends-with":
		return apply2(c.string(t.args[0]), c.string(t.args[1]), strings.HasSuffix)
	case "matches":
		return apply(c.string(t.args[0]), regexp.MustCompile(t.args[1].text).MatchString)
	}
	return c.lang(t.args[0])
}

func (c *compiler) numberCall(t *term) numberFunc {
	switch t.text {
	case "last":
		return func(_ *evaluation, c context) float64 { return float64(c.size) }
	case "position":
		return func(_ *evaluation, c context) float64 { return float64(c.position) }
	case "string-length":
		return apply(c.string(t.args[0]), func(s string) float64 { return float64(utf8.RuneCountInString(s)) })
	case "number":
		return c.number(t.args[0])
	case "floor":
		return apply(c.number(t.args[0]), math.Floor)
	case "ceiling":
		return apply(c.number(t.args[0]), math.Ceil)
	case "round":
		return apply(c.number(t.args[0]), round)
	}
	if t.text == "count" && t.args[0].op == opPath {
		return c.path(t.args[0]).count
	}
	nodes, counts := c.nodes(t.args[0]), t.text == "count"
	return func(e *evaluation, c context) (sum float64) {
		found := nodes(e, c, e.buffer(), all)
		defer e.free(found)
		if counts {
			return float64(len(found))
		}
		for _, n := range found {
			sum += parseNumber(e.stringValue(n))
		}
		return sum
	}
}

func (c *compiler) stringCall(t *term) stringFunc {
	switch t.text {
	case "name", "local-name", "namespace-uri":
		return c.nameCall(t)
	case "string-join":
		texts, separator := c.strings(t.args[0]), c.string(t.args[1])
		return func(e *evaluation, c context) string { return strings.Join(texts(e, c), separator(e, c)) }
	}
	text := c.string(t.args[0])
	switch t.text {
	case "concat":
		return concat(append([]stringFunc{text}, each(t.args[1:], c.string)...))
	case "substring-before":
		return apply2(text, c.string(t.args[1]), substringBefore)
	case "substring-after":
		return apply2(text, c.string(t.args[1]), substringAfter)
	case "substring":
		return substringCall(text, each(t.args[1:], c.number))
	case "normalize-space":
		return apply(text, normalizeSpace)
	case "lower-case":
		return apply(text, strings.ToLower)
	case "upper-case":
		return apply(text, strings.ToUpper)
	case "translate":
		if t.args[1].op == opLiteral && t.args[2].op == opLiteral {
			return apply(text, newTranslation(t.args[1].text, t.args[2].text).apply)
		}
		from, to := c.string(t.args[1]), c.string(t.args[2])
		return func(e *evaluation, c context) string { return newTranslation(from(e, c), to(e, c)).apply(text(e, c)) }
	case "replace":
		return apply2(text, apply(c.string(t.args[2]), goTemplate), regexp.MustCompile(t.args[1].text).ReplaceAllString)
	}
	return text
}

func concat(parts []stringFunc) stringFunc {
	return func(e *evaluation, c context) string {
		texts := make([]string, 0, 8)
		for _, part := range parts {
			texts = append(texts, part(e, c))
		}
		return strings.Join(texts, "")
	}
}

func substringCall(text stringFunc, numbers []numberFunc) stringFunc {
	return func(e *evaluation, c context) string {
		start, end := round(numbers[0](e, c)), math.Inf(1)
		if len(numbers) > 1 {
			end = start + round(numbers[1](e, c))
		}
		return substring(text(e, c), start, end)
	}
}

// strings compiles a term for the string value of each of its nodes.
func (c *compiler) strings(t *term) func(*evaluation, context) []string {
	nodes := c.nodes(t)
	return func(e *evaluation, c context) []string {
		found := nodes(e, c, e.buffer(), all)
		defer e.free(found)
		return e.stringValues(found)
	}
}

func (c *compiler) nameCall(t *term) stringFunc {
	first, wantsURI, wantsLocal := c.first(t.args[0]), t.text == "namespace-uri", t.text == "local-name"
	return func(e *evaluation, c context) string {
		switch n := first(e, c); {
		case n.isAttr() && wantsURI:
			return e.t.NamespaceURI(e.attr(n).NS)
		case n.isAttr() && wantsLocal:
			return e.t.LocalName(e.attr(n))
		case n.isAttr():
			return e.t.Names.String(e.attr(n).Name)
		case wantsURI:
			return e.t.NamespaceURI(e.nodes.At(n.id()).NS())
		default:
			return e.t.Name(n.id())
		}
	}
}

// declaredLanguage is ancestor-or-self::*[@xml:lang][1]/@xml:lang.
var declaredLanguage = func() *term {
	attr := stepTerm{axis: attributeAxis, test: newNameTest(nameTest, "xml:lang")}
	nearest := []*term{newPath(contextTerm, attr), {op: opNumber, typ: numberType, number: 1}}
	return newPath(contextTerm, stepTerm{ancestorOrSelfAxis, nodeTest{kind: wildcardTest}, nearest}, attr)
}()

func (c *compiler) lang(t *term) booleanFunc {
	declared, wanted := c.first(declaredLanguage), c.string(t)
	return func(e *evaluation, c context) bool {
		n, want := declared(e, c), wanted(e, c)
		have := e.stringValue(n)
		return n != 0 && ascii.HasPrefixFold(have, want) && (len(have) == len(want) || have[len(want)] == '-')
	}
}

// byID compiles id(t).
func (c *compiler) byID(t *term) nodesFunc {
	var lists func(*evaluation, context) []string
	if t.typ == nodesType {
		lists = c.strings(t)
	} else {
		lists = apply(c.string(t), func(list string) []string { return []string{list} })
	}
	return func(e *evaluation, c context, dst []node, _ int) []node {
		start := len(dst)
		for _, list := range lists(e, c) {
			for key := range strings.FieldsFuncSeq(list, func(r rune) bool { return strings.ContainsRune(spaces, r) }) {
				if id := e.elementByID(key); id != 0 {
					dst = append(dst, nodeOf(id))
				}
			}
		}
		return e.inTreeOrder(dst, start)
	}
}

func (e *evaluation) elementByID(key string) tree.ID {
	if e.ids == nil {
		e.ids = map[string]tree.ID{}
		for id := e.root(); id != 0; id = e.t.Following(id, 0) {
			if value, ok := e.t.Attr(id, name.IDAttr); ok && e.ids[value] == 0 {
				e.ids[value] = id
			}
		}
	}
	return e.ids[key]
}
