//go:build unix

package hkc_test

import (
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// spinner prints a line, makes the file "ready", and runs until "finish" exists.
const spinner = `print("kept")
local file = new FileBox()
file.open("ready", "w")
loop(!file.open("finish", "r")) { }
print("finished")
`

// signalWhenReady runs a shell command in dir, and sends it a signal once the
// file "ready" exists. It returns how the command ended, and all that it printed.
func signalWhenReady(t *testing.T, dir, command string, sig syscall.Signal, then func()) (syscall.WaitStatus, string) {
	t.Helper()
	var output strings.Builder
	cmd := exec.CommandContext(t.Context(), "sh", "-c", command)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &output, &output
	require.NoError(t, cmd.Start())
	require.Eventually(t, func() bool { return os.Remove(filepath.Join(dir, "ready")) == nil }, time.Minute, 5*time.Millisecond)
	require.NoError(t, cmd.Process.Signal(sig))
	then()
	_ = cmd.Wait() // the status tells more
	return cmd.ProcessState.Sys().(syscall.WaitStatus), output.String()
}

// endingSignals returns the signals that end a child. One that the tests were
// started to ignore would be ignored by the child too, unless it is caught here.
func endingSignals(t *testing.T) []syscall.Signal {
	caught := make(chan os.Signal, 1)
	for _, sig := range []os.Signal{syscall.SIGINT, syscall.SIGHUP} {
		if signal.Ignored(sig) {
			signal.Notify(caught, sig)
		}
	}
	t.Cleanup(func() { signal.Stop(caught) })
	return []syscall.Signal{syscall.SIGINT, syscall.SIGHUP, syscall.SIGTERM}
}

func TestAnInterruptedRunHasAProfile(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "p.hako"), []byte(spinner), 0o666))
	sig := endingSignals(t)[0]
	status, output := signalWhenReady(t, dir, "exec hkc --profile p.prof p.hako", sig, func() {})
	assert.Equal(t, sig, status.Signal())
	assert.Contains(t, output, "kept\nProfile: ")
	assert.FileExists(t, filepath.Join(dir, "p.prof"))
}

func TestCtrlCInTheREPLEndsOnlyTheInput(t *testing.T) {
	dir := t.TempDir()
	const session = `before = 1
during = 2; Fs.write("ready", ""); loop { }
[before, during]
`
	require.NoError(t, os.WriteFile(filepath.Join(dir, "session"), []byte(session), 0o666))
	status, output := signalWhenReady(t, dir, "exec hkc repl <session", endingSignals(t)[0], func() {})
	assert.Equal(t, 1, status.ExitStatus())
	assert.Equal(t, "Interrupted\n[1, 2]\n", output)
}

func TestSignalsEndARun(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "p.hako"), []byte(spinner), 0o666))
	build := exec.Command("hkc", "build", "p.hako")
	build.Dir = dir
	report, err := build.CombinedOutput()
	require.NoError(t, err, "%s", report)

	for _, command := range []string{"hkc p.hako", "hkc --backend eval p.hako", "hkc --check-semantics p.hako", "./p"} {
		for _, sig := range endingSignals(t) {
			status, output := signalWhenReady(t, dir, "exec "+command, sig, func() {})
			assert.Equal(t, sig, status.Signal(), command)
			assert.Equal(t, "kept\n", output, command)
		}
	}
	finish := filepath.Join(dir, "finish")
	for _, command := range []string{"hkc p.hako", "./p"} {
		for _, sig := range []syscall.Signal{syscall.SIGINT, syscall.SIGHUP} {
			status, output := signalWhenReady(t, dir, `trap "" INT HUP; exec `+command, sig, func() {
				require.NoError(t, os.WriteFile(finish, nil, 0o666))
			})
			assert.Zero(t, status.ExitStatus(), "%s ignores %v", command, sig)
			assert.Equal(t, "kept\nfinished\n", output, command)
			require.NoError(t, os.Remove(finish))
		}
	}
}

func TestSignalsEndABuildAndLeaveNothing(t *testing.T) {
	dir, tools := t.TempDir(), t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "p.hako"), []byte(spinner), 0o666))
	slowGo := "#!/bin/sh\n[ \"$1\" = build ] || PATH=${PATH#*:} exec go \"$@\"\n: >\"$READY\"\nexec sleep 60\n"
	require.NoError(t, os.WriteFile(filepath.Join(tools, "go"), []byte(slowGo), 0o777))
	t.Setenv("PATH", tools+":"+os.Getenv("PATH"))
	t.Setenv("TMPDIR", dir)
	t.Setenv("READY", filepath.Join(dir, "ready"))

	for _, sig := range endingSignals(t) {
		status, output := signalWhenReady(t, dir, "exec hkc build p.hako", sig, func() {})
		assert.Equal(t, sig, status.Signal())
		assert.Empty(t, output)
		left, err := os.ReadDir(dir)
		require.NoError(t, err)
		assert.Len(t, left, 1, "only the source remains after %v", sig)
	}
}
