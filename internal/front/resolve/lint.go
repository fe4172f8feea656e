package resolve

import (
	"maps"
	"slices"

	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/builtin"
)

// The checks here warn of calls that compile, but fail when they are reached.
// They know the box of a receiver only where the code names it.

func (r *resolver) isLinting() bool { return r.warnings && !r.unreachable }

// boxOf returns the box that an object, which has been walked, is sure to be of
// or to inherit from.
func (r *resolver) boxOf(n *ast.Node) *Symbol {
	if n.Form == ast.Me {
		return r.box
	}
	if s := r.unit.Binding(n); s.Is(Box) {
		return s
	}
	return nil
}

func takes(functions []*Symbol, count int) bool {
	return slices.ContainsFunc(functions, func(f *Symbol) bool { return f.Decl.Arity() == count })
}

func isInstanceMethod(name string) bool { return builtin.LookupMethod(rt.KindInstance, name) != nil }

func (r *resolver) lintCount(call *ast.Node, callee string, functions []*Symbol, count int) {
	if !r.isLinting() || takes(functions, count) {
		return
	}
	report := r.warnf(call.Pos, "%s", rt.WrongArgumentCount(callee, functions[0].Decl.Arity(), count))
	if takes(functions, count+1) {
		report.advise("the last parameter will be null")
	}
}

func (r *resolver) lintConstruct(call *ast.Node, b *Symbol, count int) {
	if !r.isLinting() {
		return
	}
	for _, name := range ast.Constructors() {
		if takes(b.methods[name], count) {
			return
		}
	}
	if births := b.methods["birth"]; births != nil {
		r.lintCount(call, b.Name+".birth", births, count)
	} else if count > 0 {
		r.warnf(call.Pos, "%s", rt.NoConstructor(b.Name, count))
	}
}

// lintMethodCall checks a call on the box b, which is nil if it is not known. On
// `me`, the receiver may also be of a child.
func (r *resolver) lintMethodCall(call *ast.Node, name string, b *Symbol, onMe bool, count int) {
	if !r.isLinting() {
		return
	}
	if b == nil || onMe && b.heirs > 0 {
		r.lintAnyMethod(call, name, count)
		return
	}
	onParent := call.Form == ast.FromCall || call.Form == syntax.Scoped && r.box != nil
	onBox := !onParent && !onMe && call.Receiver().Form != ast.Construct
	switch methods := b.Methods(name); {
	case onBox && !b.Static && takes(methods, count-1): // the first argument is the receiver
	case methods != nil:
		r.lintCount(call, b.Name+"."+name, methods, count)
	case onParent && name == "birth" && count == 0:
	case !isInstanceMethod(name):
		r.warnf(call.Pos, "%s", rt.UnknownMethod(name, b.Name)).suggest(name, b.MethodNames)
	}
}

// lintAnyMethod checks a call whose receiver may be anything.
func (r *resolver) lintAnyMethod(call *ast.Node, name string, count int) {
	methods, builtins := r.anyMethods[name], builtin.MethodsNamed(name)
	switch {
	case slices.ContainsFunc(builtins, func(b *builtin.Builtin) bool { return b.Takes(count + 1) }):
	case len(methods) > 0:
		r.lintCount(call, name, methods, count)
	case len(builtins) > 0:
		r.warnf(call.Pos, "%s", builtins[0].CountMessage(count+1))
	default:
		r.warnf(call.Pos, "Unknown method '%s': no box has one of that name", name).suggest(name, r.allMethodNames)
	}
}

func (r *resolver) allMethodNames() []string {
	names := slices.Collect(maps.Keys(r.anyMethods))
	for _, b := range builtin.All() {
		if b.Owner != "" && !b.Hidden {
			names = append(append(names, b.Name), b.Aliases...)
		}
	}
	return names
}
