package desugar

import (
	"slices"

	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
)

func null(pos source.Pos) *ast.Node { return ast.New(ast.Null, pos) }

func integer(pos source.Pos, value int) *ast.Node { return ast.Numbered(ast.Int, pos, value) }

func block(pos source.Pos, statements ...*ast.Node) *ast.Node {
	return ast.New(ast.Block, pos, statements...)
}

func builtinCall(pos source.Pos, name string, args ...*ast.Node) *ast.Node {
	return ast.Named(ast.Builtin, pos, name, args...)
}

func local(binder, value *ast.Node) *ast.Node { return ast.New(ast.Local, binder.Pos, binder, value) }

func assign(pos source.Pos, target, value *ast.Node) *ast.Node {
	return ast.New(ast.Assign, pos, target, value)
}

// when builds an If with one arm.
func when(pos source.Pos, condition *ast.Node, statements ...*ast.Node) *ast.Node {
	return ast.New(ast.If, pos, condition, block(pos, statements...))
}

func equals(pos source.Pos, a, b *ast.Node) *ast.Node { return ast.Named(ast.Binary, pos, "==", a, b) }

func isNull(pos source.Pos, value *ast.Node) *ast.Node { return equals(pos, value, null(pos)) }

// named returns a function that makes a mention of a variable, for a pass that runs
// before variables have numbers. A name that no program can spell hides none of its own.
func named(pos source.Pos, name string) func() *ast.Node {
	return func() *ast.Node { return ast.Named(ast.Name, pos, name) }
}

// failOnType builds a failure whose message ends in the name of the type of value.
func failOnType(pos source.Pos, message string, value *ast.Node) *ast.Node {
	return builtinCall(pos, "fail-on-type", ast.Named(ast.String, pos, message), value)
}

// A sequence collects the statements of a Seq or Block that replaces one node.
type sequence struct {
	decl       *ast.Decl
	pos        source.Pos
	statements []*ast.Node
}

func replacing(d *ast.Decl, n *ast.Node) *sequence { return &sequence{decl: d, pos: n.Pos} }

func (s *sequence) add(statements ...*ast.Node) { s.statements = append(s.statements, statements...) }

// temp evaluates value into a new variable, and returns a function that makes a
// mention of it.
func (s *sequence) temp(name string, value *ast.Node) func() *ast.Node {
	binder := s.decl.NewVar(s.pos, name)
	s.add(local(binder, value))
	return func() *ast.Node { return binder.At(s.pos) }
}

// yield ends the sequence with its value.
func (s *sequence) yield(value *ast.Node) *ast.Node {
	return ast.New(ast.Seq, s.pos, append(s.statements, value)...)
}

// finish ends a sequence that has no value.
func (s *sequence) finish(statements ...*ast.Node) *ast.Node {
	return block(s.pos, append(s.statements, statements...)...)
}

// prepend makes a function run some statements before its body.
func prepend(function *ast.Node, statements []*ast.Node) {
	switch body := function.Body(); {
	case len(statements) == 0:
	case body.Form == ast.Block || body.Form == ast.Seq:
		body.Kids = slices.Concat(statements, body.Kids)
	default:
		function.SetLast(ast.New(ast.Seq, body.Pos, append(statements, body)...))
	}
}

// callOf calls f directly, with null for a last argument that is missing.
func callOf(pos source.Pos, f *ast.Node, args ...*ast.Node) *ast.Node {
	if len(args) < f.Arity() {
		args = append(args, null(pos))
	}
	return ast.Named(ast.Direct, pos, f.Name, args...)
}

// declare adds a declaration whose code comes from another one.
func declare(from *ast.Decl, root *ast.Node) *ast.Decl {
	d := from.Module.Add(root)
	if from.LastVar > 0 {
		d.Adopt(root)
	}
	return d
}

// liftOut makes a Func of code from a box, and returns a reference to it.
func liftOut(box *ast.Decl, origin *ast.Node, name string, body *ast.Node, params ...*ast.Node) *ast.Node {
	params = slices.Insert(params, 0, ast.New(ast.Me, origin.Pos))
	f := ast.Named(ast.Func, origin.Pos, box.Root.Name+"."+name, ast.New(ast.Params, origin.Pos, params...), body)
	declare(box, f.With(origin.Flags&(ast.Inline|ast.NoInline|ast.Hidden)))
	return ast.Named(ast.FuncRef, origin.Pos, f.Name)
}

// eachBox visits the boxes that m has now, and reports whether any changed.
func eachBox(m *ast.Module, rewrite func(*ast.Decl) bool) (changed bool) {
	for _, d := range m.Decls {
		if d.Root.Form == ast.Box && rewrite(d) {
			changed = true
		}
	}
	return changed
}
