//go:build !purego && (amd64 || arm64)

package simd

// A set holds each of its members at the index of that byte's low four bits, so
// one lookup and one comparison test a whole vector: c is in the set if
// set[c%16] == c. Members that share those bits go in separate sets, and NUL is
// a member unless index 0 holds something else.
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

const notNUL = 1

// Adding suspectShift turns the bytes from 0xEF round to 0x1F into those up to
// suspectLast. They are the suspects, but for the exceptions either way.
const (
	suspectShift = 0x100 - 0xEF
	suspectLast  = 0x1F + suspectShift
)

var exceptionNibbles = [16]byte{0: notNUL, '\t': '\t', '\n': '\n', '\r': '\r', 0x7F % 16: 0x7F}

// UTF-8 is validated by the method of Keiser and Lemire, "Validating UTF-8 In
// Less Than One Instruction Per Byte". Each fault below shows in two adjacent
// bytes. Three tables say which faults a nibble of the pair allows, and a fault
// that all three allow is there.
const (
	cutShort   = 1 << iota // C0..FF, then no continuation byte
	stray                  // 00..7F 80..BF
	overlong2              // C0..C1 80..BF
	overlong3              // E0     80..9F
	surrogate              // ED     A0..BF
	outOfPlane             // F0 or F5..FF, then 80..8F: overlong or too large
	tooLarge               // F4..FF 90..BF

	// 80..BF 80..BF is a fault exactly where no lead byte two or three places
	// back asks for it. The kernels rely on this being the high bit.
	continued

	anyLow          = cutShort | stray | continued
	pastF4          = anyLow | outOfPlane | tooLarge
	anyContinuation = stray | overlong2 | continued
)

var (
	faultsByFirstHigh = [16]byte{
		stray, stray, stray, stray, stray, stray, stray, stray,
		continued, continued, continued, continued,
		0xC: cutShort | overlong2,
		0xD: cutShort,
		0xE: cutShort | overlong3 | surrogate,
		0xF: cutShort | outOfPlane | tooLarge,
	}
	faultsByFirstLow = [16]byte{
		0x0: anyLow | overlong2 | overlong3 | outOfPlane,
		0x1: anyLow | overlong2,
		0x2: anyLow,
		0x3: anyLow,
		0x4: anyLow | tooLarge,
		pastF4, pastF4, pastF4, pastF4, pastF4, pastF4, pastF4, pastF4,
		0xD: pastF4 | surrogate,
		pastF4, pastF4,
	}
	faultsBySecondHigh = [16]byte{
		cutShort, cutShort, cutShort, cutShort, cutShort, cutShort, cutShort, cutShort,
		0x8: anyContinuation | overlong3 | outOfPlane,
		0x9: anyContinuation | overlong3 | tooLarge,
		0xA: anyContinuation | surrogate | tooLarge,
		0xB: anyContinuation | surrogate | tooLarge,
		cutShort, cutShort, cutShort, cutShort,
	}
)
