// Package sourcefiles finds the source files in a folder.
package sourcefiles

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Below returns the files in and below a folder that have an extension, apart from
// hidden ones and those in hidden folders. It goes on past a folder that it cannot
// read, and returns the first such error too.
func Below(folder, extension string) (files []string, failure error) {
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			failure = cmp.Or(failure, fmt.Errorf("in %s: %w", folder, err))
		case name != "." && strings.HasPrefix(entry.Name(), "."):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir() && strings.EqualFold(filepath.Ext(name), extension):
			files = append(files, filepath.Join(folder, filepath.FromSlash(name)))
		}
		return nil
	})
	return files, cmp.Or(failure, err)
}
