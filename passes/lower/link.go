package lower

import (
	"slices"
	"sync"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
)

// Link decides how each function of a program is called, and how each object is laid out.
func Link(m *mir.Module) *lir.Linkage {
	signatures := make([]lir.Signature, len(m.Funcs))
	for i, f := range m.Funcs {
		signatures[i] = signatureOf(f)
	}
	box := func(name string) { signatures[m.Signature(name).Index].Boxed = true }
	box(m.Entry)
	for _, c := range m.Classes() {
		for _, method := range c.Methods {
			box(method.Func)
		}
		for _, getter := range c.Getters {
			box(getter.Func)
		}
	}
	for _, in := range m.Code {
		if in.Op == op.Closure {
			box(in.Name)
		}
	}
	linkage := lir.NewLinkage(m.Decls, signatures, m.OpenClasses(m.Code))
	linkage.Scalar = scalarClasses(m, linkage.Open)
	kept := sync.OnceValue(func() map[parameter]bool { return keptParameters(m) })
	linkage.Borrows = func(callee *lir.Signature, param int) bool { return !kept()[parameter{callee.Func.Index, param}] }
	return linkage
}

func signatureOf(f *mir.Func) lir.Signature {
	s := lir.Signature{Func: f.Func}
	for _, b := range f.Blocks {
		if b.Kind == mir.Ret {
			s.Result = s.Result.Union(f.TypeOf(b.Arg))
		}
	}
	return s
}

// A Part is one function of a program in mir. [MIRToLIR] takes it in place of the
// whole, so that an engine can lower a function when it first needs it.
type Part struct {
	*mir.Module
	linkage *lir.Linkage
	f       *mir.Func
}

// NewPart returns the part for a function of a module, or for one whose index is the first
// after those.
func NewPart(m *mir.Module, linkage *lir.Linkage, f *mir.Func) Part {
	if f.Index == len(linkage.Signatures) {
		extended := *linkage
		extended.Signatures = append(slices.Clip(linkage.Signatures), signatureOf(f))
		linkage = &extended
	}
	return Part{m, linkage, f}
}

// NumFuncs returns 1.
func (Part) NumFuncs() int { return 1 }

// Func returns the function.
func (p Part) Func(int) irdefs.Func { return p.f }
