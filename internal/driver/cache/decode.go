package cache

import (
	"bytes"
	"encoding/binary"
	"unsafe"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
)

// A decoder reads what an [encoder] wrote. It need not expect damage, which the checksum finds.
type decoder struct {
	data    []byte
	strings []string
	values  []op.Value // unused space, from which the lists of values are cut
}

// decode returns the program of an entry, if the entry is for the key and its facts hold. The
// program's strings are parts of data, which must not change afterwards.
func decode(data []byte, key Key) (p Program, ok bool) {
	if data, ok = bytes.CutPrefix(data, key[:]); !ok {
		return p, false
	}
	d := &decoder{data: data, strings: []string{""}}
	if !allHold(list(d, func() fact { return fact{question(d.int()), d.string(), d.string()} })) {
		return p, false
	}
	p.Env = map[string]string{}
	for range d.int() {
		name := d.string()
		p.Env[name] = d.string()
	}
	p.Module = d.module()
	return p, true
}

func (d *decoder) int64() int64 {
	n, size := binary.Varint(d.data)
	d.data = d.data[size:]
	return n
}

func (d *decoder) int() int        { return int(d.int64()) }
func (d *decoder) bool() bool      { return d.int() != 0 }
func (d *decoder) pos() source.Pos { return source.Pos(d.int()) }

func (d *decoder) string() string {
	n := d.int()
	if n >= 0 {
		return d.strings[n]
	}
	s := unsafe.String(&d.data[0], len(d.data[:-n]))
	d.data, d.strings = d.data[-n:], append(d.strings, s)
	return s
}

func list[T any](d *decoder, read func() T) []T {
	items := make([]T, d.int())
	for i := range items {
		items[i] = read()
	}
	return items
}

func (d *decoder) module() *mir.Module {
	files := &source.Set{}
	for range d.int() {
		files.Add(d.string(), d.string())
	}
	decls := op.NewDecls(files)
	decls.Entry = d.string()
	for range d.int() {
		decls.AddGlobal(d.string())
	}
	slot := func() op.Slot { return op.Slot{Name: d.string(), Public: d.bool(), Weak: d.bool()} }
	method := func() op.Method { return op.Method{Name: d.string(), Func: d.string()} }
	for range d.int() {
		decls.AddClass(&op.Class{
			Name: d.string(), Variant: d.bool(), Slots: list(d, slot),
			Methods: list(d, method), Getters: list(d, method), Ancestors: list(d, d.string),
		})
	}
	funcs := list(d, d.function)
	for range d.int() {
		files.Inline(source.Inlined{Pos: d.pos(), Func: d.string(), Hidden: d.bool(), Call: d.pos()})
	}
	return &mir.Module{Module: op.NewModule(decls, funcs)}
}

func (d *decoder) function() *mir.Func {
	f := &op.Func{Name: d.string(), Pos: d.pos(), Hidden: d.bool(), Hint: op.Hint(d.int())}
	for range d.int() - 1 {
		f.NewVar(d.string(), op.Type{Kinds: op.Kinds(d.int()), Class: int32(d.int())})
	}
	f.Params = d.operands(f)
	blocks := make([]mir.Block, d.int())
	body := &mir.Func{Func: f, Blocks: make([]*mir.Block, 0, len(blocks))}
	for i := range blocks {
		b := body.Append(&blocks[i])
		b.Phis = d.operands(f)
		b.Instrs = list(d, func() op.Instr {
			return op.Instr{Op: op.Code(d.int()), Dst: op.Value(d.int()), Pos: d.pos(), Int: int32(d.int()), Name: d.string(), Args: d.operands(f)}
		})
		b.Kind, b.Pos, b.Arg = irdefs.Form(d.int()), d.pos(), d.operand(f)
		for j := range b.Edges() {
			b.Succs[j] = mir.Edge{To: &blocks[d.int()], Args: d.operands(f)}
		}
	}
	return body
}

func (d *decoder) operand(f *op.Func) op.Value {
	n := d.int()
	if n >= 0 {
		return op.Value(n)
	}
	return f.Intern(op.Const{Kind: op.Kinds(-n), Int: d.int64(), Text: d.string()})
}

func (d *decoder) operands(f *op.Func) []op.Value {
	n := d.int()
	if n > len(d.values) {
		d.values = make([]op.Value, max(n, 1024))
	}
	values := d.values[:n:n]
	d.values = d.values[n:]
	for i := range values {
		values[i] = d.operand(f)
	}
	return values
}
