package mir

import (
	"slices"

	"github.com/hkc/hkc/irdefs/op"
)

// A Protected is a function that runs only as the guarded code of a `catch` or a `cleanup`: its
// closures go to protect and nowhere else, and it only reads what they capture. Such a closure
// never outlives the protect.
type Protected struct {
	Body  *Func
	Sites []ProtectSite
}

// A ProtectSite is a protect, and the instruction that makes its closure.
type ProtectSite struct {
	Host             *Func
	Closure, Protect *op.Instr
}

// Protected returns such functions in the order of the module.
func (m *Module) Protected() (all []Protected) {
	sites, otherUses := make([][]ProtectSite, len(m.Funcs)), make([]int, len(m.Funcs))
	for _, f := range m.Funcs {
		var defs Defs
		var uses []int32
		for in := range f.Instrs() {
			if in.Op == op.Call || in.Op == op.Closure {
				otherUses[m.Signature(in.Name).Index]++
			}
			if in.Op != op.Protect || len(in.Args) != 1 {
				continue
			}
			if defs == nil {
				defs, uses = f.Defs(), f.UseCounts()
			}
			if closure := defs.By(op.Closure, in.Args[0]); closure != nil && uses[closure.Dst] == 1 {
				body := m.Signature(closure.Name).Index
				sites[body] = append(sites[body], ProtectSite{f, closure, in})
				otherUses[body]--
			}
		}
	}
	for _, c := range m.Classes() {
		for _, method := range slices.Concat(c.Methods, c.Getters) {
			otherUses[m.Signature(method.Func).Index]++
		}
	}
	for i, f := range m.Funcs {
		if sites[i] != nil && otherUses[i] == 0 && len(f.Params) == 1 && onlyReadsCaptures(f, sites[i]) {
			all = append(all, Protected{f, sites[i]})
		}
	}
	return all
}

func onlyReadsCaptures(f *Func, sites []ProtectSite) bool {
	count, uses := len(sites[0].Closure.Args), f.UseCounts()[f.Params[0]]
	for in := range f.Instrs() {
		if in.Op == op.Captured && in.Args[0] == f.Params[0] && int(in.Int) < count {
			uses--
		}
	}
	return uses == 0 && !slices.ContainsFunc(sites, func(s ProtectSite) bool { return len(s.Closure.Args) != count })
}

// Captures reports whether an instruction of the body reads a value that its closure has captured.
func (p Protected) Captures(in *op.Instr) bool {
	return in.Op == op.Captured && in.Args[0] == p.Body.Params[0]
}
