package host

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/util/atomicfile"
)

func (*files) Stat(path string) (library.FileInfo, error) {
	info, err := os.Stat(path)
	if err != nil {
		return library.FileInfo{}, absentBelowFile(path, err)
	}
	return library.FileInfo{IsFolder: info.IsDir(), Size: info.Size(), Modified: info.ModTime().Unix()}, nil
}

// absentBelowFile says that there is no such file if a part of the path is a file.
func absentBelowFile(path string, err error) error {
	if errors.Is(err, syscall.ENOTDIR) {
		return &fs.PathError{Op: "open", Path: path, Err: syscall.ENOENT}
	}
	return err
}

func (*files) List(folder string) ([]library.Entry, error) {
	found, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	entries := make([]library.Entry, len(found))
	for i, entry := range found {
		entries[i] = library.Entry{Name: entry.Name(), IsFolder: entry.IsDir(), IsLink: entry.Type()&fs.ModeSymlink != 0}
	}
	return entries, nil
}

func (*files) Replace(path, data string) error { return atomicfile.Replace(path, []byte(data)) }
func (*files) MakeFolder(path string) error    { return os.MkdirAll(path, 0o777) }
func (*files) Rename(from, to string) error    { return os.Rename(from, to) }
func (*files) Remove(path string) error        { return os.Remove(path) }
