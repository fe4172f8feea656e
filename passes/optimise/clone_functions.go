package optimise

import (
	"slices"
	"strconv"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/mir/infer"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// CloneFunctions gives a function a copy for each group of callers that pass it different
// closures or types, so that infer-types no longer merges them. That holds for the types
// inside what they pass too: each use of a generic container gets its own methods, and each
// box its own copy of a method that it inherits. [infer.Versions] finds the groups.
//
//	%3 = call @each %names.1, %greet.2          %3 = call @each %names.1, %greet.2
//	%6 = call @each %prices.4, %add.5     =>    %6 = call @each#2 %prices.4, %add.5
var CloneFunctions = &registry.Pass{
	Name:    "clone-functions",
	Doc:     "copy a function for callers that pass it different closures or types",
	From:    mir.IR,
	To:      mir.IR,
	Options: []registry.Option{cloneBudget, cloneLargeProgram},
	Run:     registry.Module(cloneFunctions).On(op.Call, op.Invoke),
}

var (
	cloneBudget = &registry.Setting[int]{
		Name: "budget", Default: 8,
		Doc: "the size of all copies that are tried, as a multiple of the program's, or of large-program if that is less",
	}
	cloneLargeProgram = &registry.Setting[int]{
		Name: "large-program", Default: 4000,
		Doc: "the size of a program above which functions are copied only for the closures that they are passed",
	}
)

// leastCloned is the size that the budget assumes of a smaller program.
const leastCloned = 500

func cloneFunctions(c *registry.Context, m *mir.Module) bool {
	size, forms := 0, irdefs.FormSet{}
	for _, f := range m.Funcs {
		size += f.Size()
		for in := range f.Instrs() {
			forms.Add(in.Op)
		}
	}
	large := cloneLargeProgram.Get(c)
	limits := infer.Limits{Budget: cloneBudget.Get(c) * max(min(size, large), leastCloned), ClosuresOnly: size > large}
	if limits.ClosuresOnly && !forms.Has(op.Apply) || !m.Repeats() {
		return false
	}
	versions, members := infer.Versions(m, limits)
	copies, funcs := copyVersions(c, m, versions)
	if len(funcs) == len(m.Funcs) {
		return false
	}
	m.SetFuncs(funcs)
	// The originals come first in versions, and are the last to change.
	for _, v := range slices.Backward(versions) {
		redirect(v, copies)
	}
	for _, class := range m.Classes() {
		class.Rebind(func(name string) string {
			if v := members[infer.Member{Class: class, Func: m.Lookup(name)}]; v != nil {
				return copies[v].Name
			}
			return name
		})
	}
	return true
}

// copyVersions returns the function for each version, and all functions, each followed by its
// copies. The first version of a function is the function itself.
func copyVersions(c *registry.Context, m *mir.Module, versions []*infer.Version) (copies map[*infer.Version]*mir.Func, funcs []*mir.Func) {
	copies = map[*infer.Version]*mir.Func{}
	byFunc := make([][]*infer.Version, len(m.Funcs))
	for _, v := range versions {
		byFunc[v.Func.Index] = append(byFunc[v.Func.Index], v)
	}
	taken := map[string]bool{}
	for _, f := range m.Funcs {
		funcs = append(funcs, f)
		number := 1
		for i, v := range byFunc[f.Index] {
			if copies[v] = f; i == 0 {
				continue
			}
			name := f.Name
			for taken[name] || m.Signature(name) != nil {
				number++
				name = f.Name + "#" + strconv.Itoa(number)
			}
			copies[v], taken[name] = f.Clone(name), true
			funcs = append(funcs, copies[v])
		}
		if n := len(byFunc[f.Index]); n > 1 {
			c.Remarkf(f.Pos, "%s is compiled %d times, for callers that pass different closures or types", f.Label(), n)
		}
	}
	return copies, funcs
}

// redirect makes the function for a version name those for its callees.
func redirect(v *infer.Version, copies map[*infer.Version]*mir.Func) {
	var callees []*infer.Version // by instruction, in order
	for in := range v.Func.Instrs() {
		callees = append(callees, v.Callees[in])
	}
	var nulls nullChecker
	copies[v].Rewrite(func(e *mir.Editor, in *op.Instr) bool {
		callee := copies[callees[0]]
		if callees = callees[1:]; callee == nil {
			return false
		}
		if in.Op == op.Invoke {
			nulls.split(e, in)
			return callDirectly(in, callee.Func)
		}
		in.Name = callee.Name
		return true
	})
}
