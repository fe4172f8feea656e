package vm

import (
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/op"
)

// inlineArgs is how many arguments a call instruction copies by itself.
const inlineArgs = 3

// call emits anything that has a list of arguments.
func (c *compiler) call(in *op.Instr) {
	out := instr{op: c.direct(in), a: c.def(in), b: c.fn.window}
	copied := opcode(min(len(in.Args), inlineArgs))
	switch {
	case out.op != opGeneral:
	case in.Op == op.Builtin:
		c.builtin(in)
		return
	case in.Op == op.Call:
		out.op = opCall0 - copied
		refer(&out, &c.m.funcs[c.f.Decls.Signature(in.Name).Index])
	case in.Op == op.Invoke:
		out.op = opInvoke1 + 1 - copied
	default:
		out.op = opApply1 + 1 - copied
	}
	args := in.Args
	if in.Op != op.Call {
		key := selectorKey{code: in.Op, name: in.Name, args: len(args) - 1}
		if c.check != nil {
			key.ifNull = c.check.Name
		}
		if out.op == opGet && c.getConstant(&out, args[1]) {
			key.constant, args = c.value(args[1]), args[:1]
		}
		refer(&out, c.m.selector(key))
	}
	fields := [inlineArgs]*reg{&out.c, &out.d, &out.e}
	for i, v := range args {
		if i < inlineArgs {
			*fields[i] = c.use(v, i)
		} else {
			c.move(c.scratch(i), v)
		}
	}
	c.emit(out)
}

// getConstant makes a get hold its key, if that is a constant that it can hold.
func (c *compiler) getConstant(get *instr, key op.Value) bool {
	switch k := c.constant(key); {
	case k.Kind == op.Strings:
		get.op = opGetKey
	case k.Kind == op.Ints && int64(reg(k.Int)) == k.Int:
		get.op, get.d = opGetAt, reg(k.Int)
	}
	return get.op != opGet
}

// takesOver reports whether the guard of an instruction makes the check before
// it needless: null fails the guard, and the selector can hold the message.
func (c *compiler) takesOver(in, check *op.Instr) bool {
	return check.Op == op.NonNull && check.Name != "" && in.Pos == check.Pos &&
		c.direct(in) != opGeneral && c.resolve(in.Args[0]) == c.resolve(check.Args[0])
}

// direct returns the instruction that does the likely work of a call by itself,
// or opGeneral.
func (c *compiler) direct(in *op.Instr) opcode {
	switch in.Op {
	case op.Index:
		return opGet
	case op.SetIndex:
		return opSet
	case op.Invoke:
		if c.typeOf(in.Args[0]).May(op.Strings | op.Arrays | op.Maps) {
			return c.directMethod(in, in.Name)
		}
	case op.Builtin:
		// A receiver of another kind is an error here, and no reason to look further.
		b := rt.Lookup(in.Name)
		if b.Owner != "" && b.Params[0].Accepts&^(rt.Strings|rt.Arrays|rt.Maps) == 0 &&
			c.typeOf(in.Args[0]).Keep(op.Strings|op.Arrays|op.Maps).Only(op.Kinds(b.Params[0].Accepts)) {
			return c.directMethod(in, b.Name)
		}
	}
	return opGeneral
}

func (c *compiler) directMethod(in *op.Instr, name string) opcode {
	type signature struct {
		name string
		args int
	}
	switch (signature{name, len(in.Args) - 1}) {
	case signature{"length", 0}, signature{"size", 0}, signature{"len", 0}:
		return opLength
	case signature{"get", 1}:
		return opGet
	case signature{"has", 1}:
		return opHas
	case signature{"pop", 0}:
		return opPop
	case signature{"substring", 2}:
		return opSubtext
	case signature{"charAt", 1}:
		return opCharAt
	case signature{"charCodeAt", 1}:
		return opByteAt
	case signature{"indexOf", 1}:
		return opIndexOf
	case signature{"indexOf", 2}:
		return opIndexOf2
	case signature{"set", 2}, signature{"set-quiet", 2}:
		if c.result(in) == op.None {
			return opSet
		}
	case signature{"push", 1}:
		if c.result(in) == op.None {
			return opPush
		}
	}
	return opGeneral
}

func (c *compiler) builtin(in *op.Instr) {
	b := rt.Lookup(in.Name)
	if b.FullName() == "Math.sqrt" && c.typeOf(in.Args[0]).May(op.Floats) {
		c.emit(instr{op: opSqrt, a: c.def(in), b: c.use(in.Args[0], 0)})
		return
	}
	s := c.gather(in, opBuiltin, 0)
	s.builtin, s.fits = b, true
	for i, v := range in.Args {
		p, t := b.Param(i), c.typeOf(v)
		s.fits = s.fits && t.Only(op.Kinds(p.Accepts)) && (!p.Text || t.Only(op.Strings))
	}
}
