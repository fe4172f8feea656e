package optimise

import (
	"slices"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// Inline replaces a call by the body of its callee. A callee no bigger than a
// call is always inlined. A larger one must fit the budget, and the call must
// be able to run often: in a loop, or in a function that a loop or a recursion
// reaches; in a large program, where that is true of most functions, in a loop.
// Callees are done first, and a recursive function is unrolled once.
// Each copied instruction remembers the call, so stack traces don't change.
//
//	func @square(%x.1) {
//	  %2 = imul %x.1, %x.1
//	  ret %2
//	}                               %x.8 = copy %i.3
//	...                             %9 = imul %x.8, %x.8
//	  %4 = call @square %i.3   =>   %4 = copy %9
var Inline = &registry.Pass{
	Name:     "inline",
	Doc:      "replace calls of small functions by their bodies",
	From:     mir.IR,
	To:       mir.IR,
	Requires: mir.IR.No(op.Load, op.Store),
	Breaks:   mir.IR.No(mir.Phi),
	Options:  []registry.Option{inlineBudget, inlineCap, trivialSize, inlineDepth, largeProgram},
	Run:      registry.Module(inline).On(op.Call),
}

var (
	inlineBudget = &registry.Setting[int]{
		Name: "budget", Default: 40,
		Doc: "the most instructions in an inlined function; four times as many if it has one caller or Hint(inline)",
	}
	inlineCap = &registry.Setting[int]{
		Name: "cap", Default: 800,
		Doc: "the size at which a caller stops growing, since Go builds huge functions slowly",
	}
	trivialSize = &registry.Setting[int]{
		Name: "trivial", Default: 6,
		Doc: "the size of a function that costs about as much as calling it, and is inlined wherever it is called",
	}
	// Copying an instruction copies its whole chain of callers, so a long chain would take quadratic time.
	inlineDepth = &registry.Setting[int]{
		Name: "depth", Default: 12,
		Doc: "the most levels of calls inlined within inlined calls",
	}
	largeProgram = &registry.Setting[int]{
		Name: "large-program", Default: 3000,
		Doc: "the size of a program above which only calls in loops are inlined, since others cost more to compile than they save",
	}
)

type inliner struct {
	c                 *registry.Context
	m                 *mir.Module
	calls             *mir.CallGraph
	costs             []int // by function
	depths            []int
	budget, cap       int
	trivial, maxDepth int
	isLarge           bool
}

func inline(c *registry.Context, m *mir.Module) bool {
	n := &inliner{
		c: c, m: m, calls: m.CallGraph(), budget: inlineBudget.Get(c), cap: inlineCap.Get(c),
		trivial: trivialSize.Get(c), maxDepth: inlineDepth.Get(c),
		costs: make([]int, len(m.Funcs)), depths: make([]int, len(m.Funcs)),
	}
	total := 0
	for i, f := range m.Funcs {
		n.costs[i], n.depths[i] = measure(f)
		total += n.costs[i]
	}
	n.isLarge = total > largeProgram.Get(c)
	var touched []irdefs.Func
	for _, f := range n.calls.CalleesFirst {
		if f.Name != m.Entry && len(n.calls.Sites[f.Index]) > 0 && n.inlineInto(f) {
			touched = append(touched, f)
		}
	}
	c.ChangedOnly(touched...)
	return len(touched) > 0
}

// measure counts what will be left of a function once it has been tidied, and
// finds its most deeply inlined instruction.
func measure(f *mir.Func) (cost, depth int) {
	for _, b := range f.Blocks {
		for i := range b.Instrs {
			if in := &b.Instrs[i]; in.Op != op.Copy {
				cost, depth = cost+1, max(depth, f.Decls.Files.Depth(in.Pos))
			}
		}
		if b.Kind == mir.Branch {
			cost++
		}
	}
	return cost, depth
}

// inlineInto inlines a function's calls of itself last, so that the copied body
// already has the other calls inlined.
func (n *inliner) inlineInto(f *mir.Func) bool {
	sites := n.calls.Sites[f.Index]
	others := slices.DeleteFunc(slices.Clone(sites), func(site mir.CallSite) bool { return site.Callee == f })
	changed := n.inlineSites(f, others)
	return len(others) < len(sites) && n.inlineSites(f, selfCalls(f)) || changed
}

func selfCalls(f *mir.Func) (sites []mir.CallSite) {
	for in := range f.Instrs() {
		if in.Op == op.Call && in.Name == f.Name {
			sites = append(sites, mir.CallSite{Instr: in, Callee: f})
		}
	}
	return sites
}

func (n *inliner) inlineSites(f *mir.Func, sites []mir.CallSite) bool {
	chosen, size := map[*op.Instr]*mir.Func{}, n.costs[f.Index]
	for _, site := range sites {
		if reason := n.whyNot(f, site, size); reason != "" {
			if n.c.WantsRemarks() {
				n.c.Remarkf(site.Instr.Pos, "%s is not inlined: %s", site.Callee.Label(), reason)
			}
			continue
		}
		n.c.Remarkf(site.Instr.Pos, "%s is inlined", site.Callee.Label())
		chosen[site.Instr], size = site.Callee, size+n.costs[site.Callee.Index]
	}
	if len(chosen) > 0 {
		f.InlineCalls(chosen)
		n.costs[f.Index], n.depths[f.Index] = measure(f)
	}
	return len(chosen) > 0
}

// whyNot returns the reason not to inline a call, or "".
func (n *inliner) whyNot(caller *mir.Func, site mir.CallSite, callerSize int) string {
	callee := site.Callee
	size, budget := n.costs[callee.Index], n.budget
	if callee != caller && (callee.Hint == op.Inline || n.calls.Callers[callee.Index] == 1) {
		budget *= 4
	}
	switch {
	case callee.Hint == op.NoInline:
		return "it has Hint(noinline)"
	case size > budget:
		return "it is larger than the budget"
	case n.depths[callee.Index] >= n.maxDepth:
		return "it holds too many levels of inlined calls"
	case size <= n.trivial && callee != caller:
		return ""
	case !site.InLoop && !n.calls.Hot[caller.Index] && callee.Hint != op.Inline:
		return "no loop or recursion reaches the call"
	case !site.InLoop && n.isLarge && callee.Hint != op.Inline:
		return "the program is large, and the call is not in a loop"
	case callerSize+size > n.cap || callee == caller && callerSize > 2*n.budget:
		return "the caller is large enough already"
	}
	return ""
}
