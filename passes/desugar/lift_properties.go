package desugar

import (
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/registry"
)

// LiftProperties turns each property into a getter. That of a once or
// birth_once property keeps the result in two fields that no program can name.
//
//	(box A
//	  (property p :once body))
//
// becomes
//
//	(box A
//	  (getter p (func-ref A.p#2))
//	  (field <p>)
//	  (field <p?>))
//	(func A.p (params (me)) body)
//	(func A.p#2 (params (me))
//	  (seq
//	    (if (== (. <p?> (me)) null)
//	      (block
//	        (= (. <p> (me)) (direct A.p (me)))
//	        (= (. <p?> (me)) true)))
//	    (. <p> (me))))
var LiftProperties = &registry.Pass{
	Name:        "lift-properties",
	Doc:         "turn properties into getters, which for `once` remember their result",
	From:        ast.IR,
	To:          ast.IR,
	Establishes: no(ast.Property),
	Breaks: adds(ast.Func, ast.Params, ast.Me, ast.Getter, ast.FuncRef, ast.FieldDecl,
		ast.Seq, ast.If, ast.Block, ast.Binary, ast.Field, ast.Assign, ast.Direct, ast.Null, ast.Bool),
	Run: registry.Module(func(_ *registry.Context, m *ast.Module) bool {
		return eachBox(m, liftProperties)
	}).On(ast.Property),
}

func liftProperties(box *ast.Decl) (changed bool) {
	for i, property := range box.Root.Kids {
		if property.Form != ast.Property {
			continue
		}
		ref := liftOut(box, property, property.Name, property.Body())
		if property.Has(ast.Once | ast.BirthOnce) {
			ref = remember(box, property, ref)
		}
		box.Root.Kids[i] = ast.Named(ast.Getter, property.Pos, property.Name, ref).With(property.Flags & ast.BirthOnce)
		changed = true
	}
	return changed
}

// remember returns a getter that calls compute until it has once succeeded.
func remember(box *ast.Decl, property, compute *ast.Node) *ast.Node {
	const pos = source.NoPos
	result, done := "<"+property.Name+">", "<"+property.Name+"?>"
	box.Root.Kids = append(box.Root.Kids,
		ast.Named(ast.FieldDecl, property.Pos, result), ast.Named(ast.FieldDecl, property.Pos, done))
	return liftOut(box, property, property.Name, ast.New(ast.Seq, pos,
		when(pos, isNull(pos, ownField(pos, done)),
			assign(pos, ownField(pos, result), ast.Named(ast.Direct, pos, compute.Name, ast.New(ast.Me, pos))),
			assign(pos, ownField(pos, done), ast.NewBool(pos, true))),
		ownField(pos, result)))
}

func ownField(pos source.Pos, name string) *ast.Node {
	return ast.Named(ast.Field, pos, name, ast.New(ast.Me, pos))
}
