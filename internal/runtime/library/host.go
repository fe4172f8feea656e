package library

import (
	"context"
	"errors"
	"io"
	"io/fs"
)

// Host is everything outside the program that it can see or change.
type Host interface {
	// Stdout and Stderr fail with [io.ErrClosedPipe] once their reader has gone.
	Stdout() io.Writer
	Stderr() io.Writer
	// Interactive reports whether a person is watching standard output.
	Interactive() bool
	// ReadLine returns the next line of input without its ending, or io.EOF.
	ReadLine() (string, error)

	Getenv(name string) (string, bool)
	// Now returns Unix time in milliseconds.
	Now() int64
	// ZoneOffset returns how many seconds local time is ahead of UTC, at a Unix time in seconds.
	ZoneOffset(seconds int64) int64
	Sleep(ctx context.Context, ms int64)
	// Seed returns a fresh seed for random numbers.
	Seed() uint64

	Exists(path string) bool
	// Open opens a file, and no folder, in mode "r", "w" or "a".
	Open(path, mode string) (File, error)
	// CloseAll closes the files that the program left open.
	CloseAll()

	// Stat follows links. Its error is [fs.ErrNotExist] if the path leads nowhere.
	Stat(path string) (FileInfo, error)
	// List returns the entries of a folder, sorted by name. Treat them as read-only.
	List(folder string) ([]Entry, error)
	// Replace makes data the content of a file, whole or not at all.
	Replace(path, data string) error
	// MakeFolder makes a folder and its parents, unless they exist.
	MakeFolder(path string) error
	Rename(from, to string) error
	// Remove removes a file, a link or an empty folder.
	Remove(path string) error
}

// FileInfo describes a file or a folder.
type FileInfo struct {
	IsFolder bool
	Size     int64
	Modified int64 // Unix time in seconds
}

// An Entry is a name in a folder. A link to a folder is no folder.
type Entry struct {
	Name             string
	IsFolder, IsLink bool
}

// ErrIsFolder says that a path leads to a folder where a file is needed.
var ErrIsFolder = errors.New("is a directory")

// File is an open file. One that is dropped without Close gives its descriptor back.
type File interface {
	// Read returns the rest of the file.
	Read() (string, error)
	// Write writes at once, so that nothing is lost if the file is never closed.
	Write(data string) error
	Close() error
}

// noHost is a world with nothing in it.
type noHost struct{}

func (noHost) Stdout() io.Writer              { return io.Discard }
func (noHost) Stderr() io.Writer              { return io.Discard }
func (noHost) Interactive() bool              { return false }
func (noHost) ReadLine() (string, error)      { return "", io.EOF }
func (noHost) Getenv(string) (string, bool)   { return "", false }
func (noHost) Now() int64                     { return 0 }
func (noHost) Sleep(context.Context, int64)   {}
func (noHost) Seed() uint64                   { return 0 }
func (noHost) Exists(string) bool             { return false }
func (noHost) Open(_, _ string) (File, error) { return nil, fs.ErrNotExist }
func (noHost) ZoneOffset(int64) int64         { return 0 }
func (noHost) Stat(string) (FileInfo, error)  { return FileInfo{}, fs.ErrNotExist }
func (noHost) List(string) ([]Entry, error)   { return nil, fs.ErrNotExist }
func (noHost) Replace(_, _ string) error      { return fs.ErrPermission }
func (noHost) MakeFolder(string) error        { return fs.ErrPermission }
func (noHost) Rename(_, _ string) error       { return fs.ErrNotExist }
func (noHost) Remove(string) error            { return fs.ErrNotExist }
func (noHost) CloseAll()                      {}

// reason returns the cause of a host error, without Go's "open path:" prefix.
func reason(err error) string {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	} else if cause := errors.Unwrap(err); cause != nil { // such as that of a rename
		err = cause
	}
	return err.Error()
}
