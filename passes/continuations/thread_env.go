package continuations

import (
	"slices"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/step"
	"github.com/hkc/hkc/registry"
)

// ThreadEnv replaces assignment by definition. Each assignment defines a new variable,
// and each way into or out of a region hands over the current values of the
// variables on its boundary.
//
//	%i.1 = copy 0                          %i.1 = copy 0
//	loop L1 carries(%i.1) yields(%i.1) {   loop L1 carries(%i.3 = %i.1) yields(%i.5) {
//	  %2 = lt %i.1, 9                        %2 = lt %i.3, 9
//	  exit L1 unless %2               =>     exit L1(%i.3) unless %2
//	  %i.1 = add %i.1, 1                     %i.4 = add %i.3, 1
//	}                                        repeat L1(%i.4)
//	ret %i.1                               }
//	                                       ret %i.5
var ThreadEnv = &registry.Pass{
	Name:        "thread-env",
	Doc:         "replace assignment by passing carriers into and out of each region",
	From:        step.IR,
	To:          step.IR,
	Requires:    append(step.Reachable.Invariants(), step.CarriersKnown),
	Establishes: []*irdefs.Invariant{step.Threaded},
	Breaks:      []*irdefs.Invariant{step.Mutable, step.CarriersKnown},
	Run:         registry.EachFunc(threadEnv),
}

type threader struct {
	*step.Func
	current    []op.Value // by variable: its value here, or None before its declaration
	declared   []op.Type  // by variable: a type that holds for all its values
	undo       []binding  // what to restore on leaving a body
	boundaries []boundary // by label
}

type binding struct{ variable, value op.Value }

// A boundary names the mutable variables that a region carries and yields.
type boundary struct {
	carriers, yields []op.Value
	exited           bool
}

func threadEnv(_ *registry.Context, f *step.Func) bool {
	t := &threader{
		Func:       f,
		current:    make([]op.Value, f.NumVars()),
		declared:   make([]op.Type, f.NumVars()),
		boundaries: make([]boundary, f.LastLabel+1),
	}
	for _, v := range f.Params {
		t.define(v)
	}
	t.body(f.Body)
	f.Threaded = true
	return true
}

// define gives a variable a new value. The first keeps the variable's number.
func (t *threader) define(v op.Value) op.Value {
	if t.current[v] == op.None {
		t.current[v], t.declared[v] = v, t.TypeOf(v)
		return v
	}
	t.undo = append(t.undo, binding{v, t.current[v]})
	t.current[v] = t.NewVar(t.VarName(v), t.declared[v])
	return t.current[v]
}

func (t *threader) read(v op.Value) op.Value {
	if v.IsVar() {
		return t.current[v]
	}
	return v
}

func each(vars []op.Value, do func(op.Value) op.Value) []op.Value {
	values := make([]op.Value, len(vars))
	for i, v := range vars {
		values[i] = do(v)
	}
	return values
}

// body threads statements in place, and reports whether their end is reached.
func (t *threader) body(body []step.Stmt) (completes bool) {
	completes = true
	for i := range body {
		s := &body[i]
		s.Cond, completes = t.read(s.Cond), !s.Leaves()
		for j, v := range s.Args {
			s.Args[j] = t.read(v)
		}
		switch {
		case s.Encloses():
			completes = t.region(s)
		case s.Kind == step.Exit || s.Kind == step.Repeat:
			t.handOver(s)
		case s.Dst != op.None:
			s.Dst = t.define(s.Dst)
			t.Narrow(s.Dst, t.ResultType(&s.Instr, t.TypeOf))
		}
	}
	return completes
}

func (t *threader) handOver(s *step.Stmt) {
	if b := &t.boundaries[s.Region.Label]; s.Kind == step.Repeat {
		s.Args = each(b.carriers, t.read)
	} else {
		s.Args, b.exited = each(b.yields, t.read), true
	}
}

func (t *threader) region(s *step.Stmt) (completes bool) {
	r, mark := s.Region, len(t.undo)
	b := &t.boundaries[r.Label]
	b.carriers, b.yields = r.Carriers, r.Yields
	s.Args = each(b.carriers, t.read)
	r.Carriers = each(b.carriers, t.define)

	if r.Body = t.arm(s, r.Body, mark); s.Kind == step.If {
		r.Else = t.arm(s, r.Else, mark)
	}
	r.Yields = each(b.yields, t.define)
	return b.exited
}

// arm threads one body of a region, adds the exit or repeat that its end
// implies, and restores the values that variables had before it.
func (t *threader) arm(s *step.Stmt, body []step.Stmt, mark int) []step.Stmt {
	if t.body(body) {
		end := step.Stmt{Kind: step.Exit, Region: s.Region}
		if s.Kind == step.Loop {
			end.Kind = step.Repeat
		}
		if t.handOver(&end); len(end.Args) > 0 {
			body = append(body, end)
		}
	}
	for _, old := range slices.Backward(t.undo[mark:]) {
		t.current[old.variable] = old.value
	}
	t.undo = t.undo[:mark]
	return body
}
