#include "funcdata.h"
#include "textflag.h"

// func run(m *Machine)
TEXT ·run(SB), 0, $24-8
	NO_LOCAL_POINTERS

resume:
	MOVD  m+0(FP), R26
	MOVBU runtime·writeBarrier(SB), R0
	CBNZ  R0, marking
	MOVD  (R26), R17

	// adr x16, stopped; br x17. The assembler would take the jump for the end of the function.
	// Jumping, not calling, keeps calls and returns paired for the processor's prediction.
	WORD $0x10000050
	WORD $0xd61f0220

	// stopped:
	MOVD  R26, 8(RSP)
	CALL  ·dispatch(SB)
	MOVBU 16(RSP), R0
	CBZ   R0, resume
	RET

marking:
	MOVD R26, 8(RSP)
	CALL ·awaitCollector(SB)
	JMP  resume

// func flushInstructions(code []byte)
// No line of a cache is shorter than 16 bytes.
TEXT ·flushInstructions(SB), NOSPLIT, $0-24
	MOVD code_base+0(FP), R0
	MOVD code_len+8(FP), R1
	ADD  R0, R1
	AND  $~15, R0
	MOVD R0, R2

clean:
	DC   CVAU, R2
	ADD  $16, R2
	CMP  R1, R2
	BLO  clean
	DSB  $0xb

invalidate:
	WORD $0xd50b7520 // ic ivau, x0
	ADD  $16, R0
	CMP  R1, R0
	BLO  invalidate
	DSB  $0xb
	ISB  $0xf
	RET
