// Package golden tests passes against files of expected results.
//
// A case is one source, in Hakorune or IR text. Beside NAME.hako, NAME.golden
// holds the functions that each pass changes, before and after, then the remarks,
// the output and the exit code. Whatever that file says, a case fails if a pass
// breaks an invariant, changes what the program does, misreports whether it
// changed anything, or leaves text that doesn't parse back.
package golden

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/util/spell"
	"github.com/hkc/hkc/internal/util/textfile"
	"github.com/hkc/hkc/registry"
)

// A Case is a source, with the settings in its `// golden: KEY VALUE` lines.
type Case struct {
	Path string // with slashes
	Text string

	Changes []string // passes that must change it
	Keeps   []string // passes that must run and leave it alone
	Show    []string // more passes to dump, or "all" or "none"
	Func    string   // limits dumps to functions whose names contain it

	Choice driver.Choice
	With   string // TOML for a pipeline that extends the chosen one

	Args  []string
	Stdin string
}

// Find lists the cases in a tree. Names that start with "_" or "." are left
// out, as a place for files that cases import.
func Find(tree fs.FS) ([]string, error) {
	var paths []string
	err := fs.WalkDir(tree, ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		hidden := file != "." && strings.ContainsAny(entry.Name()[:1], "_.")
		if hidden && entry.IsDir() {
			return fs.SkipDir
		}
		if !hidden && !entry.IsDir() && (path.Ext(file) == ".hako" || driver.TextIR(file) != nil) {
			paths = append(paths, file)
		}
		return nil
	})
	return paths, err
}

// Read reads a case.
func Read(tree fs.FS, file string) (*Case, error) {
	data, err := fs.ReadFile(tree, file)
	if err != nil {
		return nil, err
	}
	c := &Case{Path: file}
	if c.Text, err = textfile.Clean(file, string(data)); err != nil {
		return nil, err
	}
	for i, line := range strings.Split(c.Text, "\n") {
		if setting, ok := strings.CutPrefix(strings.TrimSpace(line), "// golden:"); ok {
			key, value, _ := strings.Cut(strings.TrimSpace(setting), " ")
			if err := c.set(key, strings.TrimSpace(value)); err != nil {
				return nil, fmt.Errorf("%s:%d: %w", file, i+1, err)
			}
		}
	}
	return c, nil
}

func (c *Case) set(key, value string) error {
	names := strings.Fields(strings.ReplaceAll(value, ",", " "))
	switch key {
	case "changes":
		c.Changes = append(c.Changes, names...)
	case "keeps":
		c.Keeps = append(c.Keeps, names...)
	case "show":
		c.Show = append(c.Show, names...)
	case "func":
		c.Func = value
	case "pipeline":
		c.Choice.Pipeline = value
	case "passes":
		c.Choice.Passes = append(c.Choice.Passes, names...)
	case "assume":
		c.Choice.Assume = append(c.Choice.Assume, names...)
	case "with":
		c.With += value + "\n"
	case "args":
		c.Args = append(c.Args, strings.Fields(value)...)
	case "stdin":
		c.Stdin += value + "\n"
	default:
		keys := []string{"changes", "keeps", "show", "func", "pipeline", "passes", "assume", "with", "args", "stdin"}
		if hint := spell.Hint(key, keys); hint != "" {
			return fmt.Errorf("unknown setting %q; %s", key, hint)
		}
		return fmt.Errorf("unknown setting %q; the settings are %s", key, strings.Join(keys, ", "))
	}
	return nil
}

// Job returns the job that compiles the case. Dir is the root of its tree.
func (c *Case) Job(compiler driver.Compiler, dir string) (job driver.Job, err error) {
	job = driver.Job{Name: path.Base(c.Path), Text: c.Text, Runner: registry.Runner{Remarks: true}}
	job.Loader.Dir = filepath.Join(dir, filepath.FromSlash(path.Dir(c.Path)))
	choice := c.Choice
	if c.With != "" {
		base := fmt.Sprintf("extends = %q", cmp.Or(choice.Pipeline, compiler.Config.Default()))
		if choice.Passes != nil {
			base = `passes = ["` + strings.Join(choice.Passes, `", "`) + `"]`
		}
		if compiler, err = compiler.With(job.Name, "[pipeline.case]\n"+base+"\n"+c.With); err != nil {
			return job, err
		}
		choice.Pipeline, choice.Passes = "case", nil
	}
	// A case goes on below mir only if it names a pass that does.
	choice.Continue = compiler.AnyLow(slices.Concat(c.Changes, c.Keeps, c.Show))
	job.Plan, err = compiler.Plan(job.Name, choice)
	return job, err
}
