package lower

import (
	"slices"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/cfg"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/registry"
)

// RecycleContainers reuses the arrays and maps that a function makes empty and then owns: each is
// in one variable at a time, and is only lent to operations and calls that don't keep it. Where
// that variable dies, the container goes back to the runtime, from which the next is taken.
//
//	%a.1 = runtime builtin @array()           %a.1 = runtime builtin @spare-array(int) tag.int, 5
//	call @fill, %a.1                          call @fill, %a.1
//	%2 = runtime builtin @ArrayBox.pop   =>   %2 = runtime builtin @ArrayBox.pop
//	     %a.1, ...                                 %a.1, ...
//	                                          runtime builtin @recycle %a.1, ..., tag.int, 5
//
// A function that fails hands nothing back, which is always safe.
var RecycleContainers = &registry.Pass{
	Name:   "recycle-containers",
	Doc:    "reuse the arrays and maps that never leave the function that makes them",
	From:   lir.IR,
	To:     lir.IR,
	Breaks: lir.IR.No(lir.Jump),
	Run:    registry.EachFunc(recycleContainers).On(lir.Runtime),
}

// maxOwners bounds the variables of one function whose liveness is computed.
const maxOwners = 64

// A web is the variables between which edges move the same containers.
type web struct {
	kind   op.Kinds
	owners []lir.Value
	makers []*lir.Instr
	shared bool // some container in it may have another reference
}

type recycler struct {
	*lir.Func
	graph *cfg.Graph
	webOf []*web // by variable

	defined  []int32 // by variable: its block
	liveness cfg.Liveness

	// What to add once all webs are decided: after an instruction, and on an edge.
	after  map[*lir.Instr][]lir.Instr
	onEdge map[*lir.Edge][]lir.Instr
}

func recycleContainers(c *registry.Context, f *lir.Func) (changed bool) {
	r := &recycler{Func: f}
	webs := r.findWebs()
	if len(webs) == 0 {
		return false
	}
	r.markShared()
	budget := maxOwners
	for i, w := range webs {
		if w.shared || len(w.owners) > budget {
			continue
		}
		budget -= len(w.owners)
		if r.recycle(w, f.Word(int64(5*f.Source.Index+i)%rt.NumSpares)) {
			c.Remarkf(w.makers[0].Pos, "this container is reused")
			changed = true
		}
	}
	if changed {
		r.insert()
	}
	return changed
}

// madeEmpty returns the kind of the empty container that an instruction makes, if it does.
func madeEmpty(in *lir.Instr) op.Kinds {
	if in.Op != lir.Runtime || in.Site.Op != op.Builtin || len(in.Args) > 0 || in.Dst == lir.None || in.Payload != lir.None {
		return 0
	}
	b := builtin.Lookup(in.Site.Name)
	if b.Flow != builtin.Collects && b.Flow != builtin.CollectsPairs {
		return 0
	}
	return b.Result
}

// findWebs starts a web at each new container, and follows the edges both ways.
func (r *recycler) findWebs() (webs []*web) {
	makers := map[lir.Value]*lir.Instr{}
	var starts []lir.Value
	for in := range r.Instrs() {
		if madeEmpty(in) != 0 {
			makers[in.Dst], starts = in, append(starts, in.Dst)
		}
	}
	if len(starts) == 0 {
		return nil
	}
	linked, isParam := map[lir.Value][]lir.Value{}, map[lir.Value]bool{}
	for _, b := range r.Blocks {
		for _, e := range b.Edges {
			for i, arg := range e.Args {
				if param := e.To.Params[i]; r.ClassOf(param) == lir.Ref {
					linked[arg], linked[param], isParam[param] = append(linked[arg], param), append(linked[param], arg), true
				}
			}
		}
	}
	r.webOf = make([]*web, r.NumVars())
	for _, start := range starts {
		if r.webOf[start] != nil {
			continue
		}
		w := &web{kind: madeEmpty(makers[start]), owners: []lir.Value{start}}
		r.webOf[start], webs = w, append(webs, w)
		for i := 0; i < len(w.owners); i++ {
			v := w.owners[i]
			if in := makers[v]; in != nil && madeEmpty(in) == w.kind {
				w.makers = append(w.makers, in)
			} else if !isParam[v] {
				w.shared = true
			}
			for _, next := range linked[v] {
				if !next.IsVar() {
					w.shared = true
				} else if r.webOf[next] == nil {
					r.webOf[next], w.owners = w, append(w.owners, next)
				}
			}
		}
	}
	return webs
}

// markShared marks the webs from which an instruction may take a container for good.
func (r *recycler) markShared() {
	for in := range r.Instrs() {
		for i, v := range in.Args {
			if v.IsVar() && r.webOf[v] != nil && !r.webOf[v].shared && !r.borrows(in, i) {
				r.webOf[v].shared = true
			}
		}
	}
}

// borrows reports whether an instruction makes no new reference to a container among its operands.
func (r *recycler) borrows(in *lir.Instr, operand int) bool {
	switch in.Op {
	case lir.Same, lir.Differ, lir.Check:
		return true
	case lir.Runtime:
		return operand == 0 && borrowsReceiver(in.Site.Op, in.Site.Name)
	case lir.Call:
		callee, end := r.Callee(in), 1
		if callee == nil || r.Module.Borrows == nil {
			return false
		}
		for param := range callee.Func.Params {
			ref, payload := lir.Halves(callee.Param(param))
			for _, half := range []lir.Class{ref, payload} {
				if half != lir.NoClass {
					end++
				}
			}
			if operand < end {
				return r.Module.Borrows(callee, param)
			}
		}
	}
	return false
}

// liveAtStarts says, by block, whether a variable is needed from the block's start on.
func (r *recycler) liveAtStarts(v lir.Value) []bool {
	var reads []int32
	for _, b := range r.Blocks {
		b.Operands(func(operand *lir.Value) {
			if *operand == v {
				reads = append(reads, int32(b.ID))
			}
		})
	}
	live := make([]bool, len(r.Blocks))
	for _, id := range r.liveness.LiveIn(len(r.Blocks), r.graph.Preds, int(r.defined[v]), reads) {
		live[id] = true
	}
	return live
}

// A death is a place after which a variable is not needed: an instruction, or an edge.
type death struct {
	owner lir.Value
	pos   source.Pos
	after *lir.Instr
	edge  *lir.Edge
}

// deaths reports false if an edge leaves one container in two live variables.
func (r *recycler) deaths(v lir.Value) (found []death, unique bool) {
	live := r.liveAtStarts(v)
	for _, b := range r.Blocks {
		var last *lir.Instr
		for i := range b.Instrs {
			if in := &b.Instrs[i]; in.Dst == v || slices.Contains(in.Args, v) {
				last = in
			}
		}
		if last == nil && !live[b.ID] && !slices.Contains(b.Params, v) {
			continue
		}
		var ending []death
		for i := range b.Edges {
			e, holders := &b.Edges[i], 0
			if live[e.To.ID] {
				holders++
			}
			for _, arg := range e.Args {
				if arg == v {
					holders++
				}
			}
			if holders > 1 {
				return nil, false
			} else if holders == 0 {
				ending = append(ending, death{owner: v, pos: b.End().Pos, edge: e})
			}
		}
		if len(ending) < len(b.Edges) {
			found = append(found, ending...)
		} else if last != nil {
			found = append(found, death{owner: v, pos: last.Pos, after: last})
		}
	}
	return found, true
}

// recycle makes the containers of a web come from, and go back to, the spare with a number.
func (r *recycler) recycle(w *web, number lir.Value) bool {
	if r.graph == nil {
		r.defined = r.DefBlocks()
		r.graph, r.after, r.onEdge = r.Graph(), map[*lir.Instr][]lir.Instr{}, map[*lir.Edge][]lir.Instr{}
	}
	var all []death
	for _, v := range w.owners {
		found, unique := r.deaths(v)
		if !unique {
			return false
		}
		all = append(all, found...)
	}
	container, integer := op.Type{Kinds: w.kind}, op.Type{Kinds: op.Ints}
	take := &lir.Site{Op: op.Builtin, Name: builtin.SpareArray.Name(), Types: []op.Type{integer}, Result: container, ReadOnly: true}
	if w.kind == op.Maps {
		take.Name = builtin.SpareMap.Name()
	}
	for _, in := range w.makers {
		in.Site, in.Args = take, []lir.Value{lir.IntTag, number}
	}
	// It is read-only since no instruction can reach what it changes, except under a new name.
	give := &lir.Site{Op: op.Builtin, Name: builtin.Recycle.Name(), Types: []op.Type{container, integer}, Result: op.Type{Kinds: op.Nulls}, ReadOnly: true}
	for _, d := range all {
		in := lir.Instr{Op: lir.Runtime, Site: give, Pos: d.pos, Args: []lir.Value{d.owner, r.Word(lir.KindBits(w.kind)), lir.IntTag, number}}
		if d.edge != nil {
			r.onEdge[d.edge] = append(r.onEdge[d.edge], in)
		} else {
			r.after[d.after] = append(r.after[d.after], in)
		}
	}
	return true
}

func (r *recycler) insert() {
	for _, b := range r.Blocks {
		instrs := make([]lir.Instr, 0, len(b.Instrs))
		for i := range b.Instrs {
			instrs = append(append(instrs, b.Instrs[i]), r.after[&b.Instrs[i]]...)
		}
		b.Instrs = instrs
		for i := range b.Edges {
			if added := r.onEdge[&b.Edges[i]]; added != nil {
				between := lir.NewJump(added[0].Pos, b.Edges[i])
				between.InsertBeforeEnd(added...)
				between.Cold = b.Cold || b.Edges[i].To.Cold
				b.Edges[i] = lir.Edge{To: r.Append(between)}
			}
		}
	}
	r.Tidy()
}
