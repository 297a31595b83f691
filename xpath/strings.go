package xpath

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"
)

func substringBefore(s, separator string) string { return s[:max(strings.Index(s, separator), 0)] }

func substringAfter(s, separator string) string {
	_, after, _ := strings.Cut(s, separator)
	return after
}

// substring returns the characters from start up to end, counted from 1. Either may be NaN.
func substring(s string, start, end float64) string {
	from, position := len(s), 0.0
	for offset := range s {
		position++
		if from == len(s) && position >= start {
			from = offset
		}
		if inside := position < end; !inside {
			return s[min(from, offset):offset]
		}
	}
	return s[from:]
}

func normalizeSpace(s string) string {
	s = strings.Trim(s, spaces)
	// The last byte is no space, so one that is has a byte after it.
	tidy := 0
	for tidy < len(s) && (!isSpace(s[tidy]) || s[tidy] == ' ' && !isSpace(s[tidy+1])) {
		tidy++
	}
	if tidy == len(s) {
		return s
	}
	out := append(make([]byte, 0, len(s)), s[:tidy]...)
	for i := tidy; i < len(s); i++ {
		if !isSpace(s[i]) {
			out = append(out, s[i])
		} else if !isSpace(s[i+1]) {
			out = append(out, ' ')
		}
	}
	return string(out)
}

// translation says what translate() makes of each character; -1 drops it.
type translation struct {
	ascii  [utf8.RuneSelf]rune
	others map[rune]rune
}

func newTranslation(from, to string) *translation {
	t := &translation{others: map[rune]rune{}}
	for c := range t.ascii {
		t.ascii[c] = rune(c)
	}
	sources, targets := []rune(from), []rune(to)
	for i := len(sources) - 1; i >= 0; i-- { // the first mention of a character counts
		target := rune(-1)
		if i < len(targets) {
			target = targets[i]
		}
		if sources[i] < utf8.RuneSelf {
			t.ascii[sources[i]] = target
		} else {
			t.others[sources[i]] = target
		}
	}
	return t
}

func (t *translation) apply(s string) string {
	return strings.Map(func(r rune) rune {
		if r < utf8.RuneSelf {
			return t.ascii[r]
		}
		if target, ok := t.others[r]; ok {
			return target
		}
		return r
	}, s)
}

var groupReference = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\$|\$[0-9]+`) })

// goTemplate puts braces around the numbers of groups: to Go, "$1st" names the group "1st".
func goTemplate(replacement string) string {
	return groupReference().ReplaceAllStringFunc(replacement, func(reference string) string {
		if reference == "$$" {
			return reference
		}
		return "${" + reference[1:] + "}"
	})
}
