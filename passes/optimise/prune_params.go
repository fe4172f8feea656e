package optimise

import (
	"slices"

	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// PruneParams removes the parameters that a function only hands on to others
// which don't read them either. Most often that is the `me` of a static box.
// A function that can be called dynamically keeps its signature.
//
//	func @Main.fib(%me.1, %n.2) {          func @Main.fib(%n.2) {
//	  %4 = call @Main.fib %me.1, %3   =>     %4 = call @Main.fib %3
var PruneParams = &registry.Pass{
	Name: "prune-params",
	Doc:  "remove unused parameters of functions that are only called directly",
	From: mir.IR,
	To:   mir.IR,
	Run:  registry.Module(pruneParams),
}

// A parameter is needed if it is read, or if one that it is handed to is.
type parameter struct {
	needed   bool
	receives []*parameter
}

func (p *parameter) need() {
	if !p.needed {
		p.needed = true
		for _, source := range p.receives {
			source.need()
		}
	}
}

func pruneParams(_ *registry.Context, m *mir.Module) (changed bool) {
	params := findNeededParams(m)
	keep := func(values []op.Value, of *op.Func) []op.Value {
		kept := values[:0]
		for i, v := range values {
			if params[of.Index][i].needed {
				kept = append(kept, v)
			}
		}
		return kept
	}
	for _, f := range m.Funcs {
		for in := range f.Instrs() {
			if in.Op == op.Call {
				in.Args = keep(in.Args, m.Signature(in.Name))
			}
		}
		before := len(f.Params)
		f.Params = keep(f.Params, f.Func)
		changed = changed || len(f.Params) < before
	}
	return changed
}

func findNeededParams(m *mir.Module) [][]parameter {
	params := make([][]parameter, len(m.Funcs))
	for i, f := range m.Funcs {
		params[i] = make([]parameter, len(f.Params))
	}
	needAll := func(name string) {
		own := params[m.Signature(name).Index]
		for i := range own {
			own[i].need()
		}
	}
	for _, c := range m.Classes() {
		for _, method := range slices.Concat(c.Methods, c.Getters) {
			needAll(method.Func)
		}
	}
	for _, f := range m.Funcs {
		uses, byVar := f.UseCounts(), make([]*parameter, f.NumVars())
		for i, v := range f.Params {
			byVar[v] = &params[f.Index][i]
		}
		for in := range f.Instrs() {
			if in.Op == op.Closure {
				needAll(in.Name)
			}
			for i, v := range in.Args {
				if in.Op != op.Call || !v.IsVar() || byVar[v] == nil {
					continue
				}
				if to := &params[m.Signature(in.Name).Index][i]; !to.needed {
					to.receives = append(to.receives, byVar[v])
					uses[v]--
				}
			}
		}
		for _, v := range f.Params {
			if uses[v] > 0 {
				byVar[v].need()
			}
		}
	}
	return params
}
