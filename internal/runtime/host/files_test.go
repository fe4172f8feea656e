//go:build linux

package host

import (
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/runtime/library"
)

func TestDroppedFilesGiveTheirDescriptorsBack(t *testing.T) {
	var limit syscall.Rlimit
	require.NoError(t, syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit))
	require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_NOFILE, &syscall.Rlimit{Cur: 40, Max: limit.Max}))
	defer func() { assert.NoError(t, syscall.Setrlimit(syscall.RLIMIT_NOFILE, &limit)) }()

	machine, path := New(nil, nil, nil), filepath.Join(t.TempDir(), "f")
	defer machine.CloseAll()
	kept, err := machine.Open(path, "w")
	require.NoError(t, err)
	for range 500 {
		_, err := machine.Open(path, "r")
		require.NoError(t, err)
	}
	assert.NoError(t, kept.Write("still open"))

	var held []library.File
	for err == nil {
		var file library.File
		file, err = machine.Open(path, "r")
		held = append(held, file)
	}
	assert.ErrorIs(t, err, syscall.EMFILE)
	text, err := held[0].Read()
	assert.NoError(t, err)
	assert.Equal(t, "still open", text)
}
