package link

import (
	"maps"
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/ast"
)

// declareVariants indexes the variants of an enum, and names each "E::V".
func (l *linker) declareVariants(enum *symbol) {
	enum.variants = map[string]*ast.Node{}
	for _, variant := range enum.node.Kids {
		name := variant.Name
		if enum.variants[name] != nil {
			l.errorf(variant.Pos, "variant '%s' is already declared in this enum", name)
			continue
		}
		enum.variants[name], l.enumsOf[name] = variant, append(l.enumsOf[name], enum)
		variant.Name = enum.node.Name + "::" + name
		l.indexFields(variant)
	}
}

// indexFields returns the fields that are n's children, by name.
func (l *linker) indexFields(n *ast.Node) map[string]*ast.Node {
	fields := make(map[string]*ast.Node, len(n.Kids))
	for _, field := range n.Kids {
		if fields[field.Name] != nil {
			l.errorf(field.Pos, "field '%s' is named twice", field.Name)
		}
		fields[field.Name] = field
	}
	return fields
}

// findVariant returns the variant of enum that n names, or reports an error.
func (l *linker) findVariant(enum *symbol, n *ast.Node) *ast.Node {
	variant := enum.variants[n.Name]
	if variant == nil {
		l.errorf(n.Pos, "enum '%s' has no variant '%s'", enum.name, n.Name).
			suggest(n.Name, func() []string { return slices.Collect(maps.Keys(enum.variants)) })
	}
	return variant
}

// variant resolves `E::V` or `E::V(x)`.
func (l *linker) variant(n *ast.Node, enum *symbol, piped int) {
	n.Form, n.Flags, n.Kids = ast.MakeCase, 0, n.Kids[1:]
	l.walkAll(n.Kids)
	if variant := l.findVariant(enum, n); variant != nil {
		l.checkTuple(n, variant, len(n.Kids)+piped)
		n.Name = variant.Name
	}
}

// record resolves `E::V { x: 1 }`.
func (l *linker) record(n *ast.Node) {
	owner := n.Kids[0]
	n.Form, n.Kids = ast.MakeRecord, n.Kids[1:]
	l.walkAll(n.Kids)
	enum := l.lookup(key{name: owner.Name}, owner.Pos)
	if !enum.is(ast.Enum) {
		l.errorf(owner.Pos, "'%s' is not an enum", owner.Name).
			suggest(owner.Name, func() []string { return l.names(ast.Enum) })
	} else if variant := l.findVariant(enum, n); variant != nil {
		l.checkRecord(n, variant)
		n.Name = variant.Name
	}
}

func isRecord(variant *ast.Node) bool { return len(variant.Kids) > 0 && variant.Kids[0].Name != "0" }

// checkTuple checks a constructor or a pattern that has count positional parts.
func (l *linker) checkTuple(n, variant *ast.Node, count int) {
	if name := rt.DisplayName(variant.Name); isRecord(variant) {
		l.errorf(n.Pos, "%s has named fields", name).advise("write them in braces: " + fieldList(variant))
	} else if count != len(variant.Kids) {
		l.errorf(n.Pos, "%s holds %d value(s), not %d", name, len(variant.Kids), count)
	}
}

// checkRecord checks that a constructor or a pattern names exactly the fields
// of the variant, and returns them in declared order.
func (l *linker) checkRecord(n, variant *ast.Node) (ordered []*ast.Node) {
	given := l.indexFields(n)
	for _, field := range variant.Kids {
		if given[field.Name] != nil {
			ordered = append(ordered, given[field.Name])
		}
	}
	if name := rt.DisplayName(variant.Name); len(given) > 0 && !isRecord(variant) {
		l.errorf(n.Pos, "%s has no named fields", name)
	} else if len(ordered) != len(given) || len(ordered) != len(variant.Kids) {
		l.errorf(n.Pos, "%s has exactly the fields %s", name, fieldList(variant))
	}
	return ordered
}

func fieldList(variant *ast.Node) string {
	names := make([]string, len(variant.Kids))
	for i, field := range variant.Kids {
		names[i] = field.Name
	}
	return "{ " + strings.Join(names, ", ") + " }"
}

func isNamed(pattern *ast.Node) bool {
	return pattern.Form == syntax.NamedPattern || pattern.Form == syntax.RecordPattern
}
