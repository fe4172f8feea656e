package mir

import (
	"slices"
	"strconv"

	"github.com/hkc/hkc/irdefs/op"
)

// EarlyStores returns, by global, the instruction of the entry function that sets it
// before anything can read it, or nil. The null with which such a global starts is
// never seen.
func (m *Module) EarlyStores() []*op.Instr {
	entry, stores := m.Lookup(m.Entry), make([]*op.Instr, len(m.Globals()))
	left := 0
	for in := range entry.Instrs() {
		if in.Op == op.SetGlobal {
			left++
		}
	}
	r := readers{m: m, read: make([]bool, len(stores)), visited: make([]bool, len(m.Funcs))}
	furthest := 0 // a block runs before all later ones unless an edge leads past it
	for _, b := range entry.Blocks {
		for i := 0; i < len(b.Instrs) && left > 0; i++ {
			in := &b.Instrs[i]
			if r.run(entry, in); in.Op != op.SetGlobal {
				continue
			}
			left--
			if g, _ := m.Global(in.Name); furthest <= b.ID && !r.read[g] && stores[g] == nil {
				stores[g] = in
			}
		}
		for _, e := range b.Edges() {
			furthest = max(furthest, e.To.ID)
		}
	}
	return stores
}

// readers finds the globals that some instructions may read, with all that they call.
type readers struct {
	m             *Module
	read, visited []bool // by global, and by function
	work          []*Func
	dynamic       bool // whether every method has been visited
}

func (r *readers) run(f *Func, in *op.Instr) {
	r.visit(f, in)
	for ; len(r.work) > 0; r.work = r.work[1:] {
		for in := range r.work[0].Instrs() {
			r.visit(r.work[0], in)
		}
	}
}

func (r *readers) visit(f *Func, in *op.Instr) {
	switch {
	case in.Op == op.GetGlobal:
		g, _ := r.m.Global(in.Name)
		r.read[g] = true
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
