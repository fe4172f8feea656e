package rt

import "slices"

// IsBoxName reports whether some value of KindOther passes a test for the named type.
func IsBoxName(name string) bool { return slices.Contains(boxNames[:], name) }
