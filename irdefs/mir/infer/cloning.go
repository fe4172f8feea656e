package infer

import (
	"encoding/binary"

	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
)

// cloning is the part of the solver that gives a function a version for each context in which
// it is called: the kinds, sites and closures of the arguments. Any choice of version is
// sound, since the arguments flow into the one that is chosen.
type cloning struct {
	Limits
	contexts  map[context]*version
	members   map[Member]*version
	factories []bool // by function
	inherits  bool   // whether some class finds methods among its ancestors

	// A call waits until nothing else is left to propagate, so that few versions are made for
	// arguments that are only partly known.
	waiting   []site
	isWaiting map[site]bool
}

type context struct {
	f     *mir.Func
	args  string
	maker site // for a closure, and for a function that returns a new object
}

func newCloning(m *mir.Module, limits Limits) *cloning {
	c := &cloning{
		Limits: limits, contexts: map[context]*version{}, members: map[Member]*version{},
		factories: make([]bool, len(m.Funcs)), isWaiting: map[site]bool{},
	}
	for i, f := range m.Funcs {
		c.factories[i] = !limits.ClosuresOnly && isFactory(f)
	}
	for _, class := range m.Classes() {
		c.inherits = c.inherits || len(class.Ancestors) > 0
	}
	return c
}

// isFactory reports whether f returns a box or a container that it makes, and that has yet to
// be filled by whoever takes it.
func isFactory(f *mir.Func) bool {
	defs := f.Defs()
	for _, b := range f.Blocks {
		in := defs.Of(b.Arg)
		if b.Kind != mir.Ret || in == nil {
			continue
		}
		if in.Op == op.Builtin {
			flow := builtin.Lookup(in.Name).Flow
			return flow == builtin.Collects || flow == builtin.CollectsPairs
		}
		return in.Op == op.Alloc
	}
	return false
}

func (c *cloning) wait(at site) {
	if !c.isWaiting[at] {
		c.isWaiting[at], c.waiting = true, append(c.waiting, at)
	}
}

func (s *solver) chooseVersions() {
	waiting := s.cloning.waiting
	s.cloning.waiting = nil
	clear(s.cloning.isWaiting)
	for _, at := range waiting {
		f := s.knownCallee(at)
		if f == nil {
			delete(at.f.callees, at.in)
			s.invoke(at, s.factOf(at.f, at.in.Args[0]))
		} else if key, runs := s.contextOf(at, f); runs {
			if callee := s.versionFor(key, at.f); at.link(callee) {
				s.call(at, callee)
			}
		}
	}
}

// link notes which version an instruction names, and reports whether that is news.
func (at site) link(callee *version) bool {
	if at.f.callees == nil {
		at.f.callees = map[*op.Instr]*version{}
	}
	before := at.f.callees[at.in]
	at.f.callees[at.in] = callee
	return before != callee
}

// knownCallee returns the function that a call or an invoke runs unless its receiver is null, or nil.
func (s *solver) knownCallee(at site) *mir.Func {
	if at.in.Op == op.Call {
		return s.m.Lookup(at.in.Name)
	}
	receiver := s.factOf(at.f, at.in.Args[0])
	if receiver.Class == 0 || receiver.Kinds&^op.Nulls != op.Instances {
		return nil
	}
	for _, b := range builtin.MethodsNamed(at.in.Name) {
		if b.Params[0].Accepts&receiver.Kinds&op.Nulls != 0 {
			return nil
		}
	}
	if method, _ := s.m.Resolve(s.m.ClassOf(receiver.Type), at.in.Name, len(at.in.Args)-1); method != nil {
		return s.m.Funcs[method.Index]
	}
	return nil
}

// contextOf describes a call of f. The call cannot run while an argument has no value.
func (s *solver) contextOf(at site, f *mir.Func) (key context, runs bool) {
	var args []byte
	hasClosure := false
	for _, v := range at.in.Args {
		arg := s.factOf(at.f, v)
		if arg.Kinds == 0 {
			return key, false
		}
		if arg.mixed {
			arg.closure = anyClosure
		}
		hasClosure = hasClosure || arg.closure > 0
		for _, part := range [...]int32{int32(arg.Kinds &^ op.Nulls), arg.Class, int32(arg.items), int32(arg.slots), arg.closure} {
			args = binary.AppendVarint(args, int64(part))
		}
	}
	if key.f = f; hasClosure || !s.cloning.ClosuresOnly {
		key.args = string(args)
	}
	if s.cloning.factories[f.Index] {
		key.maker = at
	}
	return key, true
}

// versionFor returns the version for a context, which it makes if the budget allows.
func (s *solver) versionFor(key context, caller *version) *version {
	c, f := s.cloning, key.f
	if c.contexts[key] != nil {
		return c.contexts[key]
	}
	for v := caller; v != nil; v = v.parent {
		if v.Func == f { // a recursion would make versions without end
			return v
		}
	}
	if key == (context{f: f}) || c.Budget < f.NumVars() {
		return s.reach(f)
	}
	made := s.newVersion(f)
	made.parent, c.contexts[key], c.Budget = caller, made, c.Budget-f.NumVars()
	return made
}

// member returns the version of a method or getter that a dynamic call finds in a class.
func (s *solver) member(class *op.Class, f *mir.Func) *version {
	c, key := s.cloning, Member{class, f}
	if c == nil {
		return s.reach(f)
	}
	if c.members[key] == nil {
		if c.inherits || c.ClosuresOnly {
			c.members[key] = s.reach(f)
		} else {
			c.members[key] = s.versionFor(context{f: f, args: "." + class.Name}, nil)
		}
	}
	return c.members[key]
}

// closureBody returns the version that the closures which a site makes run.
func (s *solver) closureBody(at site) *version {
	f := s.m.Lookup(at.in.Name)
	if s.cloning == nil {
		return s.reach(f)
	}
	body := s.versionFor(context{f: f, maker: at}, at.f)
	at.link(body)
	return body
}
