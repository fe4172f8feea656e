// Package reduce shrinks a program and a pipeline that show a fault in a pass.
//
// It tries small edits of the text, one at a time, and keeps each after which
// the same pass still fails in the same way. It needs no grammar, so it serves
// for IR text too: an edit that spoils the syntax merely fails the test.
package reduce

import (
	"context"
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/util/shrink"
	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench/internal/validate"
)

// ErrNoFault says that there is nothing to reduce.
var ErrNoFault = errors.New("no pass fails on this program, or changes what it does")

// A Request is a job that shows a fault, with the input of its program.
type Request struct {
	Compiler driver.Compiler
	Job      driver.Job
	Assume   []string // as the job's plan was given
	Args     []string
	Stdin    string
}

// A Result is the smallest case found.
type Result struct {
	Text   string
	Recipe driver.Recipe

	// Fault is a [*driver.Fault] or a [*validate.Divergence].
	Fault error
}

// A symptom is what makes two failures the same.
type symptom struct {
	pass *registry.Pass
	kind string
	how  string
}

const divergent = "divergence"

// Run reduces a request. Programs run in a sandbox, since nobody has read them.
func Run(ctx context.Context, request Request) (Result, error) {
	r := &reducer{Request: request, ctx: ctx}
	r.Job.Runner = registry.Runner{}
	if err := r.diagnose(); err != nil {
		return Result{}, err
	}
	r.shrinkRecipe() // first, since it makes every later test quicker
	for r.shrinkText() && r.shrinkRecipe() {
	}
	return r.best, ctx.Err()
}

type reducer struct {
	Request
	ctx      context.Context
	symptom  symptom
	maxSteps int64
	best     Result
}

// diagnose finds the fault, and the passes that ran up to it. It evaluates the
// program only if the checker finds nothing.
func (r *reducer) diagnose() error {
	var recipe driver.Recipe
	note := func(e *registry.Event) error {
		if e.Pass == nil {
			recipe = nil
		} else {
			recipe = append(recipe, registry.Step{Pass: e.Pass, Options: e.Options})
		}
		return nil
	}
	_, err := r.Job.Compile(r.ctx, note)
	if fault, ok := errors.AsType[*driver.Fault](err); ok && fault.Pass != nil {
		recipe = append(recipe, registry.Step{Pass: fault.Pass, Options: fault.Options})
	} else if err == nil {
		var unit *driver.Unit
		if unit, err = r.Job.Load(); err != nil {
			return err
		}
		var outcome validate.Outcome
		if outcome, err = validate.Check(r.ctx, r.Job, unit, r.options(), note); err == nil {
			return ErrNoFault
		}
		if d, ok := errors.AsType[*validate.Divergence](err); ok && d.Misreport != nil {
			recipe = append(recipe, registry.Step{Pass: d.Pass, Options: d.Misreport.Options}) // no observer saw it
		}
		r.maxSteps = 2*outcome.Steps + 10_000
	}
	if r.symptom = symptomOf(err); r.symptom.kind == "" {
		return err
	}
	r.best = Result{r.Job.Text, recipe, err}
	return nil
}

func (r *reducer) options() validate.Options {
	return validate.Options{Host: validate.Sandbox("", r.Stdin), Args: r.Args, MaxSteps: r.maxSteps}
}

func symptomOf(err error) symptom {
	if d, ok := errors.AsType[*validate.Divergence](err); ok && d.Misreport != nil {
		return symptom{d.Pass, divergent, d.Misreport.Claim}
	} else if ok {
		return symptom{d.Pass, divergent, d.Engine + withoutNumbers(d.Want.Message+"\n"+d.Got.Message)}
	}
	fault, ok := errors.AsType[*driver.Fault](err)
	switch {
	case !ok:
		return symptom{}
	case fault.Panic != nil:
		return symptom{fault.Pass, "panic", withoutNumbers(fault.Panic.Message)}
	}
	return symptom{fault.Pass, "violation", fault.Violations[0].Invariant.Name}
}

// withoutNumbers drops the indexes and sizes from a message, since they change
// as the program shrinks.
func withoutNumbers(message string) string {
	return strings.Join(strings.FieldsFunc(message, unicode.IsDigit), "")
}

// try adopts a text and a recipe if they show the symptom.
func (r *reducer) try(text string, recipe driver.Recipe) bool {
	if r.ctx.Err() != nil {
		return false
	}
	job := r.Job
	job.Text = text
	unit, err := job.Load()
	if err != nil {
		return false
	}
	if job.Plan, err = r.Compiler.PlanRecipe(job.Name, recipe, r.Assume); err != nil {
		return false
	}
	if r.symptom.kind == divergent {
		_, err = validate.Check(r.ctx, job, unit, r.options())
	} else {
		err = job.Run(r.ctx, unit)
	}
	if symptomOf(err) != r.symptom {
		return false
	}
	r.best = Result{text, recipe, err}
	return true
}

// shrinkRecipe drops passes from the end backwards, so that a pass goes before
// those that only it required.
func (r *reducer) shrinkRecipe() (shrank bool) {
	for i := len(r.best.Recipe) - 1; i >= 0; i-- {
		if r.try(r.best.Text, slices.Delete(slices.Clone(r.best.Recipe), i, i+1)) {
			shrank = true
		}
	}
	return shrank
}

func (r *reducer) shrinkText() bool {
	before := r.best.Text
	shrink.Text(before, func(text string) bool { return r.try(text, r.best.Recipe) })
	return r.best.Text != before
}
