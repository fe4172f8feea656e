package workbench

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/hkc/hkc/internal/diag"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench/internal/golden"
	"github.com/hkc/hkc/workbench/internal/trace"
)

// maxCaseSteps stops a case that never ends.
const maxCaseSteps = 50_000_000

// A transcript is what one run of a case shows.
type transcript struct {
	*golden.Case
	text     strings.Builder
	problems []error

	plan         *registry.Plan
	ran, changed []registry.Step
	lastShown    trace.Snapshot
	subjects     map[golden.Subject]string // for the check lines
	settled      map[golden.Subject]bool   // whether no later run of its pass can replace one
}

func transcribe(ctx context.Context, c *golden.Case, d *Driver, dir string) *transcript {
	t := &transcript{Case: c, subjects: map[golden.Subject]string{}, settled: map[golden.Subject]bool{}}
	err := t.run(ctx, d, dir)
	if diagnostics, ok := errors.AsType[source.Diagnostics](err); ok {
		t.diagnostics("compile error", diagnostics)
		delete(t.subjects, inSection("result"))
		expected := c.Scripts == nil || slices.ContainsFunc(c.Scripts, func(s *golden.Script) bool { return s.Subject == inSection("diagnostics") })
		if expected && len(c.Changes)+len(c.Keeps) == 0 {
			err = nil
		}
	}
	if err != nil {
		t.problems = append(t.problems, err)
	} else {
		t.checkSettings()
		t.runChecks()
	}
	return t
}

// diagnostics adds a section with their source lines. Checks see one line for each.
func (t *transcript) diagnostics(title string, all source.Diagnostics) {
	var report strings.Builder
	_ = diag.Write(&report, all, false) // it cannot fail
	t.section(title, report.String())
	t.subjects[inSection("diagnostics")] = all.Error()
}

func (t *transcript) changedBy() (names []string) {
	for _, step := range t.changed {
		names = append(names, step.Pass.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (t *transcript) run(ctx context.Context, d *Driver, dir string) error {
	job, err := d.caseJob(t.Case, dir)
	if err != nil {
		return err
	}
	t.plan = job.Plan
	unit, err := job.Load()
	if err != nil {
		return err
	}
	job.Warn = true // only now, for the warnings of the passes and not the front end's
	var remarks, allRemarks strings.Builder
	sandbox := Process{Args: t.Args, Stdin: strings.NewReader(t.Stdin), MaxSteps: maxCaseSteps, Sandboxed: true, Dir: job.Dir}
	v, err := job.validate(ctx, unit, sandbox, trace.Changes(t.afterPass), trace.Remarks(&remarks, t.shows),
		trace.Remarks(&allRemarks, trace.Among([]string{"all"})))
	if err != nil {
		return err
	}
	t.section("remarks", remarks.String())
	t.subjects[inSection("remarks")] = allRemarks.String()
	t.diagnostics("warnings", unit.Warnings)
	if o := v.outcome(); v.first != nil {
		for _, s := range [][2]string{{"output", o.stdout}, {"standard error", o.stderr}, {"error", o.report}, {"exit code", fmt.Sprintln(o.code)}} {
			t.section(s[0], s[1])
			t.subjects[inSection(s[0])] = s[1]
		}
	}
	return nil
}

func (t *transcript) section(title, body string) {
	if body != "" {
		// A carriage return would not survive a checkout that converts line ends.
		body = strings.ReplaceAll(body, "\r", `\r`)
		fmt.Fprintf(&t.text, "-- %s --\n%s\n", title, strings.TrimSuffix(body, "\n"))
	}
}

// shows reports whether the dumps and remarks of a step belong in the file. A group, or a
// pass that runs ahead of every pipeline, is shown only if the case names it.
func (t *transcript) shows(step registry.Step) bool {
	named := slices.Concat(t.Changes, t.Keeps, t.Show)
	if slices.Contains(named, "none") {
		return false
	}
	return slices.ContainsFunc(named, step.Is) ||
		(len(named) == 0 || slices.Contains(named, "all")) && step.Pass != nil && !t.plan.InPrelude(step.Pass)
}

// title numbers the occurrence of a pass only if the case does, so that expected files
// don't change when the pass is added elsewhere.
func (t *transcript) title(e registry.Event) string {
	if !slices.Contains(t.Named(), e.Name()) {
		e.Occurrence = 0
	}
	return trace.Title(&e)
}

func (t *transcript) afterPass(e *registry.Event, change trace.Change) error {
	t.ran = append(t.ran, e.Step())
	t.keepSubjects(e, change)
	if e.Changed && change.Empty() {
		t.problems = append(t.problems, fmt.Errorf("%s reported a change, but made none", trace.Title(e)))
	}
	if change.Empty() {
		return nil
	}
	t.changed = append(t.changed, e.Step())
	if slices.ContainsFunc(t.Keeps, e.Step().Is) {
		t.problems = append(t.problems, fmt.Errorf("%s must leave this case alone, but made this:\n%s", trace.Title(e), change.Diff()))
	}
	if err := parsesBack(e, change.After.String()); err != nil {
		return fmt.Errorf("the dump after %s doesn't parse back: %s", trace.Title(e), err.Error())
	}
	if t.shows(e.Step()) {
		t.dump(t.title(*e), change.Only(t.Func))
	}
	return nil
}

// dump adds the functions that changed. It leaves out their old text if the last
// dump ended with the program as it was before this pass.
func (t *transcript) dump(title string, change trace.Change) {
	trimmed := change.Trimmed()
	if !t.lastShown.Equal(change.Before) {
		t.section("before "+title, trimmed.Before.String())
	}
	after := trimmed.After.String()
	for _, old := range trimmed.Before.Parts {
		gone := !slices.ContainsFunc(change.After.Parts, func(p trace.Part) bool { return p.Name == old.Name })
		if gone && old.Name != "" && change.Before.IR == change.After.IR {
			after += "// removed " + old.Name + "\n"
		}
	}
	t.section("after "+title, after)
	if after != "" {
		t.lastShown = change.After
	}
}

func parsesBack(e *registry.Event, text string) error {
	files, ir := &source.Set{}, e.Program.IR()
	again, err := ir.Parse(files, files.Add("dump."+ir.Name, text))
	if err == nil {
		err = irdefs.Check(again, e.InForce...)
	}
	if err != nil {
		return fmt.Errorf("%w\n%s", err, text)
	}
	if diff := udiff.Unified("printed", "printed again", text, irdefs.Text(again)); diff != "" {
		return errors.New("\n" + diff)
	}
	return nil
}

func (t *transcript) checkSettings() {
	for _, name := range t.Named() {
		isNamed := func(s registry.Step) bool { return s.Is(name) }
		// What is only looked at may be a group, or the pass that reported an error.
		inPlan := !slices.Contains(t.Changes, name) && !slices.Contains(t.Keeps, name) && t.plan != nil && t.plan.Has(name)
		if !slices.ContainsFunc(t.ran, isNamed) && !inPlan && name != "all" && name != "none" {
			t.problems = append(t.problems, fmt.Errorf("no pass named %s runs on this case", name))
		} else if slices.Contains(t.Changes, name) && !slices.ContainsFunc(t.changed, isNamed) {
			t.problems = append(t.problems, fmt.Errorf("%s must change this case, but did not", name))
		}
	}
}
