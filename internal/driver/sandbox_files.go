package driver

import (
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/hkc/hkc/internal/runtime/library"
)

// A change is what a program in a sandbox has put at a path, in place of whatever is
// really there: a file, a folder, or nothing.
type change struct {
	content  *strings.Builder // nil unless it is a file
	removed  bool
	modified int64
}

func (s *sandbox) resolve(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(s.dir, path)
}

// put makes a file at a path, or a folder if content is nil.
func (s *sandbox) put(path string, content *strings.Builder) {
	s.changes[s.resolve(path)] = change{content: content, modified: s.clock / 1000}
}

func (s *sandbox) Stat(path string) (library.FileInfo, error) {
	switch c, changed := s.changes[s.resolve(path)]; {
	case c.removed || path == "":
		return library.FileInfo{}, syscall.ENOENT
	case !changed:
		return s.Host.Stat(s.resolve(path))
	case c.content == nil:
		return library.FileInfo{IsFolder: true, Modified: c.modified}, nil
	default:
		return library.FileInfo{Size: int64(c.content.Len()), Modified: c.modified}, nil
	}
}

func (s *sandbox) Exists(path string) bool {
	_, err := s.Stat(path)
	return err == nil
}

func (s *sandbox) requireFolder(path string) error {
	info, err := s.Stat(path)
	if err == nil && !info.IsFolder {
		return syscall.ENOTDIR
	}
	return err
}

func (s *sandbox) requireParent(path string) error {
	return s.requireFolder(filepath.Join(path, ".."))
}

func (s *sandbox) List(folder string) ([]library.Entry, error) {
	if err := s.requireFolder(folder); err != nil {
		return nil, err
	}
	folder = s.resolve(folder)
	found, err := s.Host.List(folder)
	if _, isOwn := s.changes[folder]; err != nil && !isOwn {
		return nil, err
	}
	entries := map[string]library.Entry{}
	for _, entry := range found {
		entries[entry.Name] = entry
	}
	for path, c := range s.changes {
		if name := filepath.Base(path); filepath.Dir(path) == folder {
			if entries[name] = (library.Entry{Name: name, IsFolder: c.content == nil}); c.removed {
				delete(entries, name)
			}
		}
	}
	return slices.SortedFunc(maps.Values(entries), func(a, b library.Entry) int { return strings.Compare(a.Name, b.Name) }), nil
}

// content returns the text of a file, which for a real one is a copy.
func (s *sandbox) content(path string) (*strings.Builder, error) {
	if info, err := s.Stat(path); err != nil {
		return nil, err
	} else if info.IsFolder {
		return nil, library.ErrIsFolder
	} else if c, changed := s.changes[s.resolve(path)]; changed {
		return c.content, nil
	}
	file, err := s.Host.Open(s.resolve(path), "r")
	if err != nil {
		return nil, err
	}
	defer s.CloseAll()
	text, err := file.Read()
	content := &strings.Builder{}
	content.WriteString(text)
	return content, err
}

func (s *sandbox) Open(path, mode string) (library.File, error) {
	content, err := s.content(path)
	switch {
	case mode == "r" && err == nil:
		return &openFile{content: content}, nil
	case mode == "r" || errors.Is(err, library.ErrIsFolder):
		return nil, err
	case mode == "w" || err != nil:
		content = &strings.Builder{}
	}
	s.put(path, content)
	return &openFile{content: content, writable: true}, nil
}

func (s *sandbox) Replace(path, data string) error {
	if err := s.requireParent(path); err != nil {
		return err
	}
	file, err := s.Open(path, "w")
	if err != nil {
		return err
	}
	return file.Write(data)
}

func (s *sandbox) MakeFolder(path string) error {
	if err := s.requireFolder(path); !errors.Is(err, fs.ErrNotExist) || path == "" {
		return err
	}
	if err := s.MakeFolder(filepath.Join(path, "..")); err != nil {
		return err
	}
	s.put(path, nil)
	return nil
}

func (s *sandbox) Remove(path string) error {
	if _, err := s.Stat(path); err != nil {
		return err
	} else if entries, _ := s.List(path); len(entries) > 0 { // a file has none
		return syscall.ENOTEMPTY
	}
	s.changes[s.resolve(path)] = change{removed: true}
	return nil
}

func (s *sandbox) Rename(from, to string) error {
	source, err := s.Stat(from)
	if err != nil {
		return err
	}
	switch target, err := s.Stat(to); {
	case target.IsFolder:
		return syscall.EEXIST
	case s.resolve(from) == s.resolve(to):
		return nil
	case source.IsFolder && err == nil:
		return syscall.ENOTDIR
	case strings.HasPrefix(s.resolve(to), s.resolve(from)+string(filepath.Separator)):
		return syscall.EINVAL
	}
	if err := s.requireParent(to); err != nil {
		return err
	}
	return s.move(from, to, source.IsFolder)
}

func (s *sandbox) move(from, to string, isFolder bool) error {
	if isFolder {
		entries, err := s.List(from)
		s.put(to, nil)
		for _, entry := range entries {
			err = errors.Join(err, s.move(filepath.Join(from, entry.Name), filepath.Join(to, entry.Name), entry.IsFolder))
		}
		return errors.Join(err, s.Remove(from))
	}
	content, err := s.content(from)
	if err != nil {
		return err
	}
	s.put(to, content)
	return s.Remove(from)
}

type openFile struct {
	content  *strings.Builder
	writable bool
	offset   int
}

func (f *openFile) Read() (string, error) {
	if f.writable {
		return "", fs.ErrPermission
	}
	rest := f.content.String()[f.offset:]
	f.offset += len(rest)
	return rest, nil
}

func (f *openFile) Write(data string) error {
	if !f.writable {
		return fs.ErrPermission
	}
	f.content.WriteString(data)
	return nil
}

func (f *openFile) Close() error { return nil }
