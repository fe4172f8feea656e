package library

import (
	"cmp"
	"encoding/json"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
)

// jsonDoc is the state of a JsonDocBox.
type jsonDoc struct {
	root    rt.Value // a JsonNodeBox, or null
	problem string
}

// jsonNode is the state of a JsonNodeBox.
type jsonNode struct {
	value  rt.Value // an array or a map holds JsonNodeBoxes
	number string   // the text of a number
}

var jsonKinds = [...]string{
	rt.KindNull: "null", rt.KindInt: "int", rt.KindFloat: "real", rt.KindBool: "bool",
	rt.KindString: "string", rt.KindArray: "array", rt.KindMap: "object",
}

var jsonFunctions = table{
	builtin.NewJSONDoc:   func(*Runtime, []rt.Value) rt.Value { return rt.Wrap(rt.JSONDocBox, &jsonDoc{}) },
	builtin.JSONDocParse: procedure(func(_ *Runtime, a []rt.Value) { *rt.Unwrap[jsonDoc](a[0]) = parseJSON(a[1].Str()) }),
	builtin.JSONDocRoot:  func(_ *Runtime, a []rt.Value) rt.Value { return rt.Unwrap[jsonDoc](a[0]).root },
	builtin.JSONDocError: func(_ *Runtime, a []rt.Value) rt.Value { return rt.String(rt.Unwrap[jsonDoc](a[0]).problem) },

	builtin.JSONNodeKind: func(_ *Runtime, a []rt.Value) rt.Value { return rt.String(nodeOf(a[0]).kind()) },
	builtin.JSONNodeStr:  func(_ *Runtime, a []rt.Value) rt.Value { return nodeOf(a[0]).as(builtin.Strings, "str") },
	builtin.JSONNodeBool: func(_ *Runtime, a []rt.Value) rt.Value { return nodeOf(a[0]).as(builtin.Bools, "bool") },
	builtin.JSONNodeGet:  func(_ *Runtime, a []rt.Value) rt.Value { return nodeOf(a[0]).as(builtin.Maps, "get").Map().Get(a[1]) },
	builtin.JSONNodeAt: func(_ *Runtime, a []rt.Value) rt.Value {
		return nodeOf(a[0]).as(builtin.Arrays, "at").Array().Get(a[1].Int())
	},
	builtin.JSONNodeKeys: func(_ *Runtime, a []rt.Value) rt.Value {
		return nodeOf(a[0]).as(builtin.Maps, "keys").Map().Keys().Value()
	},
	builtin.JSONNodeSize: func(_ *Runtime, a []rt.Value) rt.Value {
		v := nodeOf(a[0]).as(builtin.Arrays|builtin.Maps, "size")
		if v.IsArray() {
			return rt.Int(v.Array().Len())
		}
		return rt.Int(v.Map().Len())
	},
	builtin.JSONNodeFloat: func(_ *Runtime, a []rt.Value) rt.Value {
		f := nodeOf(a[0]).as(builtin.Numbers, "float").Number()
		if math.IsInf(f, 0) {
			panic(rt.Errorf("JsonNodeBox.float: %s is beyond the Floats", quoted(nodeOf(a[0]).number)))
		}
		return rt.Float(f)
	},
	builtin.JSONNodeInt: func(_ *Runtime, a []rt.Value) rt.Value {
		v := nodeOf(a[0]).as(builtin.Numbers, "int")
		if v.IsFloat() {
			v = wholeNumber(nodeOf(a[0]).number)
		}
		if v.IsNull() {
			panic(rt.Errorf("JsonNodeBox.int: %s is not a whole number that an Integer can hold; use float()", quoted(nodeOf(a[0]).number)))
		}
		return v
	},
}

func nodeOf(v rt.Value) *jsonNode { return rt.Unwrap[jsonNode](v) }

func (n *jsonNode) kind() string { return jsonKinds[n.value.Kind()] }

// as returns the value of n, or fails if a method cannot read its kind.
func (n *jsonNode) as(kinds builtin.Kinds, method string) rt.Value {
	if !kinds.Has(n.value.Kind()) {
		panic(rt.Errorf("Type error: JsonNodeBox.%s cannot read a node of kind '%s'", method, n.kind()))
	}
	return n.value
}

// wholeNumber returns the Integer that a JSON number such as 1.5e1 is exactly, or
// null. It moves the decimal point in the text, since a Float would round.
func wholeNumber(number string) rt.Value {
	mantissa, exponent, _ := strings.Cut(strings.ToLower(number), "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	digits := strings.TrimRight(whole+fraction, "0")
	if digits == "" || digits == "-" {
		return rt.Int(0)
	}
	shift, err := strconv.ParseInt(cmp.Or(exponent, "0"), 10, 32)
	const longestInteger = 19
	if zeros := int64(len(whole)-len(digits)) + shift; err == nil && 0 <= zeros && zeros < longestInteger {
		return parseInteger(digits + strings.Repeat("0", int(zeros)))
	}
	return rt.Null()
}

func parseJSON(source string) jsonDoc {
	if source = withoutBOM(source); !utf8.ValidString(source) { // Go would replace the bytes
		return jsonDoc{problem: "the text is not UTF-8"}
	}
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
	return jsonDoc{root: newNode(tree)}
}

func newNode(tree any) rt.Value {
	n := &jsonNode{}
	switch tree := tree.(type) {
	case bool:
		n.value = rt.Bool(tree)
	case string:
		n.value = rt.String(tree)
	case json.Number:
		n.number = tree.String()
		if n.value = parseInteger(n.number); n.value.IsNull() {
			f, _ := tree.Float64() // infinite if out of range, which reading it reports
			n.value = rt.Float(f)
		}
	case []any:
		n.value = rt.ArrayOf(len(tree), func(i int) rt.Value { return newNode(tree[i]) }).Value()
	case map[string]any:
		n.value = rt.NewMap().Value()
		for key, member := range tree {
			n.value.Map().Set(rt.String(key), newNode(member))
		}
	}
	return rt.Wrap(rt.JSONNodeBox, n)
}
