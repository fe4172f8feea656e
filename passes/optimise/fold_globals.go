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
	type global struct {
		mir.EarlyStore
		value op.Const
	}
	constant, defs := map[string]*global{}, map[*mir.Func]mir.Defs{}
	for _, store := range m.EarlyStores() {
		if store.Instr == nil {
			continue
		}
		if defs[store.Func] == nil {
			defs[store.Func] = store.Func.Defs()
		}
		value := store.Func.Const(store.Instr.Args[0])
		if call := defs[store.Func].By(op.Call, store.Instr.Args[0]); call != nil {
			value = constantResult(m.Lookup(call.Name))
		}
		if value.Kind != 0 {
			constant[store.Instr.Name] = &global{store, value}
		}
	}
	if len(constant) == 0 {
		return false
	}
	for _, in := range m.Code {
		if in.Op != op.SetGlobal {
			continue
		}
		if g := constant[in.Name]; g != nil && in != g.Instr && in != g.Reset {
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
			in.BecomeCopy(f.Intern(constant[in.Name].value))
			return true
		}) {
			touched = append(touched, f)
		}
	}
	c.ChangedOnly(touched...)
	return len(touched) > 0
}

// constantResult returns what a function of one block returns, such as the initialiser of a
// global once it is folded. For a variable its Kind is 0.
func constantResult(f *mir.Func) op.Const {
	if entry := f.Blocks[0]; entry.Kind == mir.Ret {
		return f.Const(entry.Arg)
	}
	return op.Const{}
}
