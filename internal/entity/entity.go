// Package entity knows what character references stand for.
package entity

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/ascii"
)

//go:generate go run ./gen ../../../shared/conformance/entities/entities.json

type entry struct{ name, text string }

const (
	longestName   = len("CounterClockwiseContourIntegral")
	longestLegacy = len("frac12") // of the names that work without a semicolon
)

// Match returns the text of the longest name that s starts with, and that
// name's size with its semicolon. The size is 0 if there is none.
func Match(s string) (text string, size int) {
	// Three references make up most of those on real pages.
	switch {
	case strings.HasPrefix(s, "amp;"):
		return "&", len("amp;")
	case strings.HasPrefix(s, "nbsp;"):
		return "\u00a0", len("nbsp;")
	case strings.HasPrefix(s, "quot;"):
		return `"`, len("quot;")
	case s == "" || !ascii.IsAlpha(s[0]):
		return "", 0
	}
	n := 1
	for n < min(len(s), longestName) && ascii.IsAlphanumeric(s[n]) {
		n++
	}
	if n < len(s) && s[n] == ';' {
		if text = find(s[:n+1]); text != "" {
			return text, n + 1
		}
	}
	for n = min(n, longestLegacy); n > 1; n-- {
		if text = find(s[:n]); text != "" {
			return text, n
		}
	}
	return "", 0
}

func find(name string) string {
	entries := table[starts[name[0]]:starts[name[0]+1]]
	i, found := slices.BinarySearchFunc(entries, name, func(e entry, name string) int {
		// The second byte nearly always decides, and spares a call.
		if e.name[1] != name[1] {
			return int(e.name[1]) - int(name[1])
		}
		return strings.Compare(e.name, name)
	})
	if !found {
		return ""
	}
	return entries[i].text
}

// Numbers from 0x80 to 0x9F mean what those bytes do in windows-1252.
var c1 = [32]rune{
	'€', 0x81, '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', 0x8D, 'Ž', 0x8F,
	0x90, '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', 0x9D, 'ž', 'Ÿ',
}

// Numbered returns the character that a numeric reference stands for.
func Numbered(number rune) rune {
	switch {
	case number == 0 || !utf8.ValidRune(number):
		return unicode.ReplacementChar
	case 0x80 <= number && number <= 0x9F:
		return c1[number-0x80]
	}
	return number
}
