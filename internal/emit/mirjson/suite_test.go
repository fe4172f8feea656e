package mirjson_test

import (
	"encoding/json"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/util/textfile"
	"github.com/hkc/hkc/irdefs/source"
)

var (
	suiteFile      = flag.String("suite", "", "a JSON Lines `file` of cases, each with path, stdout, and exit or fails")
	suiteRoot      = flag.String("root", "", "the `folder` that the paths of the cases start from")
	suiteTier      = flag.String("tier", "", "take only the cases of this `tier`")
	suitePipelines = flag.String("pipelines", "canonical", "export under each pipeline in this `list`")
)

// TestSuite exports programs from outside the project. Each that is not refused
// must give its expected result.
func TestSuite(t *testing.T) {
	if *suiteFile == "" {
		t.Skip("no -suite is given")
	}
	lines, err := os.ReadFile(*suiteFile)
	require.NoError(t, err)
	t.Chdir(*suiteRoot)
	for pipeline := range strings.SplitSeq(*suitePipelines, ",") {
		total, right, refusals := 0, 0, map[string]int{}
		for line := range strings.Lines(string(lines)) {
			var c struct {
				Path, Stdout, Tier string
				Args               []string
				Exit               int
				Fails              bool
			}
			require.NoError(t, json.Unmarshal([]byte(line), &c))
			if *suiteTier != "" && c.Tier != *suiteTier {
				continue
			}
			if total++; c.Fails {
				c.Exit = 1
			}
			text, err := textfile.Read(filepath.Clean(c.Path))
			require.NoError(t, err)
			exported, err := export(t, pipeline, c.Path, text)
			if refused, ok := errors.AsType[source.Diagnostics](err); ok {
				refusals[refused[0].Message]++
				continue
			}
			require.NoError(t, err, c.Path)
			got, stderr, err := runJSON(exported, c.Args...)
			if assert.NoError(t, err, c.Path) && assert.Equal(t, outcome{c.Stdout, c.Exit}, got, "%s: %s", c.Path, stderr) {
				right++
			}
		}
		t.Logf("%s: %d of %d export and give the expected result", pipeline, right, total)
		for reason, count := range refusals {
			t.Logf("  %3d: %s", count, reason)
		}
	}
}
