package rt

import (
	"cmp"
	"slices"
	"strings"
)

func arrayMethods() section {
	return section{
		title: "ArrayBox",
		intro: "Arrays are shared by reference. `a[i]` and `a[i] = v` mean `get` and `set`.",
		builtins: slices.Concat([]Builtin{{
			Name: "new ArrayBox", Effects: Allocates, Result: Arrays,
			Doc: "An empty array, like `[]`.",
			Fn:  func(*Runtime, []Value) Value { return NewArray().Value() },
		}}, methods("ArrayBox", Arrays, arrayItems()...), methods("ArrayBox", Arrays, arrayWholes()...)),
	}
}

func arrayItems() []Builtin {
	index, value := param("i", Ints), anything("v")
	return []Builtin{{
		Name: "length", Aliases: aliases("size", "len"), Effects: Reads, Result: Ints,
		Doc: "The number of items.",
		Fn:  func(_ *Runtime, a []Value) Value { return Int(a[0].Array().Len()) },
	}, {
		Name: "isEmpty", Effects: Reads, Result: Bools,
		Doc: "Whether there are no items.",
		Fn:  func(_ *Runtime, a []Value) Value { return Bool(a[0].Array().Len() == 0) },
	}, {
		Name: "get", Params: params(index), Effects: Reads, Result: AnyKind,
		Doc: "The item at `i`; null out of range.",
		Fn:  func(_ *Runtime, a []Value) Value { return a[0].Array().Get(a[1].Int()) },
	}, {
		Name: "set", Params: params(index, value), Effects: Fails | Reads | Writes, Result: Nulls,
		Doc: "Replaces the item at `i`, or appends if `i` is the length. Any other index is an error.",
		Fn:  procedure(func(_ *Runtime, a []Value) { a[0].Array().Set(a[1].Int(), a[2]) }),
	}, {
		Name: "push", Params: params(value), Effects: Reads | Writes, Result: Nulls,
		Doc: "Appends `v`.",
		Fn:  procedure(func(_ *Runtime, a []Value) { a[0].Array().Push(a[1]) }),
	}, {
		Name: "pop", Effects: Reads | Writes, Result: AnyKind,
		Doc: "Removes and returns the last item; null if there is none.",
		Fn:  func(_ *Runtime, a []Value) Value { return a[0].Array().Pop() },
	}, {
		Name: "insert", Params: params(index, value), Effects: Fails | Reads | Writes, Result: Nulls,
		Doc: "Inserts `v` before `i`, which must be from 0 to the length.",
		Fn:  procedure(func(_ *Runtime, a []Value) { a[0].Array().insert(a[1].Int(), a[2]) }),
	}, {
		Name: "remove", Params: params(index), Effects: Reads | Writes, Result: AnyKind,
		Doc: "Removes and returns the item at `i`; null out of range.",
		Fn:  func(_ *Runtime, a []Value) Value { return a[0].Array().remove(a[1].Int()) },
	}, {
		Name: "indexOf", Params: params(value), Effects: Reads, Result: Ints,
		Doc: "The position of the first item that is `== v`, or -1.",
		Fn:  func(_ *Runtime, a []Value) Value { return Int(a[0].Array().indexOf(a[1])) },
	}, {
		Name: "contains", Params: params(value), Effects: Reads, Result: Bools,
		Doc: "Whether some item is `== v`.",
		Fn:  func(_ *Runtime, a []Value) Value { return Bool(a[0].Array().indexOf(a[1]) >= 0) },
	}}
}

func arrayWholes() []Builtin {
	return []Builtin{{
		Name: "clear", Effects: Writes, Result: Nulls,
		Doc: "Removes every item.",
		Fn:  procedure(func(_ *Runtime, a []Value) { *a[0].Array() = Array{} }),
	}, {
		Name: "join", Params: params(text("separator")), Effects: Fails | Reads | Calls, Result: Strings,
		Doc: "The texts of the items, with the separator between them.",
		Fn: func(r *Runtime, a []Value) Value {
			var w textWriter
			for i := range a[0].Array().Len() {
				if i > 0 {
					w.add(a[1].Str())
				}
				w.add(r.Text(a[0].Array().Get(i)))
			}
			return String(w.out.String())
		},
	}, {
		Name: "slice", Params: params(param("from", Ints), param("to", Ints)), Effects: Reads | Allocates, Result: Arrays,
		Doc: "A new array of the items from `from` up to `to`. Bounds are clamped; a negative `to` means the end.",
		Fn:  func(_ *Runtime, a []Value) Value { return a[0].Array().slice(a[1].Int(), a[2].Int()).Value() },
	}, {
		Name: "sort", Effects: Reads | Writes, Result: Nulls,
		Doc: "Sorts in place: numbers ascending, then strings by bytes, then the rest in their old order.",
		Fn:  procedure(func(_ *Runtime, a []Value) { a[0].Array().sort() }),
	}, {
		Name: "reverse", Effects: Reads | Writes, Result: Nulls,
		Doc: "Reverses in place.",
		Fn: procedure(func(_ *Runtime, a []Value) {
			slices.Reverse(a[0].Array().words)
			slices.Reverse(a[0].Array().vals)
		}),
	}}
}

func (a *Array) slice(from, to int64) *Array {
	if to < 0 || to > a.Len() {
		to = a.Len()
	}
	from = min(max(from, 0), to)
	if a.vals != nil {
		return NewArray(a.vals[from:to]...)
	}
	return &Array{words: slices.Clone(a.words[from:to]), tag: a.tag}
}

func (a *Array) sort() {
	if a.item(0).IsInt() {
		slices.Sort(a.words)
	} else {
		slices.SortStableFunc(a.words, func(x, y int64) int { return compareItems(a.item(x), a.item(y)) })
	}
	slices.SortStableFunc(a.vals, compareItems)
}

func compareItems(a, b Value) int {
	switch numberA, numberB := Numbers.Has(a.Kind()), Numbers.Has(b.Kind()); {
	case a.IsInt() && b.IsInt():
		return cmp.Compare(a.Int(), b.Int())
	case numberA && numberB:
		return cmp.Compare(a.Number(), b.Number())
	case a.IsString() && b.IsString():
		return strings.Compare(a.Str(), b.Str())
	case numberA, a.IsString() && !numberB:
		return -1
	case numberB, b.IsString():
		return 1
	}
	return 0
}
