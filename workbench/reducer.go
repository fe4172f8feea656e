package workbench

import (
	"context"
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/hkc/hkc/internal/recipe"
	"github.com/hkc/hkc/internal/util/shrink"
	"github.com/hkc/hkc/registry"
)

var errNoFault = errors.New("no pass fails on this program, or changes what it does")

// A reduction is a program and passes that show a fault.
type reduction struct {
	text   string
	recipe recipe.Steps
	fault  error // a [*Fault] or a [*divergence]
}

// A symptom is what makes two failures the same.
type symptom struct {
	pass *registry.Pass
	kind string
	how  string
}

const divergent = "divergence"

// A reducer shrinks a program and a pipeline that show a fault in a pass.
//
// It tries small edits of the text, one at a time, and keeps each after which
// the same pass still fails in the same way. It needs no grammar, so it serves
// for IR text too: an edit that spoils the syntax merely fails the test.
type reducer struct {
	ctx    context.Context
	job    Job
	assume []string // as the job's plan was given
	args   []string
	stdin  string

	symptom  symptom
	maxSteps int64
	best     reduction
}

// run returns the smallest case found. Programs run in a sandbox, since nobody has read them.
func (r *reducer) run() (reduction, error) {
	r.job.Runner = registry.Runner{}
	if err := r.diagnose(); err != nil {
		return reduction{}, err
	}
	r.shrinkRecipe() // first, since it makes every later test quicker
	for r.shrinkText() && r.shrinkRecipe() {
	}
	return r.best, r.ctx.Err()
}

// diagnose finds the fault, and the passes that ran up to it. It evaluates the
// program only if the checker finds nothing.
func (r *reducer) diagnose() error {
	var steps recipe.Steps
	note := func(e *registry.Event) error {
		if e.Pass == nil {
			steps = nil
		} else {
			steps = append(steps, registry.Step{Pass: e.Pass, Options: e.Options})
		}
		return nil
	}
	_, err := r.job.Compile(r.ctx, note)
	if fault, ok := errors.AsType[*Fault](err); ok && fault.Pass != nil {
		steps = append(steps, registry.Step{Pass: fault.Pass, Options: fault.Options})
	} else if err == nil {
		var unit *Unit
		if unit, err = r.job.Load(); err != nil {
			return err
		}
		var v *validation
		if v, err = r.job.validate(r.ctx, unit, r.process(), note); err == nil {
			return errNoFault
		}
		if d, ok := errors.AsType[*divergence](err); ok && d.misreport != nil {
			steps = append(steps, registry.Step{Pass: d.pass(), Options: d.misreport.Options}) // no observer saw it
		}
		r.maxSteps = 2*v.outcome().steps + 10_000
	}
	if r.symptom = symptomOf(err); r.symptom.kind == "" {
		return err
	}
	r.best = reduction{r.job.Text, steps, err}
	return nil
}

func (r *reducer) process() Process {
	return Process{Args: r.args, Stdin: strings.NewReader(r.stdin), MaxSteps: r.maxSteps, Sandboxed: true}
}

func symptomOf(err error) symptom {
	if d, ok := errors.AsType[*divergence](err); ok && d.misreport != nil {
		return symptom{d.pass(), divergent, d.misreport.Claim}
	} else if ok {
		return symptom{d.pass(), divergent, d.engine + withoutNumbers(d.want.message+"\n"+d.got.message)}
	}
	fault, ok := errors.AsType[*Fault](err)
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
func (r *reducer) try(text string, steps recipe.Steps) bool {
	if r.ctx.Err() != nil {
		return false
	}
	job := r.job
	job.Text = text
	unit, err := job.Load()
	if err != nil {
		return false
	}
	if job.Plan, err = job.Driver.planRecipe(job.Name, steps, r.assume); err != nil {
		return false
	}
	if r.symptom.kind == divergent {
		err = job.Check(r.ctx, unit, r.process())
	} else {
		err = job.Run(r.ctx, unit)
	}
	if symptomOf(err) != r.symptom {
		return false
	}
	r.best = reduction{text, steps, err}
	return true
}

// shrinkRecipe drops passes from the end backwards, so that a pass goes before
// those that only it required.
func (r *reducer) shrinkRecipe() (shrank bool) {
	for i := len(r.best.recipe) - 1; i >= 0; i-- {
		if r.try(r.best.text, slices.Delete(slices.Clone(r.best.recipe), i, i+1)) {
			shrank = true
		}
	}
	return shrank
}

func (r *reducer) shrinkText() bool {
	before := r.best.text
	shrink.Text(before, func(text string) bool { return r.try(text, r.best.recipe) })
	return r.best.text != before
}
