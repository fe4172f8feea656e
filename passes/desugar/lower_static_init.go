package desugar

import (
	"slices"
	"sync"

	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/registry"
)

// LowerStaticInit prepares the implicit instance of a box at its first use. A
// box with nothing to prepare, as most are, pays for no test.
//
//	(box-ref B)
//
// becomes, if B has initialisers, or is static and has a static block or `birth()`,
//
//	(seq
//	  (if (== (global-ref B.<ready>) null) (block (direct B.<setup>)))
//	  (instance B))
//
//	(global-var B.<ready>)
//	(func B.<setup> (params)
//	  (block
//	    (= (global-ref B.<ready>) true)
//	    (direct B.<init> (instance B))))
var LowerStaticInit = &registry.Pass{
	Name:        "lower-static-init",
	Doc:         "initialise the implicit instance of a box on first use",
	From:        ast.IR,
	To:          ast.IR,
	Requires:    lifted(ast.BoxCall, ast.FromCall),
	Establishes: no(ast.BoxRef),
	Breaks: adds(ast.Instance, ast.Seq, ast.If, ast.Binary, ast.GlobalRef, ast.Null, ast.Block, ast.Direct,
		ast.GlobalVar, ast.Func, ast.Params, ast.Assign, ast.Bool),
	Run: registry.Module(lowerStaticInit).On(ast.BoxRef),
}

// A guard names the flag and the function that initialise one box.
type guard struct{ ready, setup string }

func lowerStaticInit(_ *registry.Context, m *ast.Module) (changed bool) {
	boxes := sync.OnceValue(func() *hierarchy { return newHierarchy(m) })
	guards := map[string]*guard{}
	lower := func(n *ast.Node) *ast.Node {
		g, known := guards[n.Name]
		if !known {
			g = addGuard(boxes(), boxes().boxes[n.Name])
			guards[n.Name] = g
		}
		pos, instance := n.Pos, ast.Named(ast.Instance, n.Pos, n.Name)
		if g == nil {
			return instance
		}
		unready := isNull(pos, ast.Named(ast.GlobalRef, pos, g.ready))
		return ast.New(ast.Seq, pos, when(pos, unready, ast.Named(ast.Direct, pos, g.setup)), instance)
	}
	for _, d := range m.Decls {
		changed = d.Root.Rewrite(ast.BoxRef, lower) || changed
	}
	return changed
}

// addGuard declares the guard of b, or returns nil if b needs none.
func addGuard(h *hierarchy, b *box) *guard {
	const pos = source.NoPos
	steps := slices.Clone(b.initialisers)
	for _, member := range b.Kids {
		if member.Form == ast.Setup && member.Name == ast.SetupStatic {
			steps = append(steps, h.funcOf(member))
		}
	}
	if birth := taking(b.own["birth"], 0); birth != nil && b.Has(ast.Static) {
		steps = append(steps, birth)
	}
	if len(steps) == 0 {
		return nil
	}

	// The flag is set first, since the steps may use the box themselves.
	ready := h.module.Add(ast.Named(ast.GlobalVar, b.Pos, b.Name+".<ready>")).Root.Name
	body := block(pos, assign(pos, ast.Named(ast.GlobalRef, pos, ready), ast.NewBool(pos, true)))
	for _, f := range steps {
		body.Kids = append(body.Kids, callOf(pos, f, ast.Named(ast.Instance, pos, b.Name)))
	}
	setup := h.module.Add(ast.Named(ast.Func, b.Pos, b.Name+".<setup>", ast.New(ast.Params, pos), body).With(ast.NoInline))
	return &guard{ready, setup.Root.Name}
}
