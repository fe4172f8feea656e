package op

import "github.com/hkc/hkc/internal/runtime/rt"

// Effects is what running an instruction may do besides giving its result. An
// instruction with none may be removed, repeated or run early.
type Effects uint8

// The effects. The first five are in the runtime's order.
const (
	Fails     Effects = 1 << iota // it may end in a run-time error
	Reads                         // its result depends on mutable state
	Writes                        // it changes state
	IO                            // it deals with the world outside
	Allocates                     // its result is a new object
	Guarded                       // it is right only where control flow has put it

	// Calls is the effects of running the program's own code.
	Calls = Fails | Reads | Writes | IO | Allocates

	// Needed is the effects that keep an instruction whose result isn't used.
	Needed = Fails | Writes | IO
)

// displayCalls is the kinds whose display text may run a toString.
const displayCalls = Kinds(rt.TextCallers)

// Effects returns what an instruction may do, given what is proven of its
// operands.
func (f *Func) Effects(in *Instr) Effects {
	worst := table[in.Op].effects
	if worst == 0 && in.Op != Copy {
		return 0
	}
	var a, b Type
	if len(in.Args) > 0 {
		a = f.TypeOf(in.Args[0])
	}
	if len(in.Args) > 1 {
		b = f.TypeOf(in.Args[1])
	}
	both := Type{Kinds: a.Kinds | b.Kinds}
	switch in.Op {
	case Copy:
		if in.Dst != None && !a.Within(f.types[in.Dst]) {
			return Guarded
		}
	case Add:
		switch {
		case a.Only(Strings) || b.Only(Strings):
			return displayEffects(both)
		case both.May(Strings):
			return displayEffects(both) | Fails
		}
		return failsUnless(both.Only(Numbers))
	case Sub, Mul, Neg:
		return failsUnless(both.Only(Numbers))
	case Div, Mod, IDiv, IMod, FDiv:
		divisor := f.Const(in.Args[1])
		return failsUnless(a.Only(Numbers) && (divisor.Kind == Ints && divisor.Int != 0 || divisor.Kind == Floats && divisor.Float() != 0))
	case Shl, Shr, BitAnd, BitOr, BitXor, BitNot:
		return failsUnless(both.Only(Ints))
	case Lt, Le, Gt, Ge:
		return failsUnless(both.Only(Ints) || both.Only(Floats) || both.Only(Strings))
	case Truthy:
		return failsUnless(a.Only(Numbers | Bools | Strings))
	case Concat:
		for _, v := range in.Args[2:] {
			both.Kinds |= f.TypeOf(v).Kinds
		}
		return displayEffects(both)
	case NonNull:
		return failsUnless(!a.May(Nulls))
	case GetField:
		return Reads | failsUnless(!a.May(Nulls))
	case Index, SetIndex:
		if !a.May(Maps) || !b.May(displayCalls) {
			if in.Op == Index {
				return Fails | Reads
			}
			return Fails | Reads | Writes
		}
	case Builtin:
		var room [4]rt.KindSet
		kinds := room[:0]
		for _, v := range in.Args {
			kinds = append(kinds, rt.KindSet(f.TypeOf(v).Kinds))
		}
		effects := rt.Lookup(in.Name).EffectsOn(kinds...)
		if effects&rt.Calls != 0 {
			return Calls
		}
		return Effects(effects)
	}
	return worst
}

func failsUnless(safe bool) Effects {
	if safe {
		return 0
	}
	return Fails
}

func displayEffects(t Type) Effects {
	switch {
	case t.May(displayCalls):
		return Calls
	case t.May(Maps):
		return Reads // a map shows its size
	}
	return 0
}

func builtinTakes(name string, operands int) bool {
	b := rt.Lookup(name)
	return b != nil && b.Takes(operands)
}
