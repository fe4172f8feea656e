// Package gen generates Hakorune programs for differential testing.
//
// A program is grown from the templates in expressions.go, statements.go,
// stress.go and files.go. It is typed behind the scenes, so most programs run to their end and print what
// they computed. Each uses a random subset of the features, since a program that
// has all of them gives the optimiser little that it can prove.
//
// Every program terminates. A loop counts with a variable that nothing else
// assigns, a function calls only earlier ones or itself with a smaller depth, and
// a lambda cannot see a variable that holds a function.
//
// A program sleeps where a collection of garbage would tell most, so a host that
// tests an engine should collect then.
package gen

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// Mismatch starts a line that a program prints if it gets another answer than the
// language requires. That shows faults in the parts that all engines share.
const Mismatch = "MISMATCH:"

// Program returns the source of one file for a seed: always the same one, with a
// statement a line.
func Program(seed uint64) string { return generate(seed, false) }

// Project is like [Program], but for about one seed in four the program imports
// other files. They follow the entry file's text, in txtar format.
func Project(seed uint64) string { return generate(seed, true) }

func generate(seed uint64, mayImport bool) string {
	g := &generator{rand: rand.New(rand.NewPCG(seed, 0x68616b6f)), grammar: theGrammar()}
	for f := feature(1); f < reckless; f <<= 1 {
		if g.chance(2) {
			g.features |= f
		}
	}
	if g.chance(6) {
		g.features |= reckless
	}
	if g.chance(4) {
		g.features |= crowded
	}
	if g.chance(6) {
		g.features |= weaks | boxes
	}
	if g.chance(4) && mayImport {
		g.features |= imports | boxes | enums
	}
	return indent(g.program())
}

// A feature is a part of the language that a program may do without.
type feature uint32

const (
	floats feature = 1 << iota
	texts
	arrays
	dictionaries
	boxes
	closures
	enums
	handlers // catch, cleanup and fini
	state    // globals and the fields of a static box
	sugar
	dynamic // values whose type changes
	edges   // arithmetic at the ends of its range

	// These are rarer.
	reckless // operations that may fail, where nothing catches that
	crowded  // more live values than a processor has registers
	weaks    // weak references
	imports

	// These hold at some places in a program.
	mayBreak
	mayContinue
	mayReturn
	mayPropagate
)

const exits = mayBreak | mayContinue | mayReturn | mayPropagate

// A kind is a type that the generator keeps track of.
type kind string

// kinds lists the kinds that a variable may have, the common ones more than once.
var kinds = [...]kind{"int", "int", "int", "int", "bool", "float", "num", "str", "str", "arr", "list", "map", "obj", "maybe", "objs", "fn", "enum", "any", "any", "weak"}

// needs returns the features that values of a kind need.
func (k kind) needs() feature {
	switch k {
	case "float":
		return floats
	case "num": // an Integer or a Float
		return floats | dynamic
	case "str", "char", "small": // a small string is built from no other string
		return texts
	case "arr": // of at least three Integers
		return arrays
	case "list": // of anything but lists
		return arrays | dynamic
	case "map": // with Integers under "a" and "b", and anything under "v"
		return dictionaries
	case "obj", "maybe": // an obj has an Integer n, a String s, anything in v, and in next a maybe: an obj or null
		return boxes
	case "objs": // an array of at least one
		return boxes | arrays
	case "fn": // from an Integer to an Integer
		return closures
	case "weak": // to an obj that lives as long as the program
		return weaks
	case "lib": // the static box of an imported file
		return imports
	case "enum":
		return enums
	case "any", "item", "mixed":
		return dynamic
	}
	return 0
}

type variable struct {
	name     string
	kind     kind
	readOnly bool
}

// print writes a statement that shows the variable's value.
func (v variable) print() string {
	switch v.kind {
	case "obj":
		return "print(" + v.name + ".n + " + v.name + ".s)\n"
	case "map":
		return "print(" + v.name + ".values())\n"
	}
	return "print(" + v.name + ")\n"
}

type generator struct {
	rand    *rand.Rand
	grammar grammar
	names   int // how many have been handed out

	loadOrder string // the imported files, in the order in which their statements run
	callables []callable
	cost      int // of one call of the current function, in templates expanded
	place
}

// A place is what is known at one point of the program.
type place struct {
	features feature
	vars     []variable // those in scope, innermost last
	block    int        // where in vars the innermost block starts
	result   kind       // of the current function
	home     string     // the static box that `me` is, if any
	depth    int        // how much deeper an expression may go
	nesting  int        // how much deeper statements may go
	runs     int        // how often this point runs in one call
}

// chance is true one time in n.
func (g *generator) chance(n int) bool { return g.rand.IntN(n) == 0 }

func (g *generator) has(f feature) bool { return g.features&f == f }

func (g *generator) fresh(prefix string) string {
	g.names++
	return prefix + strconv.Itoa(g.names)
}

func (g *generator) anyKind() kind {
	for {
		if k := kinds[g.rand.IntN(len(kinds))]; g.has(k.needs()) {
			return k
		}
	}
}

// declare brings a variable into scope. It never alters the list of an outer place.
func (g *generator) declare(v variable) { g.vars = append(slices.Clip(g.vars), v) }

// variable picks one that is visible, or returns "".
func (g *generator) variable(k kind, assignable bool) (name string) {
	candidates := 0
	for i, v := range g.vars {
		if v.kind != k || assignable && v.readOnly {
			continue
		}
		if !slices.ContainsFunc(g.vars[i+1:], func(inner variable) bool { return inner.name == v.name }) {
			if candidates++; g.chance(candidates) {
				name = v.name
			}
		}
	}
	return name
}

// indent lays out text by the braces that start and end its lines.
func indent(text string) string {
	var out strings.Builder
	depth := 0
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		if line[0] == '}' {
			depth--
		} else if strings.HasPrefix(line, "-- ") { // the next file starts
			depth = 0
		}
		out.WriteString(strings.Repeat("  ", max(depth, 0)) + line + "\n")
		if strings.HasSuffix(line, "{") {
			depth++
		}
	}
	return out.String()
}
