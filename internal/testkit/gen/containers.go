package gen

// containerRules make arrays and maps that die in each round, and so may be reused. Some get
// a second reference, by which a reuse would show.
func containerRules() []rule {
	const rounds = "for ^int1 in 0..3 {\n"
	const items = "local ^own2 = []\nfor ^int3 in 0..^int1 * $digit {\ngather(^own2, $scalar)\n}$drop\n"
	return []rule{
		{6, 0, rounds + items + "if $cond {\ncontinue\n}\n^own2.push($any)\nprint(^own2.length())\nprint(^own2[$index])\n}"},
		{4, 0, "local ^own4 = []\n" + rounds + items + "print(^own4.join(\"-\"))\nif $cond {\n^own4 = ^own2\n}\n}\nprint(^own4.length())"},
		{3, 0, "local ^own4 = []\n" + rounds + items + "if ^int1 == $index {\n^own4 = ^own2\n}\n^own2.push(1)\nprint(^own4.length())\n}"},
		{3, 0, "local ^own4 = []\n" + rounds + items + "gather(^own4, ^int1 == 1 ? 0 : ^own2)\n}\nprint(^own4)"},
		{3, 0, "local ^own4 = []\n" + rounds + items + "if ^int1 == $index {\ngather(^own4, ^own2)\n}\n}\nprint(^own4)"},
		{4, 0, rounds + "local ^own2 = %{}\nprint(^own2.has(1))\nfor ^int3 in 0..6 * $digit {\n^own2[$cond ? ^int3 : \"k\" + ^int3] = ^int1\n}$drop\nprint(^own2.k1)\nprint(^own2.size())\n}"},
	}
}
