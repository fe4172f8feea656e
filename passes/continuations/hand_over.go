package continuations

import (
	"slices"

	"github.com/hkc/hkc/irdefs/join"
	"github.com/hkc/hkc/irdefs/op"
)

// handOverDirectly removes the env of each chosen continuation that has only one
// caller, since that caller's arguments are in scope there anyway. It adds the
// parameters to the renaming, and applies that to f, which must be merged.
func handOverDirectly(f *join.Func, renaming op.Renaming, chosen func(*join.Cont) bool) {
	callers := f.Body.Callers()
	for _, k := range f.Body.Conts {
		for i, call := range k.Transfers() {
			if to := call.To; len(to.Env) > 0 && callers[to.ID] == 1 && chosen(to) {
				to.Lets = slices.Insert(to.Lets, 0, f.Bind(renaming, k.Pos, to.Env, call.Args)...)
				to.Env, k.Calls[i].Args = nil, nil
			}
		}
	}
	f.Rename(renaming)
}
