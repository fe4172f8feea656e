package cache

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// blockSize is the least that a file takes on disk.
const blockSize = 4 << 10

var errTooLarge = errors.New("the entry would take too much of the cache")

// reserve makes room for an entry. The library evicts by age alone, which bounds nothing.
//
// A file holds a running total that is never too low, so that the entries are counted only
// when it passes the limit or cannot be read.
func (c *folder) reserve(size, maxSize int64) error {
	if size += 2 * blockSize; size > maxSize/4 { // an entry is two files
		return errTooLarge
	}
	return lockedfile.Transform(filepath.Join(c.dir, "size"), func(text []byte) ([]byte, error) {
		total, err := strconv.ParseInt(string(text), 10, 64)
		if len(text) == 0 && c.isNew {
			total = 0
		} else if err != nil || total < 0 || total > maxSize-size {
			total = c.evict(maxSize / 2)
		}
		return strconv.AppendInt(nil, total+size, 10), nil
	})
}

// evict removes the files that were used longest ago, until the rest fit a size. It returns theirs.
func (c *folder) evict(limit int64) (total int64) {
	type file struct {
		path string
		fs.FileInfo
	}
	var files []file
	tree := os.DirFS(c.dir)
	names, _ := fs.Glob(tree, "??/*-[ad]") // the pattern is well formed
	for _, name := range names {
		if info, err := fs.Lstat(tree, name); err == nil {
			files = append(files, file{filepath.Join(c.dir, name), info})
			total += max(info.Size(), blockSize)
		}
	}
	slices.SortFunc(files, func(a, b file) int { return a.ModTime().Compare(b.ModTime()) })
	for _, f := range files {
		if total > limit && os.Remove(f.path) == nil {
			total -= max(f.Size(), blockSize)
		}
	}
	return total
}
