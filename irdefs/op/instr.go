// Package op is what the step, join and mir IRs have in common: values, types,
// instructions and their effects, and the declarations of a module. The three
// differ in control flow only, so they share one printer, one parser and one
// verifier for everything else.
package op

import (
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/source"
)

// Code says what an instruction does.
type Code = irdefs.Form

// An Instr is one operation. No two instructions share an Args slice.
type Instr struct {
	Op   Code
	Dst  Value // None if the result isn't wanted
	Pos  source.Pos
	Int  int32  // an index, or Flipped
	Name string // of a function, class, field, method, global or built-in
	Args []Value
}

// Flipped, as the Int of a comparison, says that the compiler exchanged its
// operands. A type error names them in source order all the same.
const Flipped = 1

// The instructions. NAME is [Instr.Name] and #N is [Instr.Int].
const (
	Copy   Code = iota // copy a; where Dst has a narrower type than a, it states what control flow has proven
	Select             // select bool, a, b

	// The operators of the language, on values of any type.
	Add
	Sub
	Mul
	Div
	Mod
	Shl
	Shr
	BitAnd
	BitOr
	BitXor
	Eq
	Ne
	Lt
	Le
	Gt
	Ge
	Neg
	BitNot
	Truthy
	Is      // is NAME a
	As      // as NAME a
	NonNull // nonnull NAME a: a, or if that is null the run-time error with the message NAME

	// On Bools. Both operands are already computed.
	Not
	And
	Or

	// On proven Integers, in the order of Add to Neg.
	IAdd
	ISub
	IMul
	IDiv
	IMod
	IShl
	IShr
	IAnd
	IOr
	IXor
	IEq
	INe
	ILt
	ILe
	IGt
	IGe
	INeg
	IIn // iin a, mask: whether 0 <= a < 64 and bit a of mask is set
	ToFloat

	// On proven Floats.
	FAdd
	FSub
	FMul
	FDiv
	FEq
	FNe
	FLt
	FLe
	FGt
	FGe
	FNeg

	Concat // concat a, b...: the display texts, joined

	// Objects.
	Alloc    // alloc NAME: an instance whose fields are null
	Instance // instance NAME: the implicit instance of a box
	Variant  // variant NAME payload...
	Payload  // payload #N a, where a is known to be of a variant with that field
	GetField // getfield NAME object, where no box has a property NAME
	GetProp  // getprop NAME object, which may run a getter
	SetField // setfield NAME object, value
	GetSlot  // getslot NAME #N object, whose class is proven to keep NAME in slot N
	SetSlot  // setslot NAME #N object, value
	Index    // index object, key
	SetIndex // setindex object, key, value

	// Variables that outlive a call.
	GetGlobal // getglobal NAME
	SetGlobal // setglobal NAME value
	NewCell   // newcell value
	GetCell   // getcell cell
	SetCell   // setcell cell, value
	Closure   // closure NAME captured...
	Captured  // captured #N closure

	// Calls.
	Call    // call NAME argument..., one for each parameter
	Invoke  // invoke NAME receiver, argument...
	Apply   // apply function, argument...
	Builtin // builtin NAME argument...; a method's receiver comes first
	Protect // protect function: its result, or the failure that ended it
	Fail    // fail NAME: the run-time error with that message

	// Variable slots, which start as null. Only mir has them.
	Load  // load #N
	Store // store #N value

	// NumCodes is where each IR starts to number its control forms.
	NumCodes
)

// BecomeCopy makes the instruction a copy of v. This is how a pass replaces a
// result: propagate-copies then rewrites the uses.
func (in *Instr) BecomeCopy(v Value) {
	*in = Instr{Op: Copy, Dst: in.Dst, Pos: in.Pos, Args: append(in.Args[:0], v)}
}

// Become changes the operation and its operands, and keeps result and position.
func (in *Instr) Become(code Code, args ...Value) {
	*in = Instr{Op: code, Dst: in.Dst, Pos: in.Pos, Args: args}
}
