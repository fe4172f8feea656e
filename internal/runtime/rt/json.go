package rt

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// ToJSON returns compact JSON for v, with keys sorted. An instance is an object of
// its stored fields, and an enum value a string of its display text. It fails on
// a value that JSON has no form for.
func (r *Runtime) ToJSON(v Value) Value { return r.IndentedJSON(v, 0) }

// IndentedJSON is [Runtime.ToJSON] with a line for each item, unless indent is 0.
func (r *Runtime) IndentedJSON(v Value, indent int) Value {
	w, colon := textWriter{indent: strings.Repeat(" ", indent)}, ":"
	if indent > 0 {
		colon = ": "
	}
	// The members still to be written, the next one last. They are copies, since a toString may
	// change their map.
	type member struct{ key, value Value }
	var pending []member
	nextMember := func(int64) Value {
		next := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		w.addQuoted(next.key.Str())
		w.Add(colon)
		return next.value
	}
	object := func(owner Value, members *Map) bool {
		keys, order := members.keys.ordered()
		values := members.listedValues()
		CheckAlloc(2 * (len(pending) + len(order)) * sizeOf[member]())
		for _, item := range slices.Backward(order) {
			pending = append(pending, member{keys[item.at], values[item.at]})
		}
		return w.open(owner, "{", ",", "}", int64(len(order)), nextMember)
	}
	return w.write(v, func(v Value) {
		acyclic := true
		switch v.Kind() {
		case KindArray:
			acyclic = w.open(v, "[", ",", "]", v.Array().Len(), nil)
		case KindMap:
			acyclic = object(v, v.Map())
		case KindInstance:
			acyclic = object(v, r.storedFields(v))
		case KindString:
			w.addQuoted(v.Str())
		case KindVariant:
			w.addQuoted(r.Text(v))
		case KindInt:
			var digits [len("-9223372036854775808")]byte
			w.Add(string(strconv.AppendInt(digits[:0], v.Int(), 10)))
		case KindNull, KindBool, KindFloat:
			if v.IsFloat() && (math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0)) {
				panic(Errorf("cannot convert %s to JSON", r.Text(v)))
			}
			w.Add(r.leafText(v, false))
		default:
			panic(Errorf("cannot convert a %s to JSON", r.TypeName(v)))
		}
		if !acyclic {
			panic(Errorf("cannot convert to JSON: the %s contains itself", r.TypeName(v)))
		}
	})
}

// storedFields returns a new map of the fields of an instance.
func (r *Runtime) storedFields(v Value) *Map {
	fields, class := NewMap(), r.class(v.ClassID())
	for i, slot := range class.Slots {
		if isVisible(slot.Name) {
			fields.Set(String(slot.Name), *v.Slot(i))
		}
	}
	for name, value := range class.extraFields(v).all {
		if isVisible(keyText(name)) {
			fields.Set(name, value)
		}
	}
	return fields
}

func (w *textWriter) addQuoted(s string) {
	w.Add(`"`)
	w.addEscaped(s)
	w.Add(`"`)
}

// addEscaped escapes only what JSON requires. encoding/json would also replace
// the bytes of a string that was cut inside a character.
func (w *textWriter) addEscaped(s string) {
	const special, letters = "\"\\\n\r\t\b\f", `"\nrtbf`
	start := 0
	for at, c := range []byte(s) {
		if c >= ' ' && c != '"' && c != '\\' {
			continue
		}
		w.Add(s[start:at])
		if i := strings.IndexByte(special, c); i >= 0 {
			w.Add(`\` + letters[i:i+1])
		} else {
			w.Add(fmt.Sprintf(`\u%04x`, c))
		}
		start = at + 1
	}
	w.Add(s[start:])
}
