package resolve

import (
	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/irdefs/ast"
)

// maxForwarded bounds, for one function, how often a closure holds a variable
// only to hand it to a closure within. That cost is the depth of the nesting
// times the number of variables. Guarded code is compiled as a closure too.
const maxForwarded = 100_000

// locals tracks the variables in scope.
type locals struct {
	scopes ast.Scopes[*Symbol]
	depth  int32 // of scopes
	spare  []Symbol

	opened    int32   // counts the closures so far, which numbers them
	closures  []int32 // those around the code being walked, innermost last
	forwarded int
}

// variable is what a [Symbol] holds for a Variable.
type variable struct {
	depth int32
	seen  int32 // locals.opened when it was last mentioned; no later closure holds it yet
}

func (r *resolver) isLocal(name string) bool { return r.scopes.Lookup(name) != nil }

func (r *resolver) openScope() (mark int) {
	r.depth++
	return r.scopes.Open()
}

func (r *resolver) closeScope(mark int) {
	r.depth--
	r.scopes.Close(mark)
}

// declareVariable reports whether the innermost scope had none of that name.
func (r *resolver) declareVariable(binder *ast.Node) (fresh bool) {
	if len(r.spare) == 0 {
		r.spare = make([]Symbol, 32)
	}
	s := r.bind(binder, &r.spare[0])
	r.spare = r.spare[1:]
	*s = Symbol{Kind: Variable, Name: binder.Name, Decl: binder, Unit: r.unit, variable: variable{r.depth, r.opened}}
	if s.Name == syntax.Unnamed {
		if !r.isLocal("_") {
			s.Name = "_" // it hides nothing, and reads better in a dump
		}
		return true
	}
	hidden := r.scopes.Declare(s.Name, s)
	return hidden == nil || hidden.depth != r.depth
}

// useVariable binds a Name to the variable in scope, and reports whether there is one.
func (r *resolver) useVariable(n *ast.Node) bool {
	s := r.scopes.Lookup(n.Name)
	if s == nil {
		return false
	}
	r.bind(n, s)
	for i := len(r.closures) - 2; i >= 0 && r.closures[i] > s.seen && r.forwarded <= maxForwarded; i-- {
		if r.forwarded++; r.forwarded > maxForwarded {
			r.errorf(n.Pos, "the nested lambdas and handlers of this function pass on more than the limit of %d variables", maxForwarded).
				advise("nest them less deeply, or keep the values in an array or a box")
		}
	}
	s.seen = r.opened
	return true
}

func (r *resolver) openClosure() {
	r.opened++
	r.closures = append(r.closures, r.opened)
}
