package desugar

import (
	"slices"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// BoxCaptured moves into a cell each variable that a lambda captures and
// something assigns, so that convert-closures can copy all captured variables.
//
//	(local n.1 0)
//	(fn (params) (block (= n.1 (+ n.1 1))))
//
// becomes
//
//	(local n.1 (cell 0))
//	(fn (params) (block (cell-set n.1 (+ (cell-get n.1) 1))))
var BoxCaptured = &registry.Pass{
	Name:        "box-captured",
	Doc:         "put variables that are both captured and assigned into cells",
	From:        ast.IR,
	To:          ast.IR,
	Requires:    no(ast.Name, ast.Me, ast.For, ast.Update, ast.Set, ast.Match, ast.Catch),
	Establishes: []*irdefs.Invariant{ast.FixedCaptures},
	Breaks:      adds(ast.NewCell, ast.CellGet, ast.CellSet, ast.Local, ast.Seq),
	Run: registry.EachFunc(func(_ *registry.Context, d *ast.Decl) bool {
		if !d.Root.Contains(ast.Lambda) {
			return false
		}
		shared := d.SharedVars()
		if !slices.Contains(shared, true) {
			return false
		}
		boxer{d, shared}.visit(d.Root)
		return true
	}).On(ast.Lambda),
}

type boxer struct {
	decl   *ast.Decl
	shared []bool
}

func (b boxer) isShared(n *ast.Node) bool { return n.Form == ast.Var && b.shared[n.Int] }

func (b boxer) visit(n *ast.Node) {
	switch {
	case b.isShared(n):
		*n = *ast.New(ast.CellGet, n.Pos, n.At(n.Pos))
	case n.Form == ast.Local && b.isShared(n.Binder()):
		b.visit(n.Value())
		n.SetLast(ast.New(ast.NewCell, n.Pos, n.Value()))
	case n.Form == ast.Assign && b.isShared(n.Target()):
		b.visit(n.Value())
		n.Form = ast.CellSet
	case n.Form == ast.Func || n.Form == ast.Lambda || n.Form == ast.Function || n.Form == ast.Method:
		b.visit(n.Body())
		prepend(n, b.boxParams(n.Params()))
	default:
		for _, kid := range n.Kids {
			b.visit(kid)
		}
	}
}

// boxParams replaces each shared parameter, and returns the declarations of their cells.
func (b boxer) boxParams(params []*ast.Node) (cells []*ast.Node) {
	for i, param := range params {
		if b.isShared(param) {
			params[i] = b.decl.NewVar(param.Pos, param.Name)
			cells = append(cells, local(param, ast.New(ast.NewCell, param.Pos, params[i].At(param.Pos))))
		}
	}
	return cells
}
