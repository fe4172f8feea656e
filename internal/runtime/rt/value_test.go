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
			assert.True(t, v.IsNumber())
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
	r, random := NewRuntime(nil), rand.New(rand.NewPCG(1, 1))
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
	r := NewRuntime(nil)
	allocations := testing.AllocsPerRun(1, func() {
		s := String("")
		for i := range int64(100_000) {
			s = r.Concat(r.Add(s, String("ab")), Int(i), String(","))
		}
	})
	assert.Less(t, allocations, 100.0)
}

// Long Strings are extended in place at both ends, which no older one may notice.
func TestSurroundingNeverChangesAnOlderString(t *testing.T) {
	r, random := NewRuntime(nil), rand.New(rand.NewPCG(5, 5))
	want := []string{strings.Repeat("m", minSurrounded-100)}
	got := []Value{String(want[0])}
	for range 1500 {
		i := max(len(got)-1-random.IntN(8)/5, 0)
		a, b := strings.Repeat(fmt.Sprint(random.IntN(10)), random.IntN(30)), strings.Repeat("z", random.IntN(30))
		switch s := got[i]; random.IntN(20) / 4 {
		case 0:
			got, want = append(got, r.Add(String(a), s)), append(want, a+want[i])
		case 1:
			got, want = append(got, r.Add(s, String(a))), append(want, want[i]+a)
		case 2:
			got, want = append(got, r.Concat(String(a), String(b), s, String(a))), append(want, a+b+want[i]+a)
		case 3:
			got, want = append(got, r.Concat(Int(int64(i)), s, Null())), append(want, fmt.Sprint(i)+want[i]+"null")
		default:
			from := random.IntN(2)
			got, want = append(got, s.Substring(int64(from), s.StrLen()-1)), append(want, want[i][from:len(want[i])-1])
		}
	}
	for i := range got {
		require.True(t, want[i] == got[i].Str(), "string %d", i)
	}
}

func TestGrowingAStringCopiesLittle(t *testing.T) {
	r := NewRuntime(nil)
	for name, grow := range map[string]func(s Value) Value{
		"empty prefix": func(s Value) Value { return r.Concat(String(""), s, String("abcd")) },
		"prefix":       func(s Value) Value { return r.Add(String("abcd"), s) },
		"both sides":   func(s Value) Value { return r.Concat(String("(("), s, String("))")) },
		"in two steps": func(s Value) Value { return r.Add(r.Add(Int(10), s), String("))")) },
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		s := String("")
		for range 50_000 {
			s = grow(s)
		}
		runtime.ReadMemStats(&after)
		assert.EqualValues(t, 200_000, s.StrLen(), name)
		assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(50<<20), "%s: copying every time takes 5 GB", name)
	}
}

func TestMapAgreesWithGoMap(t *testing.T) {
	r, random := NewRuntime(nil), rand.New(rand.NewPCG(2, 2))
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
		assert.Equal(t, "["+strings.Join(slices.Sorted(maps.Keys(model)), ", ")+"]", r.Text(m.Keys().Value()))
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
			keys, values := m.Keys(), m.Values()
			for i := range keys.Len() {
				listed[keys.Get(i).Str()] = values.Get(i)
			}
			require.Equal(t, model, listed)
			wasDense = append(wasDense, m.keys.dense != nil)
		}
		assert.Equal(t, []bool{true, false}, wasDense[:2], span)
	}
}

func TestBothPartsOfAMapCountTowardItsLimit(t *testing.T) {
	m := NewMap()
	for i := range int64(12) {
		m.Set(Int(i), Null())
	}
	m.keys.count = MaxArrayLength // filling it would take gigabytes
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
		a, model, usual := NewBoxedArray(random.IntN(10)), []Value{}, random.IntN(4)
		if random.IntN(2) == 0 {
			a = NewUnboxedArray(random.IntN(10))
		}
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
				require.Equal(t, model[i], a.Remove(int64(i)))
				model = slices.Delete(model, i, i+1)
			default:
				a.Insert(int64(i), v)
				model = slices.Insert(model, i, v)
			}
		}
		copied := a.Slice(0, -1)
		for i, want := range model {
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
