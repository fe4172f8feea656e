package irdefs

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hashicorp/go-multierror"

	"github.com/hkc/hkc/irdefs/source"
)

// An Invariant is a named fact about a program. Invariants are compared by
// identity. One that is written as a literal has no check of its own: it is
// for [IR.Always], and [Func.Verify] reports it.
type Invariant struct {
	Name string
	Doc  string

	check   func(*Checker, Func)
	on      *FormSet // nil if any function can break it
	forbids bool
	form    Form
}

// NewInvariant declares an invariant of the functions of one IR. The check
// calls [Checker.Failf] for each breach. It sees only well-formed functions,
// and may run on several at once.
func NewInvariant[F Func](name, doc string, check func(*Checker, F)) *Invariant {
	return &Invariant{Name: name, Doc: doc, check: func(c *Checker, f Func) {
		if f, ok := f.(F); ok {
			check(c, f)
		} else {
			c.Failf(source.NoPos, "", "this invariant belongs to another IR")
		}
	}}
}

// On says that only a function with one of the forms can break an invariant made by
// [NewInvariant], and returns it. The check is not run on other functions.
func (inv *Invariant) On(forms ...Form) *Invariant {
	inv.on = &FormSet{}
	for _, form := range forms {
		inv.on.Add(form)
	}
	return inv
}

// AddConcerns adds to a set the forms of which a function must have one to break the
// invariant. It reports false if any function may.
func (inv *Invariant) AddConcerns(forms *FormSet) bool {
	if inv.forbids {
		forms.Add(inv.form)
	} else if inv.on != nil {
		for i := range forms {
			forms[i] |= inv.on[i]
		}
	}
	return inv.forbids || inv.on != nil
}

// Forbids returns the form that the invariant rules out, if it is one of [IR.No].
func (inv *Invariant) Forbids() (Form, bool) { return inv.form, inv.forbids }

// A Violation is one breach of an invariant.
type Violation struct {
	Invariant *Invariant
	Func      string
	Instr     string // the offender, in the IR's text form
	Pos       source.Pos
	Message   string
}

func (v *Violation) Error() string {
	text := fmt.Sprintf("%s: in %s: %s", v.Invariant.Name, v.Func, v.Message)
	if v.Instr != "" {
		text += ", at `" + v.Instr + "`"
	}
	return text
}

// Checks is a set of invariants in the form in which a [Checker] tests them. It
// never changes, so goroutines may share it.
type Checks struct {
	forbidden FormSet
	inForce   []*Invariant
	extra     []*Invariant // those with a check of their own
}

// NewChecks prepares invariants for [Checker.CheckWith]. The list must not change afterwards.
func NewChecks(inForce []*Invariant) *Checks {
	checks := &Checks{inForce: inForce}
	for _, inv := range inForce {
		if inv.forbids {
			checks.forbidden.Add(inv.form)
		} else if inv.check != nil {
			checks.extra = append(checks.extra, inv)
		}
	}
	return checks
}

var noChecks Checks

// A Checker tests functions against the invariants in force. It keeps scratch
// space between functions, so each goroutine needs its own.
type Checker struct {
	checks *Checks

	fn         Func
	forms      FormSet
	current    *Invariant
	violations []*Violation
	scratch    []any // at most one value of each type
}

// NewChecker returns a checker for [IR.Always] and the given invariants.
func NewChecker(inForce []*Invariant) *Checker {
	c := &Checker{}
	c.Reset(inForce)
	return c
}

// Reset changes the invariants in force, and keeps the scratch space.
func (c *Checker) Reset(inForce []*Invariant) { c.checks = NewChecks(slices.Clone(inForce)) }

// Check returns every violation in f.
func (c *Checker) Check(f Func) []*Violation { return c.CheckWith(cmp.Or(c.checks, &noChecks), f) }

// CheckWith is [Checker.Reset] and then [Checker.Check].
func (c *Checker) CheckWith(checks *Checks, f Func) []*Violation {
	c.checks = checks
	c.fn, c.forms, c.violations = f, FormSet{}, nil
	f.Verify(c)
	for _, v := range c.violations {
		if !v.Invariant.forbids {
			return c.violations // too broken for the other checks to walk
		}
	}
	for _, c.current = range checks.extra {
		if c.current.on == nil || c.forms.Meets(c.current.on) {
			c.current.check(c, f)
		}
	}
	return c.violations
}

// Allows reports whether no invariant in force rules a form out. [Func.Verify] asks
// this, or [Checker.Forbidden], of every node.
func (c *Checker) Allows(form Form) bool {
	c.forms.Add(form)
	return !c.checks.forbidden.Has(form)
}

// Forbidden returns the invariant in force that rules a form out, or nil.
func (c *Checker) Forbidden(form Form) *Invariant {
	if c.Allows(form) {
		return nil
	}
	return c.checks.forbidding(form)
}

func (checks *Checks) forbidding(form Form) *Invariant {
	return checks.inForce[slices.IndexFunc(checks.inForce, func(inv *Invariant) bool { return inv.forbids && inv.form == form })]
}

// Forms returns the forms that occur in the function last checked.
func (c *Checker) Forms() FormSet { return c.forms }

// Clean reports whether the current function has shown no violation so far.
func (c *Checker) Clean() bool { return len(c.violations) == 0 }

// Failf records a breach of the invariant whose check is running.
func (c *Checker) Failf(pos source.Pos, instr, format string, args ...any) {
	c.Violate(c.current, pos, instr, format, args...)
}

// Violate records a breach of inv.
func (c *Checker) Violate(inv *Invariant, pos source.Pos, instr, format string, args ...any) {
	c.violations = append(c.violations, &Violation{inv, c.fn.FuncName(), instr, pos, fmt.Sprintf(format, args...)})
}

// Scratch returns a T that lasts as long as the checker, so that an IR's
// verifier can reuse its tables from one function to the next.
func Scratch[T any](c *Checker) *T {
	for _, kept := range c.scratch {
		if t, ok := kept.(*T); ok {
			return t
		}
	}
	t := new(T)
	c.scratch = append(c.scratch, t)
	return t
}

// Check tests a whole program. The error is a [multierror.Error] of
// [*Violation].
func Check(p Program, inForce ...*Invariant) error {
	var all *multierror.Error
	c := NewChecker(inForce)
	for i := range p.NumFuncs() {
		for _, v := range c.Check(p.Func(i)) {
			all = multierror.Append(all, v)
		}
	}
	return all.ErrorOrNil()
}
