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
	Int  int32  // an index, Flipped or Untraced
	Name string // of a function, class, field, method, global or built-in
	Args []Value
}

// Flipped, as the Int of a comparison, says that the compiler exchanged its
// operands. A type error names them in source order all the same.
const Flipped = 1

// Untraced, as the Int of a protect, says that nothing reads the stack trace of its failure.
const Untraced = 2

// BecomeCopy makes the instruction a copy of v. This is how a pass replaces a
// result: propagate-copies then rewrites the uses.
func (in *Instr) BecomeCopy(v Value) {
	*in = Instr{Op: Copy, Dst: in.Dst, Pos: in.Pos, Args: append(in.Args[:0], v)}
}

// Become changes the operation and its operands, and keeps result and position.
func (in *Instr) Become(code Code, args ...Value) {
	*in = Instr{Op: code, Dst: in.Dst, Pos: in.Pos, Args: args}
}
