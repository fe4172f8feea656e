package registry

import (
	"slices"

	"github.com/hkc/hkc/irdefs"
)

// A Prelude is a group of passes that runs ahead of every pipeline. It takes the
// language that a front end produces to the one that pipelines start from, so a
// front end can hand work to new passes without breaking any list of passes.
type Prelude struct {
	Group    string
	From, To *irdefs.Language
}

// Runs reports whether a pass is in the plan or in its prelude.
func (p *Plan) Runs(pass *Pass) bool { return p.InPrelude(pass) || slices.Contains(p.Passes(), pass) }

// InPrelude reports whether a pass is in the plan's prelude.
func (p *Plan) InPrelude(pass *Pass) bool { return slices.Contains(appendPasses(nil, p.prelude), pass) }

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

// addPrelude expands and checks the prelude of a request, if its input is in that IR.
func (p *planner) addPrelude(plan *Plan, request Request) {
	prelude := request.Prelude
	if prelude == nil || prelude.From.IR != plan.From {
		return
	}
	where, before := "group."+prelude.Group, prelude.From.Invariants()
	plan.prelude, plan.open = flatten(nil, p.expandList(where, []string{"@" + prelude.Group}, nil), nil), request.Open
	p.check(where, &Plan{From: plan.From, Steps: plan.prelude, Assumes: before}, Request{To: plan.From})
	after := before
	for _, pass := range appendPasses(nil, plan.prelude) {
		after = pass.after(after)
	}
	for _, inv := range prelude.To.Invariants() {
		if !slices.Contains(after, inv) {
			p.faultf(where, "must give the language %s, but does not establish %s", prelude.To.Name, inv.Name)
		} else if !slices.Contains(before, inv) {
			plan.preludeGives = append(plan.preludeGives, inv)
		}
	}
}

// needsPrelude reports whether the prelude is to run. Open input may be past it.
func (p *Plan) needsPrelude(program irdefs.Program) bool {
	return p.prelude != nil && (!p.open || irdefs.Check(program) == nil && irdefs.Check(program, p.preludeGives...) != nil)
}

// runPrelude leaves in force what the rest of the plan assumes.
func (x *execution) runPrelude(plan *Plan) error {
	if _, err := x.runSteps(plan.prelude, 0); err != nil {
		return err
	}
	if x.inForce = union(x.inForce, plan.Assumes); plan.open && x.Verify != VerifyOff {
		return x.checkInput()
	}
	return nil
}
