// Package image describes a compiled program in the runtime's terms: its
// classes and the frames of its stack traces. The evaluators,
// the VM and the native back end all start from it, and so agree.
//
// A function's number is its [op.Func.Index], and a class's id is one less than
// its [op.Class.ID].
package image

import (
	"strings"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
)

// ClassID returns the runtime's id of a class.
func ClassID(c *op.Class) int { return int(c.ID) - 1 }

// Tag returns the runtime's tag of a class.
func Tag(c *op.Class) rt.Tag {
	if c.Variant {
		return rt.VariantTag(ClassID(c), len(c.Slots))
	}
	return rt.InstanceTag(ClassID(c))
}

// Classes returns the classes of a program, given those that are open; see
// [op.Decls.OpenClasses].
func Classes(d *op.Decls, open []bool) []rt.Class {
	classes := make([]rt.Class, len(d.Classes()))
	for id, c := range d.Classes() {
		class := &classes[id]
		class.Name, class.Methods, class.Getters = c.Name, methods(d, c.Methods), methods(d, c.Getters)
		class.Slots = make([]rt.Slot, len(c.Slots))
		for i, slot := range c.Slots {
			class.Slots[i] = rt.Slot(slot)
		}
		for _, name := range c.Ancestors {
			class.Ancestors = append(class.Ancestors, ClassID(d.Class(name)))
		}
		if c.Variant {
			class.Enum, _, _ = strings.Cut(c.Name, "::")
		}
		class.Open = open[id]
	}
	return classes
}

func methods(d *op.Decls, declared []op.Method) []rt.Method {
	methods := make([]rt.Method, len(declared))
	for i, m := range declared {
		f := d.Signature(m.Func)
		methods[i] = rt.Method{Name: m.Name, Arity: len(f.Params) - 1, Func: f.Index}
	}
	return methods
}

// Frames appends to a trace the calls in progress when f is at pos, innermost
// first: one for each inlined function, and then f's own.
func Frames(trace []rt.Frame, f *op.Func, pos source.Pos) []rt.Frame {
	for {
		in, ok := f.Decls.Files.Inlined(pos)
		if !ok {
			return append(trace, rt.Frame{Func: f.Label(), Hidden: f.Hidden, Pos: int32(pos)})
		}
		trace, pos = append(trace, rt.Frame{Func: in.Func, Hidden: in.Hidden, Pos: int32(in.Pos)}), in.Call
	}
}
