package interp

import (
	"slices"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/join"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/step"
)

// None of these evaluators recurses on the nesting of its IR, so a call takes
// the same room on Go's stack however deep in a function it is made.

// An entered region remembers the statements that follow it.
type entered struct {
	stmt *step.Stmt
	rest []step.Stmt
}

// runStep serves mutable and threaded functions alike: the transfers of a
// mutable one have no arguments.
func (fr *frame) runStep(f *step.Func) rt.Value {
	var open []entered
	body := f.Body
	leave := func(r *step.Region, again bool) {
		for open[len(open)-1].stmt.Region != r {
			open = open[:len(open)-1]
		}
		if body = r.Body; !again {
			body, open = open[len(open)-1].rest, open[:len(open)-1]
		}
	}
	for len(body) > 0 || len(open) > 0 {
		if len(body) == 0 {
			fr.tick()
			s := open[len(open)-1].stmt
			leave(s.Region, s.Kind == step.Loop)
			continue
		}
		s := &body[0]
		body = body[1:]
		switch {
		case s.Kind == step.Do:
			fr.execute(s.Instr)
		case s.Encloses():
			fr.transfer(s.Region.Carriers, s.Args)
			open, body = append(open, entered{s, body}), s.Region.Body
			if s.Kind == step.If && !fr.get(s.Cond).Bool() {
				body = s.Region.Else
			}
		case s.Cond != op.None && fr.get(s.Cond).Bool() == s.Unless:
			fr.tick()
		case s.Kind == step.Ret:
			return fr.get(s.Args[0])
		case s.Kind == step.Exit:
			fr.transfer(s.Region.Yields, s.Args)
			leave(s.Region, false)
		default:
			fr.transfer(s.Region.Carriers, s.Args)
			leave(s.Region, true)
		}
	}
	return rt.Null()
}

func (fr *frame) runJoin(f *join.Func) rt.Value {
	within := []*join.Boundary{nil}
	for k := f.Body.Conts[0]; ; {
		fr.execute(k.Lets...)
		if k.Kind == join.Ret {
			return fr.get(k.Arg)
		}
		call := 0
		if k.Kind == join.If && !fr.get(k.Arg).Bool() {
			call = 1
		}
		next := k.Callee(call, within[len(within)-1])
		switch k.Kind {
		case join.Enter:
			fr.transfer(k.Enters.Fragment.Inputs, k.Enters.Inputs)
			within = append(within, k.Enters)
		case join.Leave:
			within = within[:len(within)-1]
		}
		fr.transfer(next.Env, k.Calls[call].Args)
		k = next
	}
}

func (fr *frame) runMIR(f *mir.Func) rt.Value {
	for b := f.Blocks[0]; ; {
		fr.execute(b.Instrs...)
		if b.Kind == mir.Ret {
			return fr.get(b.Arg)
		}
		e := b.Succs[0]
		if b.Kind == mir.Branch && !fr.get(b.Arg).Bool() {
			e = b.Succs[1]
		}
		fr.transfer(e.To.Phis, e.Args)
		b = e.To
	}
}

func stepInstrs(f *step.Func) (instrs []*op.Instr) {
	step.Walk(f.Body, func(s *step.Stmt) {
		if s.Kind == step.Do {
			instrs = append(instrs, &s.Instr)
		}
	})
	return instrs
}

func joinInstrs(f *join.Func) (instrs []*op.Instr) {
	f.Walk(func(k *join.Cont, _ *join.Boundary) {
		for i := range k.Lets {
			instrs = append(instrs, &k.Lets[i])
		}
	})
	return instrs
}

func mirInstrs(f *mir.Func) []*op.Instr { return slices.Collect(f.Instrs()) }
