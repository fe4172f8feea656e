package asm

import (
	"fmt"
	"strings"

	"golang.org/x/arch/arm64/arm64asm"
	"golang.org/x/arch/x86/x86asm"

	"github.com/hkc/hkc/irdefs/lir"
)

// An instruction is one of the processor's.
type instruction struct {
	text string
	size int

	// relative says that the last operand is the offset target, and is missing from text.
	relative bool
	target   int
}

// decode reads the instruction at the start of some code, which lies at an offset.
func decode(t *lir.Target, code []byte, offset int) instruction {
	if t == lir.ARM64 {
		return decodeARM64(code, offset)
	}
	return decodeAMD64(code, offset)
}

func decodeAMD64(code []byte, offset int) instruction {
	in, err := x86asm.Decode(code, 64)
	if err != nil || in.Op == 0 {
		return undecoded(code[:1])
	}
	text := x86asm.IntelSyntax(in, 0, nil)
	if distance, ok := in.Args[0].(x86asm.Rel); ok {
		return instruction{withoutLastWord(text), in.Len, true, offset + in.Len + int(distance)}
	}
	return instruction{text: text, size: in.Len}
}

func decodeARM64(code []byte, offset int) instruction {
	const size = 4
	in, err := arm64asm.Decode(code)
	if err != nil {
		return undecoded(code[:min(size, len(code))])
	}
	text := strings.TrimSpace(arm64asm.GNUSyntax(in))
	for _, arg := range in.Args {
		if distance, ok := arg.(arm64asm.PCRel); ok {
			return instruction{withoutLastWord(text), size, true, offset + int(distance)}
		}
	}
	return instruction{text: text, size: size}
}

func undecoded(code []byte) instruction {
	return instruction{text: fmt.Sprintf(".byte % x", code), size: len(code)}
}

func withoutLastWord(text string) string { return text[:strings.LastIndexByte(text, ' ')] }
