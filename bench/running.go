package main

import (
	"fmt"
	"path"
	"regexp"
	"strconv"
	"strings"
)

// A ratio is the time of one runner over that of another.
type ratio [2]string

// timeTable has a row for each program, and the geometric mean of each ratio.
func (b *bench) timeTable(title string, programs, runners []string, ratios ...ratio) (table, error) {
	heading := append([]string{"Program"}, runners...)
	for _, r := range ratios {
		heading = append(heading, r[0]+" / "+r[1])
	}
	t, columns := newTable(title, heading...), make([][]float64, len(ratios))
	for _, program := range programs {
		samples, err := b.compare(program, b.runs, runners...)
		if err != nil {
			return t, err
		}
		row := []string{path.Base(program)}
		for _, runner := range runners {
			row = append(row, number(samples[runner].seconds, 3))
		}
		for i, r := range ratios {
			x := samples[r[0]].seconds / samples[r[1]].seconds
			columns[i], row = append(columns[i], x), append(row, number(x, 2))
		}
		t.add(row...)
	}
	means := append([]string{"geometric mean"}, make([]string, len(runners))...)
	for _, column := range columns {
		means = append(means, number(geometricMean(column), 2))
	}
	t.add(means...)
	return t, nil
}

var appRunners = []string{direct, native, node, luajit}

func (b *bench) appsTable() (table, error) {
	return b.timeTable("Larger programs, in seconds", b.chosenIn("apps"), appRunners,
		ratio{direct, node}, ratio{native, node}, ratio{direct, luajit})
}

func (b *bench) kernelsTable() (table, error) {
	return b.timeTable("Kernels, in seconds", b.chosenIn("kernels"), []string{direct, native, vm, luajit, lua, gcc},
		ratio{direct, luajit}, ratio{native, gcc}, ratio{vm, lua})
}

var sizeLine = regexp.MustCompile(`SIZE = \d+`)

// sizesTable runs each program as it is and at ten times its size. The second line of a
// program's .out file is the output at that size.
func (b *bench) sizesTable() (table, error) {
	var both []string
	for _, program := range b.chosenIn("sized") {
		files := map[string]string{}
		for _, extension := range []string{".hako", ".js", ".out"} {
			text, err := programs.ReadFile(program + extension)
			if err != nil {
				return table{}, err
			}
			files[program+" x10"+extension] = sizeLine.ReplaceAllString(string(text), "${0}0")
		}
		files[program+".out"], files[program+" x10.out"], _ = strings.Cut(files[program+" x10.out"], "\n")
		if err := b.write(files); err != nil {
			return table{}, err
		}
		both = append(both, program, program+" x10")
	}
	return b.timeTable("Each way to run a program, at two sizes, in seconds", both, []string{direct, native, hosted, node},
		ratio{direct, node}, ratio{native, node}, ratio{hosted, node})
}

func (b *bench) memoryTable() (table, error) {
	t := newTable("Peak resident memory, in MB", append([]string{"Program"}, appRunners...)...)
	for _, program := range b.chosenIn("apps") {
		samples, err := b.compare(program, b.runs, appRunners...)
		if err != nil {
			return t, err
		}
		row := []string{path.Base(program)}
		for _, runner := range appRunners {
			row = append(row, number(samples[runner].peakMegabytes(), 0))
		}
		t.add(row...)
	}
	return t, nil
}

func (b *bench) startupTable() (table, error) {
	t := newTable("Hello world, from start to end", "", "ms", "times Lua")
	err := b.write(map[string]string{
		"hello.hako": `print("hello")`, "hello.lua": `print("hello")`, "hello.js": `console.log("hello")`, "hello.out": "hello",
	})
	if err != nil {
		return t, err
	}
	runners := []string{direct, native, lua, node}
	r, err := b.compare("hello", 20*b.runs, runners...)
	for _, runner := range runners {
		t.add(runner, number(1000*r[runner].seconds, 2), number(r[runner].seconds/r[lua].seconds, 1))
	}
	return t, err
}

const appending = `static box Main {
  main() {
    local text = ""
    for i in 0..%d { text = text + "word" }
    print(text.length())
    return 0
  }
}
`

func (b *bench) appendTable() (table, error) {
	t := newTable("Appending to one string, in ms for the whole run", "", "100,000 times", "1,000,000 times", "growth")
	var results []map[string]sample
	for _, count := range []int{100_000, 1_000_000} {
		name := fmt.Sprint("append", count)
		if err := b.write(map[string]string{name + ".hako": fmt.Sprintf(appending, count), name + ".out": strconv.Itoa(4 * count)}); err != nil {
			return t, err
		}
		r, err := b.compare(name, 3*b.runs, direct, native)
		if err != nil {
			return t, err
		}
		results = append(results, r)
	}
	for _, runner := range []string{direct, native} {
		few, many := results[0][runner].seconds, results[1][runner].seconds
		t.add(runner, number(1000*few, 1), number(1000*many, 1), number(many/few, 1))
	}
	return t, nil
}
