package lower

import (
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// DispatchOnKinds tests whether the object of a call, an index or a field is an array,
// a string or a map. Each arm names the built-in for that kind, for later passes.
//
//	                                          %4:bool = differ %a.1, nil
//	runtime index(array|null, int)            check %4 else index(array|null, int) ...
//	        %a.1, %a.2, tag.int, %i.3    =>   runtime builtin @ArrayBox.get(array, int) ...
var DispatchOnKinds = &registry.Pass{
	Name:   "dispatch-on-kinds",
	Doc:    "turn calls, indexes and fields into built-ins behind tests of the object's kind",
	From:   lir.IR,
	To:     lir.IR,
	Breaks: anyForm(),
	Run:    fastPaths(dispatchOnKinds, op.Invoke, op.Index, op.SetIndex, op.GetField, op.GetProp, op.SetField),
}

// keys is the kinds that a map takes as a key without converting them.
const keys = op.Strings | op.Ints

func dispatchOnKinds(x *expansion) {
	as := func(id builtin.ID, takes ...op.Kinds) path {
		return on(func(args []lir.Pair) lir.Pair { return x.call(id, args...) }, takes...)
	}
	field := func(id builtin.ID, takes ...op.Kinds) path {
		name := x.Literal(op.Const{Kind: op.Strings, Text: x.site.Name})
		return on(func(args []lir.Pair) lir.Pair { return x.call(id, append([]lir.Pair{args[0], name}, args[1:]...)...) }, takes...)
	}
	switch x.site.Op {
	case op.Invoke:
		dispatchMethod(x)
	case op.Index:
		x.choose(x.keysAreDirect(), as(builtin.ArrayGet, op.Arrays, op.Ints), as(builtin.MapGet, op.Maps, keys))
	case op.SetIndex:
		x.choose(x.keysAreDirect(), as(builtin.ArraySet, op.Arrays, op.Ints, op.AnyKind), as(builtin.MapSetQuiet, op.Maps, keys, op.AnyKind))
	case op.SetField:
		x.choose(false, field(builtin.MapSetQuiet, op.Maps, op.AnyKind))
	default:
		x.choose(false, field(builtin.MapGet, op.Maps))
	}
}

func (x *expansion) keysAreDirect() bool {
	return !x.args[0].Type.May(op.Maps) || x.args[1].Type.Only(keys)
}

func dispatchMethod(x *expansion) {
	var paths []path
	others := x.args[0].Type.Kinds // on which the call may succeed without a path
	for _, kind := range []builtin.Kind{builtin.KindArray, builtin.KindString, builtin.KindMap} {
		b := builtin.LookupMethod(kind, x.site.Name).For(len(x.args))
		if b == nil || !b.Takes(len(x.args)) {
			others &^= kind.Set()
			continue
		}
		if b.Params[0].Accepts != kind.Set() { // it is a method of every type
			continue
		}
		id, takes := b.ID, make([]op.Kinds, len(x.args))
		if b.Quiet != builtin.None && !x.wanted {
			id = b.Quiet
		}
		for i := range takes {
			takes[i] = op.AnyKind
		}
		takes[0], others = kind.Set(), others&^kind.Set()
		paths = append(paths, on(func(args []lir.Pair) lir.Pair { return x.call(id, args...) }, takes...))
	}
	x.choose(others&^op.Nulls == 0 && builtin.LookupMethod(builtin.KindNull, x.site.Name) == nil, paths...)
}
