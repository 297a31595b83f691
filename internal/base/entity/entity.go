// Package entity knows what character references stand for.
package entity

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
)

//go:generate go run ./gen ../../../../shared/conformance/entities/entities.json

type entry struct{ name, text string }

const (
	longestName   = len("CounterClockwiseContourIntegral")
	longestLegacy = len("frac12") // of the names that work without a semicolon
)

// Match returns the text of the longest name that s starts with, and that
// name's size with its semicolon. The size is 0 if there is none.
func Match(s string) (text string, size int) {
	// Two references make up most of those on real pages, and the table is seldom in the cache.
	if strings.HasPrefix(s, "amp;") {
		return "&", len("amp;")
	}
	if strings.HasPrefix(s, "nbsp;") {
		return "\u00a0", len("nbsp;")
	}
	n := 0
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

func find(word string) string {
	for slot := name.HashSlot(name.HashKey(word), multiplier, slotBits); slots[slot] != 0; slot = (slot + 1) % (1 << slotBits) {
		if e := &table[slots[slot]-1]; e.name == word {
			return e.text
		}
	}
	return ""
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
