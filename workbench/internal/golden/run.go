package golden

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/util/atomicfile"
	"github.com/hkc/hkc/internal/util/textfile"
)

// A Suite is the cases in a folder. Its cases may run at once.
type Suite struct {
	Compiler driver.Compiler
	Dir      string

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

// Run runs a case that [Find] listed.
func (s Suite) Run(ctx context.Context, file string) Verdict {
	c, err := Read(os.DirFS(s.Dir), file)
	if err != nil {
		return Verdict{Err: err}
	}
	t := c.transcribe(ctx, s.Compiler, s.Dir)
	v := Verdict{Err: errors.Join(t.problems...), ChangedBy: slices.Sorted(maps.Keys(t.changed))}
	if v.Err == nil {
		v.Updated, v.Err = s.compare(filepath.Join(s.Dir, filepath.FromSlash(file)), t.text.String())
	}
	return v
}

func (s Suite) compare(source, got string) (updated string, err error) {
	stem := strings.TrimSuffix(source, filepath.Ext(source))
	if twin := stem + ".hako"; twin != source {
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
	case s.Update:
		return path, atomicfile.Write(path, []byte(got))
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("%s doesn't exist yet; an update would write this:\n%s", path, got)
	case err != nil:
		return "", err
	}
	return "", errors.New(udiff.Unified(path, "now", want, got))
}
