package workbench

import (
	"fmt"
	"slices"
	"text/tabwriter"

	"github.com/hashicorp/go-multierror"
	"github.com/spf13/cobra"

	"github.com/hkc/hkc/internal/driver"
)

func (s *session) pipelinesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "pipelines [NAME]",
		Short: "List and check the pipelines, or print the passes of one",
		Example: `  hkc pipelines canonical
  hkc pipelines --config my.toml    check every pipeline in a file`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: s.completePipelines,
		RunE: func(_ *cobra.Command, args []string) error {
			compiler, err := s.compiler()
			if err != nil {
				return err
			}
			if len(args) == 0 {
				return s.listPipelines(compiler)
			}
			plan, err := compiler.PlanAlone(args[0])
			if err != nil {
				return asUsage(err)
			}
			for _, pass := range slices.Concat(plan.Prelude(), plan.Passes()) {
				fmt.Fprintln(s.out, pass.Name)
			}
			return nil
		},
	}
}

func (s *session) listPipelines(compiler driver.Compiler) error {
	table := tabwriter.NewWriter(s.out, 0, 0, 2, ' ', 0)
	_, err := compiler.PlanAlone("") // the default may name nothing
	faults := multierror.Append(nil, err)
	for _, name := range compiler.Config.Pipelines() {
		label := name
		if name == compiler.Config.Default() {
			label += " (default)"
		}
		fmt.Fprintf(table, "%s\t%s\n", label, compiler.Config.Doc(name))
		_, err := compiler.PlanAlone(name)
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
