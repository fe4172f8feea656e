package encode

import "encoding/binary"

// amd64 writes x86-64 with nothing beyond SSE2. This file is the format of its instructions.
type amd64 struct{ *assembler }

// The registers that have a fixed use.
var (
	rax, rcx, rdx = reg(0), reg(1), reg(2)
	rsp, rbp      = reg(4), reg(5)
	r14, r15      = reg(14), reg(15) // the goroutine and the context
	xmm14         = reg(32 + 14)
)

// An rm is what the ModR/M byte names: a register, memory, or a label.
type rm struct {
	kind        rmKind
	base, index uint8
	shift       uint8
	disp        int32 // or the label
}

type rmKind uint8

const (
	direct rmKind = iota
	based
	indexed
	labelled
)

func at(base operand, disp int32) rm { return rm{kind: based, base: base.reg, disp: disp} }

func atIndex(base, index operand, shift int, disp int32) rm {
	return rm{indexed, base.reg, index.reg, uint8(shift), disp}
}

// rm names an operand. A constant goes in memory.
func (a amd64) rm(o operand) rm {
	switch o.kind {
	case stack:
		return at(rsp, o.disp)
	case context:
		return at(r15, o.disp)
	case constant:
		return rm{kind: labelled, disp: int32(a.literal(o.bits))}
	}
	return rm{base: uint8(o.number())}
}

// An opcode is one byte, with flags for what precedes it.
type opcode uint32

const (
	escape opcode = 1 << (8 + iota) // 0F
	wide                            // REX.W
	packed                          // 66
	double                          // F2
)

// op writes an instruction. Its field is a register or an extension of the opcode. Only an
// instruction with no immediate may name a label.
func (a amd64) op(code opcode, field int, m rm) {
	if code&packed != 0 {
		a.put(0x66)
	} else if code&double != 0 {
		a.put(0xf2)
	}
	rex := byte(field>>3<<2) | m.index>>3<<1 | m.base>>3
	if code&wide != 0 {
		rex |= 8
	}
	if rex != 0 {
		a.put(0x40 | rex)
	}
	if code&escape != 0 {
		a.put(0x0f)
	}
	a.put(byte(code))
	a.modRM(byte(field&7<<3), m)
}

func (a amd64) modRM(field byte, m rm) {
	const withSIB, relative = 4, 5
	base, mode := m.base&7, byte(0x80)
	switch {
	case m.kind == direct:
		a.put(0xc0 | field | base)
		return
	case m.kind == labelled:
		a.put(field | relative)
		a.relative(label(m.disp))
		return
	case m.disp == 0 && base != relative:
		mode = 0
	case fits8(int64(m.disp)):
		mode = 0x40
	}
	switch {
	case m.kind == indexed:
		a.put(mode|field|withSIB, m.shift<<6|m.index&7<<3|base)
	case base == withSIB:
		a.put(mode|field|withSIB, withSIB<<3|base)
	default:
		a.put(mode | field | base)
	}
	if mode == 0x40 {
		a.put(byte(m.disp))
	} else if mode != 0 {
		a.put32(uint32(m.disp))
	}
}

func (a amd64) relative(to label) {
	a.put32(0)
	a.refer(to)
}

func fits8(n int64) bool  { return n == int64(int8(n)) }
func fits32(n int64) bool { return n == int64(int32(n)) }

func (o operand) isImmediate() bool { return o.kind == constant && fits32(o.bits) }

// withImmediate writes an instruction that has one opcode for a constant of 32 bits, and two
// more than that for one of 8.
func (a amd64) withImmediate(code opcode, field int, m rm, n int64) {
	if fits8(n) {
		a.op(code+2, field, m)
		a.put(byte(n))
	} else {
		a.op(code, field, m)
		a.put32(uint32(n))
	}
}

// The operations of the arithmetic unit, by the number that their opcodes share.
const (
	aluAdd, aluOr, aluAnd, aluSub, aluXor, aluCmp = 0, 1, 4, 5, 6, 7
)

// alu performs dst = dst op b.
func (a amd64) alu(operation int, dst, b operand) {
	if b.isImmediate() {
		a.withImmediate(wide|0x81, operation, a.rm(dst), b.bits)
	} else {
		a.op(wide|opcode(operation<<3|3), dst.number(), a.rm(b))
	}
}

var nops = [...][]byte{
	{}, {0x90}, {0x66, 0x90}, {0x0f, 0x1f, 0}, {0x0f, 0x1f, 0x40, 0}, {0x0f, 0x1f, 0x44, 0, 0},
	{0x66, 0x0f, 0x1f, 0x44, 0, 0}, {0x0f, 0x1f, 0x80, 0, 0, 0, 0}, {0x0f, 0x1f, 0x84, 0, 0, 0, 0, 0},
}

func (a amd64) align(bytes int) {
	for len(a.bytes)%bytes != 0 {
		a.put(nops[min(bytes-len(a.bytes)%bytes, len(nops)-1)]...)
	}
}

func (amd64) patch(code []byte, end, distance int) bool {
	binary.LittleEndian.PutUint32(code[end-4:], uint32(distance))
	return true
}
