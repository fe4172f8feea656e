package optimise

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/mir/escape"
	"github.com/hkc/hkc/irdefs/mir/infer"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/registry"
)

// SplitObjects hands on the parts of a box, an enum value, a short array or a closure in
// place of the object, through PHIs, arguments and results, if nothing but those parts is
// ever read. Package [escape] decides where. A function returns the first part, and leaves
// the others in globals that its caller reads at once. A box is then left for
// scalar-replace to remove; the other objects go here.
//
//	func @norm(%p.1:@Point) {           func @norm(%x.6:int) {
//	  %2 = getslot @x #0 %p.1             %2 = copy %x.6
//	...                           =>    ...
//	                                      %7 = getslot @x #0 %p.3
//	  %5 = call @norm %p.3                %5 = call @norm %7
var SplitObjects = &registry.Pass{
	Name:    "split-objects",
	Doc:     "pass and return the parts of small objects in place of the objects",
	From:    mir.IR,
	To:      mir.IR,
	Options: []registry.Option{splitParts},
	Run:     registry.Module(splitObjects).On(op.Alloc, op.Variant, op.Closure, op.Builtin),
}

var splitParts = &registry.Setting[int]{Name: "parts", Default: 6, Doc: "the most values that are handed on in place of one object"}

type parts = escape.Parts[op.Value]

type splitter struct {
	*escape.Analysis
	m       *mir.Module
	params  [][]op.Value // by function, as they were
	results map[*escape.Holder]*escape.Parts[string]

	f      *mir.Func
	parts  map[op.Value]*parts
	instrs []op.Instr
	pos    source.Pos
}

func splitObjects(c *registry.Context, m *mir.Module) bool {
	s := &splitter{Analysis: escape.Analyse(m, splitParts.Get(c)), m: m, results: map[*escape.Holder]*escape.Parts[string]{}}
	if !slices.ContainsFunc(s.Made, func(h *escape.Holder) bool { return h.Split }) {
		return false
	}
	for _, h := range s.Made {
		if h.Split {
			c.Remarkf(h.Made.Pos, "this %s is replaced by its parts", h.Made.Name)
		}
	}
	for _, f := range m.Funcs {
		s.params = append(s.params, f.Params)
		s.addResultGlobals(f)
	}
	touched := []irdefs.Func{m.Lookup(m.Entry)}
	for _, f := range m.Funcs {
		if s.concerns(f) {
			s.rewrite(f)
			touched = append(touched, f)
		}
	}
	c.ChangedOnly(append(touched, infer.Narrow(m)...)...)
	return true
}

// split returns the holder for a variable, or with None for the result, if it is split.
func (s *splitter) split(f *mir.Func, v op.Value) *escape.Holder {
	if h := s.Of(f, v); h != nil && h.Split && (h.Made == nil || h.Made.Op != op.Alloc) {
		return h
	}
	return nil
}

// concerns reports whether f has a holder that is split, or calls a function that takes one.
func (s *splitter) concerns(f *mir.Func) bool {
	for v := range op.Value(f.NumVars()) {
		if s.split(f, v) != nil {
			return true
		}
	}
	for in := range f.Instrs() {
		if in.Op == op.Call {
			callee := s.m.Lookup(in.Name)
			if slices.ContainsFunc(s.params[callee.Index], func(v op.Value) bool { return s.split(callee, v) != nil }) {
				return true
			}
		}
	}
	return false
}

// addResultGlobals adds a global for each part of a result but the first.
func (s *splitter) addResultGlobals(f *mir.Func) {
	h := s.split(f, op.None)
	if h == nil {
		return
	}
	s.results[h] = &escape.Parts[string]{}
	for n, i := range partsRead(h) {
		if n > 0 {
			s.results[h][i] = s.m.NewGlobal(f.Name+".<result"+strconv.Itoa(n)+">", filler(h.Reads[i]))
		}
	}
}

func partsRead(h *escape.Holder) (read []int) {
	for i, kinds := range h.Reads {
		if kinds != 0 {
			read = append(read, i)
		}
	}
	return read
}

// filler returns a constant for a value that is never read. Where it can, it is of a kind
// that is expected there anyway, so that it widens no type.
func filler(expected op.Kinds) op.Const {
	for _, kind := range [...]op.Kinds{op.Floats, op.Ints, op.Bools, op.Strings} {
		if expected&kind != 0 {
			return op.Const{Kind: kind}
		}
	}
	return op.Const{Kind: op.Nulls}
}

func (s *splitter) rewrite(f *mir.Func) {
	s.f, s.parts = f, map[op.Value]*parts{}
	f.Params = s.define(f.Params)
	phis := make([][]op.Value, len(f.Blocks))
	for _, b := range f.Blocks {
		phis[b.ID], b.Phis = b.Phis, s.define(b.Phis)
	}
	for _, b := range f.Blocks {
		s.instrs = make([]op.Instr, 0, len(b.Instrs))
		for _, in := range b.Instrs {
			s.pos = in.Pos
			s.instr(in)
		}
		s.pos = b.Pos
		for i, e := range b.Edges() {
			b.Succs[i].Args = s.arguments(e.Args, f, phis[e.To.ID])
		}
		if h := s.split(f, op.None); h != nil && b.Kind == mir.Ret {
			b.Arg = s.give(b.Arg, h)
		}
		b.Instrs = s.instrs
	}
}

// define returns a list of new definitions, in which each variable that is split has become its parts.
func (s *splitter) define(vars []op.Value) (defined []op.Value) {
	for _, v := range vars {
		h := s.split(s.f, v)
		if h == nil {
			defined = append(defined, v)
			continue
		}
		s.parts[v] = &parts{}
		for _, i := range partsRead(h) {
			s.parts[v][i] = s.f.NewVar(s.f.VarName(v), op.Any())
			defined = append(defined, s.parts[v][i])
		}
	}
	return defined
}

// arguments returns what is handed to the parameters or PHIs of a function, once those are split.
func (s *splitter) arguments(args []op.Value, to *mir.Func, params []op.Value) (handed []op.Value) {
	for n, v := range args {
		if h := s.split(to, params[n]); h == nil {
			handed = append(handed, v)
		} else {
			for _, i := range partsRead(h) {
				handed = append(handed, s.part(v, i, h))
			}
		}
	}
	return handed
}

// part returns a part of v for a holder. It reads it if v is still an object.
func (s *splitter) part(v op.Value, i int, to *escape.Holder) op.Value {
	class := s.m.ClassOf(s.f.TypeOf(v))
	switch known := s.parts[v]; {
	case known != nil && known[i] != op.None:
		return known[i]
	case i == escape.Tag && class == nil:
		return op.Null
	case i == escape.Tag:
		return s.f.Int(int64(class.ID))
	case class == nil || i > len(class.Slots):
		return s.f.Intern(filler(to.Reads[i]))
	case class.Variant:
		return s.compute(op.Instr{Op: op.Payload, Int: int32(i - 1), Args: []op.Value{v}})
	}
	return s.compute(op.Instr{Op: op.GetSlot, Name: class.Slots[i-1].Name, Int: int32(i - 1), Args: []op.Value{v}})
}

func (s *splitter) compute(in op.Instr) op.Value {
	in = s.f.Define(in)
	s.emit(in)
	return in.Dst
}

func (s *splitter) emit(in op.Instr) {
	in.Pos = s.pos
	s.instrs = append(s.instrs, in)
}

func (s *splitter) instr(in op.Instr) {
	var h *escape.Holder
	if in.Dst != op.None {
		h = s.split(s.f, in.Dst)
	}
	switch {
	case in.Op == op.Call:
		s.call(in, h)
		return
	case h != nil && h.Made != nil:
		s.parts[in.Dst] = s.operandsAsParts(in)
		return
	case h != nil: // a copy, or a check for null
		s.parts[in.Dst] = &parts{}
		for _, i := range partsRead(h) {
			s.parts[in.Dst][i] = s.part(in.Args[0], i, h)
		}
		in.Dst = op.None
	}
	if len(in.Args) == 0 || s.parts[in.Args[0]] == nil {
		s.emit(in)
	} else if i, ok := escape.PartRead(s.f, &in); ok {
		part := s.part(in.Args[0], i, s.split(s.f, in.Args[0]))
		switch in.Op {
		case op.Eq, op.Ne:
			in.Args[0] = part
		case op.NonNull:
			in.Args[0], in.Dst = part, op.None
		case op.Is:
			in.Become(op.Eq, part, s.f.Int(int64(s.m.TestedClass(in.Name).ID)))
		default:
			in.BecomeCopy(part)
		}
		s.emit(in)
	}
}

// operandsAsParts returns the parts of an object that is made of its operands.
func (s *splitter) operandsAsParts(made op.Instr) *parts {
	p := &parts{escape.Tag: s.f.Int(int64(len(made.Args)))}
	if made.Op == op.Variant {
		p[escape.Tag] = s.f.Int(int64(s.m.Class(made.Name).ID))
	}
	for i := 1 + copy(p[1:], made.Args); made.Op == op.Builtin && i < len(p); i++ {
		p[i] = op.Null // as an array gives beyond its end
	}
	return p
}

// give returns the first part of a result, and leaves the others in their globals.
func (s *splitter) give(v op.Value, result *escape.Holder) (first op.Value) {
	for _, i := range partsRead(result) {
		if part := s.part(v, i, result); first == op.None {
			first = part
		} else {
			s.emit(op.Instr{Op: op.SetGlobal, Name: s.results[result][i], Args: []op.Value{part}})
		}
	}
	return cmp.Or(first, op.Null)
}

// call rewrites a call. Its result goes to h, if that is split.
func (s *splitter) call(in op.Instr, h *escape.Holder) {
	callee := s.m.Lookup(in.Name)
	if in.Args = s.arguments(in.Args, callee, s.params[callee.Index]); h == nil {
		s.emit(in)
		return
	}
	result, taken := s.split(callee, op.None), &parts{}
	s.parts[in.Dst] = taken
	first := s.compute(in)
	for n, i := range partsRead(result) {
		if taken[i] = first; n == 0 {
			continue
		}
		global := s.results[result][i]
		taken[i] = s.compute(op.Instr{Op: op.GetGlobal, Name: global})
		if result.Reads[i]&^(op.Numbers|op.Bools|op.Nulls) != 0 { // the global must not keep it alive
			s.emit(op.Instr{Op: op.SetGlobal, Name: global, Args: []op.Value{s.f.Intern(filler(result.Reads[i]))}})
		}
	}
}
