package difftest

import (
	"context"
	"flag"
	"os"
	"runtime/debug"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench"
)

var (
	firstSeed   = flag.Uint64("seed", 1, "the seed of the first program")
	programs    = flag.Uint64("programs", 200, "how many programs to run under each pipeline")
	machineOnly = flag.Bool("machine-only", false, "run each program as machine code only, under one built-in or random pipeline")
	executables = flag.Uint64("native", 2, "how many programs to build and run natively")
)

// programsPerShuffle spreads the cost of finding a random pipeline.
const programsPerShuffle = 20

func compiler(t *testing.T, extra ...*registry.Pass) *workbench.Driver {
	t.Helper()
	pipelines, err := os.ReadFile("../../../pipelines.toml")
	require.NoError(t, err)
	c, err := driver.New(string(pipelines), extra...)
	require.NoError(t, err)
	return c
}

func plan(t *testing.T, c *workbench.Driver, choice workbench.Choice) *registry.Plan {
	t.Helper()
	p, err := c.Plan(fileName, choice)
	require.NoError(t, err)
	return p
}

func always(routes ...Route) func(uint64) []Route {
	return func(uint64) []Route { return routes }
}

func expectNoFind(t *testing.T, count uint64, routes func(uint64) []Route) {
	t.Helper()
	for _, find := range (Search{First: *firstSeed, Count: count, MaxFinds: 3, Routes: routes}).Run(t.Context()) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		t.Error(find.Shrink(ctx))
		cancel()
	}
}

func TestPipelinesAgree(t *testing.T) {
	c := compiler(t)
	route := func(name string, p *registry.Plan) Route {
		if *machineOnly {
			return MachineCode(name, p)
		}
		return InProcess(name, p)
	}
	var plans []*registry.Plan
	var builtIn []Route
	for _, name := range c.Config.Pipelines() {
		plans = append(plans, plan(t, c, workbench.Choice{Pipeline: name, Continue: true}))
		builtIn = append(builtIn, route(name, plans[len(plans)-1]))
	}
	require.NotEmpty(t, plans)

	var mutex sync.Mutex
	shuffled := map[uint64]Route{}
	expectNoFind(t, *programs, func(seed uint64) []Route {
		mutex.Lock()
		defer mutex.Unlock()
		batch := seed / programsPerShuffle
		if *machineOnly && batch%2 == 0 {
			return builtIn[seed%uint64(len(builtIn)):][:1]
		}
		if _, ok := shuffled[batch]; !ok {
			p := Shuffle(c, plans[batch%uint64(len(plans))], batch)
			shuffled[batch] = route("this pipeline\n"+Describe(p), p)
			delete(shuffled, batch-2)
		}
		if *machineOnly {
			return []Route{shuffled[batch]}
		}
		return append(slices.Clip(builtIn), shuffled[batch])
	})
}

func TestExecutablesAgree(t *testing.T) {
	if testing.Short() {
		t.Skip("builds executables")
	}
	expectNoFind(t, *executables, always(Native("the default pipeline", plan(t, compiler(t), workbench.Choice{To: lir.IR}))))
}

func TestShuffleVariesThePipeline(t *testing.T) {
	c := compiler(t)
	base := plan(t, c, workbench.Choice{Continue: true})
	first := Shuffle(c, base, 1).Passes()
	assert.Equal(t, first, Shuffle(c, base, 1).Passes())
	assert.NotEqual(t, first, Shuffle(c, base, 2).Passes())
	low := func(passes []*registry.Pass) []*registry.Pass {
		return slices.DeleteFunc(passes, func(p *registry.Pass) bool { return !driver.IsLow(p.From) })
	}
	assert.NotEqual(t, first, base.Passes())
	assert.NotEqual(t, low(first), low(base.Passes()))
}

// No generated program allocates enough for the collector to run.
func TestVariablesKeepWeakTargetsAlive(t *testing.T) {
	const text = `
		box A { }
		function churn() { local k = [] for i in 0..30000 { k.push([i]) } return k.length() }
		function viaParameter(p) { local w = weak p  churn()  return w == null }
		local a = new A()
		local w = weak a
		churn()
		print(w == null)
		print(viaParameter(new A()))`
	defer debug.SetGCPercent(debug.SetGCPercent(1))
	route := InProcess("the default pipeline", plan(t, compiler(t), workbench.Choice{Continue: true}))
	assert.NoError(t, route.Check(t.Context(), text, Outcome{Stdout: "false\nfalse\n"}))
}
