package builtin

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
)

// An extern is a built-in function that another Go module brings. It has no row in the table
// and no [ID]. Instead its full name spells out all that a compiler knows of it:
//
//	gcd(Integer, Integer): Integer
//	parse(String): Integer or null [fails]
//	log(String): null [io]
//
// So [Lookup] needs no registry, IR text stands alone, and two compilers in one process
// can give a name different meanings. Only the resolver and a run must be told of externs.

// externs remembers what each full name has been parsed to.
var externs sync.Map

var externName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[\pL_][\pL\pN_]*(\.[\pL_][\pL\pN_]*)?$`)
})

var externEffects = [...]struct {
	tag     string
	effects Effects
}{{"", 0}, {" [fails]", Fails}, {" [io]", Fails | IO}}

// IsExtern reports whether b comes from [Extern].
func (b *Builtin) IsExtern() bool { return b.ID == None }

// Extern declares a function that is not in the table. It takes and gives only [Scalars], and
// its effects are none, Fails, or Fails|IO. Equal arguments give the same pointer.
func Extern(name string, params []Kinds, result Kinds, effects Effects) (*Builtin, error) {
	if !externName().MatchString(name) {
		return nil, fmt.Errorf("built-in %q needs a name such as gcd or Geo.distance", name)
	}
	b := &Builtin{Name: name, Result: result, Effects: effects, least: len(params), most: len(params)}
	valid := func(kinds Kinds) bool { return kinds != 0 && kinds&^Scalars == 0 }
	names := make([]string, len(params))
	for i, kinds := range params {
		if !valid(kinds) {
			return nil, fmt.Errorf("built-in %s: parameter %d must take some of %s", name, i+1, Scalars)
		}
		names[i], b.Params = kinds.String(), append(b.Params, param(fmt.Sprint("argument ", i+1), kinds))
	}
	if !valid(result) {
		return nil, fmt.Errorf("built-in %s: the result must be some of %s", name, Scalars)
	}
	for _, e := range externEffects {
		if e.effects == effects {
			b.Suffix = "(" + strings.Join(names, ", ") + "): " + result.String() + e.tag
			b.fullName = name + b.Suffix
			known, _ := externs.LoadOrStore(b.fullName, b)
			return known.(*Builtin), nil
		}
	}
	return nil, fmt.Errorf("built-in %s has effects that an extern cannot have", name)
}

// lookupExtern returns the extern with a full name, or nil.
func lookupExtern(fullName string) *Builtin {
	name, rest, ok := strings.Cut(fullName, "(")
	if !ok {
		return nil
	} else if b, ok := externs.Load(fullName); ok {
		return b.(*Builtin)
	}
	list, result, _ := strings.Cut(rest, "): ")
	var params []Kinds
	var effects Effects
	for _, e := range externEffects[1:] {
		if before, ok := strings.CutSuffix(result, e.tag); ok {
			result, effects = before, e.effects
		}
	}
	if list != "" {
		for text := range strings.SplitSeq(list, ", ") {
			params = append(params, scalarsNamed(text))
		}
	}
	if b, err := Extern(name, params, scalarsNamed(result), effects); err == nil && b.fullName == fullName {
		return b
	}
	return nil
}

// scalarsNamed undoes [Kinds.String] for some of the [Scalars], or returns none.
func scalarsNamed(text string) Kinds {
	for kinds := range Scalars + 1 {
		if kinds.String() == text {
			return kinds
		}
	}
	return 0
}
