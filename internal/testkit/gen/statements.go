package gen

import "slices"

// statementRules lists the ways to write a statement other than `local`.
func statementRules() []rule {
	return slices.Concat(storeRules(), branchRules(), loopRules(), handlerRules(),
		edgeRules(), failureRules(), engineRules(), weakRules(), importRules(), partRules(), containerRules(), dispatchRules(), everydayRules())
}

func storeRules() []rule {
	return []rule{
		{20, 0, "print($int)"}, {4, 0, "print($bool)"}, {6, 0, "print($str)"}, {6, 0, "print($any)"}, {4, 0, "print($num)"},
		{15, 0, "%whatever"}, {15, 0, "print(%whatever)"}, {6, 0, "#fn($int)"},

		{30, 0, "@int = $int"}, {30, 0, "@int1 = @int1 + $int"}, {9, 0, "@bool = $bool"}, {15, 0, "@float = $float"}, {20, 0, "@num = $num"},
		{9, 0, "@str = $str"}, {6, 0, "@arr = $arr"}, {4, 0, "@list = $list"}, {6, 0, "@map = $map"}, {9, 0, "@obj = $obj"},
		{12, 0, "@maybe = $maybe"}, {4, 0, "@objs = $objs"}, {9, 0, "@fn = $fn"}, {9, 0, "@enum = $enum"}, {25, 0, "@any = $any"},
		{9, 0, "local ^int1 = @int2\n@int2 = @int3\n@int3 = ^int1"},
		{6, 0, "local ^int1 = @int2\n@int2 = @int3\n@int3 = @int4\n@int4 = ^int1 + 1"},
		{6, sugar, "@int += $int"}, {3, sugar, "@int *= $int"}, {3, sugar, "@num /= $divisor"},
		{4, sugar, "$arr[$index] -= $int"}, {4, sugar, "$obj.n += $int"}, {3, sugar, "@str += $small"},
		{2, sugar, "nowait ^future1 = $int\nprint(await ^future1)"},

		// Appending must not alter a string that is still held.
		{20, 0, "@str1 = @str1 + $small"}, {6, 0, "@str1 = @str1 + $small + $small"}, {6, 0, "#obj1.s = #obj1.s + $small"},
		{9, 0, "local ^str1 = @str2\n@str2 = @str2 + $char\nprint(^str1 + $char)\nprint(@str2)"},

		{12, 0, "#arr[$index] = $int"}, {6, 0, "$arr.set($index, $int)"}, {9, 0, "if #arr1.length() < 6 {\n#arr1.push($digit + #int)\n}"},
		{3, 0, "if #arr1.length() > 3 {\nprint(#arr1.pop())\n}"}, {2, 0, "#arr.sort()"}, {2, 0, "#arr.reverse()"},
		{12, 0, "#list.push($item)"}, {6, 0, "#list.set(0, $item)"}, {2, 0, "#list.clear()"},
		{9, 0, `#map["a"] = $int`}, {6, 0, `$map.set("b", $int)`}, {3, 0, "#map.a = $int"}, {6, 0, "#map[$int & 3] = $int"},
		{9, 0, `#map.set("v", $item)`}, {3, 0, "print(#map.delete($int & 3))"},
		{20, 0, "#obj.n = $int"}, {6, 0, "$obj.s = $str"}, {15, 0, "#obj.v = $item"}, {9, state, "S.n = S.n + $int"},
		{12, 0, "#obj.next = $maybe"}, {6, 0, "#objs[0] = $obj"}, {4, 0, "if #objs1.length() < 4 {\n#objs1.push($obj)\n}"},
		{4, state, "S.v = $item"}, {2, 0, "#obj.birth($int)"}, {3, 0, "($cond ? $obj : $map).v = $item"}, {2, 0, "#list.insert(0, $item)"},
		{2, 0, "print(#map.set(#obj, $int))"},

		// Keys of every length and kind, in maps that share them, outgrow that, and lose some.
		{4, 0, "local ^text1 = \"key-123456789012345678\".substring($digit, 3 * $digit)\n#map1[^text1] = $int\nprint(#map1[^text1] + #map1.size())\nprint(#map.has(^text1))"},
		{2, 0, "print(%{\"long_name\" => $int, \"a\" => $item, \"1\" => 1}.values())"},
		{3, 0, "print(\"abcabcabcabcabcabcabd\".substring($digit, 3 * $digit) == \"abcabcabcabcabcabcabc\".substring(#int & 3, 3 * $digit))"},
		{3, 0, "#map1.long_name = $int\nprint(#map1.long_name)\nprint(#map.long_game)\nprint(#map.keys())"},
		{2, 0, "for ^int1 in 0..8 * $digit {\n#map1[^int1 * $digit - 3] = ^int1\n}$drop\nprint(#map1[$digit])\nprint(#map1.has(\"\" + $digit))\nprint(#map1.size())"},

		// A load, something that may change what it read, and the load again.
		{9, 0, "print(#obj1.n)\n#obj.n = $int\nprint(#obj1.n)"}, {6, 0, "#obj1.n = $int\n%whatever\nprint(#obj1.n)"},
		{6, 0, "print(#arr1[0])\n#arr[$index] = $int\nprint(#arr1[0])"}, {4, 0, "print(#list1.length())\n%whatever\n#list.push(1)\nprint(#list1.length())"},
		{4, 0, "print(#map1.a)\n#map.set(\"a\", $int)\nprint(#map1.a)"}, {4, state, "G = $int\n%whatever\nprint(G + S.n)"},
		{3, 0, "print(#obj1.n)\nprint(#obj1)\nprint(#obj1.twice)\nprint(#obj1.n)"},

		// Near misses of rewrites, with operands that cannot be folded.
		{4, 0, "local ^float1 = $float\nprint(!(^float1 $order $float))\nprint(!(#int % 0.0 $order ^float1))"},
		{4, 0, "local ^int1 = #int & 3\nprint(\"a ab\".substring(^int1 - $index, ^int1 + $index) $order $char)\nprint(#str.substring(^int1, ^int1 + $index) == $char)"},
		{4, 0, "local ^int1 = 0\nloop(^int1 < 6) {\nlocal ^int2 = ^int1 + $near\nprint(^int2 == $near || #int == $digit || ^int2 == $near || ^int1 == $digit)\n^int1 = ^int1 + 1\n}"},
		{3, texts, "local ^text1 = \"<\" + #map1\n#map1[$digit] = 1\nprint(^text1 + #map1)"},
		{4, 0, "local ^any1 = $any\nlocal ^bool1 = ^any1.is(\"Integer\")\nprint(^bool1)\nprint(^bool1 ? ^any1 - 1 : 0)"},
		{3, dynamic, "print(($cond ? $index : $bool) == true)"},
		{3, 0, "local ^int1 = #int & 1\nlocal ^int2 = 0\nif ^int1 == 1 {\n^int2 = 6 / ^int1\n}\nprint(^int2)"},

		// Boxes that need not escape.
		{9, boxes, "local ^local1 = new A($int)\nif $cond {\n^local1.n = ^local1.n + $int\n}\n@int = ^local1.n"},
		{4, boxes, "local ^local1 = new B($int)\nfor ^int1 in 0..$trips {\n^local1.n = ^local1.n * 3 + $int\n}\nprint(^local1.n + ^local1.s + ^local1.v)"},
		{6, 0, "local ^obj1 = $obj\nif true {\n$block\n}\nprint(^obj1.n)"},
		{1, sugar, "local ^obj1 = $obj\nlocal ^held1 = weak ^obj1\nprint(^held1 == null ? 0 : ^held1.weak_to_strong().n)"},

		// A value of the wrong type, for a later operation to fail on.
		{3, reckless, "@int = null"}, {3, reckless | floats, "@int = 0.5"}, {2, reckless, "#obj.n = true"}, {2, reckless, "#arr[1] = null"},
		{4, reckless, "#maybe.n = $int"}, {3, reckless, "($cond ? $arr : null)[0] = $int"},
		{9, reckless, "print($risky)"}, {6, reckless, "local ^unused1 = $risky"}, {1, reckless, "if $cond {\nexit($digit)\n}"},
	}
}

func branchRules() []rule {
	return []rule{
		{25, 0, "if $cond {\n$block\n}"}, {20, 0, "if $cond {\n$block\n} else {\n$block\n}"},
		{6, 0, "if #int1 == $digit {\n$block\n} else if $cond {\n$block\n} else {\n$block\n}"},
		{12, 0, "if $cond {\n@int1 = @int1 + #int\n}"}, {9, 0, "if $cond {\n@int1 = #int\n} else {\n@int1 = $digit\n}"},
		{4, 0, "if #int1 != 0 {\n@int = $digit / #int1\n}"}, {6, 0, "if #any1.is(\"Integer\") {\n@int = #any1 + 1\n}"},
		{3, 0, "{\n$block\n}"},
		{4, sugar, "match $int & 3 {\n0 => {\n$block\n},\n1 | 2 => {\n$block\n},\n_ => {}\n}"},
		{6, 0, "match $enum {\nSome(^int1) => {\n$block\n},$drop\nNone => {\n$block\n},\nRec { x: a, y: b } => print(a * b)\n}"},
		{20, mayBreak, "if $cond {\nbreak\n}"}, {20, mayContinue, "if $cond {\ncontinue\n}"}, {15, mayReturn, "if $cond {\nreturn $result\n}"},
		{6, mayBreak, "if $cond {\n$block\nbreak\n}"}, {4, mayBreak | mayContinue, "if $cond {\ncontinue\n} else {\nbreak\n}"},
		{30, sugar | dynamic | mayPropagate, "print(new R($int)?)"},
		{3, mayBreak, "break"}, {2, mayContinue, "continue"}, {1, mayReturn, "return $result"},
	}
}

func loopRules() []rule {
	return []rule{
		{25, 0, "local ^int1 = 0\nloop(^int1 < $trips) {\n$strictbody\n^int1 = ^int1 + 1\n}"},
		{12, 0, "local ^int1 = $trips\nloop(0 < ^int1) {\n^int1 = ^int1 - 1\n$body\n}\n@int = ^int1"},
		{9, 0, "local ^int1 = 0\nloop(^int1 < 5 && $guard) {\n^int1 = ^int1 + 1\n$body\n}\nprint(^int1)"},
		{9, 0, "local ^int1 = 0\nloop(true) {\n^int1 = ^int1 + 1\nif ^int1 > $trips {\nbreak\n}\n$body\n}"},
		{4, 0, "loop {\n$strictbody\nbreak\n}"},
		{15, sugar, "for ^int1 in $index..$trips {\n$body\n}"},
		{6, sugar, "local ^int1 = 0\nwhile (^int1 = ^int1 + 1) <= $trips {\n$body\n}"},
		{4, 0, "local ^int1 = 9223372036854775804\nloop(^int1 > 0) {\n^int1 = ^int1 + 1\n$body\n}"},
		{9, 0, "local ^int1 = 0\nloop(^int1 < #arr1.length()) {\n@int2 = @int2 + #arr1[^int1]\n$strictbody\n^int1 = ^int1 + 1\n}"},
		{9, 0, "local ^str1 = $str\nlocal ^int1 = 0\nloop(^int1 < ^str1.length() && ^int1 < 6) {\nlocal ^str2 = ^str1.substring(^int1, ^int1 + 1)\n" +
			"if ^str2 == $char || ^str2 == $char {\n$strictbody\n}\n^int1 = ^int1 + 1\n}"},

		{9, 0, "local ^walker1 = $maybe\nlocal ^int1 = 0\nloop(^walker1 != null && ^int1 < 4) {\n@int2 = @int2 + ^walker1.n\n$strictbody\n" +
			"^walker1 = ^walker1.next\n^int1 = ^int1 + 1\n}"},
		{9, 0, "for ^int1 in 0..#objs1.length() {\nlocal ^obj1 = #objs1[^int1] ?? new A(0)\nprint(^obj1.n)\n$body\n}"},

		// The division must not be hoisted out of a loop that never runs it.
		{4, 0, "local ^int1 = #int & 1\nlocal ^int2 = 0\nloop(^int2 < ^int1 * 3) {\n@int = ^int2 + 12 / ^int1\n^int2 = ^int2 + 1\n}"},

		// Each pass has a variable of its own for a closure to capture.
		{6, closures | arrays, "local ^fns1 = []\nfor i in 0..$trips {\nlocal j = i\n^fns1.push(fn() { (j = j + i + 1) })\n}\n" +
			"for i in 0..^fns1.length() {\nprint(^fns1[i]() + ^fns1[0]())\n}"},
	}
}

func handlerRules() []rule {
	return []rule{
		{12, handlers, "print($risk catch (e) { e })"},
		{9, handlers, "try {\n$tried\n} catch (e) {\nprint(e)\n$block\n}"},
		{6, handlers, "try {\nlocal ^unused1 = $risk\n$tried\n} catch (e) {\nprint(e)\n} cleanup {\n$sealed\n}"},
		{9, handlers, "try {\n$block\n} cleanup {\n$sealed\n}"},
		{2, handlers | mayBreak, "try {\n$tried\n} cleanup {\nbreak\n}"},
		{6, handlers, "fini {\n$sealed\n}"},
	}
}
