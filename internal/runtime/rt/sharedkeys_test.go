package rt

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Many small maps change by turns, so that a write to keys that they share would show.
func TestMapsThatShareKeysAgreeWithGo(t *testing.T) {
	r, random := NewRuntime(nil), rand.New(rand.NewPCG(5, 5))
	keys := []Value{Int(0), Int(-3), Int(math.MaxInt64), String("0"), String(""), String("\x00"), String("\x00\x00"), String(strings.Repeat("long", 20))}
	for length := 1; length <= 18; length++ {
		keys = append(keys, String("abcdefghijklmnopqr"[:length]), String(strings.Repeat("a", length)))
	}
	var all [20]*Map
	var models [len(all)]map[string]Value
	for step := range int64(50_000) {
		i := random.IntN(len(all))
		if all[i] == nil || random.IntN(10*(i+1)) == 0 {
			all[i], models[i] = r.NewMap(random.IntN(10)), map[string]Value{}
		}
		m, model, key := all[i], models[i], keys[random.IntN(2+2*i)]
		want, present := model[keyText(key)]
		require.Equal(t, present, m.Has(key))
		require.Equal(t, want, m.Get(key))
		switch random.IntN(60) {
		case 0:
			require.Equal(t, present, m.Delete(key))
			delete(model, keyText(key))
		case 1:
			require.EqualValues(t, len(model), m.Len())
			for at, text := range slices.Sorted(maps.Keys(model)) {
				require.Equal(t, text, m.Keys().Get(int64(at)).Str())
				require.Equal(t, model[text], m.Values().Get(int64(at)))
			}
		default:
			m.Set(key, Int(step))
			model[keyText(key)] = Int(step)
		}
	}
}

func TestRecordsShareKeysAgainAfterKeysThatNeverRecur(t *testing.T) {
	r := NewRuntime(nil)
	record := func() *Map { return r.MapOf(String("x"), Int(1), String("position"), Int(2)) }
	for i := range 2 * maxLayouts {
		r.MapOf(String(fmt.Sprint("key", i)), Null())
	}
	assert.Equal(t, maxLayouts, r.layouts.size)
	for range maxRefused {
		record()
	}
	assert.Same(t, record().keys, record().keys)
	assert.EqualValues(t, 1, testing.AllocsPerRun(10, func() { record() }))
}

func TestLongKeysWithOneWordStayApart(t *testing.T) {
	// Under the seed 0, a first word equal to the digest's constant cancels the rest.
	const start = "\xdb\x28\xb4\xa0\xd1\x7e\x03\x67"
	key := func(i int) Value { return String(fmt.Sprintf("%s%08d", start, i)) }
	first, _ := KeyWord(key(1).Str())
	second, _ := KeyWord(key(2).Str())
	require.Equal(t, first, second)

	r := NewRuntime(nil)
	r.MapOf(key(-1), Null())
	m := r.NewMap(0)
	for i := range 1000 {
		m.Set(key(i), Int(int64(i)))
	}
	for i := range 1000 {
		require.Equal(t, Int(int64(i)), m.Get(key(i)))
	}
	assert.False(t, m.Has(key(-1)))
	assert.NotZero(t, m.keys.seed)
}

func TestRoomKeepsNothingAliveThatHasLeftIt(t *testing.T) {
	r := NewRuntime(nil)
	grown, cleared, m := NewBoxedArray(2), NewBoxedArray(2), r.NewMap(2)
	item := NewArray()
	ref := weak.Make(item)
	for _, key := range []string{"a", "b", "c"} {
		grown.Push(item.Value())
		m.Set(String(key), item.Value())
	}
	cleared.Push(item.Value())
	for _, key := range []string{"a", "b", "c"} {
		grown.Pop()
		m.Set(String(key), Null())
	}
	cleared.Clear()
	runtime.GC()
	assert.Nil(t, ref.Value())
	runtime.KeepAlive([]Value{grown.Value(), cleared.Value(), m.Value()})
}

func TestRecycledContainersComeBackEmpty(t *testing.T) {
	r := NewRuntime(nil)
	for _, size := range []int64{3, 100, 2, 40} {
		a, m, item := r.SpareArray(1), r.SpareMap(1), NewArray()
		ref := weak.Make(item)
		for i := range size {
			require.Equal(t, i, a.Len())
			require.Equal(t, 2*i, m.Len())
			for _, key := range []Value{Int(i), String(fmt.Sprint("key", i))} {
				require.False(t, m.Has(key))
				m.Set(key, item.Value())
			}
			a.Push(item.Value())
		}
		r.Recycle(a.Value(), 1)
		r.Recycle(m.Value(), 1)
		assert.Same(t, a, r.spares.arrays[1])
		assert.Equal(t, size != 2, r.spares.maps[1] == m, "only a large map with few keys is dropped")
		runtime.GC()
		assert.Nil(t, ref.Value())
	}
	runtime.KeepAlive(&r)
}

func TestOnlyOneLargeArrayIsKept(t *testing.T) {
	r := NewRuntime(nil)
	first, second := NewUnboxedArray(MaxSpareCapacity+1), NewUnboxedArray(maxLargeSpare)
	r.Recycle(first.Value(), 1)
	assert.Same(t, first, r.spares.arrays[1])
	r.Recycle(second.Value(), 2)
	r.Recycle(NewUnboxedArray(maxLargeSpare+1).Value(), 3)
	assert.Equal(t, []*Array{nil, second, nil}, r.spares.arrays[1:4])
}
