package hkc_test

import (
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/util/textfile"
)

// TestDocs builds examples/tiny, and runs its golden cases.
func TestTinyStaysTiny(t *testing.T) {
	files, err := filepath.Glob("examples/tiny/*.*")
	require.NoError(t, err)
	lines := 0
	for _, file := range files {
		text, err := textfile.Read(file)
		require.NoError(t, err)
		lines += strings.Count(text, "\n")
	}
	assert.Positive(t, lines)
	assert.Less(t, lines, 400, "the docs say so")
}

// checkExploredFault checks that a page of `tiny explore` shows the planted fault: at
// prune-branches, the arm that should stay is gone.
func checkExploredFault(t *testing.T, file string) {
	page, err := textfile.Read(file)
	require.NoError(t, err)
	_, data, _ := strings.Cut(page, `id="record">`)
	data, _, _ = strings.Cut(data, "<")
	text, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(data)))
	require.NoError(t, err)
	var record struct {
		Stages []struct{ Pass string }
		Funcs  []struct {
			Versions []struct {
				Stage int
				Lines []string
			}
		}
	}
	require.NoError(t, json.NewDecoder(text).Decode(&record))
	after := map[string]string{}
	for _, version := range record.Funcs[0].Versions {
		after[record.Stages[version.Stage].Pass] = strings.Join(version.Lines, "\n")
	}
	assert.Contains(t, after["simplify"], "(set total_1 1)")
	assert.Contains(t, after["prune-branches"], "(print total_1)")
	assert.NotContains(t, after["prune-branches"], "(set total_1 1)")
}
