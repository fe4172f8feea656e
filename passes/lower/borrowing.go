package lower

import (
	"slices"

	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
)

const containers = op.Arrays | op.Maps

// borrowsReceiver reports whether an operation makes no new reference to its first operand,
// given that this is an array or a map.
func borrowsReceiver(code op.Code, name string) bool {
	if code != op.Builtin {
		return slices.Contains([]op.Code{op.Index, op.SetIndex, op.GetField, op.GetProp, op.SetField}, code)
	}
	b := builtin.Lookup(name)
	if b.Owner == "" || b.Params[0].Accepts&^containers != 0 {
		return false
	}
	switch b.Flow {
	case builtin.Lists, builtin.CopiesItems, builtin.GivesItem, builtin.StoresLast, builtin.Rearranges:
		return true
	}
	return b.Flow == builtin.Opaque && b.Effects&op.Writes == 0 && b.Result&builtin.References == 0
}

// A parameter is named by the index of its function, and its own.
type parameter struct{ function, index int }

// keptParameters returns the parameters that are not known to be only borrowed: used as the
// receiver of an array's or a map's operation, or passed on to another such parameter.
func keptParameters(m *mir.Module) map[parameter]bool {
	kept, passers := map[parameter]bool{}, map[parameter][]parameter{}
	var work []parameter
	keep := func(p parameter) {
		if !kept[p] {
			kept[p], work = true, append(work, p)
		}
	}
	for _, f := range m.Funcs {
		params := map[op.Value]parameter{}
		for i, v := range f.Params {
			if f.TypeOf(v).Only(containers) {
				params[v] = parameter{f.Index, i}
			} else {
				keep(parameter{f.Index, i})
			}
		}
		if len(params) == 0 {
			continue
		}
		others := f.UseCounts()
		for in := range f.Instrs() {
			for i, v := range in.Args {
				if p, isParam := params[v]; isParam && in.Op == op.Call {
					to := parameter{m.Signature(in.Name).Index, i}
					passers[to] = append(passers[to], p)
					others[v]--
				} else if isParam && i == 0 && borrowsReceiver(in.Op, in.Name) {
					others[v]--
				}
			}
		}
		for v, p := range params {
			if others[v] > 0 {
				keep(p)
			}
		}
	}
	for ; len(work) > 0; work = work[1:] {
		for _, p := range passers[work[0]] {
			keep(p)
		}
	}
	return kept
}
