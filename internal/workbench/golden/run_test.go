package golden_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/workbench/golden"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

func TestAPassMustSayWhetherItChangedAnything(t *testing.T) {
	for want, rewrite := range map[string]func(*registry.Context, *ast.Decl) bool{
		"reported a change, but made none": func(*registry.Context, *ast.Decl) bool { return true },
		"reported no change, but made one": func(_ *registry.Context, d *ast.Decl) bool {
			d.Root.Flags |= ast.NoInline
			return false
		},
	} {
		compiler, err := driver.New("", &registry.Pass{Name: "fib", From: ast.IR, To: ast.IR, Run: registry.EachFunc(rewrite)})
		require.NoError(t, err)
		suite := golden.Suite{Compiler: compiler, Dir: t.TempDir(), Update: true}
		require.NoError(t, os.WriteFile(filepath.Join(suite.Dir, "p.hako"), []byte("// golden: passes fib\nprint(1)"), 0o666))
		assert.ErrorContains(t, suite.Run(t.Context(), "p.hako").Err, want)
		assert.NoFileExists(t, filepath.Join(suite.Dir, "p.golden"))
	}
}
