package link

import (
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
)

func (l *linker) match(n *ast.Node) {
	l.walk(n.Kids[0])
	arms := n.Kids[1:]
	if enum := l.enumOfArms(n); enum != nil {
		l.enumPatterns(n, enum)
	} else {
		l.typePatterns(n)
	}
	for _, arm := range arms {
		mark := l.openScope()
		arm.Kids[0].Each(ast.Name, func(binder *ast.Node) {
			if !l.bind(binder) {
				l.errorf(binder.Pos, "this pattern binds '%s' twice", binder.Name)
			}
		})
		l.walkAll(arm.Kids[1:])
		l.closeScope(mark)
	}
}

// enumOfArms returns the enum whose variants the arms of a match name, or nil.
// An arm that names neither a variant nor a type counts as a misspelt variant.
func (l *linker) enumOfArms(match *ast.Node) (best *symbol) {
	var named []*ast.Node
	var candidates []*symbol
	for _, arm := range match.Kids[1:] {
		if pattern := arm.Kids[0]; isNamed(pattern) {
			enums := l.enumsOf[pattern.Name]
			if enums == nil && l.isType(pattern) {
				return nil
			}
			if named = append(named, pattern); candidates == nil {
				candidates = enums
			}
		}
	}
	var bestRank []int
	for _, enum := range candidates {
		fitting := 0
		for _, pattern := range named {
			fitting += count(enum.variants[pattern.Name] != nil)
		}
		rank := []int{
			fitting, count(fitting == len(enum.variants)),
			count(enum.file == l.file), count(enum.node.Pos < match.Pos),
		}
		if slices.Compare(rank, bestRank) >= 0 {
			best, bestRank = enum, rank
		}
	}
	// Variants that share their names with boxes make a type match, unless
	// they are all there.
	if best != nil && bestRank[1] == 0 && !slices.ContainsFunc(named, func(p *ast.Node) bool { return !l.isType(p) }) {
		return nil
	}
	return best
}

func count(fact bool) int {
	if fact {
		return 1
	}
	return 0
}

// isType reports whether a pattern names a box, an enum or a built-in type.
func (l *linker) isType(pattern *ast.Node) bool {
	s := l.lookup(key{name: pattern.Name}, pattern.Pos)
	_, isKind := rt.KindNamed(pattern.Name)
	return s.is(ast.Box) || s.is(ast.Enum) || isKind || builtinFunction("new "+pattern.Name) != nil
}

// enumPatterns makes each named pattern a Case, and checks that the match lists
// every variant once.
func (l *linker) enumPatterns(match *ast.Node, enum *symbol) {
	listed, misspelt := map[*ast.Node]bool{}, false
	for _, arm := range match.Kids[1:] {
		pattern, guard := arm.Kids[0], arm.Kids[1]
		if pattern.Form == ast.Literals {
			l.errorf(pattern.Pos, "a match on enum '%s' cannot have a literal arm", enum.name)
		} else if guard.Pos != source.NoPos {
			l.errorf(guard.Pos, "an arm of a match on an enum takes no guard").advise("test with 'if' inside the arm")
		}
		if !isNamed(pattern) {
			continue
		}
		variant := l.findVariant(enum, pattern)
		if variant == nil {
			misspelt = true
			continue
		}
		if listed[variant] {
			l.errorf(pattern.Pos, "variant '%s' is matched twice", pattern.Name)
		}
		listed[variant] = true
		l.casePattern(pattern, variant)
	}
	var missing []string
	for _, variant := range enum.node.Kids {
		if _, name, declared := strings.Cut(variant.Name, "::"); declared && !listed[variant] {
			missing = append(missing, name)
		}
	}
	if len(missing) > 0 && !misspelt {
		l.errorf(match.Pos, "this match on enum '%s' does not list %s", enum.name, strings.Join(missing, ", ")).
			advise("every variant needs an arm, even if there is a '_'")
	}
}

func (l *linker) casePattern(pattern, variant *ast.Node) {
	if pattern.Form == syntax.NamedPattern {
		l.checkTuple(pattern, variant, len(pattern.Kids))
	} else if fields := l.checkRecord(pattern, variant); len(fields) == len(pattern.Kids) {
		for i, field := range fields {
			pattern.Kids[i] = field.Kids[0]
		}
	}
	pattern.Form, pattern.Flags, pattern.Name = ast.Case, 0, variant.Name
}

// typePatterns makes each named pattern a Typed, and checks for a fallback.
func (l *linker) typePatterns(match *ast.Node) {
	fallback := false
	for _, arm := range match.Kids[1:] {
		pattern := arm.Kids[0]
		fallback = fallback || pattern.Form == ast.Wildcard
		if !isNamed(pattern) {
			continue
		}
		types := func() []string { return slices.Concat(l.names(ast.Box, ast.Enum), builtinNames("new ")) }
		switch known := l.isType(pattern); {
		case pattern.Form == syntax.RecordPattern || len(pattern.Kids) > 1:
			l.errorf(pattern.Pos, "'%s' is not a variant of an enum, so it can bind only the value itself", pattern.Name)
		case !known && pattern.Has(syntax.Bare):
			l.errorf(pattern.Pos, "'%s' is neither a variant nor a type", pattern.Name).
				suggest(pattern.Name, types).advise("the arm that takes any value is written '_'")
			// Take it for a variable that catches all, to spare the errors that would follow.
			fallback, pattern.Kids = true, []*ast.Node{ast.Named(ast.Name, pattern.Pos, pattern.Name)}
		case !known:
			l.warnf(pattern.Pos, "%s", rt.UnknownBox(pattern.Name)).suggest(pattern.Name, types)
		}
		pattern.Form, pattern.Flags, pattern.Name = ast.Typed, 0, l.typeName(pattern)
	}
	if !fallback {
		l.errorf(match.Pos, "this match needs a '_' arm").advise("only a match on an enum can do without")
	}
}
