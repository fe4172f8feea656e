// Package atomicfile writes a file whole or not at all.
package atomicfile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Write replaces the file at path, which keeps its old content if that fails.
// It follows a symbolic link, and keeps the permissions of an existing file. A
// device or a pipe is written to directly.
func Write(path string, data []byte) error {
	err := write(path, data)
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", path, cmp.Or(errors.Unwrap(err), err))
}

func write(path string, data []byte) error {
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() {
		return os.WriteFile(path, data, 0o666)
	} else if err == nil {
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}

	draft, err := os.OpenFile(filepath.Join(filepath.Dir(path), fmt.Sprintf(".hkc-%x", rand.Uint64())), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if old != nil {
		err = draft.Chmod(old.Mode().Perm())
	}
	if err == nil {
		_, err = draft.Write(data)
	}
	if err := cmp.Or(err, draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}
