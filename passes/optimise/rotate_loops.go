package optimise

import (
	"maps"
	"slices"

	"github.com/hkc/hkc/irdefs/cfg"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// RotateLoops moves a loop's test to its bottom and leaves a copy in front. A
// round then takes one jump, not two, and the body is known to run, which lets
// hoist-invariants move checks out of it.
//
//	b1:                                    %5 = ilt 0, %n.1
//	  %i.2 = phi [b0: 0], [b2: %4]         branch %5, b2, b3
//	  %3 = ilt %i.2, %n.1                b2:
//	  branch %3, b2, b3             =>     %i.6 = phi [b1: 0], [b2: %4]
//	b2:                                    %4 = iadd %i.6, 1
//	  %4 = iadd %i.2, 1                    %3 = ilt %4, %n.1
//	  jump b1                              branch %3, b2, b3
var RotateLoops = &registry.Pass{
	Name:    "rotate-loops",
	Doc:     "test loops at the bottom, with a copy of the test in front",
	From:    mir.IR,
	To:      mir.IR,
	Breaks:  mir.IR.No(mir.Phi),
	Options: []registry.Option{copiedTest},
	Run:     registry.EachFunc(rotateLoops),
}

var copiedTest = &registry.Setting[int]{
	Name: "budget", Default: 8,
	Doc: "the most instructions in a test that is copied",
}

// A rotation is a loop whose head ends in a branch to its body or its exit.
// Once the head has a clone, neither dominates the other blocks, so each value of
// the head needs a PHI in the successor through which its use is reached.
type rotation struct {
	head, latch *mir.Block // the latch is the last block that leads back
	body, exit  *mir.Block
	blocked     bool // whether some use lies beyond both successors
}

func rotateLoops(c *registry.Context, f *mir.Func) bool {
	if !f.HasLoop() {
		return false
	}
	graph := f.Graph()
	rotations := findRotations(f, graph, copiedTest.Get(c))
	if len(rotations) == 0 {
		return false
	}
	// With a preheader before each loop, no head's successor is another head.
	grown := f.AddPreheaders(graph, headsAfter(f, graph, rotations))
	if grown {
		graph = f.Graph()
		rotations = findRotations(f, graph, copiedTest.Get(c))
	}
	defBlocks := f.DefBlocks()
	for _, r := range rotations {
		r.blocked = !r.regular(graph)
	}
	eachOutsideUse(f, graph, defBlocks, rotations, func(r *rotation, via *mir.Block, _ *op.Value) {
		r.blocked = r.blocked || via == nil
	})
	maps.DeleteFunc(rotations, func(_ int32, r *rotation) bool { return r.blocked })

	addPhis(f, graph, defBlocks, rotations)
	copyHeads(c, f, graph, rotations)
	return grown || len(rotations) > 0
}

// regular reports whether only the head leads to the body and, if the exit lies
// below the head, only the head and the body lead to that.
func (r *rotation) regular(graph *cfg.Graph) bool {
	fromElsewhere := func(p int32) bool { return int(p) != r.head.ID && !graph.Dominates(r.body.ID, int(p)) }
	return len(graph.Preds(r.body.ID)) == 1 &&
		(graph.Idom(r.exit.ID) != r.head.ID || !slices.ContainsFunc(graph.Preds(r.exit.ID), fromElsewhere))
}

// findRotations returns the loops that test at the top only, by the ID of the head.
func findRotations(f *mir.Func, graph *cfg.Graph, budget int) map[int32]*rotation {
	rotations, loops := map[int32]*rotation{}, graph.Loops()
	for id, loop := range loops {
		head := f.Blocks[id]
		if loop == nil || loop.Header != id || head.Kind != mir.Branch || len(head.Instrs) > budget {
			continue
		}
		preds := graph.Preds(id)
		r := &rotation{head: head, latch: f.Blocks[preds[len(preds)-1]], body: head.Succs[0].To, exit: head.Succs[1].To}
		if loop.Contains(loops[r.exit.ID]) {
			r.body, r.exit = r.exit, r.body
		}
		leaves := func(e mir.Edge) bool { return !loop.Contains(loops[e.To.ID]) }
		testsAtBottom := loops[r.latch.ID] == loop && slices.ContainsFunc(r.latch.Edges(), leaves)
		if !loop.Contains(loops[r.exit.ID]) && !testsAtBottom && graph.Dominates(id, r.latch.ID) {
			rotations[int32(id)] = r
		}
	}
	return rotations
}

// headsAfter returns the heads of loops that follow the head of a rotation.
func headsAfter(f *mir.Func, graph *cfg.Graph, rotations map[int32]*rotation) (heads []*mir.Block) {
	for _, b := range f.Blocks[1:] {
		preds := graph.Preds(b.ID)
		if graph.Dominates(b.ID, int(preds[len(preds)-1])) && rotations[int32(graph.Idom(b.ID))] != nil {
			heads = append(heads, b)
		}
	}
	return heads
}

// eachOutsideUse visits each use of a head's value in another block, with the
// successor of the head that can take a PHI for it, or nil.
func eachOutsideUse(f *mir.Func, graph *cfg.Graph, defBlocks []int32, rotations map[int32]*rotation, visit func(*rotation, *mir.Block, *op.Value)) {
	for _, b := range f.Blocks {
		b.Operands(func(use *op.Value) {
			if !use.IsVar() || int(defBlocks[*use]) == b.ID || rotations[defBlocks[*use]] == nil {
				return
			}
			switch r := rotations[defBlocks[*use]]; {
			case graph.Dominates(r.body.ID, b.ID):
				visit(r, r.body, use)
			case graph.Dominates(r.exit.ID, b.ID) && graph.Idom(r.exit.ID) == r.head.ID:
				visit(r, r.exit, use)
			default:
				visit(r, nil, use)
			}
		})
	}
}

// addPhis makes each use of a head's value in another block read a PHI.
func addPhis(f *mir.Func, graph *cfg.Graph, defBlocks []int32, rotations map[int32]*rotation) {
	type crossing struct {
		value op.Value
		via   *mir.Block
	}
	var order []crossing
	phis := map[crossing]op.Value{}
	eachOutsideUse(f, graph, defBlocks, rotations, func(_ *rotation, via *mir.Block, use *op.Value) {
		x := crossing{*use, via}
		if phis[x] == op.None {
			phis[x], order = f.NewVarLike(*use), append(order, x)
		}
		*use = phis[x]
	})
	// A block other than the head that leads to the exit lies in the body.
	for i := 0; i < len(order); i++ {
		x := order[i]
		r := rotations[defBlocks[x.value]]
		x.via.Phis = append(x.via.Phis, phis[x])
		for _, p := range graph.Preds(x.via.ID) {
			input, inBody := x.value, crossing{x.value, r.body}
			if f.Blocks[p] != r.head {
				if phis[inBody] == op.None {
					phis[inBody], order = f.NewVarLike(x.value), append(order, inBody)
				}
				input = phis[inBody]
			}
			e := f.Blocks[p].EdgeTo(x.via)
			e.Args = append(e.Args, input)
		}
	}
}

// copyHeads puts a clone in the place of each head, for the edges that enter the
// loop, and moves the head behind its latch.
func copyHeads(c *registry.Context, f *mir.Func, graph *cfg.Graph, rotations map[int32]*rotation) {
	clones, behind := map[*mir.Block]*mir.Block{}, map[*mir.Block][]*mir.Block{}
	for _, head := range f.Blocks {
		r := rotations[int32(head.ID)]
		if r == nil {
			continue
		}
		c.Remarkf(head.Pos, "the loop now tests at its bottom")
		copies, _ := f.CloneRegion(head)
		clones[head], behind[r.latch] = copies[head], append(behind[r.latch], head)
	}
	var blocks []*mir.Block
	var place func(b *mir.Block)
	place = func(b *mir.Block) {
		blocks = append(blocks, b)
		for _, head := range behind[b] {
			place(head)
		}
	}
	for _, b := range f.Blocks {
		for _, from := range [...]*mir.Block{b, clones[b]} {
			for i := 0; from != nil && i < len(from.Edges()); i++ {
				if to := from.Succs[i].To; clones[to] != nil && !graph.Dominates(to.ID, b.ID) {
					from.Succs[i].To = clones[to]
				}
			}
		}
		if clones[b] != nil {
			blocks = append(blocks, clones[b])
		} else {
			place(b)
		}
	}
	f.Blocks = blocks
	f.Tidy()
}
