package optimise

import (
	"slices"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// LiftProtected is lambda lifting for the code that a `catch` or a `cleanup` guards. It passes
// the captured values as arguments, so that the entry function can make the closure once.
//
//	%3 = closure @f$<protected> %a.1, %b.2        %3 = getglobal @f$<protected>
//	%4 = protect %3                          =>   %4 = protect %3, %a.1, %b.2
var LiftProtected = &registry.Pass{
	Name:    "lift-protected",
	Doc:     "pass guarded code its variables as arguments, in place of a new closure",
	From:    mir.IR,
	To:      mir.IR,
	Options: []registry.Option{liftedValues},
	Run:     registry.Module(liftProtected).On(op.Protect),
}

var liftedValues = &registry.Setting[int]{Name: "values", Default: 12, Doc: "the most captured values that become arguments"}

func liftProtected(c *registry.Context, m *mir.Module) bool {
	var lifted []mir.Protected
	var hot []bool
	for _, p := range m.Protected() {
		if hot == nil {
			hot = m.CallGraph().Hot
		}
		switch at := p.Sites[0].Protect.Pos; {
		case !slices.ContainsFunc(p.Sites, func(s mir.ProtectSite) bool { return hot[s.Host.Index] || s.Host.HasLoop() }):
		case len(p.Sites[0].Closure.Args) > liftedValues.Get(c):
			c.Remarkf(at, "this handler allocates a closure: its code uses too many variables")
		default:
			c.Remarkf(at, "this handler allocates no closure")
			lifted = append(lifted, p)
		}
	}
	if lifted == nil {
		return false
	}
	entry := m.Lookup(m.Entry)
	touched := []irdefs.Func{entry}
	var prologue []op.Instr
	for _, p := range lifted {
		global, passed := m.NewGlobal(p.Body.Name, op.Const{Kind: op.Nulls}), takeAsParams(p)
		for _, s := range p.Sites {
			for _, i := range passed {
				s.Protect.Args = append(s.Protect.Args, s.Closure.Args[i])
			}
			s.Closure.Op, s.Closure.Name, s.Closure.Args = op.GetGlobal, global, nil
			touched = append(touched, s.Host)
		}
		closure := entry.Define(op.Instr{Op: op.Closure, Name: p.Body.Name, Pos: entry.Pos})
		prologue = append(prologue, closure, op.Instr{Op: op.SetGlobal, Name: global, Pos: entry.Pos, Args: []op.Value{closure.Dst}})
		touched = append(touched, p.Body)
	}
	entry.Blocks[0].Instrs = append(prologue, entry.Blocks[0].Instrs...)
	c.ChangedOnly(touched...)
	return true
}

// takeAsParams adds a parameter for each captured value that the body reads, and returns
// their places in the closure.
func takeAsParams(p mir.Protected) (places []int32) {
	for in := range p.Body.Instrs() {
		if !p.Captures(in) {
			continue
		}
		n := slices.Index(places, in.Int)
		if n < 0 {
			var t op.Type
			for _, s := range p.Sites {
				t = t.Union(s.Host.TypeOf(s.Closure.Args[in.Int]))
			}
			n, places = len(places), append(places, in.Int)
			p.Body.Params = append(p.Body.Params, p.Body.NewVar("", t))
		}
		in.BecomeCopy(p.Body.Params[1+n])
	}
	return places
}
