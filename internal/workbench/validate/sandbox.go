package validate

import (
	"context"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/hkc/hkc/internal/runtime/host"
	"github.com/hkc/hkc/internal/runtime/library"
)

// Sandbox returns a host on which a program changes nothing and does the same
// every time. It reads real files, relative to dir, but writes to memory. Its
// clock is simulated, its seeds are fixed, and output is discarded.
func Sandbox(dir, stdin string) library.Host {
	return &sandbox{Host: host.New(strings.NewReader(stdin), nil, nil), dir: dir, written: map[string]*strings.Builder{}}
}

type sandbox struct {
	library.Host
	dir     string
	clock   int64
	seeds   uint64
	written map[string]*strings.Builder
	open    []openFile // by handle, from one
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

func (s *sandbox) Open(path, mode string) (int, error) {
	path = s.resolve(path)
	content := s.written[path]
	if mode == "w" {
		content = &strings.Builder{}
	} else if content == nil {
		content = &strings.Builder{}
		if err := s.copyReal(content, path); err != nil && mode == "r" {
			return 0, err
		}
	}
	if mode != "r" {
		s.written[path] = content
	}
	s.open = append(s.open, openFile{content: content, writable: mode != "r"})
	return len(s.open), nil
}

func (s *sandbox) copyReal(to *strings.Builder, path string) error {
	handle, err := s.Host.Open(path, "r")
	if err != nil {
		return err
	}
	defer s.CloseAll()
	text, err := s.Host.Read(handle)
	to.WriteString(text)
	return err
}

func (s *sandbox) Read(handle int) (string, error) {
	f := &s.open[handle-1]
	if f.writable {
		return "", fs.ErrPermission
	}
	rest := f.content.String()[f.offset:]
	f.offset += len(rest)
	return rest, nil
}

func (s *sandbox) Write(handle int, data string) error {
	f := &s.open[handle-1]
	if !f.writable {
		return fs.ErrPermission
	}
	f.content.WriteString(data)
	return nil
}

func (s *sandbox) Close(int) error { return nil }
