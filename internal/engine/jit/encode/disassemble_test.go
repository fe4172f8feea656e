package encode

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/arch/arm64/arm64asm"
	"golang.org/x/arch/x86/x86asm"

	"github.com/hkc/hkc/irdefs/lir"
)

// These tests read the encoders' bytes back with Go's disassemblers, on any processor. That
// the instructions compute the right values is tested by running them, in package jit.

// disassemble returns what some calls of an encoder write, with "; " between instructions.
func disassemble(t *testing.T, target *lir.Target, write func(*assembler, isa)) string {
	t.Helper()
	a := &assembler{}
	processor := isaFor(target, a)
	write(a, processor)
	end := len(a.bytes)
	require.True(t, a.finish(processor))
	var texts []string
	for code := a.bytes[:end]; len(code) > 0; {
		if target == lir.ARM64 {
			in, err := arm64asm.Decode(code)
			require.NoError(t, err, "% x", code)
			texts, code = append(texts, strings.TrimSpace(arm64asm.GNUSyntax(in))), code[instructionBytes:]
		} else {
			in, err := x86asm.Decode(code, 64)
			require.NoError(t, err, "% x", code)
			texts, code = append(texts, x86asm.IntelSyntax(in, 0, nil)), code[in.Len:]
		}
	}
	return strings.Join(texts, "; ")
}

// A form is an operation on three different registers, and its text for each processor.
// There, D, A and B stand for the names of the registers.
type form struct {
	banks        string // g or f for each register: general, or for floats
	write        func(p isa, d, a, b operand)
	amd64, arm64 string
}

func computing(code lir.Code) func(p isa, d, a, b operand) {
	return func(p isa, d, a, b operand) { p.compute(code, d, []operand{a, b}[:len(lir.Describe(code).Takes)]) }
}

func with(code lir.Code, n int64) func(p isa, d, a, _ operand) {
	return func(p isa, d, a, _ operand) { p.compute(code, d, []operand{a, imm(n)}) }
}

func loading(offset, stride int32) func(p isa, d, a, b operand) {
	return func(p isa, d, a, b operand) {
		p.load(&lir.FieldInfo{Offset: offset, Stride: stride, Width: 8}, d, a, b)
	}
}

func moving(p isa, d, a, _ operand) { p.move(d, a) }

var forms = []form{
	{"ggg", moving, "mov D, A", "mov D, A"},
	{"ffg", moving, "movaps D, A", "fmov D, A"},
	{"fgg", moving, "movq D, A", "fmov D, A"},
	{"gfg", moving, "movq D, A", "fmov D, A"},
	{"ggg", func(p isa, d, _, _ operand) { p.move(d, imm(-2)) }, "mov D, -0x2", "mov D, #0xfffffffffffffffe"},
	{"ggg", func(p isa, d, _, _ operand) { p.move(d, imm(5<<32|7)) }, "mov D, 0x500000007", "mov D, #0x7; movk D, #0x5, lsl #32"},
	{"ggg", func(p isa, d, _, _ operand) { p.move(d, operand{kind: stack, disp: 8}) }, "mov D, qword ptr [rsp+0x8]", "ldr D, [sp,#8]"},
	{"fgg", func(p isa, d, _, _ operand) { p.move(inContext(4096), d) }, "movsd qword ptr [r15+0x1000], D", "str D, [x26,#4096]"},
	{"ggg", computing(lir.Sub), "mov D, A; sub D, B", "sub D, A, B"},
	{"ggg", computing(lir.Mul), "mov D, A; imul D, B", "mul D, A, B"},
	{"ggg", computing(lir.And), "mov D, A; and D, B", "and D, A, B"},
	{"ggg", computing(lir.Or), "mov D, A; or D, B", "orr D, A, B"},
	{"ggg", computing(lir.Xor), "mov D, A; xor D, B", "eor D, A, B"},
	{"ggg", computing(lir.Neg), "mov D, A; neg D", "neg D, A"},
	{"ggg", with(lir.Add, 300), "lea D, ptr [A+0x12c]", "add D, A, #0x12c"},
	{"ggg", with(lir.Mul, 100), "imul D, A, 0x64", "mov x16, #0x64; mul D, A, x16"},
	{"ggg", with(lir.Shl, 3), "mov D, A; shl D, 0x3", "lsl D, A, #3"},
	{"ggg", with(lir.Sar, 63), "mov D, A; sar D, 0x3f", "asr D, A, #63"},
	{"ggg", with(lir.Shr, 9), "mov D, A; shr D, 0x9", "lsr D, A, #9"},
	{"fff", computing(lir.FAdd), "movaps D, A; addsd D, B", "fadd D, A, B"},
	{"fff", computing(lir.FSub), "movaps D, A; subsd D, B", "fsub D, A, B"},
	{"fff", computing(lir.FMul), "movaps D, A; mulsd D, B", "fmul D, A, B"},
	{"fff", computing(lir.FDiv), "movaps D, A; divsd D, B", "fdiv D, A, B"},
	{"fgg", computing(lir.ToFloat), "xorps D, D; cvtsi2sd D, A", "scvtf D, A"},
	{"gfg", computing(lir.Truncate), "cvttsd2si D, A", "fcvtzs D, A"},
	{"ggg", loading(16, 8), "mov D, qword ptr [A+8*B+0x10]", "add x17, A, B, lsl #3; ldr D, [x17,#16]"},
	{"fgg", loading(256, 1), "movsd D, qword ptr [A+B+0x100]", "add x17, A, B; ldr D, [x17,#256]"},
	{"ggg", func(p isa, d, a, _ operand) { p.store(lir.ValuePayload.Describe(), a, imm(1), d) }, "mov qword ptr [A+0x18], D", "str D, [A,#24]"},
	{"ggg", func(p isa, _, a, b operand) { p.compare(lir.Lt, a, b) }, "cmp A, B", "cmp A, B"},
	{"gff", func(p isa, _, a, b operand) { p.compare(lir.FGt, a, b) }, "ucomisd A, B", "fcmp A, B"},
	{"ggg", func(p isa, d, a, b operand) { p.choose(d, p.compare(lir.Le, a, b), a, b) }, "cmp A, B; mov D, B; cmovle D, A", "cmp A, B; csel D, A, B, le"},
}

func TestEveryRegisterIsEncodedInEveryPlace(t *testing.T) {
	for _, target := range []*lir.Target{lir.AMD64, lir.ARM64} {
		banks := map[byte][]int{}
		for r := range target.General.All {
			banks['g'] = append(banks['g'], r)
		}
		for r := range target.Floats.All {
			banks['f'] = append(banks['f'], r)
		}
		for _, f := range forms {
			for turn := range len(banks['f']) {
				var operands []operand
				var names []string
				for i, letter := range []string{"D", "A", "B"} {
					bank := banks[f.banks[i]]
					r := bank[(turn+4*i)%len(bank)]
					operands, names = append(operands, reg(r)), append(names, letter, target.LocationText(lir.At(lir.Register, r)))
				}
				want := f.amd64
				if target == lir.ARM64 {
					want = f.arm64
				}
				got := disassemble(t, target, func(_ *assembler, p isa) { f.write(p, operands[0], operands[1], operands[2]) })
				if !assert.Equal(t, strings.NewReplacer(names...).Replace(want), got) {
					break
				}
			}
		}
	}
}

func TestBranchesReachTheirLabels(t *testing.T) {
	for _, gap := range []int{0, 40, 5000} {
		code := func(a *assembler, p isa) {
			back, ahead := a.newLabel(), a.newLabel()
			a.bind(back)
			p.branch(p.compare(lir.Below, reg(1), reg(2)), ahead)
			for range gap {
				p.move(reg(1), reg(2))
			}
			a.bind(ahead)
			p.jump(back)
		}
		text := disassemble(t, lir.ARM64, code)
		assert.Contains(t, text, fmt.Sprintf("b.cc .+%#x;", 4*(gap+1)))
		assert.True(t, strings.HasSuffix(text, fmt.Sprintf("b .+%#x", uint64(int64(-4*(gap+2))))), text[max(len(text)-40, 0):])

		// On amd64 a distance counts from the end of the instruction, and a near jump is short.
		jump := 5
		if gap == 0 {
			jump = 2
		}
		text = disassemble(t, lir.AMD64, code)
		assert.Contains(t, text, fmt.Sprintf("jb .+%#x;", 3*gap))
		assert.True(t, strings.HasSuffix(text, fmt.Sprintf("jmp .-%#x", 3+6+3*gap+jump)), text[max(len(text)-40, 0):])
	}
}
