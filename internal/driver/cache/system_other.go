//go:build !unix

package cache

import (
	"os"

	gocache "github.com/rogpeppe/go-internal/cache"
)

// privateDir creates a folder if need be. On Windows it inherits the access
// list of the user's profile, which admits no other user.
func privateDir(path string) (string, error) { return path, os.MkdirAll(path, 0o700) }

// executableID tells this executable from any other.
func executableID() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	hash, err := gocache.FileHash(path)
	return string(hash[:]), err
}
