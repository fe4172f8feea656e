package rt

import "unsafe"

// This file is what compiled code knows of the runtime's memory. Its use of unsafe
// is sound as long as a pair of halves is put together only as [Value] describes.

// KindShift is the place of the kind in a payload that is no number.
const KindShift = kindShift

// The payloads of the built-in boxes that compiled code tests for.
const (
	WeakPayload    = otherBits | uint64(WeakBox)
	FailurePayload = otherBits | uint64(FailureBox)
)

// The places of the halves of a [Value], and of the unboxed items of an [Array]. Each field of
// lir has such constants, which generated Go source finds by the field's name.
const (
	ValueRefOffset     = unsafe.Offsetof(Value{}.p)
	ValueRefStride     = unsafe.Sizeof(Value{})
	ValuePayloadOffset = unsafe.Offsetof(Value{}.n)
	ValuePayloadStride = unsafe.Sizeof(Value{})
	UnboxedOffset      = 0
	UnboxedStride      = unsafe.Sizeof(int64(0))
)

// The places of the words of an [Array].
const (
	ArrayUnboxedOffset         = unsafe.Offsetof(Array{}.words)
	ArrayUnboxedCountOffset    = ArrayUnboxedOffset + pointerSize
	ArrayUnboxedCapacityOffset = ArrayUnboxedOffset + 2*pointerSize
	ArrayTagOffset             = unsafe.Offsetof(Array{}.tag)
	ArrayBoxedOffset           = unsafe.Offsetof(Array{}.vals)
	ArrayBoxedCountOffset      = ArrayBoxedOffset + pointerSize
	ArrayBoxedCapacityOffset   = ArrayBoxedOffset + 2*pointerSize
)

const pointerSize = unsafe.Sizeof(uintptr(0))

// IntTag returns the reference half of every Integer.
func IntTag() unsafe.Pointer { return pointer(&tags[KindInt]) }

// FloatTag returns the reference half of every Float.
func FloatTag() unsafe.Pointer { return pointer(&tags[KindFloat]) }

// BoolTag returns the reference half of every Bool.
func BoolTag() unsafe.Pointer { return pointer(&tags[KindBool]) }

// Halves takes a value apart.
func (v Value) Halves() (ref unsafe.Pointer, payload int64) { return v.p, int64(v.n) }

// FromHalves undoes [Value.Halves].
func FromHalves(ref unsafe.Pointer, payload int64) Value { return Value{ref, uint64(payload)} }
