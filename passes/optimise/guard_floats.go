package optimise

import (
	"slices"

	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// GuardFloats gives a run of arithmetic on numbers of either kind a fast path for Floats. A
// field that starts as 0 and then holds Floats is the usual case. Each such operand is tested
// once, and an Integer leaves for a copy of the rest of the block.
//
//	                                        %5 = is @Float %x.1
//	                                        branch %5, b1, b2
//	%2:int|float = mul %x.1, %x.1         b1:
//	%3:int|float = add %2, 1        =>      %x.6:float = copy %x.1
//	%4:int|float = mul %3, %2               %7:float = mul %x.6, %x.6
//	                                        ...
var GuardFloats = &registry.Pass{
	Name:    "guard-floats",
	Doc:     "test numbers of either kind once, and compute on Floats alone while the tests hold",
	From:    mir.IR,
	To:      mir.IR,
	Breaks:  mir.IR.No(mir.Phi),
	Options: []registry.Option{guardedSize},
	Run:     registry.EachFunc(guardFloats).On(op.Add, op.Sub, op.Mul, op.Div),
}

var guardedSize = &registry.Setting[int]{Name: "budget", Default: 200, Doc: "the most instructions in a block that is copied"}

// leastSaved is by how many the operations that become typed must outnumber the tests.
const leastSaved = 2

func guardFloats(c *registry.Context, f *mir.Func) (changed bool) {
	var uses []int32
	for _, b := range slices.Clone(f.Blocks) {
		guards, typed := planGuards(f, b)
		if typed < len(guards)+leastSaved || len(guards) == 0 {
			continue
		}
		pos := b.Instrs[guards[0].at].Pos
		if len(b.Instrs) > guardedSize.Get(c) || f.Decls.Class(floatName) != nil {
			c.Remarkf(pos, "this arithmetic gets no path for Floats")
			continue
		}
		if uses == nil {
			uses = f.UseCounts()
		}
		c.Remarkf(pos, "%d operations get a path for Floats, behind %d tests", typed, len(guards))
		versionBlock(f, b, guards, uses)
		changed = true
	}
	if changed {
		f.Tidy()
	}
	return changed
}

const floatName = "Float"

// A guard tests a variable before the instruction at some place in a block.
type guard struct {
	at int
	of op.Value
}

// planGuards returns the tests after which so many operations of b have only Floats to work on.
func planGuards(f *mir.Func, b *mir.Block) (guards []guard, typed int) {
	var floats map[op.Value]bool
	isMixed := func(v op.Value) bool {
		t := f.TypeOf(v)
		return t.Kinds&^op.Nulls == op.Numbers
	}
	for i := range b.Instrs {
		in := &b.Instrs[i]
		if !slices.ContainsFunc(in.Args, isMixed) || !isArithmetic(in) {
			continue
		}
		if slices.ContainsFunc(in.Args, func(v op.Value) bool { return !f.TypeOf(v).Only(op.Numbers | op.Nulls) }) {
			continue
		}
		if floats == nil {
			floats = map[op.Value]bool{}
		}
		for _, v := range in.Args {
			if isMixed(v) && !floats[v] {
				floats[v], guards = true, append(guards, guard{i, v})
			}
		}
		floats[in.Dst] = true
		typed++
	}
	return guards, typed
}

func isArithmetic(in *op.Instr) bool {
	if in.Op == op.Builtin {
		return builtin.Lookup(in.Name).Flow == builtin.Promotes
	}
	_, hasFloats := op.Typed(in.Op, op.Floats)
	return hasFloats && in.Op != op.Eq && in.Op != op.Ne
}

// A path is one copy of the instructions of a block.
type path struct {
	end    *mir.Block
	values map[op.Value]op.Value
}

func (p *path) renamed(values []op.Value) []op.Value {
	values = slices.Clone(values)
	for i, v := range values {
		if now, ok := p.values[v]; ok {
			values[i] = now
		}
	}
	return values
}

func (p *path) add(f *mir.Func, in op.Instr) {
	in.Args = p.renamed(in.Args)
	if old := in.Dst; old != op.None {
		in.Dst = f.NewVarLike(old)
		f.Narrow(in.Dst, f.ResultType(&in, f.TypeOf))
		p.values[old] = in.Dst
	}
	p.end.Instrs = append(p.end.Instrs, in)
}

// versionBlock copies b twice from its first guard on. The old variables become the PHIs of the
// block in which the two paths meet.
func versionBlock(f *mir.Func, b *mir.Block, guards []guard, uses []int32) {
	instrs, first, join := b.Instrs, guards[0].at, &mir.Block{}
	join.EndLike(b)
	b.Instrs = instrs[:first:first]
	liveAt := func(at int) (live []op.Value) { // of what the copied instructions define
		left := map[op.Value]int32{}
		for _, in := range instrs[first:at] {
			for _, v := range in.Args {
				left[v]--
			}
		}
		for _, in := range instrs[first:at] {
			if in.Dst != op.None && uses[in.Dst]+left[in.Dst] > 0 {
				live = append(live, in.Dst)
			}
		}
		return live
	}
	fast, slow := &path{b, map[op.Value]op.Value{}}, &path{values: map[op.Value]op.Value{}}
	var slowBlocks []*mir.Block
	for i := first; i < len(instrs); i++ {
		for pos := instrs[i].Pos; len(guards) > 0 && guards[0].at == i; guards = guards[1:] {
			live, entry, v := liveAt(i), &mir.Block{Pos: pos}, guards[0].of
			if slow.end != nil {
				slow.end.SetJump(mir.Edge{To: entry, Args: slow.renamed(live)})
			}
			for _, old := range live {
				slow.values[old] = f.NewVarLike(old)
			}
			entry.Phis, slow.end, slowBlocks = slow.renamed(live), entry, append(slowBlocks, entry)

			test := f.Define(op.Instr{Op: op.Is, Name: floatName, Pos: pos, Args: fast.renamed([]op.Value{v})})
			next := f.Append(&mir.Block{Pos: pos})
			fast.end.Instrs = append(fast.end.Instrs, test)
			fast.end.SetBranch(test.Dst, mir.Edge{To: next}, mir.Edge{To: entry, Args: fast.renamed(live)})
			fast.end, fast.values[v] = next, f.NewVar(f.VarName(v), op.Type{Kinds: op.Floats})
			next.Instrs = mir.Copies(next, []op.Value{fast.values[v]}, test.Args)
		}
		fast.add(f, instrs[i])
		slow.add(f, instrs[i])
	}
	join.Phis = liveAt(len(instrs))
	for _, p := range []*path{fast, slow} {
		p.end.SetJump(mir.Edge{To: join, Args: p.renamed(join.Phis)})
	}
	f.Blocks = append(append(f.Blocks, slowBlocks...), join)
}
