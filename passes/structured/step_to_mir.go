package structured

import (
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/irdefs/step"
	"github.com/hkc/hkc/registry"
)

// StepToMIR turns regions straight into blocks. A variable that is assigned more
// than once lives in a slot, so no PHI is needed.
//
//	%i.1 = copy 0               %2 = copy 0
//	loop L1 {                   store #0 %2
//	  %i.1 = add %i.1, 1   =>   jump b1
//	}                         b1:
//	                            %i.3 = load #0
//	                            %4 = add %i.3, 1
//	                            store #0 %4
//	                            jump b1
var StepToMIR = &registry.Pass{
	Name:        "step-to-mir",
	Doc:         "turn regions into blocks, keeping assigned variables in slots",
	From:        step.IR,
	To:          mir.IR,
	Requires:    step.Reachable.Invariants(),
	Establishes: mir.Slotted.Invariants(),
	Run: registry.Lower(func(c *registry.Context, m *step.Module) *mir.Module {
		funcs := make([]*mir.Func, len(m.Funcs))
		c.EachFunc(m, func(_ *registry.Context, i int) { funcs[i] = stepToMIR(m.Funcs[i]) })
		return &mir.Module{Module: op.NewModule(m.Decls, funcs)}
	}),
}

type builder struct {
	*mir.Func
	at           *mir.Block // being filled; nil after a transfer
	slots        []int32    // by variable: 1 + its slot, or 0 if it needs none
	heads, exits []*mir.Block
}

func stepToMIR(f *step.Func) *mir.Func {
	b := &builder{
		Func:  &mir.Func{Func: f.Func},
		slots: assignSlots(f),
		heads: make([]*mir.Block, f.LastLabel+1),
		exits: make([]*mir.Block, f.LastLabel+1),
	}
	b.at = b.Append(&mir.Block{})
	for _, v := range f.Params {
		b.store(v, v, f.Pos)
	}
	if b.body(f.Body); b.at != nil {
		b.at.SetRet(op.Null)
	}
	return b.Func
}

func assignSlots(f *step.Func) []int32 {
	slots, assigned, count := make([]int32, f.NumVars()), make([]bool, f.NumVars()), int32(0)
	for _, v := range f.Params {
		assigned[v] = true
	}
	step.Walk(f.Body, func(s *step.Stmt) {
		if s.Dst != op.None && assigned[s.Dst] && slots[s.Dst] == 0 {
			count++
			slots[s.Dst] = count
		}
		assigned[s.Dst] = true
	})
	return slots
}

func (b *builder) emit(in op.Instr) { b.at.Instrs = append(b.at.Instrs, in) }

func (b *builder) load(v op.Value, pos source.Pos) op.Value {
	if !v.IsVar() || b.slots[v] == 0 {
		return v
	}
	loaded := b.NewVarLike(v)
	b.emit(op.Instr{Op: op.Load, Dst: loaded, Pos: pos, Int: b.slots[v] - 1})
	return loaded
}

func (b *builder) store(v, value op.Value, pos source.Pos) {
	if b.slots[v] != 0 {
		b.emit(op.Instr{Op: op.Store, Pos: pos, Int: b.slots[v] - 1, Args: []op.Value{value}})
	}
}

func (b *builder) body(body []step.Stmt) {
	for i := range body {
		s := &body[i]
		s.Cond, b.at.Pos = b.load(s.Cond, s.Pos), s.Pos
		for j, v := range s.Args {
			s.Args[j] = b.load(v, s.Pos)
		}
		switch s.Kind {
		case step.Do:
			b.instr(s.Instr)
		case step.Ret:
			b.at.SetRet(s.Args[0])
			b.at = nil
		case step.Exit:
			b.transfer(s, b.exit(s.Region))
		case step.Repeat:
			b.transfer(s, b.heads[s.Region.Label])
		default:
			b.region(s)
		}
	}
}

func (b *builder) instr(in op.Instr) {
	v := in.Dst
	if b.slots[v] != 0 {
		in.Dst = b.NewVarLike(v)
	}
	if v != op.None {
		b.Narrow(in.Dst, b.ResultType(&in, b.TypeOf))
	}
	b.emit(in)
	b.store(v, in.Dst, in.Pos)
}

func (b *builder) exit(r *step.Region) *mir.Block {
	if b.exits[r.Label] == nil {
		b.exits[r.Label] = &mir.Block{}
	}
	return b.exits[r.Label]
}

func (b *builder) jump(to *mir.Block) {
	b.at.SetJump(mir.Edge{To: to})
	b.at = nil
}

func (b *builder) transfer(s *step.Stmt, to *mir.Block) {
	if s.Cond == op.None {
		b.jump(to)
		return
	}
	next := &mir.Block{}
	yes, no := to, next
	if s.Unless {
		yes, no = no, yes
	}
	b.at.SetBranch(s.Cond, mir.Edge{To: yes}, mir.Edge{To: no})
	b.at = b.Append(next)
}

func (b *builder) region(s *step.Stmt) {
	r := s.Region
	arm := func(body []step.Stmt) {
		if b.body(body); b.at != nil {
			b.jump(b.exit(r))
		}
	}
	switch s.Kind {
	case step.Block:
		arm(r.Body)
	case step.If:
		yes, no := &mir.Block{}, &mir.Block{}
		b.at.SetBranch(s.Cond, mir.Edge{To: yes}, mir.Edge{To: no})
		b.at = b.Append(yes)
		arm(r.Body)
		b.at = b.Append(no)
		arm(r.Else)
	case step.Loop:
		head := &mir.Block{}
		b.jump(head)
		b.heads[r.Label], b.at = head, b.Append(head)
		if b.body(r.Body); b.at != nil {
			b.jump(head)
		}
	}
	if exit := b.exits[r.Label]; exit != nil {
		b.at = b.Append(exit)
	}
}
