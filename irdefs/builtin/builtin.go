// Package builtin is the table of Hakorune's built-in functions and methods, and
// the words in which it describes them: kinds of value, and effects.
//
// All that is true of a built-in is declared once, in table.go. The resolver,
// type inference, the passes, the engines' checks of arguments and the library
// reference are derived from it. Code that implements a built-in, or a fast path
// of one, names it by its [ID].
//
// The package imports only the standard library, because the runtime uses it and
// so it is compiled into every native executable.
package builtin

// ID names a built-in.
type ID uint16

// Builtin returns the declaration that id names.
func (id ID) Builtin() *Builtin { return &index().all[id] }

// Name returns the full name, as instructions spell it.
func (id ID) Name() string { return id.Builtin().fullName }

// Builtin declares a built-in function or method. Treat it as read-only.
type Builtin struct {
	ID       ID
	Owner    string // the receiver's type ("Any" for every type); empty for a function
	Name     string
	Aliases  []string
	Params   []Param // a method's receiver is the first
	Variadic bool    // the last parameter repeats
	Hidden   bool    // for the compiler; programs cannot name it
	Doc      string

	Effects Effects // on arguments that need no check or conversion; see [Builtin.EffectsOn]
	Result  Kinds   // empty if the call never returns; see [Builtin.ResultOn]
	Flow    Flow
	Makes   Kinds // the values that it adds to the flow by itself
	Cheap   bool  // it costs about as little as a branch

	// Typed lists the kinds of operand for which compiled code has a fast path.
	Typed []Signature
	// Quiet, if not [None], does the same without building the result.
	Quiet ID
	// Does, if not [None], is the function that this method stands for. It takes
	// the arguments after the receiver.
	Does ID
	// Overload, if not [None], is what the name means with more arguments; see [Builtin.For].
	Overload ID
	// Suffix ends the full name of a built-in that shares its name with another. Messages leave it out.
	Suffix string

	fullName    string
	least, most int // counts of arguments; most is -1 if Variadic
}

// A Signature is the result of a built-in on operands of certain kinds.
type Signature struct {
	Takes []Kinds
	Gives Kinds
}

// Flow says where the operands of a built-in, and the items of its receiver, go.
type Flow uint8

// The flows.
const (
	// Opaque says nothing more than the other facts: a built-in that writes, or whose
	// result may be a reference, may keep or return any operand.
	Opaque          Flow = iota
	Identity             // the result is the operand
	Promotes             // the result is a number whose kind depends on those of the operands
	ComparesItems        // it passes instances inside its operands to the equals methods of others
	Collects             // the result is a new array of the operands
	CollectsPairs        // the result is a new map of the keys and values that alternate in the operands
	Lists                // the result is a new array of values of the kinds in Makes
	CopiesItems          // the result is a new container of items of the receiver, and of any operand that must be an array
	Repeats              // the result is a new array whose items are the last operand
	GivesItem            // the result is an item of the receiver, null, or of the kinds in Makes
	GivesItemOrLast      // the result is an item of the receiver, or the last operand
	StoresLast           // the last operand becomes an item of the receiver
	Rearranges           // it moves or removes items of the receiver, and keeps no operand
	Raises               // the operand may become the result of any built-in that Catches
	Catches              // the result is of the kinds in Makes, or an operand of a built-in that Raises
)

// FullName returns the name that [Lookup] takes, such as "String.substring".
func (b *Builtin) FullName() string { return b.fullName }

// Takes reports whether n arguments, counting a receiver, is a valid number.
func (b *Builtin) Takes(n int) bool { return n >= b.least && (b.most < 0 || n <= b.most) }

// For returns the overload of b that takes n arguments, if there is one, and else b, which may be nil.
func (b *Builtin) For(n int) *Builtin {
	if b != nil && b.Overload != None && b.Overload.Builtin().Takes(n) {
		return b.Overload.Builtin()
	}
	return b
}

// Param returns the parameter that receives argument i.
func (b *Builtin) Param(i int) *Param { return &b.Params[min(i, len(b.Params)-1)] }

// EffectsOn returns all that a call may do, given the kinds of its arguments.
func (b *Builtin) EffectsOn(args ...Kinds) Effects {
	if !b.Takes(len(args)) {
		return b.Effects | Fails
	}
	effects := b.Effects
	for i, kinds := range args {
		effects |= b.Param(i).effectsOn(kinds)
	}
	return effects
}

// ResultOn returns the kinds that a call may give, given those of its arguments.
func (b *Builtin) ResultOn(args ...Kinds) Kinds {
	for _, s := range b.Typed {
		if s.Covers(args...) {
			return s.Gives
		}
	}
	return b.Result
}

// Covers reports whether all arguments of the given kinds fit s.
func (s Signature) Covers(args ...Kinds) bool {
	fits := len(args) == len(s.Takes)
	for i := 0; fits && i < len(args); i++ {
		fits = args[i]&^s.Takes[i] == 0
	}
	return fits
}
