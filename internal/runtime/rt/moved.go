package rt

import "github.com/hkc/hkc/irdefs/builtin"

// Builtin has moved to package builtin, like the functions below.
type Builtin = builtin.Builtin

// Lookup is [builtin.Lookup].
func Lookup(name string) *Builtin { return builtin.Lookup(name) }

// Builtins is [builtin.All].
func Builtins() []*Builtin { return builtin.All() }

// MethodsNamed is [builtin.MethodsNamed].
func MethodsNamed(name string) []*Builtin { return builtin.MethodsNamed(name) }

// LookupMethod is [builtin.LookupMethod].
func LookupMethod(kind Kind, name string) *Builtin { return builtin.LookupMethod(kind, name) }
