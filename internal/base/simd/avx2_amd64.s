//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// In every kernel SI points at the next block, CX counts the bytes left, and Y0
// holds the block.

// The 16 bytes at offset n are a shuffle that drops a vector's first n bytes.
DATA dropBytes<>+0(SB)/8, $0x0706050403020100
DATA dropBytes<>+8(SB)/8, $0x0F0E0D0C0B0A0908
DATA dropBytes<>+16(SB)/8, $-1
DATA dropBytes<>+24(SB)/8, $-1
GLOBL dropBytes<>(SB), RODATA|NOPTR, $32

// LOAD_TAIL loads the last CX < 32 bytes into Y0, padded with NUL. With no
// masked load of bytes, it joins two loads that overlap: one from the start and
// one up to the end. It clobbers AX, BX, DX and Y1.
#define LOAD_TAIL \
	CMPQ        CX, $16                \
	JB          under16                \
	VMOVDQU     (SI), X0               \
	VMOVDQU     -16(SI)(CX*1), X1      \
	LEAQ        dropBytes<>+32(SB), AX \
	SUBQ        CX, AX                 \
	VPSHUFB     (AX), X1, X1           \
	VINSERTI128 $1, X1, Y0, Y0         \
	JMP         loaded                 \
under16:                               \
	CMPQ        CX, $8                 \
	JB          under8                 \
	VMOVQ       (SI), X0               \
	VMOVQ       -8(SI)(CX*1), X1       \
	LEAQ        dropBytes<>+16(SB), AX \
	SUBQ        CX, AX                 \
	VPSHUFB     (AX), X1, X1           \
	VPUNPCKLQDQ X1, X0, X0             \
	JMP         loaded                 \
under8:                                \
	CMPQ        CX, $4                 \
	JB          under4                 \
	MOVL        (SI), AX               \
	MOVL        -4(SI)(CX*1), BX       \
	LEAQ        -32(CX*8), DX          \
	SHLXQ       DX, BX, BX             \
	ORQ         BX, AX                 \
	JMP         inWord                 \
under4:                                \
	XORL        AX, AX                 \
	MOVQ        CX, BX                 \
nextByte:                              \
	DECQ        BX                     \
	JS          inWord                 \
	SHLL        $8, AX                 \
	MOVB        (SI)(BX*1), AX         \
	JMP         nextByte               \
inWord:                                \
	VMOVQ       AX, X0                 \
loaded:

// MEMBERS sets each byte of result to 0xFF where that of Y0 is in set.
#define MEMBERS(set, result) \
	VPSHUFB  Y0, set, result \
	VPCMPEQB Y0, result, result

// SPLAT fills a vector with one byte. It clobbers AX and X0.
#define SPLAT(c, vector) \
	MOVL         $(c), AX \
	VMOVD        AX, X0   \
	VPBROADCASTB X0, vector

#define CLASSIFY_BLOCK \
	MEMBERS(Y8, Y1)                \
	MEMBERS(Y9, Y2)                \
	MEMBERS(Y10, Y3)               \
	MEMBERS(Y11, Y4)               \
	VPOR      Y4, Y3, Y3           \
	VPMOVMSKB Y1, AX               \
	VPMOVMSKB Y2, BX               \
	VPMOVMSKB Y3, DX               \
	MOVL      AX, Window_Text(DI)  \
	MOVL      BX, Window_Value(DI) \
	MOVL      DX, Window_Name(DI)

// func classifyAVX2(w *Window, s string)
TEXT ·classifyAVX2(SB), NOSPLIT, $0-24
	MOVQ           w+0(FP), DI
	MOVQ           s_base+8(FP), SI
	MOVQ           s_len+16(FP), CX
	VBROADCASTI128 ·textNibbles(SB), Y8
	VBROADCASTI128 ·valueNibbles(SB), Y9
	VBROADCASTI128 ·nameControlNibbles(SB), Y10
	VBROADCASTI128 ·nameGraphicNibbles(SB), Y11
	CMPQ           CX, $32
	JB             tail

	PCALIGN $32
block:
	VMOVDQU (SI), Y0
	CLASSIFY_BLOCK
	ADDQ    $32, SI
	ADDQ    $4, DI
	SUBQ    $32, CX
	CMPQ    CX, $32
	JAE     block

tail:
	// NUL is in every class, so the padding sets the bit at len(s).
	LOAD_TAIL
	CLASSIFY_BLOCK
	VZEROUPPER
	RET

// RAW_TEXT_BLOCK marks CR and NUL in DX, and in AX each / or ! that follows a <.
// R8 says whether the previous block ended in <. The flags are those of AX.
#define RAW_TEXT_BLOCK \
	VPCMPEQB  Y8, Y0, Y1     \
	MEMBERS(Y9, Y2)          \
	MEMBERS(Y10, Y3)         \
	VPMOVMSKB Y1, BX         \
	VPMOVMSKB Y2, AX         \
	VPMOVMSKB Y3, DX         \
	LEAQ      (R8)(BX*2), R9 \
	SHRL      $31, BX        \
	MOVL      BX, R8         \
	ANDL      R9, AX

// func rawTextAVX2(s string) (n int, dirty bool)
TEXT ·rawTextAVX2(SB), NOSPLIT, $0-25
	MOVQ           s_base+0(FP), SI
	MOVQ           s_len+8(FP), CX
	SPLAT(0x3C, Y8) // <
	VBROADCASTI128 ·markupNibbles(SB), Y9
	VBROADCASTI128 ·dirtyNibbles(SB), Y10
	XORL           R8, R8
	XORL           DI, DI // not zero once a whole block was dirty
	CMPQ           CX, $32
	JB             tail

	PCALIGN $32
block:
	VMOVDQU (SI), Y0
	RAW_TEXT_BLOCK
	JNZ     found
	ORL     DX, DI
	ADDQ    $32, SI
	SUBQ    $32, CX
	CMPQ    CX, $32
	JAE     block

tail:
	LOAD_TAIL
	RAW_TEXT_BLOCK
	JNZ  found
	MOVQ CX, AX
	BTQ  CX, R9 // the carry says whether s ends in <
	SBBQ $0, CX
	JMP  done

found:
	TZCNTL AX, AX
	LEAQ   -1(AX), CX

done:
	// The run ends CX bytes into this block, and none from AX on belongs to it.
	SUBQ  s_base+0(FP), SI
	ADDQ  CX, SI
	MOVQ  SI, n+16(FP)
	BZHIL AX, DX, DX
	ORL   DX, DI
	SETNE dirty+24(FP)
	VZEROUPPER
	RET

// func asciiPrefixAVX2(s string) int
TEXT ·asciiPrefixAVX2(SB), NOSPLIT, $0-24
	MOVQ s_base+0(FP), SI
	MOVQ s_len+8(FP), CX

fourBlocks:
	CMPQ      CX, $128
	JB        block
	VMOVDQU   (SI), Y0
	VPOR      32(SI), Y0, Y0
	VPOR      64(SI), Y0, Y0
	VPOR      96(SI), Y0, Y0
	VPMOVMSKB Y0, AX
	TESTL     AX, AX
	JNZ       block
	ADDQ      $128, SI
	SUBQ      $128, CX
	JMP       fourBlocks

block:
	CMPQ      CX, $32
	JB        tail
	VMOVDQU   (SI), Y0
	VPMOVMSKB Y0, AX
	TESTL     AX, AX
	JNZ       done
	ADDQ      $32, SI
	SUBQ      $32, CX
	JMP       block

tail:
	LOAD_TAIL
	VPMOVMSKB Y0, AX
	BTSL      CX, AX // stop at len(s)

done:
	TZCNTL AX, AX
	SUBQ   s_base+0(FP), SI
	ADDQ   SI, AX
	MOVQ   AX, ret+16(FP)
	VZEROUPPER
	RET

#define ESCAPE_BLOCK \
	MEMBERS(Y8, Y1)      \
	VPCMPEQB  Y9, Y0, Y2 \
	VPOR      Y2, Y1, Y1 \
	VPMOVMSKB Y1, AX

// func indexEscapeAVX2(s string) int
TEXT ·indexEscapeAVX2(SB), NOSPLIT, $0-24
	MOVQ           s_base+0(FP), SI
	MOVQ           s_len+8(FP), CX
	VBROADCASTI128 ·escapeNibbles(SB), Y8
	SPLAT(0xC2, Y9)
	CMPQ           CX, $32
	JB             tail

block:
	VMOVDQU (SI), Y0
	ESCAPE_BLOCK
	TESTL   AX, AX
	JNZ     done
	ADDQ    $32, SI
	SUBQ    $32, CX
	CMPQ    CX, $32
	JAE     block

tail:
	LOAD_TAIL
	ESCAPE_BLOCK
	BTSL CX, AX // stop at len(s)

done:
	TZCNTL AX, AX
	SUBQ   s_base+0(FP), SI
	ADDQ   SI, AX
	MOVQ   AX, ret+16(FP)
	VZEROUPPER
	RET

#define SUSPECT_BLOCK \
	MEMBERS(Y8, Y1)       \
	VPCMPEQB  Y9, Y0, Y2  \
	VPADDB    Y10, Y0, Y3 \
	VPMINUB   Y11, Y3, Y4 \
	VPCMPEQB  Y4, Y3, Y3  \
	VPOR      Y2, Y1, Y1  \
	VPXOR     Y3, Y1, Y1  \
	VPMOVMSKB Y1, AX

// func indexSuspectAVX2(s string) int
TEXT ·indexSuspectAVX2(SB), NOSPLIT, $0-24
	MOVQ           s_base+0(FP), SI
	MOVQ           s_len+8(FP), CX
	VBROADCASTI128 ·exceptionNibbles(SB), Y8
	SPLAT(0xC2, Y9)
	SPLAT(const_suspectShift, Y10)
	SPLAT(const_suspectLast, Y11)
	CMPQ           CX, $32
	JB             tail

block:
	VMOVDQU (SI), Y0
	SUSPECT_BLOCK
	TESTL   AX, AX
	JNZ     done
	ADDQ    $32, SI
	SUBQ    $32, CX
	CMPQ    CX, $32
	JAE     block

tail:
	// NUL is a suspect, so the padding stops it at len(s).
	LOAD_TAIL
	SUSPECT_BLOCK

done:
	TZCNTL AX, AX
	SUBQ   s_base+0(FP), SI
	ADDQ   SI, AX
	MOVQ   AX, ret+16(FP)
	VZEROUPPER
	RET

// CHECK_UTF8 adds the faults of the block to Y7, and then makes it the previous
// block, Y6. Y1, Y2 and Y3 get the bytes one, two and three places back.
#define CHECK_UTF8 \
	VPERM2I128 $0x21, Y0, Y6, Y4 \
	VPALIGNR   $15, Y4, Y0, Y1   \
	VPALIGNR   $14, Y4, Y0, Y2   \
	VPALIGNR   $13, Y4, Y0, Y3   \
	VPSUBUSB   Y11, Y2, Y2       \
	VPSUBUSB   Y12, Y3, Y3       \
	VPOR       Y3, Y2, Y2        \
	VPAND      Y13, Y2, Y2       \ // 0x80 where a third or fourth byte is due
	VPSRLW     $4, Y1, Y3        \
	VPSRLW     $4, Y0, Y4        \
	VPAND      Y14, Y3, Y3       \
	VPAND      Y14, Y1, Y1       \
	VPAND      Y14, Y4, Y4       \
	VPSHUFB    Y3, Y8, Y3        \
	VPSHUFB    Y1, Y9, Y1        \
	VPSHUFB    Y4, Y10, Y4       \
	VPAND      Y3, Y1, Y1        \
	VPAND      Y4, Y1, Y1        \
	VPXOR      Y2, Y1, Y1        \
	VPOR       Y1, Y7, Y7        \
	VMOVDQA    Y0, Y6

// func validUTF8AVX2(s string) bool
TEXT ·validUTF8AVX2(SB), NOSPLIT, $0-17
	MOVQ           s_base+0(FP), SI
	MOVQ           s_len+8(FP), CX
	VPXOR          Y6, Y6, Y6
	VPXOR          Y7, Y7, Y7
	VBROADCASTI128 ·faultsByFirstHigh(SB), Y8
	VBROADCASTI128 ·faultsByFirstLow(SB), Y9
	VBROADCASTI128 ·faultsBySecondHigh(SB), Y10
	SPLAT(0xE0-0x80, Y11) // subtracted, leaves the high bit in leads of three or four bytes
	SPLAT(0xF0-0x80, Y12) // the same for leads of four bytes
	SPLAT(0x80, Y13)
	SPLAT(0x0F, Y14)

fourBlocks:
	CMPQ CX, $128
	JB   block
	ADDQ $128, SI
	SUBQ $128, CX

	// ASCII that follows ASCII needs no check. Y6 may then go stale, since one
	// ASCII block is as good as another.
	VPOR      -128(SI), Y6, Y0
	VPOR      -96(SI), Y0, Y0
	VPOR      -64(SI), Y0, Y0
	VPOR      -32(SI), Y0, Y0
	VPMOVMSKB Y0, AX
	TESTL     AX, AX
	JZ        fourBlocks

	VMOVDQU -128(SI), Y0
	CHECK_UTF8
	VMOVDQU -96(SI), Y0
	CHECK_UTF8
	VMOVDQU -64(SI), Y0
	CHECK_UTF8
	VMOVDQU -32(SI), Y0
	CHECK_UTF8
	JMP     fourBlocks

block:
	CMPQ    CX, $32
	JB      tail
	VMOVDQU (SI), Y0
	CHECK_UTF8
	ADDQ    $32, SI
	SUBQ    $32, CX
	JMP     block

tail:
	// The padding exposes a character that the end of s cuts short.
	LOAD_TAIL
	CHECK_UTF8
	VPTEST Y7, Y7
	SETEQ  ret+16(FP)
	VZEROUPPER
	RET
