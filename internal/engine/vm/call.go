package vm

import (
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/irdefs/builtin"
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
		refer(&out, c.m.function(c.f.Decls.Signature(in.Name).Index))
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
		// The instruction tests the receiver, so any method of that name may suggest it.
		if c.typeOf(in.Args[0]).May(directReceivers) {
			for _, b := range builtin.MethodsNamed(in.Name) {
				if code := c.directMethod(in, b); code != opGeneral {
					return code
				}
			}
		}
	case op.Builtin:
		// A receiver of another kind is an error here, and no reason to look further.
		b := builtin.Lookup(in.Name)
		if b.Owner != "" && c.typeOf(in.Args[0]).Keep(directReceivers).Only(b.Params[0].Accepts) {
			return c.directMethod(in, b)
		}
	}
	return opGeneral
}

const directReceivers = op.Strings | op.Arrays | op.Maps

// directMethods holds the instruction for a built-in method, by the number of
// operands. The rest is opGeneral, for the calls that go to the library.
var directMethods = [builtin.Count][inlineArgs + 1]opcode{
	builtin.StringLength:     {1: opLength},
	builtin.StringSubstring:  {3: opSubtext},
	builtin.StringCharAt:     {2: opCharAt},
	builtin.StringCharCodeAt: {2: opByteAt},
	builtin.StringIndexOf:    {2: opIndexOf, 3: opIndexOf2},
	builtin.ArrayLength:      {1: opLength},
	builtin.ArrayGet:         {2: opGet},
	builtin.ArraySet:         {3: opSet},
	builtin.ArrayPush:        {2: opPush},
	builtin.ArrayPop:         {1: opPop},
	builtin.MapSize:          {1: opLength},
	builtin.MapGet:           {2: opGet},
	builtin.MapHas:           {2: opHas},
	builtin.MapSet:           {3: opSet},
	builtin.MapSetQuiet:      {3: opSet},
}

func (c *compiler) directMethod(in *op.Instr, b *builtin.Builtin) opcode {
	// The instructions that store build no result.
	if len(in.Args) > inlineArgs || b.Flow == builtin.StoresLast && c.result(in) != op.None {
		return opGeneral
	}
	return directMethods[b.ID][len(in.Args)]
}

func (c *compiler) builtin(in *op.Instr) {
	b := builtin.Lookup(in.Name)
	if b.ID == builtin.MathSqrt && c.typeOf(in.Args[0]).May(op.Floats) {
		c.emit(instr{op: opSqrt, a: c.def(in), b: c.use(in.Args[0], 0)})
		return
	}
	s := c.gather(in, opBuiltin, 0)
	s.builtin, s.unchecked = b, library.FunctionOf(b.ID)
	for i, v := range in.Args {
		if !c.typeOf(v).Only(b.Param(i).Direct) {
			s.unchecked = nil
		}
	}
}
