package charset

import (
	"math/bits"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/unsafeview"
)

// FromContentType returns the encoding that an HTTP Content-Type header names,
// or None. Unlike package mime, and like a browser, it passes over malformed
// and repeated parameters, and reads repeated headers joined by commas.
//
// https://fetch.spec.whatwg.org/#concept-header-extract-mime-type
func FromContentType(header string) Encoding {
	var mediaType string
	var result Encoding
	for header != "" {
		var value string
		value, header = cutUnquoted(header, ',')
		next, parameters, _ := strings.Cut(value, ";")
		if next = ascii.TrimSpace(next); next == "*/*" || !strings.Contains(next, "/") {
			continue
		}
		if label, found := charsetParameter(parameters); found || !strings.EqualFold(next, mediaType) {
			mediaType, result = next, Lookup(label)
		}
	}
	return result
}

// https://mimesniff.spec.whatwg.org/#parse-a-mime-type
func charsetParameter(parameters string) (label string, found bool) {
	for parameters != "" {
		end := strings.IndexAny(parameters, ";=")
		if end < 0 {
			break
		}
		name, rest := ascii.SkipSpace(parameters[:end]), parameters[end:]
		if strings.HasPrefix(rest, `="`) {
			label, rest = cutQuoted(rest[1:])
			_, parameters, _ = strings.Cut(rest, ";")
			if ascii.EqualFold(name, "charset") {
				return strings.ReplaceAll(label, `\`, ""), true
			}
			continue
		}
		label, parameters, _ = strings.Cut(strings.TrimPrefix(rest, "="), ";")
		if ascii.EqualFold(name, "charset") && ascii.TrimSpace(label) != "" {
			return label, true
		}
	}
	return "", false
}

// cutUnquoted cuts s at the first separator outside double quotes.
func cutUnquoted(s string, separator byte) (before, after string) {
	for rest := s; rest != ""; {
		switch rest[0] {
		case separator:
			return s[:len(s)-len(rest)], rest[1:]
		case '"':
			_, rest = cutQuoted(rest)
		default:
			rest = rest[1:]
		}
	}
	return s, ""
}

// cutQuoted cuts off the quoted string that s starts with. Its escapes stay.
func cutQuoted(s string) (inside, after string) {
	for i := 1; i < len(s); i++ {
		switch s[i] {
		case '"':
			return s[1:i], s[i+1:]
		case '\\':
			i++
		}
	}
	return s[1:], ""
}

// FromMetaContent returns the encoding that the content attribute of a meta
// element names, or None.
//
// https://html.spec.whatwg.org/#algorithm-for-extracting-a-character-encoding-from-a-meta-element
func FromMetaContent(s string) Encoding { return Lookup(MetaContentLabel(s)) }

// MetaContentLabel returns the label that FromMetaContent looks up, or "".
func MetaContentLabel(s string) string {
	for {
		var found bool
		if s, found = cutKeyword(s); !found {
			return ""
		}
		if s, found = strings.CutPrefix(ascii.SkipSpace(s), "="); !found {
			continue
		}
		s = ascii.SkipSpace(s)
		if label, _, ok := quoted(s); ok {
			return label
		}
		end := 0
		for end < len(s) && s[end] != ';' && !ascii.IsSpace(s[end]) {
			end++
		}
		return s[:end]
	}
}

// cutKeyword returns what follows the first "charset" in s, in any case.
func cutKeyword(s string) (rest string, found bool) {
	const (
		keyword = "charset"
		fold    = 0x20 * ones
	)
	b, i := unsafeview.Bytes(s), 0
	for ; i+2*wordSize <= len(b); i += wordSize {
		// A byte of differences is zero where c, r and t stand as in the keyword.
		window := (*[2 * wordSize]byte)(b[i : i+2*wordSize])
		differences := ((loadWord(window[:]) ^ 'c'*ones) | (loadWord(window[3:]) ^ 'r'*ones) | (loadWord(window[6:]) ^ 't'*ones)) &^ fold
		for hits := zeroBytes(differences); hits != 0; hits &= hits - 1 {
			if at := s[i+bits.TrailingZeros64(hits)/8:]; ascii.HasPrefixFold(at, keyword) {
				return at[len(keyword):], true
			}
		}
	}
	for ; i+len(keyword) <= len(s); i++ {
		if s[i]|0x20 == keyword[0] && ascii.HasPrefixFold(s[i:], keyword) {
			return s[i+len(keyword):], true
		}
	}
	return "", false
}
