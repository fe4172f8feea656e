package mirjson_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/emit/mirjson"
	"github.com/hkc/hkc/internal/runtime/host"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/workbench"
)

// Read before any test changes the working directory.
var builtinPipelines, errPipelines = os.ReadFile("../../../pipelines.toml")

func pipelines() []string { return []string{"canonical", "structured", "minimal"} }

func newCompiler(t *testing.T) *workbench.Driver {
	require.NoError(t, errPipelines)
	compiler, err := driver.New(string(builtinPipelines))
	require.NoError(t, err)
	compiler, err = compiler.With("test", `pipeline.slotted.passes = ["@desugar", "@conditions", "flatten-exprs", "drop-unreachable", "step-to-mir"]
pipeline.slotted.options.flatten-delegation.copy-limit = 0`)
	require.NoError(t, err)
	return compiler
}

func export(t *testing.T, pipeline, name, text string) (string, error) {
	compile := func(pipeline, name, text string) (*workbench.Unit, error) {
		job, err := newCompiler(t).Job(name, workbench.Choice{Pipeline: pipeline, To: mir.IR})
		require.NoError(t, err)
		job.Text = text
		return job.Compile(t.Context())
	}
	unit, err := compile(pipeline, name, text)
	if err != nil {
		return "", err
	}
	return mirjson.Export(driver.MIR(unit), unit.Env, func(pipeline, name, text string) (*mir.Module, error) {
		support, err := compile(pipeline, name, text)
		require.NoError(t, err)
		return driver.MIR(support), nil
	})
}

// evaluate runs a source with no pass involved.
func evaluate(t *testing.T, text string, args ...string) outcome {
	unit, err := driver.Load(workbench.Source{Name: "p.hako", Text: text})
	require.NoError(t, err)
	var stdout, stderr strings.Builder
	result, err := driver.Evaluate(t.Context(), unit, driver.Process{Host: host.New(nil, &stdout, &stderr), Args: args})
	require.NoError(t, err)
	return outcome{stdout.String(), result.Code}
}

func assertFaithful(t *testing.T, text, exported string) {
	t.Helper()
	got, stderr, err := runJSON(exported, "one", "two words")
	require.NoError(t, err)
	assert.Equal(t, evaluate(t, text, "one", "two words"), got, stderr)
}

func cases(t *testing.T, name string) []txtar.File {
	archive, err := txtar.ParseFile(filepath.Join("testdata", name))
	require.NoError(t, err)
	require.NotEmpty(t, archive.Files)
	return archive.Files
}

func TestExportsRunAsTheirSources(t *testing.T) {
	for _, file := range cases(t, "faithful.txtar") {
		for _, pipeline := range append(pipelines(), "slotted") {
			t.Run(file.Name+"/"+pipeline, func(t *testing.T) {
				exported, err := export(t, pipeline, "p.hako", string(file.Data))
				require.NoError(t, err)
				assertFaithful(t, string(file.Data), exported)
			})
		}
	}
}

// A case is named by the start of its first refusal.
func TestRefusals(t *testing.T) {
	for _, file := range cases(t, "refused.txtar") {
		for _, pipeline := range pipelines() {
			_, err := export(t, pipeline, "p.hako", string(file.Data))
			refusals, ok := errors.AsType[source.Diagnostics](err)
			require.True(t, ok, "%s: %v", file.Name, err)
			at := refusals[0].Position
			got := fmt.Sprintf("%d: %s", at.Line, strings.TrimPrefix(refusals[0].Message, "MIR JSON cannot express "))
			assert.True(t, strings.HasPrefix(got, file.Name), "%s: got %q, want %q", pipeline, got, file.Name)
		}
	}
}

func TestOddStringsSurvive(t *testing.T) {
	const odd = "`*/</script>\u2028\x01\x7f\x1b é漢😀 %d {}"
	exported, err := export(t, "canonical", `a "b".hako`, "function 名前(s) { print(s + '\"\\\\') }\n名前('"+odd+"')")
	require.NoError(t, err)
	got, _, err := runJSON(exported)
	require.NoError(t, err)
	assert.Equal(t, odd+"\"\\\n", got.Stdout)
}

func TestCuttingOutsideTextStopsTheRun(t *testing.T) {
	exported, err := export(t, "canonical", "p.hako", "function main(args) { print(args[0].substring(0, 2)) print(args[0].substring(0, 1)) }")
	require.NoError(t, err)
	got, stderr, err := runJSON(exported, "é")
	require.NoError(t, err)
	assert.Equal(t, outcome{"é\n", 1}, got)
	assert.Contains(t, stderr, "non-ASCII")
}

func TestFlatArraysStayArrayBoxes(t *testing.T) {
	exported, err := export(t, "canonical", "p.hako", "local a = []\nfor i in 0..3 { a.push(i) }\nprint(a)")
	require.NoError(t, err)
	assert.Contains(t, exported, `"type":"ArrayBox"`)
}

// The tests above are only as good as the faults that the reader keeps.
func TestReaderKeepsTheFaults(t *testing.T) {
	const swap = `{"functions":[{"name":"main","params":[],"blocks":[
	 {"id":0,"instructions":[{"op":"const","dst":1,"value":{"type":"i64","value":1}},
	  {"op":"const","dst":2,"value":{"type":"i64","value":2}},{"op":"jump","target":1}]},
	 {"id":1,"instructions":[{"op":"phi","dst":1,"incoming":[[2,0]]},{"op":"phi","dst":2,"incoming":[[1,0]]},{"op":"ret","value":2}]}]}]}`
	got, _, err := runJSON(swap)
	require.NoError(t, err)
	assert.Equal(t, 2, got.Status, "PHIs run one after another")

	inner, outer := &array{new([]value)}, &array{new([]value)}
	method(outer, "push", []value{inner})
	method(method(outer, "get", []value{int64(0)}), "push", []value{true})
	assert.Empty(t, *inner.items, "get copies")
	assert.NotNil(t, method(&table{}, "get", []value{"absent"}))
	assert.Empty(t, method("é", "substring", []value{int64(0), int64(1)}))
	assert.Panics(t, func() { binop("+", "", nil) })
	assert.Panics(t, func() { binop("*", int64(2), 1.5) })
	assert.Panics(t, func() { method(outer, "pop", nil) })
	assert.Equal(t, exited(2), statusOf(2.5))
}
