package resolve

import (
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/builtin"
)

// call binds the callee of a call. Piped is the number of arguments that a pipe
// puts before those written.
func (r *resolver) call(n *ast.Node, piped int) {
	switch n.Form {
	case ast.Apply:
		r.apply(n, piped)
	case ast.Invoke:
		r.invoke(n, piped)
	case ast.Construct:
		r.construct(n, piped)
	case ast.FromCall:
		r.requireBox(n, "from")
		r.callBox(n, piped)
	case syntax.Scoped:
		if owner := n.Receiver(); r.bind(owner, r.lookup(owner.Name, owner.Pos)).Is(Enum) {
			r.variant(n, piped)
		} else {
			r.callBox(n, piped)
		}
	case syntax.Extern:
		r.walkAll(n.Kids)
		r.unbound(n, n, rt.Unsupported(n.Name))
	}
}

// afterOwner returns the arguments or the fields of `Owner::name` or `from Owner.name`.
func afterOwner(n *ast.Node) []*ast.Node { return n.Kids[1:] }

// unbound makes a call an error at the node blamed, if it is reached.
func (r *resolver) unbound(call, blamed *ast.Node, message string) *report {
	r.bind(call, &Symbol{Kind: Unbound, Name: message, Decl: blamed, Unit: r.unit})
	return r.warnf(blamed.Pos, "%s", message)
}

// apply resolves `f(x)`.
func (r *resolver) apply(n *ast.Node, piped int) {
	callee, count := n.Callee(), len(n.Args())+piped
	if callee.Form != ast.Name || r.isLocal(callee.Name) {
		r.walkAll(n.Kids)
		return
	}
	r.walkAll(n.Args())
	switch s := r.bind(callee, r.callee(n, count)); {
	case s == nil:
		r.unresolvedFunction(n)
	case s.Kind == Method:
		r.lintMethodCall(n, callee.Name, r.box, true, count)
	case s.Kind == Function:
		r.lintCount(n, s.Name, []*Symbol{s}, count)
	case s.Kind == Builtin && (s.Name == "isType" || s.Name == "asType") && count == 2:
		r.typeOperand(n.Last())
	}
}

// callee returns what a bare name that is no local calls: a method of the box,
// else a function or a global, in the usual order of near, built-in and far.
func (r *resolver) callee(call *ast.Node, count int) *Symbol {
	name, pos := call.Callee().Name, call.Pos
	if methods := r.box.Methods(name); methods != nil {
		return methods[0]
	}
	if f := r.near(key{name, true}, pos); f != nil {
		return f
	}
	near := r.near(key{name: name}, pos)
	if near.Is(Global) {
		return near
	}
	b := r.function(name)
	if b == nil || b.IsExtern() || builtin.GivesWay(name) {
		if f := r.far(key{name, true}, pos); f != nil {
			return f
		}
		if s := r.lookup(name, pos); s.Is(Global) {
			return s
		}
	}
	if b == nil {
		return nil
	}
	return r.builtin(call, b, count)
}

func (r *resolver) unresolvedFunction(n *ast.Node) {
	name := n.Callee().Name
	isBox := r.lookup(name, n.Pos).Is(Box) || builtinFunction("new "+name) != nil
	report := r.errorf(n.Pos, "Unresolved function: %s", name)
	if isBox {
		report.advise("write 'new " + name + "(...)'")
	} else if enums := r.enumsOf[name]; enums != nil {
		report.advise("write '" + enums[0].Name + "::" + name + "(...)'")
	}
	report.suggest(name, func() []string {
		return slices.Concat(r.scopes.Names(), r.box.MethodNames(), r.names(Function), r.functionNames(""))
	})
}

// invoke resolves `a.m(x)`.
func (r *resolver) invoke(n *ast.Node, piped int) {
	receiver, count := n.Receiver(), len(n.Args())+piped
	r.walkAll(n.Args())
	if r.mayBeAlias(receiver) {
		f := r.within(receiver.Name, key{n.Name, true}, n.Pos)
		if f != nil && r.topLevelOf(receiver).Methods(n.Name) == nil {
			r.lintCount(n, f.Name, []*Symbol{r.bind(n, f)}, count)
			return
		}
	}
	if path, ok := r.undeclaredPath(receiver); ok {
		r.invokeUndeclared(n, path, count)
		return
	}
	r.walk(receiver)
	if (n.Name == "is" || n.Name == "as") && piped == 0 && count == 1 && r.typeOperand(n.Last()) {
		return
	}
	r.lintMethodCall(n, n.Name, r.boxOf(receiver), receiver.Form == ast.Me, count)
}

// typeOperand binds the last argument of a type test, if it is a string literal.
func (r *resolver) typeOperand(n *ast.Node) bool {
	if n.Form == ast.String {
		r.bind(n, r.lookupType(n.Name, n.Pos))
	}
	return n.Form == ast.String
}

// undeclaredPath spells out a receiver that is a name which nothing declares,
// or a dotted path such as env.console that begins with a built-in namespace
// or with the alias of a missing import.
func (r *resolver) undeclaredPath(n *ast.Node) (string, bool) {
	const longest = 4
	var path []string
	for ; n.Form == ast.Field && len(path) < longest && r.topLevelOf(n) == nil; n = n.Object() {
		path = append(path, n.Name)
	}
	if n.Form != ast.Name || r.isLocal(n.Name) || r.topLevelOf(n) != nil {
		return "", false
	}
	if _, isAlias := r.unit.Aliases[n.Name]; len(path) > 0 && !isAlias && !isHostNamespace(n.Name) {
		return "", false
	}
	path = append(path, n.Name)
	slices.Reverse(path)
	return strings.Join(path, "."), true
}

// invokeUndeclared resolves a call such as env.get(x) or Math.sqrt(x). Any other
// is an error only if it is reached.
func (r *resolver) invokeUndeclared(n *ast.Node, path string, count int) {
	inNamespace := func() []string { return r.functionNames(path + ".") }
	root, _, _ := strings.Cut(path, ".")
	switch b := r.function(path + "." + n.Name); {
	case b != nil:
		r.bind(n, r.builtin(n, b, count))
	case isHostNamespace(root):
		r.unbound(n, n, rt.Unsupported(path+"."+n.Name)).suggest(n.Name, inNamespace)
	case builtinNamespaces()[path] && builtin.MethodOf(path, n.Name) == nil:
		r.unbound(n, n, rt.UnknownMethod(n.Name, path)).suggest(n.Name, inNamespace)
	default:
		report := r.unbound(n, n.Receiver(), r.undefinedVariable(path))
		if builtinFunction("new "+path) != nil {
			report.advise("make one first, with 'new " + path + "()'")
		}
		r.hintVariable(report, path)
	}
}

func (r *resolver) construct(n *ast.Node, piped int) {
	r.walkAll(n.Kids)
	count := len(n.Kids) + piped
	if s := r.lookupQualified(n.Name, n.Pos); s.Is(Box) {
		r.lintConstruct(n, r.bind(n, s), count)
	} else if b := builtinFunction("new " + n.Name); b != nil {
		r.bind(n, r.builtin(n, b, count))
	} else {
		r.unknownBox(n, n)
	}
}

func (r *resolver) unknownBox(call, name *ast.Node) {
	r.unbound(call, name, rt.UnknownBox(name.Name)+r.blameImport(name.Name)).suggest(name.Name, r.typeNames)
}

func (r *resolver) typeNames() []string {
	return slices.Concat(r.names(Box, Enum), builtinNames("new "))
}

// callBox resolves `from Box.m(x)` or `Box::m(x)`.
func (r *resolver) callBox(n *ast.Node, piped int) {
	owner := n.Receiver()
	r.walkAll(afterOwner(n))
	if s := r.lookup(owner.Name, owner.Pos); s.Is(Box) {
		r.lintMethodCall(n, n.Name, r.bind(owner, s), false, len(afterOwner(n))+piped)
	} else {
		r.unknownBox(n, owner)
	}
}
