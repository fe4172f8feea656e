// Bench measures hkc beside Node.js, LuaJIT, Lua and C, and prints the tables of
// docs/performance.md.
//
//	go run ./bench [-runs N] [-tables apps,memory,sizes,kernels,startup,append,library,compile] [PROGRAM...]
//
// The programs in the folders apps, sized and kernels have twins in other languages, and a
// run counts only if it prints the program's .out file. A peer that is not on the PATH
// (node, luajit, lua5.4, gcc, luac5.4) is left out, and without GNU time so is peak memory.
package main

import (
	"embed"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

//go:embed apps kernels library sized
var programs embed.FS

// A bench is one invocation, which works in a temporary folder.
type bench struct {
	dir, hkc string
	runs     int
	chosen   []string // the names of the programs to run
	results  map[string]map[string]sample
}

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(args []string, out io.Writer) error {
	b := &bench{results: map[string]map[string]sample{}}
	flags := flag.NewFlagSet("bench", flag.ExitOnError)
	flags.IntVar(&b.runs, "runs", 3, "how often to run each command; the best time counts")
	flags.StringVar(&b.hkc, "hkc", "", "the hkc to measure, if not one built from this checkout")
	tables := flags.String("tables", "apps,memory,sizes,kernels,startup,append,library,compile", "the tables to print")
	hosted := flags.String("host", "", "only run this file through hkc.Run, as a host program would")
	_ = flags.Parse(args) // it exits on an error
	if *hosted != "" {
		return host(*hosted, out)
	}

	makers := map[string]func() (table, error){
		"apps": b.appsTable, "memory": b.memoryTable, "sizes": b.sizesTable, "kernels": b.kernelsTable,
		"startup": b.startupTable, "append": b.appendTable, "library": b.libraryTable, "compile": b.compileTable,
	}
	wanted := strings.Split(*tables, ",")
	if err := allAmong("table", wanted, slices.Sorted(maps.Keys(makers))); err != nil {
		return err
	}
	var known []string
	for _, program := range slices.Concat(programsIn("apps"), programsIn("sized"), programsIn("kernels")) {
		known = append(known, path.Base(program))
	}
	if b.chosen = flags.Args(); len(b.chosen) == 0 {
		b.chosen = known
	}
	if err := allAmong("program", b.chosen, known); err != nil {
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

// programsIn returns the paths of a folder's programs, without their extension.
func programsIn(folder string) []string {
	files, _ := fs.Glob(programs, folder+"/*.hako") // the pattern is well formed
	for i, file := range files {
		files[i] = strings.TrimSuffix(file, ".hako")
	}
	return files
}

// chosenIn returns those of a folder's programs that the command line asks for.
func (b *bench) chosenIn(folder string) []string {
	return slices.DeleteFunc(programsIn(folder), func(program string) bool { return !slices.Contains(b.chosen, path.Base(program)) })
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

// path returns where one of the programs' files has been unpacked.
func (b *bench) path(file string) string { return filepath.Join(b.dir, file) }

// write adds files to the programs' folder.
func (b *bench) write(files map[string]string) error {
	for name, text := range files {
		if err := os.WriteFile(b.path(name), []byte(text), 0o600); err != nil {
			return err
		}
	}
	return nil
}
