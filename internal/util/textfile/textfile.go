// Package textfile reads the text files that people hand to hkc: source, TOML,
// IR text and golden files. The text must be UTF-8. It comes back without a
// byte-order mark, and with "\n" for each "\r\n".
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"
)

// MaxSize is the size of the largest file that hkc reads, in bytes.
const MaxSize = 64 << 20

// An Error says why a file has no text to give.
type Error struct {
	Name  string
	Cause error
}

func (e *Error) Error() string { return fmt.Sprintf("cannot read %s: %v", e.Name, e.Cause) }
func (e *Error) Unwrap() error { return e.Cause }

// Read returns the text of the file at path. Its error is an [*Error].
func Read(path string) (string, error) {
	return ReadOpened(path, func() (fs.File, error) { return os.Open(path) })
}

// ReadOpened is [Read] for the file that open gives. Path names it in an error.
func ReadOpened(path string, open func() (fs.File, error)) (string, error) {
	f, err := open()
	if err != nil {
		return "", failure(path, err)
	}
	defer f.Close() //nolint:errcheck // nothing was written
	info, err := f.Stat()
	switch {
	case err != nil:
		return "", failure(path, err)
	case info.IsDir():
		return "", &Error{path, errors.New("it is a folder, not a file")}
	case info.Size() > MaxSize:
		return "", tooLarge(path)
	}
	return readSized(path, f, int(info.Size()))
}

// ReadAll is [Read] for a stream, such as standard input.
func ReadAll(name string, r io.Reader) (string, error) { return readSized(name, r, 0) }

// readSized reads a text that is expected to have a size, with no copy to grow it.
func readSized(name string, r io.Reader, size int) (string, error) {
	data := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(r, MaxSize+1)); err != nil {
		return "", failure(name, err)
	}
	return Clean(name, data.String())
}

// Clean is [Read] for a file that is already in memory.
func Clean(name, text string) (string, error) {
	switch {
	case len(text) > MaxSize:
		return "", tooLarge(name)
	case strings.HasPrefix(text, "\xff\xfe"), strings.HasPrefix(text, "\xfe\xff"):
		return "", &Error{name, errors.New("it is UTF-16 or UTF-32; save it as UTF-8")}
	case strings.Contains(text, "\x00"):
		return "", &Error{name, errors.New("it holds NUL bytes, as UTF-16 and binary files do; save it as UTF-8")}
	case !utf8.ValidString(text):
		return "", &Error{name, fmt.Errorf(
			"line %d is not valid UTF-8; if the file is in Shift-JIS or another encoding, save it as UTF-8",
			firstInvalidLine(text))}
	}
	return strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n"), nil
}

func firstInvalidLine(text string) int {
	number := 1
	for line := range strings.Lines(text) {
		if !utf8.ValidString(line) {
			break
		}
		number++
	}
	return number
}

func tooLarge(name string) error {
	return &Error{name, fmt.Errorf("it is larger than the limit of %d MB", MaxSize>>20)}
}

// failure drops the operation and the path that err would repeat.
func failure(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return &Error{name, err}
}
