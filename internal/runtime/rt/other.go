package rt

import (
	"slices"
	"weak"

	"github.com/hkc/hkc/irdefs/builtin"
)

// BoxType tells apart the values of KindOther.
type BoxType uint8

// The types of built-in box.
const (
	WeakBox BoxType = iota
	FutureBox
	FailureBox
	ConsoleBox
	FileBox
	PathBox
	MathBox
	TimeBox
	TimerBox
	RandomBox
	RegexBox
	JSONDocBox
	JSONNodeBox
	BufferBox
)

var boxNames = [...]string{
	"WeakRef", "Future", "Failure", "ConsoleBox", "FileBox", "PathBox", "MathBox", "TimeBox",
	"TimerBox", "RandomBox", "RegexBox", "JsonDocBox", "JsonNodeBox", "BufferBox",
}

// IsBoxName reports whether some value of KindOther passes a test for the named type.
func IsBoxName(name string) bool { return slices.Contains(boxNames[:], name) }

// Weak returns a weak reference to v.
func (r *Runtime) Weak(v Value) Value {
	if v.IsBox(WeakBox) {
		return v
	}
	if !builtin.References.Has(v.Kind()) {
		panic(Errorf("Type error: weak needs a reference, got %s", r.TypeName(v)))
	}
	return Wrap(WeakBox, new(weakRefTo(v)))
}

// Upgrade returns the target of a weak reference, or null if it has been reclaimed.
func (v Value) Upgrade() Value { return Unwrap[weakRef](v).upgrade() }

// weakRef is a reference with its pointer made weak. Two for one target are ==.
type weakRef struct {
	target weak.Pointer[byte]
	bits   uint64
}

func weakRefTo(v Value) weakRef {
	p, bits := v.address()
	return weakRef{weak.Make(p), bits}
}

// upgrade returns the target, or null if it has been reclaimed.
func (w weakRef) upgrade() Value {
	if p := w.target.Value(); p != nil {
		return atAddress(p, w.bits)
	}
	return Value{}
}

func isDead(v Value) bool { return v.IsBox(WeakBox) && v.Upgrade().IsNull() }

// Failure returns the value that a protected call yields when it fails.
func Failure(err *Error) Value { return Wrap(FailureBox, err) }

// Failure returns the error in a value made by [Failure], or nil for any other.
func (v Value) Failure() *Error {
	if v.IsBox(FailureBox) {
		return Unwrap[Error](v)
	}
	return nil
}
