package format

import (
	"slices"
	"sort"

	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
)

// A chain is an expression that a line may break at some of its tokens, the links.
type chain struct {
	kind  chainKind
	end   int // the index after its last token
	links []int
}

type chainKind uint8

const (
	operators chainKind = iota // a + b - c, of one precedence
	ternary                    // a ? b : c ? d : e
	pipeline                   // a |> f |> g
	calls                      // a.f().g(), linked by the dots
)

// A chainFinder lists the chains that begin at each token, outermost first.
type chainFinder struct {
	file
	tokens []token
	chains map[int][]chain
}

func chainsOf(f file, tokens []token) map[int][]chain {
	c := &chainFinder{f, tokens, map[int][]chain{}}
	for _, n := range f.Decls {
		if n.Form != ast.Global { // which is in the script too
			c.visit(n)
		}
	}
	c.visit(f.Script)
	return c.chains
}

// indexAt returns the index of the first token that starts at or after pos.
func indexAt(tokens []token, pos source.Pos) int {
	return 1 + sort.Search(len(tokens)-2, func(i int) bool { return tokens[i+1].Start >= pos })
}

// extent returns the indexes of the first token of n and of the one after its last.
func (c *chainFinder) extent(n *ast.Node) (first, end int) {
	r := c.Layout.Range(n)
	return indexAt(c.tokens, r.Start), indexAt(c.tokens, r.End)
}

// parentheses counts the pairs around n.
func (c *chainFinder) parentheses(n *ast.Node) (count int) {
	first, end := c.extent(n)
	for c.tokens[first+count].text == "(" && c.tokens[first+count].partner == end-1-count {
		count++
	}
	return count
}

// add records the chain that n is.
func (c *chainFinder) add(kind chainKind, n *ast.Node, links []int) {
	first, end := c.extent(n)
	around := c.parentheses(n)
	for _, link := range links {
		c.tokens[link].isLink = true
	}
	c.chains[first+around] = append(c.chains[first+around], chain{kind, end - around, links})
}

func (c *chainFinder) visit(n *ast.Node) {
	switch n.Form {
	case ast.Binary:
		precedence := syntax.Precedence(n.Name)
		c.operands(operators, n, c.flatten(n, func(left *ast.Node) bool { return syntax.Precedence(left.Name) == precedence }))
	case ast.Pipe:
		c.operands(pipeline, n, c.flatten(n, func(*ast.Node) bool { return true }))
	case ast.And, ast.Or, ast.Coalesce:
		c.operands(operators, n, n.Kids)
	case ast.Ternary:
		c.operands(ternary, n, n.Kids)
	case ast.Invoke, ast.Field, ast.Index, ast.Optional:
		c.suffixes(n)
	default:
		c.visitAll(n.Kids)
	}
}

func (c *chainFinder) visitAll(nodes []*ast.Node) {
	for _, n := range nodes {
		c.visit(n)
	}
}

// flatten returns the operands of n, and of the nodes of its form down its left side.
func (c *chainFinder) flatten(n *ast.Node, belongs func(left *ast.Node) bool) []*ast.Node {
	operands, left := []*ast.Node{n.Right()}, n.Left()
	for ; left.Form == n.Form && belongs(left) && c.parentheses(left) == 0; left = left.Left() {
		operands = append(operands, left.Right())
	}
	operands = append(operands, left)
	slices.Reverse(operands)
	return operands
}

func (c *chainFinder) operands(kind chainKind, n *ast.Node, operands []*ast.Node) {
	links := make([]int, len(operands)-1)
	for i := range links {
		_, links[i] = c.extent(operands[i])
	}
	c.add(kind, n, links)
	c.visitAll(operands)
}

// suffixes visits a primary with its fields, indexes and method calls.
func (c *chainFinder) suffixes(whole *ast.Node) {
	var dots []int
	var inner []*ast.Node
	var descend func(n *ast.Node)
	descend = func(n *ast.Node) {
		switch isSuffix := n.Form == ast.Invoke || n.Form == ast.Field || n.Form == ast.Index || n.Form == ast.Optional; {
		case !isSuffix || n != whole && c.parentheses(n) > 0:
			inner = append(inner, n)
		case n.Form == ast.Optional:
			descend(n.Left())
			descend(n.Right())
		default:
			object, arguments := n.Split()
			descend(object)
			if inner = append(inner, arguments...); n.Form == ast.Invoke {
				dots = append(dots, indexAt(c.tokens, n.Pos)-1)
			}
		}
	}
	if descend(whole); len(dots) > 1 {
		c.add(calls, whole, dots)
	}
	c.visitAll(inner)
}
