package desugar

import (
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// LowerNew spells out the making of an instance: the arguments, the
// allocation, the initialisers, and then the box's own constructor.
//
//	(new A x)
//
// becomes
//
//	(seq
//	  (local arg.1 x)
//	  (local new.2 (alloc A))
//	  (direct A.<init> new.2)
//	  (direct A.birth/1 new.2 arg.1)
//	  new.2)
var LowerNew = &registry.Pass{
	Name:        "lower-new",
	Doc:         "turn `new` into an allocation and direct calls",
	From:        ast.IR,
	To:          ast.IR,
	Requires:    lifted(ast.Pipe),
	Establishes: no(ast.Construct),
	Breaks:      adds(ast.Seq, ast.Local, ast.Var, ast.Alloc, ast.Direct, ast.Null, ast.Fail),
	Run:         rewriteWithBoxes(ast.Construct, lowerNew),
}

func lowerNew(h *hierarchy, d *ast.Decl, n *ast.Node) *ast.Node {
	s, b := replacing(d, n), h.boxes[n.Name]
	var birth *ast.Node
	if !n.Has(ast.Unborn) {
		birth = b.constructor(len(n.Kids))
	}
	if birth == nil && len(n.Kids) > 0 {
		return ast.Named(ast.Fail, n.Pos, rt.NoConstructor(b.Name, len(n.Kids)), n.Kids...)
	}

	args := make([]*ast.Node, 1, len(n.Kids)+2)
	for _, arg := range n.Kids {
		if !arg.IsLiteral() {
			arg = s.temp("arg", arg)()
		}
		args = append(args, arg)
	}
	instance := s.temp("new", ast.Named(ast.Alloc, n.Pos, b.Name))
	for _, f := range b.initialisers {
		s.add(callOf(n.Pos, f, instance()))
	}
	if args[0] = instance(); birth != nil {
		s.add(callOf(n.Pos, birth, args...))
	}
	return s.yield(instance())
}

// constructor returns the Func that `new` runs for this many arguments, or nil.
func (b *box) constructor(count int) *ast.Node {
	for _, name := range ast.Constructors() {
		if f := taking(b.own[name], count); f != nil {
			return f
		}
	}
	if count == 0 {
		return nil
	}
	return taking(b.own["birth"], count+1)
}
