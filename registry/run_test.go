package registry_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/registry"
)

func mustPlan(t *testing.T, passes []string, extra ...*registry.Pass) *registry.Plan {
	t.Helper()
	p, err := plan(t, "", registry.Request{Passes: passes}, extra...)
	require.NoError(t, err)
	return p
}

func TestRunShowsEachPass(t *testing.T) {
	p, err := plan(t, mine+"options.truncate.width = 0", registry.Request{})
	require.NoError(t, err)
	var log []string
	out, err := registry.Runner{Observers: []registry.Observer{func(e *registry.Event) error {
		if e.Pass != nil {
			log = append(log, fmt.Sprint(e.Index, " ", e.Pass.Name, " ", e.Round, e.Changed, " ", irdefs.Text(e.Program)))
		}
		return nil
	}}}.Run(t.Context(), p, program("ab"))
	require.NoError(t, err)
	assert.Same(t, low, out.IR())
	assert.Equal(t, []string{
		"1 lower-a 0 true bb\n", "2 lower-b 0 true cc\n", "3 pair-c 1 true c\n", "4 pair-c 2 false c\n",
		"5 truncate 0 true \n", "6 descend 0 true \n", "7 tidy-low 0 false \n",
	}, log)
}

func TestRepeatRevisitsOnlyWhatChanged(t *testing.T) {
	in := program("a", "ccc", "cccccccccc")
	_, err := registry.Runner{}.Run(t.Context(), mustPlan(t, []string{"@shrink"}), in)
	require.NoError(t, err)
	assert.Equal(t, []*word{{"f0", "a", 1}, {"f1", "c", 3}, {"f2", "ccccc", 5}}, in.funcs)
}

func TestNestedRepeatsShareWhatChanged(t *testing.T) {
	p, err := plan(t, "[group.outer]\nrepeat = 3\npasses = ['@shrink']", registry.Request{Passes: []string{"@outer"}})
	require.NoError(t, err)
	in := program("a", "cccccccccc")
	_, err = registry.Runner{}.Run(t.Context(), p, in)
	require.NoError(t, err)
	assert.Equal(t, []*word{{"f0", "a", 1}, {"f1", "c", 10}}, in.funcs)
}

// liar brings back a form that it doesn't declare, and says it changed nothing.
var liar = &registry.Pass{Name: "liar", From: high, To: high, Run: registry.EachFunc(func(_ *registry.Context, f *word) bool {
	f.text += "a"
	return false
})}

func TestViolationsNameThePass(t *testing.T) {
	p := mustPlan(t, []string{"lower-a", "liar", "pair-c"}, liar)
	_, err := registry.Runner{}.Run(t.Context(), p, program("b", "c"))
	assert.EqualError(t, err, "pass liar broke an invariant:\n  no-a: in f0: forbidden, at `a`\n  no-a: in f1: forbidden, at `a`")
	var violation *irdefs.Violation
	assert.ErrorAs(t, err, &violation)

	_, err = registry.Runner{Verify: registry.VerifyEnds}.Run(t.Context(), p, program("b"))
	assert.ErrorContains(t, err, "a pass broke an invariant")
	_, err = registry.Runner{Verify: registry.VerifyOff}.Run(t.Context(), p, program("b"))
	assert.NoError(t, err)
}

func TestInputIsChecked(t *testing.T) {
	p, err := plan(t, "", registry.Request{Passes: []string{"lower-b"}, Open: true})
	require.NoError(t, err)
	_, err = registry.Runner{}.Run(t.Context(), p, program("a"))
	var input *registry.InputError
	assert.ErrorAs(t, err, &input)
}

func TestPanicsNameTheEarliestFunction(t *testing.T) {
	fuss := func(f *word) {
		if f.text == "b" {
			panic("no b")
		}
	}
	for _, body := range []registry.Body{
		registry.EachFunc(func(_ *registry.Context, f *word) bool { fuss(f); return false }),
		registry.Module(func(c *registry.Context, p *words) bool {
			c.EachFunc(p, func(_ *registry.Context, i int) { fuss(p.funcs[i]) })
			return false
		}),
	} {
		p := mustPlan(t, []string{"fussy"}, &registry.Pass{Name: "fussy", From: high, To: high, Run: body})
		_, err := registry.Runner{Workers: 4}.Run(t.Context(), p, program(slices.Repeat([]string{"a", "c", "b"}, 300)...))
		assert.EqualError(t, err, "pass fussy panicked in f2: no b")
	}
}

func TestLoweringMustGiveItsIR(t *testing.T) {
	stay := &registry.Pass{Name: "stay", From: high, To: low, Run: registry.Module(func(*registry.Context, *words) bool { return false })}
	_, err := registry.Runner{}.Run(t.Context(), mustPlan(t, []string{"stay"}, stay), program("a"))
	assert.ErrorContains(t, err, "declared to give low, but gave high")
}

func TestWorkersDoNotChangeTheResult(t *testing.T) {
	run := func(workers int) (text string, remarks []registry.Remark) {
		out, err := registry.Runner{Workers: workers, Remarks: true, Timed: true, Observers: []registry.Observer{
			func(e *registry.Event) error { remarks = append(remarks, e.Remarks...); return nil },
		}}.Run(t.Context(), mustPlan(t, []string{"@lower", "@shrink"}), program(slices.Repeat([]string{"abc", "c"}, 500)...))
		require.NoError(t, err)
		return irdefs.Text(out), remarks
	}
	wantText, wantRemarks := run(1)
	text, remarks := run(8)
	assert.Equal(t, wantText, text)
	assert.Equal(t, wantRemarks, remarks)
	assert.Equal(t, registry.Remark{Pos: source.NoPos, Message: "saw f999"}, remarks[999])
}

func TestCancelStopsWithinAPass(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	visits := 0
	quit := &registry.Pass{Name: "quit", From: high, To: high, Run: registry.EachFunc(func(*registry.Context, *word) bool {
		visits++
		cancel()
		return false
	})}
	_, err := registry.Runner{}.Run(ctx, mustPlan(t, []string{"quit", "quit"}, quit), program("a", "b"))
	assert.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, 1, visits)
}

func TestObserverEndsTheRun(t *testing.T) {
	enough := errors.New("enough")
	in := program("a")
	_, err := registry.Runner{Observers: []registry.Observer{func(*registry.Event) error { return enough }}}.
		Run(t.Context(), mustPlan(t, []string{"lower-a"}), in)
	assert.ErrorIs(t, err, enough)
	assert.Equal(t, "a", in.funcs[0].text)
}

func TestANamedPipelineResumesWhereTheInputIsReady(t *testing.T) {
	p, err := plan(t, "[pipeline.full]\npasses = ['lower-b', 'pair-c']", registry.Request{Open: true})
	require.NoError(t, err)
	for input, want := range map[string]string{"bc": "c", "abcc": "abc"} {
		in := program(input)
		_, err = registry.Runner{}.Run(t.Context(), p, in)
		require.NoError(t, err)
		assert.Equal(t, want, in.funcs[0].text)
	}
}
