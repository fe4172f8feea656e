package infer

import (
	"cmp"

	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
)

// objects is the part of the solver that follows fields.
//
// A node that stands for several slots has a half for reads and one for writes. The first is
// made only once something reads it, because the objects in those slots meet there.
type objects struct {
	classes  []class     // by ID
	made     []*op.Class // the classes of which the program makes a value
	fields   map[string]*field
	payloads map[int32]node
	births   births

	byBit       [64][]*op.Class   // the classes that are made, by their bit in a set
	classesRead map[site]classSet // see [solver.eachClass]
}

// A class stands for the slots of all its sites.
type class struct {
	written node   // the first slot, or 0 if the class is never made
	read    []node // by slot
	sites   []node
}

// A field stands for one name in an object of unknown class.
type field struct {
	read, written node
	stray         node // the values stored where the class has no slot
	owners        []*op.Class
}

// maxSiteSlots bounds the nodes for the sites of one class. Further sites use the last one's.
const maxSiteSlots = 1024

func (s *solver) initObjects() {
	s.classes = make([]class, len(s.m.Classes())+1)
	s.fields, s.payloads, s.births = map[string]*field{}, map[int32]node{}, births{m: s.m}
	for _, f := range s.m.Funcs {
		for in := range f.Instrs() {
			if in.Op == op.Closure { // for initClosures, which thus needs no walk of its own
				s.maxArity = max(s.maxArity, len(s.m.Signature(in.Name).Params)-1)
			}
			if in.Op != op.Alloc && in.Op != op.Instance && in.Op != op.Variant {
				continue
			}
			if c := s.m.Class(in.Name); s.classes[c.ID].written == 0 {
				s.classes[c.ID] = class{written: s.newNodes(len(c.Slots)), read: make([]node, len(c.Slots))}
				s.made = append(s.made, c)
			}
		}
	}
	s.classesRead = map[site]classSet{}
	for _, c := range s.made {
		s.byBit[c.ID%64] = append(s.byBit[c.ID%64], c)
		for i, slot := range c.Slots {
			named := s.field(slot.Name)
			named.owners = append(named.owners, c)
			s.flow(named.written, s.classes[c.ID].written+node(i))
		}
	}
}

// newSite returns the first slot of a site that makes objects of c.
func (s *solver) newSite(c *op.Class, isStatic bool) node {
	all := &s.classes[c.ID]
	switch n := len(all.sites); {
	case n > 0 && (isStatic || len(c.Slots) == 0):
		return all.sites[0]
	case n*len(c.Slots) >= maxSiteSlots:
		return all.sites[n-1]
	}
	first := s.newNodes(max(len(c.Slots), 1))
	all.sites = append(all.sites, first)
	for i := range node(len(c.Slots)) {
		s.flow(all.written+i, first+i)
		s.flow(first+i, all.read[i])
	}
	return first
}

// readSlot returns the node for what a slot holds in the objects of c from a site, or with 0
// from any.
func (s *solver) readSlot(c *op.Class, site node, i int) node {
	if site != 0 {
		return site + node(i)
	}
	all := &s.classes[c.ID]
	if all.read[i] == 0 {
		all.read[i] = s.newNodes(1)
		for _, site := range all.sites {
			s.flow(site+node(i), all.read[i])
		}
	}
	return all.read[i]
}

func (s *solver) field(name string) *field {
	if s.fields[name] == nil {
		first := s.newNodes(2)
		named := &field{written: first, stray: first + 1}
		s.add(named.stray, kinds(op.Nulls))
		s.flow(named.written, named.stray)
		s.fields[name] = named
	}
	return s.fields[name]
}

// payload stands for one place in a variant that isn't known.
func (s *solver) payload(i int32) node {
	if s.payloads[i] == 0 {
		s.payloads[i] = s.newNodes(1)
		for _, c := range s.made {
			if c.Variant && int(i) < len(c.Slots) {
				s.flow(s.readSlot(c, 0, int(i)), s.payloads[i])
			}
		}
	}
	return s.payloads[i]
}

// makeObject reads an instruction that makes an object, and that comes before b.Instrs[next].
func (s *solver) makeObject(at site, b *mir.Block, next int) {
	c := s.m.Class(at.in.Name)
	slots := s.newSite(c, at.in.Op == op.Instance)
	s.add(s.node(at.f, at.in.Dst), fact{Type: c.Type(), slots: slots})
	s.display(c)
	if c.Variant {
		for i, v := range at.in.Args {
			s.pass(at.f, v, slots+node(i))
		}
		return
	}
	unset := allSlots
	if at.in.Op == op.Alloc {
		unset = s.births.follow(c, at.in.Dst, b, next).exposed
	}
	for i := range c.Slots {
		if unset.has(i) {
			s.add(slots+node(i), kinds(op.Nulls))
		}
	}
}

// madeClass returns the one class of some objects, if the program makes any.
func (s *solver) madeClass(object fact) *op.Class {
	if c := s.m.ClassOf(object.Type); c != nil && s.classes[c.ID].written != 0 {
		return c
	}
	return nil
}

// fieldRead returns the node that a read of an object's field uses.
func (s *solver) fieldRead(object fact, name string) node {
	if c := s.madeClass(object); c != nil {
		if i := c.Slot(name); i >= 0 {
			return s.readSlot(c, object.slots, i)
		}
		return s.field(name).stray
	}
	named := s.field(name)
	if named.read == 0 {
		named.read = s.newNodes(1)
		s.flow(named.stray, named.read)
		for _, c := range named.owners {
			s.flow(s.readSlot(c, 0, c.Slot(name)), named.read)
		}
	}
	return named.read
}

// fieldWritten returns the node that a write of an object's field uses.
func (s *solver) fieldWritten(object fact, name string) node {
	c := s.madeClass(object)
	if c == nil {
		return s.field(name).written
	}
	if i := c.Slot(name); i >= 0 {
		return cmp.Or(object.slots, s.classes[c.ID].written) + node(i)
	}
	return s.field(name).stray
}

func (s *solver) readField(at site, object fact) {
	in, dst := at.in, s.node(at.f, at.in.Dst)
	if in.Op == op.Payload {
		if c := s.madeClass(object); c != nil && int(in.Int) < len(c.Slots) {
			s.flow(s.readSlot(c, object.slots, int(in.Int)), dst)
		} else if object.Class == 0 && object.May(op.Variants) {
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
	s.eachClass(at, object, func(object fact) {
		c := s.m.ClassOf(object.Type)
		if in.Op == op.GetProp && object.May(op.Instances) && (c == nil || c.HasGetter(in.Name)) {
			if s.flow(s.getters(in.Name), dst); c != nil {
				return
			}
		}
		s.flow(s.fieldRead(object, in.Name), dst)
	})
}

func (s *solver) writeField(at site, object fact) {
	if object.May(op.Maps) {
		s.pass(at.f, at.in.Args[1], object.items)
	}
	s.eachClass(at, object, func(object fact) {
		if object.May(op.Instances) {
			s.pass(at.f, at.in.Args[1], s.fieldWritten(object, at.in.Name))
		}
	})
}
