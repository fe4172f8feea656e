package continuations

import (
	"github.com/hkc/hkc/irdefs/join"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// InlineContinuations moves a continuation that only one goto calls into its
// caller.
//
//	k_then.1:                    k_then.1:
//	  goto post_k.2(%x.4)          builtin @print %x.4
//	post_k.2(%x.5):         =>     ret null
//	  builtin @print %x.5
//	  ret null
var InlineContinuations = &registry.Pass{
	Name: "inline-continuations",
	Doc:  "move each continuation that one goto calls into its caller",
	From: join.IR,
	To:   join.IR,
	Run: registry.EachFunc(func(_ *registry.Context, f *join.Func) bool {
		renaming := make(op.Renaming, f.NumVars())
		changed := inlineWithin(f, f.Body, renaming)
		if changed {
			f.Rename(renaming)
		}
		return changed
	}),
}

func inlineWithin(f *join.Func, fr *join.Fragment, renaming op.Renaming) (changed bool) {
	callers, conts := fr.Callers(), fr.Conts
	for _, k := range conts {
		for k != nil && k.Kind == join.Goto && callers[k.Calls[0].To.ID] == 1 {
			callee := *k.Calls[0].To
			callee.Lets = append(append(k.Lets, f.Bind(renaming, k.Pos, callee.Env, k.Calls[0].Args)...), callee.Lets...)
			conts[callee.ID], changed = nil, true
			callee.Role, callee.ID, callee.Env = k.Role, k.ID, k.Env
			*k = callee
		}
	}
	fr.Conts = conts[:0]
	for _, k := range conts {
		if k != nil && fr.Append(k).Kind == join.Enter {
			changed = inlineWithin(f, k.Enters.Fragment, renaming) || changed
		}
	}
	return changed
}
