package desugar

import (
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// LowerMatch turns a match into a flat chain of tests on its subject.
//
//	(match e
//	  (arm (literals 1 2) true a)
//	  (arm (case Opt::Some v.1) true b)
//	  (arm (wildcard) true c))
//
// becomes
//
//	(seq
//	  (local subject.2 e)
//	  (? (|| (== subject.2 1) (== subject.2 2)) a
//	     (is Opt::Some subject.2) (seq (local v.1 (payload 0 subject.2)) b)
//	     c))
var LowerMatch = &registry.Pass{
	Name:        "lower-match",
	Doc:         "turn `match` into a chain of tests",
	From:        ast.IR,
	To:          ast.IR,
	Requires:    no(ast.Name),
	Establishes: no(ast.Match, ast.Arm, ast.Literals, ast.Typed, ast.Case, ast.Wildcard),
	Breaks: adds(ast.Seq, ast.Local, ast.Var, ast.Ternary, ast.Or, ast.And, ast.Binary, ast.Is, ast.Payload,
		ast.Assign, ast.Null, ast.Fail),
	Run: rewriteEach(ast.Match, lowerMatch),
}

func lowerMatch(d *ast.Decl, n *ast.Node) *ast.Node {
	s := replacing(d, n)
	subject := s.temp("subject", n.Matched())
	var chain []*ast.Node
	otherwise := ast.Named(ast.Fail, n.Pos, rt.NoMatchArm())
	for _, arm := range n.Arms() {
		pattern, guard, value := arm.Pattern(), arm.Guard(), arm.Value()
		test, bindings := matches(pattern, subject)
		switch guarded := guard.Form != ast.Bool || guard.Int == 0; {
		case !guarded && test == nil:
			otherwise = value
		case !guarded:
			chain = append(chain, test, after(bindings, value))
		case test == nil:
			chain = append(chain, guard, value)
		default:
			// The guard and the value share the variables, so they are declared above both.
			for i, binding := range bindings {
				binder := binding.Binder()
				s.add(local(binder, null(binder.Pos)))
				bindings[i] = assign(binder.Pos, binder.At(binder.Pos), binding.Value())
			}
			chain = append(chain, ast.New(ast.And, pattern.Pos, test, after(bindings, guard)), value)
		}
	}
	if chain == nil {
		return s.yield(otherwise)
	}
	return s.yield(ast.New(ast.Ternary, n.Pos, append(chain, otherwise)...))
}

// matches returns the test that a pattern stands for, or nil for a wildcard,
// and a Local for each variable that it binds.
func matches(pattern *ast.Node, subject func() *ast.Node) (test *ast.Node, bindings []*ast.Node) {
	switch pos := pattern.Pos; pattern.Form {
	case ast.Wildcard:
		return nil, nil
	case ast.Literals:
		test = ast.New(ast.Or, pos)
		for _, literal := range pattern.Kids {
			test.Kids = append(test.Kids, equals(pos, subject(), literal))
		}
		if len(test.Kids) == 1 {
			return test.Operand(), nil
		}
		return test, nil
	default:
		for i, binder := range pattern.Kids {
			value := subject()
			if pattern.Form == ast.Case {
				value = ast.Numbered(ast.Payload, pos, i, value)
			}
			bindings = append(bindings, local(binder, value))
		}
		return ast.Named(ast.Is, pos, pattern.Name, subject()), bindings
	}
}

// after returns value, preceded by any statements.
func after(statements []*ast.Node, value *ast.Node) *ast.Node {
	if len(statements) == 0 {
		return value
	}
	return ast.New(ast.Seq, value.Pos, append(statements, value)...)
}
