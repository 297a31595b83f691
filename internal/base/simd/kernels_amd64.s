//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Choosing here, not in Go, saves a call, which is much of the time that a
// short string takes. The jump leaves the caller's arguments in place.
#define DISPATCH(withAVX512, withAVX2, inGo) \
	CMPB ·level(SB), $const_avx2 \
	JLS  2(PC)                   \
	JMP  withAVX512(SB)          \
	JNE  2(PC)                   \
	JMP  withAVX2(SB)            \
	JMP  inGo(SB)

TEXT ·classify(SB), NOSPLIT, $0-24
	DISPATCH(·classifyAVX512, ·classifyAVX2, ·classifyPortable)

TEXT ·rawText(SB), NOSPLIT, $0-25
	DISPATCH(·rawTextAVX512, ·rawTextAVX2, ·rawTextPortable)

TEXT ·asciiPrefix(SB), NOSPLIT, $0-24
	DISPATCH(·asciiPrefixAVX512, ·asciiPrefixAVX2, ·asciiPrefixPortable)

TEXT ·indexEscape(SB), NOSPLIT, $0-24
	DISPATCH(·indexEscapeAVX512, ·indexEscapeAVX2, ·indexEscapePortable)

TEXT ·indexSuspect(SB), NOSPLIT, $0-24
	DISPATCH(·indexSuspectAVX512, ·indexSuspectAVX2, ·indexSuspectPortable)

TEXT ·validUTF8(SB), NOSPLIT, $0-17
	DISPATCH(·validUTF8AVX512, ·validUTF8AVX2, ·validUTF8Portable)
