package resolve

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/source"
)

// A top-level name means the first of these that has it:
//
//  1. the file's own declarations;
//  2. its aliases, and then the files that it imports;
//  3. the built-ins;
//  4. the declarations, and then the aliases, of all other files.
//
// The first two are near, and the last is far. A built-in that [builtin.GivesWay]
// comes after all four.

// lookup finds the box, enum or global that a name means in the current file. It
// returns nil for a built-in, and for a name that nothing declares.
func (r *resolver) lookup(name string, pos source.Pos) *Symbol {
	k := key{name: name}
	if s := r.near(k, pos); s != nil || !r.isDeclared(k) || isBuiltinBox(name) {
		return s
	}
	return r.far(k, pos)
}

// lookupQualified is lookup for a name that may be written `Alias.Name`.
func (r *resolver) lookupQualified(name string, pos source.Pos) *Symbol {
	if alias, rest, dotted := strings.Cut(name, "."); dotted {
		return r.within(alias, key{name: rest}, pos)
	}
	return r.lookup(name, pos)
}

// lookupType finds the type that a type test or a pattern names. There always is
// one, perhaps an UnknownType.
func (r *resolver) lookupType(name string, pos source.Pos) *Symbol {
	if rt.IsBuiltinType(name) && name != rt.AnyInstance && !r.near(key{name: name}, pos).isType() {
		return &Symbol{Kind: BuiltinType, Name: name}
	}
	owner, variant, isVariant := strings.Cut(name, "::")
	switch s := r.lookupQualified(owner, pos); {
	case !isVariant && s.isType():
		return s
	case isVariant && s.Is(Enum) && s.variants[variant] != nil:
		return s.variants[variant]
	}
	return &Symbol{Kind: UnknownType, Name: name}
}

// isDeclared reports whether any file has a declaration or an alias of a name.
func (r *resolver) isDeclared(k key) bool {
	return r.byKey[k] != nil || !k.function && r.aliased[k.name] != nil
}

func (r *resolver) near(k key, pos source.Pos) *Symbol {
	s, known := r.unit.near[k]
	if known {
		return s
	}
	if s = r.unit.own[k]; s == nil && r.unit == r.input {
		s = r.earlier[k]
	}
	if s == nil {
		s = aliasTarget(r.unit.Aliases[k.name], k)
	}
	if s == nil && r.byKey[k] != nil {
		var imported []*Symbol
		for _, u := range r.unit.Imports {
			if s := u.own[k]; s != nil {
				imported = append(imported, s)
			}
		}
		if s = r.only(k.name, imported, pos); len(imported) > 1 {
			return s // each use is an error of its own
		}
	}
	r.unit.near[k] = s
	return s
}

func (r *resolver) far(k key, pos source.Pos) *Symbol {
	candidates := r.byKey[k]
	if candidates == nil {
		for _, u := range r.aliased[k.name] {
			if s := aliasTarget(u, k); s != nil {
				candidates = append(candidates, s)
			}
		}
	}
	return r.only(k.name, candidates, pos)
}

// only returns the one declaration that a name can mean, or nil if there is
// none. If there are several, it reports them and goes on with the last.
func (r *resolver) only(name string, candidates []*Symbol, pos source.Pos) *Symbol {
	if len(candidates) == 0 {
		return nil
	}
	if len(candidates) > 1 {
		r.errorf(pos, "'%s' is ambiguous: it is declared in %s", name, listFiles(candidates)).
			advise("import only the one that you mean, or import it 'as' another name and go through that")
	}
	return candidates[len(candidates)-1]
}

func listFiles(declarations []*Symbol) string {
	const most = 5
	var files []string
	for _, s := range declarations[:min(len(declarations), most)] {
		files = append(files, s.Unit.Name)
	}
	if more := len(declarations) - most; more > 0 {
		files = append(files, fmt.Sprintf("%d more", more))
	}
	return strings.Join(files, " and ")
}

// aliasTarget returns the box that an alias of a file stands for: the one of
// that name, else its only static box, else its only box.
func aliasTarget(imported *Unit, k key) *Symbol {
	if imported == nil || k.function {
		return nil
	}
	if s := imported.own[k]; s != nil {
		return s
	}
	boxes := slices.DeleteFunc(slices.Clone(imported.Symbols), func(s *Symbol) bool { return s.Kind != Box })
	if len(boxes) > 1 {
		boxes = slices.DeleteFunc(boxes, func(s *Symbol) bool { return !s.Static })
	}
	if len(boxes) == 1 {
		return boxes[0]
	}
	return nil
}

// within finds what `alias.name` means, or nil.
func (r *resolver) within(alias string, k key, pos source.Pos) *Symbol {
	if u := r.unit.Aliases[alias]; u != nil {
		return u.own[k]
	}
	if r.aliased[alias] == nil || r.byKey[key{name: alias}] != nil || isBuiltinBox(alias) {
		return nil
	}
	var candidates []*Symbol
	for _, u := range r.aliased[alias] {
		if s := u.own[k]; s != nil {
			candidates = append(candidates, s)
		}
	}
	return r.only(alias+"."+k.name, candidates, pos)
}
