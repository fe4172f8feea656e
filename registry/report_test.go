package registry_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/registry"
)

func TestReportsDoNotDependOnTheSchedule(t *testing.T) {
	reporter := func(name, letter string, report func(*registry.Context, *word)) *registry.Pass {
		return &registry.Pass{Name: name, From: high, To: high, Run: registry.EachFunc(func(c *registry.Context, f *word) bool {
			if strings.Contains(f.text, letter) {
				report(c, f)
			}
			return false
		})}
	}
	extra := []*registry.Pass{
		reporter("warn-a", "a", func(c *registry.Context, f *word) { c.Warnf(source.NoPos, "%s has an a", f.name) }),
		reporter("refuse-b", "b", func(c *registry.Context, f *word) { c.Errorf(source.NoPos, "%s has a b", f.name) }),
		reporter("refuse-c", "c", func(c *registry.Context, f *word) { c.Errorf(source.NoPos, "%s has a c", f.name) }),
		reporter("trip", "a", func(*registry.Context, *word) { panic("too late to matter") }),
	}
	p := mustPlan(t, []string{"warn-a", "refuse-b", "refuse-c", "trip"}, extra...)
	for _, workers := range []int{1, 4} {
		for _, observers := range [][]registry.Observer{nil, {func(*registry.Event) error { return nil }}} {
			runner := registry.Runner{Workers: workers, Observers: observers, Warn: func(source.Diagnostics) { t.Error("the run failed") }}
			_, err := runner.Run(t.Context(), p, program(slices.Concat([]string{"c", "b", "a", "bc"}, make([]string, 100))...))
			assert.EqualError(t, err, "error: f1 has a b\nerror: f3 has a b\nwarning: f2 has an a")
		}
	}
}

func TestLoweringMayGiveUp(t *testing.T) {
	refuse := &registry.Pass{Name: "refuse", From: high, To: low, Run: registry.Lower(func(c *registry.Context, _ *words) *words {
		c.Errorf(source.NoPos, "no")
		return nil
	})}
	_, err := registry.Runner{}.Run(t.Context(), mustPlan(t, []string{"refuse"}, refuse), program("a"))
	assert.EqualError(t, err, "error: no")
}
