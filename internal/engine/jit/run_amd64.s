#include "funcdata.h"

// func run(m *Machine)
TEXT ·run(SB), 0, $16-8
	NO_LOCAL_POINTERS

resume:
	MOVQ m+0(FP), R15
	CMPB runtime·writeBarrier(SB), $0
	JNE  marking
	MOVQ TLS, R14
	MOVQ 0(R14)(TLS*1), R14

	// lea rax, [stopped]; jmp [r15]. The assembler cannot take the address of a label. Jumping,
	// not calling, keeps calls and returns paired for the processor's prediction.
	BYTE $0x48; BYTE $0x8d; BYTE $0x05; LONG $3
	BYTE $0x41; BYTE $0xff; BYTE $0x27

	// stopped:
	MOVQ R15, 0(SP)
	CALL ·dispatch(SB)
	CMPB 8(SP), $0
	JEQ  resume
	RET

marking:
	MOVQ R15, 0(SP)
	CALL ·awaitCollector(SB)
	JMP  resume
