package loader

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/hkc/hkc/internal/util/textfile"
)

// join returns path, taken from dir unless it is absolute.
func join(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// realPath returns the one name of a file, however it was reached.
func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// displayName shortens a path that is below the working directory.
func (l *loader) displayName(path string) string {
	if relative, err := filepath.Rel(l.Dir, path); err == nil && filepath.IsLocal(relative) {
		return filepath.ToSlash(relative)
	}
	return path
}

// readAs reads the file at path, and calls it name in an error.
func readAs(name, path string) (string, error) {
	text, err := textfile.Read(path)
	if failure, ok := errors.AsType[*textfile.Error](err); ok {
		failure.Name = name
	}
	return text, err
}
