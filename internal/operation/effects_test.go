package operation_test

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/operation"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/op"
)

// These tests run every instruction that needs no program, the built-ins without
// IO included, on every kind of operand, and hold the table to what happens.

// A world is one value of each kind and more, linked so that an instruction that
// looks inside one can reach every kind of state.
type world struct {
	r       *library.Runtime
	names   []string
	values  map[string]rt.Value
	target  rt.Value // keeps the weak references alive
	ranCode bool
}

func newWorld() *world {
	slots := []rt.Slot{{Name: "x", Public: true}}
	w := &world{values: map[string]rt.Value{}, r: library.New(library.Config{Classes: []rt.Class{
		{Name: "Plain", Slots: slots},
		{Name: "Coded", Slots: slots, Methods: []rt.Method{{Name: "toString"}, {Name: "equals", Arity: 1}}, Getters: []rt.Method{{Name: "p"}}},
		{Name: "E::V", Enum: "E", Slots: slots},
	}})}
	w.r.Engine = func(int, []rt.Value) rt.Value { w.ranCode = true; return rt.String("x") }
	add := func(name string, v rt.Value) rt.Value {
		w.names, w.values[name] = append(w.names, name), v
		return v
	}
	call := func(name string, args ...rt.Value) rt.Value {
		return operation.Apply(w.r, &op.Instr{Op: op.Builtin, Name: name}, args)
	}
	null, one, key := add("null", rt.Null()), add("1", rt.Int(1)), add(`"x"`, rt.String("x"))
	add("0", rt.Int(0))
	add("0.0", rt.Float(0))
	add("1.5", rt.Float(1.5))
	add("true", rt.Bool(true))
	add(`""`, rt.String(""))
	w.target = call("array", one)
	weak := add("weak", call("weak", w.target))
	array, table := add("array", call("array", one, rt.Int(0))), add("map", call("map", key, one))
	plain, coded := add("instance", w.r.NewWith(0, one)), add("coded", w.r.NewWith(1, one))
	add("twin", w.r.NewWith(0, one))
	add("array of map", call("array", table))
	add("array of instance", call("array", plain))
	add("array of coded", call("array", coded))
	add("array of weak", call("array", weak))
	add("map of array", call("map", key, array))
	add("map of instance", call("map", key, plain))
	add("map of weak", call("map", key, weak))
	add("instance of weak", w.r.NewWith(0, weak))
	add("instance of null", w.r.NewWith(0, null))
	add("variant of weak", w.r.NewWith(2, weak))
	add("variant of null", w.r.NewWith(2, null))
	add("variant of array", w.r.NewWith(2, array))
	add("closure", rt.NewClosure(0, 0, one))
	add("future", call("future", array))
	add("cell", rt.NewCell(one))
	return w
}

// describe tells apart the values of the world, and shows the items of a new array.
func (w *world) describe(v rt.Value) string {
	if c, ok := operation.Const(v); ok {
		return fmt.Sprint(c)
	}
	if i := slices.IndexFunc(w.names, func(name string) bool { return w.values[name] == v }); i >= 0 {
		return w.names[i]
	}
	text := "new " + v.Kind().String()
	for i := int64(0); v.IsArray() && i < v.Array().Len(); i++ {
		text += " " + w.describe(v.Array().Get(i))
	}
	return text
}

// A trial is an instruction with values of a world as its operands, and what the
// table says of it when their exact types are proven.
type trial struct {
	in       op.Instr
	operands []string
	effects  op.Effects
	place    op.Place
	gives    op.Type
}

func (w *world) trial(t *testing.T, in op.Instr, operands ...string) trial {
	f, unproven := &op.Func{Decls: op.NewDecls(nil)}, in
	for _, name := range operands {
		v := f.NewVar("", op.Type{Kinds: operation.TypeOf(w.values[name]).Kinds})
		if c, ok := operation.Const(w.values[name]); ok {
			v = f.Intern(c)
		}
		in.Args, unproven.Args = append(in.Args, v), append(unproven.Args, f.NewVar("", op.Any()))
	}
	tr := trial{in, operands, f.Effects(&in), f.Place(&in, f.Effects(&in)), f.ResultType(&in, f.TypeOf)}
	if worst := f.Effects(&unproven); worst&op.Calls != op.Calls && tr.effects&^worst != 0 {
		t.Errorf("%s has effects that it lacks on operands of any type", tr)
	}
	return tr
}

func (tr trial) String() string {
	return fmt.Sprintf("`%s %s %s`", op.Name(tr.in.Op), tr.in.Name, strings.Join(tr.operands, ", "))
}

func (w *world) run(tr trial) (rt.Value, *rt.Error) {
	args := make([]rt.Value, len(tr.operands))
	for i, name := range tr.operands {
		args[i] = w.values[name]
	}
	w.ranCode = false
	return rt.Try(func() rt.Value { return operation.Apply(w.r, &tr.in, args) })
}

func (w *world) outcomes(trials []trial) []string {
	texts := make([]string, len(trials))
	for i, tr := range trials {
		if v, failure := w.run(tr); failure != nil {
			texts[i] = failure.Message
		} else {
			texts[i] = w.describe(v)
		}
	}
	return texts
}

// assumed holds what the instructions take for granted of their first operand.
var assumed = map[op.Code]op.Kinds{
	op.Select: op.Bools, op.Payload: op.Variants, op.Captured: op.Funcs,
	op.GetSlot: op.Instances, op.SetSlot: op.Instances, op.GetCell: op.Cells, op.SetCell: op.Cells,
}

// needProgram lists the rest, whose effects are the same for all operands.
var needProgram = []op.Code{
	op.Alloc, op.Instance, op.Variant, op.Closure, op.GetGlobal, op.SetGlobal, op.Load, op.Store, op.Call, op.Invoke, op.Apply, op.Protect,
}

func (w *world) allTrials(t *testing.T) (trials []trial) {
	var extend func(in op.Instr, count int, accepts func(int) op.Kinds, operands []string)
	extend = func(in op.Instr, count int, accepts func(int) op.Kinds, operands []string) {
		if len(operands) == count {
			trials = append(trials, w.trial(t, in, operands...))
			return
		}
		choices := w.names
		if len(operands) >= 2 {
			choices = []string{"1", "null", "coded"}
		}
		for _, name := range choices {
			if operation.TypeOf(w.values[name]).May(accepts(len(operands))) {
				extend(in, count, accepts, append(slices.Clip(operands), name))
			}
		}
	}
	for code := range op.NumCodes {
		info, names := op.InfoOf(code), []string{""}
		if slices.Contains(needProgram, code) || code == op.Builtin {
			continue
		} else if info.NamesType() {
			names = []string{"Integer", "ArrayBox", "WeakRef"}
		} else if code == op.GetProp {
			names = []string{"x", "p"}
		} else if info.Named() {
			names = []string{"x"}
		}
		for _, name := range names {
			extend(op.Instr{Op: code, Name: name}, info.Args, func(i int) op.Kinds {
				if i == 0 && assumed[code] != 0 {
					return assumed[code]
				}
				return cmp.Or(info.Takes, op.AnyKind)
			}, nil)
		}
	}
	for _, b := range builtin.All() {
		if b.Effects&op.IO != 0 || b.Owner != "" && b.Params[0].Accepts == op.Others {
			continue
		}
		for count := range 4 {
			if !b.Takes(count) || b.Flow == builtin.CollectsPairs && count%2 == 1 {
				continue
			}
			extend(op.Instr{Op: op.Builtin, Name: b.FullName()}, count, func(i int) op.Kinds {
				if i == 0 && b.Owner != "" {
					return b.Params[0].Accepts &^ op.Cells
				} else if b.Flow == builtin.CollectsPairs && i%2 == 0 {
					return op.Strings // the keys of a map literal
				}
				return op.AnyKind &^ op.Cells
			}, nil)
		}
	}
	return trials
}

// probes read each part of the state, and writes change each.
func (w *world) probes(t *testing.T) (probes, writes []trial) {
	field, length := op.Instr{Op: op.GetField, Name: "x"}, op.Instr{Op: op.Builtin, Name: "ArrayBox.length"}
	for _, name := range w.names {
		switch kinds := operation.TypeOf(w.values[name]).Kinds; kinds {
		case op.Instances:
			probes = append(probes, w.trial(t, field, name))
		case op.Arrays:
			probes = append(probes, w.trial(t, length, name), w.trial(t, op.Instr{Op: op.Index}, name, "0"))
		case op.Maps:
			probes = append(probes, w.trial(t, op.Instr{Op: op.Builtin, Name: "MapBox.size"}, name), w.trial(t, op.Instr{Op: op.Index}, name, `"x"`))
		case op.Cells:
			probes = append(probes, w.trial(t, op.Instr{Op: op.GetCell}, name))
		}
	}
	return probes, []trial{
		w.trial(t, op.Instr{Op: op.SetSlot, Name: "x"}, "instance", "1.5"),
		w.trial(t, op.Instr{Op: op.SetIndex}, "array", "0", "1.5"),
		w.trial(t, op.Instr{Op: op.Builtin, Name: "ArrayBox.push"}, "array", "true"),
		w.trial(t, op.Instr{Op: op.SetIndex}, "map", `"x"`, "1.5"),
		w.trial(t, op.Instr{Op: op.SetIndex}, "map", "1", "1"),
		w.trial(t, op.Instr{Op: op.SetCell}, "cell", "1.5"),
	}
}

// reporter returns a function that reports one trial of each instruction and fault.
func reporter(t *testing.T) func(tr trial, holds bool, fault string) {
	seen := map[string]bool{}
	return func(tr trial, holds bool, fault string) {
		if holds {
			return
		}
		if key := op.Name(tr.in.Op) + tr.in.Name + fault; !seen[key] {
			seen[key] = true
			t.Errorf("%s %s, but the table does not say so", tr, fault)
		}
	}
}

func TestTheTableCoversWhatAnInstructionDoes(t *testing.T) {
	w, check := newWorld(), reporter(t)
	probes, _ := w.probes(t)
	fresh := w.outcomes(probes)
	for _, tr := range w.allTrials(t) {
		result, failure := w.run(tr)
		check(tr, !w.ranCode || tr.effects&op.Calls == op.Calls, "runs the program's code")
		check(tr, failure == nil || tr.effects&op.Fails != 0, "fails")
		if failure == nil {
			check(tr, operation.TypeOf(result).May(tr.gives.Kinds), "gives a value of kind "+result.Kind().String())
			check(tr, !strings.HasPrefix(w.describe(result), "new ") || tr.effects&op.Allocates != 0, "allocates")
		}
		if tr.in.Op != op.Builtin && op.IsOperator(tr.in.Op) && op.InfoOf(tr.in.Op).Takes != 0 {
			continue // it has no way to reach any state
		}
		if now := w.outcomes(probes); !slices.Equal(now, fresh) {
			for i, probe := range probes {
				check(tr, now[i] == fresh[i] || tr.effects&op.Writes != 0 && tr.place.Overlaps(probe.place), "changes "+probe.String())
			}
			w = newWorld()
		} else if tr.effects&op.Writes != 0 {
			w = newWorld()
		}
	}
}

func TestTheTableCoversWhatAResultDependsOn(t *testing.T) {
	w, check := newWorld(), reporter(t)
	readers := slices.DeleteFunc(w.allTrials(t), func(tr trial) bool { return tr.effects&op.Writes != 0 })
	before := w.outcomes(readers)
	compare := func(allowed func(trial) bool, fault string) {
		after := w.outcomes(readers)
		require.NotEqual(t, before, after, "nothing "+fault)
		for i, tr := range readers {
			check(tr, before[i] == after[i] || allowed(tr), fault)
		}
		before = after
	}
	_, writes := w.probes(t)
	for _, write := range writes {
		_, failure := w.run(write)
		require.Nil(t, failure)
		compare(func(tr trial) bool { return tr.effects&op.Reads != 0 && tr.place.Overlaps(write.place) }, "sees "+write.String())
	}
	for w.target = rt.Null(); !rt.EqualsNull(w.values["weak"]); {
		runtime.GC()
	}
	compare(func(tr trial) bool { return tr.effects&op.Volatile != 0 }, "sees a weak reference die")
}
