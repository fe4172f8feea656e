package workbench

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/recipe"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/registry"
)

// investigate adds to a pass's failure the way to repeat it and to shrink it.
// Other errors come back as they are. Exact says that all the passes ran in one go, each
// followed by the checker.
func (c *selection) investigate(job Job, err error, exact bool) error {
	if _, ok := errors.AsType[*divergence](err); ok {
		return advised{err, c.howToReduce(job)}
	}
	fault, ok := errors.AsType[*Fault](err)
	if !ok {
		return err
	}
	// With the checker off, the pass that failed may be the victim of another. And
	// passes that ran on a single function were not counted from the start.
	if job.Runner = (registry.Runner{}); !exact {
		if _, again := job.Compile(c.ctx); again != nil {
			return c.investigate(job, again, true)
		}
	}
	if fault.Pass == nil {
		return err
	}
	repeat, err := c.saveReproducer(job, fault)
	if err != nil {
		repeat = "The IR that went into the pass could not be saved: " + err.Error() + "\n"
	}
	return advised{fault, repeat + c.howToReduce(job)}
}

// saveReproducer saves the input of the faulty pass, and says how to use it.
// Passes rewrite in place, so it compiles once more to get that input.
func (c *selection) saveReproducer(job Job, fault *Fault) (string, error) {
	var text string
	var assume []string
	arrived := errors.New("arrived")
	_, err := job.Compile(c.ctx, func(e *registry.Event) error {
		if e.Index < fault.Index-1 {
			return nil
		}
		text, assume = irdefs.Text(e.Program), unstated(fault, e.InForce)
		return arrived
	})
	if !errors.Is(err, arrived) {
		return "", errors.New("a second compilation went another way")
	}

	dir, err := os.MkdirTemp("", c.compiler.Name+"-fault-")
	if err != nil {
		return "", err
	}
	input := filepath.Join(dir, "before-"+fault.Pass.Name+"."+fault.Pass.From.Name)
	if err := os.WriteFile(input, []byte(text), 0o666); err != nil {
		return "", err
	}
	flags, err := c.recipeFlags(job.Driver, recipe.Steps{{Pass: fault.Pass, Options: fault.Options}}, assume)
	if err != nil {
		return "", err
	}
	command := c.shellCommand(slices.Concat([]string{"check"}, flags, []string{input}))
	return "To repeat this on the IR that went into the pass:\n  " + command + "\n", nil
}

// unstated names the broken invariants that the pass should have preserved, and
// that its own contract would not put in force.
func unstated(fault *Fault, inForce []*irdefs.Invariant) []string {
	var names []string
	for _, v := range fault.Violations {
		stated := slices.Contains(fault.Pass.Requires, v.Invariant) || slices.Contains(fault.Pass.Establishes, v.Invariant)
		if !stated && slices.Contains(inForce, v.Invariant) && !slices.Contains(names, v.Invariant.Name) {
			names = append(names, v.Invariant.Name)
		}
	}
	return names
}

// recipeFlags returns the flags that select a recipe. One that is long, or has
// options, is saved in a temporary file.
func (s *Session) recipeFlags(d *Driver, steps recipe.Steps, assume []string) ([]string, error) {
	flags := []string{"--passes", strings.Join(steps.Names(), ",")}
	if builtin := d.Builtin().Registry.Passes(); len(steps) > 6 || steps.NeedsConfig(builtin) {
		text, err := steps.TOML(builtin)
		if err != nil {
			return nil, err
		}
		file, err := os.CreateTemp("", s.compiler.Name+"-fault-*.toml")
		if err != nil {
			return nil, err
		}
		_, err = file.WriteString(text)
		if err := errors.Join(err, file.Close()); err != nil {
			return nil, err
		}
		flags = []string{"--config", file.Name()}
	}
	if len(assume) > 0 {
		flags = append(flags, "--assume", strings.Join(assume, ","))
	}
	return flags, nil
}

func (c *selection) howToReduce(job Job) string {
	words := []string{"reduce"}
	for _, flag := range [][2]string{
		{"--config", c.configFile}, {"--pipeline", c.pipeline},
		{"--passes", strings.Join(c.passes, ",")}, {"--assume", strings.Join(c.assume, ",")},
	} {
		if flag[1] != "" {
			words = append(words, flag[:]...)
		}
	}
	file := job.Name
	if file == stdinName {
		file = "-"
	}
	words = append(words, file)
	if len(c.programArgs) > 0 {
		words = slices.Concat(words, []string{"--"}, c.programArgs)
	}
	return fmt.Sprintf("To shrink the program:\n  %s\n", c.shellCommand(words))
}

// shellCommand returns a command of this binary, quoted for a POSIX shell.
func (s *Session) shellCommand(args []string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./,:@+"
	words := append([]string{s.binary}, args...)
	for i, word := range words {
		if word == "" || strings.Trim(word, plain) != "" {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}
