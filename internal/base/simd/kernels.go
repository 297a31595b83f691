//go:build !purego && (amd64 || arm64)

package simd

// Each kernel does what its portable twin does, and keeps no pointer.

//go:noescape
func classify(w *Window, s string)

//go:noescape
func rawText(s string) (n int, dirty bool)

//go:noescape
func asciiPrefix(s string) int

//go:noescape
func indexEscape(s string) int

//go:noescape
func indexSuspect(s string) int

//go:noescape
func validUTF8(s string) bool
