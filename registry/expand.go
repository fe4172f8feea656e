package registry

import (
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/util/spell"
)

// expandList turns names of passes and @groups into steps. Within is the group
// that lists them, if one does.
func (p *planner) expandList(where string, names []string, within *group) []Step {
	steps := make([]Step, 0, len(names))
	for _, name := range names {
		if p.expanded++; p.expanded > MaxPlanSize {
			return nil
		}
		if groupName, ok := strings.CutPrefix(name, "@"); ok {
			steps = append(steps, p.expandGroup(where, groupName, within))
		} else if pass := p.displaced[name]; pass != nil && p.inFirst {
			steps = append(steps, Step{Pass: pass})
		} else if pass := p.byName[name]; pass != nil {
			steps = append(steps, Step{Pass: pass})
		} else {
			steps = append(steps, p.guess(where, "pass", name, within)...)
		}
	}
	return steps
}

// guess reports an unknown name, and carries on with the nearest one so that a
// typing mistake is not also reported as a missing pass.
func (p *planner) guess(where, kind, name string, within *group) []Step {
	known := passNames(p.passes)
	for _, group := range p.config.Groups() {
		known = append(known, "@"+group)
	}
	p.faultf(where, "%v", unknown(kind, name, known))
	if near := spell.Nearest(name, known); near != "" {
		return p.expandList(where, []string{near}, within)
	}
	p.gaps = p.gaps || kind == "group"
	return nil
}

func (p *planner) expandGroup(where, name string, within *group) Step {
	step := Step{Group: name, Repeat: 1}
	g := p.config.groups[name]
	for earlier := g; earlier != nil; earlier = earlier.hidden {
		if earlier == within && within.hidden != nil {
			g = within.hidden
		}
	}
	if g == nil {
		step.Steps = p.guess(where, "group", "@"+name, within)
		return step
	}
	if !p.enter(g.where, "@"+name) {
		return step
	}
	defer p.leave(g.where)
	defer p.readFrom(g.first)()

	if g.Repeat != nil {
		if *g.Repeat < 1 {
			p.faultf(g.where, "repeat must be at least 1, not %d", *g.Repeat)
		}
		step.Repeat = min(max(*g.Repeat, 1), MaxPlanSize+1)
	}
	step.Steps = p.expandList(g.where, g.Passes, g)
	return step
}

// readFrom says which file names come from, until its result is called.
func (p *planner) readFrom(first bool) (restore func()) {
	outer := p.inFirst
	p.inFirst = first
	return func() { p.inFirst = outer }
}

// enter starts on a group or a pipeline, unless that would close a cycle.
func (p *planner) enter(where, name string) bool {
	if p.entered[where] {
		cycle := p.path[slices.Index(p.path, name):]
		p.faultf(where, "cycle: %s -> %s", strings.Join(cycle, " -> "), name)
		p.gaps = true
		return false
	}
	p.entered[where] = true
	p.path = append(p.path, name)
	return true
}

func (p *planner) leave(where string) {
	delete(p.entered, where)
	p.path = p.path[:len(p.path)-1]
}

// expandPipeline returns the steps of a pipeline, and their options by pass.
func (p *planner) expandPipeline(def *pipeline) ([]Step, map[string]Options) {
	defer p.readFrom(def.first)()
	var steps []Step
	options := map[string]Options{}
	if def.Extends == "" {
		if def.Passes == nil {
			p.faultf(def.where, `needs "passes" or "extends"`)
			p.gaps = true
		}
		steps = p.expandList(def.where, def.Passes, nil)
	} else {
		if def.Passes != nil {
			p.faultf(def.where, `has both "passes" and "extends"; add to a pipeline with "before" or "after"`)
		}
		if parent := p.parent(def); parent != nil && p.enter(parent.where, def.Extends) {
			steps, options = p.expandPipeline(parent)
			p.leave(parent.where)
		}
	}
	steps = p.edit(def, steps)
	p.setOptions(def, steps, options)
	return steps, options
}

// parent returns the pipeline that def extends, or nil after a fault.
func (p *planner) parent(def *pipeline) *pipeline {
	parent := p.config.pipelines[def.Extends]
	for earlier := parent; earlier != nil; earlier = earlier.hidden {
		if earlier == def && def.hidden != nil {
			parent = def.hidden
		}
	}
	if p.expanded++; p.expanded > MaxPlanSize {
		return nil
	}
	if parent == nil {
		p.faultf(def.where, "extends %v", unknown("pipeline", def.Extends, p.config.Pipelines()))
		p.gaps = true
	}
	return parent
}
