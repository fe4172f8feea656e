package library_test

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/runtime/rt"
)

// These tests compare the library with small models of the language's rules. The
// models share no code with it: they use plain loops, Go's maps and math/big.

const fails = "an error"

// A modelTest is a world with a seeded source of random choices.
type modelTest struct {
	*world
	*rand.Rand
}

func newModelTest(t *testing.T) modelTest {
	return modelTest{newWorld(t, ""), rand.New(rand.NewPCG(7, 7))}
}

func pick[T any](m modelTest, choices ...T) T { return choices[m.IntN(len(choices))] }

// check calls a method. want is a Go value that [value] converts, or fails.
func (m modelTest) check(want, recv any, method string, args ...any) {
	m.t.Helper()
	got := m.outcome(func() rt.Value { return m.send(recv, method, args...) })
	m.agree(want, got, fmt.Sprintf("%#v.%s(%#v)", recv, method, args))
}

func (m modelTest) agree(want any, got, what string) {
	m.t.Helper()
	if want == fails {
		require.True(m.t, got != "" && got[0] == '!', "%s gives %s, not an error", what, got)
	} else {
		require.Equal(m.t, m.outcome(func() rt.Value { return value(want) }), got, what)
	}
}

func (m modelTest) text(most int) (s string) {
	for range m.IntN(most + 1) {
		s += pick(m, "a", "a", "b", ",", "é", "😀", "\xc3")
	}
	return s
}

func (m modelTest) position(length int) int {
	return pick(m, m.IntN(length+5)-2, m.IntN(length+1), m.IntN(length+1), pick(m, math.MinInt, math.MaxInt))
}

func matchesAt(s, t string, i int) bool { return i+len(t) <= len(s) && s[i:i+len(t)] == t }

func TestStringsAgainstAModel(t *testing.T) {
	m := newModelTest(t)
	for range 2000 {
		s, sought := m.text(8), m.text(2)
		from, to := m.position(len(s)), m.position(len(s))
		var between, rest []byte
		char, code, first, last := "", -1, -1, -1
		for i := range len(s) + 1 {
			if matchesAt(s, sought, i) && i >= from && first < 0 {
				first = i
			}
			if matchesAt(s, sought, i) && i <= from {
				last = i
			}
			if i < len(s) && i >= from {
				if rest = append(rest, s[i]); i < to {
					between = append(between, s[i])
				}
				if i == from {
					char, code = s[i:i+1], int(s[i])
				}
			}
		}
		m.check(string(between), s, "substring", from, to)
		m.check(string(rest), s, "substring", from, nil)
		m.check(m.call("concat-prefix", s, sought, to), s+sought, "substring", 0, to)
		m.check(char, s, "charAt", from)
		m.check(code, s, "charCodeAt", from)
		m.check(first, s, "indexOf", sought, from)
		m.check(last, s, "lastIndexOf", sought, from)
		m.check(matchesAt(s, sought, 0), s, "startsWith", sought)
		m.check(len(sought) <= len(s) && matchesAt(s, sought, len(s)-len(sought)), s, "endsWith", sought)
		m.check(fails, s, pick(m, "substring", "charAt", "charCodeAt"), pick[any](m, 1.0, "1", true, nil))

		pieces := modelSplit(s, sought)
		m.check(pieces, s, "split", sought)
		m.check(len(pieces), m.send(s, "split", sought), "length")
		m.check(s, pieces, "join", sought)
		if sought != "" {
			m.check(len(pieces) > 1, s, "contains", sought)
			m.check(m.send(pieces, "join", "<>"), s, "replace", sought, "<>")
		}
	}
}

func modelSplit(s, separator string) (pieces []any) {
	start := 0
	if separator == "" {
		for end := range s + "." { // the start of each character, and the end
			if end > 0 {
				pieces, start = append(pieces, s[start:end]), end
			}
		}
		return pieces
	}
	for i := range len(s) {
		if i >= start && matchesAt(s, separator, i) {
			pieces, start = append(pieces, s[start:i]), i+len(separator)
		}
	}
	return append(pieces, s[start:])
}

func (m modelTest) integer() int64 {
	return pick[int64](m, 0, 1, 1<<31, 1<<53, 1<<62, math.MaxInt64, m.Int64()>>m.IntN(64))*pick[int64](m, 1, -1) + m.Int64N(5) - 2
}

// number returns an int64 or a float64, other than NaN, that is often near n.
func (m modelTest) number(n int64) any {
	f := float64(n)
	return pick[any](m, n, n+1, m.integer(), f, f+0.5, math.Nextafter(f, math.Inf(pick(m, 1, -1))), pick(m, math.Copysign(0, -1), 1e300, math.Inf(1), math.Inf(-1)))
}

func exactly(number any) (x *big.Float, ok bool) {
	switch n := number.(type) {
	case int64:
		return new(big.Float).SetInt64(n), true
	case float64:
		return big.NewFloat(n), true
	}
	return nil, false
}

func (m modelTest) checkBinary(want any, a any, operator rt.Operator, b any) {
	m.t.Helper()
	m.agree(want, m.outcome(func() rt.Value { return m.Binary(operator, value(a), value(b)) }), fmt.Sprintf("%T(%[1]v) %s %T(%[3]v)", a, operator, b))
}

func TestComparisonsAgainstAModel(t *testing.T) {
	m := newModelTest(t)
	for range 3000 {
		near := m.integer()
		a, b := m.number(near), m.number(near)
		x, _ := exactly(a)
		y, _ := exactly(b)
		order := x.Cmp(y)
		for operator, want := range map[rt.Operator]bool{
			rt.OpEq: order == 0, rt.OpNe: order != 0, rt.OpLt: order < 0, rt.OpLe: order <= 0, rt.OpGt: order > 0, rt.OpGe: order >= 0,
		} {
			m.checkBinary(want, a, operator, b)
			m.checkBinary(operator == rt.OpNe, a, operator, math.NaN())
		}
	}
}

func TestIntegerArithmeticAgainstAModel(t *testing.T) {
	m := newModelTest(t)
	wrapped := func(n *big.Int) int64 { return int64(n.And(n, new(big.Int).SetUint64(math.MaxUint64)).Uint64()) }
	for range 2000 {
		a, b := m.integer(), m.integer()
		x, y := big.NewInt(a), big.NewInt(b)
		count := uint(new(big.Int).Mod(y, big.NewInt(64)).Uint64())
		m.checkBinary(wrapped(new(big.Int).Add(x, y)), a, rt.OpAdd, b)
		m.checkBinary(wrapped(new(big.Int).Sub(x, y)), a, rt.OpSub, b)
		m.checkBinary(wrapped(new(big.Int).Mul(x, y)), a, rt.OpMul, b)
		m.checkBinary(wrapped(new(big.Int).Lsh(x, count)), a, rt.OpShl, b)
		m.checkBinary(wrapped(new(big.Int).Rsh(x, count)), a, rt.OpShr, b)
		if b == 0 {
			m.checkBinary(fails, a, pick(m, rt.OpDiv, rt.OpMod), b)
			continue
		}
		m.checkBinary(wrapped(new(big.Int).Quo(x, y)), a, rt.OpDiv, b)
		m.checkBinary(wrapped(new(big.Int).Rem(x, y)), a, rt.OpMod, b)
	}
}

func TestConversionsAgainstAModel(t *testing.T) {
	m, decimal := newModelTest(t), regexp.MustCompile(`^ *([-+]?[0-9]+) *$`)
	integerOrError := func(n *big.Int) any {
		if n == nil || !n.IsInt64() {
			return fails
		}
		return n.Int64()
	}
	for range 3000 {
		text := pick(m, "", "", " ", "+", "-", "0", "x") + pick(m, fmt.Sprint(m.integer()), "", "0x1") + pick(m, "", "", " ", "0", ".0", "_0", "e1")
		var spelt *big.Int
		if match := decimal.FindStringSubmatch(text); match != nil {
			spelt, _ = new(big.Int).SetString(match[1], 10)
		}
		m.check(integerOrError(spelt), text, "toInteger")

		f, isFloat := m.number(m.integer()).(float64)
		if !isFloat || math.IsInf(f, 0) {
			continue
		}
		m.check(f, m.Text(rt.Float(f)), "toFloat")
		exact := new(big.Rat).SetFloat64(f)
		truncated := func(x *big.Rat) *big.Int { return new(big.Int).Quo(x.Num(), x.Denom()) }
		floor := new(big.Int).Div(exact.Num(), exact.Denom())
		m.check(integerOrError(truncated(exact)), f, "toInteger")
		m.check(integerOrError(truncated(new(big.Rat).Add(exact, big.NewRat(int64(exact.Sign()), 2)))), f, "round")
		m.check(integerOrError(floor), f, "floor")
		if !exact.IsInt() {
			floor.Add(floor, big.NewInt(1))
		}
		m.check(integerOrError(floor), f, "ceil")
	}
}

// item returns a number, a string, or an array of such items.
func (m modelTest) item(depth int) any {
	if kind := m.IntN(4); kind == 0 {
		return m.text(1)
	} else if kind > 1 || depth == 0 {
		return m.number(pick[int64](m, 1, 1<<53))
	}
	items := []any{}
	for range m.IntN(3) {
		items = append(items, m.item(depth-1))
	}
	return items
}

// modelOrder is the order of sort, in which two items tie just if they are equal.
func modelOrder(a, b any) int {
	x, xIsNumber := exactly(a)
	y, yIsNumber := exactly(b)
	s, aIsString := a.(string)
	t, bIsString := b.(string)
	list, aIsArray := a.([]any)
	other, bIsArray := b.([]any)
	switch {
	case xIsNumber && yIsNumber:
		return x.Cmp(y)
	case aIsString && bIsString:
		return cmp.Compare(s, t)
	case aIsArray && bIsArray:
		return slices.CompareFunc(list, other, modelOrder)
	case xIsNumber || bIsArray:
		return -1
	}
	return 1
}

func TestArraysAgainstAModel(t *testing.T) {
	m := newModelTest(t)
	for range 150 {
		array, model := m.call("array"), []any{}
		usual := pick(m, func() any { return m.Int64N(5) }, func() any { return m.Float64() }, func() any { return m.item(2) })
		for range 40 {
			v, i := usual(), m.position(len(model))
			if m.IntN(20) == 0 {
				v = m.item(1)
			}
			var at any
			inside := 0 <= i && i < len(model)
			if inside {
				at = model[i]
			}
			m.check(at, array, "get", i)
			switch action := m.IntN(10); {
			case action < 6 && !inside && i != len(model):
				m.check(fails, array, pick(m, "set", "insert"), i, v)
			case action == 0 && inside:
				m.check(nil, array, "set", i, v)
				model[i] = v
			case action < 6:
				m.check(nil, array, "insert", i, v)
				model = slices.Insert(model, i, v)
			case action == 6:
				if m.check(at, array, "remove", i); inside {
					model = slices.Delete(model, i, i+1)
				}
			case action == 7:
				m.check(nil, array, "reverse")
				slices.Reverse(model)
			case action == 8:
				m.check(nil, array, "sort")
				for end := range model { // an insertion sort, which is stable
					for j := end; j > 0 && modelOrder(model[j], model[j-1]) < 0; j-- {
						model[j], model[j-1] = model[j-1], model[j]
					}
				}
			default:
				to, part := m.position(len(model)), []any{}
				for j, item := range model {
					if j >= i && (j < to || to < 0) {
						part = append(part, item)
					}
				}
				m.check(part, array, "slice", i, to)
			}
			m.check(len(model), array, "length")
			m.check(model, array, "slice", 0, -1)
			if _, isArray := v.([]any); !isArray {
				m.check(slices.IndexFunc(model, func(item any) bool { return modelOrder(item, v) == 0 }), array, "indexOf", v)
			}
		}
	}
}

func TestEqualsAgainstAModel(t *testing.T) {
	m, equal := newModelTest(t), 0
	for range 5000 {
		a, b := m.item(2), m.item(2)
		want := modelOrder(a, b) == 0
		m.check(want, a, "equals", b)
		m.check(want, m.call("map", "k", a), "equals", m.call("map", "k", b))
		m.check(true, a, "equals", a)
		if want {
			equal++
		}
	}
	assert.Greater(t, equal, 50)
}

func TestMapsAgainstAModel(t *testing.T) {
	m := newModelTest(t)
	for _, span := range []int{4, 30, 200} {
		table, model := m.call("map"), map[string]any{}
		for step := range 3000 {
			n := m.IntN(span) - 2
			text := strconv.Itoa(n)
			key := pick[any](m, n, n, text, float64(n))
			switch m.IntN(8) {
			case 0:
				text = m.text(3) + text
				key = text
			case 1:
				key, text = []any{n, nil}, "["+text+", null]"
			}
			stored, present := model[text]
			m.check(present, table, "has", key)
			m.check(stored, table, "get", key)
			switch filling := step/500%2 == 0; {
			case filling == (m.IntN(8) > 0):
				model[text] = pick[any](m, step, nil)
				m.check("Set key: "+text, table, "set", key, model[text])
			case present:
				delete(model, text)
				m.check("Deleted key: "+text, table, "delete", key)
			default:
				m.check("Key not found: "+text, table, "delete", key)
			}
			if m.check(len(model), table, "size"); step%100 == 0 {
				var keys, items []any
				for _, key := range slices.Sorted(maps.Keys(model)) {
					keys, items = append(keys, key), append(items, model[key])
				}
				m.check(keys, table, "keys")
				m.check(items, table, "values")
			}
		}
	}
}
