package link

import (
	"maps"
	"slices"

	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/irdefs/ast"
)

// scopes tracks the local variables in scope.
type scopes struct {
	depthOf  map[string]int // of the innermost declaration of each name; 0 for none
	bindings []binding      // innermost last
	depth    int
}

// A binding remembers what a declaration hid.
type binding struct {
	name   string
	hidden int
}

// openScope returns a mark for closeScope.
func (s *scopes) openScope() int {
	if s.depthOf == nil {
		s.depthOf = map[string]int{}
	}
	s.depth++
	return len(s.bindings)
}

func (s *scopes) closeScope(mark int) {
	for _, b := range slices.Backward(s.bindings[mark:]) {
		s.depthOf[b.name] = b.hidden
	}
	s.bindings = s.bindings[:mark]
	s.depth--
}

func (s *scopes) isLocal(name string) bool { return s.depthOf[name] > 0 }

func (s *scopes) localNames() []string {
	return slices.DeleteFunc(slices.Collect(maps.Keys(s.depthOf)), func(name string) bool { return !s.isLocal(name) })
}

// bind declares a variable, and reports whether the scope had none of its name.
func (s *scopes) bind(binder *ast.Node) (fresh bool) {
	name := binder.Name
	if name == syntax.Unnamed {
		if !s.isLocal("_") {
			binder.Name = "_" // hides nothing, and reads better in a dump
		}
		return true
	}
	hidden := s.depthOf[name]
	s.bindings = append(s.bindings, binding{name, hidden})
	s.depthOf[name] = s.depth
	return hidden != s.depth
}

// exits says which of return, break and continue may be used. A barrier is the
// construct that they would have to leave, as an error names it.
type exits struct {
	inLoop        bool
	loopBarrier   string
	returnBarrier string
}

// sealed returns the exits of a construct that none may leave.
func sealed(barrier string) exits { return exits{loopBarrier: barrier, returnBarrier: barrier} }

// walkWith walks n with other exits.
func (l *linker) walkWith(inner exits, n *ast.Node) {
	outer := l.exits
	l.exits = inner
	l.walk(n)
	l.exits = outer
}

func (l *linker) checkReturn(n *ast.Node, word string) {
	if l.returnBarrier != "" {
		l.errorf(n.Pos, "'%s' cannot leave %s", word, l.returnBarrier)
	}
}

func (l *linker) checkLoopExit(n *ast.Node, word string) {
	switch {
	case l.inLoop:
	case l.loopBarrier != "":
		l.errorf(n.Pos, "'%s' cannot leave %s", word, l.loopBarrier)
	default:
		l.errorf(n.Pos, "'%s' outside a loop", word)
	}
}
