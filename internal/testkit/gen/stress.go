package gen

import (
	"fmt"
	"slices"
	"strings"
)

// This file holds the statements that are aimed at back ends, and at analyses of
// ranges and of memory.

// edgeRules combine constants at the edges with values that the optimiser knows
// to be Integers, but no more.
func edgeRules() []rule {
	return []rule{
		{20, edges, "print(($operand $bitwise $count) $bitwise $count)"}, {12, edges, "print(($operand $shift1 $count) $shift1 $count)"},
		{12, edges, "print(($operand $arithmetic1 $constant) $arithmetic1 $constant)"},
		{20, edges, "print(($operand $operator $constant) $operator $constant)"},
		{20, edges, "print(($operand $operator $constant) $order $near)"}, {9, edges, "print($operand % $constant $order $index)"},
		{12, edges, "print($operand / $constant)\nprint($operand % $constant)"},
		{9, edges, "local ^int1 = $operand\nlocal ^int2 = whole($constant)\nprint(^int1 / ^int2)\nprint(^int1 % ^int2)"},
		{9, edges, "local ^int1 = $operand\nlocal ^int2 = whole($count)\nprint(^int1 << ^int2)\nprint(^int1 >> ^int2)\nprint(^int2)"},
		{9, edges, "print($operand $division 2)\nprint($operand $division 8)"},
		{30, edges, "local ^int1 = $operand $division $constant\nprint(^int1 $order 0)\nprint(^int1 $order -1)\nprint(^int1 < 0 ? -^int1 : ^int1)"},
		{6, edges, "print($constant $operator ($operand | 1))"},
		{6, edges, "local ^int1 = $operand\nprint(^int1 + $constant $order ^int1)\nprint(-^int1 $order 0)"},
		{6, edges, "print(#arr[$operand % $constant])\nprint(#arr[$operand])"},
		{4, edges, "print(#str.charCodeAt($operand % $constant))\nprint(#str.substring($operand, $operand))"},
		{6, edges, "print(match $operand % $constant {\n0 => 10,\n1 => 11,\n2 | 3 => 12,\n4 => 14,\n-1 => 9,\n-2 => 8,\n6 => 16,\n_ => 0\n})"},
		{9, edges, "print($operand $order real($extreme))"}, {9, edges, "print(real($extreme) $order real($extreme))"},
		{9, edges, "print(real($extreme) $arithmetic $extreme)"}, {4, edges, "print($operand $arithmetic real($extreme))"},
		{6, edges, "if real($extreme) $order $extreme {\nprint(1)\n} else if !real($extreme) {\nprint(2)\n}"},
		{4, edges | handlers, "print(real($extreme).$rounding() catch (e) { e })"},
		{4, edges | handlers, "print((real($extreme) / real($extreme)) catch (e) { e })"},
	}
}

// failureRules look at what had been stored when an operation failed.
func failureRules() []rule {
	const zero = "local ^int9 = whole($index)\n"
	rules := []rule{
		{9, handlers, "print(failAt($trips, #int & 1) catch (e) { e })"},
		{9, handlers, "try {\n@int1 = @int1 + 1\n@int1 = failAt($trips, #int & 1) + $int\n$tried\n} catch (e) {\nprint(@int1)\n}"},
		{6, handlers, "for ^int1 in 0..3 {\n@int2 = @int2 + (failAt(^int1, ^int1 - 1) catch (e) { ^int1 })\n}\nprint(@int2)"},
		{3, reckless, "print(failAt($trips, #int & 1))"},
	}
	for _, target := range []struct {
		weight      int
		needs       feature
		setup, text string
	}{
		{30, boxes, "local ^obj1 = new A($digit)\n", "^obj1.n"}, {20, 0, "", "#obj1.n"},
		{9, 0, "local ^arr1 = $arr\n", "^arr1[0]"}, {9, 0, "local ^map1 = $map\n", `^map1["a"]`},
		{9, 0, "", "@int1"}, {12, state, "", "G"}, {9, state, "", "S.n"},
	} {
		const twice = "try {\nT = $digit + 10\nlocal ^unused8 = $digit $division ^int9\nT = $int\n} catch (e) {\nprint(e)\n}\nprint(T)"
		text := strings.ReplaceAll(twice, "T", target.text)
		rules = append(rules, rule{target.weight, handlers | target.needs, target.setup + zero + text})
	}
	return rules
}

// engineRules change representations under running code.
func engineRules() []rule {
	return []rule{
		{20, crowded, "{\n$pressure\n}"},

		// Floats, and values that change their type, around loops.
		{9, 0, "for ^int1 in 0..$trips {\nlocal ^float2 = @float3\n@float3 = @float4 * 0.5 + ^int1\n@float4 = ^float2\n}"},
		{6, 0, "for ^int1 in 0..$trips {\nlocal ^any2 = @any3\n@any3 = @any4\n@any4 = ^int1 == 1 ? $any : ^any2\n}"},
		{6, floats, "local ^sum1 = 0\nfor ^int2 in 0..$trips {\n^sum1 = ^sum1 + (^int2 == $index ? $float : ^int2)\n$body\n}\nprint(^sum1)"},

		// An array changes the kind of its items, or moves, while a loop reads it.
		{12, arrays, "local ^items1 = $uniform\nlocal ^alias2 = anything(^items1)\nfor ^int3 in 0..4 {\nprint(^items1[^int3])\n" +
			"if ^int3 == $index {\n^alias2[$index] = $scalar\n}\n}\nprint(^items1)"},
		{9, arrays, "local ^items1 = $uniform\nfor ^int2 in 0..9 {\n^items1.push(^int2 == $digit ? $scalar : ^items1[^int2])\n}\nprint(^items1)"},
		{6, arrays, "local ^items1 = $uniform\nfor ^int2 in 0..3 {\nprint(^items1[0])\nprint(^items1.pop())\nput(^items1, $scalar)\n}\n" +
			"^items1.clear()\n^items1.push($scalar)\nprint(^items1)"},
		{4, arrays, "local ^rows1 = [$uniform, $uniform, $uniform]\nfor ^int2 in 0..3 {\n^rows1[^int2][1] = ^rows1[$index][^int2]\n}\nprint(^rows1)"},

		// Loops that call nothing on their fast paths, and leave those in some rounds.
		{12, arrays, "local ^items1 = $uniform\nlocal ^last2 = $scalar\nlocal ^count3 = 0\nfor ^int4 in 0..$trips {\n^last2 = ^items1[^int4]\n" +
			"if ^last2 == $scalar {\nbreak\n}\n^items1[$index] = ^int4 == $index ? $scalar : ^last2\n^count3 += ^items1.length()\n}\n" +
			"print(^last2)\nprint(^count3)\nprint(^items1)"},
		{12, arrays | handlers, "local ^items1 = [$int, $int, $int]\nlocal ^sums2 = []\ntry {\nfor ^int3 in 0..$trips {\nlocal ^sum4 = 0\nfor ^int5 in 0..^int3 {\n" +
			"^sum4 = (^sum4 + ^items1[^int5] * ^items1[$index]) % 7\n^sums2.push(^sum4 / 7 + ^sum4)\n}\n@int6 = ^sum4\n}\n} catch (e) {\nprint(e)\n}\nprint(^sums2)"},
		{9, 0, "local ^map1 = $map\nlocal ^misses2 = 0\nfor ^int3 in 0..$trips {\nif ^map1[\"b\"] == null {\n^misses2 += 1\n}\n" +
			"if ^int3 == $index {\n^map1[\"b\"] = ^int3\n}\n}\nprint(^misses2)"},

		// One call site and one field access meet many classes.
		{12, boxes, "local ^all1 = [$obj, new B($digit), new D($int), new C($digit), $obj]\nfor ^int2 in 0..5 {\nlocal ^obj3 = ^all1[^int2]\n" +
			"@int4 = ^obj3.step(@int4) + ^obj3.n\n^obj3.v = ^int2\n}\nprint(@int4)"},

		// Closures outlive their scope, and share what they capture.
		{6, closures, "local ^counter1 = counter($int)\nlocal ^counter2 = counter($scalar.is(\"Float\") ? 0.5 : 1)\n" +
			"for ^int3 in 0..$trips {\nprint(^counter1(^int3) + ^counter2(1))\n}"},
		{6, closures, "local ^adder1 = fn(a) { fn(b) { (@float2 = @float2 + a * b) } }\nprint(^adder1($digit)($float))\nprint(@float2)"},

		{6, weaks, "collect()"},
	}
}

// weakRules print nothing that depends on when a target dies.
func weakRules() []rule {
	return []rule{
		{15, weaks, "@weak = $weak"}, {9, weaks, "print($weak == $weak)\nprint($weak)"}, {9, weaks, "$weak.weak_to_strong().n = $int"},
		{9, weaks, "local ^obj1 = new A($int)\nlocal ^held2 = weak ^obj1\ncollect()\nexpect(^held2 == null, false)"},

		// Once an upgrade has failed, the reference equals null.
		{15, weaks, "local ^dying1 = orphan()\nlocal ^before4 = anything(^dying1 == null)\ncollect()\nlocal ^dead2 = isDead(^dying1)\n" +
			"expect(anything(^dying1 == null) || !(^before4 || ^dead2), true)"},
		{9, weaks, "local ^dying1 = orphan()\nlocal ^before2 = ^dying1 == null\ncollect()\nexpect(anything(!^before2) == ^before2, false)"},
		{15, weaks, "local ^dying1 = orphan()\nlocal ^dead2 = false\nfor ^int3 in 0..2 {\nexpect(^dying1 != null && ^dead2, false)\n" +
			"collect()\n^dead2 = isDead(^dying1)\n}"},
	}
}

// pressure writes a loop across whose calls and allocations more values are live
// than a processor has registers. Each round also permutes them.
func (g *generator) pressure() string {
	var text strings.Builder
	byKind := map[kind][]string{}
	var order []kind
	main := []kind{"int", "float", g.anyKind()}[g.rand.IntN(3)]
	g.features |= floats
	g.depth = 1
	for range 10 + g.rand.IntN(24) {
		k := main
		if g.chance(3) {
			k = g.anyKind()
		}
		v := variable{name: g.fresh("live"), kind: k}
		switch k {
		case "int":
			fmt.Fprintf(&text, "local %s = whole(%d) * %d\n", v.name, g.rand.IntN(100), g.names)
		case "float":
			fmt.Fprintf(&text, "local %s = real(%d.25) + %d\n", v.name, g.rand.IntN(100), g.names)
		default:
			fmt.Fprintf(&text, "local %s = %s\n", v.name, g.expression(k))
		}
		if byKind[k] == nil {
			order = append(order, k)
		}
		byKind[k] = append(byKind[k], v.name)
		g.declare(v)
	}

	round := g.fresh("round")
	fmt.Fprintf(&text, "for %s in 0..3 {\n", round)
	text.WriteString("print(anything([" + round + ", \"r\" + " + round + "]))\n" + g.sometimes("collect()\n"))
	for _, k := range order {
		names := g.shuffled(byKind[k]...)
		cycle, saved := names[:1+g.rand.IntN(len(names))], g.fresh("saved")
		fmt.Fprintf(&text, "local %s = %s\n", saved, cycle[0])
		for i, name := range cycle {
			next := saved
			if i+1 < len(cycle) {
				next = cycle[i+1]
			}
			if (k == "int" || k == "float") && g.chance(3) {
				next += " + " + names[g.rand.IntN(len(names))] + " * " + round
			}
			fmt.Fprintf(&text, "%s = %s\n", name, next)
		}
	}
	text.WriteString("{\n" + g.part("body") + "}\n}\n")
	for _, k := range order {
		for _, name := range byKind[k] {
			text.WriteString(variable{name: name, kind: k}.print())
		}
	}
	return text.String()
}

// A helper declares a function that rules, and earlier helpers, may call.
type helper struct{ name, text string }

var helpers = []helper{
	// These hide a value from the optimiser. The first two keep its type known.
	{"whole", "@rune Hint(noinline)\nfunction whole(x) { return x }\n"},
	{"real", "@rune Hint(noinline)\nfunction real(x) { return x }\n"},
	{"anything", "@rune Hint(noinline)\nfunction anything(x) { return x }\n"},

	{"expect", "function expect(got, want) {\nif got != want {\nprint(\"" + Mismatch + " got \" + got + \", not \" + want)\n}\n}\n"},
	{"failAt", "function failAt(depth, divisor) {\nif depth <= 0 {\nreturn 7 / divisor\n}\nreturn depth + failAt(depth - 1, divisor)\n}\n"},
	{"put", "function put(items, x) {\nitems[0] = x\n}\n"},
	{"counter", "function counter(total) {\nreturn fn(x) { (total = total + x) }\n}\n"},

	{"collect", "function collect() {\nnew TimeBox().sleep(1)\n}\n"},
	{"pin", "static box Pinned {\nall: ArrayBox = []\n}\nfunction pin(x) {\nPinned.all.push(x)\nreturn weak x\n}\n"},
	{"orphan", "@rune Hint(noinline)\nfunction orphan() {\nlocal x = new A(0)\nreturn weak x\n}\n"},
	{"isDead", "@rune Hint(noinline)\nfunction isDead(w) { return w.weak_to_strong() == null }\n"},
}

// helpersFor declares the helpers that a program calls.
func helpersFor(program string) (text string) {
	for _, h := range slices.Concat(helpers, proofHelpers) {
		if strings.Contains(program, h.name+"(") || strings.Contains(text, h.name+"(") {
			text += h.text
		}
	}
	return text
}
