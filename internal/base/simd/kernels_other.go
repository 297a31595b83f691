//go:build purego || !(amd64 || arm64)

package simd

func classify(w *Window, s string)         { classifyPortable(w, s) }
func rawText(s string) (n int, dirty bool) { return rawTextPortable(s) }
func asciiPrefix(s string) int             { return asciiPrefixPortable(s) }
func indexEscape(s string) int             { return indexEscapePortable(s) }
func indexSuspect(s string) int            { return indexSuspectPortable(s) }
func validUTF8(s string) bool              { return validUTF8Portable(s) }
