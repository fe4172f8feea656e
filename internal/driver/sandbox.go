package driver

import (
	"context"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/hkc/hkc/internal/runtime/library"
)

// newSandbox returns a host on which a program changes nothing and does the same
// every time. It reads real files, relative to dir, but writes to memory. Its
// clock is simulated, its seeds are fixed, and its streams are those of host.
func newSandbox(host library.Host, dir string) library.Host {
	return &sandbox{Host: host, dir: dir, written: map[string]*strings.Builder{}}
}

type sandbox struct {
	library.Host
	dir     string
	clock   int64
	seeds   uint64
	written map[string]*strings.Builder
}

type openFile struct {
	content  *strings.Builder
	writable bool
	offset   int
}

func (s *sandbox) Now() int64 {
	s.clock++ // so that a loop that waits for the clock ends
	return s.clock
}

func (s *sandbox) Sleep(_ context.Context, ms int64) { s.clock += max(ms, 0) }

func (s *sandbox) Seed() uint64 {
	s.seeds++
	return s.seeds
}

func (s *sandbox) resolve(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(s.dir, path)
}

func (s *sandbox) Exists(path string) bool {
	return s.written[s.resolve(path)] != nil || s.Host.Exists(s.resolve(path))
}

func (s *sandbox) Open(path, mode string) (library.File, error) {
	path = s.resolve(path)
	content := s.written[path]
	if mode == "w" {
		content = &strings.Builder{}
	} else if content == nil {
		content = &strings.Builder{}
		if err := s.copyReal(content, path); err != nil && mode == "r" {
			return nil, err
		}
	}
	if mode != "r" {
		s.written[path] = content
	}
	return &openFile{content: content, writable: mode != "r"}, nil
}

func (s *sandbox) copyReal(to *strings.Builder, path string) error {
	file, err := s.Host.Open(path, "r")
	if err != nil {
		return err
	}
	defer s.CloseAll()
	text, err := file.Read()
	to.WriteString(text)
	return err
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
