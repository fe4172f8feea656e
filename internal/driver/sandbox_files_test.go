package driver

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/runtime/host"
	"github.com/hkc/hkc/internal/runtime/library"
)

// Random requests must get the same answers from a sandbox as from the real machine.
func TestSandboxAgreesWithTheFileSystem(t *testing.T) {
	paths := []string{"a", "b", "c", "a/a", "a/b", "b/a", "c/a", "a/a/a"}
	ask := func(h library.Host, request int, path, other string) string {
		switch request {
		case 0:
			return fmt.Sprint(h.Replace(path, filepath.Base(other)) == nil)
		case 1:
			return fmt.Sprint(h.MakeFolder(path) == nil)
		case 2:
			return fmt.Sprint(h.Remove(path) == nil)
		case 3:
			return fmt.Sprint(h.Rename(path, other) == nil)
		case 4:
			entries, err := h.List(path)
			return fmt.Sprint(entries, err == nil)
		}
		file, err := h.Open(path, "r")
		if err != nil {
			return "no file"
		}
		text, err := file.Read()
		return fmt.Sprint(text, err, file.Close())
	}
	start := fstest.MapFS{"a/a/a": {Data: []byte("deep")}, "b": {Data: []byte("top")}}
	for seed := range uint64(40) {
		random, changed, kept := rand.New(rand.NewPCG(seed, 0)), t.TempDir(), t.TempDir()
		require.NoError(t, os.CopyFS(changed, start))
		require.NoError(t, os.CopyFS(kept, start))
		machine, sandboxed := host.New(nil, nil, nil), newSandbox(host.New(nil, nil, nil), kept)
		for step := range 60 {
			request, path, other := random.IntN(6), paths[random.IntN(len(paths))], paths[random.IntN(len(paths))]
			want := ask(machine, request, filepath.Join(changed, path), filepath.Join(changed, other))
			require.Equal(t, want, ask(sandboxed, request, path, other), "seed %d, step %d: request %d on %s, %s", seed, step, request, path, other)
		}
		require.NoError(t, fstest.TestFS(os.DirFS(kept), "a/a/a", "b"))
	}
}
