package driver

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/runtime/host"
)

func TestSandboxWritesToMemory(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "log"), []byte("real "), 0o666))
	host := newSandbox(host.New(nil, nil, nil), dir)
	for _, name := range []string{"log", "new"} {
		file, err := host.Open(name, "a")
		require.NoError(t, err)
		require.NoError(t, file.Write("added"))
	}

	file, err := host.Open("./log", "r")
	require.NoError(t, err)
	text, err := file.Read()
	require.NoError(t, err)
	assert.Equal(t, "real added", text)
	assert.True(t, host.Exists("new"))
	_, err = host.Open("missing", "r")
	assert.ErrorIs(t, err, os.ErrNotExist)

	onDisk, err := os.ReadFile(filepath.Join(dir, "log"))
	require.NoError(t, err)
	assert.Equal(t, "real ", string(onDisk))
	assert.NoFileExists(t, filepath.Join(dir, "new"))
}
