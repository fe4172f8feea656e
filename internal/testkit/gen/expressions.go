package gen

// expressionRules lists the ways to write each kind. Every expression binds as
// tightly as a call does. No rule lets a string or a container double in size,
// since it may run in a loop.
func expressionRules() map[kind][]rule {
	return map[kind][]rule{
		"int": integerRules(), "bool": booleanRules(), "str": stringRules(), "risky": riskyRules(),

		"edge": {
			{9, 0, "9223372036854775807"}, {9, 0, "(-9223372036854775807 - 1)"}, {9, 0, "4294967296"}, {9, 0, "2147483647"},
			{9, 0, "9007199254740993"}, {20, 0, "(-1)"}, {9, 0, "(-7)"}, {9, 0, "64"}, {9, 0, "0xFF"}, {9, 0, "32768"},
			{6, 0, "(-2147483648)"}, {6, 0, "2147483648"}, {4, 0, "(-9223372036854775807)"}, {4, 0, "4611686018427387904"},
		},
		"constant": { // not zero
			{30, 0, "$divisor"}, {20, 0, "$edge"}, {9, 0, "4"}, {9, 0, "7"}, {9, 0, "10"}, {9, 0, "(-2)"}, {6, 0, "(-8)"}, {6, 0, "4096"},
			{20, 0, "3"}, {30, 0, "2"},
		},
		"count": { // of a shift
			{20, 0, "$digit"}, {20, 0, "3$digit"}, {20, 0, "6$digit"}, {15, 0, "32"}, {15, 0, "63"}, {9, 0, "1"}, {6, 0, "(-1)"}, {4, 0, "$edge"},
		},
		"operand": {{30, 0, "whole($edge)"}, {30, 0, "whole(-$digit)"}, {15, 0, "whole($digit)"}, {15, 0, "#int"}, {9, 0, "(#int - 1$digit)"}},
		"extreme": {
			{9, 0, "0.0"}, {9, 0, "(-0.0)"}, {9, 0, "(1.0 % 0.0)"}, {9, 0, "$digit.5"}, {9, 0, "(-$digit.5)"}, {9, 0, "9007199254740992.0"},
			{9, 0, "9223372036854775808.0"}, {9, 0, "(-9223372036854775808.0)"}, {9, 0, "Math.exp(999)"}, {6, 0, "(-Math.exp(999))"},
			{6, 0, "Math.exp(-740)"}, {6, 0, "0.49999999999999994"},
		},
		"shift":      {{30, 0, "<<"}, {30, 0, ">>"}},
		"division":   {{30, 0, "/"}, {30, 0, "%"}},
		"arithmetic": {{30, 0, "+"}, {30, 0, "-"}, {30, 0, "*"}, {20, 0, "%"}},
		"bitwise":    {{30, 0, "<<"}, {30, 0, ">>"}, {9, 0, "&"}, {9, 0, "|"}, {9, 0, "^"}},
		"operator":   {{30, 0, "$arithmetic"}, {30, 0, "$division"}, {30, 0, "$bitwise"}, {20, 0, "/"}, {20, 0, "%"}},
		"rounding":   {{30, 0, "floor"}, {30, 0, "ceil"}, {30, 0, "round"}, {30, 0, "toInteger"}},
		"scalar":     {{30, 0, "$digit"}, {30, 0, "$digit.5"}, {20, 0, "true"}, {20, 0, "$char"}, {9, 0, "null"}, {9, 0, "$edge"}, {9, 0, "2.0"}},
		"uniform": { // a new array of three items of one type
			{30, 0, "[$digit, $edge, #int]"}, {9, 0, "[1, 2, 3]"}, {30, 0, "[0.5, $digit.0, -0.0]"}, {20, 0, "[true, false, true]"}, {9, 0, "[$char, $char, $char]"},
		},
		"weak": {{30, 0, "#weak"}, {4, 0, "pin(new A($digit))"}, {20, 0, "pin($obj)"}, {6, 0, "($cond ? $weak : $weak)"}, {9, 0, "%weak"}},
		"divisor": {
			{20, 0, "2"}, {20, 0, "3"}, {9, 0, "8"}, {9, 0, "1"}, {9, 0, "1000003"}, {9, 0, "$edge"}, {9, 0, "(#int | 1)"},
		},
		"trips": {{9, 0, "0"}, {9, 0, "1"}, {30, 0, "3"}, {20, 0, "5"}, {30, 0, "(#int & 3)"}},
		"index": {{20, 0, "0"}, {20, 0, "1"}, {9, 0, "2"}, {20, 0, "(#int & 1)"}},
		"near":  {{30, 0, "$digit"}, {9, 0, "(-$digit)"}, {9, 0, "6$digit"}, {4, 0, "$edge"}},
		"order": {{30, 0, "<"}, {30, 0, "<="}, {30, 0, ">"}, {30, 0, ">="}, {30, 0, "=="}, {30, 0, "!="}},
		"cond":  {{30, 0, "$bool"}, {30, 0, "(#int $order $digit)"}, {3, 0, "$int"}, {2, 0, "$str"}, {2, 0, "$num"}, {1, 0, "true"}},
		"char":  {{30, 0, `"a"`}, {20, 0, `"b"`}, {20, 0, `" "`}, {9, 0, `"1"`}, {4, 0, `""`}, {4, 0, `"ab"`}, {2, 0, `"é"`}},
		"small": {{30, 0, "$char"}, {9, 0, "#int"}, {9, 0, "$int"}, {4, 0, "$float"}, {4, 0, "$bool"}, {2, 0, "null"}},

		"float": {
			{30, 0, "#float"}, {15, 0, "$digit.5"}, {6, 0, "1e-1"}, {6, 0, "$digit.0"}, {3, 0, "(-0.0)"}, {4, 0, "(1.0 % 0.0)"}, {6, 0, "(#int % 0.0)"},
			{9, 0, "($float + $float)"}, {9, 0, "($float * $int)"}, {6, 0, "($int - $float)"}, {6, 0, "($float * $float + $float)"},
			{6, 0, "($float / $divisor)"}, {4, 0, "($float % $float)"}, {4, 0, "(-$float)"}, {4, 0, "$num.toFloat()"},
			{4, 0, "($cond ? $float : $float)"}, {9, 0, "%float"}, {4, reckless, "($float / $float)"},
			{3, 0, "Math.sqrt($num)"}, {3, 0, "($float - $float)"}, {3, 0, "($float / 0.5)"},
		},
		"num": {
			{30, 0, "#num"}, {9, 0, "$digit"}, {9, 0, "$digit.5"}, {9, 0, "$int"}, {9, 0, "$float"}, {9, 0, "($num + $num)"},
			{9, 0, "($num * $int)"}, {6, 0, "($num / $divisor)"}, {4, 0, "(-$num)"}, {9, 0, "($cond ? $int : $float)"}, {9, 0, "%num"},
			{6, 0, "($num - $num)"}, {4, 0, "($num * $num)"}, {4, 0, "($num % $divisor)"}, {3, 0, "($num / 2.0)"},
		},
		"arr": {
			{30, 0, "#arr"}, {4, 0, "[$digit, $digit, $digit]"}, {9, 0, "[$int, $int, $int]"}, {4, 0, "($cond ? $arr : $arr)"},
			{2, 0, "$arr.slice(0, 3)"}, {9, 0, "%arr"},
		},
		"list": {
			{30, 0, "#list"}, {3, 0, "[$digit]"}, {9, 0, "[$item, $item]"}, {4, 0, "[$int, $int]"}, {2, 0, "new ArrayBox()"}, {9, 0, "%list"},
		},
		"map": {
			{30, 0, "#map"}, {4, 0, `%{"a" => $digit, "b" => $digit}`}, {9, 0, `%{"b" => $int, "a" => $int}`},
			{4, 0, "($cond ? $map : $map)"}, {9, 0, "%map"},
		},
		"obj": {
			{30, 0, "#obj"}, {4, 0, "new A($digit)"}, {9, 0, "new A($int)"}, {6, 0, "new B($int)"}, {4, 0, "new B($int, $item)"},
			{4, 0, "new C($int)"}, {4, 0, "($cond ? $obj : $obj)"}, {9, 0, "%obj"},
			{3, 0, "new D($int)"}, {20, 0, "$lib.wrap($obj)"}, {9, 0, "$weak.weak_to_strong()"},
			{9, 0, "#objs[0]"}, {6, 0, "(#maybe1 != null ? #maybe1 : $obj)"}, {4, sugar, "($maybe ?? $obj)"}, {6, reckless, "#maybe"},
		},
		"maybe": {
			{30, 0, "#maybe"}, {9, 0, "null"}, {20, 0, "$obj"}, {20, 0, "#obj.next"}, {9, 0, "$objs.get($index)"},
			{9, 0, "($cond ? $obj : null)"}, {6, sugar, "$maybe?.next"}, {9, 0, "%maybe"},
		},
		"objs": {
			{30, 0, "#objs"}, {3, 0, "[new A($digit)]"}, {15, 0, "[$obj, $obj]"}, {6, 0, "[new A($int), new B($int), new C($int)]"}, {9, 0, "%objs"},
		},
		"fn": {
			{30, 0, "#fn"}, {3, 0, "(fn(n) { n + $digit })"}, {6, 0, "($cond ? $fn : $fn)"}, {3, arrays, "[$fn][0]"}, {30, 0, "(fn(^int1) {\n$lambda\n})"}, {9, 0, "%fn"},
		},
		"enum": {
			{30, 0, "#enum"}, {6, 0, "E::None()"}, {15, 0, "E::Some($int)"}, {9, 0, "(E::Rec { y: $int, x: $int })"},
			{4, 0, "($cond ? $enum : $enum)"}, {9, 0, "%enum"},
		},
		"item": {
			{9, 0, "null"}, {9, 0, "$digit"}, {20, 0, "$int"}, {15, 0, "$str"}, {15, 0, "$float"}, {6, 0, "$bool"}, {4, 0, "$arr"},
			{4, 0, "$obj"}, {4, 0, "$enum"}, {2, 0, "$map"}, {9, 0, "#list[$index]"}, {9, 0, "#obj.v"}, {9, 0, `#map.get("v")`},
			{9, 0, "$weak"}, {9, 0, "$lib.some($int)"},
		},
		"any": {
			{30, 0, "#any"}, {3, 0, "null"}, {3, 0, "$digit"}, {3, 0, "$char"}, {30, 0, "$item"}, {4, 0, "$list"},
			{9, 0, "($cond ? $any : $any)"}, {6, sugar, "($any ?? $any)"}, {4, sugar, "($cond ? $obj : null)?.v"},
			{4, 0, "$list.pop()"}, {4, 0, "$arr.get($int)"}, {4, 0, "$obj.twice"}, {9, 0, "%any"},
			{4, 0, "$maybe"}, {4, state, "S.v"}, {3, 0, "$list.slice(0, 2)[$index]"}, {3, 0, "$map.values()[$index]"},
			{2, 0, "$map.keys().get($index)"}, {2, 0, `$map.getField("v")`}, {2, 0, "$list.remove(0)"}, {2, 0, "$str.split($char)[$index]"},
			{3, enums, "(match E::Some($any) {\nSome(a) => a,\nNone => 0,\nRec { x: a, y: b } => b\n})"},
			{3, closures, "(fn(a, b) { b })($any)"}, {3, closures, "(fn() { #any })()"}, {3, handlers, "($any cleanup {\n$sealed\n})"},
			{6, 0, "($cond ? $obj : %{\"n\" => $item}).n"}, {3, 0, "$mixed.length()"},
		},
		"mixed": {{9, 0, `"ab"`}, {30, 0, "($cond ? $list : $mixed)"}, {30, 0, "($cond ? $map : $mixed)"}, {30, 0, "($cond ? $str : $mixed)"}},
	}
}

func integerRules() []rule {
	return []rule{
		{30, 0, "#int"}, {30, 0, "#int"}, {25, 0, "$digit"}, {4, 0, "$edge"},
		{30, 0, "($int + $int)"}, {15, 0, "($int - $int)"}, {15, 0, "($int * $int)"}, {9, 0, "(#int + $digit)"},
		{8, 0, "($int / $divisor)"}, {12, 0, "($int % $divisor)"}, {3, 0, "(-$int)"}, {2, 0, "(~$int)"},
		{3, 0, "($int & $int)"}, {3, 0, "($int | $int)"}, {3, 0, "($int ^ $int)"}, {3, 0, "($int << $int)"}, {3, 0, "($int >> $int)"},
		{4, 0, "(#int1 * #int2 + $int + #int1 * #int2)"}, {2, 0, "(#int1 - #int1)"},
		{10, 0, "($cond ? $int : $int)"}, {3, 0, "(#int1 != 0 ? $int / #int1 : $int)"}, {30, 0, "%int"},
		{4, sugar, "(@int = $int)"}, {3, sugar, "(@int1 + (@int1 = $int))"}, {2, sugar, "({\n$sealed\n$plain })"},
		{4, sugar, "(match $int % 4 {\n0 | -1 => $int,\n1 if $cond => $int,\n_ => $int\n})"},
		{2, sugar | mayBreak, "(match $int & 3 {\n0 => { break },\n_ => $int\n})"},
		{2, sugar | mayContinue, "(match $int & 3 {\n0 => { continue },\n_ => $int\n})"},
		{2, sugar | mayReturn, "(match $int & 3 {\n0 => { return $result },\n_ => $int\n})"},
		{30, sugar | dynamic | mayPropagate, "(new R($int)?)"},
		{6, 0, "(match $any {\nIntegerBox(n) if n > $digit => n + 1,\nStringBox(s) => s.length(),\n_ => $int\n})"},
		{6, 0, `(#any1.is("Integer") ? #any1 : $digit)`},
		{9, 0, "(match $enum {\nNone => $int,\nSome(a) => a + 1,\nRec { x: a, y: b } => a - b\n})"},
		{4, 0, "(#num1 * #num1 < 1000000 ? #num1.toInteger() : 0)"}, {3, 0, "(#float1.abs() < 1000.0 ? #float1.$rounding() : 0)"},
		{2, reckless, "$num.toInteger()"}, {6, 0, "$obj.step($int)"}, {6, 0, "(match $obj {\nA(a) => a.n,\nB(b) => b.n + 1,\n_ => $digit\n})"},
		{9, edges, "$operand"}, {9, edges, "($int $operator $constant)"}, {6, edges, "($int $shift $count)"}, {2, 0, "$int.abs()"},
		{8, 0, "$str.length()"}, {3, 0, "$str.indexOf($char)"}, {3, 0, "$str.charCodeAt($int)"},
		{12, 0, "#arr[$index]"}, {6, 0, "$arr.get($index)"}, {6, 0, "$arr.length()"}, {3, sugar, "($arr.get($int) ?? 0)"}, {3, 0, "$list.length()"},
		{6, 0, `#map["a"]`}, {6, 0, `$map.get("b")`}, {3, 0, "#map.a"}, {3, 0, "$map.size()"}, {3, sugar, "($map.get($int & 3) ?? 0)"},
		{4, 0, "(#maybe1 == null ? $int : #maybe1.n)"}, {4, sugar, "($maybe?.n ?? 0)"}, {3, 0, "$str.indexOf($char, $int)"},
		{15, 0, "#obj.n"}, {9, 0, "$obj.n"}, {4, sugar, "($obj.twice ?? 0)"}, {4, 0, "(#obj1.n + %int + #obj1.n)"},
		{15, 0, "$fn($int)"}, {6, state, "S.n"},
		{4, handlers, "(($int / $int) catch (e) { e.length() })"}, {2, handlers, "($int cleanup {\n$sealed\n})"},
		{3, reckless, "($int / $int)"}, {3, reckless, "($int % #int)"}, {2, reckless, `$any.as("Integer")`},
	}
}

func booleanRules() []rule {
	return []rule{
		{30, 0, "#bool"}, {2, 0, "true"}, {2, 0, "false"}, {15, 0, "(#int < $digit)"}, {9, 0, "($digit <= #int)"},
		{30, 0, "($int $order $int)"}, {9, 0, "($int % 2 == $index)"}, {9, 0, "($float $order $float)"}, {4, 0, "(!($float < $float))"},
		{6, 0, "($str $order $str)"}, {4, 0, "($num == $num)"}, {9, 0, "($any == $any)"}, {6, 0, "($any != null)"},
		{3, 0, "($enum == $enum)"}, {3, 0, "($obj == $obj)"}, {2, 0, "$obj.equals($obj)"}, {3, 0, "($bool == $bool)"},
		{15, 0, "($cond && $cond)"}, {15, 0, "($cond || $cond)"}, {9, 0, "(!$cond)"}, {2, 0, "(!!$cond)"},
		{4, 0, "($cond && $cond || $cond && !$cond)"}, {3, 0, "($cond ? $bool : $bool)"},
		{6, 0, "(#int1 == $digit || $digit == #int1 || #int1 == #int)"}, {4, 0, "(#int1 != $digit && #int1 != $digit && $cond)"},
		{4, 0, "(#int1 == 0 || 10 / #int1 > 1)"}, {4, 0, `(#any1.is("Integer") && #any1 < 3)`},
		{12, 0, "(#str.substring(#int1, #int1 + 1) == $char)"}, {4, 0, "($char != $str.substring($digit1, $digit1 + 1))"},
		{3, 0, "(#str.substring(#int1, #int1 + 1) $order $char)"}, {3, 0, "$str.contains($char)"}, {3, 0, "($str.charAt(#int) == $char)"},
		{3, 0, `$any.is("String")`}, {3, 0, `$obj.is("A")`}, {3, 0, "$map.has($int & 3)"}, {9, 0, "%bool"},
		{3, 0, "($any == true)"}, {2, 0, "(false != $any)"},
		{3, 0, "(($cond ? 1 : 0) $order $index)"}, {2, 0, "($bool == true)"}, {4, 0, "(#maybe1 != null && #maybe1.n > $digit)"},
		{3, 0, "(#num1 <= #num1 + 1)"}, {3, 0, `(#any1.is("Float") && #any1 >= 1.5)`}, {2, 0, "($num == $int)"},
		{3, reckless, "($any < $any)"}, {3, reckless, "(0 < $any)"}, {3, reckless, "(!$any)"}, {6, 0, "($num $order $num)"},
	}
}

func stringRules() []rule {
	return []rule{
		{30, 0, "#str"}, {6, 0, "$char"}, {9, 0, `"ab a1 "`}, {1, 0, `"\"*/\n\\</script>"`},
		{15, 0, "($str + $small)"}, {6, 0, "($small + $str)"}, {6, 0, "($char + $small + $str + $small)"}, {3, 0, "($int + $int + $char)"},
		{6, 0, "($str + $str).substring(0, 20)"}, {6, 0, `("" + $any).substring(0, 20)`},
		{4, 0, `("<" + $obj + $int + $obj).substring(0, 30)`},
		{9, 0, "$str.substring($digit, $int)"}, {6, 0, "#str.substring(#int1, #int1 + 1)"}, {2, 0, "$str.trim()"},
		{2, 0, "$int.toString()"}, {2, 0, "$arr.join($char)"}, {9, 0, "#obj.s"}, {6, 0, "($cond ? $str : $str)"}, {9, 0, "%str"},
		{3, sugar, "(@str1 + (@str1 = $char))"}, {3, 0, `("" + $str)`}, {2, 0, `("" + $int)`},
		{3, 0, `("" + #arr1 + #arr1.reverse() + #arr1)`}, {2, 0, "$objs.join($char)"},
	}
}

// riskyRules may fail, and give any value. It is printed or dropped, never stored.
func riskyRules() []rule {
	return []rule{
		{9, 0, "(10 / ($digit % 2))"}, {30, 0, "($int / ($int & 1))"}, {20, 0, "($any + $any)"}, {9, 0, "($any * 2)"}, {9, 0, "(#any + 0)"},
		{9, 0, "(-$any)"}, {9, 0, "($any & 1)"}, {9, 0, "$any.length()"}, {9, 0, "$any.n"}, {9, 0, "$any[0]"}, {9, 0, "(3 >= $any)"},
		{9, 0, "($cond || $any)"}, {9, 0, "$arr.set($int, 1)"}, {4, 0, "$obj.missing($int)"}, {4, boxes, "new A(1, $int)"},
		{9, 0, "$maybe.n"}, {6, 0, "$maybe.next.n"}, {4, 0, "($any | $any)"}, {4, 0, "($any >> 1)"}, {4, 0, "($any << $any)"}, {4, 0, "($any ^ 3)"},
		{6, 0, "($any - $any)"}, {6, 0, "($any / $any)"}, {4, 0, "($any % 2)"}, {6, 0, "$any.get($any)"}, {4, 0, `$mixed.has("a")`},
		{4, 0, "$mixed.indexOf($any)"}, {4, 0, "$any.substring($any, 2)"}, {4, 0, "$mixed.push(1)"}, {4, 0, "$mixed.set(0, 1)"},
		{4, 0, "$obj.nexr"}, {4, enums, "(match $any {\nSome(a) => a,\nNone => 0,\nRec { x: a, y: b } => b\n})"},
		{4, 0, "$fn($int, 2)"}, {4, 0, "($cond ? panic($int) : 0)"}, {9, 0, "%whatever"},
	}
}
