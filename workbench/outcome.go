package workbench

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench/internal/trace"
)

// An outcome is all that can be seen of one run. Every pass and engine must keep
// all of it but the steps.
type outcome struct {
	stdout, stderr string
	missed         string // the first recorded request that the run did not make
	code           int

	// The uncaught error, if there was one, as in [Failure].
	message, position, trace, report string
	overflowed, outOfSteps           bool

	steps int64
}

// agrees reports whether two runs behaved alike. A pass may change the depth at
// which the stack runs out, and so how far the program gets before it does.
func (o outcome) agrees(other outcome) bool {
	if o.overflowed && other.overflowed {
		return strings.HasPrefix(o.stdout, other.stdout) || strings.HasPrefix(other.stdout, o.stdout)
	}
	o.report, o.steps = other.report, other.steps
	return o == other
}

// ending says how the run ended.
func (o outcome) ending() string {
	switch {
	case o.outOfSteps:
		return "no end within the step limit"
	case o.position != "":
		return fmt.Sprintf("error at %s: %s", o.position, o.message)
	case o.message != "":
		return "error: " + o.message
	}
	return fmt.Sprintf("exit code %d", o.code)
}

// contrast shows how a later run differs from o. The labels name the two.
func (o outcome) contrast(later outcome, label, laterLabel string) string {
	var text strings.Builder
	width := max(len(label), len(laterLabel)) + 1
	fmt.Fprintf(&text, "  %-*s %s\n  %-*s %s\n", width, label+":", o.ending(), width, laterLabel+":", later.ending())
	if later.missed != "" {
		fmt.Fprintf(&text, "  It no longer asks the host for [%.200s].\n", later.missed)
	}
	diff := func(what, a, b string) { text.WriteString(shortDiff(what+" "+label, what+" "+laterLabel, a, b)) }
	diff("output", o.stdout, later.stdout)
	diff("standard error", o.stderr, later.stderr)
	if o.ending() == later.ending() {
		diff("stack trace", o.trace, later.trace)
	}
	return text.String()
}

// A divergence is the first point in a pipeline where behaviour changed, or
// where a pass did something other than it told the runner.
type divergence struct {
	// suspects are the passes that changed the program since it last behaved well. There
	// are several only after an IR without an evaluator, and none if engine is to blame.
	suspects   []*registry.Pass
	engine     string       // set if it was a backend that ran the program
	change     trace.Change // by the last suspect
	occurrence string       // the name of its step, such as "dce#2", if that is known
	function   string       // if the change to this one alone is known to be to blame

	want, got outcome

	// misreport, if not nil, is the pass's false claim. There are then no outcomes.
	misreport *registry.Misreport
}

func misreported(m *registry.Misreport) *divergence {
	snapshot := func(text string) trace.Snapshot {
		return trace.Snapshot{IR: m.Pass.From, Parts: []trace.Part{{Name: cmp.Or(m.Func, "program"), Text: text}}}
	}
	return &divergence{suspects: []*registry.Pass{m.Pass}, change: trace.Change{Before: snapshot(m.Before), After: snapshot(m.After)}, misreport: m}
}

// pass returns the last suspect, or nil.
func (d *divergence) pass() *registry.Pass {
	if d.suspects == nil {
		return nil
	}
	return d.suspects[len(d.suspects)-1]
}

// headline names the culprit.
func (d *divergence) headline() string {
	var names []string
	for _, pass := range d.suspects {
		if !slices.Contains(names, "pass "+pass.Name) {
			names = append(names, "pass "+pass.Name)
		}
	}
	if d.occurrence != "" {
		names = []string{"pass " + d.occurrence}
	}
	switch {
	case d.misreport != nil:
		return d.misreport.Error()
	case names == nil:
		return d.engine + " doesn't do what the program's last IR says"
	case d.engine != "":
		names = append(names, d.engine)
	case d.function != "":
		return names[0] + " changed what the program does, in " + d.function
	case len(names) == 1:
		return names[0] + " changed what the program does"
	}
	return strings.Join(names, " or ") + " changed what the program does; an evaluator for " + d.suspects[0].To.Name + " would tell more"
}

// Error shows both results, and what the pass did to the IR.
func (d *divergence) Error() string {
	text := d.headline() + "\n"
	if d.misreport == nil {
		text += d.want.contrast(d.got, "before", "after")
	}
	if len(d.suspects) == 1 && d.engine == "" {
		text += "\nWhat the pass did:\n" + cmp.Or(d.change.Diff(), "It changed only source positions.")
	}
	return strings.TrimSuffix(text, "\n")
}

// shortDiff returns the start of a diff, or "" if there is no difference.
func shortDiff(label, laterLabel, before, after string) string {
	const maxLines = 30
	if before == after {
		return ""
	}
	lines := strings.SplitAfterN(udiff.Unified(label, laterLabel, before, after), "\n", maxLines+1)
	if len(lines) > maxLines {
		lines[maxLines] = "...\n"
	}
	return "\n" + strings.Join(lines, "")
}
