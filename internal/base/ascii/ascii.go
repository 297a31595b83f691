// Package ascii has the standard's character classes and its case rules, which
// unlike those of package strings leave all non-ASCII characters alone.
package ascii

import (
	"iter"
	"slices"
	"strings"
)

// Spaces are the standard's ASCII whitespace.
const Spaces = " \t\n\f\r"

// IsSpace reports whether c is one of Spaces.
func IsSpace(c byte) bool {
	const mask uint64 = 1<<' ' | 1<<'\t' | 1<<'\n' | 1<<'\f' | 1<<'\r'
	return c <= ' ' && mask>>c&1 != 0
}

// IsAlpha reports whether c is a letter.
func IsAlpha(c byte) bool { return (c|0x20)-'a' < 26 }

// IsDigit reports whether c is a decimal digit.
func IsDigit(c byte) bool { return c-'0' < 10 }

// IsAlphanumeric reports whether c is a letter or a digit.
func IsAlphanumeric(c byte) bool { return IsAlpha(c) || IsDigit(c) }

// IsUpper reports whether c is a capital letter.
func IsUpper(c byte) bool { return c-'A' < 26 }

// ToLower returns the small letter for a capital, and any other byte as it is.
func ToLower(c byte) byte {
	if IsUpper(c) {
		return c | 0x20
	}
	return c
}

// Lower returns s with its capitals made small.
func Lower(s string) string {
	for i := range len(s) {
		if IsUpper(s[i]) {
			b := []byte(s)
			for ; i < len(b); i++ {
				b[i] = ToLower(b[i])
			}
			return string(b)
		}
	}
	return s
}

// EqualFold reports whether a and b differ at most in the case of letters.
func EqualFold(a, b string) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range len(a) {
		if ToLower(a[i]) != ToLower(b[i]) {
			return false
		}
	}
	return true
}

// HasPrefixFold is strings.HasPrefix with the case of letters ignored.
func HasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && EqualFold(s[:len(prefix)], prefix)
}

// SpacePrefix returns the number of whitespace bytes that s starts with.
func SpacePrefix(s string) int {
	n := 0
	for n < len(s) && IsSpace(s[n]) {
		n++
	}
	return n
}

// SkipSpace removes whitespace from the start of s.
func SkipSpace(s string) string { return s[SpacePrefix(s):] }

// TrimSpace removes whitespace from both ends of s.
func TrimSpace(s string) string {
	for s != "" && IsSpace(s[len(s)-1]) {
		s = s[:len(s)-1]
	}
	return SkipSpace(s)
}

// Fields yields the runs of s between whitespace.
func Fields(s string) iter.Seq[string] {
	return strings.FieldsFuncSeq(s, func(r rune) bool { return r <= ' ' && IsSpace(byte(r)) })
}

// HasFieldFold reports whether one of the Fields of s is word, in any case.
func HasFieldFold(s, word string) bool {
	for field := range Fields(s) {
		if EqualFold(field, word) {
			return true
		}
	}
	return false
}

// Collapse returns the Fields of s with one space between them.
//
// https://infra.spec.whatwg.org/#strip-and-collapse-ascii-whitespace
func Collapse(s string) string { return strings.Join(slices.Collect(Fields(s)), " ") }
