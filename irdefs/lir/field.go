package lir

import (
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/cfg"
)

// A Field is a part of an object that a load or a store names. Fields with
// different names never overlap, apart from the bytes of a string, which no store
// changes.
type Field uint8

// The fields. The first seven take an index; the others take zero.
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
	ArrayUnboxed
	ArrayUnboxedCount
	ArrayUnboxedCapacity
	ArrayTag
	ArrayBoxed
	ArrayBoxedCount
	ArrayBoxedCapacity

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

	ArrayUnboxed:         header("array.unboxed", Ref, rt.ArrayUnboxedOffset),
	ArrayUnboxedCount:    header("array.unboxed-count", Word, rt.ArrayUnboxedCountOffset),
	ArrayUnboxedCapacity: header("array.unboxed-capacity", Word, rt.ArrayUnboxedCapacityOffset),
	ArrayTag:             header("array.tag", Ref, rt.ArrayTagOffset),
	ArrayBoxed:           header("array.boxed", Ref, rt.ArrayBoxedOffset),
	ArrayBoxedCount:      header("array.boxed-count", Word, rt.ArrayBoxedCountOffset),
	ArrayBoxedCapacity:   header("array.boxed-capacity", Word, rt.ArrayBoxedCapacityOffset),
}

func header(name string, c Class, offset uintptr) FieldInfo {
	return FieldInfo{Name: name, Class: c, Offset: int32(offset), Width: 8}
}

// A Shape is the Go type of the memory that an alloc gives, which tells the
// collector where the references in it are.
type Shape uint8

// The shapes.
const (
	Values Shape = iota // so many values
	Words               // so many unboxed items
	Array               // one array, with no items
	Map                 // one map, with no entries

	NumShapes
)

var shapeNames = [NumShapes]string{"values", "words", "array", "map"}

func (s Shape) String() string { return shapeNames[s] }

// Fields is a set of fields, with one bit for each.
type Fields uint32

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
