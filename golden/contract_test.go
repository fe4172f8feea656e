package golden_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench"
)

func TestAPassMustSayWhetherItChangedAnything(t *testing.T) {
	for want, rewrite := range map[string]func(*registry.Context, *ast.Decl) bool{
		"reported a change, but made none": func(*registry.Context, *ast.Decl) bool { return true },
		"reported no change, but made one": func(_ *registry.Context, d *ast.Decl) bool {
			d.Root.Flags |= ast.NoInline
			return false
		},
	} {
		pass := &registry.Pass{Name: "fib", From: ast.IR, To: ast.IR, Run: registry.EachFunc(rewrite)}
		suite := workbench.Suite{Driver: newCompiler(t, pass), Dir: t.TempDir(), Update: true}
		require.NoError(t, os.WriteFile(filepath.Join(suite.Dir, "p.hako"), []byte("// golden: passes fib\nprint(1)"), 0o666))
		assert.ErrorContains(t, suite.Run(t.Context(), "p.hako").Err, want)
		assert.NoFileExists(t, filepath.Join(suite.Dir, "p.golden"))
	}
}

func TestACaseNamesAPassThatBreaksTheContract(t *testing.T) {
	const program = "@rune Hint(noinline)\nfunction f(n) { return 6 / n }\nfunction main(args) { print(f(args.length())) }"
	hide := func(_ *registry.Context, f *mir.Func) (changed bool) {
		changed = f.Name == "f" && !f.Hidden
		f.Hidden = f.Hidden || changed
		return changed
	}
	for want, body := range map[string]registry.Body{
		`(?s)pass hide changed what the program does.*stack trace before.*\n-  at f `: registry.EachFunc(hide),
		`(?s)pass hide has a wrong \.On\(imul\).*\(in f\).*\n\+func @f.* hidden`:      registry.EachFunc(hide).On(op.IMul),
	} {
		pass := &registry.Pass{Name: "hide", From: mir.IR, To: mir.IR, Run: body}
		suite := workbench.Suite{Driver: newCompiler(t, pass), Dir: t.TempDir(), Update: true}
		text := "// golden: with after.'@optimise' = ['hide']\n" + program
		require.NoError(t, os.WriteFile(filepath.Join(suite.Dir, "p.hako"), []byte(text), 0o666))
		err := suite.Run(t.Context(), "p.hako").Err
		require.Error(t, err)
		assert.Regexp(t, want, err.Error())

		config := filepath.Join(suite.Dir, "hide.toml")
		require.NoError(t, os.WriteFile(config, []byte("pipeline.canonical = {extends = 'canonical', after.'@optimise' = ['hide']}"), 0o666))
		t.Setenv("TMPDIR", suite.Dir)
		reduced := output(t, hakorune(t, pass), "reduce", "--config", config, filepath.Join(suite.Dir, "p.hako"))
		assert.Less(t, len(reduced), len(program))
	}
}
