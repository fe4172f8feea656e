package mirjson

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/op"
)

// A dynamic call becomes a function that compares the kind of its receiver with
// each that the receiver may have.

// classesWith returns the boxes that v may be an instance of, and that want accepts.
func (x *exporter) classesWith(v value, want func(*op.Class) bool) (classes []*op.Class) {
	candidates := x.flows.boxes
	if c := x.program.ClassOf(v.Type); c != nil {
		candidates = []*op.Class{c}
	} else if !v.May(op.Instances) {
		return nil
	}
	for _, c := range candidates {
		if want(c) {
			classes = append(classes, c)
		}
	}
	return classes
}

// forClasses returns what result builds if kind is that of one of the classes.
func (b *builder) forClasses(kind value, classes []*op.Class, result func(*op.Class) value) {
	for _, c := range classes {
		b.returnIf(b.compare("==", kind, b.str(kindOf(c))), func() value { return result(c) })
	}
}

// forBuiltins does the same for the built-in methods of a name.
func (b *builder) forBuiltins(kind value, kinds op.Kinds, name string, args []value) {
	for k := rt.KindNull; k <= rt.KindFunc; k++ {
		method, narrowed := builtin.LookupMethod(k, name).For(len(args)), slices.Clone(args)
		if narrowed[0].Type = args[0].Keep(kinds & k.Set()); method == nil || narrowed[0].Kinds == 0 {
			continue
		}
		var matches value
		if k == rt.KindInstance {
			matches = b.help("is_instance", args[0])
		} else {
			matches = b.compare("==", kind, b.str(k.String()))
		}
		b.returnIf(matches, func() value { return b.builtin(method, narrowed) })
	}
}

func (b *builder) invoke(name string, args []value) value {
	return b.generate("invoke_"+name, args, func(b *builder, a []value) {
		kind, inheriting := b.help("kind", a[0]), op.AnyKind&^op.Instances
		owner, owners := kind, []*op.Class(nil)
		if b.flows.hasAncestors && b.program.ClassOf(a[0].Type) == nil && a[0].May(op.Instances) {
			owners, inheriting = b.flows.owners[name], op.AnyKind
			owner = b.nearestOf(owners, kind)
		} else {
			owners = b.classesWith(a[0], func(c *op.Class) bool {
				_, named := b.program.Resolve(c, name, len(a)-1)
				if !named {
					inheriting = op.AnyKind
				}
				return named
			})
		}
		b.forClasses(owner, owners, func(c *op.Class) value {
			if method, _ := b.program.Resolve(c, name, len(a)-1); method != nil {
				return b.callPadded(method, a)
			}
			return b.fail(fmt.Sprintf("wrong number of arguments for %s.%s", rt.DisplayName(c.Name), name))
		})
		b.doubtful = len(owners) > 0
		b.forBuiltins(kind, inheriting, name, a)
		b.ret(b.help("fail", b.binop("+", b.str("Unknown method '"+name+"' on "), kind)))
	})
}

// nearestOf returns the kind of the first of the owners in the lineage of a kind,
// or "". Testing each class for each method that it inherits would be quadratic.
func (b *builder) nearestOf(owners []*op.Class, kind value) value {
	lineage := b.generate("lineage", []value{kind}, func(b *builder, a []value) {
		b.forClasses(a[0], b.flows.boxes, func(c *op.Class) value {
			var kinds strings.Builder
			for _, ancestor := range b.program.Lineage(c) {
				kinds.WriteString(kindOf(ancestor) + "|")
			}
			return b.str(kinds.String())
		})
		b.ret(b.str(""))
	})
	nearest := b.str("")
	for _, c := range owners {
		nearest = b.help("nearer", lineage, nearest, b.str(kindOf(c)))
	}
	return nearest
}

// index exports a[i] and a[i] = v, which are methods of arrays and maps only.
func (b *builder) index(method string, args []value) value {
	return b.generate("index_"+method, args, func(b *builder, a []value) {
		kind := b.help("kind", a[0])
		b.forBuiltins(kind, op.Arrays|op.Maps, method, a)
		b.ret(b.help("fail", b.binop("+", b.str("Type error: cannot index "), kind)))
	})
}

func (b *builder) apply(args []value) value {
	return b.generate("apply", args, func(b *builder, a []value) {
		b.require(a[0], op.Funcs, "Type error: cannot call what is not a function")
		code := b.help("lookup", a[0], b.str("code"))
		for _, f := range b.flows.lambdas {
			if missing := len(f.Params) - len(a); missing == 0 || missing == 1 {
				b.returnIf(b.compare("==", code, b.str(f.Name)), func() value { return b.callPadded(f.Func, a) })
			}
		}
		b.ret(b.fail("wrong number of arguments for <fn>"))
	})
}

// callPadded passes null for one missing argument.
func (b *builder) callPadded(callee *op.Func, args []value) value {
	if len(args) < len(callee.Params) {
		args = append(slices.Clone(args), b.null())
	}
	return b.call(b.function(b.program.Lookup(callee.Name)), args...)
}

// require fails unless v is of one of the kinds, none of which is an instance.
func (b *builder) require(v value, kinds op.Kinds, message string) {
	if v.Only(kinds) {
		return
	}
	var names []string
	for k := rt.KindNull; k <= rt.KindFunc; k++ {
		if kinds&k.Set() != 0 {
			names = append(names, k.String())
		}
	}
	b.help("check", b.isOneOf(v, names), v, b.str(message))
}
