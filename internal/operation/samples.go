package operation

import (
	"math"
	"runtime"
	"sync"

	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/op"
)

// The classes of the samples.
const (
	plainClass = iota
	loudClass  // its toString fails, so that a call of it shows
	variantClass
)

// A SampleObject is a value that no constant can hold, to try an operation on.
type SampleObject struct {
	Kind builtin.Kind
	Text string // for messages

	build func(*library.Runtime) rt.Value
}

// SampleObjects has two or more objects of each kind, among them those on which
// equality and display text are irregular.
var SampleObjects = [...]SampleObject{
	{builtin.KindArray, "[]", func(*library.Runtime) rt.Value { return rt.NewArray().Value() }},
	{builtin.KindArray, "[1]", func(*library.Runtime) rt.Value { return rt.NewArray(rt.Int(1)).Value() }},
	{builtin.KindMap, "a map", func(*library.Runtime) rt.Value { return rt.NewMap().Value() }},
	{builtin.KindMap, "another map", func(*library.Runtime) rt.Value { return rt.NewMap().Value() }},
	{builtin.KindInstance, "an instance", func(r *library.Runtime) rt.Value { return r.New(plainClass) }},
	{builtin.KindInstance, "an instance whose toString fails", func(r *library.Runtime) rt.Value { return r.New(loudClass) }},
	{builtin.KindInstance, "another whose toString fails", func(r *library.Runtime) rt.Value { return r.NewWith(loudClass, rt.Int(2)) }},
	{builtin.KindVariant, "E::V(1)", func(r *library.Runtime) rt.Value { return r.NewWith(variantClass, rt.Int(1)) }},
	{builtin.KindVariant, "E::V(1.0)", func(r *library.Runtime) rt.Value { return r.NewWith(variantClass, rt.Float(1)) }},
	{builtin.KindVariant, "E::V(NaN)", func(r *library.Runtime) rt.Value { return r.NewWith(variantClass, rt.Float(math.NaN())) }},
	{builtin.KindFunc, "a function", func(*library.Runtime) rt.Value { return rt.NewClosure(0, 0, rt.Int(1)) }},
	{builtin.KindFunc, "another function", func(*library.Runtime) rt.Value { return rt.NewClosure(0, 1, rt.Int(2)) }},
	{builtin.KindOther, "a future", func(r *library.Runtime) rt.Value { return call(r, "future", rt.Int(1)) }},
	{builtin.KindOther, "a live weak reference", func(r *library.Runtime) rt.Value { return call(r, "weak", r.Singleton(plainClass)) }},
	{builtin.KindOther, "a dead weak reference", deadReference},
	{builtin.KindCell, "a cell", func(*library.Runtime) rt.Value { return rt.NewCell(rt.Int(1)) }},
	{builtin.KindCell, "another cell", func(*library.Runtime) rt.Value { return rt.NewCell(rt.Int(2)) }},
}

func call(r *library.Runtime, name string, args ...rt.Value) rt.Value {
	return Apply(r, &op.Instr{Op: op.Builtin, Name: name}, args)
}

func deadReference(r *library.Runtime) rt.Value {
	w := call(r, "weak", r.New(plainClass))
	for !rt.EqualsNull(w) {
		runtime.GC()
	}
	return w
}

// Samples holds the value of each of [SampleObjects].
type Samples struct {
	Values []rt.Value

	r     *library.Runtime
	inUse sync.Mutex
}

// NewSamples builds the sample objects, which takes a garbage collection.
func NewSamples() *Samples {
	slots := []rt.Slot{{Name: "x", Public: true}}
	s := &Samples{r: library.New(library.Config{Classes: []rt.Class{
		plainClass:   {Name: "Plain", Slots: slots},
		loudClass:    {Name: "Loud", Slots: slots, Methods: []rt.Method{{Name: "toString"}}},
		variantClass: {Name: "E::V", Enum: "E", Slots: slots},
	}})}
	s.r.Engine = func(_ int, args []rt.Value) rt.Value { panic(rt.Errorf("toString %d ran", args[0].Slot(0).Int())) }
	for _, object := range SampleObjects {
		s.Values = append(s.Values, object.build(s.r))
	}
	return s
}

// Try is like the function [Try], for operands that may be among the samples.
func (s *Samples) Try(in *op.Instr, args []rt.Value) (rt.Value, *rt.Error) {
	s.inUse.Lock()
	defer s.inUse.Unlock()
	return rt.Try(func() rt.Value { return Apply(s.r, in, args) })
}
