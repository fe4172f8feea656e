package runtime

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSourceIsAllButTheTests(t *testing.T) {
	list := func(tree fs.FS) (names []string) {
		require.NoError(t, fs.WalkDir(tree, ".", func(name string, _ fs.DirEntry, err error) error {
			if path.Ext(name) == ".go" && path.Dir(name) != "." {
				names = append(names, name)
			}
			return err
		}))
		return names
	}
	want := slices.DeleteFunc(list(os.DirFS(".")), func(name string) bool { return strings.HasSuffix(name, "_test.go") })
	assert.Equal(t, want, list(Source))
}
