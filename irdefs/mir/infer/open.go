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
	s := newSolver(m)
	s.reach(m.Lookup(m.Entry))
	s.solve()
	proven := slices.Clone(s.nodes)

	receivers := map[string]op.Type{}
	for _, c := range m.Classes() {
		for _, method := range slices.Concat(c.Methods, c.Getters) {
			receivers[method.Func] = receivers[method.Func].Union(c.Type()).Union(s.receivers[c.ID])
		}
	}
	for _, f := range m.Funcs {
		isLambda := len(f.Params) > 0 && f.TypeOf(f.Params[0]).Only(op.Funcs) // which only its closure can call
		if s.bases[f.Index] != 0 || f.Hidden || isLambda {
			continue
		}
		s.reach(f)
		for i, param := range f.Params {
			t, isMethod := receivers[f.Name]
			if i > 0 || !isMethod {
				t = op.Any()
			}
			s.add(s.node(f, param), unknown(t))
		}
	}
	s.solve()

	return func(f *mir.Func, v op.Value) (op.Type, bool) {
		n := s.node(f, v)
		switch assumed := s.bases[f.Index] == 0 || int(s.bases[f.Index]) >= len(proven); {
		case !v.IsVar():
			return f.TypeOf(v), assumed
		case s.bases[f.Index] == 0:
			return op.Type{}, true
		case assumed || proven[n].Kinds == 0:
			return s.nodes[n].Type, true
		}
		return proven[n].Type, false
	}
}
