package hkc_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/util/textfile"
)

// tutorials start from an empty folder, and save the files of an example.
var tutorials = map[string]string{
	"docs/writing-a-pass.md": "examples/shift-multiply",
	ownLanguage:              "examples/tiny",
}

const ownLanguage = "docs/your-own-language.md"

// extending starts from an empty folder too, and has no example of its own.
const extending = "docs/extending.md"

// goTest makes a page's `go test` build its packages and parse its flags, but select
// no test: it would start this one again, or run for minutes.
const goTest = `go() {
  if [ "$1" = test ]; then (cd "$HKC" && command go "$@" -run '^$' -fuzz ''); else command go "$@"; fi
}
`

// TestDocs runs the commands of each page in one shell, in a scratch folder. The
// words after a fence's backticks say what to do with it:
//
//	sh             run it; every command must succeed
//	console        run the lines that start with "$ ", and compare what they
//	               print with the rest; a line of "..." stands for any lines
//	ANY file=NAME  save it as NAME
//	ANY norun      nothing
func TestDocs(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("needs a POSIX shell")
	}
	pages, err := filepath.Glob("docs/*.md")
	require.NoError(t, err)
	topPages, err := filepath.Glob("*.md")
	require.NoError(t, err)
	for _, page := range slices.Concat(topPages, pages) {
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			if dir := runPage(t, filepath.ToSlash(page)); filepath.ToSlash(page) == ownLanguage {
				checkExploredFault(t, filepath.Join(dir, "small.html"))
			}
		})
	}
}

func TestTutorialsShowTheirExamples(t *testing.T) {
	for page, example := range tutorials {
		saved := 0
		for _, f := range fences(t, page) {
			if f.file != "" && f.file != "odd.tiny" { // that one is only for the planted fault
				want, err := textfile.Read(filepath.Join(example, f.file))
				require.NoError(t, err)
				assert.Equal(t, want, f.body, f.file)
				saved++
			}
		}
		assert.NotZero(t, saved, page)
	}
}

type fence struct{ kind, file, body string }

func fences(t *testing.T, page string) []fence {
	text, err := textfile.Read(page)
	require.NoError(t, err)
	var all []fence
	for _, match := range regexp.MustCompile("(?ms)^```([^\n]*)\n(.*?)^```$").FindAllStringSubmatch(text, -1) {
		kind, rest, _ := strings.Cut(match[1], " ")
		if file, ok := strings.CutPrefix(rest, "file="); ok {
			all = append(all, fence{file: file, body: match[2]})
		} else if rest != "norun" && (kind == "sh" || kind == "console") {
			all = append(all, fence{kind: kind, body: match[2]})
		}
	}
	return all
}

// An exchange is a command of a console fence, and what it should print.
type exchange struct{ command, want, outputFile string }

// runPage returns the folder in which the commands ran.
func runPage(t *testing.T, page string) string {
	aside := t.TempDir()
	var script strings.Builder
	var exchanges []*exchange
	for i, f := range fences(t, page) {
		path := filepath.Join(aside, strconv.Itoa(i))
		switch f.kind {
		case "sh":
			fmt.Fprintf(&script, "set -e\n%sset +e\n", f.body)
		case "console":
			for line := range strings.Lines(f.body) {
				if command, ok := strings.CutPrefix(line, "$ "); ok {
					e := &exchange{command: command, outputFile: path + "." + strconv.Itoa(len(exchanges))}
					exchanges = append(exchanges, e)
					fmt.Fprintf(&script, "{ %s} >'%s' 2>&1\n", command, e.outputFile)
				} else {
					require.NotEmpty(t, exchanges, "a console fence starts with a command")
					exchanges[len(exchanges)-1].want += line
				}
			}
		default:
			require.NoError(t, os.WriteFile(path, []byte(f.body), 0o666))
			fmt.Fprintf(&script, "mkdir -p '%s' && cp '%s' '%s' || exit\n", filepath.Dir(f.file), path, f.file)
		}
	}
	if script.Len() == 0 {
		return ""
	}

	root, err := os.Getwd()
	require.NoError(t, err)
	shell := exec.CommandContext(t.Context(), "sh", "-c", goTest+script.String()+"exit 0")
	shell.Dir, shell.Env = t.TempDir(), append(os.Environ(), "HKC="+root, "GOBIN="+aside, "TMPDIR="+aside)
	if tutorials[page] == "" && page != extending {
		furnish(t, shell.Dir, root)
	}
	log, err := shell.CombinedOutput()
	require.NoError(t, err, "%s", log)
	for _, e := range exchanges {
		got, err := os.ReadFile(e.outputFile)
		require.NoError(t, err)
		pattern := strings.ReplaceAll(regexp.QuoteMeta("\n"+e.want), "\n"+`\.\.\.`+"\n", `\n(.*\n)*`)
		if !regexp.MustCompile(`\A` + pattern + `\n*\z`).MatchString("\n" + string(got)) {
			t.Errorf("$ %sprinted:\n%s\nbut the page shows:\n%s", e.command, got, e.want)
		}
	}
	return shell.Dir
}

// furnish gives a folder what commands use of a checkout. A workspace lends it
// the real module, whose packages are already built.
func furnish(t *testing.T, dir, root string) {
	for _, part := range []string{"bench", "cmd", "examples", "golden"} {
		require.NoError(t, os.CopyFS(filepath.Join(dir, part), os.DirFS(part)))
	}
	for name, text := range map[string]string{
		"go.mod":  "module github.com/hkc/hkc/scratch\n\ngo 1.26.0\n",
		"go.work": fmt.Sprintf("go 1.26.0\n\nuse .\nuse %q\n", root),
	} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
}
