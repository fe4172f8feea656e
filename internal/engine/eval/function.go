package eval

import (
	"slices"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/op"
)

// A function is code that can be called by number.
type function struct {
	node *ast.Node // a Function, Func, Method, Property or Lambda
	name string    // in a trace

	// Captured holds the binders of the variables that a Lambda shares. Its
	// closure holds `me`, and then the cell of each.
	captured []*ast.Node
}

// number returns the number of a function, which it assigns at the first use.
func (m *machine) number(n *ast.Node, name string) int {
	number, known := m.numbers[n]
	if !known {
		number = len(m.functions)
		name = (&op.Func{Name: name}).Label() // passes add to a name, to keep it unique
		m.numbers[n], m.functions = number, append(m.functions, function{node: n, name: name})
	}
	return number
}

// named returns the number of a Function or a Func.
func (m *machine) named(name string) int { return m.number(m.module.Lookup(name), name) }

// call runs a function. The arguments are the receiver or the closure, if it
// has one, and then one for each parameter.
func (m *machine) call(number int, args []rt.Value) rt.Value {
	fn := m.functions[number]
	f := m.enter(fn.name, fn.node.Has(ast.Hidden), rt.Null())
	switch fn.node.Form {
	case ast.Property:
		f.me = args[0]
		return f.property(fn.node)
	case ast.Method:
		f.me, args = args[0], args[1:]
	case ast.Lambda:
		f.me = *args[0].Slot(0)
		for i, binder := range fn.captured {
			f.share(binder, *args[0].Slot(i + 1))
		}
		args = args[1:]
	case ast.Func:
		if len(args) > 0 {
			f.me = args[0]
		}
	}
	for i, param := range fn.node.Params() {
		f.declare(param, args[i])
	}
	return f.finish(fn.node.Body())
}

// callPadded is call with null for a last argument that is missing.
func (m *machine) callPadded(number int, args []rt.Value, count int) rt.Value {
	if len(args) < count {
		args = append(slices.Clip(args), rt.Null())
	}
	return m.call(number, args)
}

// callFunction calls a top-level function, whose arguments nothing has counted.
func (m *machine) callFunction(name string, args []rt.Value) rt.Value {
	arity := m.module.Lookup(name).Arity()
	if len(args) != arity && len(args) != arity-1 {
		panic(rt.NewError(rt.WrongArgumentCount(name, arity, len(args))))
	}
	return m.callPadded(m.named(name), args, arity)
}

// lambda makes a closure of the variables in scope that n mentions.
func (f *frame) lambda(n *ast.Node) rt.Value {
	_, known := f.numbers[n]
	number := f.number(n, "<fn>")
	fn := &f.functions[number]
	if !known {
		mentioned := map[int]bool{}
		n.Walk(func(use *ast.Node) bool {
			if use.Form == ast.Name || use.Form == ast.Var {
				if i := f.find(use); i >= f.base && !mentioned[i] {
					mentioned[i], fn.captured = true, append(fn.captured, f.vars[i].binder)
				}
			}
			return true
		})
	}
	captures := []rt.Value{f.me}
	for _, binder := range fn.captured {
		captures = append(captures, f.vars[f.find(binder)].cell)
	}
	return rt.NewClosure(number, n.Arity(), captures...)
}
