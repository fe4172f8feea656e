package rt

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// world is a Runtime with a few classes, whose user functions are Go closures.
type world struct {
	*Runtime
	t              *testing.T
	stdout, stderr strings.Builder
}

const (
	plainClass = iota
	pointClass
	selfClass
	someClass
	noneClass
)

func newWorld(t *testing.T, stdin string) *world {
	w := &world{t: t}
	w.Runtime = New(Config{
		Host: NewHost(strings.NewReader(stdin), &w.stdout, &w.stderr),
		Classes: []Class{
			{Name: "Plain#2", Open: true, Slots: []Slot{{Name: "a", Public: true}, {Name: "w", Weak: true}, {Name: "b", Public: true}}},
			{
				Name: "Point", Slots: []Slot{{Name: "x"}},
				Methods: []Method{{"str", 0, 0}, {"pair", 2, 1}, {"birth", 2, 1}, {"birth", 0, 2}},
				Getters: []Method{{"label", 0, 0}},
			},
			{Name: "Self", Methods: []Method{{"toString", 0, 2}}},
			{Name: "Opt#2::Some", Enum: "Opt#2", Slots: []Slot{{Name: "0"}}},
			{Name: "Opt#2::None", Enum: "Opt#2"},
		},
	})
	w.Engine = func(fn int, args []Value) Value {
		switch fn {
		case 0:
			return w.Concat(String("P"), *args[0].Slot(0))
		case 1:
			return NewArray(args[1], args[2]).Value()
		}
		return args[0]
	}
	return w
}

// value converts a Go value; a []any becomes an array.
func value(x any) Value {
	switch x := x.(type) {
	case int:
		return Int(int64(x))
	case int64:
		return Int(x)
	case float64:
		return Float(x)
	case bool:
		return Bool(x)
	case string:
		return String(x)
	case []any:
		return NewArray(values(x)...).Value()
	case Value:
		return x
	}
	return Null()
}

func values(xs []any) []Value {
	vs := make([]Value, len(xs))
	for i, x := range xs {
		vs[i] = value(x)
	}
	return vs
}

func (w *world) call(name string, args ...any) Value {
	w.t.Helper()
	b := Lookup(name)
	require.NotNil(w.t, b, name)
	return w.Call(b, values(args)...)
}

func (w *world) send(recv any, name string, args ...any) Value {
	return w.CallMethod(name, append([]Value{value(recv)}, values(args)...)...)
}

// outcome shows a result, with a String quoted and a Float marked, or "!" and an error.
func (w *world) outcome(f func() Value) string {
	v, err := Try(f)
	switch {
	case err != nil:
		return "!" + err.Message
	case v.IsString():
		return `"` + v.Str() + `"`
	case v.IsFloat():
		return w.Text(v) + "f"
	}
	return w.Text(v)
}

// step is a method call and its expected outcome.
type step struct {
	recv any
	name string
	args []any
	want string
}

func on(recv any, name string, argsThenWant ...any) step {
	last := len(argsThenWant) - 1
	return step{recv, name, argsThenWant[:last], argsThenWant[last].(string)}
}

func (w *world) expect(steps ...step) {
	w.t.Helper()
	for i, s := range steps {
		got := w.outcome(func() Value { return w.send(s.recv, s.name, s.args...) })
		require.Equal(w.t, s.want, got, "step %d: %s%v", i, s.name, s.args)
	}
}
