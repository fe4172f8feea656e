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
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/passes/lower"
	"github.com/hkc/hkc/passes/machine"
	"github.com/hkc/hkc/registry"
)

// split returns the passes to run now, and those, if any, that the engine runs on
// one function at a time. A pass that takes a whole program must be given one.
func (j Job) split() (now, later *registry.Plan) {
	if !j.Lazy || j.Plan.To != lir.Machine || IsLow(j.Plan.From) {
		return j.Plan, nil
	}
	now, later = j.Plan.Cut(mir.IR)
	if slices.ContainsFunc(later.Passes(), func(p *registry.Pass) bool {
		return !p.PerFunc() && p != lower.MIRToLIR && p != machine.ChooseTarget
	}) {
		return j.Plan, nil
	}
	return now, later
}

// HasMachineCode reports whether the unit may run as machine code: it comes from
// source, and its plan makes it encodable for this processor.
func (u *Unit) HasMachineCode() bool { return u.code != nil }

// mayRunAsMachineCode reports whether the job's result is to be trusted so far.
func (j Job) mayRunAsMachineCode() bool {
	return TextIR(j.Name) == nil && j.Plan.To == lir.Machine && j.Plan.Checks(machine.Encodable()) && requireHost(j.Plan) == nil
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
				return nil, &Crash{Message: "a pass has removed " + m.Signatures[index].Func.Name + ", which is called"}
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
			l.once.Do(func() { l.f, l.err = lowerFunc(m.Funcs[index]) })
			return l.f, l.err
		})
	})
	return func(config library.Config, policy tiered.Policy) (int, *rt.Error, error) {
		return (&tiered.Program{Policy: policy, Module: m, Code: program, Lower: lowerFunc}).Run(config)
	}
}

func lowerPart(runner *registry.PartRunner, part lower.Part) (*lir.Func, error) {
	// Other runs will use the result, so the end of this one must not cut it short.
	lowered, err := runner.Run(context.Background(), part)
	if fault, ok := errors.AsType[*registry.Fault](err); ok {
		return nil, &Fault{fault, part.Sources()}
	} else if err != nil {
		return nil, err
	}
	return forHost(lowered.(*lir.Module).Funcs[0])
}

// forHost refuses what a pass of the user's has made for another processor.
func forHost(f *lir.Func) (*lir.Func, error) {
	if name := f.Module.Target.Name; name != runtime.GOARCH {
		return nil, &Crash{Message: fmt.Sprintf("the passes gave code for %s, but this is %s", name, runtime.GOARCH)}
	}
	return f, nil
}
