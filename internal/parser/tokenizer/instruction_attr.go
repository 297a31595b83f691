package tokenizer

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/entity"
)

const xmlSpaces = " \t\r\n"

// InstructionAttr returns the value of an attribute in the data of a processing
// instruction, or "". The syntax is XML's, and malformed data has no attributes at all.
//
// https://www.w3.org/TR/xml-stylesheet/#pseudo-attributes
func InstructionAttr(data, wanted string) (value string) {
	keys := make([]string, 0, 4)
	data = strings.Trim(data, xmlSpaces)
	for data != "" {
		key, rest, _ := strings.Cut(data, "=")
		key, rest = strings.TrimRight(key, xmlSpaces), strings.TrimLeft(rest, xmlSpaces)
		if !isXMLName(key) || rest == "" || rest[0] != '"' && rest[0] != '\'' {
			return ""
		}
		quoted, after, closed := strings.Cut(rest[1:], rest[:1])
		text, valid := xmlValue(quoted)
		data = strings.TrimLeft(after, xmlSpaces)
		if !closed || !valid || data != "" && len(data) == len(after) {
			return ""
		}
		keys = append(keys, key)
		if key == wanted {
			value = text
		}
	}
	slices.Sort(keys)
	distinct := slices.Compact(keys)
	if len(distinct) < len(keys) {
		return ""
	}
	return value
}

// xmlValue decodes numeric references and XML's five named ones.
func xmlValue(quoted string) (text string, valid bool) {
	if !strings.ContainsAny(quoted, "&<") {
		return quoted, true
	}
	var decoded []byte
	for {
		plain, rest, more := strings.Cut(quoted, "&")
		decoded = append(decoded, plain...)
		if !more || strings.Contains(plain, "<") {
			return string(decoded), !strings.Contains(plain, "<")
		}
		reference, after, ended := strings.Cut(rest, ";")
		r, known := xmlReference(reference)
		if !ended || !known {
			return "", false
		}
		decoded, quoted = utf8.AppendRune(decoded, r), after
	}
}

func xmlReference(reference string) (r rune, known bool) {
	digits, numeric := strings.CutPrefix(reference, "#")
	if !numeric {
		text, _ := entity.Match(reference + ";")
		r, _ = utf8.DecodeRuneInString(text)
		return r, slices.Contains([]string{"amp", "lt", "gt", "quot", "apos"}, reference)
	}
	base := 10
	if strings.HasPrefix(digits, "x") {
		digits, base = digits[1:], 16
	}
	number, err := strconv.ParseUint(digits, base, 21)
	r = rune(number)
	return r, err == nil && utf8.ValidRune(r) && r != 0xFFFE && r != 0xFFFF && (r >= ' ' || strings.ContainsRune(xmlSpaces, r))
}

// https://www.w3.org/TR/xml/#NT-Name
var (
	xmlNameStarts = [][2]rune{
		{'a', 'z'}, {'A', 'Z'}, {':', ':'}, {'_', '_'}, {0xC0, 0xD6}, {0xD8, 0xF6}, {0xF8, 0x2FF}, {0x370, 0x37D},
		{0x37F, 0x1FFF}, {0x200C, 0x200D}, {0x2070, 0x218F}, {0x2C00, 0x2FEF}, {0x3001, 0xD7FF}, {0xF900, 0xFDCF},
		{0xFDF0, unicode.ReplacementChar}, {0x10000, 0xEFFFF},
	}
	xmlNameOthers = [][2]rune{{'0', '9'}, {'-', '.'}, {0xB7, 0xB7}, {0x300, 0x36F}, {0x203F, 0x2040}}
)

func isXMLName(s string) bool {
	for i, r := range s {
		holds := func(bounds [2]rune) bool { return bounds[0] <= r && r <= bounds[1] }
		if !slices.ContainsFunc(xmlNameStarts, holds) && (i == 0 || !slices.ContainsFunc(xmlNameOthers, holds)) {
			return false
		}
	}
	return s != ""
}
