package weburl

import (
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
)

// Scheme returns the scheme that a browser finds in ref, in lower case and without
// its colon, or "" if ref is relative. That of " Java\tScript:x" is "javascript".
//
// https://url.spec.whatwg.org/#scheme-start-state
func Scheme(ref string) string {
	start := 0
	for start < len(ref) && ref[start] <= ' ' {
		start++
	}
	end := start
	for end < len(ref) && (inScheme(ref[end]) || isDropped(ref[end])) {
		end++
	}
	if end == len(ref) || ref[end] != ':' || !ascii.IsAlpha(ref[start]) {
		return ""
	}
	return ascii.Lower(Clean(ref[start:end]))
}

// cutScheme splits a clean ref after its scheme and colon, if it has them.
func cutScheme(ref string) (scheme, rest string) {
	end := 0
	for end < len(ref) && inScheme(ref[end]) {
		end++
	}
	if end == len(ref) || ref[end] != ':' || !ascii.IsAlpha(ref[0]) {
		return "", ref
	}
	return ref[:end], ref[end+1:]
}

func inScheme(c byte) bool { return ascii.IsAlphanumeric(c) || c == '+' || c == '-' || c == '.' }

func isDropped(c byte) bool { return c == '\t' || c == '\n' || c == '\r' }

var dropper = strings.NewReplacer("\t", "", "\n", "", "\r", "")

// Clean drops what the URL parser ignores: controls and spaces at the ends, and
// tabs and newlines anywhere.
func Clean(ref string) string {
	for ref != "" && ref[0] <= ' ' {
		ref = ref[1:]
	}
	for ref != "" && ref[len(ref)-1] <= ' ' {
		ref = ref[:len(ref)-1]
	}
	if strings.IndexByte(ref, '\n') < 0 && strings.IndexByte(ref, '\t') < 0 && strings.IndexByte(ref, '\r') < 0 {
		return ref
	}
	return dropper.Replace(ref)
}
