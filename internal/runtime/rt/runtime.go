package rt

import "slices"

// Runtime is what operations on values need to know of one run. It belongs to
// one goroutine; separate Runtimes share nothing.
type Runtime struct {
	// Engine runs user function fn, for toString, equals and getters. It may keep
	// and change args, which has one item for each parameter.
	Engine func(fn int, args []Value) Value
	// Depth is for the engine, to carry its count of calls across Engine.
	Depth int

	declared   []Class
	classes    []*class                 // nil until the run needs one
	layouts    *layouts                 // nil until there is a map
	scalars    [MaxRoom + 1]scalarBlock // by the count of values
	spares     spares
	short      shortStrings
	surrounded surrounded
	cuts       cuts

	numbers           map[weakRef]int // of the instances displayed so far
	numbered, pruneAt int
}

// NewRuntime returns a Runtime whose Engine is still to be set. The id of a class
// is its position in classes.
func NewRuntime(classes []Class) Runtime {
	return Runtime{declared: slices.Clip(classes), classes: make([]*class, len(classes))}
}

// AddClasses adds classes, whose ids follow those so far. Nothing may be running meanwhile.
func (r *Runtime) AddClasses(classes []Class) {
	r.declared, r.classes = append(r.declared, classes...), append(r.classes, make([]*class, len(classes))...)
}
