//go:build unix

package cache

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"golang.org/x/sys/unix"
)

// privateDir creates a folder if need be, and returns its path with links followed. It fails
// unless the user owns the folder, and nobody else may enter it or put another in its place.
func privateDir(path string) (string, error) {
	dir, err := safeDir(path)
	var s unix.Stat_t
	if err == nil {
		err = unix.Lstat(dir, &s)
	}
	if err == nil && (int(s.Uid) != os.Geteuid() || s.Mode&0o077 != 0) {
		err = fmt.Errorf("%s is not private", dir)
	}
	return dir, err
}

// safeDir is like privateDir for a folder that others may read. It creates nothing in a folder
// that is not safe, such as the home of the user who ran sudo.
func safeDir(path string) (string, error) {
	dir, err := filepath.EvalSymlinks(path)
	if errors.Is(err, fs.ErrNotExist) {
		if dir, err = safeDir(filepath.Dir(path)); err == nil {
			dir = filepath.Join(dir, filepath.Base(path))
			_ = os.Mkdir(dir, 0o700) // another process may be first; what follows tests the result
		}
	}
	for above := dir; err == nil; above = filepath.Dir(above) {
		if err = requireUnshared(above); above == filepath.Dir(above) {
			break
		}
	}
	return dir, err
}

// requireUnshared fails if anyone but the user and root may rename what the user has in a folder.
func requireUnshared(dir string) error {
	var s unix.Stat_t
	if err := unix.Lstat(dir, &s); err != nil {
		return err
	}
	user := os.Geteuid()
	ownGroup := int(s.Gid) == user && os.Getegid() == user // as on systems that give each user a group
	writable := s.Mode&0o002 != 0 || s.Mode&0o020 != 0 && !ownGroup
	if s.Mode&unix.S_IFMT != unix.S_IFDIR || int(s.Uid) != user && s.Uid != 0 || writable && s.Mode&unix.S_ISVTX == 0 {
		return fmt.Errorf("%s is shared with other users", dir)
	}
	return nil
}

// executableID tells this executable from any other. Hashing it would take longer than a hit
// does, and the system sets a file's change time at every write, whatever the writer asks.
func executableID() (id string, err error) {
	path := "/proc/self/exe" // the file that is running, even if another has taken its name
	if runtime.GOOS != "linux" {
		path, err = os.Executable()
	}
	var s unix.Stat_t
	if err == nil {
		err = unix.Stat(path, &s)
	}
	return fmt.Sprint(s.Dev, s.Ino, s.Size, s.Mtim, s.Ctim), err
}
