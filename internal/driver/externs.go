package driver

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/workbench"
)

// Declarations lists some externs, in the order of their names.
func Declarations(externs library.Externs) []*builtin.Builtin {
	return slices.SortedFunc(maps.Keys(externs), func(a, b *builtin.Builtin) int { return strings.Compare(a.Name, b.Name) })
}

// AddExterns lets the front end of [Hakorune] resolve some externs, and its engines call them.
func AddExterns(c *workbench.Compiler, externs library.Externs) {
	if len(externs) == 0 {
		return
	}
	declared := Declarations(externs)
	c.FrontEnd = func(s workbench.Source) (*workbench.Unit, error) { return load(s, declared) }
	provide := func(engine *workbench.Engine) {
		run := *engine
		*engine = func(ctx context.Context, unit *workbench.Unit, p workbench.Process) (workbench.Result, error) {
			return run(taped(externs, p).In(ctx), unit, p)
		}
	}
	for i := range c.Evaluators {
		provide(&c.Evaluators[i].Run)
	}
	for i := range c.Backends {
		provide(&c.Backends[i].Run)
		provide(&c.Backends[i].Checked)
	}
}

// taped makes the calls of externs with effects part of a run's recording, if it has one.
// Those of later runs are then compared with the first run's, and not made again.
func taped(externs library.Externs, p workbench.Process) library.Externs {
	if !p.Taped() {
		return externs
	}
	type answer struct {
		value rt.Value
		err   *rt.Error
	}
	all := maps.Clone(externs)
	for b, run := range externs {
		if b.Effects&builtin.IO == 0 {
			continue
		}
		all[b] = func(ctx context.Context, args []rt.Value) rt.Value {
			request := b.Name
			for _, arg := range args {
				request += fmt.Sprintf(" %s %q", arg.Kind(), ScalarText(arg))
			}
			a, err := workbench.Ask(p, request, func() (a answer) {
				a.value, a.err = rt.Try(func() rt.Value { return run(ctx, args) })
				return a
			})
			if err != nil {
				panic(&rt.Error{Message: err.Error(), Fatal: true})
			} else if a.err != nil {
				panic(&rt.Error{Message: a.err.Message, Fatal: a.err.Fatal}) // each run adds its own trace
			}
			return a.value
		}
	}
	return all
}

// ScalarText returns what print shows for a value that is no reference.
func ScalarText(v rt.Value) string {
	if v.IsString() {
		return v.Str()
	}
	return new(rt.Runtime).Text(v)
}
