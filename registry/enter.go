package registry

import (
	"slices"

	"github.com/hkc/hkc/irdefs"
)

// enter drops the steps that lead up to the input's IR.
func (p *Plan) enter(input *irdefs.Language) {
	p.entered = input
	if i := slices.IndexFunc(p.Steps, func(s Step) bool { return s.from() == p.From }); i >= 0 {
		p.Steps, p.Skipped = p.Steps[i:], i
	} else if n := len(p.Steps); n > 0 && p.Steps[n-1].to() == p.From {
		p.Steps, p.Skipped = nil, n
	}
}

// resume returns the rest of an entered plan, from the first step that the
// program is ready for, so that a dump from any pass can go on from there. If
// there is no such step, it returns p, or no steps for a program that is past them all.
func (p *Plan) resume(program irdefs.Program) *Plan {
	if p.entered == nil || irdefs.Check(program) != nil {
		return p
	}
	for i, step := range p.Steps {
		if step.from() != p.From {
			break
		}
		rest := &Plan{Steps: p.Steps[i:], From: p.From, To: p.To, Assumes: assumptions(p.entered, p.Steps[i:]), needs: p.needs}
		if irdefs.Check(program, rest.Assumes...) == nil {
			return rest
		}
	}
	if len(p.needs) > 0 && p.From == p.To && irdefs.Check(program, p.consumed()...) != nil {
		return &Plan{From: p.From, To: p.To, Assumes: union(p.entered.Invariants(), p.needs), needs: p.needs}
	}
	return p
}

// consumed returns the invariants that the plan assumes and then breaks for good.
func (p *Plan) consumed() []*irdefs.Invariant {
	atEnd := p.Assumes
	for _, pass := range p.Passes() {
		atEnd = pass.after(atEnd)
	}
	return slices.DeleteFunc(slices.Clone(p.Assumes), func(inv *irdefs.Invariant) bool { return slices.Contains(atEnd, inv) })
}

// assumptions returns what must be true of the input of some steps.
func assumptions(input *irdefs.Language, steps []Step) []*irdefs.Invariant {
	assumed := input.Invariants()
	inForce := assumed
	for _, pass := range appendPasses(nil, steps) {
		for _, inv := range pass.Requires {
			if !slices.Contains(inForce, inv) {
				assumed = union(assumed, []*irdefs.Invariant{inv})
			}
		}
		if pass.To != input.IR {
			break
		}
		inForce = pass.after(union(inForce, pass.Requires))
	}
	return assumed
}
