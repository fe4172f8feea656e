package spectest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc"
	"github.com/hkc/hkc/internal/diag"
	"github.com/hkc/hkc/internal/front/loader"
	"github.com/hkc/hkc/internal/util/textfile"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/ast"
)

// FuzzSource checks that any text gives a positioned error or a well-formed
// module, and that the passes compile whatever the linker accepts. It runs no
// program and loads no import, since a generated one could name any file.
func FuzzSource(f *testing.F) {
	for _, c := range readCases(f) {
		if len(c.files) == 1 {
			f.Add(string(c.files[0].Data))
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := textfile.Clean("", text); err != nil {
			t.Skip()
		}
		if strings.Contains(text, "using") {
			require.NoError(t, diag.Write(t.Output(), loader.CheckSyntax("fuzz.hako", text), false))
			return
		}
		program, diagnostics := loader.Load("fuzz.hako", text, loader.Options{Warnings: true})
		require.NoError(t, diag.Write(t.Output(), diagnostics, false))
		if program == nil {
			require.Error(t, diagnostics.Err())
			require.NotNil(t, diagnostics[0].Position.File)
			return
		}
		require.NoError(t, irdefs.Check(program.Module, ast.Bound.Invariants()...))
		_, err := hkc.Compile(t.Context(), "fuzz.hako", text, hkc.Options{})
		require.NoError(t, err)
	})
}
