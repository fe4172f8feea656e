// Package join is the third IR, Normalized JoinIR: flat continuations that end
// in a tail call. What changes from one to the next travels in their env
// parameters, so no PHI exists here; everything else is in scope by dominance.
//
// Each loop starts as a fragment of its own, which sees nothing of its host but
// what crosses its boundary: inputs, which it only reads; carriers, the env of
// its first continuation; and exits, each of which hands values to a
// continuation of the host.
//
//	func @sum(%n.1) {
//	  entry.0:
//	    enter loop.1(%n.1) carrying(0) break post_k.1
//	  post_k.1(%i.5):
//	    ret %i.5
//	  fragment loop.1(%n.7) exits(break) {
//	    loop_step.0(%i.4):
//	      %3 = lt %i.4, %n.7
//	      if %3, loop_body.1, k_exit.2(%i.4)
//	    loop_body.1:
//	      %i.6 = add %i.4, 1
//	      goto loop_step.0(%i.6)
//	    k_exit.2(%i.8):
//	      leave break(%i.8)
//	  }
//	}
//
// In the merged language each fragment has been spliced into its host.
package join

import (
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
)

// The ways in which a continuation ends.
const (
	Goto  = op.NumCodes + iota // calls Calls[0]
	If                         // calls Calls[0] if the Bool Arg is true, else Calls[1]
	Ret                        // returns Arg from the function
	Enter                      // runs the fragment Enters, with Calls[0].Args as its carriers
	Leave                      // takes exit number Exit of this fragment, with Calls[0].Args as its bindings
)

// IR describes join.
var IR = irdefs.Define(irdefs.IR{
	Name:   "join",
	Doc:    "flat continuations with env parameters, and a fragment for each loop",
	Forms:  op.Forms([]op.Code{op.Load, op.Store}, "goto", "if", "ret", "enter", "leave"),
	Always: op.Invariants(OrderedConts, EnvsMatch, ClosedFragments),
	Parse:  Parse,
})

// The languages of join.
var (
	Normalized = IR.Full("normalized")
	Merged     = Normalized.Derive("merged", irdefs.Minus(Enter, Leave))
)

// A Module is a whole program.
type Module struct{ op.Module[*Func] }

// IR returns [IR].
func (*Module) IR() *irdefs.IR { return IR }

// A Func is a function. Its Body is a fragment without inputs or exits, in
// which the parameters are in scope.
type Func struct {
	*op.Func
	Body *Fragment
}

// A Fragment is a set of continuations behind a boundary. Exactly one Enter
// runs it. Conts[0] runs first, and each other follows one that calls it.
type Fragment struct {
	Inputs []op.Value
	Exits  []string // the kind of each, such as "break"
	Conts  []*Cont
}

// A Cont is a continuation: an env, some lets, and an end.
type Cont struct {
	Role string // such as "loop_step"; only for people to read
	ID   int    // its place in [Fragment.Conts]
	Env  []op.Value
	Lets []op.Instr

	Kind   irdefs.Form
	Pos    source.Pos
	Arg    op.Value
	Calls  [2]Call
	Exit   int
	Enters *Boundary
}

// A Call is a tail call. No two share an Args slice.
type Call struct {
	To   *Cont // nil for Enter and Leave
	Args []op.Value
}

// A Boundary is the host's side of the contract with a fragment.
type Boundary struct {
	Fragment *Fragment
	Inputs   []op.Value // a value for each of the fragment's inputs
	Exits    []*Cont    // where the host goes on after each of its exits
}

// Append adds a continuation at the end, and returns it.
func (fr *Fragment) Append(k *Cont) *Cont {
	k.ID, fr.Conts = len(fr.Conts), append(fr.Conts, k)
	return k
}

// Transfers returns the calls that k may end in.
func (k *Cont) Transfers() []Call {
	switch k.Kind {
	case Ret:
		return nil
	case If:
		return k.Calls[:]
	}
	return k.Calls[:1]
}

// Walk visits each continuation of the function, with the boundary of its
// fragment, which is nil for the function's body.
func (f *Func) Walk(visit func(k *Cont, within *Boundary)) { walk(f.Body, nil, visit) }

func walk(fr *Fragment, within *Boundary, visit func(*Cont, *Boundary)) {
	for _, k := range fr.Conts {
		if visit(k, within); k.Kind == Enter {
			walk(k.Enters.Fragment, k.Enters, visit)
		}
	}
}

// Callee returns the continuation whose env receives the arguments of one of
// k's calls, looking across boundaries.
func (k *Cont) Callee(call int, within *Boundary) *Cont {
	switch k.Kind {
	case Enter:
		return k.Enters.Fragment.Conts[0]
	case Leave:
		return within.Exits[k.Exit]
	}
	return k.Calls[call].To
}

// Operands calls visit with each place in k that reads a value, other than the
// arguments of its calls.
func (k *Cont) Operands(visit func(*op.Value)) {
	for i := range k.Lets {
		for j := range k.Lets[i].Args {
			visit(&k.Lets[i].Args[j])
		}
	}
	switch k.Kind {
	case If, Ret:
		visit(&k.Arg)
	case Enter:
		for i := range k.Enters.Inputs {
			visit(&k.Enters.Inputs[i])
		}
	}
}

// Rename rewrites every use of a renamed variable.
func (f *Func) Rename(r op.Renaming) {
	f.Walk(func(k *Cont, _ *Boundary) {
		k.Operands(func(v *op.Value) { *v = r.Of(*v) })
		for _, call := range k.Transfers() {
			r.Apply(call.Args)
		}
	})
}

// Size counts env parameters, lets and ends.
func (f *Func) Size() int {
	size := 0
	f.Walk(func(k *Cont, _ *Boundary) { size += len(k.Env) + len(k.Lets) + 1 })
	return size
}

// Callers counts the calls and exits that lead to each continuation of the
// fragment, by ID. Entering the fragment counts as one.
func (fr *Fragment) Callers() []int32 {
	counts := make([]int32, len(fr.Conts))
	counts[0] = 1
	for _, k := range fr.Conts {
		switch k.Kind {
		case Goto, If:
			for _, call := range k.Transfers() {
				counts[call.To.ID]++
			}
		case Enter:
			for _, to := range k.Enters.Exits {
				counts[to.ID]++
			}
		}
	}
	return counts
}

// Bind gives each of params the value at the same place in args. It records
// that in r where no proven type is lost, and returns copies for the rest.
func (f *Func) Bind(r op.Renaming, pos source.Pos, params, args []op.Value) (copies []op.Instr) {
	for i, param := range params {
		if f.Replaces(args[i], param) {
			r[param] = args[i]
		} else {
			copies = append(copies, op.Instr{Op: op.Copy, Dst: param, Pos: pos, Args: []op.Value{args[i]}})
		}
	}
	return copies
}
