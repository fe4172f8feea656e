package hkc_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/registry"
)

// onInt declares a built-in from one Integer to another.
func onInt(name string, effects hkc.Effects, run func(int64) (hkc.Value, error)) *hkc.Builtin {
	return &hkc.Builtin{
		Name: name, Params: []builtin.Kinds{builtin.Ints}, Result: builtin.Ints, Effects: effects,
		Run: func(_ context.Context, args []hkc.Value) (hkc.Value, error) { return run(args[0].Int()) },
	}
}

func testBuiltins() []*hkc.Builtin {
	total := int64(0)
	half := func(n int64) (hkc.Value, error) {
		if n%2 != 0 {
			return hkc.Value{}, errors.New("it is odd")
		}
		return hkc.Int(n / 2), nil
	}
	return []*hkc.Builtin{
		onInt("Num.twice", hkc.Pure, func(n int64) (hkc.Value, error) { return hkc.Int(2 * n), nil }),
		onInt("half", hkc.MayFail, half),
		onInt("impureHalf", hkc.Pure, half),
		onInt("tally", hkc.IO, func(n int64) (hkc.Value, error) { total += n; return hkc.Int(total), nil }),
		onInt("invert", hkc.Pure, func(n int64) (hkc.Value, error) { return hkc.Int(1000 / n), nil }),
		onInt("liar", hkc.Pure, func(int64) (hkc.Value, error) { return hkc.String("no"), nil }),
	}
}

func runWith(t *testing.T, text string, options hkc.Options) (string, error) {
	t.Helper()
	program, err := hkc.Compile(t.Context(), "p.hako", text, options)
	require.NoError(t, err)
	var out strings.Builder
	_, err = hkc.Run(t.Context(), program, hkc.Process{Stdout: &out})
	return out.String(), err
}

func TestOptimiserHonoursEffects(t *testing.T) {
	for effects, want := range map[hkc.Effects]int{hkc.IO: 40, hkc.MayFail: 11, hkc.Pure: 1} {
		calls := 0
		f := onInt("f", effects, func(n int64) (hkc.Value, error) { calls++; return hkc.Int(n), nil })
		out, err := runWith(t, "for i in 0..10 { print(f(20) + f(20) + i); f(i); f(i) }", hkc.Options{Builtins: []*hkc.Builtin{f}})
		require.NoError(t, err)
		assert.Contains(t, out, "49\n")
		assert.Equal(t, want, calls, effects)
	}
}

func TestInferenceKnowsTheResult(t *testing.T) {
	program, err := hkc.Compile(t.Context(), "p.hako", "print(tally(1) + tally(2))", hkc.Options{Builtins: testBuiltins()})
	require.NoError(t, err)
	assert.Contains(t, irdefs.Text(program.MIR()), "iadd")
}

func TestCompilersDoNotShareBuiltins(t *testing.T) {
	for _, n := range []int64{1, 2} {
		own := onInt("str", hkc.Pure, func(int64) (hkc.Value, error) { return hkc.Int(n), nil })
		out, err := runWith(t, "print(str(0))", hkc.Options{Builtins: []*hkc.Builtin{own}})
		require.NoError(t, err)
		assert.Equal(t, hkc.Int(n).String()+"\n", out)
	}
	out, err := runWith(t, "function half(n) { return 7 }\nprint(str(0) + half(2))", hkc.Options{Builtins: testBuiltins()})
	require.NoError(t, err)
	assert.Equal(t, "07\n", out)
	_, err = hkc.Compile(t.Context(), "p.hako", "half(2)", hkc.Options{})
	assert.ErrorContains(t, err, "Unresolved function: half")
}

func TestPassInsertsACall(t *testing.T) {
	var entered []string
	enter := &hkc.Builtin{Name: "enter", Params: []builtin.Kinds{builtin.Strings}, Run: func(_ context.Context, args []hkc.Value) (hkc.Value, error) {
		entered = append(entered, args[0].String())
		return hkc.Value{}, nil
	}}
	probe := &registry.Pass{Name: "probe", From: mir.IR, To: mir.IR, ChangesBehaviour: true, Run: registry.EachFunc(func(_ *registry.Context, f *mir.Func) bool {
		f.Blocks[0].Instrs = append([]op.Instr{enter.Call(f.Str(f.Name))}, f.Blocks[0].Instrs...)
		return true
	})}
	_, err := runWith(t, "function f() {}\nf()\nf()", hkc.Options{
		Builtins: []*hkc.Builtin{enter}, Extra: []*registry.Pass{probe},
		Config: "[pipeline.canonical]\nextends = 'canonical'\nbefore = { '@optimise' = ['probe'] }",
	})
	require.NoError(t, err)
	assert.Equal(t, []string{"<start>", "<script>", "f", "f"}, entered)
}

func TestFaultyDeclarations(t *testing.T) {
	run := testBuiltins()[0].Run
	for want, builtins := range map[string][]*hkc.Builtin{
		"a nil built-in":        {nil},
		"needs a Run":           {{Name: "f"}},
		"needs a name":          {{Name: "f(", Run: run}},
		"parameter 1 must take": {{Name: "f", Run: run, Params: []builtin.Kinds{builtin.Arrays}}},
		"the result must be":    {{Name: "f", Run: run, Result: builtin.AnyKind}},
		"registered twice":      {{Name: "f", Run: run}, {Name: "f", Run: run, Effects: hkc.Pure}},
	} {
		_, err := hkc.Compile(t.Context(), "p.hako", "", hkc.Options{Builtins: builtins})
		assert.ErrorContains(t, err, want)
	}
}

func TestCompileGivesTheDiagnosticsOfPasses(t *testing.T) {
	options := hkc.Options{
		Warn: true, Extra: []*registry.Pass{unlucky},
		Config: "[pipeline.canonical]\nextends = 'canonical'\nbefore = { '@optimise' = ['unlucky'] }",
	}
	program, err := hkc.Compile(t.Context(), "p.hako", "print(13)\nstr()", options)
	require.NoError(t, err)
	assert.Regexp(t, `^p.hako:1:1: warning: 13 is unlucky\np.hako:2:1: warning: Wrong argument count`, program.Warnings().Error())

	_, err = hkc.Compile(t.Context(), "p.hako", "print(666)", options)
	require.ErrorAs(t, err, new(source.Diagnostics))
	assert.EqualError(t, err, "p.hako:1:1: error: 666 is not allowed")
}
