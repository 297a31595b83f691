package scan

// IndexSuspect returns the index of the first byte that may start a control
// character or a noncharacter, or len(s): one below 0x20 other than tab, LF and
// CR, or 0x7F, 0xC2, or 0xEF and above.
func IndexSuspect(s string) int {
	for i := range len(s) {
		if c := s[i]; c < ' ' && c != '\t' && c != '\n' && c != '\r' || c == 0x7F || c == 0xC2 || c >= 0xEF {
			return i
		}
	}
	return len(s)
}
