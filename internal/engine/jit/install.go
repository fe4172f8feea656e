package jit

import (
	"unsafe"

	"github.com/hkc/hkc/internal/engine/image"
	"github.com/hkc/hkc/internal/engine/jit/encode"
	"github.com/hkc/hkc/internal/operation"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/op"
)

// A function is a function of the program as one run holds it.
type function struct {
	lowered *lir.Func // nil until it is first called
	values  int       // of the stack that a call takes

	// callers is the return addresses of the direct calls that wait for its code.
	callers []uintptr
}

func (m *Machine) function(index int) *function {
	fn := m.functions.At(index)
	if *fn == nil {
		*fn = &function{}
	}
	return *fn
}

// Has reports whether a function has its code.
func (m *Machine) Has(index int) bool {
	fn := m.functions.Get(index)
	return fn != nil && fn.lowered != nil
}

// Add installs a function that no other calls, and returns the index for [Machine.Call].
func (m *Machine) Add(lower func() (*lir.Func, error)) int {
	index := len(m.entries)
	m.entries = append(m.entries, 0)
	m.functions.Grow(len(m.entries))
	m.Entries = uintptr(unsafe.Pointer(&m.entries[0]))
	m.install(index, lower)
	return index
}

// install gives a function its code, and makes the direct calls of it and in it go straight
// to their callees.
func (m *Machine) install(index int, lower func() (*lir.Func, error)) {
	lowered, err := lower()
	if err != nil {
		m.fail(err)
	}
	fn := m.function(index)
	code := encode.Function(lowered, encode.Options{FirstSite: len(m.sites), Address: func(c lir.Const) uintptr { return uintptr(m.address(c)) }})
	fn.lowered, fn.values = lowered, code.Values
	start, err := m.code.add(code.Bytes, func(start uintptr) {
		m.entries[index] = start
		for _, c := range code.Calls {
			callee := m.function(c.Callee)
			if from := start + uintptr(c.Return); callee.lowered != nil {
				m.code.link(m.target, from, m.entries[c.Callee])
			} else {
				callee.callers = append(callee.callers, from)
			}
		}
		for _, from := range fn.callers {
			m.code.link(m.target, from, start)
		}
		fn.callers = nil
	})
	if err != nil {
		m.fail(err)
	}
	for _, s := range code.Sites {
		if s.Instr != nil && (s.Instr.Op == lir.Call || s.Instr.Op == lir.Protect) {
			m.callSites[start+uintptr(s.Return)] = int32(len(m.sites))
		}
		m.sites = append(m.sites, site{fn: fn, instr: s.Instr})
	}
}

// fail ends the run with an error that is not the program's.
func (m *Machine) fail(err error) {
	m.fault = err
	panic(&rt.Error{Message: err.Error(), Fatal: true})
}

// address returns what a constant refers to. The machine keeps that alive, and Go's heap
// does not move, so generated code may hold the address as a number.
func (m *Machine) address(c lir.Const) unsafe.Pointer {
	var v rt.Value
	switch c.Kind {
	case lir.RunConst:
		return unsafe.Pointer(&m.rt.Runtime)
	case lir.GlobalConst:
		return unsafe.Pointer(&m.globals[c.Int])
	case lir.StaticConst:
		v = m.rt.Singleton(image.ClassID(m.linkage.Classes()[c.Int-1]))
	case lir.TagConst:
		v = operation.Value(op.Const{Kind: op.Kinds(c.Int)})
	case lir.TextConst:
		// Equal constants share their bytes, so most comparisons of map keys need not read them.
		if v = m.texts[c.Text]; v.IsNull() {
			v = rt.String(c.Text)
			m.texts[c.Text] = v
		}
	}
	ref, _ := v.Halves()
	return ref
}

// decided returns the halves that all values of a type share.
func (m *Machine) decided(t op.Type) (ref unsafe.Pointer, payload int64) {
	f := lir.Func{Module: &lir.Module{Linkage: m.linkage}}
	p := f.Decided(t)
	return m.address(f.Const(p.Ref)), f.Const(p.Payload).Int
}
