package eval

import (
	"fmt"
	"slices"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/builtin"
)

// push evaluates nodes onto the operand stack, until one exits.
func (f *frame) push(nodes ...*ast.Node) {
	for i := 0; i < len(nodes) && f.leaving == nil; i++ {
		v := f.eval(nodes[i])
		f.operands = append(f.operands, v)
	}
}

// strict evaluates all the children of n from left to right, and then performs
// it. Piped, unless nil, runs first and becomes the first argument.
func (f *frame) strict(n, piped *ast.Node) (v rt.Value) {
	base := len(f.operands)
	if piped != nil {
		f.push(piped)
	}
	kids, hasReceiver := n.Kids, n.HasReceiver()
	isNamed := n.Form == ast.Apply && n.Callee().IsNamedCallee()
	switch {
	case n.Form == ast.FromCall, isNamed && n.Callee().Form == ast.MethodRef: // the first child is only a name
		f.operands, kids = append(f.operands, f.me), n.Args()
	case isNamed:
		f.push(n.Callee().Kids...)
		kids, hasReceiver = n.Args(), n.Callee().Form == ast.StaticRef
	}
	f.push(kids...)
	if f.leaving == nil {
		args := f.operands[base:]
		if piped != nil && hasReceiver {
			args[0], args[1] = args[1], args[0]
		}
		f.pos = n.Pos
		v = f.perform(n, args)
	}
	f.drop(base)
	return v
}

// perform carries out n, given the values of its children. Calls have a switch
// of their own, which keeps the Go frames of a deep recursion small.
func (f *frame) perform(n *ast.Node, args []rt.Value) rt.Value {
	switch n.Form {
	case ast.Invoke:
		return f.CallMethod(n.Name, args...)
	case ast.Apply:
		if n.Callee().IsNamedCallee() {
			return f.callBound(n.Callee(), args)
		}
		return f.Apply(args...)
	case ast.Call:
		return f.callFunction(n.Name, args)
	case ast.Direct:
		return f.call(f.named(n.Name), args)
	case ast.BoxCall:
		return f.callBox(f.classes[n.Receiver().Name], n.Name, args)
	case ast.FromCall:
		return f.callParent(f.classes[n.Receiver().Name], n.Name, args)
	case ast.Construct:
		return f.construct(n, args)
	case ast.Builtin:
		return f.builtin(n.Name, args...)
	case ast.Protect:
		return f.protect(args[0])
	case ast.Break, ast.Continue:
		f.leaving = n
	case ast.Return:
		f.leaving, f.result = n, args[0]
	case ast.Propagate:
		if f.Truthy(f.CallMethod("isOk", args[0])) {
			return f.CallMethod("getValue", args[0])
		}
		f.leaving, f.result = n, args[0]
	default:
		return f.compute(n, args)
	}
	return rt.Null()
}

func (f *frame) compute(n *ast.Node, args []rt.Value) rt.Value {
	switch n.Form {
	case ast.Me:
		return f.me
	case ast.Subject:
		return f.subject
	case ast.Binary:
		return f.binary(n, args[0], args[1])
	case ast.Unary:
		if n.Name == "neg" {
			return f.Neg(args[0])
		}
		return f.BitNot(args[0])
	case ast.Test, ast.FieldDecl:
		return args[0]
	case ast.AnyOf:
		return rt.Bool(slices.ContainsFunc(args, f.Truthy))
	case ast.AllOf:
		return rt.Bool(!slices.ContainsFunc(args, func(v rt.Value) bool { return !f.Truthy(v) }))
	case ast.Is:
		return rt.Bool(f.Is(args[0], n.Name))
	case ast.As:
		return f.As(args[0], n.Name)
	case ast.NoInstance:
		if args[0].IsInstance() {
			panic(rt.NewError(n.Name))
		}
		return args[0]
	case ast.Rethrow:
		return f.rethrow(n.Name, args[0])
	case ast.Fail:
		panic(rt.NewError(n.Name))
	case ast.ArrayLit:
		return f.builtin("array", args...)
	case ast.MapLit:
		return f.builtin("map", args...)
	case ast.Index:
		return f.Index(args[0], args[1])
	case ast.Field, ast.GetProp:
		return f.GetProp(args[0], n.Name)
	case ast.BoxRef:
		return f.implicitInstance(f.classes[n.Name])
	case ast.Instance:
		return f.Singleton(f.classes[n.Name].id)
	case ast.Alloc, ast.MakeCase:
		return f.NewWith(f.classes[n.Name].id, args...)
	case ast.MakeRecord:
		return f.record(n, args)
	case ast.Closure:
		return rt.NewClosure(f.named(n.Name), f.module.Lookup(n.Name).Arity()-1, args...)
	case ast.Payload, ast.Captured:
		return *args[0].Slot(int(n.Int))
	case ast.NewCell:
		return rt.NewCell(args[0])
	case ast.CellGet:
		return *args[0].Cell()
	case ast.CellSet:
		*args[0].Cell() = args[1]
		return rt.Null()
	}
	panic(fmt.Sprintf("eval: %s is not an expression", n))
}

func (f *frame) builtin(name string, args ...rt.Value) rt.Value {
	b := builtin.Lookup(name)
	if b == nil {
		panic(rt.NewError(rt.Unsupported(name)))
	}
	return f.Call(b, args...)
}

// binary applies the operator of a Binary or an Update.
func (f *frame) binary(n *ast.Node, a, b rt.Value) rt.Value {
	op := rt.OpAdd
	for op.String() != n.Name {
		op++
	}
	switch {
	case op == rt.OpAdd:
		return f.Add(a, b)
	case n.IsComparison():
		return rt.Bool(f.Compare(op, a, b, n.Has(ast.Flipped)))
	}
	return f.Binary(op, a, b)
}

func (f *frame) protect(closure rt.Value) rt.Value {
	v, err := f.guard(func() rt.Value { return f.Apply(closure) })
	if err != nil {
		return rt.Failure(err)
	}
	return v
}

func (f *frame) record(n *ast.Node, values []rt.Value) rt.Value {
	c := f.classes[n.Name]
	v := f.New(c.id)
	for i, field := range n.Kids {
		*v.Slot(f.FieldSlot(c.id, field.Name, false)) = values[i]
	}
	return v
}

// assign evaluates the parts of the target, then its old value if n is an
// Update, then the new value, and stores that.
func (f *frame) assign(n *ast.Node) rt.Value {
	target, base := n.Target(), len(f.operands)
	defer f.drop(base)
	f.push(target.Kids...)
	parts := f.operands[base:]
	var old rt.Value
	if n.Form == ast.Update && f.leaving == nil {
		old = f.load(target, parts)
	}
	if f.push(n.Value()); f.leaving != nil {
		return rt.Null()
	}
	v := f.operands[len(f.operands)-1]
	f.pos = n.Pos
	if n.Form == ast.Update {
		v = f.binary(n, old, v)
	}
	switch target.Form {
	case ast.Field:
		f.SetField(parts[0], target.Name, v)
	case ast.Index:
		f.SetIndex(parts[0], parts[1], v)
	default:
		*f.location(target) = v
	}
	return v
}

func (f *frame) load(target *ast.Node, parts []rt.Value) rt.Value {
	if len(parts) == 0 {
		return *f.location(target)
	}
	f.pos = target.Pos
	return f.compute(target, parts)
}
