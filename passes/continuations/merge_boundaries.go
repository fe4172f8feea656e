package continuations

import (
	"slices"

	"github.com/hkc/hkc/irdefs/join"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// MergeBoundaries splices each fragment into its host. Inputs and exits are
// matched by their place in the boundary, never by name. An exit that is
// reached from one place hands over its values directly, and keeps no env.
//
//	  enter loop.1(%n.1) carrying(0) break post_k.1     goto loop_step.1(0)
//	post_k.1(%i.5):                                   loop_step.1(%i.3):
//	  ret %i.5                                          %2 = lt %i.3, %n.1
//	fragment loop.1(%n.6) exits(break) {                if %2, loop_body.2, k_exit.3
//	  loop_step.0(%i.3):                         =>   ...
//	    %2 = lt %i.3, %n.6                            k_exit.3:
//	    if %2, loop_body.1, k_exit.2(%i.3)              goto post_k.4
//	  ...                                             post_k.4:
//	  k_exit.2(%i.7):                                   ret %i.3
//	    leave break(%i.7)
//	}
var MergeBoundaries = &registry.Pass{
	Name:        "merge-boundaries",
	Doc:         "splice each fragment into its host, by the contract of its boundary",
	From:        join.IR,
	To:          join.IR,
	Establishes: join.Merged.Invariants(),
	Run:         registry.EachFunc(mergeBoundaries).On(join.Enter),
}

type merger struct {
	f        *join.Func
	merged   *join.Fragment
	renaming op.Renaming
	exits    []*join.Cont // on either side of a boundary
}

func mergeBoundaries(_ *registry.Context, f *join.Func) bool {
	if !slices.ContainsFunc(f.Body.Conts, func(k *join.Cont) bool { return k.Kind == join.Enter }) {
		return false
	}
	m := &merger{f: f, merged: &join.Fragment{}, renaming: make(op.Renaming, f.NumVars())}
	m.splice(f.Body, nil)
	f.Body = m.merged

	isExit := make([]bool, len(f.Body.Conts))
	for _, k := range m.exits {
		isExit[k.ID] = true
	}
	handOverDirectly(f, m.renaming, func(k *join.Cont) bool { return isExit[k.ID] })
	return true
}

func (m *merger) splice(fr *join.Fragment, within *join.Boundary) {
	for _, k := range fr.Conts {
		switch m.merged.Append(k); k.Kind {
		case join.Leave:
			k.Calls[0].To = k.Callee(0, within)
			k.Kind, m.exits = join.Goto, append(m.exits, k, k.Calls[0].To)
		case join.Enter:
			b := k.Enters
			k.Lets = append(k.Lets, m.f.Bind(m.renaming, k.Pos, b.Fragment.Inputs, b.Inputs)...)
			k.Kind, k.Calls[0].To, k.Enters = join.Goto, b.Fragment.Conts[0], nil
			m.splice(b.Fragment, b)
		}
	}
}
