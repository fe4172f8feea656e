package resolve

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
)

func (r *resolver) match(n *ast.Node) {
	r.walk(n.Matched())
	var catchAll []*ast.Node
	if enum := r.enumOfArms(n); enum != nil {
		r.enumPatterns(n, enum)
	} else {
		catchAll = r.typePatterns(n)
	}
	for _, arm := range n.Arms() {
		mark := r.openScope()
		if len(catchAll) > 0 && catchAll[0] == arm {
			r.declareVariable(arm.Pattern())
			catchAll = catchAll[1:]
		}
		arm.Pattern().Each(ast.Name, func(binder *ast.Node) {
			if !r.declareVariable(binder) {
				r.errorf(binder.Pos, "this pattern binds '%s' twice", binder.Name)
			}
		})
		r.walk(arm.Guard())
		r.walk(arm.Value())
		r.closeScope(mark)
	}
}

func isNamed(pattern *ast.Node) bool {
	return pattern.Form == syntax.NamedPattern || pattern.Form == syntax.RecordPattern
}

// enumOfArms returns the enum whose variants the arms of a match name, or nil.
// An arm that names neither a variant nor a type counts as a misspelt variant.
func (r *resolver) enumOfArms(match *ast.Node) *Symbol {
	var named []*ast.Node
	var candidates []*Symbol
	for _, arm := range match.Arms() {
		if pattern := arm.Pattern(); isNamed(pattern) {
			enums := r.enumsOf[pattern.Name]
			if enums == nil && r.namesType(pattern) {
				return nil
			}
			if named = append(named, pattern); candidates == nil {
				candidates = enums
			}
		}
	}
	var best []*Symbol
	var bestFit fit
	for _, enum := range candidates {
		f := r.fitOf(enum, named, match)
		if order := f.compare(bestFit); best == nil || order > 0 || order == 0 && enum.Unit == best[0].Unit {
			best, bestFit = []*Symbol{enum}, f
		} else if order == 0 {
			best = append(best, enum)
		}
	}

	// Variants that share their names with types make a type match, unless they
	// are all there and their enum is near.
	if best == nil || (!bestFit.complete || bestFit.nearness == 0) &&
		!slices.ContainsFunc(named, func(p *ast.Node) bool { return !r.namesType(p) }) {
		return nil
	}
	return r.only(named[0].Name, best, named[0].Pos)
}

// A fit says how well an enum suits a match. The fields are in order of weight.
type fit struct {
	named    int  // how many arms name one of its variants
	visible  bool // whether no other declaration of the file hides its name
	complete bool // whether every variant has an arm
	shaped   int  // how many arms bind as many values as their variant holds
	nearness int  // 2 in this file, 1 in one that it imports, else 0
	earlier  bool // whether it is declared above the match, in this file
}

func (r *resolver) fitOf(enum *Symbol, named []*ast.Node, match *ast.Node) (f fit) {
	for _, pattern := range named {
		if variant := enum.variants[pattern.Name]; variant != nil {
			f.named++
			f.shaped += count(len(pattern.Kids) == len(variant.Decl.Kids))
		}
	}
	own := r.unit.own[key{name: enum.Name}]
	f.visible, f.complete = own == nil || own == enum, f.named == len(enum.variants)
	if enum.Unit == r.unit {
		f.nearness, f.earlier = 2, enum.Decl.Pos < match.Pos
	} else {
		f.nearness = count(slices.Contains(r.unit.Imports, enum.Unit))
	}
	return f
}

func (f fit) compare(g fit) int {
	return cmp.Or(f.named-g.named, count(f.visible)-count(g.visible), count(f.complete)-count(g.complete),
		f.shaped-g.shaped, f.nearness-g.nearness, count(f.earlier)-count(g.earlier))
}

func count(fact bool) int {
	if fact {
		return 1
	}
	return 0
}

// namesType reports whether a pattern names a box, an enum or a built-in type.
func (r *resolver) namesType(pattern *ast.Node) bool {
	_, isKind := rt.KindNamed(pattern.Name)
	return isKind || builtinFunction("new "+pattern.Name) != nil ||
		slices.ContainsFunc(r.byKey[key{name: pattern.Name}], (*Symbol).isType) ||
		r.aliased[pattern.Name] != nil && r.lookup(pattern.Name, pattern.Pos).isType()
}

// enumPatterns binds each named pattern to its variant, and checks that the match
// lists no variant twice, and every one unless it has a `_`.
func (r *resolver) enumPatterns(match *ast.Node, enum *Symbol) {
	listed, misspelt, fallback := map[string]bool{}, false, false
	for _, arm := range match.Arms() {
		pattern := arm.Pattern()
		if fallback = fallback || pattern.Form == ast.Wildcard; pattern.Form == ast.Literals {
			r.errorf(pattern.Pos, "a match on enum '%s' cannot have a literal arm", enum.Name)
		} else if guard := arm.Guard(); guard.Pos != source.NoPos {
			r.errorf(guard.Pos, "an arm of a match on an enum takes no guard").advise("test with 'if' inside the arm")
		}
		if !isNamed(pattern) {
			continue
		}
		variant := r.bindVariant(enum, pattern)
		if variant == nil {
			misspelt = true
			continue
		}
		if listed[pattern.Name] {
			r.errorf(pattern.Pos, "variant '%s' is matched twice", pattern.Name)
		}
		if listed[pattern.Name] = true; pattern.Form == syntax.NamedPattern {
			r.checkTuple(pattern, variant, len(pattern.Kids))
		} else {
			r.checkRecord(pattern, variant, pattern.Kids)
		}
	}
	var missing []string
	for _, variant := range enum.List {
		if variant.Form == ast.Variant && !listed[variant.Name] {
			missing, listed[variant.Name] = append(missing, variant.Name), true
		}
	}
	if len(missing) > 0 && !misspelt && !fallback {
		r.errorf(match.Pos, "this match on enum '%s' does not list %s", enum.Name, strings.Join(missing, ", ")).
			advise("give each an arm, or add a '_' arm for the rest")
	}
}

// typePatterns binds each named pattern to its type, and checks for a fallback.
// It returns the arms whose pattern is a mistaken variable that catches all.
// Declaring those spares the errors that would follow.
func (r *resolver) typePatterns(match *ast.Node) (catchAll []*ast.Node) {
	fallback := false
	for _, arm := range match.Arms() {
		pattern := arm.Pattern()
		fallback = fallback || pattern.Form == ast.Wildcard
		if !isNamed(pattern) {
			continue
		}
		r.bind(pattern, r.lookupType(pattern.Name, pattern.Pos))
		switch known := r.namesType(pattern); {
		case pattern.Form == syntax.RecordPattern || len(pattern.Kids) > 1:
			r.errorf(pattern.Pos, "'%s' is not a variant of an enum, so it can bind only the value itself", pattern.Name)
		case !known && pattern.Has(syntax.Bare):
			r.errorf(pattern.Pos, "'%s' is neither a variant nor a type", pattern.Name).
				suggest(pattern.Name, r.typeNames).advise("the arm that takes any value is written '_'")
			fallback, catchAll = true, append(catchAll, arm)
		case !known:
			r.warnf(pattern.Pos, "%s", rt.UnknownBox(pattern.Name)).suggest(pattern.Name, r.typeNames)
		}
	}
	if !fallback {
		r.errorf(match.Pos, "this match needs a '_' arm").advise("only a match on an enum can do without")
	}
	return catchAll
}
