package escape

import (
	"cmp"
	"slices"

	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
)

// hasParts reports whether the objects of a type all keep their parts alike.
func hasParts(t op.Type) bool {
	switch t.Kinds &^ op.Nulls {
	case op.Variants, op.Arrays, op.Funcs:
		return true
	case op.Instances:
		return t.Class != 0
	}
	return false
}

func makes(in *op.Instr) bool {
	return in.Op == op.Alloc || in.Op == op.Variant || in.Op == op.Closure || in.Op == op.Builtin && in.Name == builtin.ArrayLiteral.Name()
}

// PartRead returns the part of its first operand that an instruction reads, if it does
// nothing else with the object.
func PartRead(f *mir.Func, in *op.Instr) (part int, ok bool) {
	switch in.Op {
	case op.GetSlot, op.Payload, op.Captured:
		part = int(in.Int) + 1
		return part, part > Tag && part < len(Parts[bool]{})
	case op.Eq, op.Ne:
		return Tag, in.Args[1] == op.Null
	case op.NonNull:
		return Tag, true
	case op.Is:
		return Tag, f.TypeOf(in.Args[0]).May(op.Classed) && f.Decls.TestedClass(in.Name) != nil
	case op.Builtin:
		if len(in.Args) == 0 || f.TypeOf(in.Args[0]).Kinds != op.Arrays {
			break
		}
		if in.Name == builtin.ArrayGet.Name() {
			i, known := f.IntOf(in.Args[1])
			return int(i) + 1, known && i >= 0 && i < int64(len(Parts[bool]{})-1)
		}
		return Tag, in.Name == builtin.ArrayLength.Name()
	}
	return 0, false
}

func (a *Analysis) addHolders() {
	var hot func(*mir.Func, *mir.Block) bool
	for _, f := range a.m.Funcs {
		var result op.Type
		for _, v := range f.Params {
			a.add(f, v, f.TypeOf(v))
		}
		for _, b := range f.Blocks {
			for _, v := range b.Phis {
				a.add(f, v, f.TypeOf(v))
			}
			for i := range b.Instrs {
				in := &b.Instrs[i]
				if in.Dst == op.None {
					continue
				}
				switch h := a.add(f, in.Dst, f.TypeOf(in.Dst)); {
				case h == nil:
				case makes(in):
					if h.Made, h.block = in, b.ID; hot == nil {
						hot = a.m.HotBlocks()
					}
					if hot(f, b) {
						a.Made = append(a.Made, h)
					}
				default:
					h.pinned = in.Op != op.Copy && in.Op != op.NonNull && in.Op != op.Call
				}
			}
			if b.Kind == mir.Ret {
				result = result.Union(f.TypeOf(b.Arg))
			}
		}
		a.add(f, op.None, result)
	}
}

func (a *Analysis) add(f *mir.Func, v op.Value, t op.Type) *Holder {
	if !hasParts(t) {
		return nil
	}
	if a.holders[f.Index] == nil {
		a.holders[f.Index] = make([]*Holder, f.NumVars())
	}
	h := &Holder{Func: f, Var: v}
	a.holders[f.Index][v], a.all = h, append(a.all, h)
	return h
}

func (a *Analysis) addUses() {
	a.keepSignature(a.m.Entry)
	for _, c := range a.m.Classes() {
		for _, method := range slices.Concat(c.Methods, c.Getters) {
			a.keepSignature(method.Func)
		}
	}
	for _, f := range a.m.Funcs {
		w, heads := walker{Analysis: a, f: f}, make([]bool, len(f.Blocks))
		for _, b := range f.Blocks {
			for _, e := range b.Edges() {
				heads[e.To.ID] = heads[e.To.ID] || e.To.ID <= b.ID
			}
		}
		for _, b := range f.Blocks {
			if heads[b.ID] {
				w.lastHead = b.ID
			}
			w.block(b)
		}
	}
}

// keepSignature notes that a function has callers that the analysis cannot see.
func (a *Analysis) keepSignature(name string) {
	f := a.m.Lookup(name)
	a.Of(f, op.None).pin()
	for _, v := range f.Params {
		if h := a.Of(f, v); h != nil {
			h.pinned, h.shared = true, true
		}
	}
}

// pin notes that the object in h, if there is such a holder, may come from or go anywhere.
func (h *Holder) pin() {
	if h != nil {
		h.pinned, h.published = true, true
	}
}

// A walker reads the blocks of a function in order.
type walker struct {
	*Analysis
	f        *mir.Func
	lastHead int // the latest block that an edge leads back to
}

func (w *walker) block(b *mir.Block) {
	for i := range b.Instrs {
		w.instr(&b.Instrs[i])
	}
	if b.Kind == mir.Ret {
		w.pass(b.Arg, w.Of(w.f, op.None))
	}
	for _, e := range b.Edges() {
		for i, phi := range e.To.Phis {
			w.pass(e.Args[i], w.Of(w.f, phi))
		}
	}
}

func (w *walker) instr(in *op.Instr) {
	pinned := in.Args
	if part, ok := PartRead(w.f, in); ok {
		if h := w.Of(w.f, in.Args[0]); h != nil {
			h.Reads[part] |= w.expected(in, part)
		}
		pinned = in.Args[1:]
	}
	switch in.Op {
	case op.Copy, op.NonNull:
		if in.Dst != op.None {
			w.pass(in.Args[0], w.Of(w.f, in.Dst))
		}
		return
	case op.Call:
		w.call(in)
		return
	case op.Closure:
		w.keepSignature(in.Name)
	case op.SetField:
		if t := w.f.TypeOf(in.Args[0]); t.May(op.Instances) {
			w.mutable[field{t.Class, in.Name}] = true
		}
	case op.SetSlot:
		if set, h := (field{w.f.TypeOf(in.Args[0]).Class, in.Name}), w.Of(w.f, in.Args[0]); !w.isUnseen(h) {
			w.mutable[set] = true
		} else if pinned = in.Args[1:]; h.Made == nil {
			h.sets, h.pinned = append(h.sets, set), true
		}
	}
	for _, v := range pinned {
		w.Of(w.f, v).pin()
	}
}

func (w *walker) expected(read *op.Instr, part int) op.Kinds {
	if part == Tag || read.Dst == op.None {
		return op.Nulls
	}
	return cmp.Or(w.f.TypeOf(read.Dst).Kinds, op.Nulls)
}

// isUnseen reports whether h holds a box that is still under construction: it is new or the
// first parameter, and on no path to here has it been given another name. For a parameter,
// that counts only if it turns out not to be shared.
func (w *walker) isUnseen(h *Holder) bool {
	return h != nil && !h.published && w.lastHead <= h.block && (h.Made != nil || len(w.f.Params) > 0 && w.f.Params[0] == h.Var)
}

func (w *walker) call(in *op.Instr) {
	callee := w.m.Lookup(in.Name)
	for i, v := range slices.Backward(in.Args) { // so that the others have published the first
		source, param := w.Of(w.f, v), w.Of(callee, callee.Params[i])
		if param != nil && (!w.isUnseen(source) || source.Made == nil) {
			param.shared = true
		}
		w.pass(v, param)
	}
	if in.Dst != op.None {
		flow(w.Of(callee, op.None), w.Of(w.f, in.Dst))
	}
}

// pass lets an operand flow to a holder, or with nil to somewhere else.
func (w *walker) pass(v op.Value, to *Holder) {
	source := w.Of(w.f, v)
	if source != nil {
		source.published = true
	}
	if !w.f.TypeOf(v).Only(op.Nulls) {
		flow(source, to)
	}
}

func flow(from, to *Holder) {
	if from != nil && to != nil {
		from.to, to.from = append(from.to, to), append(to.from, from)
	} else if h := cmp.Or(from, to); h != nil {
		h.pinned = true
	}
}
