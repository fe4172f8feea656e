package workbench

import (
	"cmp"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/hkc/hkc/internal/diag"
	"github.com/hkc/hkc/internal/util/textfile"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/registry"
)

type checkCommand struct {
	*Session
	flags            *Flags
	syntaxOnly, json bool
}

func (s *Session) checkCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "check [flags] PATH...",
		Short: "Compile programs and report every error and warning; run nothing",
		Example: `  $NAME check src                 every source file in a folder
  $NAME check --json prog$EXT    for an editor or CI`,
		Args: cobra.MinimumNArgs(1),
	}
	c := &checkCommand{Session: s, flags: s.Flags(command)}
	command.RunE = func(_ *cobra.Command, files []string) error { return c.run(files) }
	command.Flags().BoolVar(&c.syntaxOnly, "syntax-only", false, "only parse; follow no import and run no pass")
	command.Flags().BoolVar(&c.json, "json", false, "print the diagnostics as a JSON array on standard output")
	return command
}

func (c *checkCommand) run(paths []string) error {
	files, err := c.Sources(paths)
	if err != nil {
		return err
	}
	var all source.Diagnostics
	var failure error
	seen := map[string]bool{} // a shared import would be reported once for each file
	for _, file := range files {
		var found source.Diagnostics
		found, failure = c.check(file)
		for _, d := range found {
			if !seen[d.String()] {
				all = append(all, d)
			}
		}
		for _, d := range found {
			seen[d.String()] = true
		}
		if failure != nil {
			break
		}
	}
	if all.Err() != nil {
		c.status = exitError
	}
	if c.json && failure == nil {
		return diag.WriteJSON(c.Stdout, all)
	}
	return cmp.Or(failure, diag.Write(c.Stderr, all, colour(c.Stderr)))
}

// check returns the diagnostics of a file. Its error is for a failure that is
// not about the file, such as a wrong configuration or a fault in a pass.
func (c *checkCommand) check(file string) (source.Diagnostics, error) {
	job, err := c.flags.selection.plan(file, Choice{}, func(d *Driver, file string, choice Choice) (Job, error) {
		choice.Continue = d.needsPostlude(slices.Concat(c.flags.dumpAfter, c.flags.remarks))
		choice.Continue = choice.Continue || d.addsToPostlude(file, choice)
		return d.Job(file, choice)
	})
	if err != nil {
		return nil, err
	}
	job.Warn, job.SyntaxOnly = true, c.syntaxOnly
	var unit *Unit
	if !c.syntaxOnly {
		unit, err = c.flags.Compile(job)
	} else if err = c.read(&job); err == nil {
		unit, err = job.Load()
	}
	if diagnostics, ok := errors.AsType[source.Diagnostics](err); ok {
		return diagnostics, nil
	} else if _, ok := errors.AsType[*textfile.Error](err); ok {
		return source.Diagnostics{{Message: err.Error()}}, nil
	} else if err != nil {
		return nil, err
	}
	return unit.Warnings, nil
}

// addsToPostlude reports whether a pass of the user's would run in the postlude, where it
// may have something to report.
func (d *Driver) addsToPostlude(file string, choice Choice) bool {
	choice.Continue = true
	return slices.ContainsFunc(d.compiler.Extra, func(pass *registry.Pass) bool {
		if !d.inPostlude(pass.To) {
			return false
		}
		plan, err := d.Plan(file, choice)
		return err == nil && plan.Runs(pass)
	})
}
