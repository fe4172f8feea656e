package driver

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/hkc/hkc/internal/driver/cache"
	"github.com/hkc/hkc/irdefs/mir"
)

// CompileCached is [Job.Compile], but takes the program from a cache if it is there, and
// otherwise leaves it there. The passes must depend on nothing but the program and their options.
func (j Job) CompileCached(ctx context.Context, c *cache.Cache) (*Unit, error) {
	key, ok := j.cacheKey()
	if !ok {
		return j.Compile(ctx)
	}
	if p, ok := c.Get(key); ok {
		unit := &Unit{Program: p.Module, Env: p.Env, Job: j}
		j.attachCode(unit)
		return unit, nil
	}
	inputs, recording := c.Record(len(j.Text)), j
	recording.Loader.FS = inputs
	unit, err := recording.Compile(ctx)
	if err == nil {
		unit.Job = j
		c.Put(key, inputs, cache.Program{Module: unit.MIR(), Env: unit.Env})
	}
	return unit, err
}

// cacheKey reports false for a job that must give more than mir, or that gains nothing.
func (j Job) cacheKey() (cache.Key, bool) {
	plan, _ := j.split()
	surelySmall := len(j.Text) < cache.MinSource && !strings.Contains(j.Text, "using")
	watched := j.Runner.Observers != nil || j.Runner.Audit || j.Loader.Warnings
	if surelySmall || watched || plan.To != mir.IR || TextIR(j.Name) != nil || j.Loader.FS != nil {
		return cache.Key{}, false
	}
	dir, err := filepath.Abs(j.Loader.Dir)
	if err != nil {
		return cache.Key{}, false
	}
	key, err := cache.NewKey(j.Name, j.Text, dir, j.Loader.Root, plan.Fingerprint(), fmt.Sprint(j.Runner.Verify))
	return key, err == nil
}
