// Package difftest runs generated programs by several routes, and compares each
// with the Surface evaluator: the output, the exit code, and an error's text,
// position and stack trace. A program is the text of its entry file, followed by
// any other files in txtar format.
//
// `go test` tries a few hundred programs. This is the long run:
//
//	go test ./internal/testkit/difftest -v -timeout 0 -run Agree -programs 100000 -native 500
//
// With -machine-only, each program takes one pipeline and runs only as machine code.
package difftest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing/fstest"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/front/loader"
	"github.com/hkc/hkc/internal/runtime/host"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/internal/testkit/gen"
	"github.com/hkc/hkc/internal/util/crash"
	"github.com/hkc/hkc/internal/util/parallel"
	"github.com/hkc/hkc/internal/util/shrink"
	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench"
)

// fileName is what every program is called in messages.
const fileName = "program.hako"

// maxSteps is far more than a generated program takes.
const maxSteps = 1_000_000

// An Outcome is all that can be seen of a run. Stderr ends with the report of
// any uncaught error.
type Outcome struct {
	Stdout, Stderr string
	Code           int
}

func (o Outcome) String() string {
	return fmt.Sprintf("%s%sexit code %d\n", o.Stdout, o.Stderr, o.Code)
}

// Mismatch returns the first answer that the program itself found to be wrong, or nil.
func (o Outcome) Mismatch() error {
	if _, rest, found := strings.Cut(o.Stdout, gen.Mismatch); found {
		line, _, _ := strings.Cut(rest, "\n")
		return errors.New("the program's own check failed:" + line)
	}
	return nil
}

var errEndless = errors.New("the program does not end")

// Oracle runs a program on the Surface evaluator.
func Oracle(ctx context.Context, text string) (Outcome, error) {
	unit, err := load(text)
	if err != nil {
		return Outcome{}, err
	}
	return execute(ctx, unit, driver.Evaluate, maxSteps)
}

// fileMarker starts a file. It is stricter than txtar's, since a shrunk program may
// hold any part of one.
var fileMarker = regexp.MustCompile(`(?m)^-- (\w+\.hako) --\n`)

// sourceOf returns the entry file of a program, with the others in a file system.
func sourceOf(text string) workbench.Source {
	texts, files := fileMarker.Split(text, -1), fstest.MapFS{}
	dir, _ := filepath.Abs("/project") // if this fails, so does each import
	for i, marker := range fileMarker.FindAllStringSubmatch(text, -1) {
		files[loader.NameOf(filepath.Join(dir, marker[1]))] = &fstest.MapFile{Data: []byte(texts[i+1])}
	}
	return workbench.Source{Name: fileName, Text: texts[0], Dir: dir, FS: files}
}

func load(text string) (unit *workbench.Unit, err error) {
	defer crash.Guard(&err)
	return driver.Load(sourceOf(text))
}

// hakorune loads programs. Their plans come from elsewhere, so it needs no pipelines.
var hakorune = sync.OnceValue(func() *workbench.Driver {
	d, err := driver.New("")
	if err != nil {
		panic(err)
	}
	return d
})

// jobFor returns the job that takes a program through a plan.
func jobFor(text string, plan *registry.Plan, observers ...registry.Observer) workbench.Job {
	return workbench.Job{Source: sourceOf(text), Driver: hakorune(), Plan: plan, Runner: registry.Runner{Observers: observers}}
}

// A collectingHost collects garbage in place of sleeping. A collection takes
// longer than a whole program, so it does that only a few times.
type collectingHost struct {
	library.Host
	collections int
}

func (h *collectingHost) Sleep(context.Context, int64) {
	if h.collections++; h.collections <= 2 {
		runtime.GC()
	}
}

func execute(ctx context.Context, unit *workbench.Unit, engine driver.Engine, steps int64) (Outcome, error) {
	var stdout, stderr strings.Builder
	result, err := engine(ctx, unit, driver.Process{Host: &collectingHost{Host: host.New(nil, &stdout, &stderr)}, MaxSteps: steps})
	if result.Error != nil && result.Error.Message == rt.StepLimitMessage {
		err = errEndless
	}
	return Outcome{stdout.String(), stderr.String() + result.Report(false), result.Code}, err
}

// A Find is a program on which a route differs from the oracle.
type Find struct {
	Seed    uint64
	Route   Route
	Program string
	Symptom error
}

func (f Find) Error() string {
	return fmt.Sprintf("seed %d, by %s: %v\n%s", f.Seed, f.Route.Name, f.Symptom, f.Program)
}

// Shrink returns a find with the smallest program that still shows a difference.
func (f Find) Shrink(ctx context.Context) Find {
	f.Program = shrink.Text(f.Program, func(text string) bool {
		want, err := Oracle(ctx, text)
		if err != nil {
			return false
		}
		symptom := f.Route.Check(ctx, text, want)
		if symptom == nil || ctx.Err() != nil {
			return false
		}
		f.Symptom = symptom
		return true
	})
	return f
}

// A Search tries the programs of consecutive seeds.
type Search struct {
	First, Count uint64
	MaxFinds     int

	// Routes returns the routes for a seed. Several goroutines call it.
	Routes func(seed uint64) []Route
}

// Run returns the finds in the order of their seeds, at most one for each.
func (s Search) Run(ctx context.Context) []Find {
	var mutex sync.Mutex
	var finds []Find
	err := parallel.Do(runtime.GOMAXPROCS(0), int(s.Count), func(_, i int) bool {
		find := s.try(ctx, s.First+uint64(i))
		mutex.Lock()
		defer mutex.Unlock()
		if find != nil {
			finds = append(finds, *find)
		}
		return ctx.Err() == nil && len(finds) < s.MaxFinds
	})
	if crashed, ok := errors.AsType[*crash.Error](err); ok {
		panic(crashed.Message + "\n" + crashed.Stack)
	}
	slices.SortFunc(finds, func(a, b Find) int { return cmp.Compare(a.Seed, b.Seed) })
	return finds
}

func (s Search) try(ctx context.Context, seed uint64) *Find {
	text := gen.Project(seed)
	want, err := Oracle(ctx, text)
	if err == nil {
		err = want.Mismatch()
	}
	if err != nil {
		return &Find{seed, Route{Name: "the oracle", Check: func(context.Context, string, Outcome) error { return nil }}, text, err}
	}
	for _, route := range s.Routes(seed) {
		if symptom := route.Check(ctx, text, want); symptom != nil {
			return &Find{seed, route, text, symptom}
		}
	}
	return nil
}
