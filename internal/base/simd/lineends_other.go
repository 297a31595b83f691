//go:build purego || !amd64

package simd

func hasCompress() bool { return false }

func normalizeBlocks(_, _ *byte, _ int) int {
	panic("simd: this processor has no kernel for line ends")
}
