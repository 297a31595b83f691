//go:build !purego

package simd

import "golang.org/x/sys/cpu"

// The instruction sets that have kernels. Each implies those before it.
const (
	portable = iota
	avx2
	avx512
)

// level is the instruction set that kernels_amd64.s dispatches on.
var level = bestLevel()

func bestLevel() uint8 {
	switch x86 := &cpu.X86; {
	case !x86.HasAVX2 || !x86.HasBMI1 || !x86.HasBMI2 || !x86.HasPCLMULQDQ:
		return portable
	case !x86.HasAVX512BW || !x86.HasAVX512VBMI:
		// Asking for VBMI also leaves out the processors before Ice Lake,
		// which lower their clock for 512-bit instructions.
		return avx2
	default:
		return avx512
	}
}

// AVX-512 looks up by six bits, so each class fits in one set.
var (
	textSet  = [64]byte{'<': '<', '&': '&', '\r': '\r'}
	valueSet = [64]byte{'"': '"', '\'': '\'', '&': '&', '\r': '\r'}
	nameSet  = [64]byte{
		'\t': '\t', '\n': '\n', '\f': '\f', '\r': '\r', ' ': ' ',
		'/': '/', '>': '>', '=': '=', '"': '"', '\'': '\'', '<': '<',
	}
	markupSet    = [64]byte{0: notNUL, '/': '/', '!': '!'}
	dirtySet     = [64]byte{'\r': '\r'}
	escapeSet    = [64]byte{0: notNUL, '&': '&', '<': '<', '>': '>', '"': '"', '\r': '\r', 0xC2 % 64: 0xC2}
	exceptionSet = [64]byte{0: notNUL, '\t': '\t', '\n': '\n', '\r': '\r', 0x7F % 64: 0x7F, 0xC2 % 64: 0xC2}
)

func classifyAVX512(w *Window, s string)
func rawTextAVX512(s string) (n int, dirty bool)
func asciiPrefixAVX512(s string) int
func indexEscapeAVX512(s string) int
func indexSuspectAVX512(s string) int
func validUTF8AVX512(s string) bool

func classifyAVX2(w *Window, s string)
func rawTextAVX2(s string) (n int, dirty bool)
func asciiPrefixAVX2(s string) int
func indexEscapeAVX2(s string) int
func indexSuspectAVX2(s string) int
func validUTF8AVX2(s string) bool
