package rewrite

import (
	"cmp"
	"math/bits"

	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/rules"
)

// functions are what rules for mir can compute from constants.
var functions = []rules.Function{
	// (exact-float n) is the Float that equals the Integer n.
	{Name: "exact-float", Arity: 1, Eval: func(a []rules.Const) (rules.Const, bool) {
		n := a[0].Int
		return rules.Float(float64(n)), a[0].Kind == rules.IntKind && -1<<53 <= n && n <= 1<<53
	}},
	// (byte s) is the only byte of the String s, or -1 if it is empty.
	{Name: "byte", Arity: 1, Eval: func(a []rules.Const) (rules.Const, bool) {
		if text := a[0].Text; text != "" {
			return rules.Int(int64(text[0])), len(text) == 1
		}
		return rules.Int(-1), a[0].Kind == rules.StringKind
	}},
	// (union-base m a n b) and (union-mask m a n b) describe the union of two sets.
	{Name: "union-base", Arity: 4, Eval: func(a []rules.Const) (rules.Const, bool) {
		s, ok := union(a)
		return rules.Int(s.base), ok
	}},
	{Name: "union-mask", Arity: 4, Eval: func(a []rules.Const) (rules.Const, bool) {
		s, ok := union(a)
		return rules.Int(int64(s.mask)), ok
	}},
}

// A bitSet holds base + i for each bit i of mask.
type bitSet struct {
	mask uint64
	base int64
}

// lowered returns the same set with its least member as the base.
func (s bitSet) lowered() bitSet {
	zeros := bits.TrailingZeros64(s.mask)
	return bitSet{s.mask >> zeros, s.base + int64(zeros)}
}

// from returns the same set with a lower base, if it fits.
func (s bitSet) from(base int64) (bitSet, bool) {
	shift := uint64(s.base - base)
	return bitSet{s.mask << shift, base}, shift <= uint64(bits.LeadingZeros64(s.mask))
}

// union prefers the base 0, which needs no subtraction.
func union(a []rules.Const) (bitSet, bool) {
	s, t := bitSet{uint64(a[0].Int), a[1].Int}.lowered(), bitSet{uint64(a[2].Int), a[3].Int}.lowered()
	for _, base := range [...]int64{0, min(s.base, t.base)} {
		s, sFits := s.from(base)
		if t, tFits := t.from(base); sFits && tFits {
			return bitSet{s.mask | t.mask, base}, true
		}
	}
	return bitSet{}, false
}

// The queries. All but the first have an answer, which cannot be checked, so only
// built-in rules can use them.
const (
	successorQuery    = iota // (successor i j): whether j is proven to be i + 1
	operandQuery             // (operand v i): operand i of the instruction that gives v
	readableSlotQuery        // (readable-slot object name): the slot that a getfield reads
	writableSlotQuery        // (writable-slot object name): the slot that a setfield writes, with no check
)

var queries = []rules.Query{
	successorQuery: {Name: "successor", Arity: 2, Proves: func(a []rules.Const) bool {
		return a[0].Kind == rules.IntKind && a[1] == rules.Int(a[0].Int+1)
	}},
	operandQuery:      {Name: "operand", Arity: 2},
	readableSlotQuery: {Name: "readable-slot", Arity: 2},
	writableSlotQuery: {Name: "writable-slot", Arity: 2},
}

type arg = rules.Arg[op.Value]

func (fn *function) Query(query int, args []arg) (answer arg, ok bool) {
	if query == successorQuery {
		fromBase, from := fn.offsetOf(args[0])
		toBase, to := fn.offsetOf(args[1])
		return arg{Const: rules.Bool(fromBase == toBase && to-from == 1)}, true
	}
	subject, detail := args[0].Value, args[1].Const
	if args[0].Const.Kind != 0 {
		return answer, false
	}
	if query == operandQuery {
		def, ok := fn.Def(subject)
		if !ok || uint64(detail.Int) >= uint64(len(def.Args)) {
			return answer, false
		}
		return arg{Value: def.Args[detail.Int]}, true
	}
	class := fn.f.Decls.ClassOf(fn.f.TypeOf(subject))
	if class == nil {
		return answer, false
	}
	slot := class.Slot(detail.Text)
	ok = slot >= 0 && !class.HasGetter(detail.Text) && (query == readableSlotQuery || !class.Slots[slot].Weak)
	return arg{Const: rules.Int(int64(slot))}, ok
}

// offsetOf splits a value into a base, or None, and an Integer that is added to it.
func (fn *function) offsetOf(a arg) (base op.Value, offset int64) {
	if c := cmp.Or(a.Const, fn.Const(a.Value)); c.Kind == rules.IntKind {
		return op.None, c.Int
	} else if a.Const.Kind != 0 {
		return fn.Intern(c), 0
	}
	if sum, ok := fn.Def(a.Value); ok && (sum.Op == op.IAdd || sum.Op == op.ISub) {
		if n, ok := fn.f.IntOf(sum.Args[1]); ok && sum.Op == op.IAdd {
			return sum.Args[0], n
		} else if ok {
			return sum.Args[0], -n
		}
	}
	return a.Value, 0
}
