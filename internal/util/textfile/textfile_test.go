package textfile_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/util/textfile"
)

func write(t *testing.T, data string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a file.hako")
	require.NoError(t, os.WriteFile(path, []byte(data), 0o600))
	return path
}

func TestReadDropsMarkAndCarriageReturns(t *testing.T) {
	text, err := textfile.Read(write(t, "\ufeff箱\r\n\tb"))
	require.NoError(t, err)
	assert.Equal(t, "箱\n\tb", text)
}

func TestReadNamesTheCause(t *testing.T) {
	huge := write(t, "")
	require.NoError(t, os.Truncate(huge, textfile.MaxSize+1))
	for path, cause := range map[string]string{
		write(t, "\xff\xfea\x00"):     "it is UTF-16",
		write(t, "a\x00b\x00"):        "NUL bytes",
		write(t, "ok\n// \x94\xa0\n"): "line 2 is not valid UTF-8; if the file is in Shift-JIS",
		t.TempDir():                   "it is a folder",
		huge:                          "larger than the limit of 64 MB",
	} {
		_, err := textfile.Read(path)
		require.ErrorContains(t, err, "cannot read "+path+": ")
		assert.ErrorContains(t, err, cause)
	}
}

func TestReadKeepsTheSystemsError(t *testing.T) {
	_, err := textfile.Read(filepath.Join(t.TempDir(), "absent"))
	assert.ErrorIs(t, err, fs.ErrNotExist)
}
