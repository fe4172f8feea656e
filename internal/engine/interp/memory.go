package interp

import (
	"encoding/binary"
	"math"
	"unsafe"

	"github.com/hkc/hkc/internal/operation"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/lir"
)

// This file is the memory of lir. Its use of unsafe is sound because a reference carries
// the kind and the size of what it refers to, and each load and store is held to those.

type pointer = unsafe.Pointer

// A word is what a variable of lir holds.
type word struct {
	ref   pointer
	bits  int64 // of a number or a Bool
	area  area  // what ref refers to
	count int32 // how many items are there, from ref on

	scalars bool // the collector does not scan it
}

// An area is a kind of memory.
type area uint8

const (
	nothing area = iota // nil, or a tag
	values
	words
	bytes
	array
	table
	keys
	buckets
	successors
	runState
	opaque // the state of a built-in box
	unknown
)

var areaNames = [...]string{"no object", "values", "unboxed items", "bytes", "an array", "a map", "the keys of a map", "buckets", "successors", "the state of the run", "a built-in box", "memory"}

// unbounded is the count of an object whose size is not known.
const unbounded = math.MaxInt32

// areaOf gives the memory in which a field is. One that is not listed may be in any.
var areaOf = map[lir.Field]area{
	lir.ValueRef: values, lir.ValuePayload: values, lir.Unboxed: words,
	lir.Bytes1: bytes, lir.Bytes2: bytes, lir.Bytes4: bytes, lir.Bytes8: bytes,
	lir.ArrayItems: array, lir.ArrayTag: array, lir.ArrayUnboxedCount: array, lir.ArrayUnboxedCapacity: array,
	lir.ArrayBoxedCount: array, lir.ArrayBoxedCapacity: array,
	lir.MapKeys: table, lir.MapValues: table, lir.MapCapacity: table,
	lir.KeysMultiplier: keys, lir.KeysShift: keys, lir.KeysBuckets: keys, lir.KeysCount: keys, lir.KeysStored: keys,
	lir.KeysDense: keys, lir.KeysDenseLength: keys, lir.KeysHadInteger: keys, lir.KeysSeed: keys, lir.KeysNext: keys, lir.KeysLastWord: keys,
	lir.BucketWord: buckets, lir.BucketPosition: buckets, lir.BucketReach: buckets, lir.Successor: successors,
	lir.RunUsedLength: runState, lir.RunSpareArray: runState, lir.RunSpareMap: runState,
}

// referent returns the area that a field of an object refers to, and how many items are there.
func (fr *lowFrame) referent(field lir.Field, object word) (area, int) {
	bound := func(field lir.Field) int { return int(fr.load(field, object, 0).bits) }
	switch field {
	case lir.ArrayTag:
		return nothing, 0
	case lir.ArrayItems:
		if n := bound(lir.ArrayUnboxedCapacity); n > 0 {
			return words, n
		}
		return values, bound(lir.ArrayBoxedCapacity)
	case lir.MapKeys, lir.Successor:
		return keys, 1
	case lir.KeysNext:
		return successors, 1 << (64 - rt.SuccessorShift)
	case lir.RunSpareArray:
		return array, 1
	case lir.RunSpareMap:
		return table, 1
	case lir.MapValues:
		return values, bound(lir.MapCapacity)
	case lir.KeysDense:
		return values, bound(lir.KeysDenseLength)
	case lir.KeysBuckets:
		n, _ := rt.Lengths(object.ref)
		return buckets, n
	case lir.KeysStored:
		_, n := rt.Lengths(object.ref)
		return values, n
	}
	return unknown, unbounded
}

func (fr *lowFrame) allocate(shape lir.Shape, count int) word {
	ref := operation.Allocate(&fr.rt.Runtime, shape, count)
	switch shape {
	case lir.Values, lir.Scalars:
		return word{ref: ref, area: values, count: int32(count), scalars: shape == lir.Scalars}
	case lir.Map:
		return word{ref: ref, area: table, count: 1}
	}
	return word{ref: ref, area: array, count: 1}
}

// reference returns the reference half of a value, with what its payload says is there.
func (fr *lowFrame) reference(v rt.Value) word {
	w := word{area: values, count: 1}
	w.ref, _ = v.Halves()
	switch v.Kind() {
	case rt.KindNull, rt.KindInt, rt.KindFloat, rt.KindBool:
		w.area, w.count = nothing, 0
	case rt.KindString:
		w.area, w.count = bytes, int32(v.StrLen())
	case rt.KindArray:
		w.area = array
	case rt.KindMap:
		w.area = table
	case rt.KindInstance, rt.KindVariant:
		if uint(v.ClassID()) >= uint(len(fr.decls.Classes())) {
			fr.faultf("there is no class %d", v.ClassID())
		}
		w.count = int32(fr.rt.Class(v.ClassID()).Size())
		w.scalars = fr.code.Module.ShapeOf(fr.decls.Classes()[v.ClassID()]) == lir.Scalars
	case rt.KindFunc:
		w.count = int32(fr.captures[v.FuncIndex()])
	case rt.KindCell:
	default:
		w.area = opaque
	}
	return w
}

// value puts a value together, if its reference has all that its payload claims.
func (fr *lowFrame) value(ref word, payload int64) rt.Value {
	v := rt.FromHalves(ref.ref, payload)
	if v.IsFunc() && ref.area == values {
		fr.noteCaptures(v.FuncIndex(), int(ref.count))
	}
	claimed := fr.reference(v)
	if ref.area != unknown && (claimed.area != ref.area || claimed.count > ref.count) || ref.ref == nil && payload != 0 {
		fr.faultf("the payload %#x does not go with a reference to %s", payload, areaNames[ref.area])
	}
	return v
}

func (fr *lowFrame) offset(object word, by int64) word {
	if object.area != bytes || uint64(by) >= uint64(object.count) {
		fr.faultf("byte %d is outside %s of length %d", by, areaNames[object.area], object.count)
	}
	return word{ref: unsafe.Add(object.ref, by), area: bytes, count: object.count - int32(by)}
}

// address returns where a field is. For a half of a value, that is where the value is.
func (fr *lowFrame) address(field lir.Field, object word, index int64) pointer {
	info := field.Describe()
	if want, ok := areaOf[field]; object.area == nothing || ok && object.area != want && object.area != unknown {
		fr.faultf("it refers to %s, which has no field %s", areaNames[object.area], info.Name)
	}
	if object.area == runState {
		object.count = rt.NumSpares
	}
	if info.Stride != 0 && (index < 0 || index > int64(object.count)-int64(max(1, info.Width/info.Stride))) {
		fr.faultf("the index %d is out of bounds for %d %s", index, object.count, areaNames[object.area])
	}
	if areaOf[field] == values {
		return unsafe.Add(object.ref, uintptr(index)*unsafe.Sizeof(rt.Value{}))
	}
	if info.Class == lir.Ref {
		return unsafe.Add(object.ref, uintptr(info.Offset)+uintptr(index)*unsafe.Sizeof(object.ref))
	}
	return unsafe.Add(object.ref, int64(info.Offset)+index*int64(info.Stride))
}

func (fr *lowFrame) load(field lir.Field, object word, index int64) word {
	info, at := field.Describe(), fr.address(field, object, index)
	switch {
	case field == lir.ValueRef:
		return fr.reference(*(*rt.Value)(at))
	case field == lir.ValuePayload:
		return word{bits: (*rt.Value)(at).Int()}
	case info.Class == lir.Ref:
		area, count := fr.referent(field, object)
		return word{ref: *(*pointer)(at), area: area, count: int32(count)}
	case info.Width == 4 && areaOf[field] != bytes:
		return word{bits: int64(*(*uint32)(at))}
	case info.Width == 8 && areaOf[field] != bytes:
		return word{bits: *(*int64)(at)}
	}
	var padded [8]byte
	copy(padded[:], unsafe.Slice((*byte)(at), info.Width))
	return word{bits: int64(binary.LittleEndian.Uint64(padded[:]))}
}

func (fr *lowFrame) store(field lir.Field, object word, index int64, item word) {
	info, at := field.Describe(), fr.address(field, object, index)
	switch {
	case field == lir.ValueRef && object.scalars && item.area != nothing:
		fr.faultf("it stores a reference to %s among scalars", areaNames[item.area])
	case field == lir.ValueRef:
		fr.stored = item
		*(*rt.Value)(at) = rt.FromHalves(item.ref, (*rt.Value)(at).Int())
	case field == lir.ValuePayload:
		ref := fr.stored
		if now, _ := (*rt.Value)(at).Halves(); now != ref.ref {
			ref = fr.reference(*(*rt.Value)(at))
		}
		*(*rt.Value)(at), fr.stored = fr.value(ref, item.bits), word{}
	case info.Class == lir.Ref:
		*(*pointer)(at) = item.ref
	case info.Width == 4:
		*(*uint32)(at) = uint32(item.bits)
	default:
		*(*int64)(at) = item.bits
	}
}
