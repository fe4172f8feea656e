package encode

import "github.com/hkc/hkc/irdefs/lir"

// This file is the instructions of amd64 that test and transfer control.

// Floats are equal only if they are ordered too, which takes two tests of the flags.
const (
	zero, parity condition = 4, 10

	floatsEqual, floatsDiffer condition = 16, 17
)

// A float is less than another if that is above it, since NaN counts as below.
var amd64Conditions = [...]condition{
	lir.Eq: zero, lir.Ne: 5, lir.Lt: 12, lir.Le: 14, lir.Gt: 15, lir.Ge: 13,
	lir.Below: 2, lir.BelowEq: 6, lir.Above: 7, lir.AboveEq: 3,
	lir.Same: zero, lir.Differ: 5, lir.NoBits: zero, lir.SomeBits: 5,
	lir.FEq: floatsEqual, lir.FNe: floatsDiffer, lir.FLt: 7, lir.FLe: 3, lir.FGt: 7, lir.FGe: 3,
}

func (a amd64) compare(code lir.Code, x, y operand) condition {
	switch {
	case code == lir.FLt || code == lir.FLe:
		if y.kind != register {
			a.move(xmm14, y)
			y = xmm14
		}
		a.op(packed|escape|0x2e, y.number(), a.rm(x)) // ucomisd
	case x.isFloat():
		a.op(packed|escape|0x2e, x.number(), a.rm(y))
	case code != lir.NoBits && code != lir.SomeBits && y != imm(0):
		a.alu(aluCmp, x, y)
	case y.isImmediate() && (code == lir.NoBits || code == lir.SomeBits):
		a.op(wide|0xf7, 0, a.rm(x)) // test
		a.put32(uint32(y.bits))
	case y == imm(0):
		a.op(wide|0x85, x.number(), a.rm(x))
	default:
		a.op(wide|0x85, x.number(), a.rm(y))
	}
	return amd64Conditions[code]
}

func (a amd64) set(dst operand, c condition) {
	const al, ah = 0, 4
	setByte := func(c condition, r uint8) { a.op(escape|0x90|opcode(c), 0, rm{base: r}) }
	switch c {
	case floatsEqual:
		setByte(zero, al)
		setByte(parity.not(), ah)
		a.op(aluAnd<<3|2, al, rm{base: ah})
	case floatsDiffer:
		setByte(zero.not(), al)
		setByte(parity, ah)
		a.op(aluOr<<3|2, al, rm{base: ah})
	default:
		setByte(c, al)
	}
	a.op(escape|0xb6, dst.number(), rm{base: al})
}

func (a amd64) choose(dst operand, c condition, yes, no operand) {
	if dst.isFloat() || c >= floatsEqual {
		chooseByBranch(a.assembler, a, dst, c, yes, no)
		return
	}
	if dst == yes {
		c, yes, no = c.not(), no, yes
	}
	a.move(dst, no)
	a.op(wide|escape|0x40|opcode(c), dst.number(), a.rm(yes))
}

// short writes a transfer in two bytes if its label is bound and near.
func (a amd64) short(code byte, to label) bool {
	distance := int64(a.labels[to]) - int64(len(a.bytes)+2)
	near := a.labels[to] >= 0 && fits8(distance)
	if near {
		a.put(code, byte(distance))
	}
	return near
}

func (a amd64) jump(to label) {
	if !a.short(0xeb, to) {
		a.put(0xe9)
		a.relative(to)
	}
}

func (a amd64) branch(c condition, to label) {
	switch {
	case c == floatsEqual:
		unordered := a.newLabel()
		a.branch(parity, unordered)
		a.branch(zero, to)
		a.bind(unordered)
	case c == floatsDiffer:
		a.branch(parity, to)
		a.branch(zero.not(), to)
	case !a.short(0x70|byte(c), to):
		a.put(0x0f, 0x80|byte(c))
		a.relative(to)
	}
}

// table jumps to one of a row of jumps, which lie eight bytes apart.
func (a amd64) table(x operand, lowest int64, cases []label, otherwise label) {
	const spacing = 3
	if lowest != 0 {
		a.move(rax, x)
		a.alu(aluSub, rax, imm(lowest))
		x = rax
	}
	a.branch(a.compare(lir.AboveEq, x, imm(int64(len(cases)))), otherwise)
	row := a.newLabel()
	a.lea(rdx, rm{kind: labelled, disp: int32(row)})
	a.lea(rax, atIndex(rdx, x, spacing, 0))
	a.op(0xff, 4, a.rm(rax))
	a.align(1 << spacing)
	a.bind(row)
	for _, to := range cases {
		a.jump(to)
		a.align(1 << spacing)
	}
}

func (a amd64) enter(values int) { a.alu(aluSub, rsp, imm(int64(values*ValueBytes-wordBytes))) }
func (a amd64) leave(values int) { a.alu(aluAdd, rsp, imm(int64(values*ValueBytes-wordBytes))) }
func (a amd64) ret()             { a.put(0xc3) }

func (a amd64) call(to label) {
	a.put(0xe8)
	a.relative(to)
}

// indirect calls, or jumps to, the address in a place.
func (a amd64) indirect(call bool, address rm) {
	if call {
		a.op(0xff, 2, address)
	} else {
		a.op(0xff, 4, address)
	}
}

func (a amd64) throughTable(call bool) {
	a.move(rax, entries)
	a.indirect(call, atIndex(rax, reg(lir.AMD64.Callee), 3, 0))
}

func (a amd64) exit(site int) {
	a.move(rax, imm(int64(site)))
	a.indirect(true, a.rm(exitStub))
}

func (a amd64) stackIsShort(bytes int) condition {
	top := rsp
	if bytes > 0 {
		top = rax
		a.lea(rax, at(rsp, int32(-bytes)))
	}
	return a.compare(lir.Below, top, stackLimit)
}

func (a amd64) preempted() condition {
	a.withImmediate(wide|0x81, aluCmp, at(r14, stackGuard), 0)
	return amd64Conditions[lir.Lt]
}

func (a amd64) isSet(flag operand) condition {
	a.alu(aluCmp, flag, imm(0))
	return amd64Conditions[lir.Ne]
}

func (a amd64) switchToGo() {
	a.move(siteNumber, rax)
	a.move(stackTop, rsp)
	a.move(rsp, goSP)
	a.move(rbp, goFP)
	a.indirect(false, a.rm(goPC))
}

// switchFromGo finds in rax where Go is to go on.
func (a amd64) switchFromGo() {
	a.move(goPC, rax)
	a.move(goSP, rsp)
	a.move(goFP, rbp)
	a.move(rsp, stackTop)
}
