package lir

import (
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/cfg"
)

// A Field is a part of an object that a load or a store names. Fields with
// different names never overlap, apart from the bytes of a string, which no store
// changes.
type Field uint8

// The fields. Those of values, items, bytes, buckets, successors and spares take an index; the others take zero.
const (
	// The halves of a slot, a capture, a cell, a global, or a boxed item of an array.
	ValueRef Field = iota
	ValuePayload

	Unboxed // an item of an array of numbers or Bools

	// So many bytes of a string, the first of them lowest, from any byte on.
	Bytes1
	Bytes2
	Bytes4
	Bytes8

	// An array keeps its items unboxed, all with one tag, or else boxed. The count
	// and the capacity of the form that it doesn't use are zero.
	ArrayItems
	ArrayTag
	ArrayUnboxedCount
	ArrayUnboxedCapacity
	ArrayBoxedCount
	ArrayBoxedCapacity

	// A map has its values by position, and room for so many. It may share its keys.
	MapKeys
	MapValues
	MapCapacity

	// The home bucket of a key is (its word * multiplier) >> shift.
	KeysMultiplier
	KeysShift
	KeysBuckets
	KeysCount
	KeysStored // the keys, by position
	KeysDense  // the values of the Integer keys below the dense length
	KeysDenseLength
	KeysHadInteger // 0 if no key is an Integer
	KeysSeed       // of the digests in the words of long keys
	KeysNext       // the successors
	KeysLastWord   // of the key that a successor adds

	Successor // shared keys that are those of the owner and one more, or else have no last word

	BucketWord
	BucketPosition
	BucketReach // how much further on a key whose home this is may be

	RunUsedLength // of a long String whose pieces may share its bytes, however short they are

	// An empty array or map that is free to take, or nil.
	RunSpareArray
	RunSpareMap

	numFields
)

// A FieldInfo says where a field is on a 64-bit processor: Width bytes at Offset +
// index * Stride.
type FieldInfo struct {
	Name                  string
	Class                 Class // a field of class Word may hold a Float too
	Offset, Stride, Width int32
	Constant              bool
}

// Describe returns the facts of a field. They must not be changed.
func (f Field) Describe() *FieldInfo { return &fields[f] }

var fields = [numFields]FieldInfo{
	ValueRef:     {Name: "value.ref", Class: Ref, Stride: 16, Width: 8},
	ValuePayload: {Name: "value.payload", Class: Word, Offset: 8, Stride: 16, Width: 8},
	Unboxed:      {Name: "unboxed", Class: Word, Stride: 8, Width: 8},

	Bytes1: {Name: "bytes1", Class: Word, Stride: 1, Width: 1, Constant: true},
	Bytes2: {Name: "bytes2", Class: Word, Stride: 1, Width: 2, Constant: true},
	Bytes4: {Name: "bytes4", Class: Word, Stride: 1, Width: 4, Constant: true},
	Bytes8: {Name: "bytes8", Class: Word, Stride: 1, Width: 8, Constant: true},

	ArrayItems:           reference("array.items", rt.ArrayItemsOffset),
	ArrayTag:             reference("array.tag", rt.ArrayTagOffset),
	ArrayUnboxedCount:    count("array.unboxed-count", rt.ArrayUnboxedCountOffset),
	ArrayUnboxedCapacity: count("array.unboxed-capacity", rt.ArrayUnboxedCapacityOffset),
	ArrayBoxedCount:      count("array.boxed-count", rt.ArrayBoxedCountOffset),
	ArrayBoxedCapacity:   count("array.boxed-capacity", rt.ArrayBoxedCapacityOffset),

	MapKeys:     reference("map.keys", rt.MapKeysOffset),
	MapValues:   reference("map.values", rt.MapValuesOffset),
	MapCapacity: count("map.capacity", rt.MapCapacityOffset),

	KeysMultiplier:  {Name: "keys.multiplier", Class: Word, Offset: int32(rt.KeysMultiplierOffset), Width: 8},
	KeysShift:       count("keys.shift", rt.KeysShiftOffset),
	KeysBuckets:     reference("keys.buckets", rt.KeysBucketsOffset),
	KeysCount:       count("keys.count", rt.KeysCountOffset),
	KeysStored:      reference("keys.stored", rt.KeysStoredOffset),
	KeysDense:       reference("keys.dense", rt.KeysDenseOffset),
	KeysDenseLength: count("keys.dense-length", rt.KeysDenseLengthOffset),
	KeysHadInteger:  count("keys.had-integer", rt.KeysHadIntegerOffset),
	KeysSeed:        {Name: "keys.seed", Class: Word, Offset: int32(rt.KeysSeedOffset), Width: 8},
	KeysNext:        reference("keys.next", rt.KeysNextOffset),
	KeysLastWord:    {Name: "keys.last-word", Class: Word, Offset: int32(rt.KeysLastWordOffset), Width: 8, Constant: true},

	Successor: {Name: "successor", Class: Ref, Stride: 8, Width: 8},

	BucketWord:     {Name: "bucket.word", Class: Word, Offset: int32(rt.BucketWordOffset), Stride: 16, Width: 8},
	BucketPosition: {Name: "bucket.position", Class: Word, Offset: int32(rt.BucketPositionOffset), Stride: 16, Width: 4},
	BucketReach:    {Name: "bucket.reach", Class: Word, Offset: int32(rt.BucketReachOffset), Stride: 16, Width: 4},

	RunUsedLength: count("run.used-length", rt.RunUsedLengthOffset),
	RunSpareArray: {Name: "run.spare-array", Class: Ref, Offset: int32(rt.RunSpareArrayOffset), Stride: 8, Width: 8},
	RunSpareMap:   {Name: "run.spare-map", Class: Ref, Offset: int32(rt.RunSpareMapOffset), Stride: 8, Width: 8},
}

func reference(name string, offset uintptr) FieldInfo {
	return FieldInfo{Name: name, Class: Ref, Offset: int32(offset), Width: 8}
}

func count(name string, offset uintptr) FieldInfo {
	return FieldInfo{Name: name, Class: Word, Offset: int32(offset), Width: 4}
}

// A Shape is the Go type of the memory that an alloc gives, which tells the
// collector where the references in it are.
type Shape uint8

// The shapes.
const (
	Values       Shape = iota // so many values, all null
	Scalars                   // so many values, all null, in which no reference will be stored; at most [rt.MaxRoom]
	Array                     // an empty array, with room for so many boxed items
	UnboxedArray              // an empty array, with room for so many Integers
	Map                       // an empty map, with room for so many entries

	NumShapes
)

var shapeNames = [NumShapes]string{"values", "scalars", "array", "unboxed-array", "map"}

func (s Shape) String() string { return shapeNames[s] }

// Fields is a set of fields, with one bit for each.
type Fields uint64

// Has reports whether a field is in the set.
func (s Fields) Has(f Field) bool { return s>>f&1 != 0 }

// NumFields is a bound on the fields, for sizing an array indexed by them.
const NumFields = int(numFields)

// Writes returns the fields that an instruction may change in objects that exist.
func (in *Instr) Writes() Fields {
	switch {
	case in.Op == Store:
		return 1 << in.Field
	case in.Is(Calls) && (in.Site == nil || !in.Site.ReadOnly):
		return (1<<numFields - 1) &^ (1<<Bytes1 | 1<<Bytes2 | 1<<Bytes4 | 1<<Bytes8)
	case in.Op == Runtime:
		return 1<<RunUsedLength | 1<<RunSpareArray | 1<<RunSpareMap // which are no part of the program's objects
	}
	return 0
}

// LoopWrites returns the fields that each loop may change, given the innermost loop of
// each block.
func (f *Func) LoopWrites(loops []*cfg.Loop) map[*cfg.Loop]Fields {
	writes := map[*cfg.Loop]Fields{}
	for id, loop := range loops {
		var own Fields
		for i := 0; loop != nil && i < len(f.Blocks[id].Instrs); i++ {
			own |= f.Blocks[id].Instrs[i].Writes()
		}
		for ; loop != nil && own&^writes[loop] != 0; loop = loop.Parent {
			writes[loop] |= own
		}
	}
	return writes
}
