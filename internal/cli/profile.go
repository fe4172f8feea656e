package cli

import (
	"context"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/runtime/process"
	"github.com/hkc/hkc/internal/tools/profile"
	"github.com/hkc/hkc/internal/util/atomicfile"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/passes/machine"
	"github.com/hkc/hkc/workbench"
)

// A profiler is the flag --profile.
type profiler struct {
	*workbench.Session
	output string
}

// wrap makes a backend take part in profiling, if that is asked for.
func (p *profiler) wrap(b *workbench.Backend, backend driver.Backend) {
	plan, run := b.Plan, b.Run
	b.Plan = func(d *workbench.Driver, file string, choice workbench.Choice) (job workbench.Job, err error) {
		if p.output != "" && (b.Input == nil || d.TextIR(file) != nil) {
			return job, workbench.Usagef("--profile needs Hakorune source, and machine code or the VM")
		} else if p.output != "" && b.Input == lir.Machine {
			if d, choice, err = withSamples(d, choice); err != nil {
				return job, err
			}
		}
		return plan(d, file, choice)
	}
	b.Run = func(ctx context.Context, unit *workbench.Unit, surroundings workbench.Process) (workbench.Result, error) {
		if p.output == "" {
			return run(ctx, unit, surroundings)
		} else if err := p.Protect(p.output, unit); err != nil {
			return workbench.Result{}, err
		}
		return backend.Around(p.record)(ctx, unit, surroundings)
	}
}

// withSamples adds insert-samples to the chosen passes.
func withSamples(d *workbench.Driver, choice workbench.Choice) (*workbench.Driver, workbench.Choice, error) {
	type pipeline struct {
		Extends string              `toml:"extends,omitempty"`
		Passes  []string            `toml:"passes,omitempty"`
		After   map[string][]string `toml:"after"`
	}
	const name = "with-samples"
	edited := pipeline{choice.Pipeline, choice.Passes, map[string][]string{machine.ChooseTarget.Name: {machine.InsertSamples.Name}}}
	if choice.Pipeline == "" && choice.Passes == nil {
		edited.Extends = d.Config.Default()
	}
	var config strings.Builder
	err := toml.NewEncoder(&config).Encode(map[string]map[string]pipeline{"pipeline": {name: edited}})
	if err == nil {
		d, err = d.With("--profile", config.String())
	}
	choice.Pipeline, choice.Passes = name, nil
	return d, choice, err
}

// record returns an engine that reports its profile however the run ends.
func (p *profiler) record(engine driver.Engine) driver.Engine {
	return func(ctx context.Context, unit *workbench.Unit, run driver.Process) (driver.Result, error) {
		if run.Owned {
			process.KeepSpareThread()
		}
		recorder := profile.Start(unit.Program.Sources())
		report := sync.OnceValue(func() error { return p.report(recorder.Stop()) })
		run.Sampler = &recorder.Sampler
		run.Abandoned = func() {
			if err := report(); err != nil {
				fmt.Fprintf(p.Stderr, "hkc: %v\n", err)
			}
		}
		result, err := engine(ctx, unit, run)
		if err != nil {
			recorder.Stop()
			return result, err
		}
		if err = report(); err != nil {
			_, _ = io.WriteString(p.Stderr, result.Report(false)) // the program's own error must not be lost
		}
		return result, err
	}
}

func (p *profiler) report(recorded profile.Profile) error {
	fmt.Fprint(p.Stderr, recorded.Summary())
	file, err := recorded.Pprof()
	if err != nil {
		return err
	}
	return atomicfile.Write(p.output, file)
}
