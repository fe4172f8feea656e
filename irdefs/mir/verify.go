package mir

import (
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/cfg"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
)

// The invariants of every mir program, besides those of package op.
var (
	OrderedBlocks = &irdefs.Invariant{
		Name: "ordered-blocks",
		Doc: "each block ends in a transfer to blocks of its function, none to the entry and no two to one block; " +
			"and each block but the entry follows one of its predecessors",
	}
	PhisMatchEdges = &irdefs.Invariant{
		Name: "phis-match-edges",
		Doc:  "each PHI has one input for each edge into its block",
	}
)

type verifier struct {
	op.Verifier
	f     *Func
	block *Block
	inPhi bool
	graph cfg.Graph // of its own: no pass is trusted with it
}

func (v *verifier) Describe() (source.Pos, string) {
	switch {
	case v.block == nil:
		return v.f.Pos, v.f.SignatureText()
	case v.inPhi:
		return v.block.Pos, v.block.Label() + ": phi " + v.f.DefsText(v.block.Phis)
	}
	return v.block.Pos, v.block.Label() + ": " + v.f.endText(v.block)
}

// Verify checks the function.
func (f *Func) Verify(c *irdefs.Checker) {
	v := irdefs.Scratch[verifier](c)
	v.f, v.block, v.Slots = f, nil, true
	v.Begin(c, f.Func, v, len(f.Blocks))
	if !v.edges() {
		return
	}
	for _, b := range f.Blocks {
		v.block = b
		v.Enter(v.graph.Subtree(b.ID))
		if len(b.Phis) > 0 {
			v.inPhi = true
			v.Form(Phi)
			v.DefineAll(b.Phis)
			v.inPhi = false
		}
		v.Instrs(b.Instrs)
		switch v.Form(b.Kind); b.Kind {
		case Ret:
			v.Use(b.Arg)
		case Jump:
			v.follow(&b.Succs[0])
		case Branch:
			v.Condition(b.Arg)
			v.follow(&b.Succs[0])
			v.follow(&b.Succs[1])
		}
	}
}

func (v *verifier) follow(e *Edge) {
	if len(e.Args)+len(e.To.Phis) > 0 {
		v.Transfer(PhisMatchEdges, e.Args, e.To.Phis)
	}
}

// edges builds the graph, and reports whether it is sound enough to walk.
func (v *verifier) edges() bool {
	blocks, sound := v.f.Blocks, true
	fail := func(message string) {
		v.Failf(OrderedBlocks, "%s", message)
		sound = false
	}
	if len(blocks) == 0 {
		fail("the function has no block")
	} else if len(blocks[0].Phis) > 0 {
		v.Failf(PhisMatchEdges, "the entry has a PHI")
	}
	v.graph.Reset(len(blocks))
	for i, b := range blocks {
		if v.block = b; b.ID != i {
			fail("the block's ID is not its place in the list")
		}
		if b.Kind < Jump || b.Kind > Ret {
			fail("the block does not end in a transfer")
		}
		if b.Kind == Branch && b.Succs[0].To == b.Succs[1].To {
			fail("both edges lead to one block")
		}
		edges := b.Edges()
		for j := range edges {
			if to := edges[j].To; to == nil || to.ID <= 0 || to.ID >= len(blocks) || blocks[to.ID] != to {
				fail("an edge leads to the entry or out of the function")
			} else {
				v.graph.AddEdge(i, to.ID)
			}
		}
	}
	if sound {
		if stray, ordered := v.graph.Finish(); !ordered {
			v.block = blocks[stray]
			fail("no earlier block leads to this one")
		}
	}
	return sound
}
