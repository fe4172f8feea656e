// Bench measures hkc beside Lua, LuaJIT and C, and prints the tables of
// docs/performance.md.
//
//	go run ./bench [-runs N] [-tables time,memory,startup,append,compile] [PROGRAM...]
//
// Each program in bench/programs has a twin in Lua, some have one in C, and a
// run counts only if it prints the program's .out file. A peer that is not on
// the PATH (lua5.4, luajit, gcc, luac5.4) is left out, and without GNU time so is
// peak memory.
package main

import (
	"embed"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

//go:embed programs
var programs embed.FS

// A bench is one invocation, which works in a temporary folder.
type bench struct {
	dir, hkc string
	runs     int
	names    []string // of the programs to run
	results  map[string]map[string]sample
}

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(args []string, out io.Writer) error {
	b := &bench{}
	flags := flag.NewFlagSet("bench", flag.ExitOnError)
	flags.IntVar(&b.runs, "runs", 3, "how often to run each command; the best time counts")
	flags.StringVar(&b.hkc, "hkc", "", "the hkc to measure, if not one built from this checkout")
	tables := flags.String("tables", "time,memory,startup,append,compile", "the tables to print")
	_ = flags.Parse(args) // it exits on an error

	makers := map[string]func() (table, error){
		"time": b.timeTable, "memory": b.memoryTable, "startup": b.startupTable, "append": b.appendTable, "compile": b.compileTable,
	}
	wanted := strings.Split(*tables, ",")
	if err := allAmong("table", wanted, slices.Sorted(maps.Keys(makers))); err != nil {
		return err
	}
	if b.names = flags.Args(); len(b.names) == 0 {
		b.names = programNames()
	}
	if err := allAmong("program", b.names, programNames()); err != nil {
		return err
	}
	var err error
	if b.dir, err = os.MkdirTemp("", "hkc-bench"); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	if err := b.prepare(); err != nil {
		return err
	}
	for _, name := range wanted {
		t, err := makers[name]()
		if err != nil {
			return err
		}
		fmt.Fprintln(out, t)
	}
	return nil
}

func allAmong(kind string, names, known []string) error {
	for _, name := range names {
		if !slices.Contains(known, name) {
			return fmt.Errorf("there is no %s %q; there are %s", kind, name, strings.Join(known, ", "))
		}
	}
	return nil
}

func programNames() (names []string) {
	entries, _ := programs.ReadDir("programs") // embedded, so it is there
	for _, e := range entries {
		if name, ok := strings.CutSuffix(e.Name(), ".hako"); ok {
			names = append(names, name)
		}
	}
	return names
}

// prepare unpacks the programs, and builds hkc unless one was given.
func (b *bench) prepare() error {
	if err := os.CopyFS(b.dir, programs); err != nil {
		return err
	}
	if b.hkc != "" {
		return nil
	}
	b.hkc = filepath.Join(b.dir, "hkc.exe")
	return build("go", "build", "-o", b.hkc, "github.com/hkc/hkc/cmd/hkc")
}

func build(command ...string) error {
	if output, err := exec.Command(command[0], command[1:]...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", strings.Join(command, " "), err, output)
	}
	return nil
}

// path returns the path of a program's file, given its name and extension.
func (b *bench) path(file string) string { return filepath.Join(b.dir, "programs", file) }

// write adds files to the programs' folder.
func (b *bench) write(files map[string]string) error {
	for name, text := range files {
		if err := os.WriteFile(b.path(name), []byte(text), 0o600); err != nil {
			return err
		}
	}
	return nil
}
