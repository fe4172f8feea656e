package main

import (
	"fmt"
	"strings"
)

// A shape is a kind of program that tempts a compiler into quadratic time.
type shape struct {
	name string
	text func(count int) string
}

func shapes() []shape {
	return []shape{{"functions", functions}, {"ifs", ifs}, {"loops", loops}, {"chain", chain}, {"else_ifs", elseIfs}}
}

func (b *bench) compileTable() (table, error) {
	t := newTable("`hkc check`, with the checker after every pass",
		"Shape", "1,000 (s)", "10,000 (s)", "growth", "peak MB", "times `luac -p`")
	for _, s := range shapes() {
		files := map[string]string{"small.hako": s.text(1000), "large.hako": s.text(10_000)}
		commands := map[string][]string{
			"small": {b.hkc, "check", b.path("small.hako")}, "large": {b.hkc, "check", b.path("large.hako")},
		}
		if s.name == "functions" {
			files["large.lua"] = functionsInLua(10_000)
		}
		if err := b.write(files); err != nil {
			return t, err
		}
		if luac := ifPresent("luac5.4", b.path("large.lua")); luac != nil && s.name == "functions" {
			commands[lua] = []string{luac[0], "-p", luac[1]}
		}
		r, err := measure(commands, "", b.runs)
		if err != nil {
			return t, err
		}
		small, large := r["small"].seconds, r["large"].seconds
		t.add(s.name, number(small, 3), number(large, 3), number(large/small, 1),
			number(r["large"].peakMegabytes(), 0), number(large/r[lua].seconds, 0))
	}
	return t, nil
}

// repeat joins a text for each k below count. In the text, {k} stands for k,
// {next} for the one after it, and {half} for half of it.
func repeat(count int, separator, text string) string {
	parts := make([]string, count)
	for k := range parts {
		part := strings.ReplaceAll(text, "{k}", fmt.Sprint(k))
		part = strings.ReplaceAll(part, "{next}", fmt.Sprint((k+1)%count))
		parts[k] = strings.ReplaceAll(part, "{half}", fmt.Sprint(k/2))
	}
	return strings.Join(parts, separator) + "\n"
}

func inMain(methods, body string) string {
	return "static box Main {\n" + methods + "  main(args) {\n    local n = args.length()\n    local sum = 0\n" +
		body + "    print(sum)\n    return 0\n  }\n}\n"
}

// functions has 11 lines for each count.
func functions(count int) string {
	methods := repeat(count, "\n", `  f{k}(n) {
    local sum = {k}
    local i = 0
    loop(i < n) {
      if i % 3 == 1 || i == {k} { sum = sum + i } else { sum = sum - 1 }
      if sum > 1000000 { break }
      i = i + 1
    }
    return sum + me.f{half}(n - 1)
  }`)
	methods = strings.Replace(methods, " + me.f0(n - 1)", "", 1) // the first ends the recursion
	return inMain(methods, repeat(count, "\n", "    sum = sum + me.f{k}(n)"))
}

func functionsInLua(count int) string {
	return "local M, n, sum = {}, #arg, 0\n" + repeat(count, "\n", `function M.f{k}(n)
  local sum = {k}
  local i = 0
  while i < n do
    if i % 3 == 1 or i == {k} then sum = sum + i else sum = sum - 1 end
    if sum > 1000000 then break end
    i = i + 1
  end
  return sum + M.f{half}(n - 1)
end`) + repeat(count, "\n", "sum = sum + M.f{k}(n)")
}

// ifs keeps every variable live across every branch.
func ifs(count int) string {
	return inMain("", repeat(count, "\n", "    local v{k} = n + {k}")+
		repeat(count, "\n", "    if v{k} % 2 == 0 { v{next} = v{k} + 1 }")+
		repeat(count, "\n", "    sum = sum + v{k}"))
}

func loops(count int) string {
	return inMain("", repeat(count, "\n", "    local i{k} = n")+
		repeat(count, "\n", "    loop(i{k} < 3) { sum = sum + i{k}; i{k} = i{k} + 1 }")+
		repeat(count, "\n", "    sum = sum + i{k}"))
}

func chain(count int) string {
	return inMain("", "    if "+strings.TrimSpace(repeat(count, " || ", "n == {k}"))+" { sum = 1 }\n")
}

func elseIfs(count int) string {
	return inMain("", repeat(count, " else ", "if n == {k} { sum = {next} }"))
}
