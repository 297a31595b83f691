//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// MASK sets a bit in result for each of the 64 bytes in Y0 and Y1 that compares
// true with a vector. It clobbers AX, Y2 and Y3.
#define MASK(COMPARE, vector, result) \
	COMPARE   vector, Y0, Y2 \
	COMPARE   vector, Y1, Y3 \
	VPMOVMSKB Y2, result     \
	VPMOVMSKB Y3, AX         \
	SHLQ      $32, AX        \
	ORQ       AX, result

TEXT ·plainTagEnd(SB), NOSPLIT, $0-24
	CMPB ·level(SB), $const_avx2
	JB   2(PC)
	JMP  ·plainTagEndAVX2(SB)
	JMP  ·plainTagEndPortable(SB)

// A carry-less multiplication by all ones turns the bits of the quotes into those
// of the values, so no branch depends on the number of attributes.
//
// From one block to the next, R12 is all ones inside a value, and R13 and R14
// tell whether the last byte was an "=" outside one, or could end a name.
TEXT ·plainTagEndAVX2(SB), NOSPLIT, $0-24
	MOVQ         s_base+0(FP), SI
	MOVQ         s_len+8(FP), CX
	VPBROADCASTB ·tagBytes+0(SB), Y8
	VPBROADCASTB ·tagBytes+1(SB), Y9
	VPBROADCASTB ·tagBytes+2(SB), Y10
	VPBROADCASTB ·tagBytes+3(SB), Y11
	VPCMPEQB     X12, X12, X12
	XORL         DI, DI
	XORL         R12, R12
	XORL         R13, R13
	XORL         R14, R14

block:
	CMPQ    DI, CX
	JAE     notPlain
	VMOVDQU (SI)(DI*1), Y0
	VMOVDQU 32(SI)(DI*1), Y1
	MASK(VPCMPEQB, Y8, R8)
	MASK(VPCMPEQB, Y9, R9)
	MASK(VPCMPEQB, Y10, R10)
	MASK(VPCMPGTB, Y11, R11)

	VMOVQ      R8, X2
	VPCLMULQDQ $0, X12, X2, X2
	VMOVQ      X2, BX
	XORQ       R12, BX         // in a value, from its opening quote on
	ANDQ       BX, R8          // the opening quotes
	ANDNQ      R9, BX, R9      // "=" outside values
	ANDNQ      R10, BX, R10    // ">" outside values

	LEAQ    (R13)(R9*2), AX
	XORQ    AX, R8          // an opening quote without "=", or the other way round
	LEAQ    (R14)(R11*2), AX
	ANDNQ   R9, AX, AX      // "=" without a name
	ORQ     AX, R8
	BLSMSKQ R10, AX
	TESTQ   AX, R8
	JNZ     notPlain
	TZCNTQ  R10, AX
	JCC     found

	MOVQ BX, R12
	SARQ $63, R12
	MOVQ R9, R13
	SHRQ $63, R13
	MOVQ R11, R14
	SHRQ $63, R14
	ADDQ $const_tagBlock, DI
	JMP  block

found:
	ADDQ DI, AX
	MOVQ AX, ret+16(FP)
	VZEROUPPER
	RET

notPlain:
	MOVQ $-1, ret+16(FP)
	VZEROUPPER
	RET
