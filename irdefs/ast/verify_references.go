package ast

import (
	"slices"

	"github.com/hkc/hkc/irdefs/builtin"
)

// module checks what no one declaration answers for. It goes with the first.
func (v *verifier) module(m *Module) {
	x := m.currentIndex()
	for _, n := range x.repeated {
		v.failf(UniqueNames, n, "the name is taken")
	}
	for i, d := range m.Decls {
		v.require(x.decls[i] == listing{d.Root, d.FuncName()}, UniqueNames, d.Root, "the declaration has changed, so Module.Reindex is due")
	}
	for i, entry := range m.entries() {
		v.require(i == 0, UniqueNames, entry, "there is already an entry")
	}
}

// entries returns the functions and methods that have the Entry flag.
func (m *Module) entries() []*Node {
	var entries []*Node
	for _, d := range m.Decls {
		switch {
		case d.Root == nil:
		case d.Root.Has(Entry):
			entries = append(entries, d.Root)
		case d.Root.Form == Box:
			for _, member := range d.Root.Kids {
				if member != nil && member.Has(Entry) {
					entries = append(entries, member)
				}
			}
		}
	}
	return entries
}

// reference checks a node whose Name refers to something declared elsewhere.
func (v *verifier) reference(n, parent *Node) {
	count := len(n.Kids)
	if n == v.piped {
		count++
	}
	switch n.Form {
	case Builtin:
		v.weak = v.weak || n.Name == "weak"
		if b := builtin.Lookup(n.Name); b == nil {
			v.failf(Resolved, n, "there is no built-in named %s", n.Name)
		} else if !b.Takes(count) {
			v.failf(Resolved, n, "%s does not take %d arguments", n.Name, count)
		}
	case BuiltinRef:
		v.require(builtin.Lookup(n.Name) != nil, Resolved, n, "there is no such built-in")
	case GlobalRef:
		v.resolve(n, Global, GlobalVar)
	case Parent, BoxRef, Construct:
		v.resolve(n, Box, Box)
	case Alloc, Instance:
		v.resolve(n, Box, Class)
	case Call, FunctionRef:
		v.resolve(n, Function, Func)
	case Direct:
		if f := v.resolve(n, Func, Func); f != nil && arity(f) != count {
			v.failf(Resolved, n, "%s has %d parameters, not %d", n.Name, arity(f), count)
		}
	case Closure, FuncRef:
		if f := v.resolve(n, Func, Func); f != nil {
			v.require(arity(f) > 0, Resolved, n, "the func has no parameter for the receiver")
			v.require(arity(f) <= 1 || n.Form == Closure || parent.Form == Bind, Resolved, n, "the func must take only the receiver")
		}
	case MakeCase, Case, MakeRecord:
		switch declared := v.resolve(n, Variant, Class); {
		case declared == nil:
		case len(declared.Kids) != count:
			v.failf(Resolved, n, "%s has %d fields, not %d", n.Name, len(declared.Kids), count)
		case n.Form == MakeRecord:
			given := fieldNames(n)
			v.require(slices.Equal(given, fieldNames(declared)) && len(slices.Compact(given)) == count,
				Resolved, n, "a record names each declared field once")
		}
	}
}

// resolve returns what n names, which has one form before it is lowered and
// another after.
func (v *verifier) resolve(n *Node, before, after Form) *Node {
	found := v.decl.Module.Lookup(n.Name)
	if found == nil || found.Form != before && found.Form != after || found.IsVariant() != (before == Variant) {
		v.failf(Resolved, n, "there is no %s named %s", grammar.Shape(before).Name, n.Name)
		return nil
	}
	return found
}

// arity is [Node.Arity] for a function that has yet to be checked.
func arity(f *Node) int {
	if len(f.Kids) == 0 || f.ParamList() == nil {
		return 0
	}
	return f.Arity()
}

func fieldNames(n *Node) []string {
	var names []string
	for _, f := range n.Kids {
		if f != nil {
			names = append(names, f.Name)
		}
	}
	slices.Sort(names)
	return names
}
