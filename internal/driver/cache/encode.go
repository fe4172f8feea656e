package cache

import (
	"encoding/binary"
	"maps"
	"slices"

	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
)

// An encoder writes an entry as a run of varints, with each string spelled out once. The text
// form of mir would not do: it has no source positions, and is slow to parse.
//
// The format has no version, since an entry is read only by the executable that wrote it.
type encoder struct {
	data    []byte
	strings map[string]int
	lowest  source.Pos // the last inlined position in use
}

func encode(key Key, facts []fact, p Program) []byte {
	size := 0
	for _, f := range facts {
		size += len(f.answer)
	}
	e := &encoder{data: append(make([]byte, 0, 2*size), key[:]...), strings: make(map[string]int, 1024)}
	each(e, facts, func(f fact) { e.int(int(f.question)).string(f.name).string(f.answer) })
	each(e, slices.Sorted(maps.Keys(p.Env)), func(name string) { e.string(name).string(p.Env[name]) })
	e.module(p.Module)
	return e.data
}

func (e *encoder) int(n int) *encoder { return e.int64(int64(n)) }

func (e *encoder) int64(n int64) *encoder {
	e.data = binary.AppendVarint(e.data, n)
	return e
}

func (e *encoder) bool(b bool) *encoder {
	if b {
		return e.int(1)
	}
	return e.int(0)
}

// string writes the number of a string that has occurred, or else minus its length and its bytes.
func (e *encoder) string(s string) *encoder {
	if s == "" {
		return e.int(0)
	}
	if number, ok := e.strings[s]; ok {
		return e.int(number)
	}
	e.strings[s] = len(e.strings) + 1
	e.int(-len(s))
	e.data = append(e.data, s...)
	return e
}

func (e *encoder) pos(p source.Pos) *encoder {
	e.lowest = min(e.lowest, p)
	return e.int(int(p))
}

func each[T any](e *encoder, list []T, write func(T)) {
	e.int(len(list))
	for _, item := range list {
		write(item)
	}
}

func (e *encoder) module(m *mir.Module) {
	name := func(s string) { e.string(s) }
	method := func(m op.Method) { e.string(m.Name).string(m.Func) }
	each(e, m.Files.Files(), func(f *source.File) { e.string(f.Name).string(f.Text) })
	e.string(m.Entry)
	each(e, m.Globals(), name)
	each(e, m.Classes(), func(c *op.Class) {
		e.string(c.Name).bool(c.Variant)
		each(e, c.Slots, func(s op.Slot) { e.string(s.Name).bool(s.Public).bool(s.Weak) })
		each(e, c.Methods, method)
		each(e, c.Getters, method)
		each(e, c.Ancestors, name)
	})
	each(e, m.Funcs, e.function)

	e.int(int(-e.lowest))
	for p := source.Pos(-1); p >= e.lowest; p-- { // each refers only to those before it
		in, _ := m.Files.Inlined(p)
		e.int(int(in.Pos)).string(in.Func).bool(in.Hidden).int(int(in.Call))
	}
}

func (e *encoder) function(f *mir.Func) {
	e.string(f.Name).pos(f.Pos).bool(f.Hidden).int(int(f.Hint)).int(f.NumVars())
	for v := op.Value(1); int(v) < f.NumVars(); v++ {
		t := f.TypeOf(v)
		e.string(f.VarName(v)).int(int(t.Kinds)).int(int(t.Class))
	}
	value := func(v op.Value) {
		if !v.IsConst() {
			e.int(int(v))
			return
		}
		c := f.Const(v)
		e.int(-int(c.Kind)).int64(c.Int).string(c.Text)
	}
	each(e, f.Params, value)
	each(e, f.Blocks, func(b *mir.Block) {
		each(e, b.Phis, value)
		each(e, b.Instrs, func(in op.Instr) {
			e.int(int(in.Op)).int(int(in.Dst)).pos(in.Pos).int(int(in.Int)).string(in.Name)
			each(e, in.Args, value)
		})
		e.int(int(b.Kind)).pos(b.Pos)
		value(b.Arg)
		for _, edge := range b.Edges() {
			e.int(edge.To.ID)
			each(e, edge.Args, value)
		}
	})
}
