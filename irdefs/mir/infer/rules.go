package infer

import (
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
)

// read adds the edges and sites of a function.
func (s *solver) read(f *version) {
	for _, b := range f.Blocks {
		for i := range b.Instrs {
			s.readInstr(f, b, i)
		}
		if b.Kind == mir.Ret {
			s.pass(f, b.Arg, f.result)
		}
		for _, e := range b.Edges() {
			for i, phi := range e.To.Phis {
				s.pass(f, e.Args[i], s.node(f, phi))
			}
		}
	}
}

func (s *solver) readInstr(f *version, b *mir.Block, i int) {
	in := &b.Instrs[i]
	at, dst := site{f, in}, s.node(f, in.Dst)
	switch in.Op {
	case op.Copy:
		s.pass(f, in.Args[0], dst)
	case op.Select:
		s.pass(f, in.Args[1], dst)
		s.pass(f, in.Args[2], dst)
	case op.GetGlobal:
		s.flow(s.global(in.Name), dst)
	case op.Alloc, op.Instance, op.Variant:
		s.makeObject(at, b, i+1)
	case op.NewCell:
		s.pass(f, in.Args[0], s.makeContainer(dst, op.Cells))
	case op.Closure:
		s.makeClosure(at)
	case op.Call:
		if s.cloning != nil {
			s.watch(at, in.Args)
		} else {
			s.call(at, s.reach(s.m.Lookup(in.Name)))
		}
	case op.Invoke:
		if s.cloning != nil {
			s.watch(at, in.Args)
		} else {
			s.watch(at, in.Args[:1])
		}
	case op.Builtin:
		if b := builtin.Lookup(in.Name); b.Flow == builtin.Promotes {
			s.watch(at, in.Args)
		} else if b.Owner != "" || b.Flow == builtin.ComparesItems {
			s.watch(at, in.Args[:1])
		} else {
			s.builtin(at, b)
		}
	case op.SetGlobal:
		if g, _ := s.m.Global(in.Name); s.early[g].Reset != in {
			s.pass(f, in.Args[0], s.global(in.Name))
		}
		s.add(dst, kinds(op.Nulls))
	case op.Store: // slots aren't followed
		s.pass(f, in.Args[0], anything)
		s.add(dst, kinds(op.Nulls))
	default:
		s.readFlow(at, dst)
	}
}

// readFlow reads an instruction by what the table says of it.
func (s *solver) readFlow(at site, dst node) {
	in := at.in
	switch flow := op.InfoOf(in.Op).Flow; {
	case flow == op.Computes || len(in.Args) == 0:
		s.add(dst, unknown(at.f.ResultType(in, at.f.TypeOf)))
	case flow == op.Promotes || flow == op.Passes:
		s.watch(at, in.Args)
	default:
		if s.watch(at, in.Args[:1]); flow == op.Stores {
			s.add(dst, kinds(op.Nulls))
		}
	}
}

func (s *solver) global(name string) node {
	i, _ := s.m.Global(name)
	return s.globals + node(i)
}

func (s *solver) makeContainer(dst node, kind op.Kinds) (items node) {
	items = s.newNodes(1)
	s.add(dst, fact{Type: op.Type{Kinds: kind}, items: items})
	return items
}

// evaluate draws the conclusions of a site from what its operands hold so far.
func (s *solver) evaluate(at site) {
	f, in := at.f, at.in
	if s.cloning != nil && (in.Op == op.Call || in.Op == op.Invoke) {
		s.cloning.wait(at)
		return
	}
	dst, first := s.node(f, in.Dst), s.factOf(f, in.Args[0])
	if first.Kinds == 0 {
		return
	}
	switch in.Op {
	case op.GetField, op.GetProp, op.GetSlot, op.Payload:
		s.readField(at, first)
	case op.SetField, op.SetSlot:
		s.writeField(at, first)
	case op.Index:
		s.readItem(first, dst)
	case op.GetCell:
		if first.items != 0 {
			s.flow(first.items, dst)
		}
	case op.SetIndex, op.SetCell:
		s.pass(f, in.Args[len(in.Args)-1], first.items)
	case op.Captured:
		s.readCapture(first, in.Int, dst)
	case op.Invoke:
		s.invoke(at, first)
	case op.Apply, op.Protect:
		s.apply(at, first)
	case op.Builtin:
		s.builtin(at, builtin.Lookup(in.Name))
	default:
		first.Type = f.ResultType(in, func(v op.Value) op.Type { return s.factOf(f, v).Type })
		s.add(dst, first)
	}
}

// readItem reads from a container, which gives null for a missing key.
func (s *solver) readItem(container fact, dst node) {
	if container.items != 0 {
		s.flow(container.items, dst)
		s.add(dst, kinds(op.Nulls))
	}
}

// builtin follows values through a call of b, by the flow that it declares.
func (s *solver) builtin(at site, b *builtin.Builtin) {
	f, args, dst := at.f, at.in.Args, s.node(at.f, at.in.Dst)
	result := kinds(b.Result)
	switch b.Flow {
	case builtin.Collects, builtin.CollectsPairs:
		items := s.makeContainer(dst, b.Result)
		for i, v := range args {
			if b.Flow == builtin.Collects || i%2 == 1 {
				s.pass(f, v, items)
			}
		}
		return
	case builtin.Lists:
		s.add(s.makeContainer(dst, b.Result), kinds(b.Makes))
		return
	case builtin.CopiesItems:
		if result.items = s.factOf(f, args[0]).items; result.items == 0 {
			return
		}
		for i, v := range args[1:] {
			if b.Param(1+i).Accepts == op.Arrays {
				other := s.newNodes(1)
				s.nodes[other].limit = op.Type{Kinds: op.Arrays}
				s.pass(f, v, other)
				s.flow(other, dst)
			}
		}
	case builtin.Repeats:
		s.pass(f, args[len(args)-1], s.makeContainer(dst, b.Result))
		return
	case builtin.GivesItemOrLast:
		if items := s.factOf(f, args[0]).items; items != 0 {
			s.flow(items, dst)
		}
		s.pass(f, args[len(args)-1], dst)
		return
	case builtin.GivesItem:
		s.readItem(s.factOf(f, args[0]), dst)
		result = kinds(b.Makes)
	case builtin.StoresLast:
		s.pass(f, args[len(args)-1], s.factOf(f, args[0]).items)
	case builtin.Promotes:
		result.Type = f.ResultType(at.in, func(v op.Value) op.Type { return s.factOf(f, v).Type })
	case builtin.ComparesItems:
		if s.factOf(f, args[0]).May(builtin.References) {
			s.add(s.methods(rt.EqualsMethod, 1)+1, kinds(op.Instances))
		}
		if b.Owner == "" && s.factOf(f, args[0]).May(op.Instances) { // it calls the equals of the operand itself
			s.pass(f, args[1], s.methods(rt.EqualsMethod, 1)+1)
		}
	case builtin.Raises:
		for _, v := range args {
			s.pass(f, v, s.raised)
		}
	case builtin.Catches:
		s.flow(s.raised, dst)
		result = kinds(b.Makes)
	case builtin.Opaque:
		if b.Result&^op.Scalars != 0 || b.Effects&op.Writes != 0 { // it may keep or return an operand
			for _, v := range args {
				s.pass(f, v, anything)
			}
		}
	}
	s.add(dst, result)
}
