package op

import "github.com/hkc/hkc/irdefs/builtin"

// Effects is what running an instruction may do besides giving its result. An
// instruction with none may be removed, repeated or run early.
type Effects = builtin.Effects

// The effects, which package builtin describes.
const (
	Fails     = builtin.Fails
	Reads     = builtin.Reads
	Writes    = builtin.Writes
	IO        = builtin.IO
	Allocates = builtin.Allocates
	Guarded   = builtin.Guarded
	Volatile  = builtin.Volatile
	Calls     = builtin.Calls
	Needed    = builtin.Needed
)

// An effectRule says how the effects of an instruction depend on its operands.
type effectRule uint8

const (
	always     effectRule = iota // but it cannot fail on its safe kinds
	narrowing                    // a copy to a narrower type is Guarded
	adding                       // Numbers, or the display texts if one is a String
	dividing                     // it may fail unless the divisor is a constant other than zero
	equating                     // a dead weak reference equals null
	ordering                     // it fails unless both are Numbers or both are Strings
	displaying                   // it takes the display text of each operand
	keying                       // a map converts its key
	declared                     // as the built-in says
)

// Effects returns what an instruction may do, given what is proven of its
// operands.
func (f *Func) Effects(in *Instr) Effects {
	info := &table[in.Op]
	if info.when == always && info.safe == 0 {
		return info.effects
	}
	if info.when == declared {
		return builtin.Lookup(in.Name).EffectsOn(kindsOf(make([]Kinds, 0, 4), in, f.TypeOf)...)
	}
	var all Type
	for _, v := range in.Args {
		all.Kinds |= f.TypeOf(v).Kinds
	}
	switch info.when {
	case always:
		return info.effects&^Fails | failsUnless(all.Only(info.safe))
	case ordering:
		return failsUnless(all.Only(Numbers) || all.Only(Strings))
	case displaying:
		return builtin.DisplayEffects(all.Kinds)
	case narrowing:
		if in.Dst != None && !f.Replaces(in.Args[0], in.Dst) {
			return Guarded
		}
		return 0
	}
	a, b := f.TypeOf(in.Args[0]), f.TypeOf(in.Args[1])
	switch {
	case info.when == dividing:
		divisor := f.Const(in.Args[1])
		return failsUnless(a.Only(Numbers) && (divisor.Kind == Ints && divisor.Int != 0 || divisor.Kind == Floats && divisor.Float() != 0))
	case info.when == equating && !comparesWeak(a, b):
		return 0
	case info.when == keying && a.May(Maps):
		return info.effects | builtin.KeyEffects(b.Kinds)
	case info.when == adding && all.May(Strings):
		return builtin.DisplayEffects(all.Kinds) | failsUnless(a.Only(Strings) || b.Only(Strings))
	case info.when == adding:
		return failsUnless(all.Only(Numbers))
	}
	return info.effects
}

// comparesWeak reports whether a == b may compare a weak reference with null,
// directly or as the payloads of two enum values.
func comparesWeak(a, b Type) bool {
	return a.May(Others) && b.May(Nulls) || a.May(Nulls) && b.May(Others) || a.Intersect(b).May(Variants)
}

// kindsOf appends the kinds of each operand.
func kindsOf(kinds []Kinds, in *Instr, typeOf func(Value) Type) []Kinds {
	for _, v := range in.Args {
		kinds = append(kinds, typeOf(v).Kinds)
	}
	return kinds
}

func failsUnless(safe bool) Effects {
	if safe {
		return 0
	}
	return Fails
}

func builtinTakes(name string, operands int) bool {
	b := builtin.Lookup(name)
	return b != nil && b.Takes(operands)
}
