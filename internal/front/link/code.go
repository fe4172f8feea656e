package link

import (
	"slices"

	"github.com/hkc/hkc/internal/front/resolve"
	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
)

// An arena hands out nodes in the order in which a walk visits them. A parser
// leaves them bottom-up, which defeats the processor's prefetching: on 660,000
// nodes, a walk takes 1.5 ms in this order against 6, and a check 6.5 against 17.
type arena struct {
	nodes []ast.Node
	kids  []*ast.Node
	chunk int
}

// node returns a node with room for count children.
func (a *arena) node(form ast.Form, pos source.Pos, name string, count int) *ast.Node {
	if len(a.nodes) == 0 {
		a.chunk = min(2*a.chunk+32, 2048)
		a.nodes = make([]ast.Node, a.chunk)
	}
	n := &a.nodes[0]
	a.nodes = a.nodes[1:]
	if n.Form, n.Pos, n.Name = form, pos, name; count > 0 {
		if count > len(a.kids) {
			a.kids = make([]*ast.Node, max(count, a.chunk))
		}
		n.Kids, a.kids = a.kids[:0:count], a.kids[count:]
	}
	return n
}

// build returns a node in the place of n, with copies of some children.
func (l *linker) build(n *ast.Node, form ast.Form, name string, kids []*ast.Node) *ast.Node {
	return l.appendCopies(l.node(form, n.Pos, name, len(kids)), kids)
}

func (l *linker) appendCopies(to *ast.Node, kids []*ast.Node) *ast.Node {
	for _, kid := range kids {
		to.Kids = append(to.Kids, l.copy(kid))
	}
	return to
}

// copy returns the Bound form of a member, a statement, an expression or a pattern.
func (l *linker) copy(n *ast.Node) *ast.Node {
	switch n.Form {
	case ast.Int, ast.Float, ast.Bool:
		literal := l.node(n.Form, n.Pos, "", 0)
		literal.Int = n.Int
		return literal
	case ast.Name:
		return l.reference(n, l.unit.Binding(n))
	case ast.String:
		if s := l.unit.Binding(n); s != nil {
			return l.node(ast.TypeRef, n.Pos, l.nameOf(s), 0)
		}
	case ast.Field:
		return l.field(n)
	case ast.Block, ast.Seq:
		return l.block(n, n.Form, n.Kids)
	case syntax.BlockExpr:
		return l.block(n, ast.Seq, n.Kids)
	case ast.Try:
		return l.try(n)
	case ast.Lambda:
		return l.lambda(n)
	case ast.Pipe:
		return ast.New(ast.Pipe, n.Pos, l.copy(n.Left()), l.call(n.Right()))
	case ast.Global:
		return ast.New(ast.Assign, n.Pos, l.reference(n, l.unit.Binding(n)), l.copy(n.Value()))
	case ast.Nowait:
		if l.unit.Binding(n.Target()).Decl == n.Target() {
			return l.build(n, ast.NowaitLocal, "", n.Kids)
		}
	case ast.Apply:
		if l.rethrows(n) {
			l.rethrowCount++
			return l.build(n, ast.Rethrow, n.Last().Name, n.Args())
		}
		return l.call(n)
	case ast.Invoke, ast.Construct, ast.FromCall, syntax.Scoped, syntax.ScopedRecord, syntax.Extern:
		return l.call(n)
	case ast.Match:
		return l.match(n)
	case syntax.NamedPattern, syntax.RecordPattern:
		return l.pattern(n)
	}
	return l.build(n, n.Form, n.Name, n.Kids).With(n.Flags)
}

// reference returns the node that stands for s, in the place of n.
func (l *linker) reference(n *ast.Node, s *resolve.Symbol) *ast.Node {
	switch s.Kind {
	case resolve.Variable:
		return l.node(ast.Name, n.Pos, s.Name, 0)
	case resolve.Global:
		return l.node(ast.GlobalRef, n.Pos, l.nameOf(s), 0)
	case resolve.Box:
		return l.node(ast.BoxRef, n.Pos, l.nameOf(s), 0)
	case resolve.Function:
		return l.node(ast.FunctionRef, n.Pos, l.nameOf(s), 0)
	case resolve.Method:
		return l.node(ast.MethodRef, n.Pos, s.Name, 0)
	case resolve.Builtin:
		return l.node(ast.BuiltinRef, n.Pos, s.Name, 0)
	case resolve.Unbound:
		return l.node(ast.Unbound, n.Pos, s.Name, 0)
	}
	panic("link: " + s.Name + " is neither a value nor a callee")
}

func (l *linker) field(n *ast.Node) *ast.Node {
	switch s := l.unit.Binding(n); {
	case s == nil:
		return l.build(n, ast.Field, n.Name, n.Kids)
	case s.Kind == resolve.UnknownField:
		return ast.Named(ast.Field, n.Pos, n.Name, l.build(n, ast.NoInstance, s.Name, n.Kids))
	default:
		return l.reference(n, s)
	}
}

// block sets apart the statements after a return. It leaves them out from the
// first one that is faulty, which has no Bound form.
func (l *linker) block(n *ast.Node, form ast.Form, statements []*ast.Node) *ast.Node {
	live := 1 + slices.IndexFunc(statements, func(s *ast.Node) bool { return s.Form == ast.Return })
	if live == 0 || live == len(statements) {
		return l.build(n, form, "", statements)
	}
	block, rest := l.build(n, form, "", statements[:live]), statements[live:]
	if faulty := slices.IndexFunc(rest, l.unit.IsFaulty); faulty >= 0 {
		rest = rest[:faulty]
	}
	block.Kids = append(block.Kids, l.build(statements[live], ast.Unreachable, "", rest))
	return block
}

func (l *linker) call(n *ast.Node) *ast.Node {
	args := n.Kids
	if n.Form != ast.Construct && n.Form != syntax.Extern {
		args = args[1:]
	}
	switch s := l.unit.Binding(n); {
	case s.Is(resolve.Box):
		return l.build(n, ast.Construct, l.nameOf(s), args)
	case s.Is(resolve.Variant) && n.Form == syntax.ScopedRecord:
		return l.build(n, ast.MakeRecord, l.nameOf(s), args)
	case s.Is(resolve.Variant):
		return l.build(n, ast.MakeCase, l.nameOf(s), args)
	case s != nil: // what comes before the arguments only spells the name of s
		if s.Kind == resolve.Unbound {
			n = s.Decl
		}
		apply := l.node(ast.Apply, n.Pos, "", 1+len(args))
		apply.Kids = append(apply.Kids, l.reference(n, s))
		return l.appendCopies(apply, args)
	case n.Form == ast.FromCall, n.Form == syntax.Scoped && l.inBox:
		return l.build(n, ast.FromCall, n.Name, n.Kids)
	case n.Form == syntax.Scoped, n.Form == ast.Invoke && l.namesBox(n.Receiver()) && !l.isType(n.Last()):
		apply := l.node(ast.Apply, n.Pos, "", 1+len(args))
		apply.Kids = append(apply.Kids, l.build(n, ast.StaticRef, n.Name, []*ast.Node{n.Receiver()}))
		return l.appendCopies(apply, args)
	}
	return l.build(n, n.Form, n.Name, n.Kids)
}

func (l *linker) namesBox(n *ast.Node) bool {
	return (n.Form == ast.Name || n.Form == ast.Field) && l.unit.Binding(n).Is(resolve.Box)
}

// isType reports whether n is the string literal of a type test.
func (l *linker) isType(n *ast.Node) bool { return n.Form == ast.String && l.unit.Binding(n) != nil }

// match puts the `_` arm last, wherever it was written.
func (l *linker) match(n *ast.Node) *ast.Node {
	match := l.build(n, ast.Match, "", n.Kids)
	arms := match.Arms()
	if i := slices.IndexFunc(arms, func(arm *ast.Node) bool { return arm.Pattern().Form == ast.Wildcard }); i >= 0 {
		fallback := arms[i]
		copy(arms[i:], arms[i+1:])
		match.SetLast(fallback)
	}
	return match
}

// pattern puts the binders of a variant in the order of its declaration.
func (l *linker) pattern(n *ast.Node) *ast.Node {
	s, binders := l.unit.Binding(n), n.Kids
	if s.Kind != resolve.Variant {
		return l.build(n, ast.Typed, l.nameOf(s), binders)
	}
	if n.Form == syntax.RecordPattern {
		byField := make(map[string]*ast.Node, len(n.Kids))
		for _, field := range n.Kids {
			byField[field.Name] = field.Value()
		}
		binders = nil
		for _, field := range s.Decl.Kids {
			binders = append(binders, byField[field.Name])
		}
	}
	return l.build(n, ast.Case, l.nameOf(s), binders)
}
