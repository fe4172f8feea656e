package lir

import (
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/op"
)

// A Pair is a Hakorune value: a reference, a payload, and what is proven of them.
//
//	kind                     Ref                  Payload
//	null                     nil                  0
//	Integer, Float, Bool     the kind's tag       the number
//	String                   the bytes            the kind, and the length in the low half
//	anything else            the object           the kind, with its class or function
//
// The payload is a word, except that a proven Float or Bool may have that class.
type Pair struct {
	Ref, Payload Value
	Type         op.Type
}

// Halves returns the classes of the halves that a type leaves open. A half that
// the type decides has [NoClass].
func Halves(t op.Type) (ref, payload Class) {
	switch t.Kinds {
	case 0, op.Nulls:
		return NoClass, NoClass
	case op.Ints:
		return NoClass, Word
	case op.Floats:
		return NoClass, Float
	case op.Bools:
		return NoClass, Bool
	case op.Arrays, op.Maps, op.Cells:
		return Ref, NoClass
	case op.Instances, op.Variants:
		if t.Class != 0 {
			return Ref, NoClass
		}
	}
	return Ref, Word
}

// Decided returns the pair of type t, with None for each half that t leaves open.
func (f *Func) Decided(t op.Type) Pair {
	p := Pair{Type: t}
	switch t.Kinds {
	case 0, op.Nulls:
		p.Ref, p.Payload = Nil, Zero
	case op.Ints:
		p.Ref = IntTag
	case op.Floats:
		p.Ref = FloatTag
	case op.Bools:
		p.Ref = BoolTag
	case op.Arrays:
		p.Payload = f.Word(KindBits(op.Arrays))
	case op.Maps:
		p.Payload = f.Word(KindBits(op.Maps))
	case op.Cells:
		p.Payload = f.Word(KindBits(op.Cells))
	case op.Instances, op.Variants:
		if c := f.Module.ClassOf(t); c != nil {
			p.Payload = f.Word(ClassTag(c))
		}
	}
	return p
}

// NewPair returns a pair of type t, with a fresh variable for each open half.
func (f *Func) NewPair(t op.Type) Pair {
	p := f.Decided(t)
	ref, payload := Halves(t)
	if ref != NoClass {
		p.Ref = f.NewVar(ref)
	}
	if payload != NoClass {
		p.Payload = f.NewVar(payload)
	}
	return p
}

// AppendOpen appends the halves that the pair's type leaves open.
func (p Pair) AppendOpen(list []Value) []Value {
	ref, payload := Halves(p.Type)
	if ref != NoClass {
		list = append(list, p.Ref)
	}
	if payload != NoClass {
		list = append(list, p.Payload)
	}
	return list
}

// Literal returns the pair of a constant of mir.
func (f *Func) Literal(c op.Const) Pair {
	p := f.Decided(op.Type{Kinds: c.Kind})
	switch c.Kind {
	case op.Ints:
		p.Payload = f.Word(c.Int)
	case op.Floats:
		p.Payload = f.Float(c.Float())
	case op.Bools:
		p.Payload = BoolValue(c.Int != 0)
	case op.Strings:
		p.Ref, p.Payload = f.Intern(Const{Kind: TextConst, Text: c.Text}), f.Word(KindBits(op.Strings)|int64(len(c.Text)))
	}
	return p
}

// How a payload that is no number is divided. The low half is the length of a
// String, the class of an instance, or the function of a closure.
const (
	KindShift = rt.KindShift
	LowHalf   = 1<<32 - 1
)

// KindBits returns the top byte of the payload of one kind of value, in place.
func KindBits(kind op.Kinds) int64 { return int64(kindOf(kind)) << KindShift }

// ClassTag returns the payload of every value of a class.
func ClassTag(c *op.Class) int64 {
	if c.Variant {
		return int64(rt.VariantTag(int(c.ID)-1, len(c.Slots)))
	}
	return int64(rt.InstanceTag(int(c.ID) - 1))
}

// ClosureTag returns the payload of every closure of a function.
func ClosureTag(f *op.Func) int64 { return int64(rt.ClosureTag(f.Index, len(f.Params)-1)) }
