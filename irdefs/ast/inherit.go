package ast

// Constructors returns the names that `new` tries, in order. Only methods with
// these names may be overloaded.
func Constructors() [3]string { return [...]string{"birth", "pack", "init"} }

// IsConstructor reports whether name is one of [Constructors].
func IsConstructor(name string) bool { return name == "birth" || name == "pack" || name == "init" }

// Lineage returns a box and each of its ancestors once, in the two orders that
// the language uses. Both are depth first, with parents from left to right.
// Members are looked up child first; fields are laid out and initialised
// parents first. Parents may be shared or circular.
func Lineage[B comparable](box B, parents func(B) []B) (childFirst, parentsFirst []B) {
	if len(parents(box)) == 0 {
		alone := []B{box}
		return alone, alone
	}
	seen := map[B]bool{}
	var visit func(B)
	visit = func(b B) {
		if seen[b] {
			return
		}
		seen[b], childFirst = true, append(childFirst, b)
		for _, parent := range parents(b) {
			visit(parent)
		}
		parentsFirst = append(parentsFirst, b)
	}
	visit(box)
	return childFirst, parentsFirst
}
