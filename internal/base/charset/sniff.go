package charset

import (
	"bytes"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/unsafeview"
)

// PrescanSize is the number of bytes in which Prescan looks for a declaration.
const PrescanSize = 1024

const (
	bomUTF8    = "\xEF\xBB\xBF"
	bomUTF16BE = "\xFE\xFF"
	bomUTF16LE = "\xFF\xFE"
	xmlUTF16BE = "\x00<\x00?\x00x"
	xmlUTF16LE = "<\x00?\x00x\x00"
)

// BOM returns the encoding and the size of the byte order mark that b starts
// with, or None and 0.
func BOM(b []byte) (e Encoding, size int) {
	switch s := unsafeview.String(b); {
	case strings.HasPrefix(s, bomUTF8):
		return UTF8, len(bomUTF8)
	case strings.HasPrefix(s, bomUTF16BE):
		return UTF16BE, len(bomUTF16BE)
	case strings.HasPrefix(s, bomUTF16LE):
		return UTF16LE, len(bomUTF16LE)
	}
	return None, 0
}

// LooksLikeUTF32 reports whether b starts with a byte order mark of UTF-32, which
// HTML does not know.
func LooksLikeUTF32(b []byte) bool {
	s := unsafeview.String(b)
	return strings.HasPrefix(s, bomUTF16LE+"\x00\x00") || strings.HasPrefix(s, "\x00\x00"+bomUTF16BE)
}

// LooksLikeUTF16 reports whether b starts with a tag in UTF-16 and no byte order mark.
func LooksLikeUTF16(b []byte) bool {
	b = bytes.TrimLeft(b[:min(len(b), 64)], "\x00\t\n\r ")
	return len(b) >= 4 && b[0] == '<' && b[1] == 0 && b[2] != 0 && b[3] == 0
}

// Undecided reports whether more bytes could turn b into a byte order mark or
// the start of an XML declaration in UTF-16, so that a stream has to wait.
func Undecided(b []byte) bool {
	if len(b) >= len(xmlUTF16BE) {
		return false
	}
	for _, mark := range [...]string{bomUTF8, bomUTF16BE, bomUTF16LE, xmlUTF16BE, xmlUTF16LE} {
		if len(b) < len(mark) && mark[:len(b)] == string(b) {
			return true
		}
	}
	return false
}

// Prescan returns the encoding that the first PrescanSize bytes of a page
// declare, or None. A tag that is cut off declares nothing.
//
// https://html.spec.whatwg.org/#prescan-a-byte-stream-to-determine-its-encoding
func Prescan(b []byte) Encoding {
	s := unsafeview.String(b[:min(len(b), PrescanSize)])
	switch {
	case strings.HasPrefix(s, xmlUTF16LE):
		return UTF16LE
	case strings.HasPrefix(s, xmlUTF16BE):
		return UTF16BE
	}
	if _, possible := cutKeyword(s); possible {
		if e := firstMetaEncoding(s); e != None {
			return e.Declared()
		}
	}
	return xmlEncoding(s)
}

func firstMetaEncoding(s string) Encoding {
	for {
		if s = after(s, '<'); len(s) < len("meta ") {
			return None
		}
		switch {
		case strings.HasPrefix(s, "!--"):
			_, s, _ = strings.Cut(s[1:], "-->")
		case ascii.HasPrefixFold(s, "meta") && (ascii.IsSpace(s[4]) || s[4] == '/'):
			var e Encoding
			if e, s = metaEncoding(s[4:]); e != None {
				return e
			}
		case ascii.IsAlpha(s[0]), s[0] == '/' && ascii.IsAlpha(s[1]):
			for s = s[wordEnd(s):]; s != "" && s[0] != '>'; {
				_, _, s = attribute(s)
			}
		case s[0] == '!', s[0] == '/', s[0] == '?':
			s = after(s, '>')
		}
	}
}

// metaEncoding reads the attributes of a meta tag, up to its ">".
func metaEncoding(s string) (e Encoding, rest string) {
	var sawEquiv, sawContent, sawCharset, pragma bool
	var content string
	for s != "" && s[0] != '>' {
		var name, value string
		switch name, value, s = attribute(s); {
		case !sawEquiv && ascii.EqualFold(name, "http-equiv"):
			sawEquiv, pragma = true, ascii.EqualFold(value, "content-type")
		case !sawContent && ascii.EqualFold(name, "content"):
			sawContent, content = true, value
		case !sawCharset && ascii.EqualFold(name, "charset"):
			sawCharset, e = true, Lookup(value)
		}
	}
	switch {
	case s == "":
		return None, ""
	case pragma && !sawCharset:
		return FromMetaContent(content), s
	}
	return e, s
}

// attribute reads one attribute. At the end of a tag the name is empty and
// rest starts with ">"; when the input runs out, rest is empty.
//
// https://html.spec.whatwg.org/#concept-get-attributes-when-sniffing
func attribute(s string) (name, value, rest string) {
	for s != "" && (ascii.IsSpace(s[0]) || s[0] == '/') {
		s = s[1:]
	}
	if s == "" || s[0] == '>' {
		return "", "", s
	}
	end := 1
	for end < len(s) && (s[end] > '>' || !ascii.IsSpace(s[end]) && s[end] != '=' && s[end] != '/' && s[end] != '>') {
		end++
	}
	name = s[:end]
	s, found := strings.CutPrefix(ascii.SkipSpace(s[end:]), "=")
	if !found {
		return name, "", s
	}
	if s = ascii.SkipSpace(s); startsWithQuote(s) {
		value, rest, _ = quoted(s)
		return name, value, rest
	}
	end = wordEnd(s)
	return name, s[:end], s[end:]
}

// XMLLabel returns the label in the XML declaration that s starts with, or "".
//
// https://html.spec.whatwg.org/#concept-get-xml-encoding-when-sniffing
func XMLLabel(s string) string {
	if !strings.HasPrefix(s, "<?xml") {
		return ""
	}
	declaration, _, closed := strings.Cut(s, ">")
	if !closed {
		return ""
	}
	isBlank := func(r rune) bool { return r <= ' ' }
	_, s, _ = strings.Cut(declaration, "encoding")
	s, found := strings.CutPrefix(strings.TrimLeftFunc(s, isBlank), "=")
	label, _, _ := quoted(strings.TrimLeftFunc(s, isBlank))
	if !found || strings.ContainsFunc(label, isBlank) {
		return ""
	}
	return label
}

func xmlEncoding(s string) Encoding {
	e := Lookup(XMLLabel(s))
	if e == UserDefined { // Only a meta element turns it into windows-1252.
		return e
	}
	return e.Declared()
}

// after returns what follows the first c in s, or "" if there is none.
func after(s string, c byte) string {
	if i := strings.IndexByte(s, c); i >= 0 {
		return s[i+1:]
	}
	return ""
}

// wordEnd returns the index of the first space or ">" in s, or len(s).
func wordEnd(s string) int {
	for i := range len(s) {
		if c := s[i]; c == '>' || ascii.IsSpace(c) {
			return i
		}
	}
	return len(s)
}

func startsWithQuote(s string) bool { return s != "" && (s[0] == '"' || s[0] == '\'') }

// quoted cuts off the text in matching quotes that s starts with, if it does.
func quoted(s string) (inside, rest string, ok bool) {
	if startsWithQuote(s) {
		if n := strings.IndexByte(s[1:], s[0]); n >= 0 {
			return s[1 : 1+n], s[2+n:], true
		}
	}
	return "", "", false
}
