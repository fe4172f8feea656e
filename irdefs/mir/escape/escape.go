// Package escape finds the objects that can travel as their parts, across PHIs, calls
// and returns.
//
// A holder is a variable, or the result of a function, whose type is one box, enum values,
// arrays or closures, and perhaps null. Objects flow from holder to holder. A holder is
// pinned if it needs a real object: it is stored, compared, changed, or passed to
// something that the analysis cannot follow, or it flows to a holder that is pinned. Of any
// other holder only parts are read, and those could be handed along in its place.
//
// The parts then have to be read where an object enters such a holder, earlier than the
// program reads them. That is safe if they cannot change in between: the object is new and
// not pinned, or the fields are final, which means that only construction sets them. A
// holder that any other object can enter is pinned too.
//
// Each holder is visited a bounded number of times, so the time is linear.
package escape

import (
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
)

// Parts has an entry for each part of an object: its [Tag], and then its first fields,
// items or captured values.
type Parts[T any] [16]T

// Tag is the part that is the ID of an object's class or the length of an array. It is
// null for null.
const Tag = 0

// A Holder is a variable or the result of a function.
type Holder struct {
	Func *mir.Func
	Var  op.Value  // None for the result
	Made *op.Instr // what makes the object, if that defines the variable

	// Reads holds the kinds that are expected of each part that is read, here or further on.
	Reads Parts[op.Kinds]

	// Split says that the holder is to be replaced by those parts. Then so is each holder that it
	// flows to, and one that flows to it is either split or has a type that is one class.
	Split bool

	from, to []*Holder
	pinned   bool

	block     int  // that defines the variable
	published bool // whether the object may be known under another name, so far in the function
	shared    bool // for a parameter: whether some caller passes an object that is published
	sets      []field
}

// A field belongs to the class with an ID, or with 0 to any class.
type field struct {
	class int32
	name  string
}

// An Analysis holds the holders of a module.
type Analysis struct {
	// Made lists the holders of new objects in code that may run often.
	Made []*Holder

	m       *mir.Module
	holders [][]*Holder // by function and variable; the result is at None
	all     []*Holder
	mutable map[field]bool
}

// Of returns the holder for a variable, or with None for the result, or nil.
func (a *Analysis) Of(f *mir.Func, v op.Value) *Holder {
	if holders := a.holders[f.Index]; v >= 0 && int(v) < len(holders) {
		return holders[v]
	}
	return nil
}

// Analyse decides which holders to split: those that spare an allocation in code that may
// run often, and need no more than so many parts.
func Analyse(m *mir.Module, maxParts int) *Analysis {
	a := &Analysis{m: m, holders: make([][]*Holder, len(m.Funcs)), mutable: map[field]bool{}}
	if a.addHolders(); len(a.Made) == 0 {
		return a
	}
	a.addUses()
	for _, h := range a.all {
		if h.shared {
			for _, set := range h.sets {
				a.mutable[set] = true
			}
		}
	}
	spread(a.all, func(h *Holder, visit func(*Holder)) {
		for _, source := range h.from {
			if source.alsoReads(h) {
				visit(source)
			}
		}
	})
	for _, h := range a.all {
		h.pinned = h.pinned || h.Made == nil && h.count() > maxParts
	}
	spread(a.all, a.pinNeighbours)
	for _, h := range a.Made {
		// Without a flow, a box is for scalar replacement alone.
		h.Split = !h.pinned && (len(h.to) > 0 || h.Made.Op != op.Alloc)
	}
	spread(a.Made, a.splitNeighbours)
	return a
}

// spread calls step on each of the holders, and on each that a step visits.
func spread(holders []*Holder, step func(h *Holder, visit func(*Holder))) {
	var work []*Holder
	visit := func(h *Holder) { work = append(work, h) }
	for _, h := range holders {
		for visit(h); len(work) > 0; {
			h, work = work[len(work)-1], work[:len(work)-1]
			step(h, visit)
		}
	}
}

func (h *Holder) alsoReads(other *Holder) (grew bool) {
	before := h.Reads
	for i, kinds := range other.Reads {
		h.Reads[i] |= kinds
	}
	return h.Reads != before
}

func (h *Holder) count() (parts int) {
	for _, kinds := range h.Reads {
		if kinds != 0 {
			parts++
		}
	}
	return parts
}

func (a *Analysis) pinNeighbours(h *Holder, visit func(*Holder)) {
	if !h.pinned {
		return
	}
	for _, source := range h.from {
		if !source.pinned {
			source.pinned = true
			visit(source)
		}
	}
	for _, target := range h.to {
		if !target.pinned && !a.readsEarly(h, target) {
			target.pinned = true
			visit(target)
		}
	}
}

func (a *Analysis) splitNeighbours(h *Holder, visit func(*Holder)) {
	if !h.Split {
		return
	}
	for _, target := range h.to {
		if !target.Split {
			target.Split = true
			visit(target)
		}
	}
	for _, source := range h.from {
		if !source.Split && !a.readsEarly(source, h) {
			source.Split = true
			visit(source)
		}
	}
}

// readsEarly reports whether the parts that target needs can be read from the object in
// source, at the point where it flows there.
func (a *Analysis) readsEarly(source, target *Holder) bool {
	if source.Var == op.None {
		return false
	}
	t := source.Func.TypeOf(source.Var)
	if !t.Exact() || t.Class == 0 {
		return false
	}
	for i, slot := range a.m.ClassOf(t).Slots {
		if i+1 < len(target.Reads) && target.Reads[i+1] != 0 && t.May(op.Instances) &&
			(a.mutable[field{t.Class, slot.Name}] || a.mutable[field{0, slot.Name}]) {
			return false
		}
	}
	return true
}
