package link

import (
	"maps"
	"slices"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/ast"
)

// A linter warns of what compiles, but fails or gives null when it is reached.
// It knows the box of a receiver only where the code names it.
type linter struct {
	*linker
	boxes    map[string]*box        // by the module's name
	methods  map[string][]*ast.Node // of every box
	assigned map[string]bool        // the field names that anything gives a value
}

func (l *linker) lint() {
	t := &linter{l, map[string]*box{}, map[string][]*ast.Node{}, map[string]bool{}}
	for _, d := range l.module.Decls {
		d.Root.Walk(t.survey)
	}
	for _, s := range l.declared {
		if s.box != nil {
			t.boxes[s.node.Name] = s.box
		}
	}
	for _, d := range l.module.Decls {
		t.box = t.boxes[d.Root.Name]
		d.Root.Walk(t.check)
	}
}

func (t *linter) survey(n *ast.Node) bool {
	switch {
	case n.Form == ast.Method:
		if !slices.ContainsFunc(t.methods[n.Name], func(m *ast.Node) bool { return m.Arity() == n.Arity() }) {
			t.methods[n.Name] = append(t.methods[n.Name], n)
		}
	case n.Form == ast.Property, n.Form == ast.FieldDecl && len(n.Kids) > 0:
		t.assigned[n.Name] = true
	case n.Form == ast.Assign && n.Kids[0].Form == ast.Field:
		t.assigned[n.Kids[0].Name] = true
	}
	return true
}

func (t *linter) check(n *ast.Node) bool {
	if n.Form == ast.Pipe {
		t.checkCall(n.Kids[1], 1)
		for _, operand := range append(n.Kids[:1:1], n.Kids[1].Kids...) {
			operand.Walk(t.check)
		}
		return false
	}
	if n.Form == ast.Field && t.boxOf(n.Kids[0]) != nil && !t.assigned[n.Name] && t.methods[n.Name] == nil {
		t.warnf(n.Pos, "nothing assigns field '%s', so it is always null", n.Name).
			suggest(n.Name, func() []string { return slices.Collect(maps.Keys(t.assigned)) })
	}
	t.checkCall(n, 0)
	return true
}

// boxOf returns the box that a receiver is sure to be of, or a child of.
func (t *linter) boxOf(n *ast.Node) *box {
	switch n.Form {
	case ast.Me:
		return t.box
	case ast.BoxRef, ast.Construct:
		return t.boxes[n.Name]
	}
	return nil
}

func (t *linter) checkCall(n *ast.Node, piped int) {
	count := len(n.Kids) + piped
	switch n.Form {
	case ast.Call:
		t.checkCount(n, n.Name, []*ast.Node{t.module.Lookup(n.Name)}, count)
	case ast.Construct:
		t.checkConstruct(n, count)
	case ast.Invoke, ast.BoxCall, ast.FromCall:
		if b := t.boxOf(n.Kids[0]); b != nil && (n.Kids[0].Form != ast.Me || !b.isParent) {
			t.checkMethod(n, b, count-1)
		} else {
			t.checkAnyMethod(n, count-1)
		}
	}
}

func takes(functions []*ast.Node, count int) bool {
	return slices.ContainsFunc(functions, func(f *ast.Node) bool { return f.Arity() == count })
}

func (t *linter) checkCount(n *ast.Node, callee string, functions []*ast.Node, count int) {
	if takes(functions, count) {
		return
	}
	report := t.warnf(n.Pos, "%s", rt.WrongArgumentCount(callee, functions[0].Arity(), count))
	if takes(functions, count+1) {
		report.advise("the last parameter will be null")
	}
}

func (t *linter) checkConstruct(n *ast.Node, count int) {
	b := t.boxes[n.Name]
	births := b.methods["birth"]
	switch {
	case takes(slices.Concat(births, b.methods["pack"], b.methods["init"]), count):
	case len(births) > 0:
		t.checkCount(n, b.name+".birth", births, count)
	case count > 0:
		t.warnf(n.Pos, "%s", rt.NoConstructor(b.name, count))
	}
}

func (t *linter) checkMethod(n *ast.Node, b *box, count int) {
	switch methods := b.findMethods(n.Name); {
	case n.Form == ast.BoxCall && !b.node.Has(ast.Static) && takes(methods, count-1): // the first is the receiver
	case methods != nil:
		t.checkCount(n, b.name+"."+n.Name, methods, count)
	case n.Form == ast.FromCall && n.Name == "birth" && count == 0:
	case rt.LookupMethod(rt.KindInstance, n.Name) == nil:
		t.warnf(n.Pos, "%s", rt.UnknownMethod(n.Name, b.name)).suggest(n.Name, b.methodNames)
	}
}

// checkAnyMethod checks a call whose receiver may be anything.
func (t *linter) checkAnyMethod(n *ast.Node, count int) {
	methods, builtins := t.methods[n.Name], rt.MethodsNamed(n.Name)
	switch {
	case slices.ContainsFunc(builtins, func(b *rt.Builtin) bool { return b.Takes(count + 1) }):
	case len(methods) > 0:
		t.checkCount(n, n.Name, methods, count)
	case len(builtins) > 0:
		t.warnf(n.Pos, "%s", builtins[0].CountMessage(count+1))
	default:
		t.warnf(n.Pos, "Unknown method '%s': no box has one of that name", n.Name).suggest(n.Name, t.methodNames)
	}
}

func (t *linter) methodNames() []string {
	names := slices.Collect(maps.Keys(t.methods))
	for _, b := range rt.Builtins() {
		if b.Owner != "" && !b.Hidden {
			names = append(append(names, b.Name), b.Aliases...)
		}
	}
	return names
}
