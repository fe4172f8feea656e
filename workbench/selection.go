package workbench

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/util/textfile"
	"github.com/hkc/hkc/irdefs"
)

// stdinName is what messages call the file "-".
const stdinName = "<stdin>"

// A selection is the flags that choose passes, which every command that
// compiles has.
type selection struct {
	*session
	pipeline string
	passes   []string
	assume   []string
}

func (s *session) selection(command *cobra.Command) *selection {
	c, flags := &selection{session: s}, command.Flags()
	flags.StringVar(&c.pipeline, "pipeline", "", "compile with the pipeline `NAME` instead of the default")
	flags.StringSliceVar(&c.passes, "passes", nil, "compile with just this `LIST` of passes and @groups")
	flags.StringSliceVar(&c.assume, "assume", nil, "put this `LIST` of invariants in force for IR text")
	complete(command, "pipeline", s.completePipelines)
	complete(command, "passes", s.completePassesAndGroups)
	command.ValidArgsFunction = completeSources
	return c
}

// A planner is [driver.Compiler.Job], or a function that completes the choice first.
type planner func(driver.Compiler, string, driver.Choice) (driver.Job, error)

// plan checks the passes chosen for a file, which must end in the IR to, unless
// that is nil. It reads no source.
func (c *selection) plan(file string, to *irdefs.IR) (driver.Compiler, driver.Job, error) {
	return c.planWith(file, driver.Choice{To: to}, driver.Compiler.Job)
}

// planToEnd is plan for all the passes that may continue the pipeline.
func (c *selection) planToEnd(file string) (driver.Compiler, driver.Job, error) {
	return c.planWith(file, driver.Choice{Continue: true}, driver.Compiler.Job)
}

// planWith adds the flags to a choice, and plans it.
func (c *selection) planWith(file string, choice driver.Choice, plan planner) (driver.Compiler, driver.Job, error) {
	var job driver.Job
	compiler, err := c.compiler()
	switch {
	case err != nil:
		return compiler, job, err
	case c.pipeline != "" && c.passes != nil:
		return compiler, job, usagef("give --pipeline or --passes, not both")
	case c.assume != nil && driver.TextIR(file) == nil:
		return compiler, job, usagef("--assume is for IR text, and %s is source", file)
	}
	choice.Pipeline, choice.Passes, choice.Assume = c.pipeline, c.passes, c.assume
	job, err = plan(compiler, file, choice)
	job.Loader.Root = os.Getenv("NYASH_ROOT")
	return compiler, job, asUsage(err)
}

// read fills in the text of a job.
func (s *session) read(job *driver.Job) (err error) {
	if job.Name == "-" {
		job.Name = stdinName
		job.Text, err = textfile.ReadAll(stdinName, s.Stdin)
	} else {
		job.Text, err = textfile.Read(job.Name)
	}
	s.tuneForCompiling(len(job.Text))
	return err
}
