package resolve

import (
	"strings"
	"sync"

	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/builtin"
)

// builtinFunction returns the built-in that a program can call by a name, or nil.
func builtinFunction(name string) *builtin.Builtin {
	if b := builtin.Lookup(name); b != nil && b.Owner == "" && !b.Hidden {
		return b
	}
	return nil
}

// builtinNames lists the built-in functions that begin with prefix, without it.
func builtinNames(prefix string) (names []string) {
	for _, b := range builtin.All() {
		for _, name := range append([]string{b.Name}, b.Aliases...) {
			if rest, ok := strings.CutPrefix(name, prefix); ok && b.Owner == "" && !b.Hidden {
				names = append(names, rest)
			}
		}
	}
	return names
}

// builtinNamespaces holds the first part of each dotted name, such as Math.
var builtinNamespaces = sync.OnceValue(func() map[string]bool {
	namespaces := map[string]bool{}
	for _, name := range builtinNames("") {
		if namespace, _, dotted := strings.Cut(name, "."); dotted {
			namespaces[namespace] = true
		}
	}
	return namespaces
})

// isHostNamespace reports whether a name leads to the reference's own externs,
// of which hkc has only some.
func isHostNamespace(name string) bool {
	return name == "env" || name == "hostbridge" || name == "__mir__"
}

// isBuiltinBox reports whether `new name()` or `name.f()` is built in, and hides
// what a file that isn't imported declares.
func isBuiltinBox(name string) bool {
	return isHostNamespace(name) || builtinFunction("new "+name) != nil || builtinNamespaces()[name] && !builtin.GivesWay(name)
}

// builtin returns the symbol of b, which call calls with count arguments.
func (r *resolver) builtin(call *ast.Node, b *builtin.Builtin, count int) *Symbol {
	if b = b.For(count); !b.Takes(count) {
		r.warnf(call.Pos, "%s", b.CountMessage(count))
	}
	name := b.FullName()
	if r.builtins[name] == nil {
		r.builtins[name] = &Symbol{Kind: Builtin, Name: name}
	}
	return r.builtins[name]
}
