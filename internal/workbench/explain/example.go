package explain

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/workbench/golden"
	"github.com/hkc/hkc/internal/workbench/trace"
	"github.com/hkc/hkc/registry"
)

// Example returns a program before and after a pass, or "" if it knows none
// that the pass changes. It tries the pass's own example, then the golden cases
// that name the pass, then all others, smallest first.
func Example(ctx context.Context, compiler driver.Compiler, pass *registry.Pass, cases fs.FS) (string, error) {
	candidates, err := readCases(cases)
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
		candidates = slices.Insert(candidates, 0, &golden.Case{Path: "example.hako", Text: pass.Example})
	}
	for _, c := range candidates {
		job, err := c.Job(compiler, "")
		if err != nil {
			continue // a user's configuration may have redefined what it needs
		}
		if text := beforeAndAfter(ctx, compiler, job, pass, c.Func); text != "" {
			return text, nil
		}
	}
	return "", ctx.Err()
}

func readCases(tree fs.FS) ([]*golden.Case, error) {
	paths, err := golden.Find(tree)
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

// beforeAndAfter runs a job until the pass changes it. A pass that the job
// lacks runs at the first place that its contract allows.
func beforeAndAfter(ctx context.Context, compiler driver.Compiler, job driver.Job, pass *registry.Pass, function string) string {
	if !slices.Contains(job.Plan.Passes(), pass) {
		var err error
		if job.Plan, err = compiler.PlanRecipe(job.Name, insert(compiler, job, pass), nil); err != nil {
			return ""
		}
	}
	found := errors.New("found")
	var shown trace.Change
	_, err := job.Compile(ctx, trace.Changes(func(e *registry.Event, change trace.Change) error {
		if shown = change.Only(function).Trimmed(); e.Pass == pass && !shown.Empty() {
			return found
		}
		return nil
	}))
	if !errors.Is(err, found) {
		return ""
	}
	return "Before:\n" + indent(shown.Before.String()) + "\nAfter:\n" + indent(shown.After.String())
}

// insert returns the job's passes up to the first place where the pass may run,
// and then the pass.
func insert(compiler driver.Compiler, job driver.Job, pass *registry.Pass) driver.Recipe {
	var recipe driver.Recipe
	last := registry.Step{Pass: pass}
	for _, next := range job.Plan.Passes() {
		if _, err := compiler.PlanRecipe(job.Name, append(recipe, last), nil); err == nil {
			break
		}
		recipe = append(recipe, registry.Step{Pass: next})
	}
	return append(recipe, last)
}

func indent(text string) string {
	var indented strings.Builder
	for line := range strings.Lines(text) {
		if line != "\n" {
			indented.WriteString("  ")
		}
		indented.WriteString(line)
	}
	return indented.String()
}
