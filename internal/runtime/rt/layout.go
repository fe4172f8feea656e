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
