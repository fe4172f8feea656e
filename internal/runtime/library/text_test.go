package library_test

import (
	"math"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/hkc/hkc/internal/runtime/rt"
)

func TestDisplay(t *testing.T) {
	w := newWorld(t, "")
	loop, shared := value([]any{1}), value([]any{})
	loop.Array().Push(value([]any{loop}))
	first, second := w.New(plainClass), w.New(plainClass)
	for _, c := range []struct {
		v    any
		want string
	}{
		{[]any{2.0, 1e-7, 1e23, math.Copysign(0, -1), math.Inf(-1), math.NaN()}, "[2, 0.0000001, 100000000000000000000000, -0, -inf, NaN]"},
		{[]any{nil, "a", true, rt.NewMap().Value(), rt.NewClosure(0, 0)}, "[null, a, true, MapBox(size=0), <fn>]"},
		{[]any{loop, shared, shared}, "[[1, [[...]]], [], []]"},
		{loop, "[1, [[...]]]"},
		{[]any{second, first, second}, "[<Plain instance #1>, <Plain instance #2>, <Plain instance #1>]"},
		{w.NewWith(someClass, w.NewWith(pointClass, rt.Int(3))), "Opt::Some(P3)"},
		{w.call("future", w.New(noneClass)), "Future(ready: Opt::None)"},
	} {
		assert.Equal(t, c.want, w.Text(value(c.v)))
	}
	assert.Equal(t, "!"+rt.StackOverflow().Message, w.outcome(func() rt.Value { return w.ToString(w.New(selfClass)) }))
}

func TestDeepValuesNeedNoGoStack(t *testing.T) {
	const depth = 50_000
	w := newWorld(t, "")
	array, a, b := value([]any{}), rt.Int(1), rt.Float(1)
	for range depth {
		array, a, b = rt.NewArray(array).Value(), w.NewWith(someClass, a), w.NewWith(someClass, b)
	}
	done := make(chan uint64)
	go func() {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		assert.Len(t, w.Text(array), 2*depth+2)
		assert.Len(t, w.ToJSON(array).Str(), 2*depth+2)
		assert.Len(t, w.Text(a), len("Opt::Some()")*depth+1)
		assert.True(t, rt.Equal(a, b) && w.DefaultEquals(a, b))
		runtime.ReadMemStats(&after)
		done <- after.StackInuse - min(before.StackInuse, after.StackInuse)
	}()
	assert.Less(t, <-done, uint64(1<<20))
}

func TestWeakReferences(t *testing.T) {
	w := newWorld(t, "")
	target := w.New(plainClass)
	alive, dead := w.call("weak", target), w.call("weak", w.New(plainClass))
	runtime.GC()
	assert.Equal(t, "[WeakRef(alive), WeakRef(dropped)]", w.Text(value([]any{alive, dead})))
	assert.True(t, rt.Equal(alive, w.call("weak", target)))
	assert.True(t, rt.Equal(rt.Null(), dead))
	assert.False(t, rt.Equal(alive, rt.Null()) || rt.Equal(alive, target))
	assert.True(t, rt.Equal(target, w.send(alive, "weak_to_strong")))
	assert.True(t, w.send(dead, "weak_to_strong").IsNull())
	assert.Equal(t, "!Type error: weak needs a reference, got Integer", w.outcome(func() rt.Value { return w.call("weak", 1) }))
}
