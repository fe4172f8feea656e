package spectest

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/util/textfile"
)

// A testCase is a program and what its comments say must happen.
type testCase struct {
	name  string
	files []txtar.File
	entry string
	args  []string

	stdout                     string
	code                       int
	errors, warnings, failures []remark
}

// A remark is a message, or a part of one, and the file and line that it is about.
type remark struct{ place, text string }

func place(file string, line int) string { return fmt.Sprintf("%s:%d", file, line) }

var directive = regexp.MustCompile(`//(>|!|\?|fails|exit|args|entry) (.*)$`)

func readCases(t testing.TB) (cases []*testCase) {
	t.Helper()
	paths, err := filepath.Glob("testdata/*.txt")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		text, err := textfile.Read(path)
		require.NoError(t, err)
		for _, chunk := range strings.Split("\n"+text, "\n=== ")[1:] {
			name, body, _ := strings.Cut(chunk, "\n")
			cases = append(cases, parseCase(t, strings.TrimSuffix(filepath.Base(path), ".txt")+"/"+name, body))
		}
	}
	return cases
}

func parseCase(t testing.TB, name, body string) *testCase {
	t.Helper()
	archive := txtar.Parse([]byte(body))
	c := &testCase{name: name, entry: "main.hako"}
	c.files = append([]txtar.File{{Name: c.entry, Data: archive.Comment}}, archive.Files...)
	for _, file := range c.files {
		for i, line := range strings.Split(string(file.Data), "\n") {
			found := directive.FindStringSubmatch(line)
			if found == nil {
				continue
			}
			switch here := (remark{place(file.Name, i+1), found[2]}); found[1] {
			case ">":
				c.stdout += here.text + "\n"
			case "!":
				c.errors = append(c.errors, here)
			case "?":
				c.warnings = append(c.warnings, here)
			case "fails":
				c.failures, c.code = append(c.failures, here), cmp.Or(c.code, 1)
			case "exit":
				var err error
				c.code, err = strconv.Atoi(here.text)
				require.NoError(t, err, name)
			case "args":
				c.args = strings.Fields(here.text)
			case "entry":
				c.entry = here.text
			}
		}
	}
	return c
}

// save writes the files, each as edit returns it, into a new folder with a space
// in its name. It returns the folder and the text of the entry file.
func (c *testCase) save(t *testing.T, edit func(string) string) (dir, text string) {
	t.Helper()
	dir = filepath.Join(t.TempDir(), "my project")
	for _, file := range c.files {
		path, saved := filepath.Join(dir, file.Name), edit(string(file.Data))
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(t, os.WriteFile(path, []byte(saved), 0o600))
		if file.Name == c.entry {
			text = saved
		}
	}
	return dir, text
}
