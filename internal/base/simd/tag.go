package simd

import "strings"

// tagBlock is the number of bytes that PlainTagEnd looks at in one step.
const tagBlock = 64

// PlainTagEnd takes what follows a tag's name, and returns the index of the ">"
// that ends the tag. That is if the tag is plain: each "=" follows a letter or a
// digit and starts a value in double quotes, and no such quote stands elsewhere.
// It returns -1 for any other tag, and if it runs out of whole blocks of s.
func PlainTagEnd(s string) int { return plainTagEnd(s[:min(len(s), maxRun)&^(tagBlock-1)]) }

func plainTagEndPortable(s string) int {
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case '>':
			return i
		case '"':
			return -1
		case '=':
			if i == 0 || int8(s[i-1]) < '0' || i+1 == len(s) || s[i+1] != '"' {
				return -1
			}
			size := strings.IndexByte(s[i+2:], '"')
			if size < 0 {
				return -1
			}
			i += size + len(`""`)
		}
	}
	return -1
}
