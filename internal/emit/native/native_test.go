package native_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc"
	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/emit/native"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/workbench"
)

// In slots, every operation is left to the runtime, and constants are not folded.
const slotsPipeline = `
[pipeline.slots]
passes = ["@desugar", "@conditions", "@steps", "step-to-mir"]
without = [
  "lower-method-calls", "lower-closure-calls", "lower-fields", "dispatch-on-kinds", "lower-type-checks", "lower-operators",
  "lower-equality", "lower-arrays", "lower-strings", "lower-maps", "lower-math", "simplify-words", "sweep-dead-words",
]
options.flatten-delegation.copy-limit = 0
`

func lower(t *testing.T, name, text, pipeline string) *lir.Module {
	t.Helper()
	pipelines, err := os.ReadFile("../../../pipelines.toml")
	require.NoError(t, err)
	compiler, err := driver.New(string(pipelines) + slotsPipeline)
	require.NoError(t, err)
	job, err := compiler.Job(name, workbench.Choice{Pipeline: pipeline, To: lir.IR})
	require.NoError(t, err)
	job.Text = text
	unit, err := job.Compile(t.Context())
	require.NoError(t, err)
	return driver.LIR(unit)
}

// longFunction must be cut into parts: between loops, inside one, and inside a block.
func longFunction() string {
	var b strings.Builder
	b.WriteString("function long(n) {\n  local x = n\n  local y = 1\n")
	// Only the first part uses step, but control leaves that part and comes back.
	b.WriteString("  local step = n * 7\n  for i in 0..n + 2 {\n    x = x + step\n")
	for i := range 700 {
		fmt.Fprintf(&b, "    y = y * x + %d\n", i)
	}
	for i := range 160 {
		fmt.Fprintf(&b, "    if y %% 64 == %d { x = x + y continue }\n", i)
	}
	b.WriteString("  }\n")
	for i := range 30 {
		fmt.Fprintf(&b, "  for i in 0..n + %d { x = x * 3 + i }\n", i)
	}
	// Wide instructions: of constants alone, and with variables among them.
	fmt.Fprintf(&b, "  print([%s])\n", strings.Repeat(`-1, 2.5, true, null, "a\"", `, 10))
	fmt.Fprintf(&b, "  print([%s])\n", strings.Repeat("x, 7, [y], ", 70))
	fmt.Fprintf(&b, "  print(%%{%s}.toJSON())\n", strings.Repeat(`"x" => x, "y" => 1, `, 10))
	fmt.Fprintf(&b, "  print(%s 0)\n", strings.Repeat(`"<" + x + `, 20))
	b.WriteString("  print([x, y])\n  return x / (n - 1)\n}\n")
	return b.String()
}

type outcome struct {
	stdout, stderr string
	code           int
}

func onVM(t *testing.T, program *hkc.Program, args []string) outcome {
	var stdout, stderr strings.Builder
	code, err := hkc.Run(t.Context(), program, hkc.Process{Args: args, Stdout: &stdout, Stderr: &stderr})
	if err != nil {
		var failure *hkc.RunError
		require.ErrorAs(t, err, &failure)
		stderr.WriteString(failure.Report)
	}
	return outcome{stdout.String(), stderr.String(), code}
}

func natively(t *testing.T, exe string, args []string) outcome {
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), exe, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	require.NoError(t, cmd.Start())
	_ = cmd.Wait() // the exit code is part of the outcome
	return outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

func TestExecutableBehavesLikeTheVM(t *testing.T) {
	tour, err := os.ReadFile("testdata/tour.hako")
	require.NoError(t, err)
	for _, pipeline := range []string{"canonical", "slots"} {
		t.Run(pipeline, func(t *testing.T) {
			t.Parallel()
			name, text := "a \"`*/ 漢\".hako", string(tour)+longFunction()
			program, err := hkc.Compile(t.Context(), name, text, hkc.Options{Pipeline: pipeline, Config: slotsPipeline, VM: true})
			require.NoError(t, err)
			exe := filepath.Join(t.TempDir(), "my tour.exe")
			require.NoError(t, native.Build(t.Context(), lower(t, name, text, pipeline), native.Options{Output: exe, Env: map[string]string{"GREETING": "hello"}}))
			for args, code := range map[string]int{
				"all": 3, "exit": 7, "trace": 1, "long": 1, "long 2 3": -1,
				"recursion": 1, "toString": 1, "getter": 1, "cleanup": 1,
			} {
				got := natively(t, exe, strings.Fields(args))
				assert.Equal(t, onVM(t, program, strings.Fields(args)), got, args)
				assert.True(t, got.code == code || code < 0, "%s: %+v", args, got)
			}
		})
	}
}

// The source names no size or place that depends on the processor.
func TestExecutableRunsOn32Bits(t *testing.T) {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("this system may not run programs for 386")
	}
	tour, err := os.ReadFile("testdata/tour.hako")
	require.NoError(t, err)
	name, text := "tour.hako", string(tour)+longFunction()
	program, err := hkc.Compile(t.Context(), name, text, hkc.Options{VM: true})
	require.NoError(t, err)
	t.Setenv("GOARCH", "386")
	exe := filepath.Join(t.TempDir(), "tour")
	require.NoError(t, native.Build(t.Context(), lower(t, name, text, "canonical"), native.Options{Output: exe, Env: map[string]string{"GREETING": "hello"}}))
	assert.Equal(t, onVM(t, program, []string{"all"}), natively(t, exe, []string{"all"}))
}

func TestLongFunctionIsCutIntoParts(t *testing.T) {
	source := string(native.Source(lower(t, "p.hako", longFunction()+"print(long(env.now_ms()))", "minimal"), nil))
	assert.Greater(t, strings.Count(source, "\nfunc part"), 2)
	assert.Equal(t, 3, strings.Count(source, "\nvar table"), "wide literals are data")
}

func TestBuildKeepsWhatIsThere(t *testing.T) {
	dir := t.TempDir()
	source, earlier := filepath.Join(dir, "p.hako"), filepath.Join(dir, "earlier")
	for _, path := range []string{source, earlier} {
		require.NoError(t, os.WriteFile(path, []byte("print(1)"), 0o666))
	}
	m := lower(t, source, "print(1)", "minimal")
	build := func(output string) error { return native.Build(t.Context(), m, native.Options{Output: output}) }

	assert.ErrorContains(t, build(dir), "cannot write "+dir)
	t.Setenv("GOOS", "nonesuch")
	assert.ErrorContains(t, build(earlier), "nonesuch")
	t.Setenv("PATH", dir)
	assert.ErrorIs(t, build(earlier), native.ErrNoGo)

	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	require.Len(t, entries, 2)
	for _, path := range []string{source, earlier} {
		content, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, "print(1)", string(content))
	}
}
