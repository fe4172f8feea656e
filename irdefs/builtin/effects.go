package builtin

// Effects is what a built-in or an instruction may do besides giving its result.
// One with none may be removed, repeated or run early.
type Effects uint8

// The effects.
const (
	Fails     Effects = 1 << iota // it may end in a run-time error
	Reads                         // its result depends on mutable state
	Writes                        // it changes state
	IO                            // it deals with the world outside
	Allocates                     // its result is a new object
	Guarded                       // it is right only where control flow has put it
	Volatile                      // its result may change although nothing is written, when a weak reference dies

	// Calls is the effects of running the program's own code.
	Calls = Fails | Reads | Writes | IO | Allocates

	// Needed is the effects that keep an operation whose result isn't used.
	Needed = Fails | Writes | IO
)

// DisplayEffects returns the effects of converting a value to its display text.
func DisplayEffects(kinds Kinds) Effects {
	switch {
	case kinds&TextCallers != 0:
		return Calls
	case kinds&Maps != 0:
		return Reads // a map shows its size
	}
	return 0
}

// KeyEffects returns the effects of using a value as a map's key.
func KeyEffects(kinds Kinds) Effects {
	effects := DisplayEffects(kinds &^ BadKeys)
	if kinds&BadKeys != 0 {
		effects |= Fails
	}
	return effects
}
