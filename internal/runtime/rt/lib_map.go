package rt

import "slices"

const badFieldName = "[map/bad-key] field name must be string"

func mapMethods() section {
	return section{
		title: "MapBox",
		intro: "Maps are shared by reference. A key is converted to its text, so `1` and `\"1\"` are one key. " +
			"`m[k]` and `m.k` mean `get`, and assigning to them means `set`.",
		builtins: slices.Concat([]Builtin{{
			Name: "new MapBox", Effects: Allocates, Result: Maps,
			Doc: "An empty map, like `%{}`.",
			Fn:  func(*Runtime, []Value) Value { return NewMap().Value() },
		}}, methods("MapBox", Maps, mapEntries()...), methods("MapBox", Maps, mapWholes()...)),
	}
}

func mapEntries() []Builtin {
	key, value := Param{Name: "key", Accepts: AnyKind, Text: true, keepsInt: true}, anything("v")
	return []Builtin{{
		Name: "get", Params: params(key), Effects: Reads, Result: AnyKind,
		Doc: "The value of the key; null if it is absent.",
		Fn:  func(_ *Runtime, a []Value) Value { return a[0].Map().Get(a[1]) },
	}, {
		Name: "has", Params: params(key), Effects: Reads, Result: Bools,
		Doc: "Whether the key is present, even with the value null.",
		Fn:  func(_ *Runtime, a []Value) Value { return Bool(a[0].Map().Has(a[1])) },
	}, {
		Name: "set", Params: params(key, value), Effects: Reads | Writes, Result: Strings,
		Doc:   "Stores `v`, and returns `\"Set key: \" + key`.",
		Fn:    mapSet,
		Quiet: &Builtin{Fn: procedure(func(_ *Runtime, a []Value) { a[0].Map().Set(a[1], a[2]) })},
	}, {
		Name: "delete", Aliases: aliases("remove"), Params: params(key), Effects: Reads | Writes, Result: Strings,
		Doc: "Removes the key, and returns `\"Deleted key: \" + key` or `\"Key not found: \" + key`.",
		Fn: func(r *Runtime, a []Value) Value {
			if a[0].Map().Delete(a[1]) {
				return r.Concat(String("Deleted key: "), a[1])
			}
			return r.Concat(String("Key not found: "), a[1])
		},
		Quiet: &Builtin{Fn: procedure(func(_ *Runtime, a []Value) { a[0].Map().Delete(a[1]) })},
	}, {
		Name: "getField", Params: params(anything("name")), Effects: Reads, Result: AnyKind,
		Doc: "`get`, for a String. Any other name gives `\"" + badFieldName + "\"`.",
		Fn: func(_ *Runtime, a []Value) Value {
			if !a[1].IsString() {
				return String(badFieldName)
			}
			return a[0].Map().Get(a[1])
		},
	}, {
		Name: "setField", Params: params(anything("name"), value), Effects: Reads | Writes, Result: Strings,
		Doc: "`set`, for a String. Any other name stores nothing and gives the same text as `getField`.",
		Fn: func(r *Runtime, a []Value) Value {
			if !a[1].IsString() {
				return String(badFieldName)
			}
			return mapSet(r, a)
		},
	}}
}

func mapSet(r *Runtime, a []Value) Value {
	a[0].Map().Set(a[1], a[2])
	return r.Concat(String("Set key: "), a[1])
}

func mapWholes() []Builtin {
	return []Builtin{{
		Name: "size", Aliases: aliases("length", "len"), Effects: Reads, Result: Ints,
		Doc: "The number of entries.",
		Fn:  func(_ *Runtime, a []Value) Value { return Int(a[0].Map().Len()) },
	}, {
		Name: "isEmpty", Effects: Reads, Result: Bools,
		Doc: "Whether there are no entries.",
		Fn:  func(_ *Runtime, a []Value) Value { return Bool(a[0].Map().Len() == 0) },
	}, {
		Name: "keys", Effects: Reads | Allocates, Result: Arrays,
		Doc: "A new array of the keys, as Strings sorted by bytes.",
		Fn:  func(_ *Runtime, a []Value) Value { return a[0].Map().column(func(e mapEntry) Value { return e.key }) },
	}, {
		Name: "values", Effects: Reads | Allocates, Result: Arrays,
		Doc: "A new array of the values, in the order of `keys()`.",
		Fn:  func(_ *Runtime, a []Value) Value { return a[0].Map().column(func(e mapEntry) Value { return e.value }) },
	}, {
		Name: "clear", Effects: Writes, Result: Strings,
		Doc: "Removes every entry, and returns `\"Map cleared\"`.",
		Fn: func(_ *Runtime, a []Value) Value {
			*a[0].Map() = Map{}
			return String("Map cleared")
		},
	}, {
		Name: "toJSON", Aliases: aliases("toJson"), Effects: Fails | Reads | Calls, Result: Strings,
		Doc: "Compact JSON with sorted keys. A map or array inside itself is an error.",
		Fn:  func(r *Runtime, a []Value) Value { return String(r.toJSON(a[0])) },
	}}
}

func (m *Map) column(pick func(mapEntry) Value) Value {
	items := NewArray()
	for _, e := range m.sorted() {
		items.Push(pick(e))
	}
	return items.Value()
}
