package rt

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/hkc/hkc/irdefs/builtin"
)

// ToString returns the display text of v as a String.
func (r *Runtime) ToString(v Value) Value {
	if v.IsString() {
		return v
	}
	return r.textOf(v, false)
}

// Text returns the display text of v, as print and + show it. It runs user
// code only for the kinds in [builtin.TextCallers].
func (r *Runtime) Text(v Value) string { return r.ToString(v).Str() }

// textOf returns the display text of v, or if isKey is set its text as a map's key.
func (r *Runtime) textOf(v Value, isKey bool) Value {
	if !builtin.TextCallers.Has(v.Kind()) {
		return String(r.leafText(v, isKey))
	}
	if v.IsInstance() {
		text, ok := r.ownText(v)
		if !ok {
			return String(r.anonymous(v))
		}
		if v = text; v.IsString() {
			return v
		}
	}
	return r.nestedText(v, isKey)
}

// nestedText is apart from textOf so that the writer is not in the Go frame of
// each toString in a chain.
func (r *Runtime) nestedText(v Value, isKey bool) Value {
	w := textWriter{isKey: isKey}
	return w.write(v, func(v Value) { r.display(&w, v) })
}

// leafText returns the text of a value that shows no other.
func (r *Runtime) leafText(v Value, isKey bool) string {
	if isKey && builtin.BadKeys.Has(v.Kind()) {
		panic(Errorf("Type error: %s cannot be a map's key, or part of one: its text does not tell it from others", r.TypeName(v)))
	}
	switch v.Kind() {
	case KindString:
		return v.Str()
	case KindNull:
		return "null"
	case KindInt:
		return strconv.FormatInt(v.Int(), 10)
	case KindFloat:
		if isKey && v.Float() == 0 {
			return "0" // since -0.0 == 0
		}
		return FormatFloat(v.Float())
	case KindBool:
		return strconv.FormatBool(v.Bool())
	case KindMap:
		return "MapBox(size=" + strconv.FormatInt(v.Map().Len(), 10) + ")"
	case KindFunc:
		return "<fn>"
	case KindCell:
		return "<cell>"
	}
	switch {
	case isDead(v):
		return "WeakRef(dropped)"
	case v.IsBox(WeakBox):
		return "WeakRef(alive)"
	}
	return boxNames[v.boxType()] + "()"
}

// anonymous returns the text of an instance that has none of its own.
func (r *Runtime) anonymous(v Value) string {
	return "<" + r.TypeName(v) + " instance #" + strconv.Itoa(r.instanceNumber(v)) + ">"
}

// FormatFloat returns the display text of a Float.
func FormatFloat(f float64) string {
	switch {
	case math.IsInf(f, 1):
		return "inf"
	case math.IsInf(f, -1):
		return "-inf"
	}
	return strconv.FormatFloat(f, 'f', -1, 64)
}

// display writes v, or opens it if it contains other values.
func (r *Runtime) display(w *textWriter, v Value) {
	switch v.Kind() {
	case KindArray:
		if !w.open(v, "[", ", ", "]", v.Array().Len(), nil) {
			w.Add("[...]")
		}
	case KindVariant:
		w.Add(r.class(v.ClassID()).shown)
		if n := v.payloadSize(); n > 0 {
			w.open(Value{}, "(", ", ", ")", int64(n), func(i int64) Value { return *v.Slot(int(i)) })
		}
	case KindInstance:
		r.displayInstance(w, v)
	default:
		if v.IsBox(FutureBox) && !w.isKey {
			w.open(Value{}, "Future(ready: ", "", ")", 1, func(int64) Value { return *Unwrap[Value](v) })
		} else {
			w.Add(r.leafText(v, w.isKey))
		}
	}
}

func (r *Runtime) displayInstance(w *textWriter, v Value) {
	text, ok := r.ownText(v)
	switch {
	case !ok:
		w.Add(r.anonymous(v))
	case text.IsString():
		w.Add(text.Str())
	default:
		// A toString that returns me recurses here and not in the engine.
		if w.indirections++; w.indirections > MaxDepth {
			panic(StackOverflow())
		}
		w.open(Value{}, "", "", "", 1, func(int64) Value { return text })
	}
}

// textMethods are the methods that may give an instance's text, best first.
var textMethods = [...]string{"toString", "str", "stringify"}

// GivesText reports whether displaying an instance may run m.
func (m Method) GivesText() bool { return m.Arity <= 1 && slices.Contains(textMethods[:], m.Name) }

// TextMethod returns the toString, str or stringify of an instance, or nil.
func (r *Runtime) TextMethod(v Value) *Method {
	c := r.class(v.ClassID())
	for _, name := range textMethods {
		if m := r.methods(c, name); m != nil && m[0].GivesText() {
			return &m[0]
		}
	}
	return nil
}

// ownText runs the [Runtime.TextMethod] of an instance, if it has one.
func (r *Runtime) ownText(v Value) (Value, bool) {
	if m := r.TextMethod(v); m != nil {
		return r.Engine(m.Func, Padded([]Value{v}, m.Arity == 1)), true
	}
	return Value{}, false
}

// DefaultToString is the toString method of a value that has none of its own.
func (r *Runtime) DefaultToString(v Value) Value {
	if !v.IsInstance() {
		return r.ToString(v)
	}
	if text, ok := r.ownText(v); ok {
		return r.ToString(text)
	}
	text, separator := String(r.TypeName(v)+"("), ""
	for i, slot := range r.class(v.ClassID()).Slots {
		if slot.Public {
			text, separator = r.Concat(text, String(separator), *v.Slot(i)), ","
		}
	}
	return r.Append(text, String(")"))
}

// instanceNumber numbers instances in the order of their first display, which
// no optimisation changes.
func (r *Runtime) instanceNumber(v Value) int {
	ref := weakRefTo(v)
	if n, ok := r.numbers[ref]; ok {
		return n
	}
	if r.numbers == nil {
		r.numbers = map[weakRef]int{}
	}
	if len(r.numbers) >= r.pruneAt {
		maps.DeleteFunc(r.numbers, func(ref weakRef, _ int) bool { return ref.upgrade().IsNull() })
		r.pruneAt = 2*len(r.numbers) + 1024
	}
	r.numbered++
	r.numbers[ref] = r.numbered
	return r.numbered
}
