package encode

import (
	"math"
	"math/bits"

	"github.com/hkc/hkc/irdefs/lir"
)

// This file is the instructions of amd64 that move and compute. They use rax and xmm14 freely.

func (a amd64) move(to, from operand) {
	switch {
	case to == from:
	case to.kind != register:
		a.write(a.rm(to), from)
	case to.isFloat() && from.isFloat():
		a.op(escape|0x28, to.number(), a.rm(from)) // movaps
	case to.isFloat() && from.isGeneral():
		a.op(packed|wide|escape|0x6e, to.number(), a.rm(from)) // movq
	case from.isFloat():
		a.op(packed|wide|escape|0x7e, from.number(), a.rm(to))
	case to.isFloat() || from.kind != constant:
		a.read(to, a.rm(from))
	case from.bits < 0 && fits32(from.bits):
		a.op(wide|0xc7, 0, a.rm(to))
		a.put32(uint32(from.bits))
	case uint64(from.bits) <= math.MaxUint32:
		if to.reg >= 8 {
			a.put(0x41)
		}
		a.put(0xb8 | to.reg&7)
		a.put32(uint32(from.bits))
	default:
		a.put(0x48|to.reg>>3, 0xb8|to.reg&7)
		a.put64(from.bits)
	}
}

func (a amd64) read(to operand, from rm) {
	if to.isFloat() {
		a.op(double|escape|0x10, to.number(), from)
	} else {
		a.op(wide|0x8b, to.number(), from)
	}
}

func (a amd64) write(to rm, from operand) {
	switch {
	case from.isFloat():
		a.op(double|escape|0x11, from.number(), to)
	case from.isGeneral():
		a.op(wide|0x89, from.number(), to)
	case from.isImmediate():
		a.op(wide|0xc7, 0, to)
		a.put32(uint32(from.bits))
	default:
		through := rax
		if to.kind == indexed && to.index == rax.reg {
			through = xmm14
		}
		a.move(through, from)
		a.write(to, through)
	}
}

func (a amd64) lea(dst operand, address rm) { a.op(wide|0x8d, dst.number(), address) }

func (a amd64) address(field *lir.FieldInfo, object, index operand) rm {
	const maxShift = 3
	if index.isImmediate() && fits32(index.bits*int64(field.Stride)+int64(field.Offset)) {
		return at(object, int32(index.bits)*field.Stride+field.Offset)
	}
	if index.kind != register {
		a.move(rax, index)
		index = rax
	}
	shift := bits.TrailingZeros32(uint32(field.Stride))
	if field.Stride > 1<<maxShift {
		a.lea(rax, atIndex(index, index, 0, 0))
		index, shift = rax, shift-1
	}
	return atIndex(object, index, shift, field.Offset)
}

func (a amd64) load(field *lir.FieldInfo, dst, object, index operand) {
	if from := a.address(field, object, index); field.Width == wordBytes {
		a.read(dst, from)
	} else {
		a.op([...]opcode{1: escape | 0xb6, 2: escape | 0xb7, 4: 0x8b}[field.Width], dst.number(), from)
	}
}

func (a amd64) store(field *lir.FieldInfo, object, index, value operand) {
	switch to := a.address(field, object, index); {
	case field.Width == wordBytes:
		a.write(to, value)
	case value.isImmediate():
		a.op(0xc7, 0, to)
		a.put32(uint32(value.bits))
	case value.isGeneral():
		a.op(0x89, value.number(), to)
	default: // no narrow field that is stored takes an index, so the address leaves rax free
		a.move(rax, value)
		a.op(0x89, rax.number(), to)
	}
}

func (a amd64) pop(dst, count operand, empty label) {
	a.move(rax, count)
	a.alu(aluSub, rax, imm(1))
	a.branch(amd64Conditions[lir.Below], empty)
	a.move(count, rax)
	item := atIndex(r15, rax, 3, count.disp+wordBytes)
	a.read(dst, item)
	a.write(item, imm(0))
}

// inPlace performs an operation that overwrites its first operand, and moves around it.
func (a amd64) inPlace(code lir.Code, dst operand, args []operand, do func(dst, b operand)) {
	first, second, work := args[0], args[len(args)-1], dst
	if dst == second && dst != first {
		if lir.Describe(code).Mirror == code {
			first, second = second, first
		} else if work = rax; dst.isFloat() {
			work = xmm14
		}
	}
	a.move(work, first)
	do(work, second)
	a.move(dst, work)
}

func (a amd64) compute(code lir.Code, dst operand, args []operand) {
	arithmetic := func(operation int) { a.inPlace(code, dst, args, func(dst, b operand) { a.alu(operation, dst, b) }) }
	switch x, y := args[0], args[len(args)-1]; code {
	case lir.Add, lir.Offset:
		if y.isImmediate() && dst != x {
			a.lea(dst, at(x, int32(y.bits)))
		} else if y.kind == register && dst != x {
			a.lea(dst, atIndex(x, y, 0, 0))
		} else {
			arithmetic(aluAdd)
		}
	case lir.Sub:
		arithmetic(aluSub)
	case lir.And, lir.Both:
		if y == imm(math.MaxUint32) {
			a.op(0x8b, dst.number(), a.rm(x))
		} else {
			arithmetic(aluAnd)
		}
	case lir.Or, lir.Either:
		arithmetic(aluOr)
	case lir.Xor:
		arithmetic(aluXor)
	case lir.Not:
		a.move(dst, x)
		a.alu(aluXor, dst, imm(1))
	case lir.Neg:
		a.move(dst, x)
		a.op(wide|0xf7, 3, a.rm(dst))
	case lir.Shl, lir.Sar, lir.Shr:
		a.shift([...]int{lir.Shl: 4, lir.Shr: 5, lir.Sar: 7}[code], dst, x, y)
	case lir.Mul:
		a.multiply(dst, x, y)
	case lir.MulHigh:
		a.move(rax, y)
		a.op(wide|0xf7, 5, a.rm(x))
		a.move(dst, rdx)
	case lir.Div, lir.Mod:
		a.divide(code, dst, x, y)
	case lir.AddShl:
		if y.bits <= 3 {
			a.lea(dst, atIndex(x, args[1], int(y.bits), 0))
		} else {
			a.shift(4, rax, args[1], y)
			a.lea(dst, atIndex(x, rax, 0, 0))
		}
	case lir.MulAdd, lir.MulSub:
		if a.multiply(rax, args[1], y); code == lir.MulSub {
			a.op(wide|0xf7, 3, a.rm(rax))
		}
		a.lea(dst, atIndex(x, rax, 0, 0))
	default:
		a.computeFloat(code, dst, args)
	}
}

func (a amd64) multiply(dst, x, y operand) {
	if y.isImmediate() {
		a.withImmediate(wide|0x69, dst.number(), a.rm(x), y.bits)
		return
	}
	a.inPlace(lir.Mul, dst, []operand{x, y}, func(dst, b operand) { a.op(wide|escape|0xaf, dst.number(), a.rm(b)) })
}

func (a amd64) shift(operation int, dst, x, count operand) {
	if count.kind == constant {
		a.move(dst, x)
		a.op(wide|0xc1, operation, a.rm(dst))
		a.put(byte(count.bits & 63))
		return
	}
	a.move(rax, x)
	a.move(rcx, count)
	a.op(wide|0xd3, operation, a.rm(rax))
	a.move(dst, rax)
}

// divide takes the division of 32 bits where the operands allow, which is up to three times as
// fast. It goes around idiv for a divisor of -1, since the least word would trap.
func (a amd64) divide(code lir.Code, dst, x, y operand) {
	narrow, usual, done := a.newLabel(), a.newLabel(), a.newLabel()
	a.move(rax, x)
	a.move(rdx, y)
	a.alu(aluOr, rdx, rax)
	a.shift(5, rdx, rdx, imm(32))
	a.branch(zero, narrow)
	a.move(rdx, y)
	a.branch(a.compare(lir.Ne, rdx, imm(-1)), usual)
	a.op(wide|0xf7, 3, a.rm(rax))
	a.move(rdx, imm(0))
	a.jump(done)
	a.bind(usual)
	a.put(0x48, 0x99) // cqo
	a.op(wide|0xf7, 7, a.rm(y))
	a.jump(done)
	a.bind(narrow)
	a.op(0xf7, 6, a.rm(y))
	if a.bind(done); code == lir.Div {
		a.move(dst, rax)
	} else {
		a.move(dst, rdx)
	}
}

func (a amd64) computeFloat(code lir.Code, dst operand, args []operand) {
	mask := func(operation opcode, bits int64) {
		a.move(xmm14, imm(bits))
		a.move(dst, args[0])
		a.op(escape|operation, dst.number(), a.rm(xmm14))
	}
	switch code {
	case lir.FNeg:
		mask(0x57, math.MinInt64) // xorps
	case lir.FAbs:
		mask(0x54, math.MaxInt64) // andps
	case lir.ToFloat:
		a.op(escape|0x57, dst.number(), a.rm(dst)) // or it would wait for the register's old value
		a.op(double|wide|escape|0x2a, dst.number(), a.rm(args[0]))
	case lir.Truncate:
		a.op(double|wide|escape|0x2c, dst.number(), a.rm(args[0]))
	default:
		operation := [...]opcode{lir.FAdd: 0x58, lir.FSub: 0x5c, lir.FMul: 0x59, lir.FDiv: 0x5e, lir.FSqrt: 0x51}[code]
		a.inPlace(code, dst, args, func(dst, b operand) { a.op(double|escape|operation, dst.number(), a.rm(b)) })
	}
}
