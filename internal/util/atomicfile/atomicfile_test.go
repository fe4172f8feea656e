package atomicfile_test

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/util/atomicfile"
)

func TestWriteKeepsLinkAndMode(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs links and modes")
	}
	dir := t.TempDir()
	file, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
	require.NoError(t, os.WriteFile(file, []byte("old"), 0o600))
	require.NoError(t, os.Symlink(file, link))

	require.NoError(t, atomicfile.Write(link, []byte("new")))
	content, err := os.ReadFile(file)
	require.NoError(t, err)
	assert.Equal(t, "new", string(content))
	info, err := os.Stat(file)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode())
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, entries, 2)
}

func TestWriteChangesOnlyTheContent(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs links and modes")
	}
	t.Chdir(t.TempDir())
	check := func(path, content string, mode os.FileMode) {
		t.Helper()
		got, err := os.ReadFile(path)
		require.NoError(t, err)
		info, err := os.Lstat(path)
		require.NoError(t, err)
		assert.Equal(t, content, string(got))
		assert.Equal(t, mode, info.Mode())
	}

	require.NoError(t, os.MkdirAll("deep/folder", 0o777))
	require.NoError(t, os.Symlink("deep/folder", "shortcut"))
	require.NoError(t, os.Symlink("../file", "shortcut/dangling"))
	require.NoError(t, atomicfile.Write("shortcut/dangling", []byte("made")))
	require.NoError(t, os.Chmod("deep/file", 0o666))
	require.NoError(t, atomicfile.Write("shortcut/dangling", []byte("whatever the umask")))
	check("deep/file", "whatever the umask", 0o666)

	require.NoError(t, os.Link("deep/file", "hard"))
	require.NoError(t, os.Chmod("hard", 0o640))
	require.NoError(t, atomicfile.WriteExecutable("hard", []byte("shared")))
	check("deep/file", "shared", 0o750)

	require.NoError(t, os.Chmod("hard", 0o444))
	assert.ErrorContains(t, atomicfile.Write("hard", nil), "read-only")
	check("hard", "shared", 0o444)

	require.NoError(t, os.Symlink("loop", "loop"))
	assert.Error(t, atomicfile.Write("loop", nil))
}

func TestWriteNamesTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "missing", "file")
	err := atomicfile.Write(path, nil)
	assert.ErrorIs(t, err, os.ErrNotExist)
	assert.ErrorContains(t, err, "cannot write "+path+": ")
	assert.NotContains(t, err.Error(), ".hkc-")
}
