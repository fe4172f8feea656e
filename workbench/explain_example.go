package workbench

import (
	"context"
	"errors"
	"io/fs"
	"slices"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench/internal/explain"
	"github.com/hkc/hkc/workbench/internal/golden"
	"github.com/hkc/hkc/workbench/internal/trace"
)

// example returns a program before and after a pass, or "" if it knows none
// that the pass changes. It tries the pass's own example, then the golden cases
// that name the pass, then all others, smallest first.
func (d *Driver) example(ctx context.Context, pass *registry.Pass) (string, error) {
	candidates, err := d.readCases(d.compiler.Cases)
	if err != nil {
		return "", err
	}
	rank := func(c *golden.Case) int {
		if slices.Contains(c.Changes, pass.Name) {
			return len(c.Text)
		}
		return len(c.Text) + 1<<30
	}
	slices.SortStableFunc(candidates, func(a, b *golden.Case) int { return rank(a) - rank(b) })
	if pass.Example != "" {
		candidates = slices.Insert(candidates, 0, &golden.Case{Path: "example" + d.compiler.Extension, Text: pass.Example})
	}
	for _, c := range candidates {
		c.Show = append(c.Show, pass.Name) // so that the case goes as far as the pass
		job, err := d.caseJob(c, "")
		if err != nil {
			continue // a user's configuration may have redefined what it needs
		}
		if text := beforeAndAfter(ctx, job, pass, c.Func); text != "" {
			return text, nil
		}
	}
	return "", ctx.Err()
}

func (d *Driver) readCases(tree fs.FS) ([]*golden.Case, error) {
	if tree == nil {
		return nil, nil
	}
	paths, err := golden.Find(tree, d.isProgram)
	if err != nil {
		return nil, err
	}
	cases := make([]*golden.Case, len(paths))
	for i, path := range paths {
		if cases[i], err = golden.Read(tree, path); err != nil {
			return nil, err
		}
	}
	return cases, nil
}

// beforeAndAfter runs a job until the pass changes it. A pass that the job lacks
// is tried at each place that its contract allows, since what it rewrites may
// appear only late in the pipeline.
func beforeAndAfter(ctx context.Context, job Job, pass *registry.Pass, function string) string {
	found := errors.New("found")
	var shown trace.Change
	watch := func() registry.Observer {
		return trace.Changes(func(e *registry.Event, change trace.Change) error {
			if shown = change.Only(function).Trimmed(); e.Pass == pass && !shown.Empty() {
				return found
			}
			return nil
		})
	}
	observer := watch()
	if !job.Plan.Runs(pass) {
		observer = func(e *registry.Event) error {
			if !mayRun(pass, e) {
				return nil
			}
			alone := &registry.Plan{Steps: []registry.Step{{Pass: pass}}, From: pass.From, To: pass.To, Assumes: e.InForce}
			_, err := registry.Runner{Observers: []registry.Observer{watch()}}.Run(ctx, alone, e.Program)
			if err == nil && pass.From != pass.To {
				return errors.New("the pass has used the program up")
			}
			return err
		}
	}
	if _, err := job.Compile(ctx, observer); !errors.Is(err, found) {
		return ""
	}
	return "Before:\n" + explain.Indent(shown.Before.String()) + "\nAfter:\n" + explain.Indent(shown.After.String())
}

// mayRun reports whether a pass's contract lets it take the program of an event.
func mayRun(pass *registry.Pass, e *registry.Event) bool {
	return e.Program.IR() == pass.From && !slices.ContainsFunc(pass.Requires, func(inv *irdefs.Invariant) bool {
		return !slices.Contains(e.InForce, inv) && !slices.Contains(pass.From.Always, inv)
	})
}
