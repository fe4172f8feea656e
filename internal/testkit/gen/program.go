package gen

import (
	"slices"
	"strings"
)

// callBudget is the cost beyond which a function makes no more calls.
const callBudget = 6000

// A callable is a function, a method of a static box, or a method that every
// ordinary box has.
type callable struct {
	name      string
	home      string // "" for a function, "obj" for a method, or a static box
	params    []kind
	result    kind
	recursive bool // it takes a depth before its other parameters
	cost      int
}

func (g *generator) program() string {
	members := map[string]string{}
	imported := g.chooseImports()
	if g.has(state) {
		g.declare(variable{name: "G", kind: "int"})
	}
	for range g.rand.IntN(4) {
		c := g.signature()
		if c.home != "obj" {
			members[c.home] += g.define(&c, c.home)
		} else {
			for _, box := range []string{"A", "B", "C"}[:2+g.rand.IntN(2)] {
				members[box] += g.define(&c, box)
			}
		}
		g.callables = append(g.callables, c)
	}

	text := g.prelude(members) + members[""] + "static box S {\n" + members["S"] + "}\n"
	g.enter(callable{home: "Main", result: "int"})
	g.features &^= mayReturn
	text += "static box Main {\n" + members["Main"] + "main(args) {\n" + g.mainBody() + "}\n}\n"
	usings, files := g.importedFiles(imported)
	return usings + helpersFor(text) + text + files
}

// prelude declares what the kinds of the program need. It completes members["S"].
func (g *generator) prelude(members map[string]string) (text string) {
	if g.has(state) {
		text += "global FIXED = 5\nglobal G = 3 + 4\n"
		members["S"] += "n: IntegerBox = G\nstatic {\nprint(\"static\")\n}\n"
	}
	if g.has(imports) {
		text += "function origin() { return \"entry\" }\n"
		members["S"] += "origin() { return \"entry\" }\n"
	}
	if g.has(boxes) || g.has(state) { // to read a field that no box declares is an error
		text += "box Declared {\ninit { v, next, twice }\n}\n"
	}
	if g.has(enums) {
		text += "enum E { None, Some(T), Rec { x: T, y: T } }\n"
	}
	if g.has(sugar | dynamic) {
		text += "box R {\nbirth(r) { me.r = r }\nisOk() { return me.r % 3 != 0 }\ngetValue() { return me.r }\n}\n"
	}
	if !g.has(boxes) {
		return text
	}
	members["A"] += "step(x) { return x + me.n }\n"
	members["B"] += "step(x) { return x * 3 - me.n }\n"
	return text + "box D from B {\npadding\nbirth(n) {\nme.padding = 0.5\nme.s = \"d\"\nme.n = n\n}\nstep(x) { return x ^ 5 }\n}\n" +
		"box A {\npublic { n }\nbirth(n) {\n" + g.birth() + "}\n" +
		g.sometimes("twice: IntegerBox {\nme.n = me.n + 1\nme.n * 2\n}\n") + members["A"] + "}\n" +
		"box B {\ns: StringBox = \"b\"\nbirth(n, v) {\nme.v = v\nme.n = n\n}\n" +
		g.sometimes("once twice: IntegerBox => me.n * 2\n") +
		g.sometimes("toString() {\nme.n = me.n + 1\nreturn \"B\" + me.n\n}\n") + members["B"] + "}\n" +
		"box C from A {\nbirth(n) {\nfrom A.birth(n + 1)\n}\n" + members["C"] + "}\n"
}

// birth writes the constructor of A, which may look at a field before it sets it.
func (g *generator) birth() string {
	if !g.chance(3) {
		return "me.n = n\nme.s = \"a\"\n"
	}
	return g.sometimes("me.v = me.n\n") + g.sometimes("me.next = me\n") + g.sometimes("if n == 2 {\nme.v = n\n}\n") +
		"me.n = n\n" + g.sometimes("print(me.s)\n") + "me.s = \"a\"\n"
}

func (g *generator) sometimes(text string) string {
	if g.chance(2) {
		return ""
	}
	return text
}

func (g *generator) signature() callable {
	homes := []string{"", "S", "Main"}
	if g.has(boxes) {
		homes = append(homes, "obj", "obj")
	}
	c := callable{name: g.fresh("do"), home: homes[g.rand.IntN(len(homes))], result: g.anyKind()}
	if g.chance(2) {
		c.result = "int"
	} else if g.has(dynamic) && g.chance(3) {
		c.result = "any"
	}
	c.recursive = c.result == "int" && c.home == "" && g.chance(2)
	count := g.rand.IntN(4)
	if g.has(crowded) && g.chance(2) {
		count += 8 // more than are passed in registers
	}
	for range count {
		c.params = append(c.params, g.anyKind())
	}
	return c
}

// enter starts the body of a function.
func (g *generator) enter(c callable) {
	g.features, g.result, g.home = g.features&^exits|mayReturn, c.result, c.home
	g.cost, g.runs, g.nesting, g.depth = 0, 1, 2, 3
	if c.result == "any" {
		g.features |= mayPropagate
	}
	if c.home == "obj" {
		g.declare(variable{"me", "obj", true})
	}
}

// define writes c as a member of a box, or for "" as a function.
func (g *generator) define(c *callable, box string) string {
	defer func(outer place) { g.place = outer }(g.place)
	g.enter(*c)
	var names []string
	for _, k := range c.params {
		names = append(names, g.fresh("p"))
		g.declare(variable{name: names[len(names)-1], kind: k})
	}
	params, body := strings.Join(names, ", "), ""
	if c.recursive {
		g.runs, params = maxTrips, "depth, "+params
		g.declare(variable{"depth", "int", true})
		body = "if depth <= 0 {\nreturn " + g.expression("int") + "\n}\n"
	}
	if box == "C" {
		body += "print(from A." + c.name + "(" + params + "))\n"
		g.cost = c.cost
	}
	body += g.statements(max(g.rand.IntN(6)-2, 0)) // often none, for the inliner
	result := g.expression(c.result)
	if c.recursive {
		result += " + " + c.name + "(depth - 1, " + strings.Join(g.arguments(*c), ", ") + ")"
	}
	c.cost = max(c.cost, g.cost)

	text := c.name + "(" + params + ") {\n" + body + "return " + result + "\n}\n"
	if box == "" {
		text = "function " + text
	}
	if g.chance(3) { // a small program would otherwise have few calls left
		text = "@rune Hint(noinline)\n" + text
	}
	return text
}

func (g *generator) mainBody() string {
	// The count of arguments is a zero that the optimiser cannot see through.
	text := "local zero = args.length()\nlocal x = zero + 3\n"
	g.nesting, g.block = 3, len(g.vars)
	g.declare(variable{"zero", "int", true})
	g.declare(variable{name: "x", kind: "int"})
	for range 2 + g.rand.IntN(4) {
		text += g.local(g.anyKind())
	}
	text += g.more(3 + g.rand.IntN(5))
	for _, v := range g.vars {
		if !v.readOnly && !g.chance(8) { // leaves some code dead
			text += v.print()
		}
	}
	return text + "return x\n"
}

// call writes a call that gives a kind, or any expression of it if no callable
// does within the budget.
func (g *generator) call(k kind) string {
	for _, i := range g.rand.Perm(len(g.callables)) {
		c := g.callables[i]
		if c.result != k && k != "whatever" || g.cost+c.cost*g.runs > callBudget {
			continue
		}
		g.cost += c.cost * g.runs
		args := g.arguments(c)
		if c.recursive {
			args = slices.Insert(args, 0, g.expression("trips"))
		}
		if len(args) > 0 && g.has(sugar) && g.chance(4) {
			return "(" + args[0] + " |> " + g.callee(c) + "(" + strings.Join(args[1:], ", ") + "))"
		}
		return g.callee(c) + "(" + strings.Join(args, ", ") + ")"
	}
	if k == "whatever" {
		return "print(" + g.expression("int") + ")"
	}
	return g.expression(k)
}

func (g *generator) callee(c callable) string {
	switch {
	case c.home == "":
		return c.name
	case c.home == "obj":
		return g.expression("obj") + "." + c.name
	case c.home == g.home && g.chance(2):
		return "me." + c.name
	}
	return c.home + "." + c.name
}

func (g *generator) arguments(c callable) (args []string) {
	for i, k := range c.params {
		if leftOut := k == "any" && i == len(c.params)-1 && g.chance(4); !leftOut {
			args = append(args, g.expression(k))
		}
	}
	return args
}
