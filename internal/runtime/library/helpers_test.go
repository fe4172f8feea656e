package library_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/runtime/host"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
)

// world is a Runtime with a few classes, whose user functions are Go closures.
type world struct {
	*library.Runtime
	t              *testing.T
	machine        library.Host
	stdout, stderr strings.Builder
}

const (
	plainClass = iota
	pointClass
	selfClass
	someClass
	noneClass
	looseClass
	alikeClass
)

func newWorld(t *testing.T, stdin string) *world {
	w := &world{t: t}
	w.machine = host.New(strings.NewReader(stdin), &w.stdout, &w.stderr)
	w.Runtime = library.New(library.Config{
		Host: w.machine,
		Classes: []rt.Class{
			{Name: "Plain#2", Open: true, Slots: []rt.Slot{{Name: "a", Public: true}, {Name: "w", Weak: true}, {Name: "b", Public: true}}},
			{
				Name: "Point", Slots: []rt.Slot{{Name: "x"}},
				Methods: []rt.Method{{Name: "str", Arity: 0, Func: 0}, {Name: "pair", Arity: 2, Func: 1}, {Name: "birth", Arity: 2, Func: 1}, {Name: "birth", Arity: 0, Func: 2}},
				Getters: []rt.Method{{Name: "label", Arity: 0, Func: 0}},
			},
			{Name: "Self", Methods: []rt.Method{{Name: "toString", Arity: 0, Func: 2}}},
			{Name: "Opt#2::Some", Enum: "Opt#2", Slots: []rt.Slot{{Name: "0"}}},
			{Name: "Opt#2::None", Enum: "Opt#2"},
			{Name: "Loose", Open: true},
			{Name: "Alike", Slots: []rt.Slot{{Name: "x"}}, Methods: []rt.Method{{Name: "equals", Arity: 1, Func: 3}}},
		},
	})
	w.Engine = func(fn int, args []rt.Value) rt.Value {
		switch fn {
		case 0:
			return w.Concat(rt.String("P"), *args[0].Slot(0))
		case 1:
			return rt.NewArray(args[1], args[2]).Value()
		case 3:
			return rt.Bool(true)
		}
		return args[0]
	}
	return w
}

// value converts a Go value; a []any becomes an array.
func value(x any) rt.Value {
	switch x := x.(type) {
	case int:
		return rt.Int(int64(x))
	case int64:
		return rt.Int(x)
	case float64:
		return rt.Float(x)
	case bool:
		return rt.Bool(x)
	case string:
		return rt.String(x)
	case []any:
		return rt.NewArray(values(x)...).Value()
	case rt.Value:
		return x
	}
	return rt.Null()
}

func values(xs []any) []rt.Value {
	vs := make([]rt.Value, len(xs))
	for i, x := range xs {
		vs[i] = value(x)
	}
	return vs
}

func (w *world) call(name string, args ...any) rt.Value {
	w.t.Helper()
	b := builtin.Lookup(name)
	require.NotNil(w.t, b, name)
	return w.Call(b, values(args)...)
}

func (w *world) send(recv any, name string, args ...any) rt.Value {
	return w.CallMethod(name, append([]rt.Value{value(recv)}, values(args)...)...)
}

// outcome shows a result, with a String quoted and a Float marked, or "!" and an error.
func (w *world) outcome(f func() rt.Value) string {
	v, err := rt.Try(f)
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
		got := w.outcome(func() rt.Value { return w.send(s.recv, s.name, s.args...) })
		require.Equal(w.t, s.want, got, "step %d: %s%v", i, s.name, s.args)
	}
}

// parseJSON returns the root of a document, or null.
func (w *world) parseJSON(text string) rt.Value {
	doc := w.call("new JsonDocBox")
	w.send(doc, "parse", text)
	return w.send(doc, "root")
}
