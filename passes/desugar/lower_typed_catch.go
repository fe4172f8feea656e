package desugar

import (
	"strconv"
	"sync"

	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// LowerTypedCatch turns a list of clauses into one handler that tests the type of what
// was raised. A clause for a box tests for each box `from` it too. The handler keeps the
// failure, so that an error goes on with its first trace if no clause fits, or if one
// passes what it caught to `panic`.
//
//	(try guarded
//	  (clause NotFound e (rethrow e e)))
//
// becomes
//
//	(catch :raw guarded <failure1>
//	  (seq
//	    (local <error1> (builtin failure-message <failure1>))
//	    (? (is NotFound <error1>)
//	       (seq
//	         (local e <error1>)
//	         (seq (local <raised> e) (builtin panic (? (== <raised> <error1>) <failure1> <raised>))))
//	       (builtin panic <failure1>))))
var LowerTypedCatch = &registry.Pass{
	Name:        "lower-typed-catch",
	Doc:         "turn `catch` clauses with types into one handler that tests the type",
	From:        ast.IR,
	To:          ast.IR,
	Establishes: no(ast.Try, ast.Clause, ast.Rethrow),
	Breaks:      adds(ast.Catch, ast.Seq, ast.Local, ast.Name, ast.Builtin, ast.Ternary, ast.Is, ast.Or, ast.Binary),
	Run:         registry.Module(lowerTypedCatches).On(ast.Try),
}

func lowerTypedCatches(c *registry.Context, m *ast.Module) bool {
	heirs := sync.OnceValue(func() map[string][]string { return directHeirs(m) })
	return eachDecl(c, m, func(d *ast.Decl) bool {
		count := 0 // an inner handler may pass on the error of an outer one, so their variables differ
		return d.Root.Rewrite(ast.Try, func(n *ast.Node) *ast.Node {
			count++
			return lowerTry(n, strconv.Itoa(count), heirs())
		})
	})
}

// directHeirs returns, for each box, the boxes that name it as a parent.
func directHeirs(m *ast.Module) map[string][]string {
	heirs := map[string][]string{}
	for _, d := range m.Decls {
		if d.Root.Form != ast.Box {
			continue
		}
		for _, member := range d.Root.Kids {
			if member.Form == ast.Parent {
				heirs[member.Name] = append(heirs[member.Name], d.Root.Name)
			}
		}
	}
	return heirs
}

func lowerTry(n *ast.Node, suffix string, heirs map[string][]string) *ast.Node {
	pos := n.Pos
	failure, caught := named(pos, "<failure"+suffix+">"), named(pos, "<error"+suffix+">")
	chain, otherwise := []*ast.Node(nil), builtinCall(pos, "panic", failure())
	for _, clause := range n.Clauses() {
		clause.Rewrite(ast.Rethrow, func(rethrow *ast.Node) *ast.Node {
			if rethrow.Name != clause.Binder().Name {
				return nil
			}
			at, raised := rethrow.Pos, named(rethrow.Pos, "<raised>")
			return ast.New(ast.Seq, at, local(raised(), rethrow.Operand()),
				builtinCall(at, "panic", ast.New(ast.Ternary, at, equals(at, raised(), caught()), failure(), raised())))
		})
		handler := ast.New(ast.Seq, pos, local(clause.Binder(), caught()), clause.Handler())
		if clause.Name == "" {
			otherwise = handler
			break
		}
		family, _ := ast.Lineage(clause.Name, func(box string) []string { return heirs[box] })
		fits := ast.New(ast.Or, pos)
		for _, name := range family {
			fits.Kids = append(fits.Kids, ast.Named(ast.Is, pos, name, caught()))
		}
		if len(family) == 1 {
			fits = fits.Operand()
		}
		chain = append(chain, fits, handler)
	}
	if chain != nil {
		otherwise = ast.New(ast.Ternary, pos, append(chain, otherwise)...)
	}
	handler := ast.New(ast.Seq, pos, local(caught(), builtinCall(pos, "failure-message", failure())), otherwise)
	return ast.New(ast.Catch, pos, n.Guarded(), failure(), handler).With(ast.Raw)
}
