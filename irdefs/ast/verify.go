package ast

import (
	"slices"
	"strings"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/irdefs/tree"
)

// The invariants of every syntax tree. One walk checks them all.
var (
	WellShaped    = tree.WellShaped
	UniqueNames   = &irdefs.Invariant{Name: "unique-names", Doc: "no two declarations share a name, and at most one is the entry"}
	Scoped        = &irdefs.Invariant{Name: "scoped", Doc: "a variable is declared once, and used only within its scope"}
	Resolved      = &irdefs.Invariant{Name: "resolved", Doc: "a reference names a declaration of the right kind and arity"}
	ExitsEnclosed = &irdefs.Invariant{Name: "exits-enclosed", Doc: "break and continue are in the body of a loop of their own function"}
)

// MaxDepth is the deepest that a tree may be. A sum is as deep as it is long.
const MaxDepth = tree.MaxDepth

// The states of a numbered variable during the walk.
const (
	undeclared uint8 = iota
	inScope
	ended
)

// A verifier holds the state of the walk. Its tables are reused from one
// declaration to the next.
type verifier struct {
	checker *irdefs.Checker
	decl    *Decl
	depth   int
	broken  bool // a cycle or the like: stop descending

	vars     []uint8      // by number
	numbered []int64      // the variables in scope, innermost last
	names    Scopes[bool] // those that have no number yet
	place

	weak bool // whether a weak reference is made

	properties map[string]bool // of the module, once PropertiesRead has asked
}

// A place says what may occur at a point of the tree.
type place struct {
	inLoop, hasSubject bool
	hasMe              bool     // Me has a value
	hasReceiver        bool     // a FromCall has an instance to run on
	piped              *Node    // the call whose first argument comes from a Pipe
	caught             []string // the binders of the Clauses around, in this function
}

// Verify checks [IR].Always, and the forms that the checker forbids.
func (d *Decl) Verify(c *irdefs.Checker) {
	v := irdefs.Scratch[verifier](c)
	*v = verifier{checker: c, decl: d, names: v.names, properties: v.properties, numbered: v.numbered[:0], vars: v.vars[:0]}
	v.names.Close(0)
	v.vars = append(v.vars, make([]uint8, max(d.LastVar, 0)+1)...)
	v.node(d.Root, declaration, nil)
	if d == d.Module.Decls[0] {
		v.module(d.Module)
	}
}

func (v *verifier) failf(inv *irdefs.Invariant, n *Node, format string, args ...any) {
	if n == nil {
		v.checker.Violate(inv, source.NoPos, "", format, args...)
		return
	}
	v.checker.Violate(inv, n.Pos, n.String(), format, args...)
}

// node checks n, which stands in parent where a node of the sort want should.
func (v *verifier) node(n *Node, want tree.Sort, parent *Node) {
	if n == nil || n.Form >= endOfForms {
		v.failf(WellShaped, parent, "%s", grammar.Misfit(nil, want))
		return
	}
	s := n.shape()
	if !s.Admits(n.tree(), want) {
		v.failf(WellShaped, n, "%s", grammar.Misfit(n.tree(), want))
		return
	}
	if !v.checker.Allows(n.Form) {
		v.failf(v.checker.Forbidden(n.Form), n, "the form `%s` should not occur here", s.Name)
	}
	switch {
	case want == binder:
		v.declare(n, parent)
		return
	case n.Form == Var:
		if uint64(n.Int) >= uint64(len(v.vars)) || v.vars[n.Int] != inScope {
			v.failf(Scoped, n, "the variable is not in scope")
		}
		return
	case n.Form == Int:
		return
	}
	v.local(n, parent)
	if len(n.Kids) == 0 || v.broken {
		return
	}
	if v.depth++; v.depth > MaxDepth {
		v.failf(WellShaped, n, "the tree contains itself, or is over %d deep", MaxDepth)
		v.broken = true
	}
	if s.IsScope() {
		numbered, names := len(v.numbered), v.names.Open()
		v.children(n, s)
		v.endScope(numbered)
		v.names.Close(names)
	} else {
		v.children(n, s)
	}
	v.depth--
}

// children checks the children of n in the order in which their variables come
// into scope, each in its own place.
func (v *verifier) children(n *Node, s *tree.Shape) {
	last := len(n.Kids) - 1
	for k := range last {
		i := s.InScopeOrder(k)
		v.node(n.Kids[i], s.SortOf(i, last+1), n)
	}
	i := s.InScopeOrder(last)
	want := s.SortOf(i, last+1)

	switch n.Form {
	case For, ForEach, Loop, While, Optional, Pipe, Clause, Lambda:
		v.inner(n, i, want)
	default:
		v.node(n.Kids[i], want, n)
	}
}

// inner checks the last child of a node that gives it another place than its own.
func (v *verifier) inner(n *Node, i int, want tree.Sort) {
	outer := v.place
	switch n.Form {
	case For, ForEach, Loop, While:
		v.inLoop = true
	case Optional:
		v.hasSubject = true
	case Pipe:
		v.piped = n.Right()
	case Clause:
		if binder := n.Binder(); binder != nil {
			v.caught = append(v.caught, binder.Name)
		}
	case Lambda:
		v.inLoop, v.hasSubject, v.caught = false, false, nil
	}
	v.node(n.Kids[i], want, n)
	v.place = outer
}

func (v *verifier) declare(n, parent *Node) {
	switch {
	case n.Form == Me:
		if root := v.decl.Root; root.Form != Func || parent != root.ParamList() || n != root.Params()[0] {
			v.failf(WellShaped, n, "only the first parameter of a func may be `me`")
		}
		v.hasMe = true
		return
	case n.Form == Name:
		v.names.Declare(n.Name, true)
	case n.Int < 1 || n.Int > v.decl.LastVar:
		v.failf(Scoped, n, "variables are numbered from 1 to %d", v.decl.LastVar)
		return
	case v.vars[n.Int] != undeclared:
		v.failf(Scoped, n, "the variable is declared twice")
		return
	default:
		v.vars[n.Int], v.numbered = inScope, append(v.numbered, n.Int)
	}
}

func (v *verifier) endScope(outer int) {
	for _, number := range v.numbered[outer:] {
		v.vars[number] = ended
	}
	v.numbered = v.numbered[:outer]
}

// local checks what the grammar cannot say of one node.
func (v *verifier) local(n, parent *Node) {
	switch n.Form {
	case Name:
		v.require(v.names.Lookup(n.Name), Scoped, n, "the variable is not in scope")
	case Me, MethodRef:
		v.require(v.hasMe, Scoped, n, "there is no `me` here")
	case Subject:
		v.require(v.hasSubject, Scoped, n, "there is no `?.` around this")
	case FromCall:
		v.require(v.hasReceiver, Scoped, n, "there is no `me` here")
	case Break, Continue:
		v.require(v.inLoop, ExitsEnclosed, n, "there is no loop around this")
	case Rethrow:
		v.require(slices.Contains(v.caught, n.Name), Scoped, n, "no clause around this has that binder")
	case Clause:
		if n.Name != "" {
			v.resolve(n, Box, Enum)
		}
	case Box:
		v.require(!strings.Contains(n.Name, "::"), WellShaped, n, "only a variant has `::` in its name")
		v.hasMe, v.hasReceiver = true, true
	case Func:
		v.hasReceiver = arity(n) > 0
	case Binary:
		v.require(n.shape().HasOperator(n.Name), WellShaped, n, "there is no such operator")
		v.require(n.Flags == 0 || isComparison(n.Name), WellShaped, n, "only a comparison can be flipped")
	case Update:
		v.require(isArithmetic(n.Name), WellShaped, n, "there is no such operator")
	case Unary:
		v.require(n.shape().HasOperator(n.Name), WellShaped, n, "there is no such operator")
	case Bool:
		v.require(n.Int == 0 || n.Int == 1, WellShaped, n, "a Bool is 0 or 1")
	case Payload, Captured:
		v.require(n.Int >= 0 && n.Int < 1<<31, WellShaped, n, "the index is out of range")
	case Test:
		v.require(n.Name == Simple || n.Name == Complex, WellShaped, n, "a test is simple or complex")
	case Setup:
		v.require(n.Name == SetupFields || n.Name == SetupStatic, WellShaped, n, "a setup is for fields or static")
	case FieldDecl:
		v.require(parent.Form == Box || (len(n.Kids) == 1) == (parent.Form == MakeRecord), WellShaped, n,
			"a field has a value in a record, and none in a class or variant")
	case Variant:
		v.require(strings.Contains(n.Name, "::"), WellShaped, n, "a variant is named E::V")
	case Ancestor:
		v.require(!parent.IsVariant(), WellShaped, n, "a variant has only fields")
		v.resolve(n, Class, Class)
	case Bind, Getter:
		v.require(!parent.IsVariant(), WellShaped, n, "a variant has only fields")
	case Match:
		arms := n.Arms()
		i := slices.IndexFunc(arms, isFallback)
		v.require(i < 0 || i == len(arms)-1, WellShaped, n, "the wildcard arm must come last")
	case TypeRef:
		isTest, _ := parent.TypeTest()
		count := len(parent.Kids)
		if parent == v.piped {
			count++
		}
		if parent.Form == Apply {
			count--
		}
		v.require(isTest && n == parent.Last() && count == 2 && (parent.Form == Apply || len(parent.Kids) == 2),
			WellShaped, n, "a type-ref follows the one operand of a type test")
	case Unreachable:
		kids := parent.Kids
		v.require((parent.Form == Block || parent.Form == Seq || parent.Form == Unreachable) &&
			n == parent.Last() && len(kids) > 1 && kids[len(kids)-2] != nil && kids[len(kids)-2].Form == Return,
			WellShaped, n, "unreachable code follows a return, and ends its block")
	case FunctionRef, BuiltinRef, GlobalRef, Parent, BoxRef, Construct, Alloc, Instance, Call, Direct, Closure, FuncRef, MakeCase, MakeRecord, Case, Builtin:
		v.reference(n, parent)
	}
}

func (v *verifier) require(ok bool, inv *irdefs.Invariant, n *Node, message string) {
	if !ok {
		v.failf(inv, n, "%s", message)
	}
}

func isFallback(arm *Node) bool {
	return arm != nil && len(arm.Kids) > 0 && arm.Pattern() != nil && arm.Pattern().Form == Wildcard
}
