package op

import (
	"maps"
	"slices"
	"strings"

	"github.com/hkc/hkc/irdefs/source"
)

// A Func is a function without its body: its signature, variables and
// constants. Each IR embeds it, and lowering hands it on.
type Func struct {
	Decls  *Decls
	Index  int // in the module's list of functions
	Name   string
	Pos    source.Pos
	Params []Value // with the receiver, or the closure, first
	Hidden bool    // stack traces give its position to its caller
	Hint   Hint

	names    []string // by variable
	types    []Type
	pool     []Const
	interned map[Const]Value
}

// A Hint is the programmer's advice to the inliner.
type Hint uint8

// The hints.
const (
	NoHint Hint = iota
	Inline
	NoInline
)

// FuncName returns the function's unique name.
func (f *Func) FuncName() string { return f.Name }

// Common returns f. Each IR's function has this method by embedding.
func (f *Func) Common() *Func { return f }

// Label returns the name that stack traces show: what follows the last `$`,
// without the `#n` and `/n` that keep names unique.
func (f *Func) Label() string {
	name := f.Name[strings.LastIndexByte(f.Name, '$')+1:]
	for {
		at := strings.IndexAny(name, "#/")
		if at < 0 {
			return name
		}
		name = name[:at] + strings.TrimLeft(name[at+1:], "0123456789")
	}
}

// Clone returns a copy of f under another name.
func (f *Func) Clone(name string) *Func {
	clone := *f
	clone.Name, clone.Params, clone.interned = name, slices.Clone(f.Params), maps.Clone(f.interned)
	clone.names, clone.types, clone.pool = slices.Clone(f.names), slices.Clone(f.types), slices.Clone(f.pool)
	return &clone
}

// NumVars returns a bound on the variables, for sizing a slice indexed by them.
func (f *Func) NumVars() int { return max(1, len(f.types)) }

// NewVar returns a fresh variable. Its name, which may be empty, is only for
// people to read.
func (f *Func) NewVar(name string, t Type) Value {
	if f.types == nil {
		f.names, f.types = make([]string, 1, 32), make([]Type, 1, 32)
	}
	f.names, f.types = append(f.names, name), append(f.types, t)
	return Value(len(f.types) - 1)
}

// NewVarLike returns a fresh variable with the name and type of variable v.
func (f *Func) NewVarLike(v Value) Value { return f.NewVar(f.names[v], f.types[v]) }

// VarName returns the name of variable v.
func (f *Func) VarName(v Value) string { return f.names[v] }

// Inherit names v after old, which it replaces, unless v has a name already.
func (f *Func) Inherit(v, old Value) {
	if v.IsVar() && f.names[v] == "" {
		f.names[v] = f.names[old]
	}
}

// TypeOf returns what is known of v.
func (f *Func) TypeOf(v Value) Type {
	if v > 0 {
		return f.types[v]
	}
	if ^v&1 == 0 {
		return Type{Kinds: Ints}
	}
	return Type{Kinds: f.Const(v).Kind}
}

// Narrow records that variable v is also of type t, and reports whether that
// is news.
func (f *Func) Narrow(v Value, t Type) bool {
	old := f.types[v]
	f.types[v] = old.Intersect(t)
	return f.types[v] != old
}

// Replaces reports whether v may stand for old wherever old is read, with no
// loss of what is known about it.
func (f *Func) Replaces(v, old Value) bool { return f.TypeOf(v).Within(f.types[old]) }

// Define gives an instruction a fresh result, typed by its operands.
func (f *Func) Define(in Instr) Instr {
	in.Dst = f.NewVar("", f.ResultType(&in, f.TypeOf))
	return in
}
