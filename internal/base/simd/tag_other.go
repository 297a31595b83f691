//go:build purego || !amd64

package simd

func plainTagEnd(s string) int { return plainTagEndPortable(s) }
