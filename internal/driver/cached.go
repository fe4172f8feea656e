package driver

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/hkc/hkc/internal/driver/cache"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/workbench"
)

// CompileCached is [Compile], but takes the program from a cache if it is there, and
// otherwise leaves it there. The passes must depend on nothing but the program and their options.
// Externs are those that the job's front end resolves.
func CompileCached(ctx context.Context, j workbench.Job, c *cache.Cache, externs ...*builtin.Builtin) (*workbench.Unit, error) {
	key, ok := cacheKey(j, externs)
	if !ok {
		return Compile(ctx, j)
	}
	if p, ok := c.Get(key); ok {
		unit := &workbench.Unit{Program: p.Module, Env: p.Env}
		attachCode(unit, j)
		return unit, nil
	}
	inputs, recording := c.Record(len(j.Text)), j
	recording.FS = inputs
	unit, err := Compile(ctx, recording)
	if err == nil {
		unit.Job = j
		c.Put(key, inputs, cache.Program{Module: MIR(unit), Env: unit.Env})
	}
	return unit, err
}

// cacheKey reports false for a job that must give more than mir, or that gains nothing.
func cacheKey(j workbench.Job, externs []*builtin.Builtin) (cache.Key, bool) {
	plan, _ := split(j.Plan)
	surelySmall := len(j.Text) < cache.MinSource && !strings.Contains(j.Text, "using")
	watched := j.Runner.Observers != nil || j.Runner.Audit || j.Warn
	if surelySmall || watched || plan.To != mir.IR || j.TextIR() != nil || j.FS != nil {
		return cache.Key{}, false
	}
	dir, err := filepath.Abs(j.Dir)
	if err != nil {
		return cache.Key{}, false
	}
	facts := []string{j.Name, j.Text, dir, root(j.Source), plan.Fingerprint(), fmt.Sprint(j.Runner.Verify)}
	for _, b := range externs {
		facts = append(facts, b.FullName())
	}
	key, err := cache.NewKey(facts...)
	return key, err == nil
}
