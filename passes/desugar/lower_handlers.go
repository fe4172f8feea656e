package desugar

import (
	"slices"

	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// LowerHandlers outlines the code that a `catch` or `cleanup` guards and runs it
// with one `protect`, so no later IR needs unwind edges. If that code can
// return, break or continue, it reports which by a number, and the host does it.
//
//	(cleanup (block (return x.1)) handler)
//
// becomes
//
//	(seq
//	  (local value.2 null)
//	  (local outcome.3
//	    (protect (fn :hidden (params)
//	      (seq (= value.2 (block (= value.2 x.1) (return 1))) 0))))
//	  handler
//	  (builtin rethrow outcome.3)
//	  (if (== outcome.3 1) (block (return value.2)))
//	  value.2)
var LowerHandlers = &registry.Pass{
	Name:        "lower-handlers",
	Doc:         "turn `catch` and `cleanup` into a protected call of a hidden lambda",
	From:        ast.IR,
	To:          ast.IR,
	Requires:    no(ast.Name, ast.While, ast.For, ast.Propagate, ast.Subject),
	Establishes: no(ast.Catch, ast.Cleanup),
	Breaks: adds(ast.Seq, ast.Local, ast.Var, ast.Protect, ast.Lambda, ast.Params, ast.Builtin, ast.Ternary,
		ast.If, ast.Block, ast.Binary, ast.Assign, ast.Return, ast.Int, ast.Null),
	Run: registry.EachFunc(func(_ *registry.Context, d *ast.Decl) bool {
		return d.Root.RewriteAll(func(n *ast.Node) *ast.Node {
			if n.Form != ast.Catch && n.Form != ast.Cleanup {
				return nil
			}
			return lowerHandler(d, n)
		})
	}).On(ast.Catch, ast.Cleanup),
}

func lowerHandler(d *ast.Decl, n *ast.Node) *ast.Node {
	s, pos := replacing(d, n), n.Pos
	o := &outliner{host: s}
	body := o.reroute(n.Guarded(), false)
	if o.value != nil {
		body = ast.New(ast.Seq, pos, assign(pos, o.value(), body), integer(pos, 0))
	}
	lambda := ast.New(ast.Lambda, pos, ast.New(ast.Params, pos), body).With(ast.Hidden)
	outcome := s.temp("outcome", ast.New(ast.Protect, pos, lambda))

	if n.Form == ast.Cleanup {
		s.add(n.Handler(), builtinCall(pos, "rethrow", outcome()))
		return s.yield(o.resume(outcome))
	}
	bound := outcome()
	if !n.Has(ast.Raw) {
		bound = builtinCall(pos, "failure-message", bound)
	}
	handler := ast.New(ast.Seq, pos, local(n.Binder(), bound), n.Handler())
	return s.yield(ast.New(ast.Ternary, pos, builtinCall(pos, "failed", outcome()), handler, o.resume(outcome)))
}

// An outliner reroutes the exits that leave one piece of guarded code.
type outliner struct {
	host  *sequence
	exits []ast.Form       // the kinds that occur; the outlined code returns a place in this list, from 1
	value func() *ast.Node // carries a result to the host; nil while there is no exit
}

// reroute returns n with each exit turned into a return of its number.
func (o *outliner) reroute(n *ast.Node, inLoop bool) *ast.Node {
	if n.Form == ast.Lambda {
		return n
	}
	for i, kid := range n.Kids {
		n.Kids[i] = o.reroute(kid, inLoop || n.Form == ast.Loop && i == 1)
	}
	if n.Form != ast.Return && (inLoop || n.Form != ast.Break && n.Form != ast.Continue) {
		return n
	}
	if o.value == nil {
		o.value = o.host.temp("value", null(o.host.pos))
	}
	if !slices.Contains(o.exits, n.Form) {
		o.exits = append(o.exits, n.Form)
	}
	report := ast.New(ast.Return, n.Pos, integer(n.Pos, slices.Index(o.exits, n.Form)+1))
	if n.Form == ast.Return {
		return block(n.Pos, assign(n.Pos, o.value(), n.Value()), report)
	}
	return report
}

// resume returns code that takes the exit that was reported, or else yields the
// value of the guarded code.
func (o *outliner) resume(outcome func() *ast.Node) *ast.Node {
	if o.value == nil {
		return outcome()
	}
	pos := o.host.pos
	dispatch := ast.New(ast.If, pos)
	for i, form := range o.exits {
		exit := ast.New(form, pos)
		if form == ast.Return {
			exit.Kids = []*ast.Node{o.value()}
		}
		dispatch.Kids = append(dispatch.Kids, equals(pos, outcome(), integer(pos, i+1)), block(pos, exit))
	}
	return ast.New(ast.Seq, pos, dispatch, o.value())
}
