//go:build !purego

package simd

import "golang.org/x/sys/cpu"

func hasCompress() bool { return level == avx512 && cpu.X86.HasAVX512VBMI2 }

// normalizeBlocks reads size bytes and one more from src, writes at most size to
// dst, which is not after src, and returns how many of those count.
//
//go:noescape
func normalizeBlocks(dst, src *byte, size int) int
