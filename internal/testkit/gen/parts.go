package gen

import (
	"slices"
	"strconv"
)

// maxTrips bounds the passes of a loop, and the depth of a recursion.
const maxTrips = 6

// isNested reports whether a part holds statements.
func isNested(part kind) bool {
	switch part {
	case "block", "body", "strictbody", "sealed", "tried", "lambda", "pressure":
		return true
	}
	return false
}

// part fills a `$` hole.
func (g *generator) part(name kind) string {
	if name == "drop" {
		g.vars = g.vars[:len(g.vars)-1]
		return ""
	}
	defer func(outer place) { g.place = outer }(g.place)
	switch name {
	case "digit":
		return strconv.Itoa(g.rand.IntN(10))
	case "lib":
		return libraries[g.rand.IntN(len(libraries))].box
	case "loadorder":
		return g.loadOrder
	case "pressure":
		g.block = len(g.vars)
		g.features &^= crowded // one such loop is not nested in another
		return g.pressure()
	case "result":
		return g.expression(g.result)
	case "guard": // the condition of a loop
		g.runs *= maxTrips
		g.features &^= exits
		return g.expression("cond")
	case "risk": // an expression whose failure is caught
		g.features |= reckless
		return g.expression("risky")
	case "plain": // an expression that no exit may leave
		g.features &^= exits
		return g.expression("int")
	case "body": // of a loop
		g.runs *= maxTrips
		g.features |= mayBreak | mayContinue
	case "strictbody": // of a loop that steps at its end
		g.runs *= maxTrips
		g.features = g.features&^mayContinue | mayBreak
	case "sealed": // statements that no exit may leave
		g.features &^= exits
	case "tried": // statements whose failure is caught
		g.features |= reckless
	case "lambda":
		return g.lambda()
	case "block":
	default:
		return g.expression(name)
	}
	g.nesting--
	return g.statements(1 + g.rand.IntN(3))
}

// lambda writes the body of a function value, which is cheap to call.
func (g *generator) lambda() string {
	defer func(outer int) { g.cost = outer }(g.cost)
	g.vars = slices.Clone(g.vars)
	for i, v := range g.vars {
		if v.kind == "fn" {
			g.vars[i].kind = "hidden"
		}
	}
	g.features, g.result = g.features&^exits|mayReturn, "int"
	g.nesting, g.runs, g.cost = min(g.nesting-1, 1), callBudget/100, 0
	return g.statements(g.rand.IntN(3)) + "(" + g.expression("int") + ")"
}

// statements writes the inside of a block, and leaves its variables in scope.
func (g *generator) statements(count int) string {
	g.block, g.depth = len(g.vars), 3
	return g.more(count)
}

// more writes further statements of the current block.
func (g *generator) more(count int) (text string) {
	for range count {
		if g.chance(6) {
			text += g.local(g.anyKind())
		} else {
			text += g.expression("") + "\n"
		}
	}
	return text
}

// local declares a variable, which now and then hides one of an outer block.
func (g *generator) local(k kind) string {
	name := g.fresh(string(k[:1]))
	if g.block > 0 && g.chance(4) {
		outer := g.vars[g.rand.IntN(g.block)]
		if !outer.readOnly && outer.name != "G" && !slices.ContainsFunc(g.vars[g.block:], func(v variable) bool { return v.name == outer.name }) {
			name = outer.name
		}
	}
	g.depth--
	text := "local " + name + " = " + g.expression(k) + "\n"
	g.depth++
	g.declare(variable{name: name, kind: k})
	return text
}
