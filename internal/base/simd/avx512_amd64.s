//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// In every kernel SI points at the next block and CX counts the bytes left.
// Only Z16 and up are used, which spares a VZEROUPPER on return.

// LOAD_TAIL loads the last CX < 64 bytes, padded with NUL. Bytes outside the
// mask are not read and cannot fault, but an unmapped address still costs
// hundreds of cycles, so the nil of an empty string is replaced. It clobbers
// AX, BX and K1.
#define LOAD_TAIL(block) \
	MOVQ       $-1, AX          \
	LEAQ       ·textSet(SB), BX \
	BZHIQ      CX, AX, AX       \
	CMOVQNE    SI, BX           \
	KMOVQ      AX, K1           \
	VMOVDQU8.Z (BX), K1, block

// MEMBERS marks the bytes of block that are in set. It clobbers Z31.
#define MEMBERS(set, block, mask) \
	VPERMB   set, block, Z31 \
	VPCMPEQB Z31, block, mask

// SPLAT fills a vector with one byte. It clobbers AX.
#define SPLAT(c, vector) \
	MOVL         $(c), AX \
	VPBROADCASTB AX, vector

// Truth tables for VPTERNLOGD.
#define OR3  $0xFE
#define AND3 $0x80

#define CLASSIFY_BLOCK \
	MEMBERS(Z17, Z16, K1)      \
	MEMBERS(Z18, Z16, K2)      \
	MEMBERS(Z19, Z16, K3)      \
	KMOVQ K1, Window_Text(DI)  \
	KMOVQ K2, Window_Value(DI) \
	KMOVQ K3, Window_Name(DI)

// func classifyAVX512(w *Window, s string)
TEXT ·classifyAVX512(SB), NOSPLIT, $0-24
	MOVQ      w+0(FP), DI
	MOVQ      s_base+8(FP), SI
	MOVQ      s_len+16(FP), CX
	VMOVDQU64 ·textSet(SB), Z17
	VMOVDQU64 ·valueSet(SB), Z18
	VMOVDQU64 ·nameSet(SB), Z19
	CMPQ      CX, $64
	JB        tail

	PCALIGN $32
block:
	VMOVDQU64 (SI), Z16
	CLASSIFY_BLOCK
	ADDQ      $64, SI
	ADDQ      $8, DI
	SUBQ      $64, CX
	CMPQ      CX, $64
	JAE       block

tail:
	// NUL is in every class, so the padding sets the bit at len(s).
	LOAD_TAIL(Z16)
	CLASSIFY_BLOCK
	RET

// RAW_TEXT_BLOCK marks CR and NUL in DX, and in AX each / or ! that follows a <.
// R8 says whether the previous block ended in <. The flags are those of AX.
#define RAW_TEXT_BLOCK \
	VPCMPEQB Z17, Z16, K1   \
	MEMBERS(Z18, Z16, K2)   \
	MEMBERS(Z19, Z16, K3)   \
	KMOVQ    K1, BX         \
	KMOVQ    K2, AX         \
	KMOVQ    K3, DX         \
	LEAQ     (R8)(BX*2), R9 \
	SHRQ     $63, BX        \
	MOVQ     BX, R8         \
	ANDQ     R9, AX

// func rawTextAVX512(s string) (n int, dirty bool)
TEXT ·rawTextAVX512(SB), NOSPLIT, $0-25
	MOVQ      s_base+0(FP), SI
	MOVQ      s_len+8(FP), CX
	SPLAT(0x3C, Z17) // <
	VMOVDQU64 ·markupSet(SB), Z18
	VMOVDQU64 ·dirtySet(SB), Z19
	XORL      R8, R8
	XORL      DI, DI // not zero once a whole block was dirty
	CMPQ      CX, $64
	JB        tail

	PCALIGN $32
block:
	VMOVDQU64 (SI), Z16
	RAW_TEXT_BLOCK
	JNZ       found
	ORQ       DX, DI
	ADDQ      $64, SI
	SUBQ      $64, CX
	CMPQ      CX, $64
	JAE       block

tail:
	LOAD_TAIL(Z16)
	RAW_TEXT_BLOCK
	JNZ  found
	MOVQ CX, AX
	BTQ  CX, R9 // the carry says whether s ends in <
	SBBQ $0, CX
	JMP  done

found:
	TZCNTQ AX, AX
	LEAQ   -1(AX), CX

done:
	// The run ends CX bytes into this block, and none from AX on belongs to it.
	SUBQ  s_base+0(FP), SI
	ADDQ  CX, SI
	MOVQ  SI, n+16(FP)
	BZHIQ AX, DX, DX
	ORQ   DX, DI
	SETNE dirty+24(FP)
	RET

// func asciiPrefixAVX512(s string) int
TEXT ·asciiPrefixAVX512(SB), NOSPLIT, $0-24
	MOVQ s_base+0(FP), SI
	MOVQ s_len+8(FP), CX

fourBlocks:
	CMPQ       CX, $256
	JB         block
	VMOVDQU64  (SI), Z16
	VMOVDQU64  64(SI), Z17
	VPTERNLOGD OR3, 128(SI), Z17, Z16
	VPORD      192(SI), Z16, Z16
	VPMOVB2M   Z16, K1
	KORTESTQ   K1, K1
	JNZ        block
	ADDQ       $256, SI
	SUBQ       $256, CX
	JMP        fourBlocks

block:
	CMPQ      CX, $64
	JB        tail
	VMOVDQU64 (SI), Z16
	VPMOVB2M  Z16, K1
	KMOVQ     K1, AX
	TESTQ     AX, AX
	JNZ       done
	ADDQ      $64, SI
	SUBQ      $64, CX
	JMP       block

tail:
	LOAD_TAIL(Z16)
	VPMOVB2M Z16, K1
	KMOVQ    K1, AX
	BTSQ     CX, AX // stop at len(s)

done:
	TZCNTQ AX, AX
	SUBQ   s_base+0(FP), SI
	ADDQ   SI, AX
	MOVQ   AX, ret+16(FP)
	RET

// func indexEscapeAVX512(s string) int
TEXT ·indexEscapeAVX512(SB), NOSPLIT, $0-24
	MOVQ      s_base+0(FP), SI
	MOVQ      s_len+8(FP), CX
	VMOVDQU64 ·escapeSet(SB), Z17
	CMPQ      CX, $64
	JAE       block

tail:
	LOAD_TAIL(Z16)
	MEMBERS(Z17, Z16, K1)
	KMOVQ K1, AX
	BTSQ  CX, AX // stop at len(s)

done:
	TZCNTQ AX, AX
	SUBQ   s_base+0(FP), SI
	ADDQ   SI, AX
	MOVQ   AX, ret+16(FP)
	RET

block:
	VMOVDQU64 (SI), Z16
	MEMBERS(Z17, Z16, K1)
	KMOVQ     K1, AX
	TESTQ     AX, AX
	JNZ       done
	ADDQ      $64, SI
	SUBQ      $64, CX
	CMPQ      CX, $64
	JAE       block
	JMP       tail

#define SUSPECT_BLOCK \
	MEMBERS(Z17, Z16, K1)     \
	VPADDB  Z18, Z16, Z16     \
	VPCMPUB $2, Z19, Z16, K2  \ // at most
	KXORQ   K2, K1, K1        \
	KMOVQ   K1, AX

// func indexSuspectAVX512(s string) int
TEXT ·indexSuspectAVX512(SB), NOSPLIT, $0-24
	MOVQ      s_base+0(FP), SI
	MOVQ      s_len+8(FP), CX
	VMOVDQU64 ·exceptionSet(SB), Z17
	SPLAT(const_suspectShift, Z18)
	SPLAT(const_suspectLast, Z19)
	CMPQ      CX, $64
	JB        tail

	PCALIGN $32
block:
	VMOVDQU64 (SI), Z16
	SUSPECT_BLOCK
	TESTQ     AX, AX
	JNZ       done
	ADDQ      $64, SI
	SUBQ      $64, CX
	CMPQ      CX, $64
	JAE       block

tail:
	// NUL is a suspect, so the padding stops it at len(s).
	LOAD_TAIL(Z16)
	SUSPECT_BLOCK

done:
	TZCNTQ AX, AX
	SUBQ   s_base+0(FP), SI
	ADDQ   SI, AX
	MOVQ   AX, ret+16(FP)
	RET

// CHECK_UTF8 adds the faults of block, which follows previous, to Z21. Z28, Z29
// and Z30 get the bytes one, two and three places back. VPERMB sees each table
// four times over, so the two bits above a nibble need no clearing.
#define CHECK_UTF8(previous, block) \
	VALIGNQ    $6, previous, block, Z31 \
	VPALIGNR   $15, Z31, block, Z28     \
	VPALIGNR   $14, Z31, block, Z29     \
	VPALIGNR   $13, Z31, block, Z30     \
	VPSUBUSB   Z25, Z29, Z29            \
	VPSUBUSB   Z26, Z30, Z30            \
	VPTERNLOGD $0xA8, Z27, Z30, Z29     \ // (Z29 | Z30) & 0x80: a third or fourth byte is due
	VPSRLW     $4, Z28, Z30             \
	VPSRLW     $4, block, Z31           \
	VPERMB     Z22, Z30, Z30            \
	VPERMB     Z23, Z28, Z28            \
	VPERMB     Z24, Z31, Z31            \
	VPTERNLOGD AND3, Z31, Z30, Z28      \
	VPTERNLOGD $0xF6, Z29, Z28, Z21       // Z21 | (Z28 ^ Z29)

// func validUTF8AVX512(s string) bool
TEXT ·validUTF8AVX512(SB), NOSPLIT, $0-17
	MOVQ            s_base+0(FP), SI
	MOVQ            s_len+8(FP), CX
	VPXORD          Z20, Z20, Z20 // the previous block
	VPXORD          Z21, Z21, Z21
	VBROADCASTI32X4 ·faultsByFirstHigh(SB), Z22
	VBROADCASTI32X4 ·faultsByFirstLow(SB), Z23
	VBROADCASTI32X4 ·faultsBySecondHigh(SB), Z24
	SPLAT(0xE0-0x80, Z25) // subtracted, leaves the high bit in leads of three or four bytes
	SPLAT(0xF0-0x80, Z26) // the same for leads of four bytes
	SPLAT(0x80, Z27)

fourBlocks:
	CMPQ      CX, $256
	JB        block
	VMOVDQU64 (SI), Z16
	VMOVDQU64 64(SI), Z17
	VMOVDQU64 128(SI), Z18
	VMOVDQU64 192(SI), Z19
	ADDQ      $256, SI
	SUBQ      $256, CX

	// ASCII that follows ASCII needs no check. Z20 may then go stale, since one
	// ASCII block is as good as another.
	VPORD      Z20, Z16, Z28
	VPTERNLOGD OR3, Z17, Z18, Z28
	VPORD      Z19, Z28, Z28
	VPMOVB2M   Z28, K1
	KORTESTQ   K1, K1
	JZ         fourBlocks

	CHECK_UTF8(Z20, Z16)
	CHECK_UTF8(Z16, Z17)
	CHECK_UTF8(Z17, Z18)
	CHECK_UTF8(Z18, Z19)
	VMOVDQA64 Z19, Z20
	JMP       fourBlocks

block:
	CMPQ      CX, $64
	JB        tail
	VMOVDQU64 (SI), Z16
	CHECK_UTF8(Z20, Z16)
	VMOVDQA64 Z16, Z20
	ADDQ      $64, SI
	SUBQ      $64, CX
	JMP       block

tail:
	// The padding exposes a character that the end of s cuts short.
	LOAD_TAIL(Z16)
	CHECK_UTF8(Z20, Z16)
	VPTESTMB Z21, Z21, K1
	KORTESTQ K1, K1
	SETEQ    ret+16(FP)
	RET
