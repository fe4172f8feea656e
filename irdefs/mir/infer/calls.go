package infer

import (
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
}

type selector struct {
	name string
	args int // -1 for a getter
}

func (s *solver) initCallees() {
	s.answering, s.selectors = map[string][]*op.Class{}, map[selector]node{}
	s.displayed, s.receivers = make([]bool, len(s.classes)), make([]op.Type, len(s.classes))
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

// call passes a site's operands to a function. A parameter without an argument is null.
func (s *solver) call(at site, callee *version) {
	s.flow(callee.result, s.node(at.f, at.in.Dst))
	for i := range callee.Params {
		arg := op.Null
		if i < len(at.in.Args) {
			arg = at.in.Args[i]
		}
		s.pass(at.f, arg, s.node(callee, callee.Params[i]))
	}
}

// enter notes that a method of c may run on a receiver, with so many arguments.
func (s *solver) enter(c *op.Class, f *mir.Func, receiver fact, args int) *version {
	method := s.member(c, f)
	s.add(s.node(method, method.Params[0]), receiver)
	for _, missing := range method.Params[1+args:] {
		s.add(s.node(method, missing), kinds(op.Nulls))
	}
	return method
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
				s.enter(owner, s.m.Lookup(m.Func), fact{Type: s.receivers[owner.ID]}, 0)
			}
		}
	}
}

func (s *solver) invoke(at site, receiver fact) {
	name, builtinKinds := at.in.Name, receiver.Kinds
	s.eachClass(at, receiver, func(receiver fact) { s.invokeMethod(at, receiver) })
	if c := s.m.ClassOf(receiver.Type); c != nil {
		if _, named := s.m.Resolve(c, name, len(at.in.Args)-1); named {
			builtinKinds &^= op.Instances
		}
	}
	for _, b := range builtin.MethodsNamed(name) {
		if b.Params[0].Accepts&builtinKinds != 0 && b.Takes(len(at.in.Args)) {
			s.builtin(at, b)
		}
	}
}

// invokeMethod follows a call into the program's own methods.
func (s *solver) invokeMethod(at site, receiver fact) {
	name, args, dst := at.in.Name, at.in.Args[1:], s.node(at.f, at.in.Dst)
	if c := s.m.ClassOf(receiver.Type); c != nil {
		if method, _ := s.m.Resolve(c, name, len(args)); method != nil {
			callee := s.enter(c, s.m.Funcs[method.Index], fact{Type: c.Type(), slots: receiver.slots}, len(args))
			s.flow(callee.result, dst)
			for i, v := range args {
				s.pass(at.f, v, s.node(callee, callee.Params[1+i]))
			}
		}
	} else if receiver.May(op.Instances) {
		result := s.methods(name, len(args))
		s.flow(result, dst)
		for i, v := range args {
			s.pass(at.f, v, result+1+node(i))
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
			method := s.enter(c, s.m.Funcs[found.Index], fact{Type: s.receivers[c.ID]}, args)
			s.flow(method.result, result)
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
					s.flow(s.enter(c, s.m.Lookup(m.Func), fact{Type: c.Type()}, 0).result, s.selectors[key])
				}
			}
		}
	}
	return s.selectors[key]
}
