package infer

import (
	"slices"

	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
)

// OpenTypes is [Types] for tools that also describe code which the program never runs,
// as in a library. They get the types that hold if each such function is called from
// outside with any arguments, and are told that this was assumed. The assumption does not
// widen the types of the code that does run.
func OpenTypes(m *mir.Module) func(*mir.Func, op.Value) (t op.Type, assumed bool) {
	s := solve(m, nil)
	proven := slices.Clone(s.nodes)

	receivers := map[string]op.Type{}
	for _, c := range m.Classes() {
		for _, method := range slices.Concat(c.Methods, c.Getters) {
			receivers[method.Func] = receivers[method.Func].Union(c.Type()).Union(s.receivers[c.ID])
		}
	}
	for _, f := range m.Funcs {
		isLambda := len(f.Params) > 0 && f.TypeOf(f.Params[0]).Only(op.Funcs) // which only its closure can call
		if s.general[f.Index] != nil || f.Hidden || isLambda {
			continue
		}
		called := s.reach(f)
		for i, param := range f.Params {
			t, isMethod := receivers[f.Name]
			if i > 0 || !isMethod {
				t = op.Any()
			}
			s.add(s.node(called, param), unknown(t))
		}
	}
	s.propagate()

	return func(f *mir.Func, v op.Value) (op.Type, bool) {
		general := s.general[f.Index]
		switch assumed := general == nil || int(general.result) >= len(proven); {
		case !v.IsVar():
			return f.TypeOf(v), assumed
		case general == nil:
			return op.Type{}, true
		case assumed || proven[s.node(general, v)].Kinds == 0:
			return s.factOf(general, v).Type, true
		}
		return proven[s.node(general, v)].Type, false
	}
}
