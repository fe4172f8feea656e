package optimise

import (
	"slices"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// PruneFunctions removes the functions that no run can reach. A method is
// reached if its box is made and a dynamic call uses its name. Programs import
// whole libraries for a few of their functions, so this saves later passes most
// of their work.
//
//	func @Main.main() { call @used }
//	func @used() { ... }                =>   func @Main.main() { call @used }
//	func @unused() { ... }                   func @used() { ... }
var PruneFunctions = &registry.Pass{
	Name: "prune-functions",
	Doc:  "remove functions and methods that nothing can call",
	From: mir.IR,
	To:   mir.IR,
	Run:  registry.Module(pruneFunctions),
}

type reachability struct {
	m       *mir.Module
	reached []bool // by function
	work    []*mir.Func
	made    []bool              // by class ID: whether it or a class that inherits its methods is made
	invoked map[string]bool     // by method name
	waiting map[string][]string // the methods of made boxes, by a name not yet invoked
}

func pruneFunctions(c *registry.Context, m *mir.Module) (changed bool) {
	c.ChangedOnly()
	r := &reachability{
		m: m, reached: make([]bool, len(m.Funcs)), made: make([]bool, len(m.Classes())+1),
		invoked: map[string]bool{}, waiting: map[string][]string{},
	}
	r.reach(m.Entry)
	for i := 0; i < len(r.work); i++ {
		for in := range r.work[i].Instrs() {
			r.visit(in)
		}
	}
	for _, c := range m.Classes() {
		before := len(c.Methods) + len(c.Getters)
		if !r.made[c.ID] {
			c.Getters = nil
		}
		c.FilterMethods(func(method op.Method) bool { return r.made[c.ID] && r.callable(method) })
		changed = changed || len(c.Methods)+len(c.Getters) < before
	}
	if len(r.work) == len(m.Funcs) {
		return changed
	}
	m.SetFuncs(slices.DeleteFunc(m.Funcs, func(f *mir.Func) bool { return !r.reached[f.Index] }))
	return true
}

// callable goes by the name alone, so that removing a method never uncovers one
// of an ancestor.
func (r *reachability) callable(m op.Method) bool {
	return r.invoked[m.Name] || rt.Method{Name: m.Name}.GivesText()
}

func (r *reachability) reach(name string) {
	if f := r.m.Lookup(name); !r.reached[f.Index] {
		r.reached[f.Index], r.work = true, append(r.work, f)
	}
}

func (r *reachability) visit(in *op.Instr) {
	switch in.Op {
	case op.Call, op.Closure:
		r.reach(in.Name)
	case op.Invoke:
		r.invoke(in.Name)
	case op.Builtin:
		if builtin.Lookup(in.Name).Flow == builtin.ComparesItems {
			r.invoke(rt.EqualsMethod)
		}
	case op.Alloc, op.Instance, op.Variant:
		for _, c := range r.m.Lineage(r.m.Class(in.Name)) {
			if !r.made[c.ID] {
				r.make(c)
			}
		}
	}
}

func (r *reachability) invoke(name string) {
	if r.invoked[name] {
		return
	}
	r.invoked[name] = true
	for _, method := range r.waiting[name] {
		r.reach(method)
	}
	delete(r.waiting, name)
}

func (r *reachability) make(c *op.Class) {
	r.made[c.ID] = true
	for _, getter := range c.Getters {
		r.reach(getter.Func)
	}
	for _, method := range c.Methods {
		if r.callable(method) {
			r.reach(method.Func)
		} else {
			r.waiting[method.Name] = append(r.waiting[method.Name], method.Func)
		}
	}
}
