package gen

import "slices"

// This file holds the statements that are aimed at what the optimiser proves of the
// whole program: which objects need not exist, and which function a call runs.

// partRules hand small objects through PHIs, calls and results. Some then change,
// compare or store them, which must keep them whole.
func partRules() []rule {
	const point = "local ^point1 = point($int, $scalar)\n"
	return []rule{
		{12, 0, point + "for ^int2 in 0..$trips {\nprint(across(moved(^point1, ^int2), $trips))\n}"},
		{9, 0, "local ^point1 = point($int, $any)\nfor ^int2 in 0..$trips {\nif $cond {\n^point1 = point(^point1.x + ^int2, $any)\n}\n}\nprint(^point1.y)"},
		{9, 0, "for ^int1 in 0..$trips {\nlocal ^point2 = found(^int1, $any)\nif ^point2 != null {\nprint(^point2.y)\n}\n}"},
		{4, handlers, "for ^int1 in 0..3 {\nprint(found(^int1, $scalar).x catch (e) { e })\n}"},
		{6, 0, "local ^kept1 = [point($int, 0)]\nfor ^int2 in 0..3 {\nlocal ^point3 = ^int2 == $index ? point(^int2, 1) : ^kept1[0]\nprint(^point3.x)\n}"},
		{4, 0, "for ^int1 in 0..3 {\nlocal ^point2 = point(^int1, 0)\nlocal ^point3 = $cond ? ^point2 : point(7, 1)\n^point2.x = $int\nprint(^point3.x)\n}"},
		{3, 0, point + "for ^int2 in 0..3 {\nlocal ^point3 = ^int2 == $index ? ^point1 : point(7, 1)\nshift(^point1)\nprint(^point3.x)\n}"},
		{2, 0, point + "for ^int2 in 0..2 {\nprint((^int2 == 0 ? ^point1 : moved(^point1, 0)) == ^point1)\n}"},
		{9, 0, "for ^int1 in 0..$trips {\nlocal ^pair2 = pairOf(^int1, $any)\nprint(^pair2[$index])\nprint(^pair2.length())\n}"},
		{3, 0, "for ^int1 in 0..3 {\nlocal ^pair2 = [^int1, $any]\nlocal ^pair3 = $cond ? ^pair2 : [$int]\n^pair2[0] = $int\nprint(^pair3[0])\n}"},
		{9, 0, "for ^int1 in 0..$trips {\nprint(match attempt(^int1, $any) {\nDone(x, y) => y,\nFailed(x) => x,\nPending => $int\n})\n}"},
		{4, closures, "for ^int1 in 0..3 {\nlocal ^any2 = $any\nlocal ^getter3 = fn() { ^any2 }\nfor ^int4 in 0..2 {\nprint(^getter3())\n^getter3 = fn() { ^int4 }\n}\n}"},
	}
}

// dispatchRules call a method that few boxes have, also on values that lack it.
func dispatchRules() []rule {
	return slices.Concat(callerRules(), birthRules(), guardRules(), fastPathRules(), scratchRules(), []rule{
		{9, 0, "for ^int1 in 0..$trips {\nprint(figure(^int1).scaled(point($int, 0)).x)\n}"},
		{4, handlers, "for ^int1 in 0..3 {\nprint((^int1 == $index ? $any : figure(^int1)).scaled(point(1, 0)).x catch (e) { e })\n}"},
		{3, 0, "for ^int1 in 0..3 {\nprint((^int1 == $index ? $str : figure(^int1)).indexOf(\"a\"))\n}"},
		{6, 0, "print(limit() + $int)"},
	})
}

// callerRules use one function or box with several types and closures. Some let the
// objects of different uses meet.
func callerRules() []rule {
	const bags = "local ^bag1 = bagOf($int)\nlocal ^bag2 = bagOf($scalar)\n"
	return []rule{
		{9, closures, "print(mapped([1, $int], fn(x) { x + 1 }))\nprint(mapped([$scalar], fn(x) { [x] }))"},
		{6, closures, "local ^sum1 = 0\nmapped([1, 2], fn(x) { ^sum1 = ^sum1 + x })\nprint(mapped($uniform, fn(x, missing) { missing ?? ^sum1 }))"},
		{4, closures, "local ^steps1 = [fn(x) { x }, fn(x, y) { [x, y] }]\nprint(mapped([$scalar], ^steps1[$cond ? 0 : 1]))\nprint(mapped([0], ^steps1[0]))"},
		{3, closures | handlers, "print(mapped([$scalar], [fn(x) { x }][$index]) catch (e) { e })"},
		{9, 0, bags + "for ^int3 in 0..2 {\nprint(^bag1.top() + ^int3)\nprint(^bag2.top())\n}"},
		{6, 0, bags + "($cond ? ^bag1 : ^bag2).fill($scalar)\nprint(^bag1.top())\nprint(^bag2.latest)"},
		{4, 0, bags + "anything(^bag1).latest = $scalar\nanything(^bag2).held.push($scalar)\nprint(^bag1.latest)\nprint(^bag2.top())"},
		{4, closures, bags + "print(^bag1.holds(1))\nprint(^bag2.holds($scalar))"},
		{3, handlers, "print([bagOf($scalar)][$index].top() catch (e) { e })"},
	}
}

// guardRules assign variables inside guarded code, which fails, nests or recurses.
func guardRules() []rule {
	return []rule{
		{6, handlers, "local ^sum1 = 0\nfor ^int2 in 0..3 {\ntry {\n^sum1 = ^sum1 + 1\n^sum1 = ^sum1 + 6 / (^int2 - $index)\n} catch (e) {\n^sum1 = ^sum1 * 2\n} cleanup {\nprint(^sum1)\n}\n}"},
		{4, handlers, "print(guarded($trips, $scalar))"},
		{3, handlers | closures, "local ^sum1 = 0\nlocal ^getter2 = fn() { ^sum1 }\nfor ^int3 in 0..2 {\ntry {\n^sum1 = ^getter2() + ^int3 + 1\n} cleanup {\nprint(^getter2())\n}\n}"},
	}
}

// fastPathRules compute with numbers of either kind, and compare with many Strings.
func fastPathRules() []rule {
	const words = `["if", "in", "int", "else", "", "e", "for", "fn", $str, $scalar][$digit]`
	return []rule{
		{6, 0, "local ^mixed1 = $cond ? $int : $float\nlocal ^mixed2 = $cond ? $float : 3\nprint((^mixed1 * ^mixed1 - 1) * Math.abs(^mixed2) + ^mixed2 * 2 < ^mixed1)\nprint(^mixed1 * 3 - ^mixed2)"},
		{3, handlers, "local ^items1 = [$float, $int, 0]\nprint(((^items1[$index] * 2 + 1) / ^items1[$index] - 1) catch (e) { e })"},
		{6, 0, "local ^sum1 = $int\nfor ^int2 in 0..$trips {\nif $cond {\n^sum1 = ^sum1 + $float\n}\n}\nprint([^sum1, ^sum1 / 2])"},
		{3, handlers, "print(floatSum([$float, 0.5], $trips) catch (e) { e })"},
		{6, 0, "print(match " + words + " {\n\"if\" | \"else\" => $int,\n\"in\" => 2,\n\"\" => $str,\n\"for\" | \"fn\" => 4,\n\"int\" => 5,\n\"e\" => 6,\n_ => null\n})"},
	}
}

// scratchRules make an array in each round of a loop. Some carry it on, or let it escape.
func scratchRules() []rule {
	const fill = "for ^int2 in 0..5 {\nlocal ^row3 = []\nrefill(^row3, ^int2, $scalar)\n"
	return []rule{
		{4, 0, "local ^int1 = 0\n" + fill + "print(^row3.join(\",\"))\n}"},
		{6, 0, "local ^row1 = [0]\n" + fill + "print(^row1.join(\",\"))\nif ^int2 != $index {\n^row1 = ^row3\n}\n}\nprint(^row1.length())"},
		{4, 0, "local ^row1 = [0]\nlocal ^row4 = ^row1\n" + fill + "print(\"\" + ^row4 + (^row4 == ^row3))\n^row4 = ^row1\n^row1 = ^row3\n}"},
		{3, 0, "local ^row1 = []\n" + fill + "refill(^row1, 1, ^int2 == $index ? ^row3 : 0)\n}\nprint(^row1)"},
	}
}

// birthRules read fields that a constructor sets late, on some paths only, or after a read.
func birthRules() []rule {
	return []rule{
		{6, 0, "local ^late1 = lateBorn($index)\nprint([^late1.always, ^late1.mostly, ^late1.before, ^late1.looped])"},
	}
}

// proofHelpers are the declarations that these rules use. One that is not inlined keeps
// its calls.
var proofHelpers = []helper{
	{"floatSum", "function floatSum(items, n) {\nlocal sum = 1\nfor i in 0..n {\nsum = sum - items[i * 2 % 3 + n / 5]\n}\nreturn sum / 2\n}\n"},
	{"refill", "function refill(row, n, x) {\nif n > 0 {\nrow.push(n % 2 == 0 ? n : x)\nrefill(row, n - 1, x)\n}\n}\n"},
	{"guarded", "function guarded(n, x) {\nlocal seen = n\ntry {\nseen = [seen, x]\nif n > 0 {\nseen = [guarded(n - 1, x), seen]\n}\n" +
		"if n % 2 == 1 {\npanic(\"odd\")\n}\nif n == 2 {\nreturn seen\n}\nseen = 0\n} catch (e) {\nprint(e)\n}\nreturn seen\n}\n"},
	{"lateBorn", "box LateBorn {\nbirth(n) {\nif n > 0 {\nme.always = 1\n} else {\nme.settle()\n}\nfor i in 0..n {\nme.looped = i\n}\n" +
		"me.before = n == 2 ? me.peek() : 0\nif n == 1 {\nreturn\n}\nme.mostly = 2\n}\nsettle() { me.always = 0 }\npeek() { return me.mostly }\n}\n" +
		"function lateBorn(n) { return new LateBorn(n) }\n"},
	{"bagOf", "box Bag {\nbirth() { me.held = [] }\nfill(x) {\nme.held.push(x)\nme.latest = x\n}\ntop() { return me.held[me.held.length() - 1] }\n" +
		"holds(x) { return mapped(me.held, fn(y) { x == y }) }\n}\nfunction bagOf(x) {\nlocal made = new Bag()\nmade.fill(x)\nreturn made\n}\n"},
	{"mapped", "function mapped(items, f) {\nlocal results = []\nfor i in 0..items.length() {\nresults.push(f(items[i]))\n}\nreturn results\n}\n"},
	{"moved", "@rune Hint(noinline)\nfunction moved(p, by) { return new Point(p.x + by, p.y) }\n"},
	{"across", "function across(p, n) { return n <= 0 ? p.x : across(new Point(p.x + n, p.y), n - 1) }\n"},
	{"shift", "@rune Hint(noinline)\nfunction shift(p) { p.x = p.x + 1 }\n"},
	{"found", "@rune Hint(noinline)\nfunction found(n, y) { return n == 1 ? null : point(n, y) }\n"},
	{"figure", "box Figure {\nbirth(k) { me.k = k }\nscaled(p) { return point(p.x * me.factor(), 0) }\nfactor() { return me.k }\nindexOf(s) { return me.k }\n}\n" +
		"box Twice from Figure {\nbirth(k) {\nme.extra = 2\nme.k = k\n}\nfactor() { return me.k * me.extra }\n}\n" +
		"box Fixed {\nbirth() { me.at = point(5, 0) }\nscaled(p) { return me.at }\nindexOf(s) { return -2 }\n}\n" +
		"function figure(n) { return n == 0 ? new Figure(3) : n == 1 ? new Twice(4) : new Fixed() }\n"},
	{"point", "box Point {\nbirth(x, y) {\nme.x = x\nme.y = y\n}\n}\nfunction point(x, y) { return new Point(x, y) }\n"},
	{"gather", "@rune Hint(noinline)\nfunction gather(items, x) { items.push(x) }\n"},
	{"pairOf", "function pairOf(n, x) {\nif n <= 0 {\nreturn [x]\n}\nlocal inner = pairOf(n - 1, x)\nreturn [n, inner[0], inner[1]]\n}\n"},
	{"attempt", "enum Attempt {\nDone(Integer, Any)\nFailed(String)\nPending\n}\n@rune Hint(noinline)\n" +
		"function attempt(n, x) { return n == 0 ? Attempt::Pending : n == 2 ? Attempt::Failed(\"no\") : Attempt::Done(n, x) }\n"},
	{"limit", "global EARLY = late()\nglobal LIMIT = 6 * 7\nglobal LATE = 5\nfunction late() { return LATE }\nfunction limit() { return LIMIT + LATE + (EARLY ?? 100) }\n"},
}
