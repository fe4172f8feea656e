// Package step is the second IR, Structured JoinIR: flat instructions in a tree
// of regions. It has no expressions, and one way to leave a region early, which
// serves break, continue and short circuits alike.
//
//	func @sum(%n.1) {
//	  %i.2 = copy 0
//	  loop L1 {
//	    %3 = lt %i.2, %n.1
//	    exit L1 unless %3
//	    %i.2 = add %i.2, 1
//	  }
//	  ret %i.2
//	}
//
// At first variables are mutable: the first assignment declares one, until the
// end of the body that it is in. Once a function is threaded, each variable has
// one definition, and a region takes and yields the values that it changes:
//
//	loop L1 carries(%i.4 = 0) yields(%i.5) {
//	  %3 = lt %i.4, %n.1
//	  exit L1(%i.4) unless %3
//	  %i.6 = add %i.4, 1
//	  repeat L1(%i.6)
//	}
//
// The end of a loop's body repeats it, the end of any other body exits its
// region, and the end of the function returns null. A threaded body may reach
// its end only if there is nothing to hand over.
package step

import (
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/op"
)

// The kinds of statement. All but Do are control forms.
const (
	If     = op.NumCodes + iota // runs Region.Body if Cond is true, else Region.Else
	Loop                        // runs Region.Body again and again; Args are the first values of its carriers
	Block                       // runs Region.Body once
	Exit                        // goes on after Region, with Args as its yields
	Repeat                      // starts the loop Region again, with Args as its carriers
	Ret                         // returns Args[0]
	Do                          // runs the instruction
)

// IR describes step.
var IR = irdefs.Define(irdefs.IR{
	Name:   "step",
	Doc:    "instructions in a tree of if, loop and block regions",
	Forms:  op.Forms([]op.Code{op.Load, op.Store}, "if", "loop", "block", "exit", "repeat", "ret"),
	Always: op.Invariants(ExitsEnclosed, BoundariesMatch),
	Parse:  Parse,
})

// The languages of step.
var (
	// Structured has mutable variables.
	Structured = IR.Full("structured").Derive("structured", irdefs.Holds(Mutable))

	// Reachable has no statement that cannot run.
	Reachable = Structured.Derive("reachable", irdefs.Holds(NoDeadSteps))
)

// A Module is a whole program.
type Module struct{ op.Module[*Func] }

// IR returns [IR].
func (*Module) IR() *irdefs.IR { return IR }

// A Func is a function.
type Func struct {
	*op.Func
	Body     []Stmt
	Threaded bool

	// LastLabel is the highest label in use.
	LastLabel int
}

// A Stmt is an instruction or a control form. A control form uses only the
// Args and the Pos of the Instr.
type Stmt struct {
	op.Instr
	Kind irdefs.Form

	// Cond is the Bool that an If tests. An Exit or a Repeat with a Cond is
	// taken only if it is true, or with Unless only if it is false.
	Cond   op.Value
	Unless bool

	Region *Region // the statement's own, or the one that it exits or repeats
}

// A Region is what an If, a Loop or a Block encloses.
type Region struct {
	Label      int // from 1, and unique in the function
	Body, Else []Stmt
	Shape      string // of a loop, for people to read; no lowering depends on it

	// The boundary. Carriers go from one round of a loop to the next, and
	// Yields to the code after the region. In a threaded function these are
	// definitions; before, they only name the variables that will be threaded.
	Carriers, Yields []op.Value
}

// NewRegion returns an empty region with a fresh label.
func (f *Func) NewRegion() *Region {
	f.LastLabel++
	return &Region{Label: f.LastLabel}
}

// Encloses reports whether s is an If, a Loop or a Block.
func (s *Stmt) Encloses() bool { return s.Kind <= Block }

// Leaves reports whether s is a transfer that is always taken.
func (s *Stmt) Leaves() bool { return s.Kind >= Exit && s.Kind <= Ret && s.Cond == op.None }

// Walk visits each statement of a body, and then what it encloses.
func Walk(body []Stmt, visit func(*Stmt)) {
	for i := range body {
		s := &body[i]
		if visit(s); s.Encloses() {
			Walk(s.Region.Body, visit)
			Walk(s.Region.Else, visit)
		}
	}
}

// Size counts statements.
func (f *Func) Size() int {
	size := 0
	Walk(f.Body, func(*Stmt) { size++ })
	return size
}
