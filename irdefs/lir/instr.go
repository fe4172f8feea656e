package lir

import (
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
)

// Code says what an instruction does.
type Code = irdefs.Form

// An Instr is one operation. No two instructions share an Args slice.
type Instr struct {
	Op    Code
	Field Field // of a load or a store
	Shape Shape // of an alloc

	Untraced bool // of a protect: nothing reads the stack trace of its failure

	// Dst is the result, or None. A call or a `runtime` gives the halves of a
	// [Pair] instead: the reference in Dst and the payload in Payload.
	Dst, Payload Value

	Pos  source.Pos
	Args []Value
	Site *Site      // of a `runtime` or a check
	At   *Placement // nil until registers are allocated
}

// A Site is an instruction of mir that the runtime performs. Each of its operands
// is two of the instruction's: a reference, and a payload of any class. A site
// never changes, so instructions may share one.
type Site struct {
	Op   op.Code
	Int  int32
	Name string

	// Types and Result are what is proven of the operands and the result.
	Types  []op.Type
	Result op.Type

	// ReadOnly says that it changes no object that existed before.
	ReadOnly bool
}

// The instructions. Arithmetic on words wraps.
const (
	Copy   Code = iota
	Select      // select bool, a, b

	Add
	Sub
	Mul
	MulHigh // the upper half of the signed product
	Div     // the divisor is not zero
	Mod     // likewise
	And
	Or
	Xor
	Shl // the count is taken modulo 64
	Sar // shifts in the sign
	Shr // shifts in zeros
	Neg
	Eq
	Ne
	Lt
	Le
	Gt
	Ge
	Below // this and the next three compare without sign
	BelowEq
	Above
	AboveEq

	Not
	Both
	Either
	Widen // a Bool as the word 0 or 1

	FAdd
	FSub
	FMul
	FDiv
	FNeg
	FAbs
	FSqrt
	FEq
	FNe
	FLt
	FLe
	FGt
	FGe
	ToFloat
	Truncate // a Float that is in range, rounded toward zero
	Bits     // the bits of a Float
	FromBits

	Same // of references
	Differ
	Offset // offset ref, bytes: a reference into the same object

	Load  // load FIELD object, index
	Store // store FIELD object, index, value
	Alloc // alloc SHAPE count: zeroed memory

	Call    // call function, part...; a function that is not named has a boxed signature
	Protect // as a call, but an error that is not fatal becomes its result
	Runtime // runtime SITE operand...
	Check   // check bool else SITE operand...: the site fails whenever the condition does

	// Only [Machine] has these.
	Poll     // lets the collector, a signal or a cancellation in
	Sample   // lets the profiler in, if it is waiting
	Move     // puts a value in another location
	AddShl   // addshl a, b, n: a + (b << n), where n is a constant
	MulAdd   // muladd a, b, c: a + b * c
	MulSub   // mulsub a, b, c: a - b * c
	NoBits   // nobits a, b: whether a & b is zero
	SomeBits // the opposite

	// A block ends with one of these.
	Jump
	Branch // branch bool
	Switch // switch word, lowest
	Ret    // ret part...
	Trap   // no run gets here

	numCodes
)

// Become changes the operation and its operands, and keeps result and position.
func (in *Instr) Become(code Code, args ...Value) {
	*in = Instr{Op: code, Dst: in.Dst, Pos: in.Pos, Args: append(in.Args[:0], args...)}
}

// SiteArgs returns the operands that go to the site of a `runtime` or a check.
func (in *Instr) SiteArgs() []Value { return in.Args[len(in.Args)-2*len(in.Site.Types):] }

// Results returns Dst and Payload.
func (in *Instr) Results() [2]Value { return [2]Value{in.Dst, in.Payload} }
