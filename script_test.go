package hkc_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc"
)

// TestMain puts three commands on the PATH: hkc, hkc with the planted faults, and hkc with an extension.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"hkc":      func() { hkc.Main() },
		"planted":  func() { hkc.Main(planted()...) },
		"extended": func() { extension().Main() },
	})
}

func TestScripts(t *testing.T) {
	testdata, err := filepath.Abs("testdata")
	require.NoError(t, err)
	goEnv, err := exec.Command("go", "env", "GOCACHE").Output()
	require.NoError(t, err)
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join(testdata, "script"),
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("TESTDATA", testdata)
			env.Setenv("XDG_CACHE_HOME", t.TempDir())
			env.Setenv("GOCACHE", strings.TrimSpace(string(goEnv)))
			return nil
		},
		Condition: func(name string) (bool, error) {
			if name != "root" {
				return false, errors.New("unknown condition")
			}
			return os.Geteuid() == 0, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "follow": follow, "lines": lines, "generate": generate, "replace": replace,
		},
	})
}

// exits CODE COMMAND... runs a command that must end with that code, and
// without a Go trace.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if failure, ok := errors.AsType[*exec.ExitError](err); ok {
		code = failure.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
	if strings.Contains(ts.ReadFile("stderr"), "goroutine ") {
		ts.Fatalf("a Go trace was shown")
	}
}

// follow CODE HEADING runs the command that the last one printed below a line
// with that heading, as exits does.
func follow(ts *testscript.TestScript, _ bool, args []string) {
	_, rest, _ := strings.Cut(ts.ReadFile("stderr"), args[1])
	lines := strings.Split(rest, "\n")
	if len(lines) < 2 {
		ts.Fatalf("no command follows %q", args[1])
	}
	exits(ts, false, []string{args[0], "sh", "-c", lines[1]})
}

// lines FILE MOST checks that a file has no more lines than that.
func lines(ts *testscript.TestScript, _ bool, args []string) {
	most, err := strconv.Atoi(args[1])
	ts.Check(err)
	if text := ts.ReadFile(args[0]); strings.Count(text, "\n") > most {
		ts.Fatalf("more than %d lines:\n%s", most, text)
	}
}

// generate FILE PART... writes a file from parts with Go's escapes. A part may
// be COUNT*TEXT.
func generate(ts *testscript.TestScript, _ bool, args []string) {
	var text strings.Builder
	for _, part := range args[1:] {
		prefix, rest, _ := strings.Cut(part, "*")
		count, err := strconv.Atoi(prefix)
		if err != nil {
			count, rest = 1, part
		}
		text.WriteString(strings.Repeat(unescape(ts, rest), count))
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text.String()), 0o666))
}

// replace FILE OLD NEW edits a file. OLD and NEW have Go's escapes.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	text := strings.ReplaceAll(ts.ReadFile(args[0]), unescape(ts, args[1]), unescape(ts, args[2]))
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o666))
}

func unescape(ts *testscript.TestScript, text string) string {
	unescaped, err := strconv.Unquote(`"` + strings.ReplaceAll(text, `"`, `\"`) + `"`)
	ts.Check(err)
	return unescaped
}
