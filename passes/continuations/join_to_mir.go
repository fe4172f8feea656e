package continuations

import (
	"github.com/hkc/hkc/irdefs/join"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// JoinToMIR makes a block of each continuation. The env of one that has several
// callers becomes PHIs; no other pass on this route makes any.
//
//	  goto loop_step.1(0)                 jump b1
//	loop_step.1(%i.3):                  b1:
//	  ...                          =>     %i.3 = phi [b0: 0], [b1: %i.4]
//	  goto loop_step.1(%i.4)              ...
//	                                      jump b1
var JoinToMIR = &registry.Pass{
	Name:        "join-to-mir",
	Doc:         "turn continuations into blocks, and the envs of real joins into PHIs",
	From:        join.IR,
	To:          mir.IR,
	Requires:    join.Merged.Invariants(),
	Establishes: mir.SSA.Invariants(),
	Run: registry.Lower(func(c *registry.Context, m *join.Module) *mir.Module {
		funcs := make([]*mir.Func, len(m.Funcs))
		c.EachFunc(m, func(_ *registry.Context, i int) { funcs[i] = joinToMIR(m.Funcs[i]) })
		return &mir.Module{Module: op.NewModule(m.Decls, funcs)}
	}),
}

func joinToMIR(f *join.Func) *mir.Func {
	handOverDirectly(f, make(op.Renaming, f.NumVars()), func(*join.Cont) bool { return true })

	blocks := make([]mir.Block, len(f.Body.Conts))
	out := &mir.Func{Func: f.Func, Blocks: make([]*mir.Block, 0, len(blocks))}
	edge := func(call join.Call) mir.Edge { return mir.Edge{To: &blocks[call.To.ID], Args: call.Args} }
	for i, k := range f.Body.Conts {
		b := out.Append(&blocks[i])
		b.Phis, b.Instrs, b.Pos = k.Env, k.Lets, k.Pos
		switch k.Kind {
		case join.Ret:
			b.SetRet(k.Arg)
		case join.Goto:
			b.SetJump(edge(k.Calls[0]))
		case join.If:
			out.EndInBranch(b, k.Arg, edge(k.Calls[0]), edge(k.Calls[1]))
		}
	}
	return out
}
