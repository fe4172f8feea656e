package workbench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/hkc/hkc/internal/util/atomicfile"
	"github.com/hkc/hkc/internal/util/textfile"
	"github.com/hkc/hkc/workbench/internal/golden"
)

// A Suite is the golden cases in a folder. They may run at once.
//
// A case is one file of source or IR text. Beside it, NAME.golden holds the functions
// that each pass changes, before and after, then the remarks, the output and the exit
// code. Whatever that file says, a case fails if a pass breaks an invariant, changes
// what the program does, misreports whether it changed anything, or leaves text that
// doesn't parse back. A case with check lines needs no such file.
type Suite struct {
	Driver *Driver
	Dir    string

	// Update rewrites expected files that differ, unless the case fails for
	// another reason.
	Update bool
}

// A Verdict is the result of one case.
type Verdict struct {
	Err       error    // nil if the case passed
	Updated   string   // the expected file, if it was written
	ChangedBy []string // the names of passes, sorted
}

// Cases lists the cases, relative to the folder and with slashes. Names that start
// with "_" or "." are left out, as a place for files that cases import.
func (s Suite) Cases() ([]string, error) { return golden.Find(os.DirFS(s.Dir), s.Driver.isProgram) }

func (d *Driver) isProgram(file string) bool {
	return filepath.Ext(file) == d.compiler.Extension || d.TextIR(file) != nil
}

// Run runs a case.
func (s Suite) Run(ctx context.Context, file string) Verdict {
	c, err := golden.Read(os.DirFS(s.Dir), file)
	if err != nil {
		return Verdict{Err: err}
	}
	t := transcribe(ctx, c, s.Driver, s.Dir)
	v := Verdict{Err: errors.Join(t.problems...), ChangedBy: t.changedBy()}
	if v.Err == nil {
		v.Updated, v.Err = s.compare(filepath.Join(s.Dir, filepath.FromSlash(file)), t.text.String(), c.Scripts != nil)
	}
	return v
}

// caseJob returns the job that compiles a case. Dir is the root of its tree.
func (d *Driver) caseJob(c *golden.Case, dir string) (job Job, err error) {
	name, choice := path.Base(c.Path), Choice{Pipeline: c.Pipeline, Passes: c.Passes, Assume: c.Assume}
	if c.With != "" {
		base := fmt.Sprintf("extends = %q", cmp.Or(choice.Pipeline, d.Config.Default()))
		if choice.Passes != nil {
			base = `passes = ["` + strings.Join(choice.Passes, `", "`) + `"]`
		}
		if d, err = d.With(name, "[pipeline.case]\n"+base+"\n"+c.With); err != nil {
			return job, err
		}
		choice.Pipeline, choice.Passes = "case", nil
	}
	// A case goes on into the postlude only if it names a pass that does.
	choice.Continue = d.needsPostlude(c.Named())
	job, err = d.Job(name, choice)
	job.Text, job.Dir, job.Runner.Remarks = c.Text, filepath.Join(dir, filepath.FromSlash(path.Dir(c.Path))), true
	return job, err
}

func (s Suite) compare(source, got string, optional bool) (updated string, err error) {
	stem := strings.TrimSuffix(source, filepath.Ext(source))
	if twin := stem + s.Driver.compiler.Extension; twin != source {
		if _, err := os.Stat(twin); err == nil {
			return "", fmt.Errorf("%s has the same expected file; rename one of them", twin)
		}
	}
	path := stem + ".golden"
	got = strings.ToValidUTF8(strings.ReplaceAll(got, "\x00", `\0`), "\uFFFD") // so that it stays a text file
	want, err := textfile.Read(path)
	switch {
	case err == nil && strings.TrimSuffix(want, "\n") == strings.TrimSuffix(got, "\n"):
		return "", nil
	case optional && errors.Is(err, fs.ErrNotExist):
		return "", nil
	case s.Update:
		return path, atomicfile.Write(path, []byte(got))
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("%s doesn't exist yet; an update would write this:\n%s", path, got)
	case err != nil:
		return "", err
	}
	return "", errors.New(udiff.Unified(path, "now", want, got))
}
