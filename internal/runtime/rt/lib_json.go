package rt

import (
	"encoding/json"
	"slices"
	"strings"
)

// jsonDoc is the state of a JsonDocBox. A JsonNodeBox holds one Value of the tree.
type jsonDoc struct {
	root    Value // a JsonNodeBox, or null
	problem string
}

func jsonDocMethods() section {
	return section{
		title: "JsonDocBox",
		builtins: slices.Concat([]Builtin{{
			Name: "new JsonDocBox", Effects: Allocates, Result: Others,
			Doc: "An empty document.",
			Fn:  func(*Runtime, []Value) Value { return wrap(jsonDocBox, &jsonDoc{}) },
		}}, methods("JsonDocBox", Others, Builtin{
			Name: "parse", Params: params(text("json")), Effects: Writes, Result: Nulls,
			Doc: "Reads a JSON text, nested at most 10,000 deep.",
			Fn:  procedure(func(_ *Runtime, a []Value) { *unwrap[jsonDoc](a[0]) = parseJSON(a[1].Str()) }),
		}, Builtin{
			Name: "root", Effects: Reads, Result: Others | Nulls,
			Doc: "The JsonNodeBox at the top; null if the last `parse` failed.",
			Fn:  func(_ *Runtime, a []Value) Value { return unwrap[jsonDoc](a[0]).root },
		}, Builtin{
			Name: "error", Effects: Reads, Result: Strings,
			Doc: "Why the last `parse` failed, or `\"\"`.",
			Fn:  func(_ *Runtime, a []Value) Value { return String(unwrap[jsonDoc](a[0]).problem) },
		})),
	}
}

func jsonNodeMethods() section {
	node := func(v Value) Value { return *unwrap[Value](v) }
	scalar := func(name string, zero Value) Builtin {
		return Builtin{
			Name: name, Result: zero.Kind().Set(),
			Doc: "The node's value if it is of that kind, else the empty value.",
			Fn: func(_ *Runtime, a []Value) Value {
				if v := node(a[0]); v.Kind() == zero.Kind() {
					return v
				}
				return zero
			},
		}
	}
	return section{
		title: "JsonNodeBox",
		builtins: methods("JsonNodeBox", Others, Builtin{
			Name: "kind", Result: Strings,
			Doc: "One of `null`, `bool`, `int`, `real`, `string`, `array` and `object`.",
			Fn: func(_ *Runtime, a []Value) Value {
				return String([...]string{"null", "int", "real", "bool", "string", "array", "object"}[node(a[0]).Kind()])
			},
		}, Builtin{
			Name: "get", Params: params(text("key")), Result: Others | Nulls,
			Doc: "The member of an object; null if there is none.",
			Fn: func(_ *Runtime, a []Value) Value {
				if v := node(a[0]); v.IsMap() {
					return v.Map().Get(a[1])
				}
				return Null()
			},
		}, Builtin{
			Name: "at", Params: params(param("i", Ints)), Result: Others | Nulls,
			Doc: "The item of an array; null if there is none.",
			Fn: func(_ *Runtime, a []Value) Value {
				if v := node(a[0]); v.IsArray() {
					return v.Array().Get(a[1].Int())
				}
				return Null()
			},
		}, Builtin{
			Name: "size", Result: Ints,
			Doc: "The number of items or members; 0 for any other node.",
			Fn: func(_ *Runtime, a []Value) Value {
				switch v := node(a[0]); {
				case v.IsArray():
					return Int(v.Array().Len())
				case v.IsMap():
					return Int(v.Map().Len())
				}
				return Int(0)
			},
		}, scalar("str", String("")), scalar("int", Int(0)), scalar("bool", Bool(false))),
	}
}

func parseJSON(source string) jsonDoc {
	// A Decoder keeps Integers exact, but stops after the first value.
	if err := json.Unmarshal([]byte(source), new(json.RawMessage)); err != nil {
		return jsonDoc{problem: err.Error()}
	}
	decoder := json.NewDecoder(strings.NewReader(source))
	decoder.UseNumber()
	var tree any
	if err := decoder.Decode(&tree); err != nil {
		return jsonDoc{problem: err.Error()}
	}
	return jsonDoc{root: jsonNode(tree)}
}

func jsonNode(tree any) Value {
	var v Value
	switch tree := tree.(type) {
	case bool:
		v = Bool(tree)
	case string:
		v = String(tree)
	case json.Number:
		if n, err := tree.Int64(); err == nil {
			v = Int(n)
		} else {
			f, _ := tree.Float64() // infinite if out of range
			v = Float(f)
		}
	case []any:
		v = NewArray().Value()
		for _, item := range tree {
			v.Array().Push(jsonNode(item))
		}
	case map[string]any:
		v = NewMap().Value()
		for key, member := range tree {
			v.Map().Set(String(key), jsonNode(member))
		}
	}
	return wrap(jsonNodeBox, &v)
}
