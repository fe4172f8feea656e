package lir

import (
	"slices"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/cfg"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
)

// The invariants of every program in either IR, which mean what they do in mir.
var always = op.Invariants(mir.OrderedBlocks, mir.PhisMatchEdges)

type verifier struct {
	*irdefs.Checker
	f       *Func
	block   *Block
	instr   *Instr
	graph   cfg.Graph // recomputed each time: no pass is trusted with it
	defined []int32   // by variable: 1 + the block that defines it
	reached []int32   // by block: 1 + the last block with an edge to it
	classes []Class
}

func (v *verifier) failf(inv *irdefs.Invariant, format string, args ...any) {
	pos, text := v.f.describe(v.block, v.instr)
	v.Violate(inv, pos, text, format, args...)
}

// describe returns the position and the text of an instruction, or else of the
// head of a block, or else of the function.
func (f *Func) describe(b *Block, in *Instr) (source.Pos, string) {
	switch {
	case in != nil:
		return in.Pos, b.Label() + ": " + f.InstrText(in)
	case b != nil:
		return f.Source.Pos, f.headText(b)
	}
	return f.Source.Pos, f.signatureText()
}

// Verify checks the function.
func (f *Func) Verify(c *irdefs.Checker) {
	v := irdefs.Scratch[verifier](c)
	v.Checker, v.f, v.block, v.instr = c, f, nil, nil
	if !v.edges() {
		return
	}
	v.defined = cfg.Sized(v.defined, f.NumVars())
	for _, b := range f.Blocks {
		v.block, v.instr = b, nil
		for _, param := range b.Params {
			v.define(param)
		}
		if b.ID == 0 && v.Clean() {
			v.classes = f.Signature().AppendParams(v.classes[:0])
			v.match(b.Params, v.classes)
		}
		for i := range b.Instrs {
			v.instr = &b.Instrs[i]
			v.instruction(v.instr, i == len(b.Instrs)-1)
		}
		for _, e := range b.Edges {
			v.transfer(e)
		}
	}
}

// edges builds the graph, and reports whether it is sound enough to walk.
func (v *verifier) edges() bool {
	blocks := v.f.Blocks
	if len(blocks) == 0 {
		v.failf(mir.OrderedBlocks, "the function has no block")
	}
	v.reached = cfg.Sized(v.reached, len(blocks))
	for i, b := range blocks {
		if v.block = b; b.ID != i {
			v.failf(mir.OrderedBlocks, "the block's ID is not its place in the list")
		}
		if len(b.Instrs) == 0 || !edgesFit(b) {
			v.failf(mir.OrderedBlocks, "the block does not end in a transfer that fits its edges")
		}
		for _, e := range b.Edges {
			switch {
			case e.To == nil || e.To.ID <= 0 || e.To.ID >= len(blocks) || blocks[e.To.ID] != e.To:
				v.failf(mir.OrderedBlocks, "an edge leads to the entry or out of the function")
			case v.reached[e.To.ID] == int32(i+1):
				v.failf(mir.OrderedBlocks, "two edges lead to %s", e.To.Label())
			default:
				v.reached[e.To.ID] = int32(i + 1)
			}
		}
	}
	if v.Clean() {
		if stray, ordered := v.f.fill(&v.graph); !ordered {
			v.block = blocks[stray]
			v.failf(mir.OrderedBlocks, "no earlier block leads to this one")
		}
	}
	return v.Clean()
}

func edgesFit(b *Block) bool {
	switch b.End().Op {
	case Jump:
		return len(b.Edges) == 1
	case Branch:
		return len(b.Edges) == 2
	case Switch:
		return len(b.Cases) > 0 && slices.Min(b.Cases) >= 0 && int(slices.Max(b.Cases)) < len(b.Edges)
	case Ret, Trap:
		return len(b.Edges) == 0
	}
	return false
}

func (v *verifier) define(x Value) {
	switch {
	case x <= 0 || int(x) >= len(v.defined):
		v.failf(op.WellFormed, "%s is not a variable of this function", v.f.ValueText(x))
	case v.defined[x] != 0:
		v.failf(op.SingleAssignment, "%s is defined twice", v.f.ValueText(x))
	default:
		v.defined[x] = int32(v.block.ID + 1)
	}
}

// use checks operands, and reports whether they all belong to the function.
func (v *verifier) use(values []Value) bool {
	for _, x := range values {
		if !v.f.has(x) {
			v.failf(op.WellFormed, "%s is not a value of this function", v.f.ValueText(x))
			return false
		}
		if x > 0 {
			if at := int(v.defined[x]) - 1; at != v.block.ID && (at < 0 || !v.graph.Dominates(at, v.block.ID)) {
				v.failf(op.DefinedBeforeUse, "%s is not defined on every path to here", v.f.ValueText(x))
			}
		}
	}
	return true
}

func (v *verifier) transfer(e Edge) {
	if len(e.Args) != len(e.To.Params) {
		v.failf(mir.PhisMatchEdges, "%d values are given to %s", len(e.Args), v.f.headText(e.To))
	} else if v.use(e.Args) {
		for i, param := range e.To.Params {
			if param.IsVar() && v.f.has(param) {
				v.expect(e.Args[i], v.f.classes[param])
			}
		}
	}
}

func (v *verifier) instruction(in *Instr, last bool) {
	if in.Op >= numCodes || in.Is(Selected) && v.f.Module.Target == nil || in.Op == Move && v.f.Frame == nil || in.Is(Ends) != last {
		v.failf(op.WellFormed, "this IR has no such operation at this place")
		return
	}
	if inv := v.Forbidden(in.Op); inv != nil {
		v.failf(inv, "this form should be gone")
	}
	known := v.use(in.Args)
	for _, result := range in.Results() {
		if result != None {
			v.define(result)
			known = known && result.IsVar() && v.f.has(result)
		}
	}
	if known {
		v.types(in)
	}
}
