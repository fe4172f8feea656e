package link

import (
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/ast"
)

// call decides what a call calls. Piped is the number of arguments that a pipe
// puts before those written.
func (l *linker) call(n *ast.Node, piped int) {
	switch n.Form {
	case ast.Apply:
		l.apply(n, piped)
	case ast.Invoke:
		l.invoke(n, piped)
	case ast.Construct:
		l.construct(n, piped)
	case ast.FromCall:
		l.requireBox(n, "from")
		l.callBox(n, ast.FromCall)
	case syntax.Scoped:
		l.scoped(n, piped)
	case syntax.Extern:
		l.walkAll(n.Kids)
		l.fail(n, rt.Unsupported(n.Name))
	}
}

// fail makes n an error if it is reached, once its children have been evaluated.
func (l *linker) fail(n *ast.Node, message string) *pending {
	n.Form, n.Flags, n.Name = ast.Fail, 0, message
	return l.warnf(n.Pos, "%s", message)
}

// apply resolves `f(x)`: f is a local, a method of the box, a function, a
// global or a built-in, in that order.
func (l *linker) apply(n *ast.Node, piped int) {
	callee, args := n.Kids[0], n.Kids[1:]
	if callee.Form != ast.Name || l.isLocal(callee.Name) {
		l.walkAll(n.Kids)
		return
	}
	l.walkAll(args)
	name := callee.Name
	if l.box.findMethods(name) != nil {
		n.Form, n.Name, callee.Form, callee.Name = ast.Invoke, name, ast.Me, ""
	} else if f := l.lookup(key{name, true}, n.Pos); f != nil {
		n.Form, n.Name, n.Kids = ast.Call, f.node.Name, args
	} else if s := l.topLevel(callee); s.is(ast.Global) {
		l.refer(callee, s)
	} else if b := builtinFunction(name); b != nil {
		n.Kids = args
		l.builtin(n, b, piped)
	} else {
		report := l.errorf(n.Pos, "Unresolved function: %s", name)
		if s.is(ast.Box) || builtinFunction("new "+name) != nil {
			report.advise("write 'new " + name + "(...)'")
		} else if enums := l.enumsOf[name]; enums != nil {
			report.advise("write '" + enums[0].name + "::" + name + "(...)'")
		}
		report.suggest(name, func() []string {
			return slices.Concat(l.localNames(), l.box.methodNames(), l.names(ast.Function), builtinNames(""))
		})
	}
}

// invoke resolves `a.m(x)`.
func (l *linker) invoke(n *ast.Node, piped int) {
	receiver := n.Kids[0]
	if l.mayBeAlias(receiver) {
		s := l.topLevel(receiver)
		if f := l.within(receiver.Name, key{n.Name, true}); f != nil && (s == nil || s.box.findMethods(n.Name) == nil) {
			n.Form, n.Name, n.Kids = ast.Call, f.node.Name, n.Kids[1:]
			l.walkAll(n.Kids)
			return
		}
	}
	if path, ok := l.undeclaredPath(receiver); ok {
		l.invokeUndeclared(n, path, piped)
		return
	}
	l.walkAll(n.Kids)
	switch {
	case (n.Name == "is" || n.Name == "as") && piped == 0:
		l.typeTest(n, n.Name == "is")
	case receiver.Form == ast.BoxRef:
		n.Form = ast.BoxCall
	}
}

// undeclaredPath spells out a receiver that is a name which nothing declares,
// or a dotted path such as env.console that begins with a built-in namespace
// or with the alias of a missing import.
func (l *linker) undeclaredPath(n *ast.Node) (string, bool) {
	const longest = 4
	var path []string
	for ; n.Form == ast.Field && len(path) < longest && l.topLevel(n) == nil; n = n.Kids[0] {
		path = append(path, n.Name)
	}
	if n.Form != ast.Name || l.isLocal(n.Name) || l.topLevel(n) != nil {
		return "", false
	}
	if _, isAlias := l.file.Aliases[n.Name]; len(path) > 0 && !isAlias && !isHostNamespace(n.Name) {
		return "", false
	}
	path = append(path, n.Name)
	slices.Reverse(path)
	return strings.Join(path, "."), true
}

func isHostNamespace(name string) bool {
	return name == "env" || name == "hostbridge" || name == "__mir__"
}

// invokeUndeclared resolves a call such as env.get(x) or Math.sqrt(x). Any other
// is an error only if it is reached.
func (l *linker) invokeUndeclared(n *ast.Node, path string, piped int) {
	method, receiver := n.Name, n.Kids[0]
	n.Kids = n.Kids[1:]
	l.walkAll(n.Kids)
	inNamespace := func() []string { return builtinNames(path + ".") }
	root, _, _ := strings.Cut(path, ".")
	switch b := builtinFunction(path + "." + method); {
	case b != nil:
		l.builtin(n, b, piped)
	case isHostNamespace(root):
		l.fail(n, rt.Unsupported(path+"."+method)).suggest(method, inNamespace)
	case path == "Math":
		l.fail(n, rt.UnknownMethod(method, path)).suggest(method, inNamespace)
	default:
		n.Pos = receiver.Pos
		report := l.fail(n, undefinedVariable(path)+l.blameImport(path))
		if builtinFunction("new "+path) != nil {
			report.advise("make one first, with 'new " + path + "()'")
		}
		l.hintVariable(report, path)
	}
}

func (l *linker) construct(n *ast.Node, piped int) {
	l.walkAll(n.Kids)
	name := n.Name
	if s := l.lookupType(name, n.Pos); s.is(ast.Box) {
		n.Name = s.node.Name
	} else if b := builtinFunction("new " + name); b != nil {
		l.builtin(n, b, piped)
	} else {
		l.unknownBox(n, name)
	}
}

func (l *linker) unknownBox(n *ast.Node, name string) {
	l.fail(n, rt.UnknownBox(name)+l.blameImport(name)).suggest(name, func() []string {
		return slices.Concat(l.names(ast.Box, ast.Enum), builtinNames("new "))
	})
}

// scoped resolves `Owner::name(x)`, which builds a variant or calls a parent.
func (l *linker) scoped(n *ast.Node, piped int) {
	owner := n.Kids[0]
	switch s := l.lookup(key{name: owner.Name}, owner.Pos); {
	case s.is(ast.Enum):
		l.variant(n, s, piped)
	case l.box != nil:
		l.callBox(n, ast.FromCall)
	default:
		l.callBox(n, ast.BoxCall)
	}
}

// callBox makes n, whose first child names a box, a call of the given form.
func (l *linker) callBox(n *ast.Node, form ast.Form) {
	owner := n.Kids[0]
	l.walkAll(n.Kids[1:])
	if s := l.lookup(key{name: owner.Name}, owner.Pos); s.is(ast.Box) {
		n.Form, n.Flags = form, 0
		l.refer(owner, s)
	} else {
		n.Pos, n.Kids = owner.Pos, n.Kids[1:]
		l.unknownBox(n, owner.Name)
	}
}

// builtin makes n, whose children are the arguments, a call of b.
func (l *linker) builtin(n *ast.Node, b *rt.Builtin, piped int) {
	if count := len(n.Kids) + piped; !b.Takes(count) {
		l.fail(n, b.CountMessage(count))
		return
	}
	n.Form, n.Name = ast.Builtin, b.FullName()
	if (n.Name == "isType" || n.Name == "asType") && piped == 0 {
		l.typeTest(n, n.Name == "isType")
	}
}

// typeTest makes a call an Is or an As, if its children are an operand and a
// string literal.
func (l *linker) typeTest(n *ast.Node, is bool) {
	if len(n.Kids) != 2 || n.Kids[1].Form != ast.String {
		return
	}
	n.Form, n.Name, n.Kids = ast.As, l.typeName(n.Kids[1]), n.Kids[:1:1]
	if is {
		n.Form = ast.Is
	}
}

// typeName returns the module's name for the type that n names.
func (l *linker) typeName(n *ast.Node) string {
	if s := l.lookupType(n.Name, n.Pos); s.is(ast.Box) || s.is(ast.Enum) {
		return s.node.Name
	}
	return n.Name
}

// builtinFunction returns the built-in that a program can call by a name, or nil.
func builtinFunction(name string) *rt.Builtin {
	if b := rt.Lookup(name); b != nil && b.Owner == "" && !b.Hidden {
		return b
	}
	return nil
}

// builtinNames lists the built-in functions that begin with prefix, without it.
func builtinNames(prefix string) (names []string) {
	for _, b := range rt.Builtins() {
		for _, name := range append([]string{b.Name}, b.Aliases...) {
			if rest, ok := strings.CutPrefix(name, prefix); ok && b.Owner == "" && !b.Hidden {
				names = append(names, rest)
			}
		}
	}
	return names
}
