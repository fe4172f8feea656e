package steps

import (
	"slices"
	"strings"
	"sync"

	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/step"
	"github.com/hkc/hkc/registry"
)

// FlattenExprs turns expression trees into instructions, and statements into
// regions. One recursive walk lowers every expression, wherever it stands, and
// one lowers control flow; neither looks at the shape of what the other makes.
//
//	loop(i < n) {            loop L1 {
//	  if a[i] == x {           %4 = lt %i.3, %n.1
//	    break                  exit L1 unless %4
//	  }                 =>     %5 = index %a.2, %i.3
//	  i = i + 1                %6 = eq %5, %x.7
//	}                          if L2 %6 {
//	                             exit L1
//	                           }
//	                           %i.3 = add %i.3, 1
//	                         }
var FlattenExprs = &registry.Pass{
	Name:        "flatten-exprs",
	Doc:         "turn expressions into instructions, and statements into regions",
	From:        ast.IR,
	To:          step.IR,
	Requires:    ast.Lowered.Invariants(),
	Establishes: step.Structured.Invariants(),
	Run:         registry.Lower(flattenModule),
}

func flattenModule(c *registry.Context, m *ast.Module) *step.Module {
	decls := op.NewDecls(m.Files)
	for _, d := range m.Decls {
		switch n := d.Root; {
		case n.Form == ast.Class:
			decls.AddClass(classOf(n))
		case n.Form == ast.GlobalVar:
			decls.AddGlobal(n.Name)
		case n.Has(ast.Entry):
			decls.Entry = n.Name
		}
	}
	funcs := make([]*step.Func, len(m.Decls))
	c.EachFunc(m, func(_ *registry.Context, i int) {
		if d := m.Decls[i]; d.Root.Form == ast.Func {
			funcs[i] = flattenFunc(decls, d)
		}
	})
	funcs = slices.DeleteFunc(funcs, func(f *step.Func) bool { return f == nil })
	return &step.Module{Module: op.NewModule(decls, funcs)}
}

func classOf(n *ast.Node) *op.Class {
	c := &op.Class{Name: n.Name, Variant: strings.Contains(n.Name, "::")}
	for _, member := range n.Kids {
		switch member.Form {
		case ast.Ancestor:
			c.Ancestors = append(c.Ancestors, member.Name)
		case ast.FieldDecl:
			c.Slots = append(c.Slots, op.Slot{Name: member.Name, Public: member.Has(ast.Public), Weak: member.Has(ast.Weak)})
		case ast.Bind:
			c.Methods = append(c.Methods, op.Method{Name: member.Name, Func: member.FuncRef().Name})
		case ast.Getter:
			c.Getters = append(c.Getters, op.Method{Name: member.Name, Func: member.FuncRef().Name})
		}
	}
	return c
}

// A flattener lowers one function.
type flattener struct {
	*step.Func
	vars     []op.Value // by source variable
	volatile []bool     // by source variable: whether an expression assigns it
	loop     *step.Region
	stmts    []step.Stmt // a stack, with a segment for each open body
	spare    []op.Value  // preallocated space for operand lists
}

var idleStacks = sync.Pool{New: func() any { return new([]step.Stmt) }}

func flattenFunc(decls *op.Decls, d *ast.Decl) *step.Func {
	n := d.Root
	f := &flattener{
		Func:     &step.Func{Func: &op.Func{Decls: decls, Name: n.Name, Pos: n.Pos, Hidden: n.Has(ast.Hidden)}},
		vars:     make([]op.Value, d.LastVar+1),
		volatile: make([]bool, d.LastVar+1),
	}
	stack := idleStacks.Get().(*[]step.Stmt)
	defer idleStacks.Put(stack)
	f.stmts = *stack
	if n.Has(ast.NoInline) {
		f.Hint = op.NoInline
	} else if n.Has(ast.Inline) {
		f.Hint = op.Inline
	}
	for _, param := range n.Params() {
		f.Params = append(f.Params, f.declare(param))
	}
	f.findVolatile(n.Last(), false)
	f.Body = f.body(func() { f.effect(n.Last()) })
	*stack = f.stmts
	return f.Func
}

func (f *flattener) declare(binder *ast.Node) op.Value {
	f.vars[binder.Int] = f.NewVar(binder.Name, op.Any())
	return f.vars[binder.Int]
}

// findVolatile finds the variables that are assigned within an expression.
// Reading one takes a copy, so that `x + (x = 5)` adds the old x.
func (f *flattener) findVolatile(n *ast.Node, inExpr bool) {
	if n.Form == ast.Assign && n.Target().Form == ast.Var && inExpr {
		f.volatile[n.Target().Int] = true
	}
	inExpr = inExpr || n.Form != ast.Block && n.Form != ast.Seq && n.Form != ast.If && n.Form != ast.Loop
	for _, kid := range n.Kids {
		if len(kid.Kids) > 0 {
			f.findVolatile(kid, inExpr)
		}
	}
}

// body returns the statements that emit adds, with room for the transfer that thread-env appends.
func (f *flattener) body(emit func()) []step.Stmt {
	start := len(f.stmts)
	emit()
	if len(f.stmts) == start {
		return nil
	}
	body := append(make([]step.Stmt, 0, len(f.stmts)-start+1), f.stmts[start:]...)
	f.stmts = f.stmts[:start]
	return body
}

// list returns a new slice of n operands.
func (f *flattener) list(n int) []op.Value {
	if len(f.spare) < n {
		f.spare = make([]op.Value, n+32)
	}
	list := f.spare[:n:n]
	f.spare = f.spare[n:]
	return list
}

func (f *flattener) args(values ...op.Value) []op.Value {
	list := f.list(len(values))
	copy(list, values)
	return list
}
