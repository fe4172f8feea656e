package steps

import (
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/step"
)

// This file is the half of flatten-exprs that lowers expressions.

var operators = map[string]op.Code{
	"+": op.Add, "-": op.Sub, "*": op.Mul, "/": op.Div, "%": op.Mod,
	"<<": op.Shl, ">>": op.Shr, "&": op.BitAnd, "|": op.BitOr, "^": op.BitXor,
	"==": op.Eq, "!=": op.Ne, "<": op.Lt, "<=": op.Le, ">": op.Gt, ">=": op.Ge,
	"neg": op.Neg, "~": op.BitNot,
}

// primitives are the forms that evaluate their children and run one instruction.
var primitives = [256]op.Code{
	ast.Truthy: op.Truthy, ast.Is: op.Is, ast.As: op.As,
	ast.GlobalRef: op.GetGlobal, ast.Index: op.Index, ast.Field: op.GetField, ast.GetProp: op.GetProp,
	ast.Alloc: op.Alloc, ast.Instance: op.Instance, ast.MakeCase: op.Variant, ast.Payload: op.Payload,
	ast.Closure: op.Closure, ast.Captured: op.Captured,
	ast.NewCell: op.NewCell, ast.CellGet: op.GetCell, ast.CellSet: op.SetCell,
	ast.Direct: op.Call, ast.Invoke: op.Invoke, ast.Apply: op.Apply, ast.Builtin: op.Builtin, ast.Protect: op.Protect,
}

// instr evaluates the operands of n and returns the instruction that finishes
// it, not yet emitted. For a form that needs none, that is a copy of its value.
func (f *flattener) instr(n *ast.Node) op.Instr {
	in := op.Instr{Op: primitives[n.Form], Pos: n.Pos}
	switch {
	case in.Op != op.Copy:
		in.Name, in.Int, in.Args = n.Name, int32(n.Int), f.values(n.Kids)
	case n.Form == ast.Unary || n.Form == ast.Binary:
		if in.Op, in.Args = operators[n.Name], f.values(n.Kids); n.Has(ast.Flipped) {
			in.Int = op.Flipped
		}
	case n.Form == ast.Not:
		in.Op, in.Args = op.Not, f.args(f.value(n.Operand()))
	default:
		in.Args = f.args(f.value(n))
	}
	return in
}

func (f *flattener) values(nodes []*ast.Node) []op.Value {
	values := f.list(len(nodes))
	for i, n := range nodes {
		values[i] = f.value(n)
	}
	return values
}

// value evaluates n, and returns an operand that keeps its value.
func (f *flattener) value(n *ast.Node) op.Value {
	switch n.Form {
	case ast.Null:
		return op.Null
	case ast.Bool:
		return op.BoolValue(n.Int != 0)
	case ast.Int:
		return f.Int(n.Int)
	case ast.Float:
		return f.Intern(op.Const{Kind: op.Floats, Int: n.Int})
	case ast.String:
		return f.Str(n.Name)
	case ast.Var:
		if f.volatile[n.Int] {
			return f.define(op.Instr{Op: op.Copy, Pos: n.Pos, Args: f.args(f.vars[n.Int])})
		}
		return f.vars[n.Int]
	case ast.Test:
		return f.value(n.Operand())
	case ast.AnyOf:
		return f.combine(op.Or, n)
	case ast.AllOf:
		return f.combine(op.And, n)
	case ast.Ternary:
		return f.ternary(n)
	case ast.Seq:
		f.effects(n.Kids[:len(n.Kids)-1])
		return f.value(n.Last())
	case ast.Block, ast.Fail:
		f.effect(n)
		return op.Null
	}
	return f.define(f.instr(n))
}

func (f *flattener) combine(code op.Code, n *ast.Node) op.Value {
	first, rest := n.Split()
	result := f.value(first)
	for _, kid := range rest {
		result = f.define(op.Instr{Op: code, Pos: kid.Pos, Args: f.args(result, f.value(kid))})
	}
	return result
}

func (f *flattener) ternary(n *ast.Node) op.Value {
	t, first := op.Any(), op.Null
	if n.IsBool() {
		t, first = op.Type{Kinds: op.Bools}, op.False
	}
	result := f.NewVar("", t)
	f.emit(op.Instr{Op: op.Copy, Dst: result, Pos: n.Pos, Args: f.args(first)})
	f.choose(n.Pos, n.Kids, func(arm *ast.Node) { f.assign(result, arm) })
	return result
}

func (f *flattener) assign(dst op.Value, n *ast.Node) {
	in := f.instr(n)
	in.Dst = dst
	f.emit(in)
}

func (f *flattener) define(in op.Instr) op.Value {
	in = f.Define(in)
	f.emit(in)
	return in.Dst
}

func (f *flattener) emit(in op.Instr) { f.stmts = append(f.stmts, step.Stmt{Kind: step.Do, Instr: in}) }

// store lowers an assignment: the parts of the target, then the value.
func (f *flattener) store(n *ast.Node) {
	target := n.Target()
	in := op.Instr{Pos: n.Pos, Name: target.Name}
	switch target.Form {
	case ast.Var:
		f.assign(f.vars[target.Int], n.Last())
		return
	case ast.GlobalRef:
		in.Op = op.SetGlobal
	case ast.Field:
		in.Op = op.SetField
	case ast.Index:
		in.Op = op.SetIndex
	}
	in.Args = append(f.values(target.Kids), f.value(n.Last()))
	f.emit(in)
}
