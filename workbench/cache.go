package workbench

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/driver/cache"
)

// cacheFor returns the user's cache of compiled programs, or nil if the job is not to use it.
// A pass that the user wrote in Go always runs, since it may read or print anything.
func (r *runCommand) cacheFor(job driver.Job) *cache.Cache {
	dir, err := os.UserCacheDir()
	if err != nil || !filepath.IsAbs(dir) || r.noCache || r.timePasses || slices.ContainsFunc(r.Extra, job.Plan.Runs) {
		return nil
	}
	return cache.New(filepath.Join(dir, "hkc", "programs"))
}
