package registry

import (
	"slices"
	"strconv"
	"strings"
)

// Name returns the name of the step's pass or @group. If the pipeline has that in several
// places, the name ends in the number of this one, as in "dce#2".
func (s Step) Name() string {
	if s.Occurrence == 0 {
		return s.plainName()
	}
	return numbered(s.plainName(), s.Occurrence)
}

// Is reports whether a name means the step: "dce" means every occurrence, and "dce#2" one.
func (s Step) Is(name string) bool {
	return name == s.plainName() || name == numbered(s.plainName(), max(s.Occurrence, 1))
}

func (s Step) plainName() string {
	if s.Pass == nil {
		return "@" + s.Group
	}
	return s.Pass.Name
}

func numbered(name string, occurrence int) string { return name + "#" + strconv.Itoa(occurrence) }

// Unnumbered returns a name without the number of an occurrence: "dce" for "dce#2".
func Unnumbered(name string) string {
	plain, _, _ := strings.Cut(name, "#")
	return plain
}

// Step returns the step that has just run, which is empty for the input.
func (e *Event) Step() Step { return Step{Pass: e.Pass, Options: e.Options, Occurrence: e.Occurrence} }

// Name is the [Step.Name] of the pass that has just run, or "" for the input.
func (e *Event) Name() string {
	if e.Pass == nil {
		return ""
	}
	return e.Step().Name()
}

// AllSteps returns the steps of the prelude, and then the plan's own.
func (p *Plan) AllSteps() []Step { return slices.Concat(p.prelude, p.Steps) }

// Has reports whether a name means any pass or repeated group of the plan or its prelude.
func (p *Plan) Has(name string) (found bool) {
	eachStep(p.AllSteps(), func(s *Step) { found = found || s.Is(name) })
	return found
}

// eachStep visits steps in order, a group before its own.
func eachStep(steps []Step, visit func(*Step)) {
	for i := range steps {
		visit(&steps[i])
		eachStep(steps[i].Steps, visit)
	}
}

// eachInOrder visits the steps of the prelude, of a pipeline, and of the postlude. Implied
// groups that the pipeline has made needless, by listing such passes itself, are left out.
func (p *planner) eachInOrder(steps []Step, visit func(*Step)) {
	postlude := p.implied
	if p.hasPrelude {
		eachStep(postlude[0].steps, visit)
		postlude = postlude[1:]
	}
	var last *Pass
	follow := func(s *Step) {
		if visit(s); s.Pass != nil {
			last = s.Pass
		}
	}
	eachStep(steps, follow)
	for _, g := range postlude {
		if last == nil || last.To == g.From.IR {
			eachStep(g.steps, follow)
		}
	}
}

// number sets the occurrence of each step. It counts the implied groups whether or not they
// are wanted, so that a name means the same for every command.
func (p *planner) number(steps []Step) {
	type key struct {
		pass  *Pass
		group string
	}
	type tally struct {
		first *Step
		count int
	}
	seen := make(map[key]tally, len(p.passes))
	p.eachInOrder(steps, func(s *Step) {
		k := key{s.Pass, s.Group}
		t := seen[k]
		if t.count++; t.count == 1 {
			t.first, s.Occurrence = s, 0
		} else {
			t.first.Occurrence, s.Occurrence = 1, t.count
		}
		seen[k] = t
	})
}
