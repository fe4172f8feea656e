package hkc_test

import (
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/step"
	"github.com/hkc/hkc/passes/conditions"
	"github.com/hkc/hkc/registry"
)

// planted returns passes with the kinds of mistake that the workbench exists to
// find. The scripts reach them through the `planted` command.
func planted() []*registry.Pass {
	return []*registry.Pass{
		eagerOr, halfFlip, dropCarrier, useBeforeDef, panicky, neverStop, sneakWhile, divAsShift,
		subAsAdd, dropMove, forgetRoots, keepRoots, wrongHalf, dropPolls, ownMergeChecks,
	}
}

// eagerOr evaluates every term of an `||`, whatever it may do.
var eagerOr = &registry.Pass{
	Name: "eager-or", From: ast.IR, To: ast.IR,
	Requires: conditions.LowerOrChain.Requires, Establishes: ast.IR.No(ast.Or), Breaks: ast.IR.No(ast.AnyOf),
	Run: registry.EachFunc(func(_ *registry.Context, d *ast.Decl) bool {
		return d.Root.Rewrite(ast.Or, func(n *ast.Node) *ast.Node { return ast.New(ast.AnyOf, n.Pos, n.Kids...) })
	}),
}

// halfFlip swaps the operands of a comparison and keeps its operator.
var halfFlip = &registry.Pass{
	Name: "half-flip", From: ast.IR, To: ast.IR,
	Run: registry.EachFunc(func(_ *registry.Context, d *ast.Decl) bool {
		return d.Root.Rewrite(ast.Binary, func(n *ast.Node) *ast.Node {
			if !n.IsComparison() || n.Kids[0].Form != ast.Int {
				return nil
			}
			n.Kids[0], n.Kids[1] = n.Kids[1], n.Kids[0]
			return n
		})
	}),
}

// dropCarrier makes a loop with two carriers or more forget its last one.
var dropCarrier = &registry.Pass{
	Name: "drop-carrier", From: step.IR, To: step.IR, Requires: []*irdefs.Invariant{step.CarriersKnown},
	Run: registry.EachFunc(func(_ *registry.Context, f *step.Func) (changed bool) {
		step.Walk(f.Body, func(s *step.Stmt) {
			if r := s.Region; s.Kind == step.Loop && len(r.Carriers) > 1 {
				r.Carriers, changed = r.Carriers[:len(r.Carriers)-1], true
			}
		})
		return changed
	}),
}

// useBeforeDef moves a remainder ahead of the instruction that feeds it.
var useBeforeDef = &registry.Pass{
	Name: "use-before-def", From: mir.IR, To: mir.IR,
	Run: registry.EachFunc(func(_ *registry.Context, f *mir.Func) (changed bool) {
		for _, b := range f.Blocks {
			for i := 1; i < len(b.Instrs); i++ {
				if in := b.Instrs[i]; in.Op == op.Mod && in.Args[0] == b.Instrs[i-1].Dst {
					b.Instrs[i-1], b.Instrs[i], changed = in, b.Instrs[i-1], true
				}
			}
		}
		return changed
	}),
}

var operand = &registry.Setting[int]{Name: "operand", Doc: "which operand to look at", Default: 2}

// panicky reads past the operands of a division.
var panicky = &registry.Pass{
	Name: "panicky", From: mir.IR, To: mir.IR, Options: []registry.Option{operand},
	Run: registry.EachFunc(func(c *registry.Context, f *mir.Func) bool {
		for in := range f.Instrs() {
			if in.Op == op.Div && in.Args[operand.Get(c)].IsConst() {
				c.Remarkf(in.Pos, "a constant operand")
			}
		}
		return false
	}),
}

// divAsShift halves by shifting, which rounds a negative number the wrong way.
var divAsShift = &registry.Pass{
	Name: "div-as-shift", From: mir.IR, To: mir.IR,
	Run: registry.EachFunc(func(_ *registry.Context, f *mir.Func) (changed bool) {
		for in := range f.Instrs() {
			if in.Op != op.IDiv {
				continue
			} else if divisor, known := f.IntOf(in.Args[1]); known && divisor == 2 {
				in.Become(op.IShr, in.Args[0], f.Int(1))
				changed = true
			}
		}
		return changed
	}),
}

// neverStop makes every loop endless.
var neverStop = &registry.Pass{
	Name: "never-stop", From: ast.IR, To: ast.IR,
	Run: registry.EachFunc(func(_ *registry.Context, d *ast.Decl) bool {
		return d.Root.Rewrite(ast.Loop, func(n *ast.Node) *ast.Node {
			n.Kids[0] = ast.NewBool(n.Pos, true)
			return n
		})
	}),
}

// sneakWhile brings back a form that an earlier pass removed, and doesn't
// declare it.
var sneakWhile = &registry.Pass{
	Name: "sneak-while", From: ast.IR, To: ast.IR,
	Run: registry.EachFunc(func(_ *registry.Context, d *ast.Decl) bool {
		return d.Root.Rewrite(ast.Loop, func(n *ast.Node) *ast.Node { return ast.New(ast.While, n.Pos, n.Kids...) })
	}),
}

// onLow makes a pass that rewrites each instruction of lir or mach.
func onLow(name string, ir *irdefs.IR, rewrite func(*lir.Func, *lir.Instr)) *registry.Pass {
	return &registry.Pass{Name: name, From: ir, To: ir, Run: registry.EachFunc(func(_ *registry.Context, f *lir.Func) bool {
		before := irdefs.FuncText(f)
		for in := range f.Instrs() {
			rewrite(f, in)
		}
		f.Filter(func(in *lir.Instr) bool { return in.Op != lir.Copy || in.Args != nil })
		return irdefs.FuncText(f) != before
	})}
}

// dropping makes a pass that removes the instructions that a test picks.
func dropping(name string, picks func(*lir.Instr) bool) *registry.Pass {
	return onLow(name, lir.Machine, func(_ *lir.Func, in *lir.Instr) {
		if picks(in) {
			*in = lir.Instr{Op: lir.Copy}
		}
	})
}

var subAsAdd = onLow("sub-as-add", lir.IR, func(_ *lir.Func, in *lir.Instr) {
	if in.Op == lir.Sub {
		in.Op = lir.Add
	}
})

// These spoil what the register allocator has done.
var (
	dropMove  = dropping("drop-move", func(in *lir.Instr) bool { return in.Op == lir.Move && in.At.Dst.Area() == lir.Spill })
	dropPolls = dropping("drop-polls", func(in *lir.Instr) bool { return in.Op == lir.Poll })

	forgetRoots = onLow("forget-roots", lir.Machine, func(_ *lir.Func, in *lir.Instr) { in.At.Roots = nil })
	keepRoots   = onLow("keep-roots", lir.Machine, func(f *lir.Func, in *lir.Instr) {
		for i := 0; i < f.Frame.Spill && in.Is(lir.Calls); i++ {
			in.At.Roots.Add(i)
		}
	})

	// wrongHalf exchanges the two halves of each spilled value, consistently.
	wrongHalf = onLow("wrong-half", lir.Machine, func(f *lir.Func, in *lir.Instr) {
		places := []*lir.Location{&in.At.Dst}
		for i := range in.At.Args {
			places = append(places, &in.At.Args[i])
		}
		for _, b := range f.Blocks {
			for i := 0; i < len(b.Entry) && in == b.End(); i++ {
				places = append(places, &b.Entry[i].At)
			}
		}
		for _, l := range places {
			if l.Area() == lir.Spill {
				*l = lir.At(lir.Spill, l.Index()^1)
			}
		}
	})
)

// ownMergeChecks is a user's pass that has the name of a built-in one.
var ownMergeChecks = &registry.Pass{
	Name: "merge-checks", From: mir.IR, To: mir.IR,
	Run: registry.Module(func(c *registry.Context, m *mir.Module) bool {
		c.Remarkf(m.Funcs[0].Pos, "the user's own")
		return false
	}),
}
