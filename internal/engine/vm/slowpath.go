package vm

import (
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
)

// These instructions, or parts of them, are too common for the general route,
// and call Go functions, which the dispatch loop itself must not do. Each takes
// pc and fp, and returns where the machine goes on.

// A site is the operands of an instruction that may have any number.
type site struct {
	operands  []operand
	builtin   *builtin.Builtin
	unchecked library.Function // if the types prove that the operands need no check or conversion
}

// An operand is a register, or if that is negative a constant.
type operand struct {
	reg      reg
	constant rt.Value
}

// gather puts the operands of the site in the window.
func (m *machine) gather(pc *instr, fp frame) []rt.Value {
	m.pc, m.fp = pc, fp
	operands := pc.site().operands
	args := fp.window(pc.b, len(operands))
	for i := range operands {
		if o := &operands[i]; o.reg < 0 {
			args[i] = o.constant
		} else {
			args[i] = fp.get(o.reg)
		}
	}
	return args
}

func (m *machine) concat(pc *instr, fp frame) (*instr, frame) {
	return m.finishAllocated(m.rt.Concat(m.gather(pc, fp)...))
}

func (m *machine) builtin(pc *instr, fp frame) (*instr, frame) {
	args, s := m.gather(pc, fp), pc.site()
	if s.unchecked != nil {
		return m.finishAllocated(s.unchecked(m.rt, args))
	}
	return m.finishAllocated(m.rt.Call(s.builtin, args...))
}

func (m *machine) variant(pc *instr, fp frame) (*instr, frame) {
	return m.finishAllocated(m.rt.NewWith(int(pc.c), m.gather(pc, fp)...))
}

func (m *machine) closure(pc *instr, fp frame) (*instr, frame) {
	return m.finishAllocated(rt.NewClosure(int(pc.c), len(m.module.Funcs[pc.c].Params)-1, m.gather(pc, fp)...))
}

func (m *machine) alloc(pc *instr, fp frame) (*instr, frame) {
	m.pc, m.fp = pc, fp
	return m.finishAllocated(m.rt.New(int(pc.c)))
}

func (m *machine) newCell(pc *instr, fp frame) (*instr, frame) {
	m.pc, m.fp = pc, fp
	return m.finishAllocated(rt.NewCell(fp.get(pc.b)))
}

// binary performs the operator aux on operands that aren't two Integers.
func (m *machine) binary(pc *instr, fp frame) (*instr, frame) {
	m.pc, m.fp = pc, fp
	operator, a, b := rt.Operator(pc.aux), fp.get(pc.b), fp.get(pc.c)
	if operator == rt.OpAdd && a.IsString() && b.IsString() {
		return m.finishAllocated(m.rt.Append(a, b))
	}
	return m.finishAllocated(m.rt.Binary(operator, a, b))
}

// mixed performs arithmetic with a constant on a number of the other kind.
func (m *machine) mixed(pc *instr, fp frame) (*instr, frame) {
	v := fp.get(pc.b)
	if !v.IsInt() && !v.IsFloat() {
		return m.general(pc, fp)
	}
	switch x := v.Number(); pc.op {
	case opFAddK:
		fp.setFloat(pc.a, x+pc.x())
	case opFMulK:
		fp.setFloat(pc.a, x*pc.x())
	case opAddK:
		fp.setFloat(pc.a, x+float64(pc.n()))
	case opMulK:
		fp.setFloat(pc.a, x*float64(pc.n()))
	case opDivK:
		fp.setFloat(pc.a, x/float64(pc.c))
	}
	return pc, fp
}

func (m *machine) protect(pc *instr, fp frame) (*instr, frame) {
	var room [8]rt.Value
	args := append(append(room[:0], m.gather(pc, fp)...), rt.Null()) // in case an argument is missing
	result, err := m.try(func() rt.Value {
		m.rt.CheckApply(args[0], len(args)-2)
		return m.call(args[0].FuncIndex(), args)
	})
	if err != nil {
		if result = rt.Failure(err); err.Fatal {
			panic(err)
		}
	}
	return m.finish(result)
}

//go:noinline
func (m *machine) equal(pc *instr, fp frame) (*instr, frame) {
	return pc.branch(rt.Equal(fp.get(pc.a), fp.get(pc.b))), fp
}

//go:noinline
func (m *machine) equalText(pc *instr, fp frame) (*instr, frame) {
	return pc.branch(fp.get(pc.a).Str() == m.texts[pc.e]), fp
}

// order compares Strings.
func (m *machine) order(pc *instr, fp frame) (*instr, frame) {
	a, b := fp.get(pc.a), fp.get(pc.b)
	switch {
	case !a.IsString() || !b.IsString():
		return m.general(pc, fp)
	case rt.Operator(pc.aux) == rt.OpLt:
		return pc.branch(a.Str() < b.Str()), fp
	}
	return pc.branch(a.Str() <= b.Str()), fp
}

func isKey(v rt.Value) bool { return v.IsString() || v.IsInt() }

func (m *machine) get(pc *instr, fp frame) (*instr, frame) {
	v, key := fp.get(pc.c), fp.get(pc.d)
	if !v.IsMap() || !isKey(key) {
		return m.method(pc, fp)
	}
	fp.set(pc.a, v.Map().Get(key))
	return pc, fp
}

// getKey searches for a constant key that is long, or is not in its home bucket.
func (m *machine) getKey(pc *instr, fp frame) (*instr, frame) {
	v := fp.get(pc.c)
	if !v.IsMap() {
		return m.method(pc, fp)
	}
	fp.set(pc.a, v.Map().Get(pc.selector().constant))
	return pc, fp
}

func (m *machine) has(pc *instr, fp frame) (*instr, frame) {
	v, key := fp.get(pc.c), fp.get(pc.d)
	if !v.IsMap() || !isKey(key) {
		return m.method(pc, fp)
	}
	fp.set(pc.a, rt.Bool(v.Map().Has(key)))
	return pc, fp
}

func (m *machine) set(pc *instr, fp frame) (*instr, frame) {
	m.pc, m.fp = pc, fp
	switch v, key := fp.get(pc.c), fp.get(pc.d); {
	case v.IsMap() && isKey(key):
		v.Map().Set(key, fp.get(pc.e))
		m.allocated(v)
	case v.IsArray() && key.IsInt():
		v.Array().Set(key.Int(), fp.get(pc.e))
		m.allocated(v)
	default:
		return m.method(pc, fp)
	}
	return m.finish(rt.Null())
}

func (m *machine) push(pc *instr, fp frame) (*instr, frame) {
	m.pc, m.fp = pc, fp
	v := fp.get(pc.c)
	if !v.IsArray() {
		return m.method(pc, fp)
	}
	v.Array().Push(fp.get(pc.d))
	m.allocated(v)
	return m.finish(rt.Null())
}

func (m *machine) pop(pc *instr, fp frame) (*instr, frame) {
	v := fp.get(pc.c)
	if !v.IsArray() {
		return m.method(pc, fp)
	}
	fp.set(pc.a, v.Array().Pop())
	return pc, fp
}

func (m *machine) indexOf(pc *instr, fp frame) (*instr, frame) {
	s, t, from := fp.get(pc.c), fp.get(pc.d), int64(0)
	if !s.IsString() || !t.IsString() || pc.op == opIndexOf2 && !fp.isInt(pc.e) {
		return m.method(pc, fp)
	}
	if pc.op == opIndexOf2 {
		from = fp.int(pc.e)
	}
	fp.setInt(pc.a, rt.IndexOf(s.Str(), t.Str(), from))
	return pc, fp
}
