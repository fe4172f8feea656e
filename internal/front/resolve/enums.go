package resolve

import (
	"maps"
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/irdefs/ast"
)

func (r *resolver) declareVariants(enum *Symbol) {
	for _, n := range enum.List {
		switch {
		case n.Form == syntax.Error:
		case enum.variants[n.Name] != nil:
			r.errorf(n.Pos, "variant '%s' is already declared in this enum", n.Name)
		default:
			enum.variants[n.Name] = r.bind(n, &Symbol{Kind: Variant, Name: n.Name, Decl: n, Unit: r.unit, Owner: enum})
			r.enumsOf[n.Name] = append(r.enumsOf[n.Name], enum)
			r.fieldSet(n.Kids)
		}
	}
}

// fieldSet returns the names of some fields, and reports any that is repeated.
func (r *resolver) fieldSet(fields []*ast.Node) map[string]bool {
	names := make(map[string]bool, len(fields))
	for _, field := range fields {
		if names[field.Name] {
			r.errorf(field.Pos, "field '%s' is named twice", field.Name)
		}
		names[field.Name] = true
	}
	return names
}

// bindVariant binds n to the variant of enum that it names, or reports an error.
func (r *resolver) bindVariant(enum *Symbol, n *ast.Node) *Symbol {
	variant := r.bind(n, enum.variants[n.Name])
	if variant == nil {
		r.errorf(n.Pos, "enum '%s' has no variant '%s'", enum.Name, n.Name).
			suggest(n.Name, func() []string { return slices.Collect(maps.Keys(enum.variants)) })
	}
	return variant
}

// variant resolves `E::V` or `E::V(x)`, whose E has been bound.
func (r *resolver) variant(n *ast.Node, piped int) {
	r.walkAll(afterOwner(n))
	if variant := r.bindVariant(r.unit.Binding(n.Receiver()), n); variant != nil {
		r.checkTuple(n, variant, len(afterOwner(n))+piped)
	}
}

// record resolves `E::V { x: 1 }`.
func (r *resolver) record(n *ast.Node) {
	owner := n.Receiver()
	r.walkAll(afterOwner(n))
	if enum := r.bind(owner, r.lookup(owner.Name, owner.Pos)); !enum.Is(Enum) {
		r.errorf(owner.Pos, "'%s' is not an enum", owner.Name).suggest(owner.Name, func() []string { return r.names(Enum) })
	} else if variant := r.bindVariant(enum, n); variant != nil {
		r.checkRecord(n, variant, afterOwner(n))
	}
}

func isRecord(variant *Symbol) bool {
	fields := variant.Decl.Kids
	return len(fields) > 0 && fields[0].Name != "0"
}

func variantName(variant *Symbol) string { return variant.Owner.Name + "::" + variant.Name }

// checkTuple checks a constructor or a pattern that has count positional parts.
func (r *resolver) checkTuple(n *ast.Node, variant *Symbol, count int) {
	if want := len(variant.Decl.Kids); isRecord(variant) {
		r.errorf(n.Pos, "%s has named fields", variantName(variant)).advise("write them in braces: " + fieldList(variant))
	} else if count != want {
		r.errorf(n.Pos, "%s holds %d value(s), not %d", variantName(variant), want, count)
	}
}

// checkRecord checks that a constructor or a pattern names exactly the fields of
// the variant.
func (r *resolver) checkRecord(n *ast.Node, variant *Symbol, fields []*ast.Node) {
	given, declared := r.fieldSet(fields), variant.Decl.Kids
	if len(given) > 0 && !isRecord(variant) {
		r.errorf(n.Pos, "%s has no named fields", variantName(variant))
	} else if len(given) != len(declared) || slices.ContainsFunc(declared, func(f *ast.Node) bool { return !given[f.Name] }) {
		r.errorf(n.Pos, "%s has exactly the fields %s", variantName(variant), fieldList(variant))
	}
}

func fieldList(variant *Symbol) string {
	names := make([]string, len(variant.Decl.Kids))
	for i, field := range variant.Decl.Kids {
		names[i] = field.Name
	}
	return "{ " + strings.Join(names, ", ") + " }"
}
