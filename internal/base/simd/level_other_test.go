//go:build purego || !amd64

package simd

// implementations yields the one set of kernels that this build has.
func implementations(yield func(string) bool) { yield("default") }
