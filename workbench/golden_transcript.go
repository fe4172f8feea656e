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
	ran, changed map[string]bool
	lastShown    trace.Snapshot
}

func transcribe(ctx context.Context, c *golden.Case, d *Driver, dir string) *transcript {
	t := &transcript{Case: c, ran: map[string]bool{}, changed: map[string]bool{}}
	err := t.run(ctx, d, dir)
	if diagnostics, ok := errors.AsType[source.Diagnostics](err); ok {
		var report strings.Builder
		err = diag.Write(&report, diagnostics, false)
		t.section("compile error", report.String())
		if len(c.Changes)+len(c.Keeps) > 0 {
			err = diagnostics
		}
	}
	if err != nil {
		t.problems = append(t.problems, err)
	} else {
		t.checkSettings()
	}
	return t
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
	var remarks strings.Builder
	sandbox := Process{Args: t.Args, Stdin: strings.NewReader(t.Stdin), MaxSteps: maxCaseSteps, Sandboxed: true, Dir: job.Dir}
	v, err := job.validate(ctx, unit, sandbox, trace.Changes(t.afterPass), trace.Remarks(&remarks, t.shows))
	if err != nil {
		return err
	}
	t.section("remarks", remarks.String())
	if outcome := v.outcome(); v.first != nil {
		t.section("output", outcome.stdout)
		t.section("standard error", outcome.stderr)
		t.section("error", outcome.report)
		t.section("exit code", fmt.Sprintln(outcome.code))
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

// shows reports whether the dumps and remarks of a pass belong in the file. A
// pass that runs ahead of every pipeline is shown only if the case names it.
func (t *transcript) shows(pass *registry.Pass) bool {
	named := slices.Concat(t.Changes, t.Keeps, t.Show)
	if slices.Contains(named, "none") {
		return false
	}
	return slices.Contains(named, pass.Name) || (len(named) == 0 || slices.Contains(named, "all")) && !t.plan.InPrelude(pass)
}

func (t *transcript) afterPass(e *registry.Event, change trace.Change) error {
	t.ran[e.Pass.Name] = true
	if e.Changed && change.Empty() {
		t.problems = append(t.problems, fmt.Errorf("%s reported a change, but made none", trace.Title(e)))
	}
	if change.Empty() {
		return nil
	}
	t.changed[e.Pass.Name] = true
	if slices.Contains(t.Keeps, e.Pass.Name) {
		t.problems = append(t.problems, fmt.Errorf("%s must leave this case alone, but made this:\n%s", trace.Title(e), change.Diff()))
	}
	if err := parsesBack(e, change.After.String()); err != nil {
		return fmt.Errorf("the dump after %s doesn't parse back: %s", trace.Title(e), err.Error())
	}
	if t.shows(e.Pass) {
		t.dump(trace.Title(e), change.Only(t.Func))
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
	for _, name := range slices.Concat(t.Changes, t.Keeps, t.Show) {
		if !t.ran[name] && name != "all" && name != "none" {
			t.problems = append(t.problems, fmt.Errorf("no pass named %s runs on this case", name))
		} else if slices.Contains(t.Changes, name) && !t.changed[name] {
			t.problems = append(t.problems, fmt.Errorf("%s must change this case, but did not", name))
		}
	}
}
