package cli

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/driver/cache"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench"
)

// A programCache is the user's cache of compiled programs, opened when it is needed.
type programCache struct {
	off     bool
	extra   []*registry.Pass
	externs []*builtin.Builtin
	open    *cache.Cache
}

// compile is [driver.Compile] by way of the cache. A pass that the user wrote in Go always
// runs, since it may read or print anything.
func (c *programCache) compile(ctx context.Context, job workbench.Job) (*workbench.Unit, error) {
	dir, err := os.UserCacheDir()
	if err != nil || !filepath.IsAbs(dir) || c.off || slices.ContainsFunc(c.extra, job.Plan.Runs) {
		return driver.Compile(ctx, job)
	}
	if c.open == nil {
		c.open = cache.New(filepath.Join(dir, "hkc", "programs"))
	}
	return driver.CompileCached(ctx, job, c.open, c.externs...)
}

// close waits for what is still being written.
func (c *programCache) close() {
	if c.open != nil {
		c.open.Close()
	}
}
