//go:build !purego

#include "textflag.h"

// A block is stored whole, but never past the end of the block just loaded, so
// no byte is overwritten before it is read.
TEXT ·normalizeBlocks(SB), NOSPLIT, $0-32
	MOVQ         dst+0(FP), DI
	MOVQ         src+8(FP), SI
	MOVQ         size+16(FP), CX
	ADDQ         SI, CX
	MOVL         $'\r', AX
	VPBROADCASTB AX, Z8
	MOVL         $'\n', AX
	VPBROADCASTB AX, Z9

block:
	VMOVDQU8    (SI), Z0
	VPCMPEQB    Z8, Z0, K1        // CR
	VPCMPEQB    1(SI), Z9, K1, K2 // CR before LF
	KNOTQ       K2, K2
	VMOVDQU8    Z9, K1, Z0
	VPCOMPRESSB.Z Z0, K2, Z1
	VMOVDQU8    Z1, (DI)
	KMOVQ       K2, AX
	POPCNTQ     AX, AX
	ADDQ        AX, DI
	ADDQ        $64, SI
	CMPQ        SI, CX
	JB          block

	SUBQ dst+0(FP), DI
	MOVQ DI, ret+24(FP)
	VZEROUPPER
	RET
