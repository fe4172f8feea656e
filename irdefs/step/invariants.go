package step

import (
	"slices"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/op"
)

// The invariants that passes establish.
var (
	Mutable = irdefs.NewInvariant("mutable-variables", "the function is not yet threaded",
		func(c *irdefs.Checker, f *Func) {
			if f.Threaded {
				c.Failf(f.Pos, f.SignatureText(), "the function is threaded")
			}
		})

	Threaded = irdefs.NewInvariant("env-threaded", "each variable has one definition, and regions take and yield their carriers",
		func(c *irdefs.Checker, f *Func) {
			if !f.Threaded {
				c.Failf(f.Pos, f.SignatureText(), "the function still has mutable variables")
			}
		})

	NoDeadSteps = irdefs.NewInvariant("no-dead-steps", "no statement follows one that never completes",
		func(c *irdefs.Checker, f *Func) {
			f.Reach(func(body *[]Stmt, from int) {
				s := &(*body)[from]
				c.Failf(s.Pos, f.stmtText(s, s.label()), "no run reaches this statement")
			})
		})

	CarriersKnown = irdefs.NewInvariant("carriers-known", "each region lists the variables that it assigns for later code to read",
		checkCarriers)
)

func checkCarriers(c *irdefs.Checker, f *Func) {
	if f.Threaded {
		return
	}
	f.Boundaries(func(s *Stmt, carriers, yields []op.Value) {
		if r := s.Region; !slices.Equal(r.Carriers, carriers) || !slices.Equal(r.Yields, yields) {
			c.Failf(s.Pos, f.stmtText(s, s.label()), "the region should carry (%s) and yield (%s)",
				f.ValuesText(carriers), f.ValuesText(yields))
		}
	})
}
