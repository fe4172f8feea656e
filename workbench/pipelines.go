package workbench

import (
	"fmt"
	"slices"
	"text/tabwriter"

	"github.com/hashicorp/go-multierror"
	"github.com/spf13/cobra"
)

func (s *Session) pipelinesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "pipelines [NAME]",
		Short: "List and check the pipelines, or print the passes of one",
		Example: `  $NAME pipelines NAME                the passes of one, in order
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
			for _, pass := range slices.Concat(plan.Prelude(), plan.Passes()) {
				fmt.Fprintln(s.Stdout, pass.Name)
			}
			return nil
		},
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
