package hkc_test

import (
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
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

// checkExploredFault checks that a page of `tiny explore` shows the planted fault: that
// prune-branches puts an empty block in place of an arm that should stay.
func checkExploredFault(t *testing.T, file string) {
	page, err := textfile.Read(file)
	require.NoError(t, err)
	_, data, _ := strings.Cut(page, `id="record">`)
	data, _, _ = strings.Cut(data, "<")
	text, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(data)))
	require.NoError(t, err)
	var record struct{ Stages []struct{ Pass string } }
	var program struct {
		Versions []struct {
			Stage int
			Lines []string // those that are new
		}
	}
	decoder := json.NewDecoder(text)
	require.NoError(t, errors.Join(decoder.Decode(&record), decoder.Decode(&program)))
	added := map[string]string{}
	for _, version := range program.Versions {
		added[record.Stages[version.Stage].Pass] = strings.TrimSpace(strings.Join(version.Lines, "\n"))
	}
	assert.Equal(t, "(if -1", added["simplify"])
	assert.Equal(t, "(do)", added["prune-branches"])
}
