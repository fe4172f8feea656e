package encode

import (
	"encoding/binary"

	"github.com/hkc/hkc/irdefs/lir"
)

// This file is the instructions of arm64 that test and transfer control.

var arm64Conditions = [...]condition{
	lir.Eq: 0, lir.Ne: 1, lir.Lt: 11, lir.Le: 13, lir.Gt: 12, lir.Ge: 10,
	lir.Below: 3, lir.BelowEq: 9, lir.Above: 8, lir.AboveEq: 2,
	lir.Same: 0, lir.Differ: 1, lir.NoBits: 0, lir.SomeBits: 1,
	lir.FEq: 0, lir.FNe: 1, lir.FLt: 4, lir.FLe: 9, lir.FGt: 12, lir.FGe: 10,
}

func (a arm64) compare(code lir.Code, x, y operand) condition {
	const subsSmall = 0xf1000000
	switch {
	case x.isFloat():
		a.op(0x1e602000, reg(0), x, a.inRegister(y, d30))
	case code == lir.NoBits || code == lir.SomeBits:
		a.op(0xea000000, xzr, x, a.inRegister(y, x16))
	case y.kind != constant || !a.addSmall(subsSmall, xzr, x, y.bits):
		a.op(0xeb000000, xzr, x, a.inRegister(y, x16))
	}
	return arm64Conditions[code]
}

func (a arm64) set(dst operand, c condition) { a.op(0x9a800400|uint32(c.not())<<12, dst, xzr, xzr) }

func (a arm64) choose(dst operand, c condition, yes, no operand) {
	instruction := uint32(0x9a800000)
	if dst.isFloat() {
		instruction = 0x1e600c00
	}
	a.op(instruction|uint32(c)<<12, dst, yes, no)
}

const (
	arm64Jump, arm64Call, arm64Branch = 0x14000000, 0x94000000, 0x54000000
	arm64JumpTo, arm64CallTo          = 0xd61f0000, 0xd63f0000

	instructionBytes = 4
)

func (a arm64) jump(to label) {
	a.put32(arm64Jump)
	a.refer(to)
}

func (a arm64) call(to label) {
	a.put32(arm64Call)
	a.refer(to)
}

func (a arm64) branch(c condition, to label) {
	if a.far {
		a.put32(arm64Branch | 2<<5 | uint32(c.not()))
		a.jump(to)
		return
	}
	a.put32(arm64Branch | uint32(c))
	a.refer(to)
}

func (arm64) patch(code []byte, end, distance int) bool {
	at := code[end-instructionBytes:]
	instruction, steps := binary.LittleEndian.Uint32(at), distance/instructionBytes+1
	width, shift := 26, 0
	if instruction&0xff000000 == arm64Branch {
		width, shift = 19, 5
	}
	mask := uint32(1<<width-1) << shift
	binary.LittleEndian.PutUint32(at, instruction&^mask|uint32(steps)<<shift&mask)
	return -1<<(width-1) <= steps && steps < 1<<(width-1)
}

// table jumps to one of a row of jumps.
func (a arm64) table(x operand, lowest int64, cases []label, otherwise label) {
	a.compute(lir.Sub, x17, []operand{x, imm(lowest)})
	a.branch(a.compare(lir.AboveEq, x17, imm(int64(len(cases)))), otherwise)
	a.put32(0x10000000 | 3<<5 | uint32(x16.reg)) // adr of the row, three instructions on
	a.op(arm64Codes[lir.Add]|2<<10, x16, x16, x17)
	a.unary(arm64JumpTo, reg(0), x16)
	for _, to := range cases {
		a.jump(to)
	}
}

// addToStackPointer sets a register, or the stack pointer, to a place near the stack pointer.
func (a arm64) addToStackPointer(dst operand, bytes int64) {
	if !a.addSmall(0x91000000, dst, sp, bytes) {
		a.constant(x16, bytes)
		a.op(0x8b206000, dst, sp, x16)
	}
}

func (a arm64) enter(values int) {
	a.addToStackPointer(sp, int64(-values*ValueBytes))
	a.access(false, wordBytes, lr, sp, int64(values*ValueBytes-wordBytes))
}

func (a arm64) leave(values int) {
	a.access(true, wordBytes, lr, sp, int64(values*ValueBytes-wordBytes))
	a.addToStackPointer(sp, int64(values*ValueBytes))
}

func (a arm64) ret() { a.put32(0xd65f03c0) }

func (a arm64) throughTable(call bool) {
	a.move(x16, entries)
	if a.load(lir.Unboxed.Describe(), x16, x16, reg(lir.ARM64.Callee)); call {
		a.unary(arm64CallTo, reg(0), x16)
	} else {
		a.unary(arm64JumpTo, reg(0), x16)
	}
}

func (a arm64) exit(site int) {
	a.move(x16, imm(int64(site)))
	a.move(x17, exitStub)
	a.unary(arm64CallTo, reg(0), x17)
}

func (a arm64) stackIsShort(bytes int) condition {
	a.addToStackPointer(x17, int64(-bytes))
	return a.compare(lir.Below, x17, stackLimit)
}

func (a arm64) preempted() condition {
	a.access(true, wordBytes, x16, x28, stackGuard)
	return a.compare(lir.Lt, x16, imm(0))
}

func (a arm64) isSet(flag operand) condition {
	return a.compare(lir.Ne, a.inRegister(flag, x16), imm(0))
}

// switchToGo puts the return address where a call on amd64 would have.
func (a arm64) switchToGo() {
	a.move(siteNumber, x16)
	a.addToStackPointer(x16, -wordBytes)
	a.access(false, wordBytes, lr, x16, 0)
	a.move(stackTop, x16)
	a.move(x16, goSP)
	a.addSmall(0x91000000, sp, x16, 0)
	a.move(x16, goPC)
	a.unary(arm64JumpTo, reg(0), x16)
}

// switchFromGo finds in x16 where Go is to go on.
func (a arm64) switchFromGo() {
	a.move(goPC, x16)
	a.addToStackPointer(x16, 0)
	a.move(goSP, x16)
	a.move(x16, stackTop)
	a.access(true, wordBytes, lr, x16, 0)
	a.addSmall(0x91000000, sp, x16, wordBytes)
}

func (a arm64) align(bytes int) {
	for len(a.bytes)%bytes != 0 {
		a.put32(0xd503201f)
	}
}
