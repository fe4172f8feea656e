package rt

import (
	"fmt"
	"math"
	"strings"
	"unicode/utf8"
)

// Inspect returns the text of v for debugging, which is close to how a program would
// write it. It runs no user code.
func (r *Runtime) Inspect(v Value) Value {
	var w textWriter
	return w.write(v, func(v Value) { r.inspect(&w, v) })
}

// Brief is [Runtime.Inspect] for a message. It stops after about so many bytes.
func (r *Runtime) Brief(v Value, limit int) string {
	var w textWriter
	text := w.write(v, func(v Value) {
		if v.IsString() {
			v = v.Substring(0, int64(limit+utf8.UTFMax))
		}
		if r.inspect(&w, v); w.Value().StrLen() > int64(limit) {
			w.stack = nil
		}
	}).Str()
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "..."
}

// inspect writes v, or opens it if it contains other values.
func (r *Runtime) inspect(w *textWriter, v Value) {
	switch v.Kind() {
	case KindString:
		w.addLiteral(v.Str())
	case KindFloat:
		if w.Add(FormatFloat(v.Float())); v.Float() == math.Trunc(v.Float()) && !math.IsInf(v.Float(), 0) {
			w.Add(".0")
		}
	case KindMap:
		keys := v.Map().Keys()
		if !w.open(v, "%{", ", ", "}", keys.Len(), func(i int64) Value {
			w.addLiteral(keys.Get(i).Str())
			w.Add(" => ")
			return v.Map().Get(keys.Get(i))
		}) {
			w.Add("%{...}")
		}
	case KindInstance:
		if w.Add(r.TypeName(v)); !r.openFields(w, v, "(", ")") {
			w.Add("(...)")
		}
	case KindVariant:
		if c := r.class(v.ClassID()); len(c.Slots) > 0 && c.Slots[0].Name != "0" {
			w.Add(c.shown)
			r.openFields(w, v, " { ", " }")
			return
		}
		r.display(w, v)
	default:
		r.display(w, v)
	}
}

// openFields opens the stored fields of v: first those of its class in their order,
// then any others by name.
func (r *Runtime) openFields(w *textWriter, v Value, start, end string) bool {
	class := r.class(v.ClassID())
	var names []string
	var values []Value
	for i, slot := range class.Slots {
		if isVisible(slot.Name) {
			names, values = append(names, slot.Name), append(values, *v.Slot(i))
		}
	}
	extra := class.extraFields(v)
	for keys, i := extra.Keys(), int64(0); i < keys.Len(); i++ {
		if name := keys.Get(i); isVisible(name.Str()) {
			names, values = append(names, name.Str()), append(values, extra.Get(name))
		}
	}
	if !v.IsInstance() {
		v = Value{} // an enum value has no identity, and any cycle passes through something that has
	}
	return w.open(v, start, ", ", end, int64(len(names)), func(i int64) Value {
		w.Add(names[i])
		w.Add(": ")
		return values[i]
	})
}

// addLiteral writes s in quotes, with \xNN for a byte that is not UTF-8.
func (w *textWriter) addLiteral(s string) {
	w.Add(`"`)
	start := 0
	for at, c := range s {
		if c == utf8.RuneError && !strings.HasPrefix(s[at:], "\uFFFD") {
			w.addEscaped(s[start:at])
			w.Add(fmt.Sprintf(`\x%02X`, s[at]))
			start = at + 1
		}
	}
	w.addEscaped(s[start:])
	w.Add(`"`)
}
