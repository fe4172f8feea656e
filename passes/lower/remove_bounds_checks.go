package lower

import (
	"math/bits"
	"slices"

	"github.com/hkc/hkc/irdefs/cfg"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/registry"
)

// RemoveBoundsChecks finds the words that are never negative, and those that branches
// have shown to be less than another. An index that is both is within its bounds. A word
// that is never negative also needs no care for its sign when it is divided.
//
//	b1(%i.3:word):                          b1(%i.3:word):
//	  %4:bool = below %i.3, %n.2       =>     %4:bool = copy true
//	  ...                                     ...
//	  %5:word = add %i.3, 1                   %5:word = add %i.3, 1
//	  %6:bool = lt %5, %n.2                   %6:bool = lt %5, %n.2
//	  branch %6, b1(%5), b2                   branch %6, b1(%5), b2
var RemoveBoundsChecks = &registry.Pass{
	Name:   "remove-bounds-checks",
	Doc:    "remove the tests of bounds and signs that the ranges of words prove",
	From:   lir.IR,
	To:     lir.IR,
	Breaks: lir.IR.No(lir.Copy, lir.And, lir.Shr),
	Run:    registry.EachFunc(removeBoundsChecks).On(lir.Below, lir.Div, lir.Mod),
}

// A bound says that a word is less than limit in the blocks that one block dominates.
type bound struct {
	limit lir.Value
	block int
}

type ranges struct {
	*lir.Func
	graph    *cfg.Graph
	defs     lir.Defs
	bounds   map[lir.Value][]bound
	negative []bool // by variable: whether it may be
}

// maxBounds is how many bounds are kept for one word, which keeps the search linear.
const maxBounds = 8

func removeBoundsChecks(c *registry.Context, f *lir.Func) (changed bool) {
	r := &ranges{Func: f, graph: f.Graph(), defs: f.Defs(), bounds: map[lir.Value][]bound{}, negative: make([]bool, f.NumVars())}
	for _, b := range f.Blocks[1:] {
		r.findBounds(b)
	}
	if !r.findSigns() {
		return false
	}
	for _, b := range f.Blocks {
		for i := range b.Instrs {
			in := &b.Instrs[i]
			if in.Op != lir.Below && in.Op != lir.Div && in.Op != lir.Mod || r.mayBeNegative(in.Args[0]) {
				continue
			}
			switch n, known := f.WordOf(in.Args[1]); {
			case in.Op == lir.Below && r.less(in.Args[0], in.Args[1], b.ID):
				c.Remarkf(in.Pos, "the index is within its bounds")
				in.Become(lir.Copy, lir.True)
			case in.Op == lir.Below || !known || n <= 0 || n&(n-1) != 0:
				continue
			case in.Op == lir.Div:
				in.Become(lir.Shr, in.Args[0], f.Word(int64(bits.TrailingZeros64(uint64(n)))))
			default:
				in.Become(lir.And, in.Args[0], f.Word(n-1))
			}
			changed = true
		}
	}
	return changed
}

// ordered returns the words of which the first is less than the second whenever control
// goes from one block to another, if the branch between them says so.
func (r *ranges) ordered(from, to *lir.Block) (word, limit lir.Value) {
	if from.End().Op != lir.Branch {
		return lir.None, lir.None
	}
	test := r.defs.Of(from.End().Args[0])
	if test == nil {
		return lir.None, lir.None
	}
	code := test.Op
	if from.Edges[1].To == to {
		code = lir.Describe(code).Opposite
	}
	switch code {
	case lir.Lt:
		return test.Args[0], test.Args[1]
	case lir.Gt:
		return test.Args[1], test.Args[0]
	}
	return lir.None, lir.None
}

func (r *ranges) add(word lir.Value, b bound) {
	list := r.bounds[word]
	r.bounds[word] = append(list[max(len(list)-maxBounds+1, 0):], b)
}

func (r *ranges) less(word, limit lir.Value, block int) bool {
	return slices.ContainsFunc(r.bounds[word], func(b bound) bool {
		return (limit == lir.None || b.limit == limit) && r.graph.Dominates(b.block, block)
	})
}

// findBounds notes what the edges into a block show: of any word if there is one edge,
// and of a parameter if each shows the same of its argument.
func (r *ranges) findBounds(b *lir.Block) {
	preds := r.graph.Preds(b.ID)
	last := r.Blocks[preds[len(preds)-1]]
	word, limit := r.ordered(last, b)
	if word == lir.None {
		return
	}
	if len(preds) == 1 {
		r.add(word, bound{limit, b.ID})
	}
	at := slices.Index(last.EdgeTo(b).Args, word)
	// Every edge has tested the limit, so it is defined before the block and does not change.
	if at >= 0 && !slices.ContainsFunc(preds, func(p int32) bool {
		arg := r.Blocks[p].EdgeTo(b).Args[at]
		w, l := r.ordered(r.Blocks[p], b)
		return (w != arg || l != limit) && !r.less(arg, limit, int(p))
	}) {
		r.add(b.Params[at], bound{limit, b.ID})
	}
}

func (r *ranges) mayBeNegative(v lir.Value) bool {
	if v.IsVar() {
		return r.negative[v]
	}
	return r.Const(v).Int < 0
}

// signRounds bounds the search for signs. Each round can follow one more loop.
const signRounds = 8

// findSigns starts from no word being negative, and marks those that may be until
// nothing changes. It reports whether it got that far.
func (r *ranges) findSigns() (settled bool) {
	for _, v := range r.Blocks[0].Params {
		r.negative[v] = true
	}
	for round := 0; !settled && round < signRounds; round++ {
		settled = true
		for _, b := range r.Blocks {
			for i := range b.Instrs {
				in := &b.Instrs[i]
				r.negative[in.Dst], r.negative[in.Payload] = !r.keepsSign(in, b.ID), true
			}
			for _, e := range b.Edges {
				for i, param := range e.To.Params {
					if !r.negative[param] && r.mayBeNegative(e.Args[i]) {
						r.negative[param], settled = true, settled && e.To.ID > b.ID
					}
				}
			}
		}
	}
	return settled
}

// keepsSign reports whether the result of an instruction is never negative.
func (r *ranges) keepsSign(in *lir.Instr, block int) bool {
	switch in.Op {
	case lir.And:
		return !r.mayBeNegative(in.Args[0]) || !r.mayBeNegative(in.Args[1])
	case lir.Mod, lir.Sar, lir.Shr, lir.Copy:
		return !r.mayBeNegative(in.Args[0])
	case lir.Div, lir.Or, lir.Xor:
		return !r.mayBeNegative(in.Args[0]) && !r.mayBeNegative(in.Args[1])
	case lir.Select:
		return !r.mayBeNegative(in.Args[1]) && !r.mayBeNegative(in.Args[2])
	case lir.Add: // a word that is less than some other has a successor
		return in.Args[1] == r.Word(1) && !r.mayBeNegative(in.Args[0]) && r.less(in.Args[0], lir.None, block)
	case lir.Load:
		return in.Field.Describe().Width < 8
	}
	return false
}
