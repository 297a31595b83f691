//go:build !purego

package simd

//go:noescape
func plainTagEnd(s string) int

func plainTagEndAVX2(s string) int

var tagBytes = [...]byte{'"', '=', '>', '0' - 1}
