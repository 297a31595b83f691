//go:build !purego

package simd

// implementations yields the name of each set of kernels that this machine can
// run, with that set in use.
func implementations(yield func(string) bool) {
	defer func() { level = bestLevel() }()
	names := []string{portable: "portable", avx2: "avx2", avx512: "avx512"}
	for level = range bestLevel() + 1 {
		if !yield(names[level]) {
			return
		}
	}
}
