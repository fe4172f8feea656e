package eval

import (
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/ast"
)

// callBound performs an Apply of something that the front end bound a name to.
func (f *frame) callBound(callee *ast.Node, args []rt.Value) rt.Value {
	switch callee.Form {
	case ast.FunctionRef:
		return f.callFunction(callee.Name, args)
	case ast.MethodRef:
		return f.CallMethod(callee.Name, args...)
	case ast.StaticRef:
		return f.callBox(f.classes[callee.Receiver().Name], callee.Name, args)
	case ast.BuiltinRef:
		return f.builtin(callee.Name, args...) // the runtime counts the arguments
	}
	panic(rt.NewError(callee.Name))
}

// typeTest evaluates a call that ends in a TypeRef. Its operand is piped, or else
// comes just before that.
func (f *frame) typeTest(n, operand *ast.Node, cast bool) rt.Value {
	if operand == nil {
		operand = n.Kids[len(n.Kids)-2]
	}
	v := f.eval(operand)
	if f.leaving != nil {
		return rt.Null()
	}
	if f.pos = n.Pos; cast {
		return f.As(v, n.Last().Name)
	}
	return rt.Bool(f.Is(v, n.Last().Name))
}

// anyCall evaluates a call of any form.
func (f *frame) anyCall(n, piped *ast.Node) rt.Value {
	if isTest, cast := n.TypeTest(); isTest {
		return f.typeTest(n, piped, cast)
	}
	return f.strict(n, piped)
}

func (f *frame) nowait(n *ast.Node) {
	v := f.eval(n.Value())
	if f.leaving != nil {
		return
	}
	if future := f.builtin("future", v); n.Form == ast.NowaitLocal {
		f.declare(n.Binder(), future)
	} else {
		*f.location(n.Target()) = future
	}
}
