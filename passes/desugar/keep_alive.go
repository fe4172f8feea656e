package desugar

import (
	"slices"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/registry"
)

// KeepAlive upholds the promise that a variable in scope keeps the target of a
// weak reference alive, although the optimiser drops values that nothing reads.
// Each call mirrors its variables into one array, which stays in use wherever
// the call can end or loop. A program without `weak` is left alone.
//
//	(block
//	  (local a.1 (alloc A))
//	  (return (builtin weak a.1)))
//
// becomes
//
//	(block
//	  (local alive.2 (builtin array null))
//	  (local a.1 (alloc A))
//	  (= (index alive.2 0) a.1)
//	  (return
//	    (seq (local result.3 (builtin weak a.1)) (builtin keep alive.2) result.3)))
var KeepAlive = &registry.Pass{
	Name:        "keep-alive",
	Doc:         "keep variables alive to the end of their scope, if the program has weak references",
	From:        ast.IR,
	To:          ast.IR,
	Requires:    slices.DeleteFunc(ast.Core.Invariants(), isBesideKeeping),
	Establishes: []*irdefs.Invariant{ast.KeptAlive},
	Breaks:      adds(ast.Local, ast.Var, ast.Builtin, ast.Assign, ast.Index, ast.Int, ast.Null, ast.Seq),
	Run:         registry.Module(keepAlive),
}

// isBesideKeeping picks the invariants of Core that keep-alive can do without.
func isBesideKeeping(inv *irdefs.Invariant) bool {
	return inv == ast.KeptAlive || slices.Contains(no(ast.Truthy, ast.Test, ast.AnyOf, ast.AllOf), inv)
}

func keepAlive(c *registry.Context, m *ast.Module) bool {
	usesWeak := eachDecl(c, m, func(d *ast.Decl) bool { return d.Root.CallsBuiltin("weak") })
	return usesWeak && eachDecl(c, m, func(d *ast.Decl) bool {
		return d.Root.Form == ast.Func && !d.Root.CallsBuiltin("keep") && keepVariables(d)
	})
}

// A keeper mirrors the variables of one function.
type keeper struct {
	decl   *ast.Decl
	holder *ast.Node
	slots  map[int64]int // the place in the holder of each variable that may hold a reference
}

func keepVariables(d *ast.Decl) bool {
	f, k := d.Root, keeper{decl: d, slots: map[int64]int{}}
	f.Walk(func(n *ast.Node) bool {
		if n.Form == ast.Params {
			for _, param := range n.Kids {
				k.reserve(param)
			}
		} else if v := storedVar(n); v != nil && !isScalar(n.Value()) {
			k.reserve(v)
		}
		return true
	})
	if len(k.slots) == 0 && !f.CallsBuiltin("weak") {
		return false
	}
	k.holder = d.NewVar(f.Pos, "alive")
	f.RewriteAll(k.rewrite)

	initial := builtinCall(f.Pos, "array")
	for _, param := range f.Params() {
		initial.Kids = append(initial.Kids, param.At(f.Pos))
	}
	for len(initial.Kids) < len(k.slots) {
		initial.Kids = append(initial.Kids, null(f.Pos))
	}
	prepend(f, []*ast.Node{local(k.holder, initial)})
	return true
}

func (k keeper) reserve(v *ast.Node) {
	if _, ok := k.slots[v.Int]; !ok {
		k.slots[v.Int] = len(k.slots)
	}
}

// storedVar returns the variable that a statement declares or assigns, or nil.
func storedVar(n *ast.Node) *ast.Node {
	switch {
	case n.Form == ast.Local && n.Binder().Form == ast.Var:
		return n.Binder()
	case n.Form == ast.Assign && n.Target().Form == ast.Var:
		return n.Target()
	}
	return nil
}

func isScalar(n *ast.Node) bool {
	return n.IsLiteral() || n.Form == ast.Binary || n.Form == ast.Unary || n.IsBool()
}

func (k keeper) rewrite(n *ast.Node) *ast.Node {
	switch n.Form {
	case ast.Block, ast.Seq:
		k.mirror(n)
	case ast.Loop:
		n.Body().Kids = slices.Insert(slices.Clip(n.Body().Kids), 0, k.keep(n.Pos))
	case ast.Return:
		n.SetLast(k.then(n.Value(), k.keep(n.Pos)))
	case ast.Fail:
		n.Kids = append(slices.Clip(n.Kids), k.keep(n.Pos))
	case ast.Builtin:
		if b := builtin.Lookup(n.Name); b != nil && b.Result == 0 && len(n.Kids) > 0 { // it never returns
			n.SetLast(k.then(n.Last(), k.keep(n.Pos)))
		}
	}
	return nil
}

// mirror follows each store in a scope with one to the holder, and empties the
// slots of the scope's own variables at its end.
func (k keeper) mirror(scope *ast.Node) {
	var statements, releases []*ast.Node
	for _, n := range scope.Kids {
		statements = append(statements, n)
		if v := storedVar(n); v != nil {
			if slot, ok := k.slots[v.Int]; ok {
				statements = append(statements, k.store(slot, v.At(n.Pos)))
				if n.Form == ast.Local {
					releases = append(releases, k.store(slot, null(n.Pos)))
				}
			}
		}
	}
	switch scope.Kids = statements; {
	case releases == nil || scope.EndsInReturn():
	case scope.Form == ast.Seq:
		statements[len(statements)-1] = k.then(scope.Last(), releases...)
	default:
		scope.Kids = append(statements, releases...)
	}
}

func (k keeper) store(slot int, value *ast.Node) *ast.Node {
	pos := value.Pos
	return assign(pos, ast.New(ast.Index, pos, k.holder.At(pos), integer(pos, slot)), value)
}

func (k keeper) keep(pos source.Pos) *ast.Node { return builtinCall(pos, "keep", k.holder.At(pos)) }

// then returns an expression that runs some statements after value.
func (k keeper) then(value *ast.Node, statements ...*ast.Node) *ast.Node {
	s := replacing(k.decl, value)
	result := s.temp("result", value)
	s.add(statements...)
	return s.yield(result())
}
