package registry

import (
	"slices"

	"github.com/hkc/hkc/irdefs"
)

// An Implied group is part of every pipeline, although none need list it. Those
// before and after a pipeline let a compiler gain passes at either end without
// breaking any list of passes. A pipeline's edits and options reach them.
type Implied struct {
	Group    string
	From, To *irdefs.Language
}

// gives returns the invariants of To that From lacks.
func (g *Implied) gives() []*irdefs.Invariant {
	before := g.From.Invariants()
	return slices.DeleteFunc(g.To.Invariants(), func(inv *irdefs.Invariant) bool { return slices.Contains(before, inv) })
}

// isServedBy reports whether a pass does any of the group's work.
func (g *Implied) isServedBy(pass *Pass) bool {
	return pass.To == g.To.IR && (g.From.IR != g.To.IR ||
		slices.ContainsFunc(g.gives(), func(inv *irdefs.Invariant) bool { return slices.Contains(pass.Establishes, inv) }))
}

// impliedSteps are the steps of an implied group, as the edits so far leave them.
type impliedSteps struct {
	*Implied
	steps []Step
}

// expandImplied expands the prelude of a request, and then its postlude.
func (p *planner) expandImplied(request Request) {
	groups := request.Postlude
	if p.hasPrelude = request.Prelude != nil; p.hasPrelude {
		groups = slices.Concat([]*Implied{request.Prelude}, groups)
	}
	for _, g := range groups {
		// A later group that does none of this one's work merely has the same name.
		def := p.config.groups[g.Group]
		step := p.expandGroup("implied groups", g.Group, nil)
		for ; def != nil && def.hidden != nil && len(def.Passes) > 0; def = def.hidden {
			if slices.ContainsFunc(appendPasses(nil, step.Steps), g.isServedBy) {
				break
			}
			step = p.expandGroup(def.where, g.Group, def)
		}
		p.implied = append(p.implied, impliedSteps{g, []Step{step}})
	}
	if p.expanded <= MaxPlanSize {
		p.expanded = 0 // the pipeline has the whole limit to itself
	}
}

// addPostlude continues a plan with the groups that lead from its last IR to the
// one that is wanted. Input in a later IR needs those that lead up to it, too.
func (p *planner) addPostlude(plan *Plan, request Request, options map[string]Options) {
	wanted := 0
	for i, g := range request.Postlude {
		if g.To.IR == request.To || g.To.IR == plan.From || request.To == nil && request.Continue {
			wanted = i + 1
		}
	}
	for _, g := range p.implied[len(p.implied)-len(request.Postlude):][:wanted] {
		last := plan.From
		if n := len(plan.Steps); n > 0 {
			last = plan.Steps[n-1].to()
		}
		if last == g.From.IR {
			plan.Steps = flatten(plan.Steps, g.steps, options)
		}
	}
}

// inPostlude reports whether an IR is one that the postlude gives.
func (r Request) inPostlude(ir *irdefs.IR) bool {
	return slices.ContainsFunc(r.Postlude, func(g *Implied) bool { return g.To.IR == ir })
}

// Runs reports whether a pass is in the plan or in its prelude.
func (p *Plan) Runs(pass *Pass) bool { return p.InPrelude(pass) || slices.Contains(p.Passes(), pass) }

// Prelude returns the passes that run ahead of the plan's steps.
func (p *Plan) Prelude() []*Pass { return appendPasses(nil, p.prelude) }

// InPrelude reports whether a pass is in the plan's prelude.
func (p *Plan) InPrelude(pass *Pass) bool { return slices.Contains(p.Prelude(), pass) }

// OnlyPrelude returns a plan that runs the prelude of p and no more.
func (p *Plan) OnlyPrelude() *Plan {
	return &Plan{From: p.From, To: p.From, Assumes: p.Assumes, prelude: p.prelude, preludeGives: p.preludeGives, open: p.open}
}

// Empty returns a plan that takes the same input as p, and runs no pass.
func (p *Plan) Empty() *Plan { return &Plan{From: p.From, To: p.From, Assumes: p.beforePrelude()} }

// beforePrelude returns what must be true of input that the prelude has yet to run on.
func (p *Plan) beforePrelude() []*irdefs.Invariant {
	return slices.DeleteFunc(slices.Clone(p.Assumes), func(inv *irdefs.Invariant) bool { return slices.Contains(p.preludeGives, inv) })
}

// addPrelude checks the prelude of a request and adds it, if the input is in its IR.
func (p *planner) addPrelude(plan *Plan, request Request, options map[string]Options) {
	prelude := request.Prelude
	if prelude == nil || prelude.From.IR != plan.From {
		return
	}
	where, after := "group."+prelude.Group, prelude.From.Invariants()
	plan.prelude, plan.preludeGives, plan.open = flatten(nil, p.implied[0].steps, options), prelude.gives(), request.Open
	p.check(where, &Plan{From: plan.From, Steps: plan.prelude, Assumes: after}, Request{To: plan.From})
	for _, pass := range appendPasses(nil, plan.prelude) {
		after = pass.after(after)
	}
	for _, inv := range prelude.To.Invariants() {
		if !slices.Contains(after, inv) {
			p.faultf(where, "must give the language %s, but does not establish %s", prelude.To.Name, inv.Name)
		}
	}
}

// needsPrelude reports whether the prelude is to run. Open input may be past it.
func (p *Plan) needsPrelude(program irdefs.Program) bool {
	return p.prelude != nil && (!p.open || irdefs.Check(program) == nil && irdefs.Check(program, p.preludeGives...) != nil)
}

// runPrelude leaves in force what the rest of the plan assumes.
func (x *execution) runPrelude(plan *Plan) error {
	if err := x.runAll(plan.prelude); err != nil {
		return err
	}
	if x.inForce = union(x.inForce, plan.Assumes); plan.open && x.Verify != VerifyOff {
		return x.checkInput()
	}
	return nil
}
