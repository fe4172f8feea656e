// Package tiered starts a large program on the VM, and moves to machine code what turns out
// to be hot.
//
// Lowering an instruction takes about as long as the VM takes to run it a few thousand times,
// and most of a large program runs far less often. So a function moves once the VM has spent
// about as much on it as lowering will cost, in the middle of a loop if need be. Whatever
// machine code calls is lowered too, so calls go only from the VM to machine code.
package tiered

import (
	"math"
	"runtime"
	"sync"

	"github.com/hkc/hkc/internal/engine/jit"
	"github.com/hkc/hkc/internal/engine/vm"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/internal/util/sparse"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
)

// A Policy says when code is hot.
type Policy struct {
	// Small is the most instructions that a program may have to skip the VM. Lowering all of
	// such a program costs little, and lowering it once is cheaper than moving it piece by piece.
	Small int

	// Ahead says to lower the functions of a small program on another core, before they are called.
	Ahead bool

	// A function needs Base calls and rounds, and Heat more for each of its instructions.
	Base, Heat int
}

// The policy of `hkc FILE`, and one under which nothing runs on the VM.
var (
	Default = Policy{Small: 1500, Base: 1000, Heat: 100}
	Never   = Policy{Small: math.MaxInt}
)

// A Program is ready to run, any number of times and from several goroutines at once.
type Program struct {
	Module *mir.Module

	// Code returns the module as machine code, and Lower lowers a function that is in no module.
	Code  func() *jit.Program
	Lower func(*mir.Func) (*lir.Func, error)

	// Runs share these, so that each costs no more than what it does.
	measured, compiled sync.Once
	size               int
	bytecode           *vm.Program
}

// Run is like [jit.Program.Run]. A large program stays on the VM if machine code is refused.
func (p *Program) Run(config library.Config, policy Policy) (code int, uncaught *rt.Error, err error) {
	if p.measured.Do(func() { p.size = irdefs.Size(p.Module) }); p.size <= policy.Small {
		if policy.Ahead && len(p.Module.Funcs) > 2 && runtime.GOMAXPROCS(0) > 1 {
			defer p.lowerAhead()()
		}
		return p.Code().Run(config)
	}
	p.compiled.Do(func() { p.bytecode = vm.Compile(p.Module) })
	t := &tier{Program: p, Policy: policy, heat: sparse.New[heat](len(p.Module.Funcs)), resumed: map[*mir.Block]resumed{}}
	code, uncaught = p.bytecode.RunUnder(t, config)
	if t.machine != nil {
		if err := t.machine.Close(); err != nil {
			return 1, nil, err
		}
	}
	return code, uncaught, nil
}

// A tier is the state of one run.
type tier struct {
	*Program
	Policy
	rt      *library.Runtime
	globals []rt.Value

	machine *jit.Machine // nil until something is hot
	refused bool
	heat    sparse.Table[heat] // by function
	onVM    int                // the function that last stayed on the VM, which is taken to be the one running
	resumed map[*mir.Block]resumed
}

// A heat is how often the VM has started a function or one of its loops, and how often is enough.
type heat struct{ count, enough uint32 }

// A resumed is the function that takes over at the head of a loop, and its arguments.
type resumed struct {
	index  int
	inputs []op.Value
}

func (t *tier) Attach(r *library.Runtime, globals []rt.Value) { t.rt, t.globals = r, globals }

// Wants waits twice as long at a loop and three times at an inner one, in the hope of the
// function's next call: taking over in the middle makes code that serves only once.
func (t *tier) Wants(f *mir.Func, _ *mir.Block, depth int) bool {
	h := t.heat.At(f.Index)
	if h.count++; h.count == 1 {
		h.enough = uint32(t.Base + t.Heat*f.Size())
	}
	if int64(h.count) <= int64(h.enough)*int64(min(depth+1, 3)) {
		if depth == 0 && t.machine != nil && t.machine.Has(f.Index) {
			return true
		}
		t.onVM = f.Index
		return false
	}
	if t.machine == nil && !t.refused {
		var err error
		t.machine, err = t.Code().Attach(t.rt, t.globals)
		t.refused = err != nil
	}
	return !t.refused
}

// crossing is how many rounds of a loop take the VM as long as one call of machine code.
const crossing = 10

func (t *tier) Finish(f *mir.Func, at *mir.Block, calls int, take func([]op.Value) []rt.Value) rt.Value {
	if at.ID == 0 {
		if caller := t.heat.At(t.onVM); caller.count > 0 {
			caller.count += crossing
		}
		return t.machine.Call(f.Index, calls, take(f.Params))
	}
	r, ok := t.resumed[at]
	if !ok {
		var rest *mir.Func
		rest, r.inputs = f.Resumed(at, len(t.Module.Funcs))
		r.index = t.machine.Add(func() (*lir.Func, error) { return t.Lower(rest) })
		t.resumed[at] = r
	}
	return t.machine.Call(r.index, calls, take(r.inputs))
}
