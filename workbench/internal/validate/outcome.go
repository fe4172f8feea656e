package validate

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench/internal/trace"
)

// An Outcome is all that can be seen of one run. Every pass and engine must keep
// all of it but Steps.
type Outcome struct {
	Stdout, Stderr string
	Missed         string // the first recorded request of the host that the run did not make
	Code           int

	// The uncaught error, if there was one.
	Message, Position string
	Trace             string // the calls that it left, one a line
	Report            string // all three, as a user sees them

	Steps int64
}

func (o Outcome) overflowed() bool { return o.Message == rt.StackOverflow().Message }

// OutOfSteps reports whether the run was cut short by its step limit.
func (o Outcome) OutOfSteps() bool { return o.Message == rt.StepLimitMessage }

// agrees reports whether two runs behaved alike. A pass may change the depth at
// which the stack runs out, and so how far the program gets before it does.
func (o Outcome) agrees(other Outcome) bool {
	if o.overflowed() && other.overflowed() {
		return strings.HasPrefix(o.Stdout, other.Stdout) || strings.HasPrefix(other.Stdout, o.Stdout)
	}
	o.Report, o.Steps = other.Report, other.Steps
	return o == other
}

// ending says how the run ended.
func (o Outcome) ending() string {
	switch {
	case o.OutOfSteps():
		return "no end within the step limit"
	case o.Position != "":
		return fmt.Sprintf("error at %s: %s", o.Position, o.Message)
	case o.Message != "":
		return "error: " + o.Message
	}
	return fmt.Sprintf("exit code %d", o.Code)
}

// A Divergence is the first point in a pipeline where behaviour changed, or
// where a pass did something other than it told the runner.
type Divergence struct {
	// Pass is nil if every pass kept the behaviour, and Engine did not.
	Pass   *registry.Pass
	Engine string
	Change trace.Change

	Want, Got Outcome

	// Misreport, if not nil, is the pass's false claim. There are then no outcomes.
	Misreport *registry.Misreport
}

func misreported(m *registry.Misreport) *Divergence {
	snapshot := func(text string) trace.Snapshot {
		return trace.Snapshot{IR: m.Pass.From, Parts: []trace.Part{{Name: cmp.Or(m.Func, "program"), Text: text}}}
	}
	return &Divergence{Pass: m.Pass, Change: trace.Change{Before: snapshot(m.Before), After: snapshot(m.After)}, Misreport: m}
}

// Headline names the culprit.
func (d *Divergence) Headline() string {
	if d.Misreport != nil {
		return d.Misreport.Error()
	} else if d.Pass == nil {
		return d.Engine + " doesn't do what the program's last IR says"
	}
	return "pass " + d.Pass.Name + " changed what the program does"
}

// Error shows both results, and what the pass did to the IR.
func (d *Divergence) Error() string {
	var text strings.Builder
	text.WriteString(d.Headline() + "\n")
	if d.Misreport == nil {
		fmt.Fprintf(&text, "  before: %s\n  after:  %s\n", d.Want.ending(), d.Got.ending())
	}
	if d.Got.Missed != "" {
		fmt.Fprintf(&text, "  It no longer asks the host for [%.200s].\n", d.Got.Missed)
	}
	text.WriteString(shortDiff("output", d.Want.Stdout, d.Got.Stdout))
	text.WriteString(shortDiff("standard error", d.Want.Stderr, d.Got.Stderr))
	if d.Want.ending() == d.Got.ending() {
		text.WriteString(shortDiff("stack trace", d.Want.Trace, d.Got.Trace))
	}
	if d.Pass != nil {
		text.WriteString("\nWhat the pass did:\n" + cmp.Or(d.Change.Diff(), "It changed only source positions."))
	}
	return strings.TrimSuffix(text.String(), "\n")
}

// shortDiff returns the start of a diff, or "" if there is no difference.
func shortDiff(label, before, after string) string {
	const maxLines = 30
	if before == after {
		return ""
	}
	lines := strings.SplitAfterN(udiff.Unified(label+" before", label+" after", before, after), "\n", maxLines+1)
	if len(lines) > maxLines {
		lines[maxLines] = "...\n"
	}
	return "\n" + strings.Join(lines, "")
}
