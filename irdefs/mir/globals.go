package mir

import (
	"slices"
	"strconv"

	"github.com/hkc/hkc/irdefs/op"
)

// An EarlyStore sets a global before anything can read it.
type EarlyStore struct {
	Func  *Func // nil if there is no such store
	Instr *op.Instr

	// Reset, if not nil, stores null before that. No read sees it either.
	Reset *op.Instr
}

// EarlyStores returns, by global, the instruction that sets it before anything can read it.
// The null with which such a global starts is never seen. It looks in the entry function, and
// in the functions that the entry calls, which hold a program's top-level statements.
func (m *Module) EarlyStores() []EarlyStore {
	stores := make([]EarlyStore, len(m.Globals()))
	r := readers{m: m, read: make([]bool, len(stores)), visited: make([]bool, len(m.Funcs)), left: len(stores)}
	r.follow(m.Lookup(m.Entry), stores, true)
	return stores
}

// follow goes through a function that is sure to run.
func (r *readers) follow(f *Func, stores []EarlyStore, isEntry bool) {
	setsGlobal := func(f *Func) bool { forms := f.Forms(); return forms.Has(op.SetGlobal) }
	furthest := 0 // a block runs before all later ones unless an edge leads past it
	for _, b := range f.Blocks {
		for i := 0; i < len(b.Instrs) && r.left > 0; i++ {
			in, sure := &b.Instrs[i], furthest <= b.ID
			if isEntry && sure && in.Op == op.Call && setsGlobal(r.m.Lookup(in.Name)) {
				r.follow(r.m.Lookup(in.Name), stores, false)
				continue
			}
			if r.run(f, in); in.Op != op.SetGlobal || !sure {
				continue
			}
			switch g, _ := r.m.Global(in.Name); {
			case r.read[g]:
			case isEntry && in.Args[0] == op.Null && stores[g].Reset == nil:
				stores[g].Reset = in
			default:
				stores[g].Func, stores[g].Instr = f, in
				r.settle(g)
			}
		}
		for _, e := range b.Edges() {
			furthest = max(furthest, e.To.ID)
		}
		if b.Kind == Ret && f.TypeOf(b.Arg).Kinds != 0 { // the caller goes on without the rest
			furthest = len(f.Blocks)
		}
	}
}

// settle notes that a global is read or set, so that later stores are not early.
func (r *readers) settle(global int) {
	if !r.read[global] {
		r.read[global], r.left = true, r.left-1
	}
}

// readers finds the globals that some instructions may read, with all that they call.
type readers struct {
	m             *Module
	read, visited []bool // by global, and by function
	left          int    // how many globals are not settled
	work          []*Func
	dynamic       bool // whether every method has been visited
}

func (r *readers) run(f *Func, in *op.Instr) {
	r.visit(f, in)
	for ; len(r.work) > 0 && r.left > 0; r.work = r.work[1:] {
		for in := range r.work[0].Instrs() {
			r.visit(r.work[0], in)
		}
	}
}

func (r *readers) visit(f *Func, in *op.Instr) {
	switch {
	case in.Op == op.GetGlobal:
		g, _ := r.m.Global(in.Name)
		r.settle(g)
	case in.Op == op.Call || in.Op == op.Closure:
		r.reach(in.Name)
	case !r.dynamic && f.Effects(in)&op.Calls == op.Calls:
		r.dynamic = true
		for _, c := range r.m.Classes() {
			for _, method := range slices.Concat(c.Methods, c.Getters) {
				r.reach(method.Func)
			}
		}
	}
}

func (r *readers) reach(name string) {
	if f := r.m.Lookup(name); !r.visited[f.Index] {
		r.visited[f.Index], r.work = true, append(r.work, f)
	}
}

// NewGlobal adds a global whose name starts with stem, and returns that name. The entry
// function begins by giving it a constant, so that its type need not include null.
func (m *Module) NewGlobal(stem string, initial op.Const) string {
	name := stem
	if _, taken := m.Global(name); taken {
		name += "#" + strconv.Itoa(len(m.Globals()))
	}
	m.AddGlobal(name)
	if entry := m.Lookup(m.Entry); initial.Kind != op.Nulls {
		set := op.Instr{Op: op.SetGlobal, Name: name, Pos: entry.Pos, Args: []op.Value{entry.Intern(initial)}}
		entry.Blocks[0].Instrs = slices.Concat([]op.Instr{set}, entry.Blocks[0].Instrs)
	}
	return name
}
