package main

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
)

// libraryTable times the everyday library calls, which time themselves at three sizes.
func (b *bench) libraryTable() (table, error) {
	t := newTable("Library calls, in nanoseconds an item", "Call", "10", "10,000", "100,000", "Node 10", "Node 10,000", "Node 100,000")
	names, ours, err := b.timeCalls(direct)
	if err != nil {
		return t, err
	}
	_, theirs, err := b.timeCalls(node)
	for _, name := range names {
		row := []string{name}
		for _, times := range [...][callSizes]float64{ours[name], theirs[name]} {
			for _, time := range times {
				row = append(row, number(time, 2))
			}
		}
		t.add(row...)
	}
	return t, err
}

const callSizes = 3

// timeCalls returns the names of the calls, and the best time of each at each size.
func (b *bench) timeCalls(runner string) (names []string, best map[string][callSizes]float64, err error) {
	command, err := b.command(runner, "library/calls")
	if command == nil || err != nil {
		return nil, nil, err
	} else if runner == direct {
		command = append(command, "--")
	}
	best = map[string][callSizes]float64{}
	for range b.runs {
		folder, err := os.MkdirTemp(b.dir, "files")
		if err != nil {
			return nil, nil, err
		}
		output, err := exec.Command(command[0], slices.Concat(command[1:], []string{folder})...).Output()
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", strings.Join(command, " "), err)
		}
		size := map[string]int{}
		for line := range strings.Lines(string(output)) {
			name, text, _ := strings.Cut(strings.TrimSpace(line), "\t")
			time, err := strconv.ParseFloat(text, 64)
			if err != nil {
				return nil, nil, err
			}
			times, seen := best[name]
			if !seen {
				names = append(names, name)
			}
			if old := &times[size[name]]; *old == 0 || time < *old {
				*old = time
			}
			best[name], size[name] = times, size[name]+1
		}
	}
	return names, best, nil
}
