package registry

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hkc/hkc/irdefs"
)

// after returns the invariants in force once the pass has run. It leaves its
// argument as it was.
func (p *Pass) after(inForce []*irdefs.Invariant) []*irdefs.Invariant {
	if p.From != p.To {
		inForce = nil
	}
	broken := func(inv *irdefs.Invariant) bool { return slices.Contains(p.Breaks, inv) }
	if len(p.Breaks) > 0 && slices.ContainsFunc(inForce, broken) {
		inForce = slices.DeleteFunc(slices.Clone(inForce), broken)
	}
	return union(inForce, p.Establishes)
}

// union returns a with what b adds to it, and leaves both as they were.
func union(a, b []*irdefs.Invariant) []*irdefs.Invariant {
	all := a
	for i, inv := range b {
		if slices.Contains(all, inv) {
			continue
		}
		if len(all) == len(a) {
			all = append(make([]*irdefs.Invariant, 0, len(a)+len(b)-i), a...)
		}
		all = append(all, inv)
	}
	return slices.Clip(all)
}

// A simulation follows a plan by the contracts of its passes alone.
type simulation struct {
	*planner
	where string
	plan  *Plan

	ir       *irdefs.IR
	inForce  []*irdefs.Invariant
	brokenBy map[*irdefs.Invariant]*Pass

	// open says that any invariant that no pass has broken may be assumed. That
	// is so for open input, and after a fault that leaves the invariants unknown.
	open bool

	secondRound string // the group whose second round is under way
	faulted     map[*Step]bool
}

// check reports each pass that would not get what it requires, and completes
// the plan.
func (p *planner) check(where string, plan *Plan, request Request) {
	s := &simulation{
		planner: p, where: where, plan: plan, ir: plan.From, inForce: plan.Assumes, open: request.Open,
		brokenBy: map[*irdefs.Invariant]*Pass{}, faulted: map[*Step]bool{},
	}
	if p.gaps {
		return // the missing steps might establish or break anything
	}
	s.walk(plan.Steps)
	if s.ir == request.To && len(request.Needs) > 0 {
		s.apply(&Step{Pass: &Pass{Name: "the back end", From: s.ir, To: s.ir, Requires: request.Needs}})
		plan.needs = request.Needs
	}
	plan.To = s.ir
	if request.To != nil {
		p.endIn(where, plan, request)
	}
}

func (s *simulation) walk(steps []Step) {
	for i := range steps {
		step := &steps[i]
		if step.Pass != nil {
			s.apply(step)
			continue
		}
		// A round adds and removes the same invariants each time, so the third
		// starts just as the second does.
		s.walk(step.Steps)
		outer := s.secondRound
		s.secondRound = step.Group
		s.walk(step.Steps)
		s.secondRound = outer
	}
}

func (s *simulation) apply(step *Step) {
	pass := step.Pass
	if pass.From != s.ir {
		s.fault(step, fmt.Sprintf("takes %s, but gets %s%s", pass.From.Name, s.ir.Name, s.route(s.ir, pass.From)))
		s.inForce, s.open = nil, true
		clear(s.brokenBy)
	}

	var missing []*irdefs.Invariant
	for _, inv := range pass.Requires {
		switch {
		case slices.Contains(s.inForce, inv) || slices.Contains(pass.From.Always, inv):
		case s.open && s.brokenBy[inv] == nil:
			s.plan.Assumes = union(s.plan.Assumes, []*irdefs.Invariant{inv})
		default:
			missing = append(missing, inv)
		}
	}
	if len(missing) > 0 {
		s.fault(step, "requires "+s.explain(pass, missing))
	}

	s.inForce = union(s.inForce, pass.Requires)
	for _, inv := range pass.Breaks {
		if s.open || slices.Contains(s.inForce, inv) {
			s.brokenBy[inv] = pass
		}
	}
	s.inForce = pass.after(s.inForce)
	if s.ir = pass.To; pass.From != pass.To {
		s.open = false
		clear(s.brokenBy)
	}
}

// fault reports a step, unless an earlier round has.
func (s *simulation) fault(step *Step, problem string) {
	if s.faulted[step] {
		return
	}
	s.faulted[step] = true
	round := ""
	if s.secondRound != "" {
		round = "in the second round of @" + s.secondRound + ", "
	}
	s.faultf(s.where, "%s%s %s", round, step.Pass.Name, problem)
}

// explain lists missing invariants under the passes that would supply them.
// It then assumes that those passes run, so that one omission is one fault.
func (s *simulation) explain(pass *Pass, missing []*irdefs.Invariant) string {
	var remedies []string
	lacking := map[string][]string{}
	for _, inv := range missing {
		remedy := s.remedy(pass, inv)
		if lacking[remedy] == nil {
			remedies = append(remedies, remedy)
		}
		lacking[remedy] = append(lacking[remedy], inv.Name)
	}
	for i, remedy := range remedies {
		names := lacking[remedy]
		if len(names) > 4 {
			names = append(names[:3], fmt.Sprintf("%d more", len(names)-3))
		}
		remedies[i] = list(names, "and") + remedy
	}
	return strings.Join(remedies, ";\n    and ")
}

func (s *simulation) remedy(pass *Pass, inv *irdefs.Invariant) string {
	var able []*Pass
	for _, other := range s.passes {
		if other != pass && other.From == pass.From && other.To == pass.From && slices.Contains(other.Establishes, inv) {
			able = append(able, other)
		}
	}
	breaker := s.brokenBy[inv]
	if len(able) == 0 && breaker != nil {
		return ", which " + breaker.Name + " breaks"
	} else if len(able) == 0 {
		return ", which no pass establishes here"
	}
	s.inForce = union(s.inForce, able[0].Establishes)
	if breaker != nil {
		return ", which " + breaker.Name + " breaks: run " + list(passNames(able), "or") + " between them"
	}
	return ": run " + list(passNames(able), "or") + " before it"
}

// route names the passes that lead straight from one IR to another, if any do.
func (r *Registry) route(from, to *irdefs.IR) string {
	var names []string
	for _, p := range r.passes {
		if p.From == from && p.To == to {
			names = append(names, p.Name)
		}
	}
	if names == nil {
		return ""
	}
	return fmt.Sprintf(": %s turns %s into %s", list(names, "or"), from.Name, to.Name)
}

// list joins words as "a, b and c".
func list(words []string, conjunction string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}
