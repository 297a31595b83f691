//go:build !purego

package scan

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
	case !x86.HasAVX2 || !x86.HasBMI1 || !x86.HasBMI2:
		return portable
	case !x86.HasAVX512BW || !x86.HasAVX512VBMI:
		// Asking for VBMI also leaves out the processors before Ice Lake,
		// which lower their clock for 512-bit instructions.
		return avx2
	default:
		return avx512
	}
}

// AVX2 looks up by four bits, not six, and gets 0 for a byte above 0x7F. Members
// that share their low four bits go in separate sets.
var (
	textNibbles  = [16]byte{'<' % 16: '<', '&' % 16: '&', '\r': '\r'}
	valueNibbles = [16]byte{'"' % 16: '"', '\'' % 16: '\'', '&' % 16: '&', '\r': '\r'}

	nameControlNibbles = [16]byte{'\t': '\t', '\n': '\n', '\f': '\f', '\r': '\r'}
	nameGraphicNibbles = [16]byte{
		' ' % 16: ' ', '/' % 16: '/', '>' % 16: '>', '=' % 16: '=', '"' % 16: '"', '\'' % 16: '\'', '<' % 16: '<',
	}

	markupNibbles = [16]byte{0: notNUL, '/' % 16: '/', '!' % 16: '!'}
	dirtyNibbles  = [16]byte{'\r': '\r'}
	escapeNibbles = [16]byte{0: notNUL, '&' % 16: '&', '<' % 16: '<', '>' % 16: '>', '"' % 16: '"', '\r': '\r'}
)

func classifyAVX512(w *Window, s string)
func rawTextAVX512(s string) (n int, dirty bool)
func asciiPrefixAVX512(s string) int
func indexEscapeAVX512(s string) int
func validUTF8AVX512(s string) bool

func classifyAVX2(w *Window, s string)
func rawTextAVX2(s string) (n int, dirty bool)
func asciiPrefixAVX2(s string) int
func indexEscapeAVX2(s string) int
func validUTF8AVX2(s string) bool
