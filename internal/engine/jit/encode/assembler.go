package encode

import (
	"encoding/binary"

	"github.com/hkc/hkc/irdefs/lir"
)

// An operand is a register, a constant, or a word of the stack or of the context.
type operand struct {
	kind operandKind
	reg  uint8
	disp int32
	bits int64
}

type operandKind uint8

const (
	register operandKind = iota
	constant
	stack
	context
)

func reg(r int) operand       { return operand{reg: uint8(r)} }
func imm(n int64) operand     { return operand{kind: constant, bits: n} }
func (o operand) number() int { return int(o.reg) % lir.FirstFloat }

func (o operand) isGeneral() bool { return o.kind == register && o.reg < lir.FirstFloat }
func (o operand) isFloat() bool   { return o.kind == register && o.reg >= lir.FirstFloat }

// A condition is a test of the flags. Flipping its lowest bit gives the opposite.
type condition uint8

func (c condition) not() condition { return c ^ 1 }

// An isa writes the instructions of one processor. Only compare, compute, pop and the
// tests of the stack, the goroutine and a flag change the flags. A first operand is a register
// unless a method says otherwise, and a later one may be of any kind.
type isa interface {
	// move copies 64 bits from any operand to any that is no constant.
	move(to, from operand)
	// compute performs a pure operation that gives no Bool from a comparison.
	compute(code lir.Code, dst operand, args []operand)
	compare(code lir.Code, a, b operand) condition
	// set and choose keep a condition as a Bool, and select between two registers by one.
	set(dst operand, c condition)
	choose(dst operand, c condition, yes, no operand)

	load(field *lir.FieldInfo, dst, object, index operand)
	store(field *lir.FieldInfo, object, index, value operand)
	// pop takes an object out of a pool, or goes to empty.
	pop(dst, count operand, empty label)

	jump(to label)
	branch(c condition, to label)
	table(x operand, lowest int64, cases []label, otherwise label)

	// enter and leave add and remove a frame, of which the return address is the last word.
	enter(values int)
	leave(values int)
	ret()
	call(to label)
	// throughTable calls, or jumps to, the function whose index is in the callee register.
	throughTable(call bool)
	// exit calls Go.
	exit(site int)

	stackIsShort(bytes int) condition
	preempted() condition
	isSet(flag operand) condition

	// The stubs that switch from generated code to Go, and back.
	switchToGo()
	switchFromGo()

	align(bytes int)
	// patch makes the reference that ends at an offset lead so many bytes beyond that offset.
	// It reports false if that is too far.
	patch(code []byte, end, distance int) bool
}

// A label is a place in the code, which may be referred to before it is bound.
type label int32

// An assembler is what the processors share: bytes, labels and constants in memory.
type assembler struct {
	bytes    []byte
	labels   []int32 // the offset of each, or -1
	fixups   []fixup
	literals []literal

	// far says that conditional branches must reach anywhere in a large function.
	far bool
}

// A fixup is a reference that ends at an offset.
type fixup struct {
	end int32
	to  label
}

type literal struct {
	bits int64
	at   label
}

func (a *assembler) newLabel() label {
	a.labels = append(a.labels, -1)
	return label(len(a.labels) - 1)
}

func (a *assembler) bind(l label) { a.labels[l] = int32(len(a.bytes)) }

// refer notes that the bytes just written end in a reference to a label.
func (a *assembler) refer(to label) {
	a.fixups = append(a.fixups, fixup{end: int32(len(a.bytes)), to: to})
}

func (a *assembler) put(bytes ...byte) { a.bytes = append(a.bytes, bytes...) }
func (a *assembler) put32(n uint32)    { a.bytes = binary.LittleEndian.AppendUint32(a.bytes, n) }
func (a *assembler) put64(n int64)     { a.bytes = binary.LittleEndian.AppendUint64(a.bytes, uint64(n)) }

// recentLiterals is how far back an equal constant is looked for.
const recentLiterals = 16

// literal returns the place of a constant, after the code.
func (a *assembler) literal(bits int64) label {
	for _, l := range a.literals[max(len(a.literals)-recentLiterals, 0):] {
		if l.bits == bits {
			return l.at
		}
	}
	a.literals = append(a.literals, literal{bits, a.newLabel()})
	return a.literals[len(a.literals)-1].at
}

// finish writes the constants and resolves every reference. It reports false if one is out
// of reach.
func (a *assembler) finish(processor isa) bool {
	if len(a.literals) > 0 {
		processor.align(wordBytes)
	}
	for _, l := range a.literals {
		a.bind(l.at)
		a.put64(l.bits)
	}
	for _, f := range a.fixups {
		if !processor.patch(a.bytes, int(f.end), int(a.labels[f.to]-f.end)) {
			return false
		}
	}
	return true
}

func isaFor(t *lir.Target, a *assembler) isa {
	if t == lir.ARM64 {
		return arm64{a}
	}
	return amd64{a}
}

// chooseByBranch is [isa.choose] where no single instruction does it.
func chooseByBranch(a *assembler, processor isa, dst operand, c condition, yes, no operand) {
	if dst == no {
		c, yes, no = c.not(), no, yes
	}
	done := a.newLabel()
	processor.move(dst, yes)
	processor.branch(c, done)
	processor.move(dst, no)
	a.bind(done)
}
