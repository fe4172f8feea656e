package optimise

import (
	"slices"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// ExpandDispatch turns the dynamic calls of a method that few boxes have into tests of
// the class and direct calls, which can be inlined. It does so for every call of the name
// or for none, and then takes the method out of its boxes. The functions thus have only
// direct callers, and the dynamic call that is left for other receivers cannot reach them.
//
//	                                   %4 = is @Square %s.1
//	                                   branch %4, b1, b2
//	                                 b1:
//	%3 = invoke @area %s.1     =>      %s.5:@Square = copy %s.1
//	                                   %6 = call @Square.area %s.5
//	                                 ...
var ExpandDispatch = &registry.Pass{
	Name:    "expand-dispatch",
	Doc:     "turn the calls of a method that few boxes have into class tests and direct calls",
	From:    mir.IR,
	To:      mir.IR,
	Breaks:  mir.IR.No(mir.Phi),
	Options: []registry.Option{dispatchClasses, dispatchBudget},
	Run:     registry.Module(expandDispatch).On(op.Invoke),
}

var (
	dispatchClasses = &registry.Setting[int]{Name: "classes", Default: 6, Doc: "the most classes that a call tests in turn"}
	dispatchBudget  = &registry.Setting[int]{Name: "budget", Default: 32, Doc: "the most tests for all calls of one method together"}
)

// A selector is the name of a method, with the boxes that have it.
type selector struct {
	classes []*op.Class
	tests   int
	hot     bool
	refusal string
}

func expandDispatch(c *registry.Context, m *mir.Module) bool {
	selectors := findSelectors(m, dispatchClasses.Get(c))
	var callers []*mir.Func
	var hot func(*mir.Func, *mir.Block) bool
	for _, f := range m.Funcs {
		for _, b := range f.Blocks {
			for i := range b.Instrs {
				in := &b.Instrs[i]
				if in.Op != op.Invoke || selectors[in.Name] == nil || !f.TypeOf(in.Args[0]).May(op.Classed) {
					continue
				}
				if hot == nil {
					hot = m.HotBlocks()
				}
				if len(callers) == 0 || callers[len(callers)-1] != f {
					callers = append(callers, f)
				}
				selectors[in.Name].addCall(f, in, hot(f, b), dispatchBudget.Get(c))
			}
		}
	}
	var touched []irdefs.Func
	for _, f := range callers {
		if expandCalls(c, f, selectors) {
			touched = append(touched, f)
		}
	}
	if len(touched) == 0 {
		return false
	}
	for _, class := range m.Classes() {
		class.FilterMethods(func(method op.Method) bool { return !selectors[method.Name].expands() })
	}
	c.ChangedOnly(touched...)
	return true
}

func findSelectors(m *mir.Module, maxClasses int) map[string]*selector {
	selectors := map[string]*selector{}
	for _, class := range m.Classes() {
		if len(class.Ancestors) > 0 {
			return nil // taking a method out of one box could uncover that of another
		}
		for _, method := range class.Methods {
			s := selectors[method.Name]
			if s == nil {
				s = &selector{}
				selectors[method.Name] = s
			}
			if len(s.classes) == 0 || s.classes[len(s.classes)-1] != class {
				s.classes = append(s.classes, class)
			}
			switch {
			case method.Name == rt.EqualsMethod || rt.Method{Name: method.Name}.GivesText():
				s.refusal = "the runtime calls it too"
			case len(s.classes) > maxClasses:
				s.refusal = "too many boxes have it"
			case m.TestedClass(class.Name) != class:
				s.refusal = "the name of a box also names another type"
			}
		}
	}
	return selectors
}

func (s *selector) expands() bool { return s != nil && s.hot && s.refusal == "" }

// receivers returns the boxes with the method that the receiver of a call may be of.
func (s *selector) receivers(f *mir.Func, call *op.Instr) []*op.Class {
	return slices.DeleteFunc(slices.Clone(s.classes), func(class *op.Class) bool { return !class.Type().Within(f.TypeOf(call.Args[0])) })
}

func (s *selector) addCall(f *mir.Func, call *op.Instr, hot bool, budget int) {
	if s.refusal != "" {
		return
	}
	for _, class := range s.receivers(f, call) {
		s.hot = s.hot || hot
		if s.tests++; s.tests > budget {
			s.refusal = "it has too many calls"
		}
		if method, _ := f.Decls.Resolve(class, call.Name, len(call.Args)-1); method == nil {
			s.refusal = "a call has the wrong number of arguments for one box"
		}
	}
}

func expandCalls(c *registry.Context, f *mir.Func, selectors map[string]*selector) (changed bool) {
	blocks := f.Blocks
	f.Blocks = make([]*mir.Block, 0, len(blocks))
	for _, b := range blocks {
		instrs, end, start := b.Instrs, *b, 0
		for i := range instrs {
			call := &instrs[i]
			if call.Op != op.Invoke || selectors[call.Name] == nil || !f.TypeOf(call.Args[0]).May(op.Classed) {
				continue
			}
			s := selectors[call.Name]
			if s.refusal != "" {
				c.Remarkf(call.Pos, "%s is not expanded: %s", call.Name, s.refusal)
			} else if classes := s.receivers(f, call); s.hot && len(classes) > 0 {
				c.Remarkf(call.Pos, "%s is called directly behind %d class tests", call.Name, len(classes))
				b.Instrs = instrs[start:i:i]
				b, start, changed = expandCall(f, b, *call, classes), i+1, true
			}
		}
		f.Append(b).Instrs = instrs[start:]
		b.EndLike(&end)
	}
	return changed
}

// expandCall appends b and the blocks of a call at its end, and returns the block that follows.
func expandCall(f *mir.Func, b *mir.Block, call op.Instr, classes []*op.Class) (rest *mir.Block) {
	rest = &mir.Block{}
	if call.Dst != op.None {
		rest.Phis = []op.Value{call.Dst}
	}
	add := func(b *mir.Block, in op.Instr) op.Value {
		in = f.Define(in)
		in.Pos, b.Pos = call.Pos, call.Pos
		b.Instrs = append(b.Instrs, in)
		return in.Dst
	}
	finish := func(b *mir.Block, in op.Instr) {
		f.Append(b).SetJump(mir.Edge{To: rest, Args: []op.Value{add(b, in)}[:len(rest.Phis)]})
	}
	for _, class := range classes {
		arm, next := &mir.Block{}, &mir.Block{}
		test := add(b, op.Instr{Op: op.Is, Name: class.Name, Args: []op.Value{call.Args[0]}})
		f.Append(b).SetBranch(test, mir.Edge{To: arm}, mir.Edge{To: next})
		direct := op.Instr{Args: slices.Clone(call.Args)}
		direct.Args[0] = add(arm, op.Instr{Op: op.Copy, Args: []op.Value{call.Args[0]}})
		f.Narrow(direct.Args[0], class.Type())
		method, _ := f.Decls.Resolve(class, call.Name, len(call.Args)-1)
		callDirectly(&direct, method)
		finish(arm, direct)
		b = next
	}
	kinds := f.TypeOf(call.Args[0]).Kinds
	if kinds&op.Others != 0 || slices.ContainsFunc(builtin.MethodsNamed(call.Name), func(b *builtin.Builtin) bool { return b.Params[0].Accepts&kinds != 0 }) {
		finish(b, call)
		return rest
	}
	// What is left can only fail, and the message doesn't depend on the arguments.
	for i := 1; i < len(call.Args); i++ {
		call.Args[i] = op.Null
	}
	f.Append(b).SetRet(add(b, call))
	f.Narrow(b.Arg, op.Type{})
	return rest
}
