package optimise

import (
	"slices"
	"strconv"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/registry"
)

// LendCells keeps a variable that guarded code assigns in a global while that code runs, so
// that its cell no longer escapes, and scalar-replace removes it. This is shallow binding: the
// host puts the global's old value back afterwards, which is sure to happen because a protect
// returns even on an error. Recursion therefore finds each call's own value.
//
//	                                          %5 = getcell %n.1
//	                                          %6 = getglobal @f$<protected>.<cell0>
//	%2 = closure @f$<protected> %n.1          setglobal @f$<protected>.<cell0> %5
//	%3 = protect %2                     =>    %3 = protect %2
//	                                          %7 = getglobal @f$<protected>.<cell0>
//	                                          setglobal @f$<protected>.<cell0> %6
//	                                          setcell %n.1, %7
var LendCells = &registry.Pass{
	Name: "lend-cells",
	Doc:  "keep the variables that guarded code assigns in globals while it runs, in place of cells",
	From: mir.IR,
	To:   mir.IR,
	Run:  registry.Module(lendCells).On(op.Protect),
}

// A loan is a cell that a host makes, or one place in the closures of a protected function.
type loan struct {
	linked  []*loan // by a closure that puts the one in the other
	escapes bool
	content op.Type
	global  string // for a place, if it is lent
}

type lender struct {
	loans  []*loan
	byVar  map[*mir.Func]map[op.Value]*loan
	places map[string][]*loan // by protected function
}

func lendCells(c *registry.Context, m *mir.Module) bool {
	protected := m.Protected()
	l := &lender{byVar: map[*mir.Func]map[op.Value]*loan{}, places: map[string][]*loan{}}
	for _, p := range protected {
		l.addPlaces(p)
	}
	for _, f := range m.Funcs {
		if l.byVar[f] != nil {
			l.addUses(f)
		}
	}
	for _, cell := range l.loans {
		cell.spread()
	}
	changed := false
	for _, p := range protected {
		for i, place := range l.places[p.Body.Name] {
			if !place.escapes {
				c.Remarkf(p.Body.Pos, "a variable that this guarded code assigns needs no cell")
				place.global, changed = m.NewGlobal(p.Body.Name+".<cell"+strconv.Itoa(i)+">", filler(place.content.Kinds)), true
			}
		}
	}
	if !changed {
		return false
	}
	touched := []irdefs.Func{m.Lookup(m.Entry)}
	for _, f := range m.Funcs {
		if l.byVar[f] != nil {
			l.rewrite(f)
			touched = append(touched, f)
		}
	}
	c.ChangedOnly(touched...)
	return true
}

func (l *lender) newLoan() *loan {
	l.loans = append(l.loans, &loan{})
	return l.loans[len(l.loans)-1]
}

func (l *lender) addPlaces(p mir.Protected) {
	concern := func(f *mir.Func) {
		if l.byVar[f] == nil {
			l.byVar[f] = map[op.Value]*loan{}
		}
	}
	for _, s := range p.Sites {
		concern(s.Host)
	}
	concern(p.Body)
	for range p.Sites[0].Closure.Args {
		l.places[p.Body.Name] = append(l.places[p.Body.Name], l.newLoan())
	}
	for in := range p.Body.Instrs() {
		if p.Captures(in) && in.Dst != op.None {
			l.byVar[p.Body][in.Dst] = l.places[p.Body.Name][in.Int]
		}
	}
}

// addUses links the loans of a function, and marks those that are used as anything but a variable.
func (l *lender) addUses(f *mir.Func) {
	byVar, uses := l.byVar[f], f.UseCounts()
	for in := range f.Instrs() {
		switch in.Op {
		case op.NewCell:
			byVar[in.Dst] = l.newLoan()
			byVar[in.Dst].content = f.TypeOf(in.Args[0])
		case op.GetCell, op.SetCell:
			if cell := byVar[in.Args[0]]; cell != nil {
				if uses[in.Args[0]]--; in.Op == op.SetCell {
					cell.content = cell.content.Union(f.TypeOf(in.Args[1]))
				}
			}
		case op.Closure:
			for i, place := range l.places[in.Name] {
				cell := byVar[in.Args[i]]
				if cell == nil || slices.ContainsFunc(in.Args[:i], func(v op.Value) bool { return byVar[v] == cell }) {
					place.escapes = true
					continue
				}
				uses[in.Args[i]]--
				cell.linked, place.linked = append(cell.linked, place), append(place.linked, cell)
			}
		}
	}
	for v, cell := range byVar {
		cell.escapes = cell.escapes || uses[v] > 0
	}
}

// spread makes what is known of a loan true of all that are linked to it.
func (cell *loan) spread() {
	for _, other := range cell.linked {
		if cell.escapes && !other.escapes || !cell.content.Within(other.content) {
			other.escapes, other.content = other.escapes || cell.escapes, other.content.Union(cell.content)
			other.spread()
		}
	}
}

func (l *lender) rewrite(f *mir.Func) {
	closures := map[op.Value]op.Instr{}
	for _, b := range f.Blocks {
		w := loanWriter{f: f, byVar: l.byVar[f]}
		for _, in := range b.Instrs {
			w.pos = in.Pos
			if in.Op == op.Protect {
				closure := closures[in.Args[0]]
				w.protect(in, closure.Args, l.places[closure.Name])
				continue
			}
			if in.Op == op.Closure {
				closures[in.Dst] = in
				in.Args = slices.Clone(in.Args)
				for i, place := range l.places[in.Name] {
					if !place.escapes {
						in.Args[i] = op.Null
					}
				}
			}
			w.emit(in)
		}
		b.Instrs = w.instrs
	}
}

// A loanWriter writes the instructions of one block.
type loanWriter struct {
	f      *mir.Func
	byVar  map[op.Value]*loan
	instrs []op.Instr
	pos    source.Pos
}

// emit adds an instruction, in which a cell that is lent to this function has become its global.
func (w *loanWriter) emit(in op.Instr) {
	if cell := w.byVar[in.Dst]; in.Op == op.Captured && cell != nil && cell.global != "" {
		return
	}
	if in.Op == op.GetCell || in.Op == op.SetCell {
		if cell := w.byVar[in.Args[0]]; cell != nil && cell.global != "" {
			if in.Op, in.Name, in.Args = op.GetGlobal, cell.global, in.Args[1:]; len(in.Args) > 0 {
				in.Op = op.SetGlobal
			}
		}
	}
	in.Pos = w.pos
	w.instrs = append(w.instrs, in)
}

func (w *loanWriter) load(in op.Instr, t op.Type) op.Value {
	in.Dst = w.f.NewVar("", t)
	w.emit(in)
	return in.Dst
}

// protect lends the cells around a protect. Each step reads all its values before it writes
// any, because in recursive code the cells are themselves kept in these globals.
func (w *loanWriter) protect(in op.Instr, cells []op.Value, places []*loan) {
	values, saved := make([]op.Value, len(places)), make([]op.Value, len(places))
	each := func(step func(i int, place *loan)) {
		for i, place := range places {
			if !place.escapes {
				step(i, place)
			}
		}
	}
	setGlobals := func(to []op.Value) {
		each(func(i int, place *loan) {
			w.emit(op.Instr{Op: op.SetGlobal, Name: place.global, Args: []op.Value{to[i]}})
		})
	}
	each(func(i int, place *loan) {
		values[i] = w.load(op.Instr{Op: op.GetCell, Args: []op.Value{cells[i]}}, place.content)
		initial := op.Type{Kinds: filler(place.content.Kinds).Kind}
		saved[i] = w.load(op.Instr{Op: op.GetGlobal, Name: place.global}, place.content.Union(initial))
	})
	setGlobals(values)
	w.emit(in)
	each(func(i int, place *loan) {
		values[i] = w.load(op.Instr{Op: op.GetGlobal, Name: place.global}, place.content)
	})
	setGlobals(saved)
	each(func(i int, _ *loan) { w.emit(op.Instr{Op: op.SetCell, Args: []op.Value{cells[i], values[i]}}) })
}
