package main

import (
	"slices"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/tree"
	"github.com/hkc/hkc/registry/nanopass"
)

type node = tree.Node

var unique = irdefs.NewInvariant("unique-names", "no two variables share a name", func(c *irdefs.Checker, f *tree.Func) {
	declared := map[string]*node{}
	for _, binder := range source.Binders(f.Root) {
		if other := declared[binder.Name]; other != nil && other != binder {
			c.Failf(f.Root.Pos, "", "two variables share a name")
			return
		}
		declared[binder.Name] = binder
	}
})

var flatOperands = irdefs.NewInvariant("flat-operands", "every operand is a name or a number", func(c *irdefs.Checker, f *tree.Func) {
	f.Root.Walk(func(n *node) bool {
		if slices.ContainsFunc(operands(n), func(o *node) bool { return o.Kids != nil }) {
			c.Failf(n.Pos, core.Brief(n), "an operand is an operation")
		}
		return true
	})
})

var passes = []nanopass.Pass{{
	Name: "lower-for", Doc: "turn for into while", From: source, Removes: "for",
	Cases: nanopass.Cases{"for": func(c *nanopass.Context, n *node) *node {
		return c.Make(`(do (let $5 $2) (let $6 $3) (while (< $5 $6) (do (let $1 $5) $4 (set $5 (+ $5 1)))))`,
			append(n.Kids, c.Fresh("count"), c.Fresh("end"))...)
	}},
}, {
	Name: "lower-unary", Doc: "turn neg and not into binary operators", From: source, Removes: "neg not",
	Rules: "(neg x) => (- 0 x)\n(not x) => (= x 0)",
}, {
	Name: "rename-variables", Doc: "give each variable a name of its own", From: source, Establishes: []*irdefs.Invariant{unique},
	Cases: nanopass.Cases{"program": func(c *nanopass.Context, n *node) (changed *node) {
		binders := source.Binders(n)
		n.Each(source.Form("name"), func(v *node) {
			if binders[v] == v {
				v.Name, changed = c.Func.Fresh(v.Name), n
			}
			v.Name = binders[v].Name
		})
		return changed
	}},
}, {
	Name: "to-core", Doc: "turn while into loop, and let into set", From: source, To: core, Requires: []*irdefs.Invariant{unique},
	Cases: nanopass.Cases{
		"while": func(c *nanopass.Context, n *node) *node { return c.Make("(loop (if $1 $2 (do (break))))", n.Kids...) },
		"let":   func(c *nanopass.Context, n *node) *node { return c.Make("(set $1 $2)", n.Kids...) },
	},
}, {
	Name: "prune-branches", Doc: "keep only the arm that a constant condition takes", From: core,
	Cases: nanopass.Cases{"if": func(c *nanopass.Context, n *node) *node {
		if cond := n.Kids[0]; core.Name(cond) != "int" {
			return nil
		} else if cond.Int != 0 {
			return n.Kids[1]
		}
		return append(n.Kids, c.Make("(do)"))[2]
	}},
}, {
	Name: "name-operands", Doc: "compute each operand into a variable", From: core, Establishes: []*irdefs.Invariant{flatOperands},
	Cases: nanopass.Cases{"set print if": func(c *nanopass.Context, n *node) *node {
		block := c.Make("(do)")
		if nameOperands(c, block, operands(n)); block.Kids == nil {
			return nil
		}
		return c.Make("(do $1... $2)", block, n)
	}},
}, {
	Name: "to-flat", Doc: "turn if and loop into jumps", From: core, To: flat, Requires: []*irdefs.Invariant{flatOperands},
	Cases: nanopass.Cases{
		"program do": func(_ *nanopass.Context, n *node) *node { return splice(n) },
		"break":      func(*nanopass.Context, *node) *node { return nil }, // its loop deals with it
		"if": func(c *nanopass.Context, n *node) *node {
			return c.Make("(program (unless $4 $1) $2... (goto $5) (label $4) $3... (label $5))",
				append(append(n.Kids, &node{})[:3], c.Fresh("else"), c.Fresh("end"))...)
		},
		"loop": func(c *nanopass.Context, n *node) *node {
			exit := c.Fresh("exit")
			splice(n).Rewrite(core.Form("break"), func(*node) *node { return c.Make("(goto $1)", exit) })
			return c.Make("(program (label $2) $1... (goto $2) (label $3))", n, c.Fresh("loop"), exit)
		},
	},
}}

// operands returns the expressions of a statement that flat wants as atoms.
func operands(n *node) []*node {
	switch core.Name(n) {
	case "set":
		return n.Kids[1].Kids
	case "print", "if":
		return n.Kids[:1]
	}
	return nil
}

// nameOperands replaces operands by variables, and adds the statements that set those to a block.
func nameOperands(c *nanopass.Context, block *node, operands []*node) {
	for i, n := range operands {
		if n.Kids != nil {
			nameOperands(c, block, n.Kids)
			operands[i] = c.Fresh("t")
			block.Kids = append(block.Kids, c.Make("(set $1 $2)", operands[i].Clone(), n))
		}
	}
}

// splice replaces each block among the children of n by its statements. In flat, a
// program node serves as one.
func splice(n *node) *node {
	var kids []*node
	for _, kid := range n.Kids {
		if name := flat.Name(kid); name == "do" || name == "program" {
			kids = append(kids, kid.Kids...)
		} else {
			kids = append(kids, kid)
		}
	}
	n.Kids = kids
	return n
}
