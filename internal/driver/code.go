package driver

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"github.com/hkc/hkc/internal/engine/jit"
	"github.com/hkc/hkc/internal/engine/tiered"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/internal/util/crash"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/passes/lower"
	"github.com/hkc/hkc/passes/machine"
	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench"
)

// Compile is [workbench.Job.Compile] for a program that is only to be run. It leaves
// the passes below mir to the engine, which runs them on each function when it first
// needs it. No observer sees those.
func Compile(ctx context.Context, job workbench.Job) (*workbench.Unit, error) {
	unit, err := job.Load()
	if err != nil {
		return nil, err
	}
	return unit, Finish(ctx, unit)
}

// Finish is [Compile] for a unit that is loaded already.
func Finish(ctx context.Context, unit *workbench.Unit) error {
	head := unit.Job
	head.Plan, _ = split(head.Plan)
	err := head.Run(ctx, unit)
	if err == nil {
		attachCode(unit, unit.Job)
	}
	return err
}

// split returns the passes to run now, and those, if any, that the engine runs on
// one function at a time. A pass that takes a whole program must be given one.
func split(plan *registry.Plan) (now, later *registry.Plan) {
	if plan.To != lir.Machine || IsLow(plan.From) {
		return plan, nil
	}
	now, later = plan.Cut(mir.IR)
	if slices.ContainsFunc(later.Passes(), func(p *registry.Pass) bool {
		return !p.PerFunc() && p != lower.MIRToLIR && p != machine.ChooseTarget
	}) {
		return plan, nil
	}
	return now, later
}

// attachCode lets all the runs of a unit share its machine code.
func attachCode(unit *workbench.Unit, job workbench.Job) {
	unit.Job = job
	unit.State = codeOf(unit)
}

// codeOf returns nil unless the unit may run as machine code: it comes from source,
// and its plan makes it encodable for this processor.
func codeOf(unit *workbench.Unit) code {
	if attached, ok := unit.State.(code); ok {
		return attached
	}
	job := unit.Job
	if job.TextIR() != nil || job.Plan.To != lir.Machine || !job.Plan.Checks(machine.Encodable()) || requireHost(job.Plan) != nil {
		return nil
	}
	if m, ok := unit.Program.(*lir.Module); ok {
		return eagerCode(m)
	}
	_, rest := split(job.Plan)
	return lazyCode(MIR(unit), job.Runner.ForParts(rest))
}

// A code runs a program as machine code, like [jit.Program.Run].
type code func(library.Config, tiered.Policy) (int, *rt.Error, error)

// eagerCode is for a program that has been through all its passes.
func eagerCode(m *lir.Module) code {
	program := sync.OnceValue(func() *jit.Program {
		funcs := make([]*lir.Func, len(m.Signatures))
		for _, f := range m.Funcs {
			funcs[f.Source.Index] = f
		}
		return jit.New(m.Linkage, func(index int) (*lir.Func, error) {
			if funcs[index] == nil {
				return nil, &crash.Error{Message: "a pass has removed " + m.Signatures[index].Func.Name + ", which is called"}
			}
			return forHost(funcs[index])
		})
	})
	return func(config library.Config, _ tiered.Policy) (int, *rt.Error, error) { return program().Run(config) }
}

// lazyCode lowers each function once, when some run first needs it.
func lazyCode(m *mir.Module, runner *registry.PartRunner) code {
	linkage := sync.OnceValue(func() *lir.Linkage { return lower.Link(m) })
	lowerFunc := func(f *mir.Func) (*lir.Func, error) { return lowerPart(runner, lower.NewPart(m, linkage(), f)) }
	program := sync.OnceValue(func() *jit.Program {
		funcs := make([]struct {
			once sync.Once
			f    *lir.Func
			err  error
		}, len(m.Funcs))
		return jit.New(linkage(), func(index int) (*lir.Func, error) {
			l := &funcs[index]
			l.once.Do(func() {
				defer crash.Guard(&l.err) // the goroutine may not be the run's
				l.f, l.err = lowerFunc(m.Funcs[index])
			})
			return l.f, l.err
		})
	})
	return (&tiered.Program{Module: m, Code: program, Lower: lowerFunc}).Run
}

func lowerPart(runner *registry.PartRunner, part lower.Part) (*lir.Func, error) {
	// Other runs will use the result, so the end of this one must not cut it short.
	lowered, err := runner.Run(context.Background(), part)
	if fault, ok := errors.AsType[*registry.Fault](err); ok {
		return nil, &workbench.Fault{Fault: fault, Files: part.Sources()}
	} else if err != nil {
		return nil, err
	}
	return forHost(lowered.(*lir.Module).Funcs[0])
}

// forHost refuses what a pass of the user's has made for another processor.
func forHost(f *lir.Func) (*lir.Func, error) {
	if name := f.Module.Target.Name; name != runtime.GOARCH {
		return nil, &crash.Error{Message: fmt.Sprintf("the passes gave code for %s, but this is %s", name, runtime.GOARCH)}
	}
	return f, nil
}
