package op

import (
	"slices"

	"github.com/hkc/hkc/irdefs/builtin"
)

// Info is all that is true of every instruction with one code. The methods of
// [Func] apply it to one instruction, given the types of its operands.
type Info struct {
	Name    string // in the text form
	Sign    string // of a generic binary operator, as the language writes it
	Args    int    // how many operands, or at least how many if More is set
	More    bool
	Indexed bool  // whether [Instr.Int] is an index
	Takes   Kinds // what the operands must be proven to be; 0 for anything
	Gives   Kinds // whatever the operands; [Func.ResultType] knows better
	Flow    Flow

	symbol  symbol
	effects Effects
	when    effectRule
	safe    Kinds // the operands on which it cannot fail, where that is all there is to say
	place   placeKind
	cost    cost

	// Related instructions. The zero Code, Copy, is related to none.
	generic, mirror, opposite, load Code
}

// A Flow says where the operands of an instruction go, and where its result
// comes from.
type Flow uint8

// The flows.
const (
	Computes  Flow = iota // the result is a scalar, whose kind the code decides
	Promotes              // the same, but the operands decide: Integer and Float give Float
	Passes                // the result is the operand, unless a check of it fails
	Chooses               // the first operand, a Bool, picks one of the other two
	Builds                // the result is an object that holds the operands
	Loads                 // the result comes out of the first operand, or out of a variable
	Stores                // the last operand goes into the first or into a variable; the result is null
	Transfers             // the operands go to a callee, which gives the result
)

// A symbol says what the Name of an instruction refers to.
type symbol uint8

const (
	noName symbol = iota
	anyName
	typeName
	slotName
	funcName
	className
	globalName
	builtinName
)

// A cost compares an instruction with a branch.
type cost uint8

const (
	cheap      cost = iota
	slow            // a division, or work on strings
	byLength        // slow on long Strings and enum values
	asDeclared      // as the built-in says
)

// InfoOf returns the row of the table for a code. Treat it as read-only.
func InfoOf(code Code) *Info { return &table[code] }

// Named reports whether the instruction has an [Instr.Name].
func (info *Info) Named() bool { return info.symbol != noName }

// NamesType reports whether the instruction's [Instr.Name] is that of a type.
func (info *Info) NamesType() bool { return info.symbol == typeName }

// Name returns how the text form spells a code.
func Name(code Code) string { return table[code].Name }

// IsOperator reports whether an instruction needs nothing but its operands, and
// does not look for its result inside an object.
func IsOperator(code Code) bool {
	switch table[code].Flow {
	case Computes, Promotes, Passes, Chooses:
		return table[code].Args > 0
	}
	return false
}

// IsComparison reports whether a code is one of the six comparisons, generic or
// typed.
func IsComparison(code Code) bool {
	info := &table[Generic(code)]
	return info.Sign != "" && info.Gives == Bools
}

// Generic returns the operator of the language that a typed code performs. It
// returns any other code as it is.
func Generic(code Code) Code {
	if generic := table[code].generic; generic != Copy {
		return generic
	}
	return code
}

// Typed returns the variant of a generic operator for operands of one kind.
func Typed(code Code, kind Kinds) (Code, bool) {
	for typed := range table {
		if info := &table[typed]; info.generic == code && info.Takes == kind && code != Copy {
			return Code(typed), true
		}
	}
	return code, false
}

// Mirror returns the code that does the same with its two operands exchanged.
// A generic operator that may fail has none, as its error names them in order.
func Mirror(code Code) (Code, bool) { return table[code].mirror, table[code].mirror != Copy }

// Commutative reports whether a code is its own [Mirror].
func Commutative(code Code) bool { return code != Copy && table[code].mirror == code }

// Opposite returns the comparison that is true exactly when this one is false.
func Opposite(code Code) (Code, bool) { return table[code].opposite, table[code].opposite != Copy }

// LoadOf returns the code that reads back just what a store has written.
func LoadOf(store Code) (Code, bool) { return table[store].load, table[store].load != Copy }

// Cheap reports whether an instruction costs about as little as a branch, so
// that running it needlessly does no harm.
func (f *Func) Cheap(in *Instr) bool {
	switch table[in.Op].cost {
	case byLength:
		return in.Args[1].IsConst() || !f.TypeOf(in.Args[0]).May(Strings|Variants)
	case asDeclared:
		return builtin.Lookup(in.Name).Cheap
	}
	return table[in.Op].cost == cheap
}

// Forms returns the form names of an IR: the instructions, less those listed
// in without, and then its own control forms.
func Forms(without []Code, control ...string) []string {
	names := make([]string, NumCodes)
	for code := range NumCodes {
		if !slices.Contains(without, code) {
			names[code] = table[code].Name
		}
	}
	return append(names, control...)
}
