package mirjson_test

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A value is nil, a bool, an int64, a float64, a string or one of these boxes,
// which are equal only to themselves.
type (
	value any
	array struct{ items *[]value }
	table struct{ entries map[string]value }
	boxed struct{ content value } // a null or a Float that has been in a container
)

// read returns what a container gives back for v: a new box, which from an array
// is also a deep copy.
func read(v value, deep bool) value {
	switch v := v.(type) {
	case nil, float64:
		return &boxed{v}
	case *boxed:
		return &boxed{v.content}
	case *array:
		if !deep {
			return &array{v.items}
		}
		items := slices.Clone(*v.items)
		for i, item := range items {
			items[i] = read(item, true)
		}
		return &array{&items}
	case *table:
		if !deep {
			return &table{v.entries}
		}
		entries := maps.Clone(v.entries)
		for key, item := range entries {
			entries[key] = read(item, true)
		}
		return &table{entries}
	}
	return v
}

func typeName(v value) string {
	switch v := v.(type) {
	case bool:
		return "Bool"
	case int64:
		return "Integer"
	case float64:
		return "Float"
	case string:
		return "String"
	case *array:
		return "ArrayBox"
	case *table:
		return "MapBox"
	case *boxed:
		return typeName(v.content)
	}
	return "Void"
}

func show(v value) string {
	switch v := v.(type) {
	case nil:
		return "void"
	case float64:
		return strings.NewReplacer("+Inf", "inf", "Inf", "inf").Replace(strconv.FormatFloat(v, 'f', -1, 64))
	case *boxed:
		return show(v.content)
	case *table:
		return fmt.Sprintf("MapBox(size=%d)", len(v.entries))
	case *array:
		var items []string
		for _, item := range *v.items {
			items = append(items, show(item))
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	return fmt.Sprint(v)
}

func truth(v value) bool {
	switch v.(type) {
	case nil, *boxed, *array, *table:
		failf("%s in boolean context", typeName(v))
	}
	return v != false && v != int64(0) && v != 0.0 && v != ""
}

func both[T any](a, b value) (x, y T, ok bool) {
	x, first := a.(T)
	y, second := b.(T)
	return x, y, first && second
}

// widen converts an Integer that meets a Float.
func widen(a, other value) value {
	if n, ok := a.(int64); ok {
		if _, ok := other.(float64); ok {
			return float64(n)
		}
	}
	return a
}

func binop(operation string, a, b value) value {
	if operation == "+" {
		if a != nil && b != nil && (typeName(a) == "String" || typeName(b) == "String") {
			return show(a) + show(b)
		}
		a, b = widen(a, b), widen(b, a)
	}
	if x, y, ok := both[int64](a, b); ok {
		if x == math.MinInt64 && y == -1 && (operation == "/" || operation == "%") {
			misusef("the VM crashes on overflow in %s", operation)
		} else if operation == "%" && y != 0 {
			return x % y
		}
		return arithmetic(operation, x, y)
	}
	x, y, ok := both[float64](a, b)
	if !ok {
		failf("unsupported binop %s on %s and %s", operation, typeName(a), typeName(b))
	} else if operation == "%" {
		return math.Mod(x, y)
	}
	return arithmetic(operation, x, y)
}

func arithmetic[T int64 | float64](operation string, x, y T) T {
	switch operation {
	case "+":
		return x + y
	case "-":
		return x - y
	case "*":
		return x * y
	}
	if y == 0 {
		failf("Division by zero")
	}
	return x / y
}

func compare(operation string, a, b value) bool {
	if operation == "==" || operation == "!=" {
		same := widen(a, b) == widen(b, a) || (a == nil || b == nil) && typeName(a) == typeName(b)
		return same == (operation == "==")
	}
	if x, y, ok := both[int64](a, b); ok {
		return order(operation, x, y)
	} else if x, y, ok := both[float64](a, b); ok {
		return order(operation, x, y)
	}
	x, y, ok := both[string](a, b)
	if !ok {
		failf("unsupported compare %s on %s and %s", operation, typeName(a), typeName(b))
	}
	return order(operation, x, y)
}

func order[T cmp.Ordered](operation string, x, y T) bool {
	return operation[0] == '<' && x < y || operation[0] == '>' && x > y || len(operation) == 2 && x == y
}

// method has only the methods that the VM has.
func method(receiver value, name string, args []value) value {
	signature := name + "/" + strconv.Itoa(len(args))
	switch receiver := receiver.(type) {
	case string:
		return stringMethod(receiver, signature, args)
	case *array:
		return arrayMethod(receiver.items, signature, args)
	case *table:
		return mapMethod(receiver.entries, signature, args)
	}
	panic(misuse("no method " + signature + " on " + typeName(receiver)))
}

func stringMethod(s, signature string, args []value) value {
	bound := func(i int) int { return int(min(max(args[i].(int64), 0), int64(len(s)))) }
	switch signature {
	case "length/0":
		return int64(len(s))
	case "substring/2":
		if piece := s[bound(0):max(bound(0), bound(1))]; utf8.ValidString(piece) {
			return piece
		}
		return ""
	case "indexOf/1":
		return int64(strings.Index(s, show(args[0])))
	case "indexOf/2":
		if !utf8.ValidString(s[bound(1):]) {
			misusef("the VM aborts on a search from inside a character")
		}
		if i := strings.Index(s[bound(1):], show(args[0])); i >= 0 && args[1].(int64) <= int64(len(s)) {
			return int64(bound(1) + i)
		}
		return int64(-1)
	case "lastIndexOf/1", "lastIndexOf/2":
		return int64(strings.LastIndex(s, show(args[0])))
	case "contains/1":
		return strings.Contains(s, show(args[0]))
	case "replace/2":
		return strings.ReplaceAll(s, show(args[0]), show(args[1]))
	case "trim/0":
		return strings.TrimSpace(s)
	case "concat/1":
		return s + show(args[0])
	}
	panic(misuse("no method " + signature + " on String"))
}

func arrayMethod(items *[]value, signature string, args []value) value {
	length := int64(len(*items))
	switch signature {
	case "length/0":
		return length
	case "push/1":
		*items = append(*items, args[0])
	case "get/1":
		if i, ok := args[0].(int64); !ok {
			return "Error: get() requires integer index"
		} else if 0 <= i && i < length {
			return read((*items)[i], true)
		}
	case "set/2": // out of range, it does nothing
		if i, ok := args[0].(int64); ok && i == length {
			*items = append(*items, args[1])
		} else if ok && 0 <= i && i < length {
			(*items)[i] = args[1]
		}
	default:
		misusef("no method %s on ArrayBox", signature)
	}
	return nil
}

func mapMethod(entries map[string]value, signature string, args []value) value {
	var key string
	if len(args) > 0 {
		key = show(args[0])
	}
	v, present := entries[key]
	switch signature {
	case "get/1":
		if !present {
			return "[map/missing] Key not found: " + key
		}
		return read(v, false)
	case "set/2":
		entries[key] = args[1]
		return "Set key: " + key
	case "has/1":
		return present
	case "delete/1":
		if delete(entries, key); present {
			return "Deleted key: " + key
		}
		return "Key not found: " + key
	case "size/0":
		return int64(len(entries))
	case "clear/0":
		clear(entries)
		return "Map cleared"
	case "keys/0":
		var keys []value
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			keys = append(keys, key)
		}
		return &array{&keys}
	}
	panic(misuse("no method " + signature + " on MapBox"))
}
