package jit

import (
	"unsafe"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/lir"
)

// A bridge is the frame of a call from Go. It holds the arguments that no register does.
type bridge struct {
	values, refs int   // of the stack
	caller       int64 // the site at which generated code had stopped before
}

// bridgesPerStack is how many nested calls from Go may share one of Go's stacks.
const bridgesPerStack = 1 << 10

// Call runs a function to its end, while so many calls of another engine are in progress.
// Meanwhile the runtime calls back into this machine.
func (m *Machine) Call(index, calls int, args []rt.Value) rt.Value {
	other := m.rt.Engine
	defer func() { m.rt.Engine = other }()
	m.rt.Engine, m.elsewhere = m.engine, calls
	return m.call(index, args)
}

// call runs a function for Go code.
func (m *Machine) call(index int, args []rt.Value) rt.Value {
	if len(m.bridges)%bridgesPerStack == bridgesPerStack-1 {
		return rt.OnNewStack(func() rt.Value { return m.callHere(index, args) })
	}
	return m.callHere(index, args)
}

func (m *Machine) signature(index int) *lir.Signature {
	if m.Has(index) {
		return m.functions.Get(index).lowered.Signature()
	}
	return &m.linkage.Signatures[index]
}

func (m *Machine) callHere(index int, args []rt.Value) rt.Value {
	signature := m.signature(index)
	returnsRef, returnsPayload := lir.Halves(signature.Returns())
	m.reserve(len(args) + 2)
	used, returnedRef := len(m.stack)-m.top(), m.ReturnsRef
	m.pass(index, signature, args)
	if m.ReturnsRef = 0; returnsRef == lir.Ref {
		m.ReturnsRef = 1
	}
	err := m.resume()
	for err != nil && m.unwind(err) {
		err = m.resume()
	}

	m.Site, m.bridges, m.ReturnsRef = m.bridges[len(m.bridges)-1].caller, m.bridges[:len(m.bridges)-1], returnedRef
	if m.setTop(len(m.stack) - used); err != nil {
		panic(err)
	}
	ref, payload := m.decided(signature.Returns())
	if at := m.target.Result(lir.Ref).Index(); returnsRef == lir.Ref {
		ref, m.Refs[at] = m.Refs[at], nil
	}
	if returnsPayload != lir.NoClass {
		payload = int64(m.Words[m.target.Result(returnsPayload).Index()])
	}
	return rt.FromHalves(ref, payload)
}

// pass puts a bridge on the stack, and the arguments where the calling convention wants
// them. Generated code will go on at the stub that calls the function.
func (m *Machine) pass(index int, signature *lir.Signature, args []rt.Value) {
	convention := m.target.Convention(lir.Out)
	var overflow []func(out stack)
	put := func(class lir.Class, ref unsafe.Pointer, word uintptr) {
		switch at := convention.Next(class); {
		case at.IsRegister():
			if m.Words[at.Index()] = word; class == lir.Ref {
				m.Refs[at.Index()] = ref // the stub reads the number, and this keeps the object alive
			}
		case class == lir.Ref:
			overflow = append(overflow, func(out stack) { out[at.Index()/2].ref = ref })
		default:
			overflow = append(overflow, func(out stack) { out[at.Index()/2].word = word })
		}
	}
	for i := range signature.Func.Params {
		ref, payload := args[i].Halves()
		refClass, payloadClass := lir.Halves(signature.Param(i))
		if refClass != lir.NoClass {
			put(refClass, ref, uintptr(ref))
		}
		if payloadClass != lir.NoClass {
			put(payloadClass, nil, uintptr(payload))
		}
	}
	values, refs := convention.Overflow()
	top := m.top() - values - 1
	for _, write := range overflow {
		write(m.stack[top+1:])
	}
	m.bridges = append(m.bridges, bridge{values + 1, refs, m.Site})
	m.stack[top].word, m.Words[m.target.Callee] = m.stubsAt+uintptr(m.stubs.Start), uintptr(index)
	m.setTop(top)
}

// resume runs generated code until the newest call from Go returns, or an error is raised.
func (m *Machine) resume() (err *rt.Error) {
	defer func() {
		if panicked := recover(); panicked != nil {
			err = rt.Recovered(panicked)
		}
	}()
	run(m)
	err, m.raised = m.raised, nil
	return err
}
