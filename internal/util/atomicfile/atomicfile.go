// Package atomicfile is how every command writes a file that the user names, and how a
// program's Fs.write does. It is compiled into executables, so it imports only the standard library.
//
// The file is replaced whole or not at all, and only its content changes: links
// to it, its owner and its mode stay, and a read-only file is refused. Where a
// rename could not keep all that, the file is overwritten in place. A device, a
// pipe or an open descriptor such as /dev/stdout is written to, never replaced.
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

// Write makes data the content of the file at path.
func Write(path string, data []byte) error { return describe(path, write(path, data, plain)) }

// WriteExecutable is [Write], and also lets whoever may read the file run it,
// unless someone may run it already.
func WriteExecutable(path string, data []byte) error {
	return describe(path, write(path, data, executable))
}

// Replace is [Write] for when whole or not at all matters most. It never overwrites a
// regular file in place, so other hard links keep the old content, and it fails if the
// folder is read-only or the owner cannot be kept.
func Replace(path string, data []byte) error { return describe(path, write(path, data, strict)) }

type manner uint8

const (
	plain manner = iota
	executable
	strict
)

// describe names the file that the user knows, in place of a draft or a link's target.
func describe(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", path, cmp.Or(errors.Unwrap(err), err))
}

func write(path string, data []byte, how manner) error {
	old, err := os.Stat(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	// Sharing the stream keeps its position, and what else is written to it.
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && os.SameFile(info, old) {
			_, err := stream.Write(data)
			return err
		}
	}
	target, isDescriptor := followLinks(path)
	switch {
	case old == nil && how == executable:
		return replace(target, data, 0o777, nil)
	case old == nil:
		return replace(target, data, 0o666, nil)
	case isDescriptor || !old.Mode().IsRegular():
		return writeInPlace(path, data, os.O_APPEND)
	case isReadOnly(target, old):
		return errors.New("it is read-only")
	}

	mode := old.Mode()
	if how == executable && mode&0o111 == 0 {
		mode |= mode & 0o444 >> 2
	}
	if how == strict || !hasHardLinks(old) {
		err := replace(target, data, mode.Perm(), func(draft *os.File) error {
			return cmp.Or(copyOwner(draft, old), draft.Chmod(mode))
		})
		if how == strict || !errors.Is(err, fs.ErrPermission) { // the folder is read-only, or the file is another user's
			return err
		}
	}
	if err := writeInPlace(target, data, os.O_TRUNC); err != nil || mode == old.Mode() {
		return err
	}
	return os.Chmod(target, mode)
}

// followLinks returns the path that a chain of symbolic links ends in, which
// need not exist, and whether the chain passes through an open descriptor. The
// chain must not be a loop.
func followLinks(path string) (target string, isDescriptor bool) {
	for {
		// Joining would be wrong: it drops "link/..", which the system follows.
		dir, _ := filepath.Split(path)
		if resolved, err := filepath.EvalSymlinks(dir + "."); err == nil {
			inProc, _ := filepath.Match("/proc/*/fd", resolved) // the pattern is valid
			if inProc || resolved == "/dev/fd" {
				return path, true
			}
		}
		next, err := os.Readlink(path)
		switch {
		case err != nil:
			return path, false
		case filepath.IsAbs(next):
			path = next
		default:
			path = dir + next
		}
	}
}

// isReadOnly asks the mode as well as the system, which lets root write anything.
func isReadOnly(path string, info fs.FileInfo) bool {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err == nil {
		err = file.Close()
	}
	return info.Mode()&0o222 == 0 || errors.Is(err, fs.ErrPermission)
}

// replace writes a draft beside path, lets finish adjust it if that is not nil,
// and renames it.
func replace(path string, data []byte, perm fs.FileMode, finish func(draft *os.File) error) error {
	dir, _ := filepath.Split(path)
	draft, err := os.OpenFile(fmt.Sprintf("%s.hkc-%x", dir, rand.Uint64()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if _, err = draft.Write(data); err == nil && finish != nil {
		err = finish(draft)
	}
	if err := cmp.Or(err, draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

func writeInPlace(path string, data []byte, flag int) error {
	file, err := os.OpenFile(path, os.O_WRONLY|flag, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return cmp.Or(err, file.Close())
}
