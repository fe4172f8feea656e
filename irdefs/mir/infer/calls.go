package infer

import (
	"maps"
	"slices"

	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
)

// callees is the part of the solver that follows calls.
type callees struct {
	answering map[string][]*op.Class // the classes that have a method or getter of each name
	receivers []op.Type              // by class ID: the values on which its methods may run
	selectors map[selector]node      // the result, followed by the arguments
	displayed []bool                 // by class ID

	captures     map[capture]node
	lost         []bool // by function: whether its closures may be called from anywhere
	capturesLost bool
}

type selector struct {
	name string
	args int // -1 for a getter
}

type capture struct{ closure, index int32 }

func (s *solver) initCallees() {
	s.answering, s.selectors, s.captures = map[string][]*op.Class{}, map[selector]node{}, map[capture]node{}
	s.displayed, s.lost = make([]bool, len(s.slots)), make([]bool, len(s.m.Funcs))
	s.receivers = make([]op.Type, len(s.slots))
	for _, made := range s.made {
		for _, c := range s.m.Lineage(made) {
			if s.receivers[c.ID].Kinds == 0 {
				for _, m := range slices.Concat(c.Methods, c.Getters) {
					s.answering[m.Name] = append(s.answering[m.Name], c)
				}
			}
			s.receivers[c.ID] = s.receivers[c.ID].Union(made.Type())
		}
	}
}

// call passes a site's operands, from the given one on, to a function. A
// parameter without an argument is null.
func (s *solver) call(at site, callee *mir.Func, from int) {
	s.flow(s.reach(callee), s.node(at.f, at.in.Dst))
	for i := from; i < len(callee.Params); i++ {
		arg := op.Null
		if i < len(at.in.Args) {
			arg = at.in.Args[i]
		}
		s.pass(at.f, arg, s.node(callee, callee.Params[i]))
	}
}

// enter notes that a method may run on a receiver, with so many arguments.
func (s *solver) enter(receiver op.Type, method *mir.Func, args int) (result node) {
	result = s.reach(method)
	s.add(s.node(method, method.Params[0]), fact{Type: receiver})
	for _, missing := range method.Params[1+args:] {
		s.add(s.node(method, missing), kinds(op.Nulls))
	}
	return result
}

// display notes that the runtime may ask an instance of c for its text.
func (s *solver) display(c *op.Class) {
	for _, owner := range s.m.Lineage(c) {
		if s.displayed[owner.ID] {
			continue
		}
		s.displayed[owner.ID] = true
		for _, m := range owner.Methods {
			if s.m.GivesText(m) {
				s.enter(s.receivers[owner.ID], s.m.Lookup(m.Func), 0)
			}
		}
	}
}

func (s *solver) invoke(at site, receiver fact) {
	name, args := at.in.Name, at.in.Args[1:]
	builtinKinds := receiver.Kinds
	if c := s.m.ClassOf(receiver.Type); c != nil {
		method, named := s.m.Resolve(c, name, len(args))
		if named {
			builtinKinds &^= op.Instances
		}
		if method != nil {
			s.enter(c.Type(), s.m.Funcs[method.Index], len(args))
			s.call(at, s.m.Funcs[method.Index], 1)
		}
	} else if receiver.May(op.Instances) {
		result := s.methods(name, len(args))
		s.flow(result, s.node(at.f, at.in.Dst))
		for i, v := range args {
			s.pass(at.f, v, result+1+node(i))
		}
	}
	for _, b := range builtin.MethodsNamed(name) {
		if b.Params[0].Accepts&builtinKinds != 0 && b.Takes(len(at.in.Args)) {
			s.builtin(at, b)
		}
	}
}

// methods returns the nodes that stand for all methods that answer one call.
// Going through them keeps the edges at calls plus methods, not their product.
func (s *solver) methods(name string, args int) (result node) {
	key := selector{name, args}
	if s.selectors[key] != 0 {
		return s.selectors[key]
	}
	result = s.newNodes(1 + args)
	s.selectors[key] = result
	for _, c := range s.answering[name] {
		if found, _ := s.m.Resolve(c, name, args); found != nil {
			method := s.m.Funcs[found.Index]
			s.flow(s.enter(s.receivers[c.ID], method, args), result)
			for i := 1; i <= args; i++ {
				s.flow(result+node(i), s.node(method, method.Params[i]))
			}
		}
	}
	return result
}

// getters returns the node for the results of all getters of one name.
func (s *solver) getters(name string) node {
	key := selector{name, -1}
	if s.selectors[key] == 0 {
		s.selectors[key] = s.newNodes(1)
		for _, c := range s.answering[name] {
			for _, m := range c.Getters {
				if m.Name == name {
					s.flow(s.enter(c.Type(), s.m.Lookup(m.Func), 0), s.selectors[key])
				}
			}
		}
	}
	return s.selectors[key]
}

func (s *solver) makeClosure(at site) {
	body := s.m.Lookup(at.in.Name)
	closure := fact{Type: op.Type{Kinds: op.Funcs}, closure: int32(body.Index) + 1}
	s.reach(body)
	s.add(s.node(body, body.Params[0]), closure)
	s.add(s.node(at.f, at.in.Dst), closure)
	for i, v := range at.in.Args {
		s.pass(at.f, v, s.capture(closure.closure, int32(i)))
	}
}

func (s *solver) capture(closure, index int32) node {
	key := capture{closure, index}
	if s.captures[key] == 0 {
		if s.captures[key] = s.newNodes(1); s.capturesLost {
			s.flow(s.captures[key], anything)
		}
	}
	return s.captures[key]
}

func (s *solver) readCapture(closure, index int32, dst node) {
	switch {
	case closure > 0:
		s.flow(s.capture(closure, index), dst)
	case closure == manyClosures:
		if s.flow(anything, dst); !s.capturesLost {
			s.capturesLost = true
			for _, captured := range slices.Sorted(maps.Values(s.captures)) {
				s.flow(captured, anything)
			}
		}
	}
}

func (s *solver) apply(at site, closure int32) {
	dst := s.node(at.f, at.in.Dst)
	if at.in.Op == op.Protect {
		s.add(dst, kinds(op.Others))
	}
	switch {
	case closure > 0:
		s.call(at, s.m.Funcs[closure-1], 1)
	case closure == manyClosures:
		s.flow(anything, dst)
		for _, v := range at.in.Args[1:] {
			s.pass(at.f, v, anything)
		}
	}
}

// loseClosure notes that a closure may be called from anywhere.
func (s *solver) loseClosure(closure int32) {
	if closure <= 0 || s.lost[closure-1] {
		return
	}
	s.lost[closure-1] = true
	body := s.m.Funcs[closure-1]
	s.flow(s.reach(body), anything)
	for _, param := range body.Params[1:] {
		s.flow(anything, s.node(body, param))
	}
}
