package library_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/hkc/hkc/internal/runtime/rt"
)

func TestBinary(t *testing.T) {
	w := newWorld(t, "")
	for _, c := range []struct {
		a    any
		op   rt.Operator
		b    any
		want string
	}{
		{int64(math.MaxInt64), rt.OpAdd, 1, "-9223372036854775808"},
		{int64(math.MinInt64), rt.OpDiv, -1, "-9223372036854775808"},
		{-7, rt.OpDiv, 2, "-3"},
		{-7, rt.OpMod, 2, "-1"},
		{1, rt.OpMod, 0, "!Division by zero"},
		{1.0, rt.OpDiv, 0, "!Division by zero"},
		{1.0, rt.OpMod, 0.0, "NaNf"},
		{2, rt.OpMul, 1.5, "3f"},
		{1, rt.OpShl, 64, "1"},
		{1, rt.OpShl, -1, "-9223372036854775808"},
		{-8, rt.OpShr, 1, "-4"},
		{6, rt.OpBitXor, 3, "5"},
		{nil, rt.OpAdd, "a", `"nulla"`},
		{"", rt.OpAdd, 1.5, `"1.5"`},
		{nil, rt.OpAdd, 1, "!Type error: unsupported binop + on Void and Integer"},
		{1.0, rt.OpBitAnd, 1, "!Type error: unsupported binop & on Float and Integer"},
		{"a", rt.OpMul, 3, "!Type error: unsupported binop * on String and Integer"},
		{"Z", rt.OpLt, "a", "true"},
		{math.NaN(), rt.OpGe, 1.0, "false"},
		{1, rt.OpLt, 2.5, "true"},
		{1, rt.OpLt, "2", "!Type error: unsupported compare < on Integer and String"},
		{1, rt.OpEq, 1.0, "true"},
		{int64(1<<53 + 1), rt.OpEq, float64(1 << 53), "false"},
		{int64(math.MaxInt64), rt.OpEq, float64(1 << 63), "false"},
		{math.NaN(), rt.OpNe, math.NaN(), "true"},
		{true, rt.OpEq, 1, "false"},
		{[]any{}, rt.OpEq, []any{}, "false"},
		{w.New(noneClass), rt.OpEq, w.New(noneClass), "true"},
		{w.New(noneClass), rt.OpEq, w.New(someClass), "false"},
		{w.NewWith(someClass, rt.Int(1)), rt.OpEq, w.NewWith(someClass, rt.Int(2)), "false"},
	} {
		assert.Equal(t, c.want, w.outcome(func() rt.Value { return w.Binary(c.op, value(c.a), value(c.b)) }), "%v %s %v", c.a, c.op, c.b)
	}
}

func TestFlippedComparisonFailsInSourceOrder(t *testing.T) {
	w := newWorld(t, "")
	assert.Equal(t, "!Type error: unsupported compare <= on Integer and String",
		w.outcome(func() rt.Value { return rt.Bool(w.Compare(rt.OpGe, rt.String("s"), rt.Int(0), true)) }))
}

func TestTruth(t *testing.T) {
	w := newWorld(t, "")
	for _, x := range []any{false, 0, 0.0, math.Copysign(0, -1), ""} {
		assert.False(t, w.Truthy(value(x)), x)
	}
	for _, x := range []any{true, -1, math.NaN(), "0"} {
		assert.True(t, w.Truthy(value(x)), x)
	}
	assert.Equal(t, "!Type error: Void in boolean context", w.outcome(func() rt.Value { return w.Not(rt.Null()) }))
}

func TestFields(t *testing.T) {
	w := newWorld(t, "")
	plain, point := w.New(plainClass), w.NewWith(pointClass, rt.Int(4))
	roundTrip := func(obj rt.Value, name string, v any) string {
		return w.outcome(func() rt.Value {
			w.SetField(obj, name, value(v))
			return w.GetProp(obj, name)
		})
	}
	assert.True(t, w.GetProp(plain, "extra").IsNull())
	assert.Equal(t, "1", roundTrip(plain, "a", 1))
	assert.Equal(t, "2", roundTrip(plain, "extra", 2))
	assert.Equal(t, "3", roundTrip(rt.NewMap().Value(), "k", 3))
	assert.Equal(t, "WeakRef(alive)", roundTrip(plain, "w", w.call("weak", point)))
	assert.Equal(t, "!weak field 'w' of Plain takes a weak reference or null, got Point", roundTrip(plain, "w", point))
	assert.Equal(t, "!cannot assign to property 'label' of Point", roundTrip(point, "label", 1))
	assert.Equal(t, "!Type error: cannot set field 'f' on ArrayBox", roundTrip(value([]any{}), "f", 1))
	assert.Equal(t, "!Type error: cannot read field 'f' of null", w.outcome(func() rt.Value { return w.GetProp(rt.Null(), "f") }))
	assert.Equal(t, "P4", w.GetProp(point, "label").Str())
	assert.True(t, w.GetProp(rt.Int(1), "f").IsNull())
	assert.Equal(t, []int{1, -1, -1}, []int{w.FieldSlot(plainClass, "w", false), w.FieldSlot(plainClass, "w", true), w.FieldSlot(pointClass, "label", false)})
}

func TestMethodsOfInstances(t *testing.T) {
	w := newWorld(t, "")
	plain, point := w.NewWith(plainClass, rt.Int(1), rt.Null(), rt.String("s")), w.NewWith(pointClass, rt.Int(4))
	w.expect(
		on(point, "pair", 1, 2, "[1, 2]"),
		on(point, "pair", 1, "[1, null]"),
		on(point, "pair", "!Wrong argument count: Point.pair takes 2 arguments, got 0"),
		on(point, "birth", "P4"),
		on(point, "birth", 5, "[5, null]"),
		on(point, "toString", `"P4"`),
		on(plain, "toString", `"Plain(1,s)"`),
		on(plain, "equals", w.NewWith(plainClass, rt.Float(1), rt.Null(), rt.String("s")), "true"),
		on(plain, "equals", w.New(plainClass), "false"),
		on(plain, "nothing", "!Unknown method 'nothing' on Plain"),
		on(plain, "is", "Plain", "true"),
		on(w.New(noneClass), "is", "Opt", "true"),
		on(1, "is", "I64", "true"),
		on([]any{}, "is", "Array", "false"),
		on(1, "as", "Float", "!type cast failed: expected Float, got Integer"),
	)
}

func TestApply(t *testing.T) {
	w := newWorld(t, "")
	apply := func(args ...any) string { return w.outcome(func() rt.Value { return w.Apply(values(args)...) }) }
	pair := rt.NewClosure(1, 2)
	assert.Equal(t, "[1, null]", apply(pair, 1))
	assert.Equal(t, "!Wrong argument count: <fn> takes 2 arguments, got 3", apply(pair, 1, 2, 3))
	assert.Equal(t, "!Type error: cannot call Integer; it is not a function", apply(1))
}
