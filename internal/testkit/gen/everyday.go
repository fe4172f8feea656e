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

		{2, reckless, "assertEqual($any, $any)"}, {2, reckless, "assert($cond, $any)"}, {3, 0, "print(inspect($any))"},
		{3, state, "print(FIXED + $int)"},
	}
}
