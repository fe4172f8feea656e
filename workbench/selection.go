package workbench

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/hkc/hkc/internal/util/sourcefiles"
	"github.com/hkc/hkc/internal/util/textfile"
)

// stdinName is what messages call the file "-".
const stdinName = "<stdin>"

// A selection is the flags that choose passes, which every command that
// compiles has.
type selection struct {
	*Session
	pipeline string
	passes   []string
	assume   []string
}

func (s *Session) selection(command *cobra.Command) *selection {
	c, flags := &selection{Session: s}, command.Flags()
	flags.StringVar(&c.pipeline, "pipeline", "", "compile with the pipeline `NAME` instead of the default")
	flags.Var((*listFlag)(&c.passes), "passes", "compile with just this `LIST` of passes and @groups")
	flags.Var((*listFlag)(&c.assume), "assume", "put this `LIST` of invariants in force for IR text")
	complete(command, "pipeline", s.completePipelines)
	complete(command, "passes", s.completePassesAndGroups)
	command.ValidArgsFunction = s.completeSources
	return c
}

// A planner is [Driver.Job], or a function that completes the choice first.
type planner func(*Driver, string, Choice) (Job, error)

// planToEnd plans all the passes that may continue the pipeline.
func (c *selection) planToEnd(file string) (Job, error) {
	return c.plan(file, Choice{Continue: true}, (*Driver).Job)
}

// plan adds the flags to a choice, and plans it. It reads no source.
func (c *selection) plan(file string, choice Choice, plan planner) (Job, error) {
	d, err := c.Driver()
	switch {
	case err != nil:
		return Job{}, err
	case c.pipeline != "" && c.passes != nil:
		return Job{}, Usagef("give --pipeline or --passes, not both")
	case c.assume != nil && d.TextIR(file) == nil:
		return Job{}, Usagef("--assume is for IR text, and %s is source", file)
	}
	choice.Pipeline, choice.Passes, choice.Assume = c.pipeline, c.passes, c.assume
	job, err := plan(d, file, choice)
	job.Getenv = os.Getenv
	return job, asUsage(err)
}

// read fills in the text of a job.
func (s *Session) read(job *Job) (err error) {
	if job.Name == "-" {
		job.Name = stdinName
		job.Text, err = textfile.ReadAll(stdinName, s.Stdin)
	} else {
		job.Text, err = textfile.Read(job.Name)
	}
	s.tuneForCompiling(len(job.Text))
	return err
}

// ErrNoSources is within the error of [Session.Sources] for a folder without any.
var ErrNoSources = errors.New("no source file")

// Sources replaces each folder among some paths by the source files in and below it,
// apart from those in hidden folders. A folder without any is an error.
func (s *Session) Sources(paths []string) (files []string, err error) {
	for _, path := range paths {
		if info, err := os.Stat(path); path == "-" || err != nil || !info.IsDir() {
			files = append(files, path) // reading it will tell of any fault
			continue
		}
		found, err := sourcefiles.Below(path, s.compiler.Extension)
		if err != nil {
			return nil, err
		} else if len(found) == 0 {
			return nil, Usagef("%s holds %w, which is one that ends in %s", path, ErrNoSources, s.compiler.Extension)
		}
		files = append(files, found...)
	}
	return files, nil
}
