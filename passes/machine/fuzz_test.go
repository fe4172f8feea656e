package machine_test

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/emit/asm"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/passes/machine"
	"github.com/hkc/hkc/workbench"
)

func FuzzPassesOnLIR(f *testing.F)     { fuzzPasses(f, lir.IR) }
func FuzzPassesOnMachine(f *testing.F) { fuzzPasses(f, lir.Machine) }

func fuzzPasses(f *testing.F, ir *irdefs.IR) {
	jobs := jobsFor(f, ir)
	for _, text := range seeds(f, jobs[0].Driver, ir) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) { survives(t, jobs, text) })
}

// Few changes of bytes get past the checker. Many exchanges of one word for another do.
func TestPassesSurviveEditedText(t *testing.T) {
	word := regexp.MustCompile(`[%\w.-]+`)
	for _, ir := range []*irdefs.IR{lir.IR, lir.Machine} {
		jobs, random := jobsFor(t, ir), rand.New(rand.NewPCG(1, 0))
		texts := seeds(t, jobs[0].Driver, ir)
		everyWord, accepted := word.FindAllString(strings.Join(texts, "\n"), -1), 0
		for range *edits {
			i := random.IntN(len(texts))
			text, places := texts[i], word.FindAllStringIndex(texts[i], -1)
			at, other := places[random.IntN(len(places))], places[random.IntN(len(places))]
			replacement := text[other[0]:other[1]]
			if random.IntN(2) == 0 {
				replacement = everyWord[random.IntN(len(everyWord))]
			}
			if text = text[:at[0]] + replacement + text[at[1]:]; survives(t, jobs, text) {
				texts[i] = text
				accepted++
			}
		}
		require.Greater(t, accepted, *edits/50)
	}
}

var edits = flag.Int("edits", 2000, "how many edits of IR text to try")

// jobsFor returns a job for the whole pipeline, and then one for each pass alone.
func jobsFor(t testing.TB, ir *irdefs.IR) []workbench.Job {
	pipelines, err := os.ReadFile("../../pipelines.toml")
	require.NoError(t, err)
	compiler, err := driver.New(string(pipelines))
	require.NoError(t, err)

	choices := []workbench.Choice{{Finished: true}}
	for _, pass := range compiler.Registry.Passes() {
		if pass.From == ir {
			choices = append(choices, workbench.Choice{Passes: []string{pass.Name}})
		}
	}
	jobs := make([]workbench.Job, len(choices))
	for i, choice := range choices {
		jobs[i], err = compiler.Job("fuzz."+ir.Name, choice)
		require.NoError(t, err)
	}
	return jobs
}

// survives checks that text which the checker accepts makes no pass panic or break an
// invariant, and that the result can be encoded. It reports whether the pipeline took the
// text. Nothing runs.
func survives(t *testing.T, jobs []workbench.Job, text string) (accepted bool) {
	for _, job := range jobs {
		job.Text = text
		unit, err := job.Load()
		if err != nil {
			require.ErrorAs(t, err, new(source.Diagnostics), text)
			return false
		}
		if err := job.Run(t.Context(), unit); err != nil {
			require.ErrorAs(t, err, new(source.Diagnostics), "%v\n%s", err, text)
		} else if job.Plan.Checks(machine.Encodable()) {
			require.NotPanics(t, func() { accepted = asm.Listing(driver.LIR(unit)) != "" }, text)
		}
	}
	return accepted
}

// seeds returns the golden cases of the passes below mir, as text in an IR.
func seeds(t testing.TB, compiler *workbench.Driver, ir *irdefs.IR) (texts []string) {
	for _, folder := range []string{"lower", "machine"} {
		files, err := filepath.Glob(filepath.Join("../../golden", folder, "*"))
		require.NoError(t, err)
		for _, file := range files {
			data, err := os.ReadFile(file)
			require.NoError(t, err)
			if filepath.Ext(file) == "."+ir.Name {
				texts = append(texts, string(data))
			}
			if job, err := compiler.Job(file, workbench.Choice{To: ir, Truncate: true}); err == nil && filepath.Ext(file) != ".golden" {
				job.Text = string(data)
				unit, err := job.Compile(t.Context())
				require.NoError(t, err)
				texts = append(texts, irdefs.Text(unit.Program))
			}
		}
	}
	require.NotEmpty(t, texts)
	return texts
}
