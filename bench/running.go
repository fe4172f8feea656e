package main

import (
	"fmt"
	"os"
	"strconv"
)

// runPrograms measures the programs, once for both of their tables.
func (b *bench) runPrograms() (err error) {
	if b.results != nil {
		return nil
	}
	b.results = map[string]map[string]sample{}
	for _, name := range b.names {
		fmt.Fprintln(os.Stderr, "running", name)
		if b.results[name], err = b.compare(name, b.runs, vm, native, lua, luajit, gcc); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) timeTable() (table, error) {
	t := newTable("Seconds, and their ratios", "Program", vm, lua, native, luajit, gcc, "VM / Lua", "native / LuaJIT", "native / C")
	if err := b.runPrograms(); err != nil {
		return t, err
	}
	var ratios [3][]float64
	for _, name := range b.names {
		r, row := b.results[name], []string{name}
		for _, runner := range t.rows[0][1:6] {
			row = append(row, number(r[runner].seconds, 3))
		}
		for i, pair := range [][2]string{{vm, lua}, {native, luajit}, {native, gcc}} {
			ratio := r[pair[0]].seconds / r[pair[1]].seconds
			ratios[i], row = append(ratios[i], ratio), append(row, number(ratio, 2))
		}
		t.add(row...)
	}
	means := []string{"geometric mean", "", "", "", "", ""}
	for _, column := range ratios {
		means = append(means, number(geometricMean(column), 2))
	}
	t.add(means...)
	return t, nil
}

func (b *bench) memoryTable() (table, error) {
	t := newTable("Peak resident memory, in MB", "Program", vm, native, lua, luajit, gcc)
	if err := b.runPrograms(); err != nil {
		return t, err
	}
	for _, name := range b.names {
		row := []string{name}
		for _, runner := range t.rows[0][1:] {
			row = append(row, number(b.results[name][runner].peakMegabytes(), 0))
		}
		t.add(row...)
	}
	return t, nil
}

func (b *bench) startupTable() (table, error) {
	t := newTable("Hello world, from start to end", "", "ms", "times Lua")
	err := b.write(map[string]string{"hello.hako": `print("hello")`, "hello.lua": `print("hello")`, "hello.out": "hello"})
	if err != nil {
		return t, err
	}
	runners := []string{vm, native, lua}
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
		if err := b.write(map[string]string{"append.hako": fmt.Sprintf(appending, count), "append.out": strconv.Itoa(4 * count)}); err != nil {
			return t, err
		}
		r, err := b.compare("append", 3*b.runs, vm, native)
		if err != nil {
			return t, err
		}
		results = append(results, r)
	}
	for _, runner := range []string{vm, native} {
		few, many := results[0][runner].seconds, results[1][runner].seconds
		t.add(runner, number(1000*few, 1), number(1000*many, 1), number(many/few, 1))
	}
	return t, nil
}
