package native

import (
	"fmt"
	"slices"

	"github.com/hkc/hkc/internal/engine/image"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
)

// maxInlineArms is the largest choice that is written in place.
const maxInlineArms = 8

// translate returns the code of an instruction. If hot, it is worth more code.
func (p *program) translate(in *op.Instr, args []expr, result op.Type, hot bool) choice {
	if isWide(in) {
		return p.wide(in, args)
	}
	isOperator := op.IsOperator(in.Op) && in.Op != op.Copy && in.Op != op.Select && in.Op != op.Concat
	if isOperator && !slices.ContainsFunc(args, func(e expr) bool { return e.known.Kind == 0 }) {
		args[0] = args[0].opaque()
	}
	if e, ok := typedOperation(in.Op, args); ok {
		return just(e)
	}
	if c, ok := p.static(in, args); ok {
		return c
	}
	if in.Op == op.Builtin && builtin.Lookup(in.Name).ID == builtin.ArrayGet && allOf(args[0].is(op.Arrays), args[1].is(op.Ints)) == always {
		return just(arrayItem(args[0], args[1], result))
	}
	key := helperKey{in.Op, in.Name, in.Int, len(args), in.Dst == op.None}
	if p.fanOut(key, args) <= maxInlineArms {
		if c := p.dynamic(key, args); c.size() == 1 || hot && c.size() <= maxInlineArms {
			return c
		}
	}
	return just(p.helperFor(key).call(args))
}

// static translates the instructions whose code does not depend on kinds.
func (p *program) static(in *op.Instr, args []expr) (choice, bool) {
	var e expr
	switch in.Op {
	case op.Copy:
		e = args[0]
	case op.Select:
		return choice{arms: []arm{{when: args[0].as(boolean), then: args[1]}, {when: always, then: args[2]}}}, true
	case op.NonNull:
		return choice{arms: []arm{{when: args[0].String() + ".IsNull()", then: failure(in.Name)}, {when: always, then: args[0]}}}, true
	case op.Is:
		e = p.typeTest(in.Name, args[0])
	case op.As:
		e = exprf(boxed, "r.As(%s, %q)", args[0], in.Name)
	case op.Concat:
		return concat(args), true
	case op.Alloc, op.Variant:
		c := p.Class(in.Name)
		e = exprf(objectRep(c), "&(&[%d]rt.Value{%s})[0]", p.classes[image.ClassID(c)].Size(), boxedList(args))
	case op.Instance:
		c := p.Class(in.Name)
		p.singletons[c] = identifier("the", image.ClassID(c), c.Name)
		e = exprf(objectRep(c), "&%s[0]", p.singletons[c])
	case op.Payload, op.GetSlot, op.Captured:
		e = slot(args[0], int(in.Int))
	case op.SetSlot:
		e = exprf(noResult, "%s = %s", slot(args[0], int(in.Int)), args[1])
	case op.GetGlobal:
		e = exprf(boxed, "%s", p.global(in.Name))
	case op.SetGlobal:
		e = exprf(noResult, "%s = %s", p.global(in.Name), args[0])
	case op.NewCell:
		e = exprf(boxed, "rt.NewCell(%s)", args[0])
	case op.GetCell:
		e = exprf(boxed, "(*%s.Cell())", args[0])
	case op.SetCell:
		e = exprf(noResult, "*%s.Cell() = %s", args[0], args[1])
	case op.Closure:
		f := p.Lookup(in.Name)
		e = exprf(boxed, "rt.NewClosure(%d, %d, %s)", f.Index, len(f.Params)-1, boxedList(args))
	case op.Call:
		e = p.callFunction(p.Lookup(in.Name), args)
	case op.Protect:
		e = exprf(boxed, "program.Protect(%s, d, %s)", p.helperFor(helperKey{op: op.Apply, arity: 1}).name, args[0])
	case op.Fail:
		e = failure(in.Name)
	default:
		return choice{}, false
	}
	return just(e), true
}

// dynamic translates the instructions that look at the kinds of their operands.
func (p *program) dynamic(key helperKey, args []expr) choice {
	switch key.op {
	case op.Eq, op.Ne:
		return equality(key.op == op.Ne, args[0], args[1])
	case op.Neg, op.BitNot:
		return unary(key.op, args[0])
	case op.Truthy:
		return truth(args[0])
	case op.GetField, op.GetProp:
		return p.getField(key.name, args[0], key.op == op.GetProp)
	case op.SetField:
		return p.setField(key.name, args[0], args[1])
	case op.Index, op.SetIndex:
		return index(args)
	case op.Invoke:
		return p.invoke(key.name, args, key.quiet)
	case op.Apply:
		return p.apply(args)
	case op.Builtin:
		return p.builtin(key.name, args, key.quiet)
	}
	return p.binary(key.op, args[0], args[1], key.flipped == op.Flipped)
}

func (p *program) global(name string) string {
	i, _ := p.Global(name)
	return identifier("g", i, name)
}

func failure(message string) expr { return exprf(noReturn, "panic(&rt.Error{Message: %q})", message) }

func slot(object expr, i int) expr { return exprf(boxed, "(*%s.Slot(%d))", object, i) }

// callFunction calls f, with null for any argument that is missing.
func (p *program) callFunction(f *mir.Func, args []expr) expr {
	code := funcName(f) + "(d-1"
	for i, param := range f.Params {
		arg := constant(op.Const{Kind: op.Nulls})
		if i < len(args) {
			arg = args[i]
		}
		code += fmt.Sprint(", ", arg.as(p.repOf(f.TypeOf(param))))
	}
	return expr{code: code + ")", rep: p.results[f.Index]}
}
