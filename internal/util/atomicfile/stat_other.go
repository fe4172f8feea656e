//go:build !unix

package atomicfile

import (
	"io/fs"
	"os"
)

// Outside Unix, a file's description holds neither its links nor its owner.

func hasHardLinks(fs.FileInfo) bool         { return false }
func copyOwner(*os.File, fs.FileInfo) error { return nil }
