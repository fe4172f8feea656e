package driver

import (
	"context"
	"errors"
	"slices"
	"sync"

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

// A lazyCode is the functions of a program, each of which is lowered once, when
// some run first needs it. Goroutines may share it.
type lazyCode struct {
	module  *mir.Module
	runner  *registry.PartRunner
	linkage func() *lir.Linkage
	funcs   []lazyFunc
}

type lazyFunc struct {
	once sync.Once
	f    *lir.Func
	err  error
}

func newLazyCode(m *mir.Module, runner *registry.PartRunner) *lazyCode {
	return &lazyCode{m, runner, sync.OnceValue(func() *lir.Linkage { return lower.Link(m) }), make([]lazyFunc, len(m.Funcs))}
}

// function returns a function after the last pass. A fault in a pass is a [*Fault].
func (c *lazyCode) function(index int) (*lir.Func, error) {
	l := &c.funcs[index]
	l.once.Do(func() {
		// Other runs will use the result, so the end of this one must not cut it short.
		part, err := c.runner.Run(context.Background(), lower.Part{Module: c.module, Linkage: c.linkage(), Index: index})
		if fault, ok := errors.AsType[*registry.Fault](err); ok {
			l.err = &Fault{fault, c.module.Sources()}
		} else if l.err = err; err == nil {
			l.f = part.(*lir.Module).Funcs[0]
		}
	})
	return l.f, l.err
}
