package join

import (
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/cfg"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
)

// The invariants of every join program, besides those of package op. A variable
// of the host is not in scope in a fragment, so reading one there breaks
// [op.DefinedBeforeUse].
var (
	OrderedConts = &irdefs.Invariant{
		Name: "ordered-continuations",
		Doc:  "each continuation calls only those of its own fragment, and each but the first follows one that calls it",
	}
	EnvsMatch = &irdefs.Invariant{
		Name: "envs-match",
		Doc:  "each call gives a value for each env parameter of its callee",
	}
	ClosedFragments = &irdefs.Invariant{
		Name: "closed-fragments",
		Doc:  "one place enters each fragment and binds all its inputs and exits, and the fragment takes each of those exits",
	}
)

// Each fragment has a range of places, one for each continuation.
type verifier struct {
	op.Verifier
	f        *Func
	fragment *Fragment
	cont     *Cont
	base     int32 // the first place of the fragment
	graph    cfg.Graph
	queue    []*Boundary
	seen     map[*Fragment]bool
	taken    []bool
}

func (v *verifier) Describe() (source.Pos, string) {
	if v.cont == nil {
		return v.f.Pos, v.f.SignatureText()
	}
	return v.cont.Pos, v.f.headText(v.cont) + " " + v.f.endText(v.fragment, v.cont, len(v.queue)+1)
}

// Verify checks the function.
func (f *Func) Verify(c *irdefs.Checker) {
	v := irdefs.Scratch[verifier](c)
	v.f, v.cont, v.base, v.queue = f, nil, 0, v.queue[:0]
	if v.seen == nil || len(v.seen) > 8 { // a large map stays slow to clear
		v.seen = map[*Fragment]bool{}
	}
	clear(v.seen)
	v.seen[f.Body] = true
	if f.Body == nil {
		v.Begin(c, f.Func, v, 0)
	} else {
		v.Begin(c, f.Func, v, len(f.Body.Conts))
	}
	if b := f.Body; b == nil || len(b.Conts) == 0 || len(b.Inputs)+len(b.Exits)+len(b.Conts[0].Env) > 0 {
		v.Failf(ClosedFragments, "a function's body has a first continuation, and no boundary")
		return
	}
	v.check(&Boundary{Fragment: f.Body})
	for i := 0; i < len(v.queue); i++ {
		v.check(v.queue[i])
	}
}

func (v *verifier) check(within *Boundary) {
	fr := within.Fragment
	if v.fragment = fr; !v.calls() {
		return
	}
	v.cont, v.taken = fr.Conts[0], cfg.Sized(v.taken, len(fr.Exits))
	v.Enter(cfg.Span{First: v.base, Len: int32(len(fr.Conts))})
	v.DefineAll(fr.Inputs)
	for _, k := range fr.Conts {
		below := v.graph.Subtree(k.ID)
		v.cont = k
		v.Enter(cfg.Span{First: v.base + below.First, Len: below.Len})
		v.DefineAll(k.Env)
		v.Instrs(k.Lets)
		switch v.Form(k.Kind); k.Kind {
		case If:
			v.Condition(k.Arg)
		case Ret:
			v.Use(k.Arg)
		case Enter:
			v.Transfer(ClosedFragments, k.Enters.Inputs, k.Enters.Fragment.Inputs)
			v.queue = append(v.queue, k.Enters)
		case Leave:
			v.taken[k.Exit] = true
		}
		for i, call := range k.Transfers() {
			v.Transfer(EnvsMatch, call.Args, k.Callee(i, within).Env)
		}
	}
	for i, taken := range v.taken {
		if !taken {
			v.Failf(ClosedFragments, "the fragment never takes its exit %s", fr.Exits[i])
		}
	}
	v.base += int32(len(fr.Conts))
}

// calls builds the fragment's graph, and reports whether it is sound enough to walk.
func (v *verifier) calls() bool {
	conts, sound := v.fragment.Conts, true
	fail := func(inv *irdefs.Invariant, message string) {
		v.Failf(inv, "%s", message)
		sound = false
	}
	edge := func(from int, to *Cont) {
		if to == nil || uint(to.ID) >= uint(len(conts)) || conts[to.ID] != to || to == v.f.Body.Conts[0] {
			fail(OrderedConts, "a call leads to the function's entry or out of the fragment")
		} else {
			v.graph.AddEdge(from, to.ID)
		}
	}
	v.graph.Reset(len(conts))
	for i, k := range conts {
		if v.cont = k; k.ID != i {
			fail(OrderedConts, "the continuation's ID is not its place in the list")
		}
		switch b := k.Enters; k.Kind {
		case Ret:
		case Goto, If:
			for _, call := range k.Transfers() {
				edge(i, call.To)
			}
		case Leave:
			if uint(k.Exit) >= uint(len(v.fragment.Exits)) {
				fail(ClosedFragments, "the fragment has no such exit")
			}
		case Enter:
			if b == nil || b.Fragment == nil || len(b.Fragment.Conts) == 0 || v.seen[b.Fragment] || len(b.Exits) != len(b.Fragment.Exits) {
				fail(ClosedFragments, "the fragment is empty, is entered twice, or has an exit that isn't bound")
				continue
			}
			v.seen[b.Fragment] = true
			for _, to := range b.Exits {
				edge(i, to)
			}
		default:
			fail(op.WellFormed, "the continuation has no end")
		}
	}
	if sound {
		if stray, ordered := v.graph.Finish(); !ordered {
			v.cont = conts[stray]
			fail(OrderedConts, "no earlier continuation calls this one")
		}
	}
	return sound
}
