package main

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// The ways to run a program.
const (
	direct = "hkc"
	vm     = "VM"
	native = "native"
	hosted = "hkc.Run"
	node   = "Node"
	lua    = "Lua 5.4"
	luajit = "LuaJIT"
	gcc    = "C"
)

// A sample is the best of some runs. The zero sample stands for none.
type sample struct {
	seconds float64
	command []string
}

// command builds a program if need be, and returns the command that runs it. It
// returns nil if the twin or the tool is missing.
func (b *bench) command(runner, name string) ([]string, error) {
	exe := b.path(name + "-" + runner + ".exe")
	switch runner {
	case direct:
		return []string{b.hkc, "--no-cache", b.path(name + ".hako")}, nil
	case vm:
		return []string{b.hkc, "--no-cache", "--backend", "vm", b.path(name + ".hako")}, nil
	case hosted:
		self, err := os.Executable()
		return []string{self, "-host", b.path(name + ".hako")}, err
	case node:
		return ifPresent("node", b.path(name+".js")), nil
	case native:
		return []string{exe}, build(b.hkc, "build", "-o", exe, b.path(name+".hako"))
	case lua:
		return ifPresent("lua5.4", b.path(name+".lua")), nil
	case luajit:
		return ifPresent("luajit", b.path(name+".lua")), nil
	}
	if compile := ifPresent("gcc", b.path(name+".c")); compile != nil {
		return []string{exe}, build(append(compile, "-O2", "-o", exe, "-lm")...)
	}
	return nil, nil
}

func ifPresent(tool, file string) []string {
	if _, err := exec.LookPath(tool); err != nil {
		return nil
	}
	if _, err := os.Stat(file); err != nil {
		return nil
	}
	return []string{tool, file}
}

// compare runs a program in each of the ways, once for all the tables that show it.
func (b *bench) compare(name string, runs int, runners ...string) (map[string]sample, error) {
	if known := b.results[name]; known != nil {
		return known, nil
	}
	fmt.Fprintln(os.Stderr, "running", name)
	want, err := os.ReadFile(b.path(name + ".out"))
	if err != nil {
		return nil, err
	}
	commands := map[string][]string{}
	for _, runner := range runners {
		if commands[runner], err = b.command(runner, name); err != nil {
			return nil, err
		}
	}
	b.results[name], err = measure(commands, strings.TrimSpace(string(want)), runs)
	return b.results[name], err
}

// measure lets the commands take turns, so that a slow spell of the machine
// falls on all alike. Each must print want.
func measure(commands map[string][]string, want string, runs int) (map[string]sample, error) {
	best := map[string]sample{}
	for range max(runs, 1) {
		for key, command := range commands {
			if command == nil {
				continue
			}
			cmd, start := exec.Command(command[0], command[1:]...), time.Now()
			output, err := cmd.Output()
			s := sample{seconds: time.Since(start).Seconds()}
			if err != nil {
				return nil, fmt.Errorf("%s: %w", cmd, err)
			}
			if got := strings.TrimSpace(string(output)); got != want {
				return nil, fmt.Errorf("%s printed %.60q, not %.60q", cmd, got, want)
			}
			if old, ok := best[key]; ok {
				s.seconds = min(s.seconds, old.seconds)
			}
			s.command = command
			best[key] = s
		}
	}
	return best, nil
}

// peakMegabytes runs the command once more for its peak resident memory, or returns
// 0 if GNU time is missing. The kernel's figure for a child of this process would
// never be below the size of this process.
func (s sample) peakMegabytes() float64 {
	if s.command == nil {
		return 0
	}
	var report strings.Builder
	cmd := exec.Command("time", append([]string{"-f", "%M"}, s.command...)...)
	if cmd.Stderr = &report; cmd.Run() != nil {
		return 0
	}
	kilobytes, _ := strconv.ParseFloat(strings.TrimSpace(report.String()), 64)
	return kilobytes / 1024
}
