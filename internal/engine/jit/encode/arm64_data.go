package encode

import (
	"math/bits"

	"github.com/hkc/hkc/irdefs/lir"
)

// arm64 writes A64. This file is its instructions that move and compute. They use x16 and d30
// for values and x17 for addresses.
type arm64 struct{ *assembler }

// The registers that have a fixed use. Number 31 is the stack pointer in an address and in
// an addition of a constant, and zero elsewhere.
var (
	x16, x17 = reg(16), reg(17)
	x26, x28 = reg(26), reg(28) // the context and the goroutine
	lr       = reg(30)
	sp, xzr  = reg(31), reg(31)
	d30      = reg(32 + 30)
)

// op writes an instruction with a result and two operands.
func (a arm64) op(code uint32, d, n, m operand) {
	a.put32(code | uint32(m.number())<<16 | uint32(n.number())<<5 | uint32(d.number()))
}

// unary writes an instruction with a result and one operand.
func (a arm64) unary(code uint32, d, n operand) { a.op(code, d, n, reg(0)) }

// inRegister returns an operand in a register, which is scratch unless it is in one already.
func (a arm64) inRegister(o, scratch operand) operand {
	if o.kind == register {
		return o
	}
	a.move(scratch, o)
	return scratch
}

func (a arm64) move(to, from operand) {
	switch {
	case to == from:
	case to.kind != register:
		a.access(false, wordBytes, a.storable(from), a.base(to), int64(to.disp))
	case from.kind == constant && to.isFloat():
		a.move(to, a.storable(from))
	case from.kind == constant:
		a.constant(to, from.bits)
	case from.kind != register:
		a.access(true, wordBytes, to, a.base(from), int64(from.disp))
	case to.isFloat() && from.isFloat():
		a.unary(0x1e604000, to, from)
	case to.isFloat():
		a.unary(0x9e670000, to, from)
	case from.isFloat():
		a.unary(0x9e660000, to, from)
	default:
		a.op(0xaa000000, to, xzr, from) // orr
	}
}

func (a arm64) storable(o operand) operand {
	if o == imm(0) {
		return xzr
	}
	return a.inRegister(o, x16)
}

func (arm64) base(o operand) operand {
	if o.kind == stack {
		return sp
	}
	return x26
}

// constant sets a quarter of the register at a time, and skips those that are all zeros, or
// for a negative number all ones.
func (a arm64) constant(to operand, n int64) {
	const movn, movz, movk = 0x92800000, 0xd2800000, 0xf2800000
	code, blank := uint32(movz), uint32(0)
	if n < 0 {
		code, blank = movn, 0xffff
	}
	for quarter := uint32(0); quarter < 4; quarter++ {
		part := uint32(n>>(16*quarter)) & 0xffff
		if part == blank && (quarter < 3 || code == movk) {
			continue
		}
		if code == movn {
			part ^= 0xffff
		}
		a.put32(code | quarter<<21 | part<<5 | uint32(to.number()))
		code = movk
	}
}

// accessCode returns the bits that all forms of a load or a store share.
func accessCode(load bool, width int, value operand) uint32 {
	code := 0x38000000 | uint32(bits.TrailingZeros(uint(width)))<<30
	if load {
		code |= 1 << 22
	}
	if value.isFloat() {
		code |= 1 << 26
	}
	return code
}

const registerOffset, scaledOffset = 0x00206800, 1 << 12

func (a arm64) access(load bool, width int, value, base operand, disp int64) {
	switch code := accessCode(load, width, value); {
	case disp >= 0 && disp%int64(width) == 0 && disp/int64(width) < 1<<12:
		a.unary(code|1<<24|uint32(disp/int64(width))<<10, value, base)
	case -256 <= disp && disp < 256:
		a.unary(code|uint32(disp&0x1ff)<<12, value, base)
	default:
		a.constant(x17, disp)
		a.op(code|registerOffset, value, base, x17)
	}
}

func (a arm64) accessField(load bool, field *lir.FieldInfo, value, object, index operand) {
	width := int(field.Width)
	if index.kind == constant {
		a.access(load, width, value, object, index.bits*int64(field.Stride)+int64(field.Offset))
		return
	}
	switch index = a.inRegister(index, x17); {
	case field.Offset == 0 && field.Stride == 1:
		a.op(accessCode(load, width, value)|registerOffset, value, object, index)
	case field.Offset == 0 && field.Stride == field.Width:
		a.op(accessCode(load, width, value)|registerOffset|scaledOffset, value, object, index)
	default:
		a.op(arm64Codes[lir.Add]|uint32(bits.TrailingZeros32(uint32(field.Stride)))<<10, x17, object, index)
		a.access(load, width, value, x17, int64(field.Offset))
	}
}

func (a arm64) load(field *lir.FieldInfo, dst, object, index operand) {
	a.accessField(true, field, dst, object, index)
}

func (a arm64) store(field *lir.FieldInfo, object, index, value operand) {
	a.accessField(false, field, a.storable(value), object, index)
}

func (a arm64) pop(dst, count operand, empty label) {
	a.move(x16, count)
	a.unary(0xf1000000|1<<10, x16, x16) // subs
	a.branch(arm64Conditions[lir.Below], empty)
	a.move(count, x16)
	a.op(arm64Codes[lir.Add]|3<<10, x16, x26, x16)
	a.access(true, wordBytes, dst, x16, int64(count.disp)+wordBytes)
	a.access(false, wordBytes, xzr, x16, int64(count.disp)+wordBytes)
}

// arm64Codes holds the instruction for each operation whose operands are all registers.
var arm64Codes = [...]uint32{
	lir.Add: 0x8b000000, lir.Offset: 0x8b000000, lir.AddShl: 0x8b000000, lir.Sub: 0xcb000000,
	lir.Mul: 0x9b007c00, lir.MulHigh: 0x9b407c00, lir.MulAdd: 0x9b000000, lir.MulSub: 0x9b008000, lir.Div: 0x9ac00c00,
	lir.And: 0x8a000000, lir.Both: 0x8a000000, lir.Or: 0xaa000000, lir.Either: 0xaa000000, lir.Xor: 0xca000000,
	lir.Shl: 0x9ac02000, lir.Shr: 0x9ac02400, lir.Sar: 0x9ac02800, lir.Neg: 0xcb000000, lir.Not: 0xd2400000,
	lir.FAdd: 0x1e602800, lir.FSub: 0x1e603800, lir.FMul: 0x1e600800, lir.FDiv: 0x1e601800,
	lir.FNeg: 0x1e614000, lir.FAbs: 0x1e60c000, lir.FSqrt: 0x1e61c000, lir.ToFloat: 0x9e620000, lir.Truncate: 0x9e780000,
}

func (a arm64) compute(code lir.Code, dst operand, args []operand) {
	x, y, instruction := args[0], args[len(args)-1], arm64Codes[code]
	switch {
	case code == lir.Neg:
		a.op(instruction, dst, xzr, x)
	case len(args) == 1:
		a.unary(instruction, dst, x)
	case code == lir.AddShl:
		a.op(instruction|uint32(y.bits)<<10, dst, x, args[1])
	case len(args) == 3:
		a.op(instruction|uint32(x.number())<<10, dst, args[1], y)
	case code == lir.Mod:
		y = a.inRegister(y, x16)
		a.op(arm64Codes[lir.Div], x17, x, y)
		a.compute(lir.MulSub, dst, []operand{x, x17, y})
	case dst.isFloat():
		a.op(instruction, dst, x, a.inRegister(y, d30))
	case y.kind != constant || !a.withConstant(code, dst, x, y.bits):
		a.op(instruction, dst, x, a.inRegister(y, x16))
	}
}

// withConstant writes an operation in one instruction, if it has a form for the constant.
func (a arm64) withConstant(code lir.Code, dst, x operand, n int64) bool {
	const ubfm, sbfm = 0xd3400000, 0x93400000
	field := func(instruction uint32, rotate, last int64) {
		a.unary(instruction|uint32(rotate&63)<<16|uint32(last&63)<<10, dst, x)
	}
	switch code {
	case lir.Add, lir.Offset:
		return a.addSmall(0x91000000, dst, x, n)
	case lir.Sub:
		return a.addSmall(0x91000000, dst, x, -n)
	case lir.Shl:
		field(ubfm, -n, 63-n)
	case lir.Shr:
		field(ubfm, n, 63)
	case lir.Sar:
		field(sbfm, n, 63)
	case lir.And:
		if n <= 0 || n&(n+1) != 0 {
			return false
		}
		field(ubfm, 0, int64(bits.Len64(uint64(n))-1))
	default:
		return false
	}
	return true
}

// addSmall writes an addition of a constant of twelve bits, or else the subtraction of one.
func (a arm64) addSmall(instruction uint32, dst, x operand, n int64) bool {
	if n <= -1<<12 || n >= 1<<12 {
		return false
	}
	if n < 0 {
		instruction, n = instruction^1<<30, -n
	}
	a.unary(instruction|uint32(n)<<10, dst, x)
	return true
}
