//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Every arm64 processor has NEON, so nothing is chosen at run time. In every
// kernel R0 points at the next block, R1 counts the bytes left, V0 holds the
// block, and V31 holds 0x0F in each byte.

// LOAD_TAIL loads the last R1 < 16 bytes into V0, padded with NUL. With no
// masked load, it joins two loads that overlap: one from the start and one up
// to the end. It clobbers R4 to R7.
#define LOAD_TAIL \
	ADD   R1, R0, R6     \
	LSL   $3, R1, R7     \
	MOVD  ZR, R4         \
	MOVD  ZR, R5         \
	TBZ   $3, R1, under8 \
	MOVD  (R0), R4       \
	MOVD  -8(R6), R5     \
	MVN   R7, R7         \ // shift by 128 - 8*R1 in two steps, as it may be 64
	LSR   $1, R5, R5     \
	LSR   R7, R5, R5     \
	B     loaded         \
under8:                  \
	TBZ   $2, R1, under4 \
	MOVWU (R0), R4       \
	MOVWU -4(R6), R6     \
	SUB   $32, R7        \
	LSL   R7, R6, R6     \
	ORR   R6, R4         \
	B     loaded         \
under4:                  \
	CMP   R0, R6         \
	BEQ   loaded         \
	MOVBU.W -1(R6), R7   \
	ORR   R4<<8, R7, R4  \
	B     under4         \
loaded:                  \
	FMOVD R4, F0         \
	VMOV  R5, V0.D[1]

// LOAD_TABLE clobbers R4.
#define LOAD_TABLE(table, vector) \
	MOVD $table(SB), R4 \
	VLD1 (R4), [vector.B16]

// LOW_NIBBLES puts in V1 the indexes that MEMBERS looks up.
#define LOW_NIBBLES VAND V31.B16, V0.B16, V1.B16

// MEMBERS sets each byte of result to 0xFF where that of V0 is in set.
#define MEMBERS(set, result) \
	VTBL  V1.B16, [set.B16], result.B16 \
	VCMEQ V0.B16, result.B16, result.B16

// MARKS narrows a comparison's result to a word with four bits for each byte.
// It clobbers V30.
#define MARKS(vector, word) \
	VUSHR $4, vector.H8, V30.H8     \
	VUZP1 V30.B16, V30.B16, V30.B16 \
	FMOVD F30, word

// FIRST_MARK turns such a word into the index of its first marked byte, or 16.
#define FIRST_MARK(word) \
	RBIT word, word \
	CLZ  word, word \
	LSR  $2, word, word

// ANY_HIGH_BIT makes R4 zero if vector is all ASCII. It clobbers R5.
#define ANY_HIGH_BIT(vector) \
	VMOV vector.D[0], R4 \
	VMOV vector.D[1], R5 \
	ORR  R5, R4          \
	AND  $0x8080808080808080, R4

// Each byte keeps its own bit of V20, and three rounds of adding neighbours
// gather 16 bits of each bitmap in one word.
#define CLASSIFY_BLOCK \
	LOW_NIBBLES                   \
	MEMBERS(V16, V2)              \
	MEMBERS(V17, V3)              \
	MEMBERS(V18, V4)              \
	MEMBERS(V19, V5)              \
	VORR  V5.B16, V4.B16, V4.B16  \
	VAND  V20.B16, V2.B16, V2.B16 \
	VAND  V20.B16, V3.B16, V3.B16 \
	VAND  V20.B16, V4.B16, V4.B16 \
	VADDP V3.B16, V2.B16, V2.B16  \
	VADDP V4.B16, V4.B16, V4.B16  \
	VADDP V4.B16, V2.B16, V2.B16  \
	VADDP V2.B16, V2.B16, V2.B16  \
	FMOVD F2, R4                  \
	LSR   $16, R4, R5             \
	LSR   $32, R4, R6             \
	MOVH  R4, Window_Text(R2)     \
	MOVH  R5, Window_Value(R2)    \
	MOVH  R6, Window_Name(R2)

// func classify(w *Window, s string)
TEXT ·classify(SB), NOSPLIT, $0-24
	MOVD  w+0(FP), R2
	MOVD  s_base+8(FP), R0
	MOVD  s_len+16(FP), R1
	LOAD_TABLE(·textNibbles, V16)
	LOAD_TABLE(·valueNibbles, V17)
	LOAD_TABLE(·nameControlNibbles, V18)
	LOAD_TABLE(·nameGraphicNibbles, V19)
	MOVD  $0x8040201008040201, R4
	VDUP  R4, V20.D2
	VMOVI $0x0F, V31.B16

block:
	CMP    $16, R1
	BLO    tail
	VLD1.P 16(R0), [V0.B16]
	CLASSIFY_BLOCK
	ADD    $2, R2
	SUB    $16, R1
	B      block

tail:
	// NUL is in every class, so the padding sets the bit at len(s).
	LOAD_TAIL
	CLASSIFY_BLOCK
	RET

// RAW_TEXT_BLOCK marks CR and NUL in V4, and in R4 each / or ! that follows a <.
// V19 marks each < of the previous block, and then of this one.
#define RAW_TEXT_BLOCK \
	LOW_NIBBLES                        \
	VCMEQ V16.B16, V0.B16, V2.B16      \
	MEMBERS(V17, V3)                   \
	MEMBERS(V18, V4)                   \
	VEXT  $15, V2.B16, V19.B16, V5.B16 \
	VMOV  V2.B16, V19.B16              \
	VAND  V5.B16, V3.B16, V3.B16       \
	MARKS(V3, R4)

// func rawText(s string) (n int, dirty bool)
TEXT ·rawText(SB), NOSPLIT, $0-25
	MOVD  s_base+0(FP), R0
	MOVD  s_len+8(FP), R1
	MOVD  R1, R2
	VMOVI $0x3C, V16.B16 // <
	LOAD_TABLE(·markupNibbles, V17)
	LOAD_TABLE(·dirtyNibbles, V18)
	VMOVI $0, V19.B16
	VMOVI $0, V20.B16    // CR and NUL of the whole blocks so far
	VMOVI $0x0F, V31.B16

block:
	CMP    $16, R1
	BLO    tail
	VLD1.P 16(R0), [V0.B16]
	RAW_TEXT_BLOCK
	CBNZ   R4, found
	VORR   V4.B16, V20.B16, V20.B16
	SUB    $16, R1
	B      block

tail:
	LOAD_TAIL
	RAW_TEXT_BLOCK
	CBNZ R4, found

	// The run is all of s, less a < that ends it: V5 marks the byte after each <.
	MARKS(V5, R5)
	LSL  $2, R1, R4
	LSR  R4, R5, R5
	AND  $1, R5
	SUB  R5, R2
	MOVD R1, R4
	B    done

found:
	FIRST_MARK(R4)
	SUB R1, R2
	ADD R4, R2
	SUB $1, R2

done:
	// No byte of this block from R4 on belongs to the run.
	MOVD R2, n+16(FP)
	MARKS(V4, R5)
	FIRST_MARK(R5)
	MARKS(V20, R6)
	CMP  R4, R5
	CSET LO, R5
	ORR  R6, R5
	CMP  $0, R5
	CSET NE, R5
	MOVB R5, dirty+24(FP)
	RET

// func asciiPrefix(s string) int
TEXT ·asciiPrefix(SB), NOSPLIT, $0-24
	MOVD  s_base+0(FP), R0
	MOVD  s_len+8(FP), R1
	VMOVI $0x80, V16.B16

fourBlocks:
	CMP  $64, R1
	BLO  block
	VLD1 (R0), [V0.B16, V1.B16, V2.B16, V3.B16]
	VORR V1.B16, V0.B16, V0.B16
	VORR V3.B16, V2.B16, V2.B16
	VORR V2.B16, V0.B16, V0.B16
	ANY_HIGH_BIT(V0)
	CBNZ R4, block
	ADD  $64, R0
	SUB  $64, R1
	B    fourBlocks

block:
	CMP    $16, R1
	BLO    tail
	VLD1.P 16(R0), [V0.B16]
	VCMTST V16.B16, V0.B16, V0.B16
	MARKS(V0, R4)
	CBNZ   R4, done
	SUB    $16, R1
	B      block

tail:
	LOAD_TAIL
	VCMTST V16.B16, V0.B16, V0.B16
	MARKS(V0, R4)

done:
	FIRST_MARK(R4)
	CMP  R1, R4
	CSEL LO, R4, R1, R4 // stop at len(s)
	MOVD s_len+8(FP), R5
	SUB  R1, R5
	ADD  R4, R5
	MOVD R5, ret+16(FP)
	RET

#define ESCAPE_BLOCK \
	LOW_NIBBLES                   \
	MEMBERS(V16, V2)              \
	VCMEQ V17.B16, V0.B16, V3.B16 \
	VORR  V3.B16, V2.B16, V2.B16  \
	MARKS(V2, R4)

// func indexEscape(s string) int
TEXT ·indexEscape(SB), NOSPLIT, $0-24
	MOVD  s_base+0(FP), R0
	MOVD  s_len+8(FP), R1
	LOAD_TABLE(·escapeNibbles, V16)
	VMOVI $0xC2, V17.B16
	VMOVI $0x0F, V31.B16

block:
	CMP    $16, R1
	BLO    tail
	VLD1.P 16(R0), [V0.B16]
	ESCAPE_BLOCK
	CBNZ   R4, done
	SUB    $16, R1
	B      block

tail:
	LOAD_TAIL
	ESCAPE_BLOCK

done:
	FIRST_MARK(R4)
	CMP  R1, R4
	CSEL LO, R4, R1, R4 // stop at len(s)
	MOVD s_len+8(FP), R5
	SUB  R1, R5
	ADD  R4, R5
	MOVD R5, ret+16(FP)
	RET

#define SUSPECT_BLOCK \
	LOW_NIBBLES                   \
	MEMBERS(V16, V2)              \
	VCMEQ V17.B16, V0.B16, V3.B16 \
	VADD  V18.B16, V0.B16, V4.B16 \
	VUMIN V19.B16, V4.B16, V5.B16 \
	VCMEQ V5.B16, V4.B16, V4.B16  \
	VORR  V3.B16, V2.B16, V2.B16  \
	VEOR  V4.B16, V2.B16, V2.B16  \
	MARKS(V2, R4)

// func indexSuspect(s string) int
TEXT ·indexSuspect(SB), NOSPLIT, $0-24
	MOVD  s_base+0(FP), R0
	MOVD  s_len+8(FP), R1
	LOAD_TABLE(·exceptionNibbles, V16)
	VMOVI $0xC2, V17.B16
	VMOVI $const_suspectShift, V18.B16
	VMOVI $const_suspectLast, V19.B16
	VMOVI $0x0F, V31.B16

block:
	CMP    $16, R1
	BLO    tail
	VLD1.P 16(R0), [V0.B16]
	SUSPECT_BLOCK
	CBNZ   R4, done
	SUB    $16, R1
	B      block

tail:
	// NUL is a suspect, so the padding stops it at len(s).
	LOAD_TAIL
	SUSPECT_BLOCK

done:
	FIRST_MARK(R4)
	MOVD s_len+8(FP), R5
	SUB  R1, R5
	ADD  R4, R5
	MOVD R5, ret+16(FP)
	RET

// CHECK_UTF8 adds the faults of block, which follows previous, to V23. V4, V5
// and V6 get the bytes one, two and three places back.
#define CHECK_UTF8(previous, block) \
	VEXT  $15, block.B16, previous.B16, V4.B16 \
	VEXT  $14, block.B16, previous.B16, V5.B16 \
	VEXT  $13, block.B16, previous.B16, V6.B16 \
	VUMIN V19.B16, V5.B16, V5.B16              \
	VUMIN V20.B16, V6.B16, V6.B16              \
	VCMEQ V19.B16, V5.B16, V5.B16              \
	VCMEQ V20.B16, V6.B16, V6.B16              \
	VORR  V6.B16, V5.B16, V5.B16               \
	VAND  V21.B16, V5.B16, V5.B16              \ // 0x80 where a third or fourth byte is due
	VUSHR $4, V4.B16, V6.B16                   \
	VAND  V31.B16, V4.B16, V4.B16              \
	VUSHR $4, block.B16, V7.B16                \
	VTBL  V6.B16, [V16.B16], V6.B16            \
	VTBL  V4.B16, [V17.B16], V4.B16            \
	VTBL  V7.B16, [V18.B16], V7.B16            \
	VAND  V6.B16, V4.B16, V4.B16               \
	VAND  V7.B16, V4.B16, V4.B16               \
	VEOR  V5.B16, V4.B16, V4.B16               \
	VORR  V4.B16, V23.B16, V23.B16

// func validUTF8(s string) bool
TEXT ·validUTF8(SB), NOSPLIT, $0-17
	MOVD  s_base+0(FP), R0
	MOVD  s_len+8(FP), R1
	LOAD_TABLE(·faultsByFirstHigh, V16)
	LOAD_TABLE(·faultsByFirstLow, V17)
	LOAD_TABLE(·faultsBySecondHigh, V18)
	VMOVI $0xE0, V19.B16 // the least lead of three bytes
	VMOVI $0xF0, V20.B16 // and of four
	VMOVI $0x80, V21.B16
	VMOVI $0, V22.B16    // the previous block
	VMOVI $0, V23.B16
	VMOVI $0x0F, V31.B16

fourBlocks:
	CMP    $64, R1
	BLO    block
	VLD1.P 64(R0), [V0.B16, V1.B16, V2.B16, V3.B16]
	SUB    $64, R1

	// ASCII that follows ASCII needs no check. V22 may then go stale, since one
	// ASCII block is as good as another.
	VORR V1.B16, V0.B16, V4.B16
	VORR V3.B16, V2.B16, V5.B16
	VORR V22.B16, V4.B16, V4.B16
	VORR V5.B16, V4.B16, V4.B16
	ANY_HIGH_BIT(V4)
	CBZ  R4, fourBlocks

	CHECK_UTF8(V22, V0)
	CHECK_UTF8(V0, V1)
	CHECK_UTF8(V1, V2)
	CHECK_UTF8(V2, V3)
	VMOV V3.B16, V22.B16
	B    fourBlocks

block:
	CMP    $16, R1
	BLO    tail
	VLD1.P 16(R0), [V0.B16]
	CHECK_UTF8(V22, V0)
	VMOV   V0.B16, V22.B16
	SUB    $16, R1
	B      block

tail:
	// The padding exposes a character that the end of s cuts short.
	LOAD_TAIL
	CHECK_UTF8(V22, V0)
	VMOV V23.D[0], R4
	VMOV V23.D[1], R5
	ORR  R5, R4
	CMP  $0, R4
	CSET EQ, R4
	MOVB R4, ret+16(FP)
	RET
