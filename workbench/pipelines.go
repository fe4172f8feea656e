package workbench

import (
	"fmt"
	"slices"
	"text/tabwriter"

	"github.com/hashicorp/go-multierror"
	"github.com/spf13/cobra"

	"github.com/hkc/hkc/registry"
)

func (s *Session) pipelinesCommand() *cobra.Command {
	var numbered bool
	command := &cobra.Command{
		Use:   "pipelines [NAME]",
		Short: "List and check the pipelines, or print the passes of one",
		Example: `  $NAME pipelines NAME                the passes of one, in order
  $NAME pipelines --numbered NAME     the same, as TOML and flags name each
  $NAME pipelines --config my.toml    check every pipeline in a file`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: s.completePipelines,
		RunE: func(_ *cobra.Command, args []string) error {
			d, err := s.Driver()
			if err != nil {
				return err
			}
			if len(args) == 0 {
				return s.listPipelines(d)
			}
			plan, err := d.planAlone(args[0])
			if err != nil {
				return asUsage(err)
			}
			s.listSteps(plan.AllSteps(), numbered, "")
			return nil
		},
	}
	command.Flags().BoolVar(&numbered, "numbered", false, "number the passes that run in several places, and show repeated groups")
	return command
}

func (s *Session) listSteps(steps []registry.Step, numbered bool, indent string) {
	for _, step := range steps {
		switch {
		case step.Pass != nil && numbered:
			fmt.Fprintln(s.Stdout, indent+step.Name())
		case step.Pass != nil:
			fmt.Fprintln(s.Stdout, step.Pass.Name)
		case numbered:
			fmt.Fprintf(s.Stdout, "%s%s, at most %d rounds\n", indent, step.Name(), step.Repeat)
		}
		s.listSteps(step.Steps, numbered, indent+"  ")
	}
}

func (s *Session) listPipelines(d *Driver) error {
	table := tabwriter.NewWriter(s.Stdout, 0, 0, 2, ' ', 0)
	_, err := d.planAlone("") // the default may name nothing
	faults := multierror.Append(nil, err)
	for _, name := range d.Config.Pipelines() {
		label := name
		if name == d.Config.Default() {
			label += " (default)"
		}
		fmt.Fprintf(table, "%s\t%s\n", label, d.Config.Doc(name))
		_, err := d.planAlone(name)
		faults = multierror.Append(faults, err)
	}
	seen := map[string]bool{} // pipelines share groups, and so faults
	faults.Errors = slices.DeleteFunc(faults.Errors, func(err error) bool {
		repeated := seen[err.Error()]
		seen[err.Error()] = true
		return repeated
	})
	if err := table.Flush(); err != nil {
		return err
	}
	return asUsage(faults.ErrorOrNil())
}
