package conditions

import (
	"slices"

	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/registry"
)

// gather merges each run of terms that are safe to evaluate early into one node
// of the form flat, and returns the terms that are left to branch on.
func gather(c *registry.Context, chain *ast.Node, operator string, flat ast.Form) []*ast.Node {
	var terms []*ast.Node
	var obstacle *ast.Node
	for rest := chain.Kids; len(rest) > 0; {
		run := slices.IndexFunc(rest, isRisky)
		if run < 0 {
			run = len(rest)
		} else if obstacle == nil {
			obstacle = rest[run]
		}
		if run < 2 {
			terms, rest = append(terms, rest[0]), rest[1:]
		} else {
			terms, rest = append(terms, ast.New(flat, rest[0].Pos, rest[:run:run]...)), rest[run:]
		}
	}
	if c.WantsRemarks() && obstacle != nil {
		c.Remarkf(chain.Pos, "the `%s` chain branches: %s may fail or have an effect", operator, obstacle)
	} else if c.WantsRemarks() {
		c.Remarkf(chain.Pos, "the `%s` chain is flat: its %d terms are pure and cannot fail", operator, len(chain.Kids))
	}
	return terms
}

// isRisky reports whether evaluating n, where the source would skip it, might
// fail or have an effect. Of the operators only `==` and `!=` take any operands.
func isRisky(n *ast.Node) bool {
	switch n.Form {
	case ast.Binary:
		return n.Name != "==" && n.Name != "!=" || slices.ContainsFunc(n.Kids, isRisky)
	case ast.Not, ast.And, ast.Or, ast.AnyOf, ast.AllOf, ast.Is:
		return slices.ContainsFunc(n.Kids, isRisky)
	}
	return !isAtom(n)
}

// firstTrue returns an expression that stops at the first term that is true.
func firstTrue(pos source.Pos, terms []*ast.Node) *ast.Node {
	last := len(terms) - 1
	if last == 0 {
		return terms[0]
	}
	arms := make([]*ast.Node, 0, 2*last+1)
	for _, term := range terms[:last] {
		arms = append(arms, test(term), ast.NewBool(term.Pos, true))
	}
	return ast.New(ast.Ternary, pos, append(arms, terms[last])...)
}

// firstFalse returns an expression that stops at the first term that is false.
func firstFalse(pos source.Pos, terms []*ast.Node) *ast.Node {
	last := len(terms) - 1
	if last == 0 {
		return terms[0]
	}
	arms := make([]*ast.Node, 0, 2*last+1)
	for _, term := range terms[:last-1] {
		arms = append(arms, test(not(term)), ast.NewBool(term.Pos, false))
	}
	return ast.New(ast.Ternary, pos, append(arms, test(terms[last-1]), terms[last], ast.NewBool(pos, false))...)
}
