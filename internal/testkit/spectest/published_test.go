package spectest

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/front/loader"
	"github.com/hkc/hkc/internal/util/textfile"
)

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := textfile.Read(path)
	require.NoError(t, err)
	return text
}

// TestDocs runs the programs in the pages about the language.
func TestDocs(t *testing.T) {
	fence := regexp.MustCompile("(?s)```hako\n(.*?)```")
	for _, page := range []string{"language.md", "from-the-reference.md"} {
		programs := fence.FindAllStringSubmatch(read(t, filepath.Join("../../../docs", page)), -1)
		require.NotEmpty(t, programs)
		for i, program := range programs {
			c := parseCase(t, fmt.Sprintf("%s/%d", page, i+1), program[1])
			t.Run(c.name, c.run)
		}
	}
}

// TestExamples compares the output of each example with its .out file.
func TestExamples(t *testing.T) {
	const dir = "../../../examples"
	paths, err := filepath.Glob(dir + "/*.hako")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			c := &testCase{entry: filepath.Base(path), stdout: read(t, strings.TrimSuffix(path, ".hako")+".out")}
			text := read(t, path)
			c.runIn(t, dir, text)

			_, warnings := loader.Load(c.entry, text, loader.Options{Dir: dir, Warnings: true})
			assert.Empty(t, warnings)
		})
	}
}
