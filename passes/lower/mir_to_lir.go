package lower

import (
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// MIRToLIR chooses the representation of each variable: the halves that its type
// leaves open. Operations on proven kinds and classes become arithmetic, loads, stores
// and calls. Any other goes to the runtime. It leaves the mir as it was.
//
//	%3 = iadd %i.1, 1                 %3:word = add %i.1, 1
//	%4:int = sub %3, %x.2:any    =>   %4:word = runtime sub(int, any):int tag.int, %3, %x.2, %x.5
var MIRToLIR = &registry.Pass{
	Name:     "mir-to-lir",
	Doc:      "split each value into a reference and a payload, as far as its type leaves them open",
	From:     mir.IR,
	To:       lir.IR,
	Requires: mir.IR.No(op.Load, op.Store),
	Run:      registry.Lower(mirToLIR),
}

func mirToLIR(c *registry.Context, p irdefs.Program) *lir.Module {
	m := &lir.Module{Funcs: make([]*lir.Func, p.NumFuncs())}
	if part, ok := p.(Part); ok {
		m.Linkage = part.linkage
	} else {
		m.Linkage = Link(p.(*mir.Module))
	}
	c.EachFunc(p, func(_ *registry.Context, i int) { m.Funcs[i] = translate(m, p.Func(i).(*mir.Func)) })
	return m
}

// A translator is the state of turning one function into lir.
type translator struct {
	lir.Builder
	source *mir.Func
	pairs  []lir.Pair  // by variable of the source
	blocks []lir.Block // by block of the source
}

func translate(m *lir.Module, f *mir.Func) *lir.Func {
	t := &translator{source: f, pairs: make([]lir.Pair, f.NumVars()), blocks: make([]lir.Block, len(f.Blocks))}
	t.Func = &lir.Func{Module: m, Source: f.Func}
	for _, b := range f.Blocks {
		block := &t.blocks[b.ID]
		t.Start(block)
		if b.ID == 0 {
			t.params(block)
		}
		for _, phi := range b.Phis {
			t.define(phi, t.NewPair(f.TypeOf(phi)))
			block.Params = t.pairs[phi].AppendOpen(block.Params)
		}
		for i := range b.Instrs {
			in := &b.Instrs[i]
			t.Pos = in.Pos
			if result := t.instr(in); in.Dst != op.None {
				t.define(in.Dst, result)
			}
		}
		t.Pos = b.Pos
		t.transfer(b)
	}
	return t.Func
}

func (t *translator) params(entry *lir.Block) {
	t.Pos = t.source.Pos
	for i, v := range t.source.Params {
		passed := t.NewPair(t.Signature().Param(i))
		entry.Params = passed.AppendOpen(entry.Params)
		t.define(v, passed)
	}
}

func (t *translator) define(v op.Value, p lir.Pair) {
	p = t.As(p, t.source.TypeOf(v).Intersect(p.Type))
	t.SetName(p.Ref, t.source.VarName(v))
	t.SetName(p.Payload, t.source.VarName(v))
	t.pairs[v] = p
}

func (t *translator) pair(v op.Value) lir.Pair {
	if v.IsVar() {
		return t.pairs[v]
	}
	return t.Literal(t.source.Const(v))
}

func (t *translator) transfer(b *mir.Block) {
	var edges [2]lir.Edge
	var room [16]lir.Value
	for i, e := range b.Edges() {
		args := room[:0]
		for j, phi := range e.To.Phis {
			args = t.As(t.pair(e.Args[j]), t.source.TypeOf(phi)).AppendOpen(args)
		}
		edges[i] = lir.Edge{To: &t.blocks[e.To.ID], Args: t.List(args...)}
	}
	switch b.Kind {
	case mir.Jump:
		t.End(t.Instr(lir.Jump), edges[0])
	case mir.Branch:
		t.End(t.Instr(lir.Branch, t.Convert(t.pair(b.Arg).Payload, lir.Bool)), edges[:]...)
	default:
		t.End(t.Instr(lir.Ret, t.As(t.pair(b.Arg), t.Signature().Returns()).AppendOpen(room[:0])...))
	}
}

// instr translates an instruction, and returns its result.
func (t *translator) instr(in *op.Instr) lir.Pair {
	var room [4]lir.Pair
	args := room[:0]
	for _, v := range in.Args {
		args = append(args, t.pair(v))
	}
	want := t.source.ResultType(in, t.source.TypeOf)
	if in.Dst != op.None {
		want = want.Intersect(t.source.TypeOf(in.Dst))
	}
	if result, ok := compute(&t.Builder, in.Op, args); ok {
		return result
	}
	if lir.NeedsEngine(in.Op) {
		return t.object(in, args, want)
	}
	site := &lir.Site{Op: op.Generic(in.Op), Int: in.Int, Name: in.Name, Types: typesOf(args), Result: want}
	site.ReadOnly = t.source.Effects(in)&op.Writes == 0
	switch {
	case want.Kinds == 0:
		t.Emit(t.SiteInstr(lir.False, site, args))
	case in.Dst == op.None:
		t.Emit(t.SiteInstr(lir.None, site, args))
	default:
		return t.Runtime(site, args...)
	}
	return t.Decided(op.Type{})
}

func typesOf(args []lir.Pair) []op.Type {
	types := make([]op.Type, len(args))
	for i, arg := range args {
		types[i] = arg.Type
	}
	return types
}

// object translates the instructions that the runtime cannot perform.
func (t *translator) object(in *op.Instr, args []lir.Pair, want op.Type) lir.Pair {
	m, index := t.Module, t.Word(int64(in.Int))
	switch in.Op {
	case op.Copy:
		return args[0]
	case op.Select:
		return t.choose(args[0], t.As(args[1], want), t.As(args[2], want))
	case op.Alloc, op.Variant:
		c := m.Class(in.Name)
		return t.build(m.ShapeOf(c), c.Type(), lir.ClassTag(c), m.Slots(c), args)
	case op.NewCell:
		return t.build(lir.Values, op.Type{Kinds: op.Cells}, lir.KindBits(op.Cells), 1, args)
	case op.Closure:
		return t.build(lir.Values, op.Type{Kinds: op.Funcs}, lir.ClosureTag(m.Signature(in.Name)), max(len(args), 1), args)
	case op.Instance:
		c := m.Class(in.Name)
		return lir.Pair{Ref: t.Intern(lir.Const{Kind: lir.StaticConst, Int: int64(c.ID)}), Payload: t.Word(lir.ClassTag(c)), Type: c.Type()}
	case op.Payload, op.GetSlot, op.Captured, op.GetCell:
		return t.LoadPair(args[0].Ref, index, want)
	case op.SetSlot, op.SetCell:
		t.StorePair(args[0].Ref, index, args[1])
	case op.GetGlobal:
		return t.LoadPair(t.global(in.Name), lir.Zero, want)
	case op.SetGlobal:
		t.StorePair(t.global(in.Name), lir.Zero, args[0])
	case op.Call:
		callee := m.Signature(in.Name)
		return t.As(t.Call(lir.Call, t.Function(callee), args...), m.Signatures[callee.Index].Result)
	case op.Protect:
		site := &lir.Site{Op: op.Apply, Types: typesOf(args)}
		callee := closureCallee(&t.Builder, args, func(condition lir.Value) { t.Emit(t.SiteInstr(condition, site, args)) })
		outcome := t.Call(lir.Protect, callee, args...)
		t.Last().Untraced = in.Int == op.Untraced
		return outcome
	}
	return null(&t.Builder)
}

func (t *translator) global(name string) lir.Value {
	index, _ := t.Module.Global(name)
	return t.Intern(lir.Const{Kind: lir.GlobalConst, Int: int64(index)})
}

// build returns a new object of so many values, the first of which are given.
func (t *translator) build(shape lir.Shape, typ op.Type, payload int64, size int, values []lir.Pair) lir.Pair {
	object := t.Alloc(shape, size)
	for i, value := range values {
		t.StorePair(object, t.Word(int64(i)), value)
	}
	return lir.Pair{Ref: object, Payload: t.Word(payload), Type: typ}
}

// choose selects between two pairs of one type.
func (t *translator) choose(condition, yes, no lir.Pair) lir.Pair {
	half := func(a, b lir.Value) lir.Value {
		if a == b {
			return a
		}
		return t.Op(lir.Select, t.Convert(condition.Payload, lir.Bool), a, b)
	}
	return lir.Pair{Ref: half(yes.Ref, no.Ref), Payload: half(yes.Payload, no.Payload), Type: yes.Type}
}
