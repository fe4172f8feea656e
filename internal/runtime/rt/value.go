package rt

import (
	"math"
	"unsafe"
)

// Value is any Hakorune value. The zero Value is null.
//
//	kind               p                    n
//	Int, Float, Bool   &tags[kind]          the payload
//	String             the bytes            kind | growable | length
//	Array, Map         *Array, *Map         kind
//	Instance           the first slot       kind | class id
//	Variant            the first slot       kind | payload size<<32 | class id
//	Func               the first capture    kind | arity<<32 | function index
//	Other              its struct           kind | BoxType
//	Cell               *Value               kind
//
// p is always nil or a pointer into a live Go object, so the collector needs no
// help. Go's == on two Values compares representations; use [Equal] for the
// language's. An accessor such as [Value.Str] trusts the caller about the kind.
//
// Only this file and concat.go use package unsafe. What they do is sound because
// p is only ever converted back to the type that the kind in n says it was made
// from, and is only moved within the object that it points into: a Substring never
// points past its last byte, and the index of a Slot is below the class's size.
type Value struct {
	p pointer
	n uint64
}

type pointer = unsafe.Pointer

func sizeOf[T any]() int {
	var zero T
	return int(unsafe.Sizeof(zero))
}

// tags is never read or written: only its addresses matter.
var tags [KindBool + 1]byte

const (
	kindShift = 56

	stringBits   = uint64(KindString) << kindShift
	arrayBits    = uint64(KindArray) << kindShift
	mapBits      = uint64(KindMap) << kindShift
	instanceBits = uint64(KindInstance) << kindShift
	variantBits  = uint64(KindVariant) << kindShift
	funcBits     = uint64(KindFunc) << kindShift
	otherBits    = uint64(KindOther) << kindShift
	cellBits     = uint64(KindCell) << kindShift
)

// Null returns null, the zero Value.
func Null() Value { return Value{} }

// Int returns an Integer.
func Int(i int64) Value { return Value{unsafe.Pointer(&tags[KindInt]), uint64(i)} }

// Float returns a Float.
func Float(f float64) Value { return Value{unsafe.Pointer(&tags[KindFloat]), math.Float64bits(f)} }

// Bool returns a Bool.
func Bool(b bool) Value {
	var n uint64
	if b {
		n = 1
	}
	return Value{unsafe.Pointer(&tags[KindBool]), n}
}

// String returns a String that shares the bytes of s.
func String(s string) Value {
	if s == "" {
		s = "\x00"[:0] // p must not be nil
	}
	return Value{unsafe.Pointer(unsafe.StringData(s)), stringBits | uint64(len(s))}
}

// stringOf returns a String that takes over some bytes, at least one, which must not change again.
func stringOf(bytes []byte) Value {
	return Value{unsafe.Pointer(&bytes[0]), stringBits | uint64(len(bytes))}
}

// Kind returns the kind of v.
func (v Value) Kind() Kind {
	if d := uintptr(v.p) - uintptr(unsafe.Pointer(&tags)); d < uintptr(len(tags)) {
		return Kind(d)
	}
	return Kind(v.n >> kindShift)
}

// tagged reports whether n holds a kind, not a number or Bool.
func (v Value) tagged() bool {
	return uintptr(v.p)-uintptr(unsafe.Pointer(&tags)) >= uintptr(len(tags))
}

// IsNull reports whether v is null. For `v == null`, use [EqualsNull].
func (v Value) IsNull() bool { return v.p == nil }

// IsInt reports whether v is an Integer.
func (v Value) IsInt() bool { return v.p == unsafe.Pointer(&tags[KindInt]) }

// IsFloat reports whether v is a Float.
func (v Value) IsFloat() bool { return v.p == unsafe.Pointer(&tags[KindFloat]) }

// IsBool reports whether v is a Bool.
func (v Value) IsBool() bool { return v.p == unsafe.Pointer(&tags[KindBool]) }

// IsString reports whether v is a String.
func (v Value) IsString() bool { return v.n>>kindShift == uint64(KindString) && v.tagged() }

// IsArray reports whether v is an array.
func (v Value) IsArray() bool { return v.n == arrayBits && v.tagged() }

// IsMap reports whether v is a map.
func (v Value) IsMap() bool { return v.n == mapBits && v.tagged() }

// IsInstance reports whether v is an instance of a user's box.
func (v Value) IsInstance() bool { return v.n>>kindShift == uint64(KindInstance) && v.tagged() }

// IsFunc reports whether v is a closure.
func (v Value) IsFunc() bool { return v.n>>kindShift == uint64(KindFunc) && v.tagged() }

// Int returns the payload of an Integer.
func (v Value) Int() int64 { return int64(v.n) }

// Float returns the payload of a Float.
func (v Value) Float() float64 { return math.Float64frombits(v.n) }

// Bool returns the payload of a Bool.
func (v Value) Bool() bool { return v.n != 0 }

// SetInt overwrites v with an Integer. It skips the pointer store, and so the
// write barrier, when v holds an Integer already.
func (v *Value) SetInt(i int64) {
	if v.p != unsafe.Pointer(&tags[KindInt]) {
		v.p = unsafe.Pointer(&tags[KindInt])
	}
	v.n = uint64(i)
}

// SetFloat is like [Value.SetInt], for a Float.
func (v *Value) SetFloat(f float64) {
	if v.p != unsafe.Pointer(&tags[KindFloat]) {
		v.p = unsafe.Pointer(&tags[KindFloat])
	}
	v.n = math.Float64bits(f)
}

// Str returns the bytes of a String, without copying.
func (v Value) Str() string {
	return *(*string)(unsafe.Pointer(&stringHeader{v.p, int(uint32(v.n))}))
}

// stringHeader is the layout of a Go string. unsafe.String would check the
// length on every use.
type stringHeader struct {
	data unsafe.Pointer
	len  int
}

// StrLen returns the length of a String in bytes.
func (v Value) StrLen() int64 { return int64(uint32(v.n)) }

// ByteAt returns byte i of a String, or -1 if i is out of range.
func (v Value) ByteAt(i int64) int64 {
	if uint64(i) < uint64(uint32(v.n)) {
		return int64(*(*byte)(unsafe.Add(v.p, i)))
	}
	return -1
}

// Substring returns bytes from up to to of a String, each bound clamped.
func (v Value) Substring(from, to int64) Value {
	from, to = max(from, 0), min(to, int64(uint32(v.n)))
	if from >= to {
		return Value{v.p, stringBits}
	}
	return Value{unsafe.Add(v.p, from), stringBits | uint64(to-from)}
}

// Array returns the array that v refers to.
func (v Value) Array() *Array { return (*Array)(v.p) }

// Value returns a reference to a.
func (a *Array) Value() Value { return Value{unsafe.Pointer(a), arrayBits} }

// Map returns the map that v refers to.
func (v Value) Map() *Map { return (*Map)(v.p) }

// Value returns a reference to m.
func (m *Map) Value() Value { return Value{unsafe.Pointer(m), mapBits} }

// NewCell returns a cell that holds v.
func NewCell(v Value) Value { return Value{unsafe.Pointer(&v), cellBits} }

// Cell returns the variable in a cell.
func (v Value) Cell() *Value { return (*Value)(v.p) }

// Tag identifies a class, and can be compared with a value without a load.
type Tag uint64

// InstanceTag returns the tag of the box whose class id is given.
func InstanceTag(class int) Tag { return Tag(instanceBits | uint64(class)) }

// VariantTag returns the tag of an enum variant with so many payload slots.
func VariantTag(class, slots int) Tag { return Tag(variantBits | uint64(slots)<<32 | uint64(class)) }

func (v Value) payloadSize() int { return int(v.n << 8 >> 40) }

// HasTag reports whether v is an instance or enum value with the tag t.
func (v Value) HasTag(t Tag) bool { return v.n == uint64(t) && v.tagged() }

// Tag returns the tag of an instance or enum value. For any other value it
// returns something that is no class's tag.
func (v Value) Tag() Tag {
	if v.tagged() {
		return Tag(v.n)
	}
	return 0
}

// ClassID returns the class id of an instance or enum value.
func (v Value) ClassID() int { return int(uint32(v.n)) }

// Object returns an instance or enum value whose slots start at first. They
// must be fresh, and as many as [Class.Size].
func Object(t Tag, first *Value) Value { return Value{unsafe.Pointer(first), uint64(t)} }

// Slot returns slot i of an instance or enum value, or capture i of a closure.
func (v Value) Slot(i int) *Value {
	return (*Value)(unsafe.Add(v.p, uintptr(i)*unsafe.Sizeof(v)))
}

// NewClosure returns a closure of the function fn, which takes the closure and
// then arity arguments. It copies captures; read them with [Value.Slot].
func NewClosure(fn, arity int, captures ...Value) Value {
	slots := make([]Value, max(len(captures), 1))
	copy(slots, captures)
	return Value{unsafe.Pointer(&slots[0]), uint64(ClosureTag(fn, arity))}
}

// ClosureTag returns the tag that all closures of a function share.
func ClosureTag(fn, arity int) Tag { return Tag(funcBits | uint64(arity)<<32 | uint64(fn)) }

// FuncIndex returns the function that a closure runs.
func (v Value) FuncIndex() int { return int(uint32(v.n)) }

// Arity returns the number of parameters that a closure declares.
func (v Value) Arity() int { return int(v.n << 8 >> 40) }

// Wrap returns a value of KindOther that holds state.
func Wrap[T any](t BoxType, state *T) Value {
	return Value{unsafe.Pointer(state), otherBits | uint64(t)}
}

// Unwrap returns the state of a value of KindOther. T must be what [Wrap] is given
// for that BoxType.
func Unwrap[T any](v Value) *T { return (*T)(v.p) }

// IsBox reports whether v is a value of KindOther, of the type t.
func (v Value) IsBox(t BoxType) bool { return v.n == otherBits|uint64(t) && v.tagged() }

func (v Value) boxType() BoxType { return BoxType(v.n) }

// address and atAddress take a reference apart and put it together again.
func (v Value) address() (*byte, uint64) { return (*byte)(v.p), v.n }

func atAddress(p *byte, n uint64) Value { return Value{unsafe.Pointer(p), n} }
