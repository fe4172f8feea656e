package optimise

import (
	"slices"

	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// ShadowFloats keeps the value of a PHI that may be an Integer or a Float also as a Float, for
// the arithmetic that would convert it anyway. A sum that starts as 0 and gains Floats is the
// usual case: the loop then adds Floats, and tests nothing.
//
//	%s.1:int|float = phi [b0: 0], [b1: %3]         %s.1:int|float = phi [b0: 0], [b1: %3]
//	                                          =>   %s.4:float = phi [b0: 0.0], [b1: %3]
//	%3:float = add %s.1, %x.2:float                %3:float = add %s.4, %x.2
var ShadowFloats = &registry.Pass{
	Name: "shadow-floats",
	Doc:  "keep a variable that is an Integer or a Float also as a Float, for arithmetic with Floats",
	From: mir.IR,
	To:   mir.IR,
	Run:  registry.EachFunc(shadowFloats).On(op.Add, op.Sub, op.Mul, op.Div),
}

func shadowFloats(c *registry.Context, f *mir.Func) bool {
	s := shadows{f: f}
	for _, b := range f.Blocks {
		for i, phi := range b.Phis {
			if f.TypeOf(phi).Kinds == op.Numbers {
				if s.phis == nil {
					s.phis = map[op.Value]*shadow{}
				}
				s.phis[phi] = &shadow{block: b, place: i}
			}
		}
	}
	if s.phis == nil {
		return false
	}
	for _, b := range f.Blocks {
		for _, e := range b.Edges() {
			for i, phi := range e.To.Phis {
				if !f.TypeOf(e.Args[i]).Only(op.Numbers) { // only the branch proves that it is a number
					s.phis[phi] = nil
				}
			}
		}
	}
	changed := f.Rewrite(func(e *mir.Editor, in *op.Instr) bool {
		if in.Op != op.Add && in.Op != op.Sub && in.Op != op.Mul && in.Op != op.Div || in.Dst == op.None {
			return false
		}
		at := slices.IndexFunc(in.Args, func(v op.Value) bool { return s.phis[v] != nil })
		if at < 0 || f.TypeOf(in.Args[1-at]).Kinds&^op.Nulls != op.Floats {
			return false
		}
		if other := &in.Args[1-at]; f.TypeOf(*other).May(op.Nulls) {
			// The operation stays as the check, since its error names the kind of the PHI.
			e.Do(op.Instr{Op: in.Op, Args: slices.Clone(in.Args)})
			*other = e.Insert(op.Instr{Op: op.Copy, Args: []op.Value{*other}})
			f.Narrow(*other, op.Type{Kinds: op.Floats})
		}
		c.Remarkf(in.Pos, "this operand is kept as a Float")
		in.Args[at] = s.of(in.Args[at])
		return true
	})
	if changed {
		s.connect()
	}
	return changed
}

type shadows struct {
	f      *mir.Func
	phis   map[op.Value]*shadow
	wanted []*shadow
}

// A shadow is the Float for the PHI at some place in a block.
type shadow struct {
	block *mir.Block
	place int
	value op.Value
}

func (s *shadows) of(phi op.Value) op.Value {
	shadow := s.phis[phi]
	if shadow.value == op.None {
		shadow.value = s.f.NewVar(s.f.VarName(phi), op.Type{Kinds: op.Floats})
		s.wanted = append(s.wanted, shadow)
	}
	return shadow.value
}

// connect adds the PHIs that are wanted, and those that their inputs want.
func (s *shadows) connect() {
	f, graph := s.f, s.f.Graph()
	for i := 0; i < len(s.wanted); i++ {
		shadow := s.wanted[i]
		shadow.block.Phis = append(shadow.block.Phis, shadow.value)
		for _, id := range graph.Preds(shadow.block.ID) {
			pred := f.Blocks[id]
			edge := pred.EdgeTo(shadow.block)
			input := edge.Args[shadow.place]
			if s.phis[input] != nil {
				input = s.of(input)
			} else if !f.TypeOf(input).Only(op.Floats) {
				converted := f.Define(op.Instr{Op: op.Mul, Pos: pred.Pos, Args: []op.Value{input, f.Float(1)}})
				pred.Instrs, input = append(pred.Instrs, converted), converted.Dst
			}
			edge.Args = append(edge.Args, input)
		}
	}
}
