package loader

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/hkc/hkc/internal/util/textfile"
)

// A LinkFS is a file system in which a file may have several names. A file is
// loaded once, under the name that Resolve gives.
type LinkFS interface {
	fs.FS

	// Resolve returns the name of a file after following every link.
	Resolve(name string) (string, error)
}

// Disk is the machine's own files. An editor can embed it, to lay the texts that
// are not yet saved over it.
type Disk struct{}

// Open implements [fs.FS].
func (Disk) Open(name string) (fs.File, error) { return os.Open(PathOf(name)) }

// Stat implements [fs.StatFS].
func (Disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(PathOf(name)) }

// Resolve implements [LinkFS].
func (Disk) Resolve(name string) (string, error) {
	path, err := filepath.EvalSymlinks(PathOf(name))
	return NameOf(path), err
}

// NameOf returns the name in [Options.FS] of an absolute path: the path with
// slashes and without the first, such as "home/a/b.hako" or "C:/a/b.hako".
func NameOf(path string) string {
	if name := strings.TrimPrefix(filepath.ToSlash(path), "/"); name != "" {
		return name
	}
	return "."
}

// PathOf undoes [NameOf].
func PathOf(name string) string {
	if path := filepath.FromSlash(name); filepath.IsAbs(path) {
		return path // it begins with a drive
	}
	return filepath.FromSlash("/" + name)
}

// A tree is a file system that takes absolute paths.
type tree struct{ fs.FS }

// realPath returns the one path of a file, however it was reached.
func (t tree) realPath(path string) string {
	if links, ok := t.FS.(LinkFS); ok {
		if name, err := links.Resolve(NameOf(path)); err == nil {
			return filepath.Clean(PathOf(name))
		}
	}
	return path
}

func (t tree) exists(path string) bool {
	_, err := fs.Stat(t.FS, NameOf(path))
	return err == nil
}

func (t tree) isDir(path string) bool {
	info, err := fs.Stat(t.FS, NameOf(path))
	return err == nil && info.IsDir()
}

// listing returns the names in dir, each after prefix.
func (t tree) listing(dir, prefix string) (names []string) {
	entries, _ := fs.ReadDir(t.FS, NameOf(dir)) // a folder that can't be read suggests nothing
	for _, entry := range entries {
		names = append(names, prefix+entry.Name())
	}
	return names
}

// read reads the file at path, and calls it name in an error.
func (t tree) read(name, path string) (string, error) {
	return textfile.ReadOpened(name, func() (fs.File, error) { return t.Open(NameOf(path)) })
}

// join returns path, taken from dir unless it is absolute.
func join(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// below returns path relative to dir, if it is in dir's tree.
func below(dir, path string) (relative string, ok bool) {
	relative, err := filepath.Rel(dir, path)
	return relative, err == nil && filepath.IsLocal(relative)
}

// displayName shortens a path that is below the working directory.
func (l *loader) displayName(path string) string {
	if relative, ok := below(l.Dir, path); ok {
		return filepath.ToSlash(relative)
	}
	if relative, ok := below(l.realPath(l.Dir), path); ok {
		return filepath.ToSlash(relative)
	}
	return path
}
