package suite

// Splits returns ways to cut s into chunks: whole, in two at every byte, and
// into single bytes.
func Splits(s string) [][]string {
	splits := [][]string{{s}}
	bytes := make([]string, 0, len(s)+1)
	for i := range len(s) {
		splits = append(splits, []string{s[:i+1], s[i+1:]})
		bytes = append(bytes, s[i:i+1])
	}
	return append(splits, append(bytes, ""))
}
