package step

import (
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/cfg"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
)

// The invariants of every step program, besides those of package op.
var (
	ExitsEnclosed = &irdefs.Invariant{
		Name: "exits-enclosed",
		Doc:  "each region has a label of its own; an exit names a region around it, and a repeat a loop around it",
	}
	BoundariesMatch = &irdefs.Invariant{
		Name: "boundaries-match",
		Doc:  "in a threaded function each way into or out of a region gives a value for each carrier or yield; in any other, none",
	}
)

type regionState struct {
	kind         irdefs.Form
	region       *Region
	open, exited bool
}

type verifier struct {
	op.Verifier
	f       *Func
	stmt    *Stmt
	regions []regionState // by label
}

// everywhere is the reach of a scope until it ends. All statements count as one place.
var everywhere = cfg.Span{Len: 1}

func (v *verifier) Describe() (source.Pos, string) {
	if v.stmt == nil {
		return v.f.Pos, v.f.SignatureText()
	}
	return v.stmt.Pos, v.f.stmtText(v.stmt, v.stmt.label())
}

func (s *Stmt) label() int {
	if s.Region == nil {
		return 0
	}
	return s.Region.Label
}

// Verify checks the function.
func (f *Func) Verify(c *irdefs.Checker) {
	v := irdefs.Scratch[verifier](c)
	v.f, v.stmt, v.Reassign = f, nil, false
	v.regions = cfg.Sized(v.regions, f.LastLabel+1)
	v.Begin(c, f.Func, v, 1)
	v.Reassign = !f.Threaded
	v.body(f.Body, nil)
}

// body checks statements in a scope of their own that starts by defining the
// given variables, and reports whether control may reach their end.
func (v *verifier) body(body []Stmt, defined []op.Value) (completes bool) {
	outer, completes := v.Enter(everywhere), true
	v.DefineAll(defined)
	for i := range body {
		s := &body[i]
		if s.Kind == Do {
			v.Instr(&s.Instr)
			continue
		}
		if v.stmt = s; s.Kind < If || s.Kind > Ret || s.Dst != op.None || s.Kind == Ret && len(s.Args) != 1 {
			v.Failf(op.WellFormed, "this is no statement of the IR")
			continue
		}
		if v.Form(s.Kind); s.Cond != op.None || s.Kind == If || s.Unless {
			v.Condition(s.Cond)
		}
		switch {
		case s.Kind == Ret:
			v.Use(s.Args...)
		case s.Region == nil || s.Region.Label <= 0 || s.Region.Label >= len(v.regions):
			v.Failf(ExitsEnclosed, "the label is not one of this function")
		case s.Encloses():
			completes = v.region(s) && completes
		default:
			v.transfer(s)
		}
		completes = completes && !s.Leaves()
	}
	v.Leave(outer)
	return completes
}

// threaded returns the part of a boundary that takes values.
func (v *verifier) threaded(boundary []op.Value) []op.Value {
	if v.f.Threaded {
		return boundary
	}
	return nil
}

func (v *verifier) region(s *Stmt) (completes bool) {
	r := s.Region
	state := &v.regions[r.Label]
	if state.region != nil {
		v.Failf(ExitsEnclosed, "another region has this label")
		return true
	}
	if s.Kind != If && len(r.Else) > 0 || s.Kind != Loop && len(r.Carriers) > 0 {
		v.Failf(op.WellFormed, "only an if has an else, and only a loop has carriers")
	}
	if !v.f.Threaded {
		v.Use(r.Carriers...)
		v.Use(r.Yields...)
	}
	*state = regionState{kind: s.Kind, region: r, open: true}
	v.Transfer(BoundariesMatch, s.Args, v.threaded(r.Carriers))
	completes = v.body(r.Body, v.threaded(r.Carriers))
	if s.Kind == If {
		completes = v.body(r.Else, nil) || completes
	}
	v.stmt, state.open = s, false
	due := r.Yields
	if s.Kind == Loop {
		due = r.Carriers
	}
	if completes && len(v.threaded(due)) > 0 {
		v.Failf(BoundariesMatch, "a body reaches its end without giving %s", v.f.ValuesText(due))
	}
	v.DefineAll(v.threaded(r.Yields))
	return state.exited || completes && s.Kind != Loop
}

func (v *verifier) transfer(s *Stmt) {
	switch state := &v.regions[s.Region.Label]; {
	case !state.open || state.region != s.Region:
		v.Failf(ExitsEnclosed, "the region does not enclose this statement")
	case s.Kind == Exit:
		state.exited = true
		v.Transfer(BoundariesMatch, s.Args, v.threaded(s.Region.Yields))
	case state.kind != Loop:
		v.Failf(ExitsEnclosed, "the region is not a loop")
	default:
		v.Transfer(BoundariesMatch, s.Args, v.threaded(s.Region.Carriers))
	}
}
