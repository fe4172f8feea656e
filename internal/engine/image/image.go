// Package image describes a compiled program in the runtime's terms: its
// classes and the frames of its stack traces. The evaluators,
// the VM and the native back end all start from it, and so agree.
//
// A function's number is its [op.Func.Index], and a class's id is one less than
// its [op.Class.ID].
package image

import (
	"iter"
	"strings"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
)

// Code yields every instruction of a program, with its function.
type Code = iter.Seq2[*op.Func, *op.Instr]

// CodeOf returns the instructions of a mir module.
func CodeOf(m *mir.Module) Code {
	return func(yield func(*op.Func, *op.Instr) bool) {
		for _, f := range m.Funcs {
			for in := range f.Instrs() {
				if !yield(f.Func, in) {
					return
				}
			}
		}
	}
}

// ClassID returns the runtime's id of a class.
func ClassID(c *op.Class) int { return int(c.ID) - 1 }

// Tag returns the runtime's tag of a class.
func Tag(c *op.Class) rt.Tag {
	if c.Variant {
		return rt.VariantTag(ClassID(c), len(c.Slots))
	}
	return rt.InstanceTag(ClassID(c))
}

// Classes returns the classes of a program. A box is open if some setfield in
// the code may give it a field that it has no slot for.
func Classes(d *op.Decls, code Code) []rt.Class {
	classes := make([]rt.Class, len(d.Classes()))
	anywhere := map[string]bool{} // the fields that are set on an instance of unknown class
	for f, in := range code {
		if in.Op != op.SetField {
			continue
		}
		object := f.TypeOf(in.Args[0])
		if !object.May(op.Instances) {
			continue
		}
		if c := d.ClassOf(object); c == nil {
			anywhere[in.Name] = true
		} else if lacks(c, in.Name) {
			classes[ClassID(c)].Open = true
		}
	}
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
		class.Open = !c.Variant && (class.Open || lacksAny(c, anywhere))
	}
	return classes
}

func lacks(c *op.Class, field string) bool { return c.Slot(field) < 0 && !c.HasGetter(field) }

// lacksAny stops at the first field that c lacks, so its time is bounded by the
// size of c.
func lacksAny(c *op.Class, fields map[string]bool) bool {
	for field := range fields {
		if lacks(c, field) {
			return true
		}
	}
	return false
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
