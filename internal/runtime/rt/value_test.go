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

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestNumbersThatLookLikeTagsKeepTheirKind(t *testing.T) {
	for _, bits := range []uint64{0, stringBits, arrayBits, mapBits, instanceBits, funcBits, otherBits} {
		for _, v := range []Value{Int(int64(bits)), Float(math.Float64frombits(bits))} {
			assert.True(t, Numbers.Has(v.Kind()))
			assert.False(t, v.IsString() || v.IsArray() || v.IsMap() || v.IsInstance() || v.IsFunc() || EqualsNull(v))
			assert.False(t, v.HasTag(InstanceTag(0)) || v.Tag() == InstanceTag(0))
		}
	}
}

func TestEmptyStringIsNotNull(t *testing.T) {
	for _, v := range []Value{String(""), String(strings.Repeat("x", 0)), String("abc").Substring(3, 9)} {
		assert.Equal(t, KindString, v.Kind())
		assert.False(t, EqualsNull(v))
	}
}

func TestAppendNeverChangesAnOlderString(t *testing.T) {
	r, random := New(Config{}), rand.New(rand.NewPCG(1, 1))
	got, want := []Value{String("")}, []string{""}
	for range 5000 {
		i := max(len(got)-1-random.IntN(3), 0)
		j, piece := random.IntN(len(got)), strings.Repeat(string(rune('a'+random.IntN(3))), random.IntN(4)*random.IntN(20))
		switch n := random.IntN(10); {
		case len(want[i]) > 2000 || n == 0:
			from := random.IntN(2) * len(want[i]) / 3
			got, want = append(got, got[i].Substring(int64(from), int64(len(want[i])/2))), append(want, want[i][from:len(want[i])/2])
		case n == 1:
			got, want = append(got, r.Concat(got[i], Int(7), got[j], Null())), append(want, want[i]+"7"+want[j]+"null")
		default:
			got, want = append(got, r.Add(got[i], String(piece))), append(want, want[i]+piece)
		}
	}
	for i := range got {
		require.Equal(t, want[i], got[i].Str())
	}
}

func TestAppendAllocatesRarely(t *testing.T) {
	r := New(Config{})
	allocations := testing.AllocsPerRun(1, func() {
		s := String("")
		for i := range int64(100_000) {
			s = r.Concat(r.Add(s, String("ab")), Int(i), String(","))
		}
	})
	assert.Less(t, allocations, 100.0)
}

func TestMapAgreesWithGoMap(t *testing.T) {
	r, random := New(Config{}), rand.New(rand.NewPCG(2, 2))
	for _, keys := range []int{5, 12, 300} {
		m, model := NewMap(), map[string]Value{}
		var key Value
		for i := range int64(20_000) {
			switch n := random.IntN(keys) - 2; random.IntN(6) {
			case 0:
				key = Int(int64(n))
			case 1:
				key = String(fmt.Sprint(n))
			case 2:
				key = String(fmt.Sprintf("%0*d", n%40, n))
			case 3:
				key = String(strings.Repeat("k", max(n, 0)))
			default:
				if key.IsNull() {
					continue
				}
			}
			want, present := model[r.Text(key)]
			require.Equal(t, present, m.Has(key))
			require.Equal(t, want, m.Get(key))
			if random.IntN(3) == 0 {
				require.Equal(t, present, m.Delete(key))
				delete(model, r.Text(key))
			} else {
				m.Set(key, Int(i))
				model[r.Text(key)] = Int(i)
			}
		}
		assert.Equal(t, r.Text(stringArray(slices.Sorted(maps.Keys(model)))), r.Text(r.CallMethod("keys", m.Value())))
	}
}

// Each map fills up and drains twice, so that its dense part comes and goes.
func TestDenseMapAgreesWithGo(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for _, span := range []int64{20, 100, 700} {
		m, model, wasDense := NewMap(), map[string]Value{}, []bool{}
		for _, setsIn100 := range []int{80, 0, 60, 1} {
			for step := range 12 * span {
				key := Int(random.Int64N(span) - 2)
				text := keyText(key)
				if random.IntN(3) == 0 {
					key = String(text)
				}
				want, present := model[text]
				require.Equal(t, present, m.Has(key))
				require.Equal(t, want, m.Get(key))
				if random.IntN(100) < setsIn100 {
					model[text] = []Value{Int(step), Null()}[random.IntN(2)]
					m.Set(key, model[text])
				} else {
					require.Equal(t, present, m.Delete(key))
					delete(model, text)
				}
				require.Equal(t, model[text], m.Get(key))
				require.EqualValues(t, len(model), m.Len())
			}
			listed := map[string]Value{}
			for _, e := range m.sorted() {
				listed[e.key.Str()] = e.value
			}
			require.Equal(t, model, listed)
			wasDense = append(wasDense, m.dense != nil)
		}
		assert.Equal(t, []bool{true, false}, wasDense[:2], span)
	}
}

func TestBothPartsOfAMapCountTowardItsLimit(t *testing.T) {
	m := NewMap()
	for i := range int64(12) {
		m.Set(Int(i), Null())
	}
	m.dense.count = MaxArrayLength // filling it would take gigabytes
	for _, key := range []Value{Int(15), String("15"), String("hashed")} {
		assert.PanicsWithError(t, arrayTooLong().Message, func() { m.Set(key, Null()) })
	}
	m.Set(Int(3), Int(1))
	assert.Equal(t, Int(1), m.Get(Int(3)))
}

func TestMapKeysAtTheEdgesOfInteger(t *testing.T) {
	m := NewMap()
	m.Set(Int(math.MinInt64), Int(1))
	m.Set(Int(math.MaxInt64), Int(2))
	m.Set(Int(0), Int(3))
	assert.Equal(t, Int(1), m.Get(String("-9223372036854775808")))
	assert.Equal(t, Int(2), m.Get(String("9223372036854775807")))
	for _, absent := range []string{"9223372036854775808", "-9223372036854775809", "-0", "+0", "00", "-", ""} {
		assert.False(t, m.Has(String(absent)), absent)
	}
	assert.Zero(t, testing.AllocsPerRun(10, func() { m.Get(Int(123456)); m.Get(String("654321")) }))
}

func TestArrayAgreesWithSlice(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 200 {
		a, model, usual := NewArray(), []Value{}, random.IntN(4)
		for n := range int64(60) {
			items := []Value{Int(n), Float(float64(n)), Bool(n%2 == 0), Null()}
			v, i := items[usual], random.IntN(len(model)+1)
			if random.IntN(30) == 0 {
				v = items[random.IntN(4)]
			}
			switch op := random.IntN(5); {
			case op == 0 || i == len(model):
				a.Set(a.Len(), v)
				model = append(model, v)
			case op == 1:
				a.Set(int64(i), v)
				model[i] = v
			case op == 2:
				require.Equal(t, model[i], a.remove(int64(i)))
				model = slices.Delete(model, i, i+1)
			default:
				a.insert(int64(i), v)
				model = slices.Insert(model, i, v)
			}
		}
		copied := a.slice(0, -1)
		copied.sort()
		for i, want := range slices.SortedStableFunc(slices.Values(model), compareItems) {
			require.Equal(t, want, copied.Get(int64(i)))
		}
		for _, want := range slices.Backward(model) {
			require.Equal(t, want, a.Pop())
		}
		require.Zero(t, a.Len())
		a.Push(Float(0.5)) // an emptied array takes any kind
		require.Equal(t, Float(0.5), a.Get(0))
	}
}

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
		{[]any{nil, "a", true, NewMap().Value(), NewClosure(0, 0)}, "[null, a, true, MapBox(size=0), <fn>]"},
		{[]any{loop, shared, shared}, "[[1, [[...]]], [], []]"},
		{loop, "[1, [[...]]]"},
		{[]any{second, first, second}, "[<Plain instance #1>, <Plain instance #2>, <Plain instance #1>]"},
		{w.NewWith(someClass, w.NewWith(pointClass, Int(3))), "Opt::Some(P3)"},
		{w.call("future", w.New(noneClass)), "Future(ready: Opt::None)"},
	} {
		assert.Equal(t, c.want, w.Text(value(c.v)))
	}
	assert.Equal(t, "!"+StackOverflow().Message, w.outcome(func() Value { return w.ToString(w.New(selfClass)) }))
}

func TestDeepValuesNeedNoGoStack(t *testing.T) {
	const depth = 50_000
	w := newWorld(t, "")
	array, a, b := value([]any{}), Int(1), Float(1)
	for range depth {
		array, a, b = NewArray(array).Value(), w.NewWith(someClass, a), w.NewWith(someClass, b)
	}
	done := make(chan uint64)
	go func() {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		assert.Len(t, w.Text(array), 2*depth+2)
		assert.Len(t, w.toJSON(array), 2*depth+2)
		assert.Len(t, w.Text(a), len("Opt::Some()")*depth+1)
		assert.True(t, Equal(a, b))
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
	assert.True(t, Equal(alive, w.call("weak", target)))
	assert.True(t, Equal(Null(), dead))
	assert.False(t, Equal(alive, Null()) || Equal(alive, target))
	assert.True(t, Equal(target, w.send(alive, "weak_to_strong")))
	assert.True(t, w.send(dead, "weak_to_strong").IsNull())
	assert.Equal(t, "!Type error: weak needs a reference, got Integer", w.outcome(func() Value { return w.call("weak", 1) }))
}

func TestStaleHintMisses(t *testing.T) {
	m, a, b := NewMap(), String("a"), String("b")
	m.Set(a, Int(1))
	m.Set(b, Int(2))
	at := m.Find(a)
	assert.Equal(t, Int(1), *m.Hinted(at, a))
	m.Delete(a)
	assert.Nil(t, m.Hinted(at, a))
	assert.Nil(t, m.Hinted(-1, a))
}
