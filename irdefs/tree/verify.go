package tree

import (
	"fmt"
	"math/bits"
	"strings"
	"unicode"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/source"
)

// The invariants of every declared IR.
var (
	WellShaped = &irdefs.Invariant{Name: "well-shaped", Doc: "each node has the children, flags and operator that its form calls for"}
	Scoped     = &irdefs.Invariant{Name: "scoped", Doc: "a variable is used only within the scope of its declaration"}
)

// MaxDepth is the deepest that a tree may be.
const MaxDepth = 500_000

// rootSort is the sort of the first rule.
const rootSort Sort = 1

// Verify checks the tree against its grammar.
func (f *Func) Verify(c *irdefs.Checker) {
	g := f.Program.Grammar
	v := verifier{g: g, checker: c, visited: irdefs.Scratch[nodeSet](c)}
	if *v.visited == nil {
		*v.visited = nodeSet{}
	}
	clear(*v.visited)
	if v.node(f.Root, rootSort, nil, 1); v.misshapen {
		return
	}
	g.resolve(f.Root, func(use, binder *Node) {
		if binder == nil {
			v.failf(Scoped, use, "the variable %s is not in scope", use.Name)
		}
	})
}

type nodeSet map[*Node]bool

type verifier struct {
	g         *Grammar
	checker   *irdefs.Checker
	visited   *nodeSet
	misshapen bool
}

func (v *verifier) failf(inv *irdefs.Invariant, n *Node, format string, args ...any) {
	if v.misshapen = v.misshapen || inv == WellShaped; n == nil {
		v.checker.Violate(inv, source.NoPos, "", format, args...)
	} else {
		v.checker.Violate(inv, n.Pos, v.g.Brief(n), format, args...)
	}
}

func (v *verifier) node(n *Node, want Sort, parent *Node, depth int) {
	if !v.g.knows(n) {
		v.failf(WellShaped, parent, "%s", v.g.Misfit(n, want))
		return
	}
	switch s := v.g.Shape(n.Form); {
	case !s.Admits(n, want):
		v.failf(WellShaped, n, "%s", v.g.Misfit(n, want))
	case s.operators != nil && !s.HasOperator(n.Name):
		v.failf(WellShaped, n, "there is no such operator")
	case (*v.visited)[n]:
		v.failf(WellShaped, n, "the node has two parents; use a Clone")
	case depth > MaxDepth:
		v.failf(WellShaped, n, "the tree is over %d deep", MaxDepth)
	default:
		(*v.visited)[n] = true
		if inv := v.checker.Forbidden(n.Form); inv != nil {
			v.failf(inv, n, "the form `%s` should not occur here", s.Name)
		}
		for i, kid := range n.Kids {
			v.node(kid, s.SortOf(i, len(n.Kids)), n, depth+1)
		}
	}
}

// knows reports whether n is a node of some form, if only of a removed one.
func (g *Grammar) knows(n *Node) bool { return n != nil && int(n.Form) < len(g.shapes) }

// Misfit says why a node, which may be nil, cannot stand where a sort does.
func (g *Grammar) Misfit(n *Node, want Sort) string {
	if !g.knows(n) {
		return g.describe(want) + " is missing"
	}
	switch s := g.Shape(n.Form); {
	case s.is == 0:
		return fmt.Sprintf("%s has no form `%s`", g.IR.Name, s.Name)
	case !s.Is(want):
		return fmt.Sprintf("`%s` is not %s", s.Name, g.describe(want))
	case n.Flags&^s.flags != 0:
		return fmt.Sprintf("`%s` does not take%s", s.Name, g.SpellFlags(n.Flags&^s.flags))
	default:
		return fmt.Sprintf("`%s` cannot have %d children", s.Name, len(n.Kids))
	}
}

// describe turns the sort BoxMember into "a box member".
func (g *Grammar) describe(sort Sort) string {
	name, text := g.sorts[bits.TrailingZeros32(uint32(sort))].name, []rune("a")
	if strings.ContainsAny(name[:1], "AEIOU") {
		text = append(text, 'n')
	}
	for _, r := range name {
		if unicode.IsUpper(r) {
			text = append(text, ' ')
		}
		text = append(text, unicode.ToLower(r))
	}
	return string(text)
}
