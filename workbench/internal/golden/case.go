// Package golden finds and reads golden cases.
package golden

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/util/spell"
	"github.com/hkc/hkc/internal/util/textfile"
)

// A Case is a source, with the settings in its `// golden: KEY VALUE` lines.
type Case struct {
	Path string // with slashes
	Text string

	Changes []string // passes that must change it
	Keeps   []string // passes that must run and leave it alone
	Show    []string // more passes to dump, or "all" or "none"
	Func    string   // limits dumps to functions whose names contain it

	Pipeline       string
	Passes, Assume []string
	With           string // TOML for a pipeline that extends the chosen one

	Args  []string
	Stdin string

	// Scripts hold the check lines. A case that has any needs no expected file.
	Scripts []*Script
}

// Named returns the passes that the case's lines name.
func (c *Case) Named() []string {
	names := slices.Concat(c.Changes, c.Keeps, c.Show)
	for _, s := range c.Scripts {
		if s.Kind != "in" {
			names = append(names, s.Name)
		}
	}
	return names
}

// Find lists the cases in a tree. Names that start with "_" or "." are left
// out, as a place for files that cases import.
func Find(tree fs.FS, isProgram func(file string) bool) ([]string, error) {
	var paths []string
	err := fs.WalkDir(tree, ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		hidden := file != "." && strings.ContainsAny(entry.Name()[:1], "_.")
		if hidden && entry.IsDir() {
			return fs.SkipDir
		}
		if !hidden && !entry.IsDir() && isProgram(file) {
			paths = append(paths, file)
		}
		return nil
	})
	return paths, err
}

// commentMarks may start a setting, so that a case can be in any language.
var commentMarks = []string{"//", ";", "#", "--"}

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
		if comment, setting, ok := strings.Cut(strings.TrimSpace(line), " golden:"); ok && slices.Contains(commentMarks, comment) {
			key, value, _ := strings.Cut(strings.TrimSpace(setting), " ")
			if err := c.set(key, strings.TrimSpace(value), i+1); err != nil {
				return nil, fmt.Errorf("%s:%d: %w", file, i+1, err)
			}
		}
	}
	for _, s := range c.Scripts {
		if s.checks == nil {
			return nil, fmt.Errorf("%s:%d: no check follows `%s`", file, s.Line, s.Subject)
		}
	}
	return c, nil
}

func (c *Case) set(key, value string, line int) error {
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
		c.Pipeline = value
	case "passes":
		c.Passes = append(c.Passes, names...)
	case "assume":
		c.Assume = append(c.Assume, names...)
	case "with":
		c.With += value + "\n"
	case "args":
		c.Args = append(c.Args, strings.Fields(value)...)
	case "stdin":
		c.Stdin += value + "\n"
	case "before", "after", "in":
		return c.subject(key, value, line)
	case "check", "check-next", "check-not":
		return c.check(key, value, line)
	default:
		keys := []string{
			"changes", "keeps", "show", "func", "pipeline", "passes", "assume", "with", "args", "stdin",
			"before", "after", "in", "check", "check-next", "check-not",
		}
		if hint := spell.Hint(key, keys); hint != "" {
			return fmt.Errorf("unknown setting %q; %s", key, hint)
		}
		return fmt.Errorf("unknown setting %q; the settings are %s", key, strings.Join(keys, ", "))
	}
	return nil
}
