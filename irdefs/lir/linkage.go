package lir

import (
	"math/bits"
	"sync"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/op"
)

// A Linkage is what one function needs to know of the whole program. It never
// changes, so functions may be lowered at any time and at once.
type Linkage struct {
	*op.Decls
	Signatures []Signature // by the index of the function

	// Open says, by class ID less one, whether an instance has one more slot, for
	// the fields that its class doesn't declare.
	Open []bool

	// Scalar says, by class ID less one, whether objects have the shape [Scalars]. It may be nil.
	Scalar []bool

	// Borrows, if not nil, reports whether a function is done with an array or a map in one of
	// its parameters when it returns, and has left no reference to it anywhere.
	Borrows func(callee *Signature, param int) bool

	members func() map[string][]*op.Class
}

// NewLinkage returns the linkage of a program.
func NewLinkage(decls *op.Decls, signatures []Signature, open []bool) *Linkage {
	l := &Linkage{Decls: decls, Signatures: signatures, Open: open}
	l.members = sync.OnceValue(l.indexMembers)
	return l
}

// A Signature says how a function is called. Each argument, and the result, is
// passed as the halves that its type leaves open.
type Signature struct {
	Func   *op.Func
	Result op.Type // what is proven of the result

	// Boxed says that both halves of everything are passed, so that callers need
	// not know the function. It holds for methods, closures and the entry.
	Boxed bool
}

// Param returns the type as which argument i is passed.
func (s *Signature) Param(i int) op.Type {
	if s.Boxed {
		return op.Any()
	}
	return s.Func.TypeOf(s.Func.Params[i])
}

// Returns returns the type as which the result is passed.
func (s *Signature) Returns() op.Type {
	if s.Boxed {
		return op.Any()
	}
	return s.Result
}

// AppendParams appends the class of each half that a call passes.
func (s *Signature) AppendParams(classes []Class) []Class {
	for i := range s.Func.Params {
		classes = appendHalves(classes, s.Param(i))
	}
	return classes
}

func appendHalves(classes []Class, t op.Type) []Class {
	ref, payload := Halves(t)
	if ref != NoClass {
		classes = append(classes, ref)
	}
	if payload != NoClass {
		classes = append(classes, payload)
	}
	return classes
}

// Callee returns the signature of the function that a call or a protect runs, or
// nil if that is known only when the program runs.
func (f *Func) Callee(in *Instr) *Signature {
	if c := f.Const(in.Args[0]); c.Kind == FuncConst {
		return &f.Module.Signatures[c.Int]
	}
	return nil
}

// Slots returns how many values an instance or an enum value of a class takes.
func (l *Linkage) Slots(c *op.Class) int {
	if l.Open[c.ID-1] {
		return len(c.Slots) + 1
	}
	return max(len(c.Slots), 1)
}

// ShapeOf returns the shape of the instances or the enum values of a class.
func (l *Linkage) ShapeOf(c *op.Class) Shape {
	if l.Scalar != nil && l.Scalar[c.ID-1] {
		return Scalars
	}
	return Values
}

// ClassesWith returns the classes that declare a field, a property or a method of
// the name, and those whose ancestors may, in the order of their IDs.
func (l *Linkage) ClassesWith(member string) []*op.Class {
	members := l.members()
	if len(members[""]) == 0 {
		return members[member]
	}
	return l.Classes()
}

// indexMembers lists the classes that have ancestors under the empty name.
func (l *Linkage) indexMembers() map[string][]*op.Class {
	members := map[string][]*op.Class{}
	for _, c := range l.Classes() {
		add := func(name string) {
			if list := members[name]; len(list) == 0 || list[len(list)-1] != c {
				members[name] = append(list, c)
			}
		}
		for _, s := range c.Slots {
			add(s.Name)
		}
		for _, m := range c.Methods {
			add(m.Name)
		}
		for _, m := range c.Getters {
			add(m.Name)
		}
		if len(c.Ancestors) > 0 {
			add("")
		}
	}
	return members
}

func kindOf(kind op.Kinds) rt.Kind { return rt.Kind(bits.TrailingZeros16(uint16(kind))) }
