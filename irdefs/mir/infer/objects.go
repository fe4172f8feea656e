package infer

import (
	"slices"

	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
)

// objects is the part of the solver that follows fields.
type objects struct {
	slots    []node      // by class ID: the node of its first slot
	made     []*op.Class // the classes of which the program makes a value
	fields   map[string]*field
	payloads map[int32]node
}

// A field stands for one name in an object of unknown class.
type field struct {
	read, written node
	stray         node // the values stored where the class has no slot
}

func (s *solver) initObjects() {
	s.slots = make([]node, len(s.m.Classes())+1)
	s.fields, s.payloads = map[string]*field{}, map[int32]node{}
	for _, f := range s.m.Funcs {
		for in := range f.Instrs() {
			if in.Op != op.Alloc && in.Op != op.Instance && in.Op != op.Variant {
				continue
			}
			if c := s.m.Class(in.Name); s.slots[c.ID] == 0 {
				s.slots[c.ID], s.made = s.newNodes(len(c.Slots)), append(s.made, c)
			}
		}
	}
	for _, c := range s.made {
		for i, slot := range c.Slots {
			named := s.field(slot.Name)
			s.flow(named.written, s.slot(c, i))
			s.flow(s.slot(c, i), named.read)
			if c.Variant {
				s.flow(s.slot(c, i), s.payload(int32(i)))
			}
		}
	}
}

func (s *solver) slot(c *op.Class, i int) node { return s.slots[c.ID] + node(i) }

func (s *solver) field(name string) *field {
	if s.fields[name] == nil {
		first := s.newNodes(3)
		named := &field{first, first + 1, first + 2}
		s.add(named.stray, kinds(op.Nulls))
		s.flow(named.written, named.stray)
		s.flow(named.stray, named.read)
		s.fields[name] = named
	}
	return s.fields[name]
}

// payload stands for one place in a variant that isn't known.
func (s *solver) payload(i int32) node {
	if s.payloads[i] == 0 {
		s.payloads[i] = s.newNodes(1)
	}
	return s.payloads[i]
}

func (s *solver) makeObject(at site, following []op.Instr) {
	c := s.m.Class(at.in.Name)
	s.add(s.node(at.f, at.in.Dst), fact{Type: c.Type()})
	s.display(c)
	if c.Variant {
		for i, v := range at.in.Args {
			s.pass(at.f, v, s.slot(c, i))
		}
		return
	}
	set := make([]bool, len(c.Slots))
	if at.in.Op == op.Alloc {
		s.initialises(following, at.in.Dst, c, set, maxConstructorDepth)
	}
	for i := range c.Slots {
		if !set[i] {
			s.add(s.slot(c, i), kinds(op.Nulls))
		}
	}
}

const (
	maxConstructorDepth  = 4
	maxConstructorLength = 256
)

// initialises marks the slots of a new object that a run of instructions sets
// before anything else can see it. Their first value, null, is never read. It
// reports whether the object is still unseen at the end of the run.
func (s *solver) initialises(run []op.Instr, object op.Value, c *op.Class, set []bool, depth int) (unseen bool) {
	for i := range run {
		in := &run[i]
		if i == maxConstructorLength {
			return false
		}
		if !slices.Contains(in.Args, object) {
			continue
		}
		if slices.Contains(in.Args[1:], object) {
			return false
		}
		switch slot := c.Slot(in.Name); {
		case slot >= 0 && (in.Op == op.SetField || in.Op == op.SetSlot):
			set[slot] = true
		case slot >= 0 && (in.Op == op.GetField || in.Op == op.GetSlot) && set[slot]:
		case in.Op == op.Call && depth > 0:
			callee := s.m.Lookup(in.Name)
			entry, me := callee.Blocks[0], callee.Params[0]
			if !s.initialises(entry.Instrs, me, c, set, depth-1) || entry.Kind != mir.Ret || entry.Arg == me {
				return false
			}
		default:
			return false
		}
	}
	return true
}

// fieldOf returns the nodes that a read and a write of an object's field use.
func (s *solver) fieldOf(object fact, name string) (read, written node) {
	named, c := s.field(name), s.m.ClassOf(object.Type)
	if c == nil || s.slots[c.ID] == 0 {
		return named.read, named.written
	}
	if i := c.Slot(name); i >= 0 {
		return s.slot(c, i), s.slot(c, i)
	}
	return named.stray, named.stray
}

func (s *solver) readField(at site, object fact) {
	in, dst := at.in, s.node(at.f, at.in.Dst)
	if in.Op == op.Payload {
		if c := s.m.ClassOf(object.Type); c != nil && s.slots[c.ID] != 0 && int(in.Int) < len(c.Slots) {
			s.flow(s.slot(c, int(in.Int)), dst)
		} else if c == nil && object.May(op.Variants) {
			s.flow(s.payload(in.Int), dst)
		}
		return
	}
	if object.May(op.Maps) {
		s.readItem(object, dst)
	}
	if !object.Only(op.Classed | op.Maps | op.Nulls) {
		s.add(dst, kinds(op.Nulls))
	}
	if in.Op == op.GetProp && object.May(op.Instances) {
		s.flow(s.getters(in.Name), dst)
		if c := s.m.ClassOf(object.Type); c != nil && c.HasGetter(in.Name) {
			return
		}
	}
	if object.May(op.Classed) {
		read, _ := s.fieldOf(object, in.Name)
		s.flow(read, dst)
	}
}

func (s *solver) writeField(at site, object fact) {
	if object.May(op.Maps) {
		s.pass(at.f, at.in.Args[1], object.items)
	}
	if object.May(op.Instances) {
		_, written := s.fieldOf(object, at.in.Name)
		s.pass(at.f, at.in.Args[1], written)
	}
}
