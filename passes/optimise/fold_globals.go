package optimise

import (
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// FoldGlobals replaces each read of a global by its value, if the program sets it once,
// to a constant, before anything can read it.
//
//	  setglobal @BASE 10000
//	...
//	  %2 = getglobal @BASE     =>     %2 = copy 10000
var FoldGlobals = &registry.Pass{
	Name: "fold-globals",
	Doc:  "replace reads of a global that never changes by its constant",
	From: mir.IR,
	To:   mir.IR,
	Run:  registry.Module(foldGlobals).On(op.SetGlobal),
}

func foldGlobals(c *registry.Context, m *mir.Module) bool {
	entry, constant := m.Lookup(m.Entry), map[string]*op.Instr{}
	for _, store := range m.EarlyStores() {
		if store != nil && store.Args[0].IsConst() {
			constant[store.Name] = store
		}
	}
	if len(constant) == 0 {
		return false
	}
	for _, in := range m.Code {
		if in.Op == op.SetGlobal && constant[in.Name] != nil && constant[in.Name] != in {
			c.Remarkf(in.Pos, "%s is not a constant: it is set again here", in.Name)
			delete(constant, in.Name)
		}
	}
	var touched []irdefs.Func
	for _, f := range m.Funcs {
		if f.Rewrite(func(_ *mir.Editor, in *op.Instr) bool {
			if in.Op != op.GetGlobal || constant[in.Name] == nil {
				return false
			}
			c.Remarkf(in.Pos, "%s is a constant", in.Name)
			in.BecomeCopy(f.Intern(entry.Const(constant[in.Name].Args[0])))
			return true
		}) {
			touched = append(touched, f)
		}
	}
	c.ChangedOnly(touched...)
	return len(touched) > 0
}
