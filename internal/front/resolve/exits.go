package resolve

import (
	"github.com/hkc/hkc/irdefs/ast"
)

// exits says which of return, break and continue may be used. A barrier is the
// construct that they would have to leave, as an error names it.
type exits struct {
	inLoop        bool
	loopBarrier   string
	returnBarrier string
}

// sealed returns the exits of a construct that none may leave.
func sealed(barrier string) exits { return exits{loopBarrier: barrier, returnBarrier: barrier} }

// exitsOf returns the exits that child i of n may use.
func (r *resolver) exitsOf(n *ast.Node, i int) exits {
	switch isLast := i == len(n.Kids)-1; n.Form {
	case ast.Lambda:
		return exits{}
	case ast.Fini:
		return sealed("a 'fini' block")
	case ast.Cleanup:
		if isLast {
			return exits{r.inLoop, r.loopBarrier, "a 'cleanup' block"}
		}
	case ast.Loop, ast.While, ast.For, ast.ForEach:
		if isLast {
			return exits{inLoop: true, returnBarrier: r.returnBarrier}
		} else if n.Form == ast.Loop || n.Form == ast.While {
			return exits{loopBarrier: "the condition of a loop", returnBarrier: r.returnBarrier}
		}
	}
	return r.exits
}

func (r *resolver) checkReturn(n *ast.Node, word string) {
	if r.returnBarrier != "" {
		r.errorf(n.Pos, "'%s' cannot leave %s", word, r.returnBarrier)
	}
}

func (r *resolver) checkLoopExit(n *ast.Node, word string) {
	switch {
	case r.inLoop:
	case r.loopBarrier != "":
		r.errorf(n.Pos, "'%s' cannot leave %s", word, r.loopBarrier)
	default:
		r.errorf(n.Pos, "'%s' outside a loop", word)
	}
}
