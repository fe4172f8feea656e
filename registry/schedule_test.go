package registry_test

import (
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/registry"
)

func TestAPassSeesOnlyFunctionsWithItsForms(t *testing.T) {
	pass := &registry.Pass{Name: "on-a", From: high, To: high, Run: replacing("a", "c", -1).On(a)}
	for _, verify := range []registry.Verify{registry.VerifyEach, registry.VerifyEnds, registry.VerifyOff} {
		in := program("ca", "cc")
		_, err := registry.Runner{Verify: verify}.Run(t.Context(), mustPlan(t, []string{"on-a"}, pass), in)
		require.NoError(t, err)
		assert.Equal(t, []*word{{"f0", "cc", 1}, {"f1", "cc", 0}}, in.funcs)
	}
}

// eachWord makes a pass over the whole program from a rewrite of one word.
func eachWord(old, replacement string, reports bool) registry.Body {
	return registry.Module(func(_ *registry.Context, p *words) bool {
		for _, f := range p.funcs {
			f.text = strings.ReplaceAll(f.text, old, replacement)
		}
		return reports
	})
}

// misreporting lists passes that each make one false claim, on the program "c", "cc".
var misreporting = map[string]struct {
	body registry.Body
	want string
}{
	"wrong-on":      {replacing("c", "b", 1).On(a, b), "has a wrong .On(a, b): it changes code that has no such form (in f0)"},
	"module-on":     {eachWord("c", "b", true).On(a), "has a wrong .On(a): it changes code that has no such form"},
	"silent":        {liar.Run, "reported no change, but made one (in f0)"},
	"module-silent": {eachWord("cc", "a", false), "reported no change, but made one (in f1)"},
	"half-silent": {
		registry.EachFunc(func(_ *registry.Context, f *word) bool { f.text += "b"; return f.name == "f0" }),
		"reported no change, but made one (in f1)",
	},
	"drops": {
		registry.Module(func(_ *registry.Context, p *words) bool { p.funcs = p.funcs[:1]; return false }),
		"reported no change, but made one",
	},
	"omits": {
		registry.Module(func(c *registry.Context, p *words) bool { p.funcs[0].text = "a"; c.ChangedOnly(); return true }),
		"changed a function that it left out of ChangedOnly (in f0)",
	},
	"fickle": {
		registry.EachFunc(func(_ *registry.Context, f *word) bool {
			if f.visits++; f.visits > 1 {
				f.text = ""
			}
			return f.text == ""
		}),
		"changed a function that it had left alone when it last saw it (in f0)",
	},
}

func TestAnAuditNamesAFalseClaim(t *testing.T) {
	for name, tc := range misreporting {
		p := mustPlan(t, []string{name, name}, &registry.Pass{Name: name, From: high, To: high, Run: tc.body})
		_, err := registry.Runner{Audit: true}.Run(t.Context(), p, program("c", "cc"))
		var misreport *registry.Misreport
		require.ErrorAs(t, err, &misreport, name)
		assert.EqualError(t, err, "pass "+name+" "+tc.want)
		assert.NotEqual(t, misreport.Before, misreport.After, name)
	}
}

func TestAnAuditAddsNoRemarks(t *testing.T) {
	pass := &registry.Pass{Name: "on-a", From: high, To: high, Run: replacing("a", "c", -1).On(a)}
	var remarks []registry.Remark
	_, err := registry.Runner{Audit: true, Remarks: true, Observers: []registry.Observer{
		func(e *registry.Event) error { remarks = append(remarks, e.Remarks...); return nil },
	}}.Run(t.Context(), mustPlan(t, []string{"on-a"}, pass), program("c", "a"))
	require.NoError(t, err)
	assert.Equal(t, []registry.Remark{{Message: "saw f1"}}, remarks)
}

// Even passes that make false claims give one result, wherever the checker runs.
func TestSchedulingDoesNotDependOnChecking(t *testing.T) {
	passes := []*registry.Pass{{Name: "on-a", From: high, To: high, Run: replacing("a", "bc", 1).On(a)}}
	choices := []string{"on-a", "pair-c", "raise-c"}
	for _, name := range slices.Sorted(maps.Keys(misreporting)) {
		passes = append(passes, &registry.Pass{Name: name, From: high, To: high, Run: misreporting[name].body})
		choices = append(choices, name)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		names := make([]string, 6)
		for i := range names {
			names[i] = choices[random.IntN(len(choices))]
		}
		p := mustPlan(t, names, passes...)
		run := func(verify registry.Verify) []*word {
			in := program("c", "cc", "bc")
			_, err := registry.Runner{Verify: verify}.Run(t.Context(), p, in)
			require.NoError(t, err)
			return in.funcs
		}
		want := run(registry.VerifyEach)
		require.Equal(t, want, run(registry.VerifyEnds), names)
		require.Equal(t, want, run(registry.VerifyOff), names)
	}
}

// A run that nobody watches takes each function through many passes at a time.
func TestWatchingChangesNeitherResultNorFault(t *testing.T) {
	passes := []*registry.Pass{
		{Name: "on-a", From: high, To: high, Run: replacing("a", "bc", 1).On(a), Breaks: high.No(b)},
		{Name: "stray-a", From: high, To: high, Run: replacing("cccc", "a", 1)},
		{Name: "fussy", From: high, To: high, Run: registry.EachFunc(func(_ *registry.Context, f *word) bool {
			if f.text == "bc" {
				panic("no bc")
			}
			return false
		})},
		{Name: "whole", From: high, To: high, Run: registry.Module(func(_ *registry.Context, p *words) bool {
			p.funcs[0].text += "a"
			return true
		})},
	}
	choices := []string{"on-a", "stray-a", "fussy", "whole", "pair-c", "lower-a", "@shrink", "@flat", "@nested"}
	const groups = `
group.flat = { repeat = 3, passes = ["on-a", "pair-c", "lower-a"] }
group.nested = { repeat = 2, passes = ["pair-c", "@shrink", "whole", "lower-a"] }`
	random, faults := rand.New(rand.NewPCG(3, 4)), 0
	for range 300 {
		names := make([]string, 5)
		for i := range names {
			names[i] = choices[random.IntN(len(choices))]
		}
		p, err := plan(t, groups, registry.Request{Passes: names}, passes...)
		require.NoError(t, err)
		run := func(r registry.Runner) (funcs []*word, fault string, index int) {
			in := program("c", "aaa", "bcc", "cccccccccccccccccccc")
			_, err := r.Run(t.Context(), p, in)
			if f, ok := errors.AsType[*registry.Fault](err); ok {
				return nil, f.Error(), f.Index
			}
			require.NoError(t, err)
			return in.funcs, "", 0
		}
		want, wantFault, wantIndex := run(registry.Runner{Observers: []registry.Observer{func(*registry.Event) error { return nil }}})
		got, fault, index := run(registry.Runner{Workers: 1 + random.IntN(3)})
		require.Equal(t, want, got, names)
		require.Equal(t, wantFault, fault, names)
		require.Equal(t, wantIndex, index, names)
		faults += min(index, 1)
	}
	assert.InDelta(t, 150, faults, 120, "both outcomes should be common")
}

func TestAChangeOfIRIsNeverSkipped(t *testing.T) {
	body := registry.Lower(func(_ *registry.Context, p *words) *words { return &words{low, p.funcs} }).On(a)
	out, err := registry.Runner{}.Run(t.Context(), mustPlan(t, []string{"down"}, &registry.Pass{Name: "down", From: high, To: low, Run: body}), program("c"))
	require.NoError(t, err)
	assert.Same(t, low, out.IR())
}

func TestAnEventSaysWhichFunctionsWereSkipped(t *testing.T) {
	pass := &registry.Pass{Name: "a-to-c", From: high, To: high, Run: replacing("a", "c", -1).On(a)}
	var skipped [][]bool
	runner := registry.Runner{Observers: []registry.Observer{func(e *registry.Event) error {
		skipped = append(skipped, []bool{e.Skipped(0), e.Skipped(1)})
		return nil
	}}}
	_, err := runner.Run(t.Context(), mustPlan(t, []string{"a-to-c"}, pass), program("c", "a"))
	require.NoError(t, err)
	assert.Equal(t, [][]bool{{false, false}, {true, false}}, skipped)
}

func TestASkippedFunctionMustStillKeepThePromise(t *testing.T) {
	pass := &registry.Pass{Name: "misses-b", From: high, To: high, Establishes: high.No(b), Run: replacing("b", "c", -1).On(a)}
	_, err := registry.Runner{}.Run(t.Context(), mustPlan(t, []string{"misses-b"}, pass), program("b"))
	assert.EqualError(t, err, "pass misses-b broke an invariant:\n  no-b: in f0: forbidden, at `b`")
}

func TestAPassReturnsOnlyToWhatAModulePassChanged(t *testing.T) {
	pass := &registry.Pass{Name: "grow-last", From: high, To: high, Run: registry.Module(func(c *registry.Context, p *words) bool {
		p.funcs = p.funcs[1:]
		p.funcs[1].text += "c"
		c.ChangedOnly(p.funcs[1])
		return true
	})}
	in := program("c", "c", "c")
	_, err := registry.Runner{}.Run(t.Context(), mustPlan(t, []string{"pair-c", "grow-last", "pair-c"}, pass), in)
	require.NoError(t, err)
	assert.Equal(t, []*word{{"f1", "c", 1}, {"f2", "c", 2}}, in.funcs)
}
