package simd

import "bytes"

// NormalizeLineEnds turns each CRLF and each other CR in b into LF, in place, and
// returns what is left of b.
func NormalizeLineEnds(b []byte) []byte {
	read, written := 0, 0
	// The kernel looks one byte ahead, so the last is always left to the loop below.
	for hasCompress() && len(b)-read > lineBlock {
		size := min(len(b)-read-1, maxRun) &^ (lineBlock - 1)
		written += normalizeBlocks(&b[written], &b[read], size)
		read += size
	}
	for {
		i := bytes.IndexByte(b[read:], '\r')
		if i < 0 {
			return b[:written+copy(b[written:], b[read:])]
		}
		written += copy(b[written:], b[read:read+i])
		read += i + 1
		if read == len(b) || b[read] != '\n' {
			b[written] = '\n'
			written++
		}
	}
}

const lineBlock = 64
