package gen

// everydayRules lists the statements that use `for x in`, typed `catch`, and the
// built-ins that take or show any value.
func everydayRules() []rule {
	return []rule{
		{9, sugar, "for ^int1 in $arr {\n$body\n}"}, {4, sugar, "for ^obj1 in $objs {\n$body\n}"},
		{3, sugar, "for ^str1 in $map {\n$body\n}"}, {3, sugar, "for ^str1 in $str.substring(0, 4) {\n$body\n}"},
		{3, sugar | reckless, "for ^unused1 in $any {\nprint(^unused1)\n}"},
		{3, 0, "match $enum {\nSome(^int1) => {\n$block\n},$drop\n_ => {\n$block\n}\n}"},

		{6, handlers, "try {\n$tried\nif $cond {\npanic($obj)\n}\n} catch (B e) {\nprint(e.n)\n$block\n} catch (A e) {\nprint(e.s)\n} catch (e) {\nprint(e)\n}"},
		{3, handlers, "try {\npanic($enum)\n} catch (A e) {\n} catch (E ^enum1) {\n$block\n}"},
		{3, handlers | reckless, "try {\nif $cond {\npanic($any)\n}\n$tried\n} catch (A e) {\n$block\n}"},
		{3, handlers | reckless, "try {\n$tried\n} catch (e) {\n$block\npanic(e)\n}"},

		{4, closures, "print($arr.map($fn))"}, {3, closures, "@arr = $arr.copy()\nprint(#arr.filter(fn(n) { n > #int }))"},
		{3, closures, "@int = $arr.reduce(fn(a, b) { a * 3 + b }, $int)"}, {2, closures, "print($objs.find(fn(o) { o.n > #int }) == null)"},
		{2, closures, "print([$arr.any($fn), $arr.all($fn)])"}, {2, closures | reckless, "print($any.map($any))"},
		{3, closures, "local ^arr1 = $arr.concat($arr).concat($arr)\n^arr1.sort(fn(a, b) { print(a); (a & 3) - (b & 3) })\nprint(^arr1)$drop"},
		{2, closures, "#arr.sortBy($fn)"}, {2, closures, "#objs.sort(fn(a, b) { a.n - b.n })"},
		{4, 0, "print($map.get($int & 3, $any))"}, {3, 0, "@int = $map.copy().get(\"c\", $int)"},
		{2, 0, "@list = new ArrayBox($trips, $item)"}, {2, 0, "print($arr.concat($list)[3])"}, {2, 0, "print($num.toFixed($digit).padStart(6))"},

		{2, reckless, "assertEqual($any, $any)"}, {2, reckless, "assert($cond, $any)"}, {3, 0, "print(inspect($any))"},
		{3, state, "print(FIXED + $int)"},
	}
}
