package workbench

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
)

func (s *Session) goldenCommand() *cobra.Command {
	var update bool
	command := &cobra.Command{
		Use:   "golden [--update] DIR|FILE...",
		Short: "Compare golden cases with their expected files",
		Long: `Compare golden cases with their expected files.

A case is a source or IR text, with NAME.golden beside it. Lines such as
"// golden: changes PASS" and "// golden: keeps PASS" say what it is a test of.
A case with lines such as "// golden: check TEXT" needs no expected file.`,
		Example: "  $NAME golden --config my.toml --update testdata",
		Args:    cobra.MinimumNArgs(1),
		RunE:    func(_ *cobra.Command, paths []string) error { return s.runGolden(paths, update) },
	}
	command.Flags().BoolVar(&update, "update", false, "rewrite the expected files that differ")
	return command
}

func (s *Session) runGolden(paths []string, update bool) error {
	d, err := s.Driver()
	if err != nil {
		return err
	}
	s.TuneForRunning()
	var passed, updated, failed int
	for _, path := range paths {
		dir, cases, err := d.findCases(path)
		if err != nil {
			return asUsage(err)
		}
		for _, file := range cases {
			verdict := Suite{Driver: d, Dir: dir, Update: update}.Run(s.ctx, file)
			switch {
			case verdict.Err != nil:
				failed++
				fmt.Fprintf(s.Stdout, "FAIL %s\n%s\n\n", filepath.Join(dir, file), strings.TrimRight(verdict.Err.Error(), "\n"))
			case verdict.Updated != "":
				updated++
				fmt.Fprintf(s.Stdout, "updated %s\n", verdict.Updated)
			default:
				passed++
			}
		}
	}
	fmt.Fprintf(s.Stdout, "%d passed, %d updated, %d failed\n", passed, updated, failed)
	if failed > 0 {
		s.status = exitError
	}
	return nil
}

func (d *Driver) findCases(path string) (dir string, cases []string, err error) {
	if info, err := os.Stat(path); err != nil {
		return "", nil, err
	} else if !info.IsDir() {
		return filepath.Dir(path), []string{filepath.Base(path)}, nil
	}
	if cases, err = (Suite{Driver: d, Dir: path}).Cases(); err == nil && cases == nil {
		err = fmt.Errorf("%s holds no case: no %s file and no IR text", path, d.compiler.Extension)
	}
	return path, cases, err
}
