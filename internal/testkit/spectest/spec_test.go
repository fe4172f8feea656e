package spectest

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc"
	"github.com/hkc/hkc/internal/engine/eval"
	"github.com/hkc/hkc/internal/engine/image"
	"github.com/hkc/hkc/internal/front/loader"
	"github.com/hkc/hkc/internal/runtime/host"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
)

// An outcome is all that a run shows.
type outcome struct {
	stdout string
	code   int
	report string // of an uncaught error, with its trace
}

func asWritten(text string) string { return text }

// asOnWindows adds a byte-order mark, ends lines in CRLF, and drops the last ending.
func asOnWindows(text string) string {
	return "\ufeff" + strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", "\r\n")
}

func TestLanguage(t *testing.T) {
	for _, c := range readCases(t) {
		t.Run(c.name, c.run)
	}
}

func TestLanguageAsSavedOnWindows(t *testing.T) {
	for _, c := range readCases(t) {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			dir, text := c.save(t, asOnWindows)
			c.evaluate(t, dir, text)
		})
	}
}

func (c *testCase) run(t *testing.T) {
	t.Parallel()
	dir, text := c.save(t, asWritten)
	c.runIn(t, dir, text)
}

// runIn checks the case under the evaluator, and every pipeline against that.
func (c *testCase) runIn(t *testing.T, dir, text string) {
	t.Helper()
	oracle, compiles := c.evaluate(t, dir, text)
	if !compiles {
		return
	}
	for _, pipeline := range []string{"canonical", "structured", "minimal"} {
		assert.Equal(t, oracle, c.execute(t, text, hkc.Options{Pipeline: pipeline, Dir: dir}), pipeline)
	}
	assert.Equal(t, oracle, c.execute(t, text, hkc.Options{VM: true, Dir: dir}), "the VM")
}

// evaluate checks the case under the evaluator.
func (c *testCase) evaluate(t *testing.T, dir, text string) (got outcome, compiles bool) {
	t.Helper()
	program, diagnostics := loader.Load(c.entry, text, loader.Options{Dir: dir, Warnings: true})
	assertRemarks(t, c.errors, remarks(diagnostics, source.Error))
	if c.warnings != nil {
		assertRemarks(t, c.warnings, remarks(diagnostics, source.Warning))
	}
	if program == nil {
		return got, false
	}
	require.NoError(t, irdefs.Check(program.Module, ast.Bound.Invariants()...))

	var stdout strings.Builder
	config := library.Config{Host: host.New(nil, &stdout, nil), Args: c.args, Env: program.Env}
	code, err, _ := eval.Run(program.Module, config, 0)
	got = outcome{stdout: stdout.String(), code: code}
	var failures []remark
	if err != nil {
		locate := image.Locator(program.Module.Files)
		at := locate(err.Trace.Pos())
		failures, got.report = []remark{{place(at.File, at.Line), err.Message}}, err.Render(locate, false)
	}
	assertRemarks(t, c.failures, failures)
	assert.Equal(t, c.stdout, got.stdout)
	assert.Equal(t, c.code, got.code, "exit code")
	return got, true
}

func (c *testCase) execute(t *testing.T, text string, options hkc.Options) (got outcome) {
	t.Helper()
	program, err := hkc.Compile(t.Context(), c.entry, text, options)
	require.NoError(t, err, "%+v", options)
	var stdout strings.Builder
	got.code, err = hkc.Run(t.Context(), program, hkc.Process{Args: c.args, Stdout: &stdout})
	got.stdout = stdout.String()
	if failure, ok := errors.AsType[*hkc.RunError](err); ok {
		got.report = failure.Report
	} else {
		require.NoError(t, err, "%+v", options)
	}
	return got
}

func remarks(ds source.Diagnostics, severity source.Severity) (all []remark) {
	for _, d := range ds {
		if d.Severity == severity {
			r := remark{text: d.Message + "; " + d.Hint}
			if d.Position.File != nil {
				r.place = place(d.Position.File.Name, d.Position.Line)
			}
			all = append(all, r)
		}
	}
	return all
}

// assertRemarks asserts that got and want pair off, each got holding the text of its want.
func assertRemarks(t *testing.T, want, got []remark) {
	t.Helper()
	for i, g := range got {
		for _, w := range want {
			if w.place == g.place && strings.Contains(g.text, w.text) {
				got[i] = w
			}
		}
	}
	assert.ElementsMatch(t, want, got)
}
