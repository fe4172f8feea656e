package steps

import (
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/irdefs/step"
)

// This file is the half of flatten-exprs that lowers control flow.

func (f *flattener) effects(nodes []*ast.Node) {
	for _, n := range nodes {
		f.effect(n)
	}
}

// effect lowers a statement, or an expression whose value isn't wanted.
func (f *flattener) effect(n *ast.Node) {
	switch n.Form {
	case ast.Block, ast.Seq:
		f.effects(n.Kids)
	case ast.Local:
		in := f.instr(n.Last())
		in.Dst = f.declare(n.Binder())
		f.emit(in)
	case ast.Assign:
		f.store(n)
	case ast.If, ast.Ternary:
		f.choose(n.Pos, n.Kids, f.effect)
	case ast.Loop:
		f.lowerLoop(n)
	case ast.Break:
		f.control(step.Exit, n.Pos, f.loop)
	case ast.Continue:
		f.control(step.Repeat, n.Pos, f.loop)
	case ast.Return:
		result := f.values(n.Kids)
		f.control(step.Ret, n.Pos, nil).Args = result
	case ast.Fail:
		f.effects(n.Kids)
		f.emit(op.Instr{Op: op.Fail, Pos: n.Pos, Name: n.Name})
	default:
		if in := f.instr(n); in.Op != op.Copy {
			f.emit(in)
		}
	}
}

func (f *flattener) control(kind irdefs.Form, pos source.Pos, r *step.Region) *step.Stmt {
	f.stmts = append(f.stmts, step.Stmt{Kind: kind, Instr: op.Instr{Pos: pos}, Region: r})
	return &f.stmts[len(f.stmts)-1]
}

// block emits a block region, whose body may exit it.
func (f *flattener) block(pos source.Pos, body func(*step.Region)) {
	r := f.NewRegion()
	r.Body = f.body(func() { body(r) })
	f.control(step.Block, pos, r)
}

func (f *flattener) lowerLoop(n *ast.Node) {
	r, outer := f.NewRegion(), f.loop
	r.Body = f.body(func() {
		f.exitIf(n.Cond(), false, r)
		f.loop = r
		f.effect(n.Last())
		f.loop = outer
	})
	f.control(step.Loop, n.Pos, r)
}

// choose lowers conditions that alternate with their arms, perhaps followed by
// a last arm for when none holds. However many there are, they nest two deep.
func (f *flattener) choose(pos source.Pos, kids []*ast.Node, arm func(*ast.Node)) {
	if len(kids) == 2 || len(kids) == 3 && !branches(kids[0]) {
		r := f.when(kids[0], func() { arm(kids[1]) })
		if len(kids) == 3 {
			r.Else = f.body(func() { arm(kids[2]) })
		}
		return
	}
	f.block(pos, func(end *step.Region) {
		for ; len(kids) >= 2; kids = kids[2:] {
			f.when(kids[0], func() {
				arm(kids[1])
				f.control(step.Exit, source.NoPos, end)
			})
		}
		if len(kids) == 1 {
			arm(kids[0])
		}
	})
}

// when emits a region that runs body if cond holds. It is an If unless the
// condition branches.
func (f *flattener) when(cond *ast.Node, body func()) *step.Region {
	r := f.NewRegion()
	if branches(cond) {
		r.Body = f.body(func() {
			f.exitIf(cond, false, r)
			body()
		})
		f.control(step.Block, cond.Pos, r)
		return r
	}
	v := f.value(cond)
	r.Body = f.body(body)
	f.control(step.If, cond.Pos, r).Cond = v
	return r
}

// branches reports whether a condition is better tested by jumps than by value.
func branches(cond *ast.Node) bool {
	for cond.Form == ast.Test || cond.Form == ast.Not {
		cond = cond.Operand()
	}
	return cond.Form == ast.Ternary
}

// exitIf exits target if the value of cond is sense, and otherwise goes on.
func (f *flattener) exitIf(cond *ast.Node, sense bool, target *step.Region) {
	switch cond.Form {
	case ast.Test:
		f.exitIf(cond.Operand(), sense, target)
	case ast.Not:
		f.exitIf(cond.Operand(), !sense, target)
	case ast.Bool:
		if cond.Int != 0 == sense {
			f.control(step.Exit, cond.Pos, target)
		}
	case ast.Ternary:
		f.block(cond.Pos, func(skip *step.Region) { f.exitIfChain(cond.Kids, sense, target, skip) })
	default:
		v := f.value(cond)
		s := f.control(step.Exit, cond.Pos, target)
		s.Cond, s.Unless = v, !sense
	}
}

func (f *flattener) exitIfChain(kids []*ast.Node, sense bool, target, skip *step.Region) {
	leadsTo := func(literal *ast.Node) *step.Region {
		if literal.Int != 0 == sense {
			return target
		}
		return skip
	}
	for ; len(kids) > 1; kids = kids[2:] {
		switch cond, result := kids[0], kids[1]; {
		case len(kids) == 3 && kids[2].Form == ast.Bool && result.Form != ast.Bool: // as in `cond && result`
			f.exitIf(cond, false, leadsTo(kids[2]))
			f.exitIf(result, sense, target)
			return
		case result.Form != ast.Bool:
			f.when(cond, func() {
				f.exitIf(result, sense, target)
				f.control(step.Exit, source.NoPos, skip)
			})
		default:
			f.exitIf(cond, true, leadsTo(result))
		}
	}
	f.exitIf(kids[0], sense, target)
}
