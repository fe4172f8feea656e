package registry

import (
	"fmt"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/source"
)

// A Pass is one step of a compiler, as a value.
type Pass struct {
	Name string // lower case, with hyphens
	Doc  string // one line

	// From and To are the IRs that the pass takes and gives.
	From, To *irdefs.IR

	// Requires must hold before the pass runs. Establishes holds afterwards,
	// and Breaks may no longer. Any other invariant in force is preserved,
	// except that none survives a change of IR.
	Requires, Establishes, Breaks []*irdefs.Invariant

	Options []Option
	Run     Body

	// ChangesBehaviour says that the pass changes what a program does on purpose, as a
	// tracer does. A check of semantics holds later passes to what this one gives.
	ChangesBehaviour bool

	// Example is a small source program that the pass changes, for
	// `hkc explain` to show. A pass with a built-in golden case needs none.
	Example string
}

// PerFunc reports whether the pass sees one function at a time.
func (p *Pass) PerFunc() bool { return p.Run.eachFunc != nil }

// An Option is a setting of a pass, which a pipeline may change.
type Option interface {
	// Declaration describes the option. The default is an int, a bool or a string.
	Declaration() (name, doc string, byDefault any)
}

// Options holds the values that a pipeline gives to the options of one pass.
// Each has the type of the option's default.
type Options map[string]any

// A Setting is an [Option] with a type.
type Setting[T int | bool | string] struct {
	Name    string
	Doc     string
	Default T
}

// Declaration implements [Option].
func (s *Setting[T]) Declaration() (name, doc string, byDefault any) { return s.Name, s.Doc, s.Default }

// Get returns the setting's value in the running pipeline.
func (s *Setting[T]) Get(c *Context) T {
	if value, ok := c.options[s.Name].(T); ok {
		return value
	}
	return s.Default
}

// A Body is the code of a pass. [EachFunc], [Module], [Lower] and
// [RuleTarget.Trusted] make one.
type Body struct {
	eachFunc func(*Context, irdefs.Func) bool
	module   func(*Context, irdefs.Program) (irdefs.Program, bool)
	on       irdefs.FormSet
	rules    *ruleBody // nil for a pass in Go
}

// On says that the pass does nothing to code without one of the given forms.
// The runner then gives it only the functions that have one, and skips a
// [Module] pass if there are none. [Runner.Audit] tests the claim.
func (b Body) On(forms ...irdefs.Form) Body {
	for _, form := range forms {
		b.on.Add(form)
	}
	return b
}

// EachFunc makes a pass that rewrites one function at a time and reports
// whether it changed it. It may run on several functions at once, so it must
// write to nothing else, and read of other functions only their signatures.
// Those may be some passes ahead or behind, so a change of signature that another
// function's pass or check can see needs a [Module] pass.
func EachFunc[F irdefs.Func](rewrite func(*Context, F) bool) Body {
	return Body{eachFunc: func(c *Context, f irdefs.Func) bool { return rewrite(c, f.(F)) }}
}

// Module makes a pass that rewrites a whole program in place and reports
// whether it changed it.
func Module[P irdefs.Program](rewrite func(*Context, P) bool) Body {
	return Body{module: func(c *Context, p irdefs.Program) (irdefs.Program, bool) { return p, rewrite(c, p.(P)) }}
}

// Lower makes a pass that turns a program into another IR. It may take the
// old program apart.
func Lower[From, To irdefs.Program](lower func(*Context, From) To) Body {
	return Body{module: func(c *Context, p irdefs.Program) (irdefs.Program, bool) { return lower(c, p.(From)), true }}
}

// A Context is what a running pass knows of its pipeline.
type Context struct {
	options     Options
	workers     int
	wantRemarks bool
	remarks     []Remark
	index       int // as in [Event.Index]
	reports     []*report
	touched     map[irdefs.Func]bool // nil unless the pass says
}

// ChangedOnly lets a [Module] pass say which functions it changed, so that a
// later pass that has seen the others need not visit them again. Without it, all
// count as changed. The checker tests all of them in either case.
func (c *Context) ChangedOnly(funcs ...irdefs.Func) {
	c.touched = make(map[irdefs.Func]bool, len(funcs))
	for _, f := range funcs {
		c.touched[f] = true
	}
}

// A Remark says what a pass did or declined to do, and why.
type Remark struct {
	Pos     source.Pos
	Message string

	// Group, if not nil, says that the remark is not from the pass, but about a repeated
	// group that has ended with it.
	Group *Step
}

// WantsRemarks reports whether anyone reads remarks, so that a pass can skip
// work that only they need.
func (c *Context) WantsRemarks() bool { return c.wantRemarks }

// Remarkf records a remark about the source at pos.
func (c *Context) Remarkf(pos source.Pos, format string, args ...any) {
	if c.wantRemarks {
		c.remarks = append(c.remarks, Remark{Pos: pos, Message: fmt.Sprintf(format, args...)})
	}
}
