package steps

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/step"
	"github.com/hkc/hkc/registry"
)

// ClassifyLoops labels each loop with its shape, and remarks on its carriers
// and on the order of its steps. The label is for people: every loop is lowered
// in the same way.
//
//	loop L1 carries(%i.1, %sum.2) {   =>   loop L1 shape accumulator carries(%i.1, %sum.2) {
var ClassifyLoops = &registry.Pass{
	Name:     "classify-loops",
	Doc:      "label each loop with its shape, and remark on its carriers and step schedule",
	From:     step.IR,
	To:       step.IR,
	Requires: []*irdefs.Invariant{step.Mutable, step.CarriersKnown},
	Run:      registry.EachFunc(classifyLoops).On(step.Loop),
}

func classifyLoops(c *registry.Context, f *step.Func) (changed bool) {
	step.Walk(f.Body, func(s *step.Stmt) {
		if s.Kind != step.Loop {
			return
		}
		loop := s.Region
		shape := shapeOf(loop)
		changed, loop.Shape = changed || loop.Shape != shape, shape
		if c.WantsRemarks() {
			c.Remarkf(s.Pos, "loop is %s; carriers: %s; steps: %s", shape, carrierNames(f, loop), schedule(f, loop))
		}
	})
	return changed
}

// A role is what one statement at the top of a loop's body does for the loop.
type role struct{ breaks, continues, updates bool }

func roleOf(loop *step.Region, stmt []step.Stmt) (r role) {
	for i := range stmt {
		s := &stmt[i]
		_, carried := slices.BinarySearch(loop.Carriers, s.Dst)
		r.updates = r.updates || carried
		r.breaks = r.breaks || s.Kind == step.Ret || s.Kind == step.Exit && s.Region == loop
		r.continues = r.continues || s.Kind == step.Repeat && s.Region == loop
		if s.Kind == step.If || s.Kind == step.Block {
			yes, no := roleOf(loop, s.Region.Body), roleOf(loop, s.Region.Else)
			r = role{r.breaks || yes.breaks || no.breaks, r.continues || yes.continues || no.continues, r.updates || yes.updates || no.updates}
		}
	}
	return r
}

// afterCondition returns the index of the first statement after the loop's own
// test, whose exits, unlike a break, have a condition.
func afterCondition(loop *step.Region) int {
	end := 0
	for i := range loop.Body {
		if s := &loop.Body[i]; s.Kind == step.Block && tests(loop, s.Region.Body) || tests(loop, loop.Body[i:i+1]) {
			end = i + 1
		}
	}
	return end
}

func tests(loop *step.Region, body []step.Stmt) bool {
	return slices.ContainsFunc(body, func(s step.Stmt) bool {
		return s.Kind == step.Exit && s.Region == loop && s.Cond != op.None
	})
}

func shapeOf(loop *step.Region) string {
	body := loop.Body[afterCondition(loop):]
	whole, branchUpdates := roleOf(loop, body), false
	for i := range body {
		branchUpdates = branchUpdates || body[i].Encloses() && roleOf(loop, body[i:i+1]).updates
	}
	switch {
	case whole.continues:
		return "P4-continue"
	case len(body) > 0 && body[len(body)-1].Leaves():
		return "break-once"
	case whole.breaks:
		return "P2-break"
	case branchUpdates:
		return "P3-if-sum"
	case len(loop.Carriers) > 1:
		return "accumulator"
	}
	return "P1-simple"
}

func carrierNames(f *step.Func, loop *step.Region) string {
	names := make([]string, len(loop.Carriers))
	for i, v := range loop.Carriers {
		names[i] = f.VarName(v)
	}
	return cmp.Or(strings.Join(names, ", "), "none")
}

// schedule lists what a round does, in order, as far as it matters to the loop.
func schedule(f *step.Func, loop *step.Region) string {
	var parts []string
	start := afterCondition(loop)
	if start > 0 {
		parts = append(parts, "condition")
	}
	for i := start; i < len(loop.Body); i++ {
		part := "body"
		switch s, r := &loop.Body[i], roleOf(loop, loop.Body[i:i+1]); {
		case s.Kind == step.Loop:
			part = "inner loop"
		case r.continues:
			part = "continue"
		case r.breaks:
			part = "break"
		case r.updates && s.Encloses():
			part = "conditional update"
		case r.updates:
			part = "update " + f.VarName(s.Dst)
		}
		parts = append(parts, part)
	}
	return cmp.Or(strings.Join(slices.Compact(parts), ", "), "none")
}
