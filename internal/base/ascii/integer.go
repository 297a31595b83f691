package ascii

import "math"

// Integer reads the number that s starts with, after any whitespace and sign.
// It stops growing at what an int32 holds.
//
// https://html.spec.whatwg.org/#rules-for-parsing-integers
func Integer(s string) (n int, ok bool) {
	s = SkipSpace(s)
	negative := s != "" && s[0] == '-'
	if negative || s != "" && s[0] == '+' {
		s = s[1:]
	}
	for i := 0; i < len(s) && IsDigit(s[i]); i++ {
		n, ok = int(min(int64(n)*10+int64(s[i]-'0'), math.MaxInt32)), true
	}
	if negative {
		n = -n
	}
	return n, ok
}
